//! Leave-one-out: the exact result by warm refits, the two published bounds, and the span certificate.

mod ball;
mod bounds;
mod certificate;
mod kink_order;
mod outcome;
mod span;
mod sweep;

use std::sync::Arc;
use std::task::{Poll, ready};

pub use ball::Ball;
use ball::BallSearch;
pub use bounds::{BrokenAssumptions, Geometry, RowBounds};
pub use certificate::Certificate;
use kink_order::KinkOrder;
pub use outcome::{LeaveOneOut, LeftOut, PointBounds, Totals, Verdict};
pub use span::Span;
use span::SpanSearch;
pub use sweep::{Parameter, Sweep, SweepPoint};

use crate::error::{Error, Limit};
use crate::job::{Job, STEP_WORK};
use crate::kernel::Kernel;
use crate::scene::Formulation;
use crate::svm::{Model, NoFit, Optimum, Problem, Solve, Status};

/// Each support vector costs a refit, and each refit a pass over all points.
pub const LEAVE_ONE_OUT_LIMIT: Limit = Limit {
    method: "leave-one-out",
    points: 20_000,
    way_out: "The fit (the Margins lens) and the two-stage method (the Core sets lens) take more.",
};

/// The warm refit without one point.
pub fn refit_without(model: &Optimum, point: usize) -> Solve {
    Solve::after(model, model.problem.subset((0..model.problem.len()).filter(|&other| other != point)))
}

#[derive(Clone, Debug)]
enum Stage {
    Ball(Box<BallSearch>),
    /// Looking for `L` from this point on.
    Lowest(usize),
    NextPoint,
    Span(Box<SpanSearch>),
    Refit(Box<Solve>, Option<PointBounds>),
}

/// Computes a [`LeaveOneOut`].
#[derive(Clone, Debug)]
pub struct LeavingOut {
    result: LeaveOneOut,
    stage: Stage,
    class_sizes: Vec<usize>,
    kink_order: KinkOrder,
    /// The finished rows of the point in hand.
    rows: Vec<RowBounds>,
    trusts_certificate: bool,
}

impl LeavingOut {
    /// Leaves out each point of a fit. Every support vector is really refitted, so the result tests the bounds.
    pub fn new(model: Arc<Model>) -> Result<Self, Error> {
        LEAVE_ONE_OUT_LIMIT.admit(model.problem.len())?;
        let needs_geometry = model.is_optimal() && has_bounds(&model.problem);
        Ok(Self {
            stage: if needs_geometry {
                Stage::Ball(Box::new(BallSearch::new(&model.problem, 0)))
            } else {
                Stage::NextPoint
            },
            class_sizes: model.problem.scene().class_sizes(),
            result: LeaveOneOut { status: model.status, model, points: Vec::new(), geometry: Geometry::default() },
            kink_order: KinkOrder::default(),
            rows: Vec::new(),
            trusts_certificate: false,
        })
    }

    /// Skips the refits of certified points. The predictions are the same.
    pub fn trusting_certificate(self) -> Self {
        Self { trusts_certificate: true, ..self }
    }

    /// The next stage, or `None` if a solver could not finish.
    fn advance(&mut self, model: &Optimum) -> Poll<Option<Stage>> {
        let (problem, point) = (&model.problem, self.result.points.len());
        Poll::Ready(match &mut self.stage {
            Stage::Ball(search) => ready!(search.advance(problem)).map(|ball| {
                self.result.geometry.balls.push(ball);
                match self.result.geometry.balls.len() {
                    next if next < problem.threshold_count() => Stage::Ball(Box::new(BallSearch::new(problem, next))),
                    _ => Stage::Lowest(0),
                }
            }),
            &mut Stage::Lowest(from) => Some(self.scan_kernel(problem, from)),
            Stage::NextPoint => Some(self.take_up(model, point)),
            Stage::Span(search) => ready!(search.advance(problem)).map(|span| {
                let multiplier = model.multipliers_of(point)[self.rows.len()];
                self.rows.push(RowBounds::new(model, &self.result.geometry, multiplier, Some(span)));
                Stage::NextPoint
            }),
            Stage::Refit(fit, bounds) => {
                let refit = ready!(fit.step());
                let predicted = match &refit {
                    Ok(refit) => Some(refit.predict(problem.scene().points[point].position())),
                    Err(NoFit::TooFewClasses) => Some(fit.problem().present()[0]),
                    Err(_) => None,
                };
                let refit_breaks_assumptions =
                    bounds.is_some() && refit.is_ok_and(|refit| BrokenAssumptions::of(&refit).any());
                predicted.map(|predicted| {
                    self.result.points.push(LeftOut { predicted, bounds: bounds.take(), refit_breaks_assumptions });
                    Stage::NextPoint
                })
            }
        })
    }

