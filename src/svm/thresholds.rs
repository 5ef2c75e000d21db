//! The midpoint rule: the best thresholds for given scores.
//!
//! A row's hinge has its kink at `b = g - side`. Left of all kinks, a threshold's loss falls at the total weight of its
//! rows of side -1, and each kink raises that slope by its row's weight. The best `b` is the kink at which the slope
//! changes sign, or anywhere on a stretch where it is zero. With equal weights and `m` rows below, that stretch runs
//! from the `m`-th smallest kink to the next.

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use super::double::Double;
use super::problem::{Problem, Row};
use super::tolerances::{FLAT_SLOPE, NARROW_INTERVAL};

/// A threshold, in the middle of the interval of values that are equally good.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Threshold {
    /// The midpoint.
    pub value: f64,
    /// The interval's lower end. With a margin support vector, both ends are the midpoint.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// Where a row's hinge bends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kink {
    pub at: f64,
    /// The row's weight, with the sign of its side.
    pub signed_weight: f64,
}

impl Kink {
    pub fn of(problem: &Problem, row: Row, score: f64) -> Self {
        Self { at: score - row.side, signed_weight: row.side * problem.weight(row.point) }
    }

    pub fn weight(&self) -> f64 {
        self.signed_weight.abs()
    }
}

impl Threshold {
    pub(crate) fn between(low: f64, high: f64) -> Self {
        Self { value: (low + high) / 2.0, low, high }
    }

    /// The threshold for these kinks. There is a row on each side.
    pub(crate) fn of_kinks(kinks: &mut [Kink]) -> Self {
        Self::where_flat(kinks, FLAT_SLOPE)
    }

    /// Where the slope changes sign, or is within this share of zero. It is bisection, with a selection in place of a
    /// sort.
    pub(super) fn where_flat(mut kinks: &mut [Kink], share: f64) -> Self {
        let (mut slope, mut above) = (Double::default(), 0.0);
        for kink in &*kinks {
            let falling = if kink.signed_weight < 0.0 { kink.signed_weight } else { 0.0 };
            slope += falling;
            above += kink.signed_weight - falling;
        }
        let below = -slope.rounded();
        let flat = share * below.min(above);
        // With equal weights, this first trial is the answer.
        let mut trial = ((kinks.len() as f64 * below / (below + above) - 0.5) as usize).min(kinks.len() - 1);
        let mut next = f64::INFINITY;
        loop {
            let (lower, &mut kink, upper) = kinks.select_nth_unstable_by(trial, |a, b| a.at.total_cmp(&b.at));
            let before = slope + lower.iter().map(Kink::weight).sum();
            let after = before + kink.weight().into();
            if before.rounded() >= -flat {
                (kinks, next) = (lower, kink.at);
            } else if after.rounded() < -flat && !upper.is_empty() {
                (kinks, slope) = (upper, after);
            } else if after.rounded() > flat {
                return Self::between(kink.at, kink.at);
            } else {
                let high = upper.iter().fold(next, |least, kink| if kink.at < least { kink.at } else { least });
                return Self::between(kink.at, high);
            }
            if kinks.is_empty() {
                return Self::between(kink.at, kink.at);
            }
            trial = kinks.len() / 2;
        }
    }

    /// Whether the interval is wider than rounding.
    pub fn is_interval(&self) -> bool {
        self.high - self.low > NARROW_INTERVAL * self.value.abs().max(1.0)
    }

    /// The same on scores that are all `offset` higher.
    pub fn shifted(self, offset: f64) -> Self {
        Self { value: self.value + offset, low: self.low + offset, high: self.high + offset }
    }
}

/// The kinks of the rows of some thresholds.
pub(crate) fn kinks(problem: &Problem, scores: &[f64], thresholds: Range<usize>) -> Vec<Kink> {
    let mut kinks = Vec::with_capacity(problem.len());
    for threshold in thresholds {
        problem.rows_at(threshold).for_each(|row| kinks.push(Kink::of(problem, row, scores[row.point])));
    }
    kinks
}

/// The best thresholds for these scores.
pub(crate) fn best_thresholds(problem: &Problem, scores: &[f64]) -> Vec<Threshold> {
    place_thresholds(problem, &mut |pool| Threshold::of_kinks(&mut kinks(problem, scores, pool)))
}

/// Places each threshold by `of_pool`. Linked neighbours that would be out of order pool their rows.
pub(crate) fn place_thresholds(
    problem: &Problem,
    of_pool: &mut dyn FnMut(Range<usize>) -> Threshold,
) -> Vec<Threshold> {
    pools(problem, of_pool).into_iter().flat_map(|(pool, threshold)| pool.map(move |_| threshold)).collect()
}

/// The runs of thresholds that share one value.
pub(super) fn pools(
    problem: &Problem,
    of_pool: &mut dyn FnMut(Range<usize>) -> Threshold,
) -> Vec<(Range<usize>, Threshold)> {
    let keeps_order = problem.scene().formulation.links_thresholds();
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
    pools
}

impl Problem {
    /// The rank predicted for a score: the first whose upper threshold it is [below](Self::is_below), else the last.
    pub fn rank_for(&self, thresholds: &[Threshold], score: f64) -> usize {
        thresholds.iter().position(|threshold| self.is_below(score, threshold.value)).unwrap_or(thresholds.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_where_the_weighted_loss_is_least() {
        for seed in 0..400_usize {
            let kink = |index: usize| Kink {
                at: ((index * index + seed) * 7 % 23) as f64,
                signed_weight: [-1.0, 1.0][index % 2]
                    * [0.1, 0.2, 0.3, 2.0][(index / 2 * seed + index * (seed / 7)) % 4],
            };
            let mut kinks: Vec<Kink> = (0..2 + seed % 15).map(kink).collect();
            let loss = |b: u8| kinks.iter().map(|k| (k.signed_weight * (f64::from(b) - k.at)).max(0.0)).sum::<f64>();
            let least = (0..23).map(loss).fold(f64::INFINITY, f64::min);
            let best: Vec<f64> = (0..23).filter(|&b| loss(b) < least + 1e-9).map(f64::from).collect();
            assert_eq!(Threshold::of_kinks(&mut kinks), Threshold::between(best[0], best[best.len() - 1]));
        }
    }
}
