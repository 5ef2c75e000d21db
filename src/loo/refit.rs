//! The exact fit without one point.
//!
//! Usually only rows near their margins change, so those are solved for first, and the result is checked against the
//! KKT condition of every row. If it fails that check, an ordinary warm fit takes over.

use std::task::{Poll, ready};

use super::bounds::BrokenAssumptions;
use super::kink_order::KinkOrder;
use super::neighbourhood::{Absence, Neighbourhood, Response, SharedRow};
use crate::job::Job;
use crate::svm::{Classifier, NoFit, Optimum, Solve, Sums, Threshold};

/// How far a row may be from its KKT condition. Where scores carry more rounding than this, the ordinary fit decides.
const KKT_ROUNDING: f64 = 1e-10;
/// A multiplier within this share of the largest from a bound is at that bound.
const BOUND_ROUNDING: f64 = 1e-10;

/// The warm refit without one point.
pub fn refit_without(model: &Optimum, point: usize) -> Solve {
    Solve::after(model, model.problem.subset((0..model.problem.len()).filter(|&other| other != point)))
}

/// What the fit without a point says of that point.
#[derive(Clone, Debug)]
pub(super) struct Refitted {
    pub predicted: usize,
    /// Its score less each threshold.
    pub clearances: Vec<f64>,
    pub breaks_assumptions: bool,
}

impl Refitted {
    pub fn new(model: &Classifier, score: f64, thresholds: &[Threshold]) -> Self {
        Self {
            predicted: model.problem.present()[model.problem.rank_for(thresholds, score)],
            clearances: thresholds.iter().map(|threshold| score - threshold.value).collect(),
            breaks_assumptions: false,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Refit {
    Solving(Response),
    Scoring(Response, Sums),
    Ordinary(Solve),
}

impl Refit {
    /// For a point that is not alone in its class.
    pub fn new(neighbourhood: &Neighbourhood, absence: &Absence) -> Self {
        let near = neighbourhood.respond(absence, &absence.released);
        near.map_or_else(|| Self::ordinary(&neighbourhood.model, absence.point), Self::Solving)
    }

    pub fn ordinary(model: &Optimum, point: usize) -> Self {
        Self::Ordinary(refit_without(model, point))
    }

    /// `None` if the fit could not be finished. Its assumptions are looked at only on request.
    pub fn advance(
        &mut self,
        neighbourhood: &Neighbourhood,
        absence: &Absence,
        checks_assumptions: bool,
    ) -> Poll<Option<Refitted>> {
        let model = &neighbourhood.model;
        *self = match self {
            Self::Solving(response) => {
                if ready!(response.advance()) {
                    let scores = Sums::new(model.scores.clone(), neighbourhood.shift(response).terms);
                    Self::Scoring(response.clone(), scores)
                } else {
                    Self::ordinary(model, absence.point)
                }
            }
            Self::Scoring(response, scores) => {
                ready!(scores.advance(model.problem.kernel(), &model.problem.cloud));
                let rows = rows_after(neighbourhood, absence, response);
                if let Some(thresholds) = proven_thresholds(neighbourhood, absence, response, &rows, &scores.values) {
                    let refitted = Refitted::new(model, scores.values[absence.point], &thresholds);
                    let mut support =
                        rows.iter().filter(|row| row.value > 0.0).map(|row| (row.row, row.is_on_margin()));
                    let breaks_assumptions =
                        checks_assumptions && BrokenAssumptions::of_rows(&mut support, &thresholds).any();
                    return Poll::Ready(Some(Refitted { breaks_assumptions, ..refitted }));
                }
                Self::ordinary(model, absence.point)
            }
            Self::Ordinary(fit) => {
                return Poll::Ready(match ready!(fit.step()) {
                    Ok(refit) => {
                        let score = refit.function.at(model.problem.scene().points[absence.point].position());
                        let breaks_assumptions = checks_assumptions && BrokenAssumptions::of(&refit).any();
                        Some(Refitted { breaks_assumptions, ..Refitted::new(&refit, score, &refit.thresholds) })
                    }
                    Err(NoFit::TooFewClasses) => {
                        let predicted = model.problem.present()[1 - model.problem.rank(absence.point)];
                        Some(Refitted { predicted, clearances: Vec::new(), breaks_assumptions: false })
                    }
                    Err(_) => None,
                });
            }
        };
        Poll::Pending
    }
}

fn largest_multiplier(neighbourhood: &Neighbourhood, absence: &Absence) -> f64 {
    neighbourhood.near.iter().map(|&index| neighbourhood.rows[index].value).fold(absence.total(), f64::max)
}

/// All rows with their new multipliers.
fn rows_after(neighbourhood: &Neighbourhood, absence: &Absence, response: &Response) -> Vec<SharedRow> {
    let mut rows = neighbourhood.rows.clone();
    rows[absence.rows.clone()].copy_from_slice(&absence.remaining);
    let rounding = BOUND_ROUNDING * largest_multiplier(neighbourhood, absence);
    for (&index, change) in neighbourhood.near.iter().zip(response.changes()) {
        let SharedRow { value, cap, .. } = &mut rows[index];
        *value = match *value + change {
            new if new <= rounding => 0.0,
            new if new >= *cap - rounding => *cap,
            new => new,
        };
    }
    rows
}

/// The midpoint rule's thresholds, if every row meets its KKT condition at them.
fn proven_thresholds(
    neighbourhood: &Neighbourhood,
    absence: &Absence,
    response: &Response,
    rows: &[SharedRow],
    scores: &[f64],
) -> Option<Vec<Threshold>> {
    let problem = &neighbourhood.model.problem;
    let mut intervals = vec![[f64::NEG_INFINITY, f64::INFINITY]; problem.threshold_count()];
    for shared in rows {
        let (kink, [floor, ceiling]) =
            (scores[shared.row.point] - shared.row.side, &mut intervals[shared.row.threshold]);
        if kink > *floor && shared.can_lower() {
            *floor = kink;
        }
        if kink < *ceiling && shared.can_raise() {
            *ceiling = kink;
        }
    }
    let mut thresholds: Vec<Threshold> = intervals.iter().map(|&[low, high]| Threshold::between(low, high)).collect();
    let rounding = BOUND_ROUNDING * largest_multiplier(neighbourhood, absence);
    let link_changes = &response.changes()[neighbourhood.near.len()..];
    let is_linked = |lower: usize| neighbourhood.links[lower] + link_changes[lower] > rounding;
    let gap = |thresholds: &[Threshold], lower: usize| thresholds[lower + 1].value - thresholds[lower].value;
    if (0..link_changes.len()).any(|lower| is_linked(lower) || gap(&thresholds, lower) < 0.0) {
        thresholds = KinkOrder::default().thresholds_without(problem, scores, absence.point);
    }
    let rows_hold = (thresholds.iter().zip(intervals))
        .all(|(b, [floor, ceiling])| floor - KKT_ROUNDING <= b.value && b.value <= ceiling + KKT_ROUNDING);
    let links_hold = (0..link_changes.len()).all(|lower| !is_linked(lower) || gap(&thresholds, lower) <= KKT_ROUNDING);
    (rows_hold && links_hold).then_some(thresholds)
}
