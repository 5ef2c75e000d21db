//! The midpoint rule: the best thresholds for given scores.
//!
//! A row's hinge has its kink at `b = g - side`. With `m` rows below, every `b` between the `m`-th and the next
//! smallest kink is optimal.

use std::ops::Range;

use serde::Serialize;

use super::problem::Problem;
use crate::scene::Formulation;

/// A threshold, in the middle of the interval of values that are equally good.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Threshold {
    /// The midpoint.
    pub value: f64,
    /// The interval's lower end. With a margin support vector, both ends are the midpoint.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Threshold {
    pub(crate) fn between(low: f64, high: f64) -> Self {
        Self { value: (low + high) / 2.0, low, high }
    }

    /// The threshold for these kinks, of which `below` belong to rows of side -1. There is a row on each side.
    pub(crate) fn of_kinks(kinks: &mut [f64], below: usize) -> Self {
        let (_, &mut low, above) = kinks.select_nth_unstable_by(below - 1, f64::total_cmp);
        Self::between(low, above.iter().fold(f64::INFINITY, |least, &kink| if kink < least { kink } else { least }))
    }

    /// Whether the interval is wider than rounding.
    pub fn is_interval(&self) -> bool {
        self.high - self.low > 1e-7 * self.value.abs().max(1.0)
    }

    /// The same on scores that are all `offset` higher.
    pub fn shifted(self, offset: f64) -> Self {
        Self { value: self.value + offset, low: self.low + offset, high: self.high + offset }
    }
}

/// The kinks of the rows of some thresholds, and how many of those rows have side -1.
pub(crate) fn kinks(problem: &Problem, scores: &[f64], thresholds: Range<usize>) -> (Vec<f64>, usize) {
    let (mut kinks, mut below) = (Vec::with_capacity(problem.len()), 0);
    for threshold in thresholds {
        problem.rows_at(threshold).for_each(|row| {
            kinks.push(scores[row.point] - row.side);
            below += usize::from(row.side < 0.0);
        });
    }
    (kinks, below)
}

/// The best thresholds for these scores.
pub(crate) fn best_thresholds(problem: &Problem, scores: &[f64]) -> Vec<Threshold> {
    place_thresholds(problem, &mut |pool| {
        let (mut kinks, below) = kinks(problem, scores, pool);
        Threshold::of_kinks(&mut kinks, below)
    })
}

/// Places each threshold by `of_pool`. Under `svorex`, neighbours that would be out of order pool their rows.
pub(crate) fn place_thresholds(
    problem: &Problem,
    of_pool: &mut dyn FnMut(Range<usize>) -> Threshold,
) -> Vec<Threshold> {
    let keeps_order = problem.scene().formulation == Formulation::Svorex;
    let mut pools: Vec<(Range<usize>, Threshold)> = Vec::new();
    for index in 0..problem.threshold_count() {
        let mut pool = index..index + 1;
        let mut threshold = of_pool(pool.clone());
        while let Some((before, _)) = pools.pop_if(|(_, before)| keeps_order && threshold.value < before.value) {
            pool.start = before.start;
            threshold = of_pool(pool.clone());
        }
        pools.push((pool, threshold));
    }
    pools.into_iter().flat_map(|(pool, threshold)| pool.map(move |_| threshold)).collect()
}

/// The first rank whose upper threshold is above `score`, else the last.
pub(crate) fn rank_for(thresholds: &[Threshold], score: f64) -> usize {
    thresholds.iter().position(|threshold| score < threshold.value).unwrap_or(thresholds.len())
}