    /// Takes some more rows of the kernel matrix into `R²` and `L`.
    fn scan_kernel(&mut self, problem: &Problem, from: usize) -> Stage {
        let geometry = &mut self.result.geometry;
        let until = problem.len().min(from + 1 + STEP_WORK / problem.len());
        for point in from..until {
            geometry.largest = geometry.largest.max(problem.diagonal(point));
            if !matches!(problem.kernel(), Kernel::Rbf { .. }) {
                let row = problem.cloud.row(problem.kernel(), problem.cloud.at(point));
                geometry.lowest =
                    row[point..].iter().fold(geometry.lowest, |low, &value| if value < low { value } else { low });
            }
        }
        if until < problem.len() { Stage::Lowest(until) } else { Stage::NextPoint }
    }

    /// Starts on a point's next span. When it has them all, settles the point or starts its refit.
    fn take_up(&mut self, model: &Optimum, point: usize) -> Stage {
        let (problem, multipliers) = (&model.problem, model.multipliers_of(point));
        while let Some(&multiplier) = multipliers.get(self.rows.len()).filter(|_| has_bounds(problem)) {
            match SpanSearch::new(model, multiplier) {
                Some(search) => return Stage::Span(Box::new(search)),
                None => self.rows.push(RowBounds::new(model, &self.result.geometry, multiplier, None)),
            }
        }
        let (rows, class) = (std::mem::take(&mut self.rows), problem.scene().points[point].class);
        let (certificate, known) = if self.class_sizes[class] == 1 {
            (Certificate::NONE, None)
        } else if multipliers.is_empty() {
            let thresholds = self.kink_order.thresholds_without(model, point);
            let predicted = problem.present()[problem.rank_for(&thresholds, model.scores[point])];
            (Certificate::of_unmoved(model, point, &thresholds), Some(predicted))
        } else if has_bounds(problem) {
            let certificate = Certificate::of_support_vector(model, point, &rows);
            (certificate, (self.trusts_certificate && certificate.is_safe()).then_some(class))
        } else {
            (Certificate::NONE, None)
        };
        let bounds = has_bounds(problem).then_some(PointBounds { rows, certificate });
        let Some(predicted) = known else { return Stage::Refit(Box::new(refit_without(model, point)), bounds) };
        self.result.points.push(LeftOut { predicted, bounds, refit_breaks_assumptions: false });
        Stage::NextPoint
    }
}

fn has_bounds(problem: &Problem) -> bool {
    problem.scene().formulation == Formulation::FixedMargin
}

impl Job for LeavingOut {
    type Output = LeaveOneOut;

    fn step(&mut self) -> Poll<LeaveOneOut> {
        let model = self.result.model.clone();
        if self.result.points.len() < model.scores.len() {
            if let Some(stage) = ready!(self.advance(&model)) {
                self.stage = stage;
                return Poll::Pending;
            }
            self.result.status = Status::Unfinished;
            self.result.points.clear();
        }
        let points = std::mem::take(&mut self.result.points);
        Poll::Ready(LeaveOneOut { points, ..self.result.clone() })
    }

    fn progress(&self) -> f64 {
        self.result.points.len() as f64 / self.result.model.scores.len().max(1) as f64
    }
}
