//! Repeated points, fitted as one point with the weight of all its copies.
//!
//! The two problems have the same `w` and thresholds. Survey answers have a few dozen distinct points however many rows
//! there are, and each copy would otherwise cost the solver a step.

use std::sync::Arc;

use super::classifier::Classifier;
use super::dual::Dual;
use super::outcome::{NoFit, Optimum, Outcome};
use super::problem::{Problem, Row};
use super::solution::Solution;
use super::tolerances::BALANCE_ROUNDING;
use crate::scene::Point;

/// Up to this many points, copies cost less than merging them.
const FEW_POINTS: usize = 100;
/// Merging is worth it when at most this share of the points are distinct.
const MOST_DISTINCT: f64 = 0.75;
/// By the birthday problem, `4 √n` points of such a scene nearly always hold a repeat. If not, the search ends there.
const FIRST_LOOK: usize = 4;

impl Problem {
    /// For each point in turn, the first point that has its place and class. That may be the point itself.
    pub fn first_copies(&self) -> impl Iterator<Item = usize> {
        const EMPTY: u32 = u32::MAX;
        let points = &self.scene().points;
        // A hash table of indices, at most half full, with linear probing.
        let mut table = vec![EMPTY; (2 * points.len()).next_power_of_two()];
        points.iter().enumerate().map(move |(index, point)| {
            let mut place = hash(point);
            loop {
                place &= table.len() - 1;
                if table[place] == EMPTY {
                    table[place] = index as u32;
                }
                if points[table[place] as usize] == *point {
                    return table[place] as usize;
                }
                place += 1;
            }
        })
    }
}

fn hash(point: &Point) -> usize {
    const GOLDEN_RATIO_BITS: u64 = 0x9e37_79b9_7f4a_7c15;
    // Whole numbers differ only in their high bits, which the shift brings down. Adding zero makes -0 and 0 one key.
    let mix = |hash: u64, bits: u64| (hash.rotate_left(32) ^ bits ^ bits >> 32).wrapping_mul(GOLDEN_RATIO_BITS);
    ([point.x, point.y].map(|value| (value + 0.0).to_bits()).into_iter().fold(point.class as u64, mix) >> 32) as usize
}

/// A problem's distinct points.
#[derive(Clone, Debug)]
pub(super) struct Repeats {
    pub merged: Arc<Problem>,
    /// For each merged point, its first copy.
    firsts: Vec<usize>,
    /// For each original point, its merged point.
    groups: Vec<u32>,
}

impl Repeats {
    /// `None` if there are too few repeats to matter.
    pub fn of(problem: &Problem) -> Option<Self> {
        if problem.len() <= FEW_POINTS {
            return None;
        }
        let first_look = FIRST_LOOK * problem.len().isqrt();
        let (mut firsts, mut counts, mut groups) = (Vec::new(), Vec::new(), Vec::new());
        for (point, first) in problem.first_copies().enumerate() {
            if first == point {
                groups.push(firsts.len() as u32);
                firsts.push(point);
                counts.push(0.0);
            } else {
                groups.push(groups[first]);
            }
            counts[groups[point] as usize] += 1.0;
            let none_so_far = point == first_look && firsts.len() > point;
            if none_so_far || firsts.len() as f64 > MOST_DISTINCT * problem.len() as f64 {
                return None;
            }
        }
        Some(Self { merged: problem.reweighted(&firsts, &|index| counts[index]), firsts, groups })
    }

    /// The merged problem's outcome, as that of the original.
    pub fn unmerge(&self, problem: &Arc<Problem>, outcome: Outcome) -> Outcome {
        let merged = outcome.map_err(|no_fit| match no_fit {
            NoFit::Inseparable { proof } => {
                NoFit::Inseparable { proof: proof.into_iter().map(|point| self.firsts[point]).collect() }
            }
            other => other,
        })?;
        let classifier = Classifier {
            problem: problem.clone(),
            function: merged.function.clone(),
            scores: self.groups.iter().map(|&group| merged.scores[group as usize]).collect(),
            thresholds: merged.thresholds.clone(),
        };
        let mut dual = self.share_out(problem, &merged);
        dual.link_touching(&merged.thresholds);
        dual.balance(&|row| (classifier.margin(row) - 1.0).abs());
        let (multipliers, total_slack) = (dual.multipliers().collect(), classifier.total_slack());
        let solution = Solution { classifier, multipliers, total_slack, ..merged.solution };
        Ok(Optimum { solution, drift: merged.drift, merged: Some(Arc::new(merged)) })
    }

    /// Gives each merged multiplier to its copies, filling one to its cost before the next.
    fn share_out(&self, problem: &Arc<Problem>, merged: &Optimum) -> Dual {
        let mut left = vec![0.0; self.merged.slot_count()];
        let rounding = BALANCE_ROUNDING * merged.multipliers.iter().fold(0.0, |most, m| m.value.max(most));
        for multiplier in &merged.multipliers {
            // Counted in whole costs, so that taking one away is exact.
            let cost = problem.cost(self.firsts[multiplier.row.point]);
            let (copies, whole) = (multiplier.value / cost, (multiplier.value / cost).round());
            let is_whole = whole > 0.0 && (copies - whole).abs() * cost <= rounding;
            left[self.merged.slot(multiplier.row)] = if is_whole { whole } else { copies };
        }
        let mut dual = Dual::new(problem.clone(), None);
        for row in problem.rows() {
            let left = &mut left[self.merged.slot(Row { point: self.groups[row.point] as usize, ..row })];
            if *left >= 1.0 {
                dual.set(row, problem.cost(row.point));
                *left -= 1.0;
            } else if *left > 0.0 {
                dual.set(row, std::mem::take(left) * problem.cost(row.point));
            }
        }
        // What is less than one cost, as under the hard margin, stays with the first copy as it is.
        for multiplier in &merged.multipliers {
            let first = Row { point: self.firsts[multiplier.row.point], ..multiplier.row };
            if dual.value(first) < problem.cost(first.point) {
                dual.set(first, multiplier.value);
            }
        }
        dual
    }
}
