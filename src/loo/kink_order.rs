//! The midpoint rule without one point, read off kinks that are sorted once for all points.

use std::ops::Range;

use crate::order::sort_by;
use crate::svm::{FLAT_SLOPE, Kink, Problem, Threshold, kinks, place_thresholds};

#[derive(Clone, Debug)]
struct Pool {
    thresholds: Range<usize>,
    /// Each different kink, ascending, and the weight of all rows up to it: how far the loss's slope has risen.
    kinks: Vec<(f64, f64)>,
    /// The weight of the rows of side -1: how far below zero that slope starts.
    below: f64,
}

impl Pool {
    fn new(problem: &Problem, scores: &[f64], thresholds: Range<usize>) -> Self {
        let mut kinks = kinks(problem, scores, thresholds.clone());
        sort_by(&mut kinks, |a, b| a.at.total_cmp(&b.at));
        let below = kinks.iter().filter(|kink| kink.signed_weight < 0.0).map(Kink::weight).sum();
        let mut rise = 0.0;
        let merged = kinks.chunk_by(|a, b| a.at == b.at).map(|equals| {
            rise += equals.iter().map(Kink::weight).sum::<f64>();
            (equals[0].at, rise)
        });
        Self { kinks: merged.collect(), thresholds, below }
    }

    fn without(&self, problem: &Problem, score: f64, point: usize) -> Threshold {
        let own = || problem.rows_of(point).filter(|row| self.thresholds.contains(&row.threshold));
        let [lower_rows, upper_rows] = [-1.0, 1.0].map(|side| own().filter(|row| row.side == side).count() as f64);
        let weight = problem.weight(point);
        // A row of side -1 pulls the slope down until its kink, and one of side +1 pushes it up from its kink on.
        let slope_after = |&(kink, rise): &(f64, f64)| {
            let own = upper_rows * f64::from(score - 1.0 <= kink) - lower_rows * f64::from(kink < score + 1.0);
            rise - self.below - weight * own
        };
        let last = self.kinks.len() - 1;
        let flat = FLAT_SLOPE * self.kinks[last].1;
        let [low, high] = [-flat, flat].map(|level| self.kinks[..last].partition_point(|k| slope_after(k) < level));
        Threshold::between(self.kinks[low].0, self.kinks[high].0)
    }
}

/// The sorted kinks of each pool of thresholds that has been asked for, all from one list of scores.
#[derive(Clone, Debug, Default)]
pub(super) struct KinkOrder {
    pools: Vec<Pool>,
}

impl KinkOrder {
    /// The midpoints without `point`'s rows. It must not be alone in its class.
    pub fn thresholds_without(&mut self, problem: &Problem, scores: &[f64], point: usize) -> Vec<Threshold> {
        place_thresholds(problem, &mut |thresholds| {
            let index = self.pools.iter().position(|pool| pool.thresholds == thresholds).unwrap_or_else(|| {
                self.pools.push(Pool::new(problem, scores, thresholds));
                self.pools.len() - 1
            });
            self.pools[index].without(problem, scores[point], point)
        })
    }
}
