//! Step through the solver: one of its steps, drawn in place of the fit.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Absent, Known};
use super::feature::{Feature, Given};
use super::fit::FitReport;
use super::slot::{HasTime, Progress, Slot};
use crate::figure::Picture;
use crate::svm::{self, Objective, Solution, Status, Tracing, Unknown};

/// The step to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
pub struct TraceRequest {
    /// From 0. An index past the end stands for the last.
    pub step: usize,
}

/// The solver after one step.
#[derive(Debug, Serialize, TS)]
struct TraceStep {
    /// The violator that was let in. Absent at the start, and when only the working set moved.
    entered: Option<Unknown>,
    /// By how much it broke its KKT condition.
    violation: f64,
    /// What reached a bound and left the working set. It may be what entered.
    left: Option<Unknown>,
    objective: Objective,
}

/// The whole run, and the step on show.
#[derive(Debug, Serialize, TS)]
pub struct TraceReport {
    /// How the run ends.
    status: Status,
    /// The start, then every step.
    steps: Vec<TraceStep>,
    /// The step on show.
    fit: FitReport,
}

#[derive(Default)]
pub(super) struct Trace {
    run: Slot<Tracing, svm::Trace>,
    /// The step on show, and its index.
    shown: Option<(Solution, usize)>,
}

impl Feature for Trace {
    type Request = TraceRequest;
    type Report = TraceReport;

    fn forget(&mut self, old: &TraceRequest, new: &TraceRequest) {
        self.shown.take_if(|_| old != new);
    }

    fn advance(&mut self, request: &TraceRequest, given: &Given, has_time: HasTime) -> Progress {
        self.run.advance(|| Ok(Tracing::new(given.with_classes()?)?), Ok, has_time)?;
        if let (Ok(run), None) = (self.run.known(), &self.shown) {
            let index = request.step.min(run.steps.len() - 1);
            self.shown = run.solution_at(index).zip(Some(index));
        }
        Ok(())
    }

    fn report(&self, _: &TraceRequest, _: &Given) -> Known<TraceReport> {
        let run = self.run.known()?;
        let (solution, _) = self.shown.as_ref().ok_or(Absent::Pending)?;
        let report = |&svm::TraceStep { entered, violation, left, objective, .. }: &svm::TraceStep| TraceStep {
            entered,
            violation,
            left,
            objective,
        };
        Ok(TraceReport {
            status: run.status,
            steps: run.steps.iter().map(report).collect(),
            fit: FitReport::of(solution),
        })
    }

    fn stage<'a>(&'a self, _: &TraceRequest, _: &Given<'a>, picture: &mut Picture<'a>) {
        match (self.run.known(), &self.shown) {
            (Err(Absent::Refused(_)), _) => {}
            (Ok(run), Some((solution, index))) => {
                picture.show(solution);
                let step = &run.steps[*index];
                let [entered, left] = [step.entered, step.left].map(|unknown| unknown?.point);
                let entering = entered.map(|point| (point, if left == entered { "crosses" } else { "enters" }));
                let leaving = left.filter(|_| left != entered).map(|point| (point, "leaves"));
                picture.callouts = entering.into_iter().chain(leaving).collect();
            }
            _ => (picture.model, picture.solution) = (None, None),
        }
    }
}
