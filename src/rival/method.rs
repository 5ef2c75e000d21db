//! What each rival fits, and how it turns its machines' values into a rank.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::machine::Hinge;
use crate::svm::Problem;

/// A regression pays nothing for being this close to a rank.
const TUBE: f64 = 0.1;

/// A way to predict ordered classes without one shared score and thresholds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum RivalMethod {
    /// Each class against all others. The largest value wins.
    OneVsRest,
    /// Each pair of classes. The most votes win.
    OneVsOne,
    /// The classes up to each threshold against the rest, each with its own `w`. The rank is how many say "above".
    FreeThresholds,
    /// Support vector regression on the rank, rounded.
    Regression,
}

/// A predicted rank, and how near the closest of the contests that decide it is. That is zero on a boundary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    pub rank: usize,
    pub clearance: f64,
}

fn pairs(ranks: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..ranks).flat_map(move |lower| (lower + 1..ranks).map(move |upper| (lower, upper)))
}

impl RivalMethod {
    /// All of them.
    pub const ALL: [Self; 4] = [Self::OneVsRest, Self::OneVsOne, Self::FreeThresholds, Self::Regression];

    pub(super) fn machine_count(self, ranks: usize) -> usize {
        match self {
            Self::OneVsRest => ranks,
            Self::OneVsOne => pairs(ranks).count(),
            Self::FreeThresholds => ranks - 1,
            Self::Regression => 1,
        }
    }

    /// One machine's constraints. A point costs what its own class does, whichever classes share its side.
    pub(super) fn hinges(self, problem: &Problem, machine: usize) -> Vec<Hinge> {
        let mut hinges = Vec::new();
        let (lower, upper) = pairs(problem.present().len()).nth(machine).unwrap_or_default();
        for point in 0..problem.len() {
            let (rank, cost) = (problem.rank(point), problem.cost(point));
            let mut add = |is_above: bool, target: f64| {
                hinges.push(Hinge { point, side: if is_above { 1.0 } else { -1.0 }, target, cost });
            };
            match self {
                Self::OneVsRest => add(rank == machine, 1.0),
                Self::OneVsOne if rank == lower || rank == upper => add(rank == upper, 1.0),
                Self::OneVsOne => {}
                Self::FreeThresholds => add(rank > machine, 1.0),
                Self::Regression => {
                    add(true, rank as f64 - TUBE);
                    add(false, -(rank as f64 + TUBE));
                }
            }
        }
        hinges
    }

    /// `values` has each machine's `g - b` at one place. A value of zero is above, and a tie goes to the lowest class.
    pub(super) fn decide(self, problem: &Problem, values: &[f64]) -> Decision {
        let (ranks, is_below) = (problem.present().len(), |value: f64, level: f64| problem.is_below(value, level));
        match self {
            Self::OneVsRest => largest(problem, values),
            Self::OneVsOne => {
                let mut votes = [0.0; crate::MAX_CLASSES];
                for ((lower, upper), &value) in pairs(ranks).zip(values) {
                    votes[if is_below(value, 0.0) { lower } else { upper }] += 1.0;
                }
                let rank = largest(problem, &votes[..ranks]).rank;
                let own = pairs(ranks).zip(values).filter(|&((lower, upper), _)| lower == rank || upper == rank);
                Decision { rank, clearance: own.fold(f64::INFINITY, |least, (_, value)| least.min(value.abs())) }
            }
            Self::FreeThresholds => Decision {
                rank: values.iter().filter(|&&value| !is_below(value, 0.0)).count(),
                clearance: values.iter().fold(f64::INFINITY, |least, value| least.min(value.abs())),
            },
            Self::Regression => {
                let halfway = |rank: usize| rank as f64 - 0.5;
                Decision {
                    rank: (1..ranks).filter(|&rank| !is_below(values[0], halfway(rank))).count(),
                    clearance: (1..ranks)
                        .fold(f64::INFINITY, |least, rank| least.min((values[0] - halfway(rank)).abs())),
                }
            }
        }
    }
}

/// The first value that ties with the largest, and its lead over those that do not.
fn largest(problem: &Problem, values: &[f64]) -> Decision {
    let top = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let behind = values.iter().copied().filter(|&value| problem.is_below(value, top));
    Decision {
        rank: values.iter().position(|&value| !problem.is_below(value, top)).unwrap_or(0),
        clearance: behind.map(|value| top - value).reduce(f64::min).unwrap_or(0.0),
    }
}
