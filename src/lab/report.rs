//! The numbers that the page prints about a whole scene. `www/engine/report.ts` documents each field.

use serde::Serialize;

use super::session::Session;
use super::slot::Slot;
use crate::loo::{BrokenAssumptions, LeaveOneOut, PointBounds, SweepPoint, Totals};
use crate::scene::Coincidences;
use crate::slab::{Contender, Growth, Place, Slab, SlabParameters, TwoStage};
use crate::svm::{Model, Objective, Optimum, Role, Solution, Status, Threshold, TraceStep};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FitReport<'a> {
    status: Status,
    weights: Option<[f64; 2]>,
    squared_norm: f64,
    margin_width: Option<f64>,
    thresholds: Vec<Threshold>,
    intervals: Vec<bool>,
    margin_vectors: usize,
    bound_vectors: usize,
    errors: usize,
    mean_absolute_error: f64,
    total_slack: f64,
    multiplier_sum: f64,
    objective: Objective,
    crossed: bool,
    never_predicted: Vec<usize>,
    proof: &'a [usize],
}

impl<'a> FitReport<'a> {
    fn of(model: &'a Model) -> Self {
        let report = Self::of_solution(model);
        Self { status: model.status, weights: model.weights().and(report.weights), proof: &model.proof, ..report }
    }

