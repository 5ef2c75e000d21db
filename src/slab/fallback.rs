//! The lower values of `C` that a slab falls back on when its default leaves it empty.
//!
//! A slab empties once its class reaches far towards the other, since its width then costs more than it gains.

use crate::kernel::{Cloud, Kernel};
use crate::svm::Expansion;

/// A slab at the default `C` that is thinner than this is as good as empty.
const THINNEST: f64 = 0.02;
const CURVED_C: f64 = 0.25;
const LOWEST_C: f64 = 0.001;
const HIGHEST_LINEAR_C: f64 = 0.5;
/// If the first fallback is empty too, each next one is this many times lower.
const RETREAT: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Fallback {
    is_in_use: bool,
}

impl Fallback {
    /// The `C` to try after `c` gave this `ρ`, if any. `other_mean` is the mean of the other class in feature space.
    pub fn after(&mut self, c: f64, rho: f64, class: &Cloud, other_mean: &Expansion) -> Option<f64> {
        if std::mem::replace(&mut self.is_in_use, true) {
            return (rho <= 0.0 && c > LOWEST_C).then_some((c / RETREAT).max(LOWEST_C));
        }
        (rho < THINNEST).then(|| match other_mean.kernel {
            Kernel::Linear => linear_c(class, other_mean),
            Kernel::Rbf { .. } | Kernel::Polynomial { .. } => CURVED_C,
        })
    }
}

/// `d / 2h`, for the distance `d` between the means, and the class's furthest point `h` from its own in that direction.
/// The class is centred on its mean.
fn linear_c(class: &Cloud, other_mean: &Expansion) -> f64 {
    let towards = other_mean.terms[0].0;
    let furthest = class.row(Kernel::Linear, towards).into_iter().fold(0.0, |most: f64, along| most.max(along.abs()));
    (Kernel::Linear.diagonal(towards) / (2.0 * furthest).max(f64::MIN_POSITIVE)).clamp(LOWEST_C, HIGHEST_LINEAR_C)
}
