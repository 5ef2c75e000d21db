//! The span certificate: a proof, with no assumption and no refit, that a point is no leave-one-out error.
//!
//! Without `p`, `w` moves by at most `r`, where `r² = ‖Σ y a (φ(x_p) - Σ λ φ(x_s))‖² + 2 Σ a ξ` over `p`'s rows.
//! Relative to `g(x_p)` a kink then moves by at most `r ‖φ(x_s) - φ(x_p)‖`, and a midpoint is monotone in its kinks.

use serde::Serialize;

use super::bounds::RowBounds;
use crate::svm::{Expansion, Optimum, Threshold};

/// A clearance under this is a tie, and a tie is not safe.
const TIE: f64 = 1e-7;

/// The certificate's numbers for one point.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Certificate {
    /// `r`. Infinite if one of the point's rows has no span.
    pub radius: f64,
    /// How far the point's score stays from the nearest threshold in the worst case. Minus infinity if the point is
    /// alone in its class, or `r` is infinite.
    pub clearance: f64,
}

impl Certificate {
    pub(super) const NONE: Self = Self { radius: f64::INFINITY, clearance: f64::NEG_INFINITY };

    /// Whether the point is certainly no error.
    pub fn is_safe(&self) -> bool {
        self.clearance >= TIE
    }

    /// For a point that is no support vector, so that the thresholds without it are known.
    pub(super) fn of_unmoved(model: &Optimum, point: usize, thresholds: &[Threshold]) -> Self {
        Self { radius: 0.0, clearance: clearance(model, point, |threshold, _| thresholds[threshold].value) }
    }

    /// For a support vector that is not alone in its class.
    pub(super) fn of_support_vector(model: &Optimum, point: usize, rows: &[RowBounds]) -> Self {
        let Some(radius) = radius(model, point, rows) else { return Self::NONE };
        let problem = &model.problem;
        let products = problem.cloud.row(problem.kernel(), problem.cloud.at(point));
        let distance =
            |other: usize| (problem.diagonal(other) + products[point] - 2.0 * products[other]).max(0.0).sqrt();
        let mut kinks = Vec::with_capacity(problem.len());
        let worst_threshold = |threshold: usize, toward_point: f64| {
            kinks.clear();
            problem.rows_at(threshold).filter(|row| row.point != point).for_each(|row| {
                kinks.push(crate::svm::Kink::of(
                    problem,
                    row,
                    model.scores[row.point] + toward_point * radius * distance(row.point),
                ));
            });
            Threshold::of_kinks(&mut kinks).value
        };
        Self { radius, clearance: clearance(model, point, worst_threshold) }
    }
}

fn radius(model: &Optimum, point: usize, rows: &[RowBounds]) -> Option<f64> {
    let problem = &model.problem;
    let (mut terms, mut slack_cost) = (Vec::new(), 0.0);
    for RowBounds { multiplier, span, .. } in rows {
        terms.extend(span.as_ref()?.residual(problem, point, multiplier.row.side * multiplier.value));
        if model.is_bound(multiplier) {
            slack_cost += multiplier.value * model.slack(multiplier.row);
        }
    }
    let shift = Expansion::new(problem.kernel(), problem.frame(), terms.into_iter());
    // A tiny norm is what is left of large terms, so their rounding is added to stay on the safe side.
    let mass: f64 = shift.terms.iter().map(|&(at, weight)| weight * weight * problem.kernel().diagonal(at)).sum();
    Some((shift.squared_norm() + 4.0 * f64::EPSILON * mass + 2.0 * slack_cost).sqrt())
}

/// The least room to every threshold below the point's class and to the one above it. `threshold_at` is also given
/// the direction from the threshold to the point.
fn clearance(model: &Optimum, point: usize, mut threshold_at: impl FnMut(usize, f64) -> f64) -> f64 {
    let rank = model.problem.rank(point);
    let room = |threshold: usize| {
        let side = if threshold < rank { 1.0 } else { -1.0 };
        side * (model.scores[point] - threshold_at(threshold, side))
    };
    (0..model.thresholds.len().min(rank + 1)).map(room).fold(f64::INFINITY, f64::min)
}