    fn of_solution(model: &Solution) -> Self {
        let with_role = |role: Role| model.support_vectors().filter(|rows| model.role(rows) == role).count();
        let misses =
            model.predictions().zip(&model.problem.scene().points).map(|(class, point)| class.abs_diff(point.class));
        let (errors, distance) =
            misses.fold((0, 0), |(errors, distance), miss| (errors + usize::from(miss > 0), distance + miss));
        Self {
            status: Status::Optimal,
            weights: model.weights().map(|weights| if model.is_flat() { [0.0; 2] } else { weights }),
            squared_norm: model.squared_norm,
            margin_width: (!model.is_flat()).then(|| 2.0 / model.squared_norm.sqrt()),
            thresholds: model.thresholds.iter().map(|b| b.shifted(model.offset())).collect(),
            intervals: model.thresholds.iter().map(Threshold::is_interval).collect(),
            margin_vectors: with_role(Role::Margin),
            bound_vectors: with_role(Role::Bound),
            errors,
            mean_absolute_error: distance as f64 / model.scores.len().max(1) as f64,
            total_slack: model.total_slack,
            multiplier_sum: model.multipliers.iter().map(|m| m.value).sum(),
            objective: model.objective,
            crossed: model.has_crossed_thresholds(),
            never_predicted: model.never_predicted(),
            proof: &[],
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LeaveOneOutReport {
    status: Status,
    totals: Totals,
    missed_by_span: Vec<usize>,
    missed_by_xi_alpha: Vec<usize>,
    broken: BrokenAssumptions,
    breaking_refits: usize,
}

impl LeaveOneOutReport {
    fn of(result: &LeaveOneOut) -> Self {
        Self {
            status: result.status,
            totals: result.totals(),
            missed_by_span: result.missed_by(PointBounds::span_bound),
            missed_by_xi_alpha: result.missed_by(PointBounds::xi_alpha_bound),
            broken: BrokenAssumptions::of(&result.model),
            breaking_refits: result.points.iter().filter(|point| point.refit_breaks_assumptions).count(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SlabReport {
    class: usize,
    against: usize,
    parameters: SlabParameters,
    rho: f64,
    outside: usize,
    on: usize,
    inside: usize,
    mean_slack: f64,
    looseness: f64,
    sampled: bool,
}

impl SlabReport {
    fn of(slab: &Slab) -> Self {
        let count = |place: Place| slab.core.iter().filter(|&&point| slab.place(point) == place).count();
        Self {
            class: slab.class,
            against: slab.against,
            parameters: slab.parameters,
            rho: slab.rho,
            outside: count(Place::Outside),
            on: count(Place::On),
            inside: count(Place::Inside),
            mean_slack: slab.mean_slack(),
            looseness: slab.looseness(),
            sampled: slab.is_sampled,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TwoStageReport<'a> {
    slabs: Vec<SlabReport>,
    core_points: usize,
    used: usize,
    repairs: usize,
    fit: FitReport<'a>,
    agreement: Option<f64>,
}

impl<'a> TwoStageReport<'a> {
    fn of(result: &'a TwoStage, full: Option<&Optimum>) -> Self {
        let model = &result.fit.model;
        let agreeing = |full: &Optimum| full.predictions().zip(model.predictions()).filter(|(a, b)| a == b).count();
        Self {
            slabs: result.slabs.iter().map(|slab| SlabReport::of(slab)).collect(),
            core_points: result.core_set.len(),
            used: result.fit.used.len(),
            repairs: result.fit.repairs,
            fit: FitReport::of(model),
            agreement: full
                .filter(|_| model.is_optimal())
                .map(|full| agreeing(full) as f64 / model.scores.len() as f64),
        }
    }
}

#[derive(Serialize)]
struct GrowthReport<'a> {
    slab: SlabReport,
    steps: &'a [Growth],
    next: usize,
}

#[derive(Serialize)]
struct TraceReport<'a> {
    status: Status,
    steps: &'a [TraceStep],
}

/// Everything that is known of a scene. What is not wanted or not finished is absent.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report<'a> {
    class_sizes: Vec<usize>,
    coincidences: Coincidences,
    refusals: Vec<String>,
    fit: Option<FitReport<'a>>,
    pinned: Option<FitReport<'a>>,
    stand_in: Option<FitReport<'a>>,
    leave_one_out: Option<LeaveOneOutReport>,
    two_stage: Option<TwoStageReport<'a>>,
    growth: Option<GrowthReport<'a>>,
    trace: Option<TraceReport<'a>>,
    comparison: Option<&'a [Contender]>,
    sweep: Option<&'a [SweepPoint]>,
    point: Option<super::point_report::PointReport>,
}

impl Session {
    /// The numbers to print.
    pub fn report(&self) -> Report<'_> {
        let (request, results) = (&self.request, &self.results);
        let refusals = [
            results.fit.refusal(),
            results.two_stage.refusal().filter(|_| request.two_stage),
            results.leave_one_out.refusal().filter(|_| request.leave_one_out),
            results.trace.refusal().filter(|_| request.trace.is_some()),
        ];
        Report {
            class_sizes: self.scene().class_sizes(),
            coincidences: results.coincidences,
            refusals: refusals.into_iter().flatten().collect(),
            fit: self.model().map(FitReport::of),
            pinned: self.pinned.result().map(|model| FitReport::of(model)),
            stand_in: results.stand_in.as_ref().map(FitReport::of_solution),
            leave_one_out: results
                .leave_one_out
                .result()
                .filter(|_| request.leave_one_out)
                .map(|result| LeaveOneOutReport::of(result)),
            two_stage: self.two_stage().map(|result| TwoStageReport::of(result, self.fitted())),
            growth: self.growth_report(),
            trace: results
                .trace
                .result()
                .filter(|_| request.trace.is_some())
                .map(|trace| TraceReport { status: trace.status, steps: &trace.steps }),
            comparison: results.comparison.result().map(|contenders| &contenders[..]),
            sweep: match &results.sweep {
                Slot::Running(sweep) => Some(sweep.points()),
                slot => slot.result().map(|points| &points[..]),
            },
            point: self.selected().map(|point| self.point_report(point)),
        }
    }

    fn growth_report(&self) -> Option<GrowthReport<'_>> {
        let (result, slab) = (self.two_stage()?, self.growing_slab()?);
        Some(GrowthReport {
            slab: SlabReport::of(slab),
            steps: &result.slabs.get(self.request.growth?.slab)?.growth,
            next: result.members[slab.class][slab.growth.last()?.member],
        })
    }
}
