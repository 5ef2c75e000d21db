//! The leave-one-out results.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::bounds::{Geometry, RowBounds};
use super::certificate::Certificate;
use crate::svm::{Model, Status};

/// What the bounds say about one point.
#[derive(Clone, Debug)]
pub struct PointBounds {
    /// One entry for each of its non-zero multipliers.
    pub rows: Vec<RowBounds>,
    /// The span certificate.
    pub certificate: Certificate,
}

impl PointBounds {
    /// Whether the published span bound counts the point.
    pub fn span_bound(&self) -> bool {
        self.rows.iter().any(|row| row.counts_for_span)
    }

    /// Whether the published ξα bound counts the point.
    pub fn xi_alpha_bound(&self) -> bool {
        self.rows.iter().any(|row| row.counts_for_xi_alpha)
    }

    /// The largest `S` of its rows.
    pub fn largest_span(&self) -> Option<f64> {
        self.rows.iter().filter_map(|row| row.span.as_ref()).map(|span| span.squared.sqrt()).reduce(f64::max)
    }
}

/// One point, left out.
#[derive(Clone, Debug)]
pub struct LeftOut {
    /// The class that the fit without it predicts for it.
    pub predicted: usize,
    /// `None` unless the formulation is `fixed-margin`.
    pub bounds: Option<PointBounds>,
    /// Whether the fit without it breaks an assumption of the published bounds.
    pub refit_breaks_assumptions: bool,
}

/// A point's result in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The certificate clears it.
    Certified,
    /// The certificate does not, though the exact refit gets it right.
    Uncertain,
    /// The exact refit gets it right, and this formulation has no certificate.
    Correct,
    /// The exact refit gets it wrong.
    Error,
}

/// The exact error count beside the three bounds, which are `None` unless the formulation is `fixed-margin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Totals {
    /// Real leave-one-out errors.
    pub exact: usize,
    /// Points that the certificate does not clear. Never below `exact`.
    pub uncertified: Option<usize>,
    /// Points that the span bound counts.
    pub span_bound: Option<usize>,
    /// Points that the ξα bound counts.
    pub xi_alpha_bound: Option<usize>,
}

/// Every point, left out in turn.
#[derive(Clone, Debug)]
pub struct LeaveOneOut {
    /// The fit to all points.
    pub model: Arc<Model>,
    /// That fit's status, or [`Status::Unfinished`] if a refit, span or ball could not be finished.
    pub status: Status,
    /// One entry for each point, or none unless the status is optimal.
    pub points: Vec<LeftOut>,
    /// What the published bounds use.
    pub geometry: Geometry,
}

impl LeaveOneOut {
    /// A point's result in a word.
    pub fn verdict(&self, point: usize) -> Verdict {
        match &self.points[point].bounds {
            _ if self.points[point].predicted != self.model.problem.scene().points[point].class => Verdict::Error,
            Some(bounds) if bounds.certificate.is_safe() => Verdict::Certified,
            Some(_) => Verdict::Uncertain,
            None => Verdict::Correct,
        }
    }

    /// The real errors.
    pub fn errors(&self) -> impl Iterator<Item = usize> {
        (0..self.points.len()).filter(|&point| self.verdict(point) == Verdict::Error)
    }

    /// The real errors that a bound does not count.
    pub fn missed_by(&self, counts: fn(&PointBounds) -> bool) -> Vec<usize> {
        self.errors()
            .filter(|&point| self.points[point].bounds.as_ref().is_some_and(|bounds| !counts(bounds)))
            .collect()
    }

    /// The four counts.
    pub fn totals(&self) -> Totals {
        let count = |counts: fn(&PointBounds) -> bool| {
            self.points.iter().map(|point| point.bounds.as_ref().map(|bounds| usize::from(counts(bounds)))).sum()
        };
        Totals {
            exact: self.errors().count(),
            uncertified: count(|bounds| !bounds.certificate.is_safe()),
            span_bound: count(PointBounds::span_bound),
            xi_alpha_bound: count(PointBounds::xi_alpha_bound),
        }
    }
}
