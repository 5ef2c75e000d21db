//! The dual, solved in rounds: optimise over the candidate rows, then look for violators among all the others.

use std::task::{Poll, ready};

use super::dual::{Dual, into_box};
use super::inseparable::unbounded;
use super::outcome::NoFit;
use super::program::solver_for;
use super::shortlist::Shortlist;
use super::start::{Prior, Start};
use super::tolerances::{NEAR_BOUND, OUTSIDE_CANDIDATES};
use super::verdict::violation;
use crate::job::Job;
use crate::qp::{ActiveSet, End, Nodes, Tolerance};
use crate::vector::larger;

/// Rounds that bring in no new row only polish. After this many, what is left is rounding.
const POLISHING_ROUNDS: usize = 6;
/// Only so many of those may set multipliers at a bound on trial, or a truly tiny one would be dropped for ever.
const TRIAL_ROUNDS: usize = 2;
/// For the progress bar: the share of the remaining work that a round usually leaves.
const LEFT_AFTER_A_ROUND: f64 = 0.4;

/// What the multipliers are wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    Optimum,
    /// To start a larger problem from, so that they need only be near the optimum.
    Guide,
}

#[derive(Clone, Debug)]
pub(super) struct Rounds {
    goal: Goal,
    dual: Dual,
    prior: Option<Prior>,
    candidates: Vec<usize>,
    solver: Option<ActiveSet>,
    /// The thresholds of the last round.
    thresholds: Option<Nodes>,
    rounds: usize,
    polishing_rounds: usize,
}

impl Rounds {
    pub fn new(Start { dual, prior, candidates, .. }: Start, goal: Goal) -> Self {
        Self { goal, dual, prior, candidates, solver: None, thresholds: None, rounds: 0, polishing_rounds: 0 }
    }

    /// Takes over a round's multipliers.
    fn close_round(&mut self, solver: &ActiveSet) {
        let problem = self.dual.problem.clone();
        let (values, links) = solver.values().split_at(self.candidates.len());
        let largest = values.iter().copied().fold(0.0, larger);
        let tolerance = if self.polishing_rounds < TRIAL_ROUNDS { NEAR_BOUND * largest } else { 0.0 };
        for (&slot, &value) in self.candidates.iter().zip(values) {
            let row = problem.row_in(slot);
            self.dual.set(row, into_box(value, problem.cost(row.point), tolerance));
        }
        self.dual.links[..links.len()].copy_from_slice(links);
        let thresholds = solver.equation_multipliers();
        let distances: Vec<f64> = (self.candidates.iter().zip(solver.gradient()))
            .map(|(&slot, gradient)| (problem.row_in(slot), gradient))
            .map(|(row, gradient)| (gradient - row.side * thresholds[row.threshold]).abs())
            .collect();
        let candidates = &self.candidates;
        self.dual
            .balance(&|row| candidates.binary_search(&problem.slot(row)).map_or(f64::MAX, |index| distances[index]));
        self.thresholds = Some(thresholds);
        self.rounds += 1;
    }

    /// Adds violators to the candidates, at most doubling them. Says whether another round is worth it.
    fn widen(&mut self, thresholds: &Nodes) -> bool {
        let (problem, scores) = (&self.dual.problem, self.dual.scores());
        let margin_rows =
            self.candidates.iter().map(|&slot| problem.row_in(slot)).filter(|&row| self.dual.is_on_margin(row));
        let longest = margin_rows.map(|row| problem.length(row.point)).fold(0.0, larger);
        let Tolerance { base, per_length } =
            Tolerance::new(self.dual.squared_terms(), longest).times(OUTSIDE_CANDIDATES);
        let base = larger(base, self.dual.tolerance());
        // When the candidates were too few, w is far off and its worst violators mislead. The prior knows better.
        let prior = self.prior.as_ref().filter(|_| problem.c().is_finite());
        let (mut joining, mut needs_polish) = (Shortlist::new(self.candidates.len()), false);
        problem.rows().for_each(|row| {
            let violation = violation(
                row.side * (scores[row.point] - thresholds[row.threshold]),
                self.dual.value(row),
                problem.cost(row.point),
            );
            if violation > base && violation > base + per_length * problem.length(row.point) {
                match self.candidates.binary_search(&problem.slot(row)) {
                    Ok(_) => needs_polish = true,
                    Err(_) => joining
                        .offer(prior.map_or(-violation, |prior| prior.distance_from_margin(row)), problem.slot(row)),
                }
            }
        });
        let before = self.candidates.len();
        self.candidates.extend(joining.into_items());
        if self.candidates.len() > before {
            self.candidates.sort_unstable();
            return true;
        }
        self.polishing_rounds += 1;
        needs_polish && self.polishing_rounds <= POLISHING_ROUNDS
    }

    /// The multipliers, once the job is done.
    pub fn take_dual(&mut self) -> Dual {
        self.dual.take()
    }
}

impl Job for Rounds {
    type Output = Result<(), NoFit>;

    fn step(&mut self) -> Poll<Self::Output> {
        if let Some(mut solver) = self.solver.take() {
            match solver.advance() {
                Poll::Pending => self.solver = Some(solver),
                Poll::Ready(End::Optimal) => self.close_round(&solver),
                Poll::Ready(End::Unbounded(ray)) => {
                    return Poll::Ready(Err(unbounded(&self.dual, &self.candidates, &ray)));
                }
                Poll::Ready(End::Stalled) => return Poll::Ready(Err(NoFit::Unfinished)),
                Poll::Ready(End::OutOfRoom) => return Poll::Ready(Err(NoFit::TooManyMarginVectors)),
            }
            return Poll::Pending;
        }
        ready!(self.dual.update_scores());
        if self.thresholds.is_some_and(|thresholds| !self.widen(&thresholds)) {
            if self.goal == Goal::Guide || self.dual.tolerance() == 0.0 {
                return Poll::Ready(Ok(()));
            }
            // The rough rounds are over. The exact ones start from fresh scores.
            self.dual.tolerate(0.0);
            (self.thresholds, self.polishing_rounds) = (None, 0);
            return Poll::Pending;
        }
        self.solver = Some(solver_for(&self.dual, &self.candidates));
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        let this_round = if self.solver.is_some() { 1.0 } else { self.dual.update_progress() };
        1.0 - LEFT_AFTER_A_ROUND.powi(self.rounds as i32) * (1.0 - (1.0 - LEFT_AFTER_A_ROUND) * this_round)
    }
}
