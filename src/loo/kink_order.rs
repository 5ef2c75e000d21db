//! Thresholds without one point when `w` does not move, read off sorted kinks instead of refitted.

use std::ops::Range;

use crate::svm::{Optimum, Threshold, kinks, place_thresholds};

#[derive(Clone, Debug)]
struct Pool {
    thresholds: Range<usize>,
    kinks: Vec<f64>,
    below: usize,
}

/// The sorted kinks of each pool of thresholds that has been asked for.
#[derive(Clone, Debug, Default)]
pub(super) struct KinkOrder {
    pools: Vec<Pool>,
}

impl KinkOrder {
    /// The midpoints without `point`'s rows. It must not be alone in its class.
    pub fn thresholds_without(&mut self, model: &Optimum, point: usize) -> Vec<Threshold> {
        place_thresholds(&model.problem, &mut |thresholds| {
            let pool = self.pool(model, thresholds.clone());
            // Rows come with side +1 first, so their kinks are ascending.
            let own = || model.problem.rows_of(point).filter(|row| thresholds.contains(&row.threshold));
            let remaining = |index: usize| {
                let skip = |index: usize, row: crate::svm::Row| {
                    index + usize::from(model.scores[point] - row.side <= pool.kinks[index])
                };
                pool.kinks[own().fold(index, skip)]
            };
            let below = pool.below - own().filter(|row| row.side < 0.0).count();
            Threshold::between(remaining(below - 1), remaining(below))
        })
    }

    fn pool(&mut self, model: &Optimum, thresholds: Range<usize>) -> &Pool {
        let index = self.pools.iter().position(|pool| pool.thresholds == thresholds).unwrap_or_else(|| {
            let kinks = kinks(&model.problem, &model.scores, thresholds.clone());
            let below = kinks.iter().filter(|kink| kink.signed_weight < 0.0).count();
            let mut kinks: Vec<f64> = kinks.iter().map(|kink| kink.at).collect();
            kinks.sort_unstable_by(f64::total_cmp);
            self.pools.push(Pool { thresholds, kinks, below });
            self.pools.len() - 1
        });
        &self.pools[index]
    }
}
