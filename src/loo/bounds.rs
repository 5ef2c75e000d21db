//! The two published leave-one-out bounds, row by row, and the assumptions under which they are bounds.

use serde::Serialize;
use ts_rs::TS;

use super::ball::Ball;
use super::span::Span;
use crate::svm::{Multiplier, Optimum, beta};

/// What both bounds need to know of all the points.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    /// For each threshold, the smallest ball around its two classes.
    pub balls: Vec<Ball>,
    /// `R² = max K_ii`
    pub largest: f64,
    /// `L = min(0, min K_ii')`
    pub lowest: f64,
}

/// Both bounds' inequalities for one row with a non-zero multiplier.
#[derive(Clone, Debug)]
pub struct RowBounds {
    /// The row.
    pub multiplier: Multiplier,
    /// Its span, unless its threshold has no other margin support vector.
    pub span: Option<Span>,
    /// `β² S²`
    pub span_term: Option<f64>,
    /// `min(C, 1/D²)`
    pub span_limit: f64,
    /// Whether the span bound counts the point for this row.
    pub counts_for_span: bool,
    /// `y β (K_pp + R² - 2L)`. The ξα bound counts the point unless the row's margin is larger.
    pub xi_alpha_term: f64,
    /// Whether the ξα bound counts the point for this row.
    pub counts_for_xi_alpha: bool,
}

impl RowBounds {
    pub(super) fn new(model: &Optimum, geometry: &Geometry, multiplier: Multiplier, span: Option<Span>) -> Self {
        let row = multiplier.row;
        let beta = beta(model.multipliers_of(row.point));
        let span_term = span.as_ref().map(|span| beta * beta * span.squared);
        let span_limit = model.problem.c().min(geometry.balls[row.threshold].diameter.powi(-2));
        let xi_alpha_term =
            row.side * beta * (model.problem.diagonal(row.point) + geometry.largest - 2.0 * geometry.lowest);
        Self {
            counts_for_span: model.is_bound(&multiplier) || span_term.is_none_or(|term| term >= span_limit),
            counts_for_xi_alpha: model.margin(row) - xi_alpha_term <= 0.0,
            multiplier,
            span,
            span_term,
            span_limit,
            xi_alpha_term,
        }
    }
}

/// Where a fit departs from what the published proofs assume.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BrokenAssumptions {
    /// Thresholds are out of order.
    pub crossed: bool,
    /// The thresholds with no margin support vector.
    pub unanchored: Vec<usize>,
    /// The thresholds with margin support vectors in only one class. The ξα bound's proof needs both.
    pub one_sided: Vec<usize>,
    /// How many points have two non-zero multipliers.
    pub doubled: usize,
}

impl BrokenAssumptions {
    /// Those of a fit.
    pub fn of(model: &Optimum) -> Self {
        let sides = |threshold: usize| {
            [-1.0, 1.0].iter().filter(|&&side| model.margin_rows(threshold).any(|m| m.row.side == side)).count()
        };
        let with_sides =
            |count: usize| (0..model.thresholds.len()).filter(|&threshold| sides(threshold) == count).collect();
        Self {
            crossed: model.has_crossed_thresholds(),
            unanchored: with_sides(0),
            one_sided: with_sides(1),
            doubled: model.support_vectors().filter(|rows| rows.len() > 1).count(),
        }
    }

    /// Whether any assumption fails.
    pub fn any(&self) -> bool {
        *self != Self::default()
    }
}
