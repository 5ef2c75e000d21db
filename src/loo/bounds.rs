//! The two published leave-one-out bounds, row by row, and the assumptions under which they are bounds.

use serde::Serialize;
use ts_rs::TS;

use super::geometry::Geometry;
use super::span::Span;
use crate::svm::{Multiplier, Optimum, Row, Threshold, beta};

/// Thresholds that are out of order by less than this coincide.
const CROSSING_ROUNDING: f64 = 1e-9;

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
        let span_limit = model.problem.cost(row.point).min(geometry.balls[row.threshold].diameter.powi(-2));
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
        Self::of_rows(&mut model.multipliers.iter().map(|m| (m.row, !model.is_bound(m))), &model.thresholds)
    }

    /// From the rows that have a multiplier, in the order of their points, each with whether it is below its cost.
    pub(super) fn of_rows(support: &mut dyn Iterator<Item = (Row, bool)>, thresholds: &[Threshold]) -> Self {
        let (mut sides, mut doubled, mut previous) = (vec![[false; 2]; thresholds.len()], 0, None);
        for (row, is_on_margin) in support {
            sides[row.threshold][usize::from(row.side > 0.0)] |= is_on_margin;
            doubled += usize::from(previous.replace(row.point) == Some(row.point));
        }
        let with_sides = |count: usize| {
            (0..sides.len()).filter(|&threshold| sides[threshold].iter().filter(|&&has| has).count() == count).collect()
        };
        Self {
            crossed: thresholds.windows(2).any(|pair| pair[1].value < pair[0].value - CROSSING_ROUNDING),
            unanchored: with_sides(0),
            one_sided: with_sides(1),
            doubled,
        }
    }

    /// Whether any assumption fails.
    pub fn any(&self) -> bool {
        *self != Self::default()
    }
}
