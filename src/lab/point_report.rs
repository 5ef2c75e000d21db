//! The numbers that the page prints about one point. `www/engine/report.ts` documents each field.

use serde::Serialize;

use super::session::Session;
use crate::loo::{LeaveOneOut, Margin, RowBounds, Verdict};
use crate::slab::{Place, TwoStage};
use crate::svm::{Optimum, Role, Row, beta};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RowReport {
    threshold: usize,
    side: f64,
    multiplier: f64,
    margin: f64,
    slack: f64,
    role: Role,
}

#[derive(Serialize)]
struct FittedPoint {
    score: f64,
    predicted: usize,
    role: Role,
    beta: f64,
    slack: f64,
    rows: Vec<RowReport>,
}

impl FittedPoint {
    fn of(model: &Optimum, point: usize) -> Self {
        let multipliers = model.multipliers_of(point);
        let report = |row: Row| {
            let own = multipliers.iter().find(|m| m.row == row).map_or(&[][..], std::slice::from_ref);
            RowReport {
                threshold: row.threshold,
                side: row.side,
                multiplier: own.first().map_or(0.0, |m| m.value),
                margin: model.margin(row),
                slack: visible_slack(model, row),
                role: model.role(own),
            }
        };
        Self {
            score: model.scores[point] + model.offset(),
            predicted: model.class_for(model.scores[point]),
            role: model.role(multipliers),
            beta: beta(multipliers),
            slack: total_slack(model, point),
            rows: model.problem.rows_of(point).map(report).collect(),
        }
    }
}

/// A row on the margin has no slack, whatever rounding says.
fn visible_slack(model: &Optimum, row: Row) -> f64 {
    Some(model.slack(row)).filter(|&slack| slack > 1e-9).unwrap_or(0.0)
}

pub(super) fn total_slack(model: &Optimum, point: usize) -> f64 {
    model.problem.rows_of(point).map(|row| visible_slack(model, row)).sum()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BoundsReport {
    threshold: usize,
    diameter: f64,
    span_squared: Option<f64>,
    span_term: Option<f64>,
    span_limit: f64,
    counts_for_span: bool,
    xi_alpha_term: f64,
    counts_for_xi_alpha: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LeftOutPoint {
    verdict: Verdict,
    predicted: usize,
    margin: Option<Margin>,
    rows: Vec<BoundsReport>,
}

impl LeftOutPoint {
    fn of(result: &LeaveOneOut, point: usize) -> Self {
        let bounds = result.points[point].bounds.as_ref();
        let report = |row: &RowBounds| BoundsReport {
            threshold: row.multiplier.row.threshold,
            diameter: result.geometry.balls[row.multiplier.row.threshold].diameter,
            span_squared: row.span.as_ref().map(|span| span.squared),
            span_term: row.span_term,
            span_limit: row.span_limit,
            counts_for_span: row.counts_for_span,
            xi_alpha_term: row.xi_alpha_term,
            counts_for_xi_alpha: row.counts_for_xi_alpha,
        };
        Self {
            verdict: result.verdict(point),
            predicted: result.points[point].predicted,
            margin: result.points[point].tightest().copied(),
            rows: bounds.iter().flat_map(|bounds| &bounds.rows).map(report).collect(),
        }
    }
}

#[derive(Serialize)]
struct InSlab {
    against: usize,
    value: f64,
    rho: f64,
    slack: f64,
    place: Option<Place>,
}

fn in_slabs(result: &TwoStage, class: usize, point: usize) -> Vec<InSlab> {
    let member = result.members[class].partition_point(|&other| other < point);
    let own = result.slabs.iter().filter(|slab| slab.class == class);
    own.map(|slab| {
        let core = slab.core.iter().find(|core| core.member == member).copied();
        let (slack, place) = (core.map_or(0.0, |core| core.slack), core.map(|core| slab.place(core)));
        InSlab { against: slab.against, value: slab.values[member], rho: slab.rho, slack, place }
    })
    .collect()
}

/// Everything that is known of a point.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PointReport {
    index: usize,
    class: usize,
    fit: Option<FittedPoint>,
    left_out: Option<LeftOutPoint>,
    slabs: Vec<InSlab>,
}

impl Session {
    pub(super) fn point_report(&self, point: usize) -> PointReport {
        let class = self.scene().points[point].class;
        PointReport {
            index: point,
            class,
            fit: self.fitted().map(|model| FittedPoint::of(model, point)),
            left_out: self.left_out().map(|result| LeftOutPoint::of(result, point)),
            slabs: self.two_stage().map_or(Vec::new(), |result| in_slabs(result, class, point)),
        }
    }
}
