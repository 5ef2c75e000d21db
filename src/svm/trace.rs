//! The solver's own steps from a cold start, recorded so that they can be replayed.

use std::sync::Arc;
use std::task::Poll;

use serde::Serialize;
use ts_rs::TS;

use super::dual::Dual;
use super::expansion::Expansion;
use super::inseparable::unbounded;
use super::outcome::Status;
use super::problem::{Problem, Row};
use super::program::solver_for;
use super::solution::{Multiplier, Objective, Solution};
use super::start::Start;
use super::verdict::has_enough_digits;
use crate::error::{Error, Limit};
use crate::job::Job;
use crate::qp::{ActiveSet, End, Step};
use crate::scene::Point;

/// Every step of a trace is kept.
pub const TRACE_LIMIT: Limit =
    Limit { method: "stepping through the solver", points: 500, way_out: "The ordinary fit takes more." };

/// A step is recorded if it changes a multiplier by over this share.
const VISIBLE_CHANGE: f64 = 1e-9;
/// For the progress bar: a trace has about one step for this many rows.
const ROWS_FOR_A_STEP: usize = 4;

/// One of the dual's unknowns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Unknown {
    /// The row's point, or `None` for the `svorex` link between `threshold` and the next.
    pub point: Option<usize>,
    /// The row's threshold.
    pub threshold: usize,
    /// Its value before the step.
    pub before: f64,
    /// Its value after the step.
    pub after: f64,
}

/// The solver after one step.
#[derive(Clone, Debug, Serialize)]
pub struct TraceStep {
    /// The violator that was let in. `None` at the start, and when only the working set moved.
    pub entered: Option<Unknown>,
    /// By how much it broke its KKT condition.
    pub violation: f64,
    /// What reached a bound and left the working set. It may be what entered.
    pub left: Option<Unknown>,
    /// The values so far. The dual only rises.
    pub objective: Objective,
    #[serde(skip)]
    multipliers: Vec<Multiplier>,
}

/// A whole run of the solver.
#[derive(Clone, Debug)]
pub struct Trace {
    problem: Arc<Problem>,
    /// The start, then every step.
    pub steps: Vec<TraceStep>,
    /// How it ended.
    pub status: Status,
}

impl Trace {
    /// The function and best thresholds after a step, for drawing. Only the last step's is optimal.
    pub fn solution_at(&self, step: usize) -> Option<Solution> {
        self.steps.get(step).map(|step| solution_of(&self.problem, step.multipliers.clone()))
    }
}

fn solution_of(problem: &Arc<Problem>, multipliers: Vec<Multiplier>) -> Solution {
    let terms = multipliers.iter().map(|m| (problem.cloud.at(m.row.point), m.row.side * m.value));
    let function = Expansion::new(problem.kernel(), problem.frame(), terms);
    let scores = function.evaluate(problem.scene().points.iter().map(Point::position)).run();
    Solution::assemble(problem.clone(), multipliers, scores)
}

/// Records a [`Trace`]. All rows are in view from the start, and no subsample is fitted first.
#[derive(Clone, Debug)]
pub struct Tracing {
    dual: Dual,
    slots: Vec<usize>,
    solver: ActiveSet,
    steps: Vec<TraceStep>,
}

impl Tracing {
    /// Starts with every multiplier at zero.
    pub fn new(problem: &Arc<Problem>) -> Result<Self, Error> {
        TRACE_LIMIT.admit(problem.len())?;
        if problem.threshold_count() == 0 {
            return Err(Error::field("points", "must be in at least two classes"));
        }
        let Start { mut dual, candidates: slots, .. } = Start::cold(problem, problem.len());
        while dual.update_scores().is_pending() {}
        let mut tracing = Self { solver: solver_for(&dual, &slots), dual, slots, steps: Vec::new() };
        tracing.record(None, 0.0, None);
        Ok(tracing)
    }

    fn row(&self, variable: usize) -> Option<Row> {
        self.slots.get(variable).map(|&slot| self.dual.problem.row_in(slot))
    }

    fn last_step_has_enough_digits(&self) -> bool {
        self.steps
            .last()
            .is_some_and(|step| has_enough_digits(&solution_of(&self.dual.problem, step.multipliers.clone())))
    }

    fn record(&mut self, entered: Option<Unknown>, violation: f64, left: Option<Unknown>) {
        let (problem, values) = (&self.dual.problem, self.solver.values());
        let rows = (0..self.slots.len()).filter_map(|t| Some(Multiplier { row: self.row(t)?, value: values[t] }));
        let multipliers: Vec<Multiplier> = rows.clone().filter(|m| m.value > 0.0).collect();
        let mut scores = vec![0.0; problem.len()];
        for (Multiplier { row, .. }, gradient) in rows.zip(self.solver.gradient()) {
            scores[row.point] = row.side * (gradient + 1.0);
        }
        let objective = Solution::assemble(problem.clone(), multipliers.clone(), scores).objective;
        self.steps.push(TraceStep { entered, violation, left, objective, multipliers });
    }
}

impl Job for Tracing {
    type Output = Trace;

    fn step(&mut self) -> Poll<Trace> {
        let before = self.solver.values().to_vec();
        let (entered, violation, left) = match self.solver.step() {
            Step::Prepared => return Poll::Pending,
            Step::Adjusted { left } => (None, 0.0, left),
            Step::Entered { variable, violation, left } => (Some(variable), violation, left),
            Step::Ended(end) => {
                let status = match end {
                    End::Optimal if self.last_step_has_enough_digits() => Status::Optimal,
                    End::Unbounded(ray) => unbounded(&self.dual, &self.slots, &ray).status(),
                    End::Optimal | End::Stalled | End::OutOfRoom => Status::Unfinished,
                };
                let steps = std::mem::take(&mut self.steps);
                return Poll::Ready(Trace { problem: self.dual.problem.clone(), steps, status });
            }
        };
        let after = self.solver.values();
        let describe = |t: usize| Unknown {
            point: self.row(t).map(|row| row.point),
            threshold: self.row(t).map_or_else(|| t - self.slots.len(), |row| row.threshold),
            before: before[t],
            after: after[t],
        };
        // A Newton step that only polishes the last digits shows nothing.
        let is_visible = before.iter().zip(after).any(|(old, new)| (old - new).abs() > VISIBLE_CHANGE * old.abs());
        if is_visible || entered.or(left).is_some() {
            self.record(entered.map(describe), violation, left.map(describe));
        }
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        self.steps.len() as f64 / (self.steps.len() + self.slots.len() / ROWS_FOR_A_STEP + 1) as f64
    }
}
