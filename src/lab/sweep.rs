//! Sweep: the leave-one-out totals over a grid of `C` or of gamma.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Known, Refusal};
use super::feature::{Feature, Given};
use super::slot::{HasTime, Progress, Slot};
use crate::kernel::Kernel;
use crate::loo::{self, Parameter, SweepPoint};
use crate::svm::Problem;

/// What to sweep.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct SweepRequest {
    /// What is varied.
    pub parameter: Parameter,
    /// Leaves the sweep as far as it has come.
    pub stopped: bool,
}

/// The sweep so far.
#[derive(Debug, Serialize, TS)]
pub struct SweepReport {
    /// The whole grid, filled in as far as the sweep has come.
    points: Vec<SweepPoint>,
}

#[derive(Default)]
pub(super) struct Sweep(Slot<loo::Sweep, Vec<SweepPoint>>);

impl Feature for Sweep {
    type Request = SweepRequest;
    type Report = SweepReport;
    const IS_STUDY: bool = true;

    fn forget(&mut self, old: &SweepRequest, new: &SweepRequest) {
        if old.parameter != new.parameter {
            *self = Self::default();
        }
    }

    /// Choosing a value on the chart changes nothing in that chart.
    fn after_edit(self, request: &SweepRequest, before: &Problem, now: &Problem) -> Self {
        let apart_from_value = |problem: &Problem| request.parameter.set(problem.scene(), 1.0);
        // A sweep that never started has nothing to keep, and a large scene is not copied for it.
        let has_started = matches!(self.0, Slot::Running(_) | Slot::Ended(Ok(_)));
        if has_started && apart_from_value(before) == apart_from_value(now) { self } else { Self::default() }
    }

    fn advance(&mut self, request: &SweepRequest, given: &Given, has_time: HasTime) -> Progress {
        let start = || match (request.parameter, given.problem.kernel()) {
            (Parameter::Gamma, Kernel::Linear) => Err(Refusal::NeedsGamma.into()),
            _ => Ok(loo::Sweep::new(given.with_classes()?.clone(), request.parameter)?),
        };
        if request.stopped { Ok(()) } else { self.0.advance(start, Ok, has_time) }
    }

    fn report(&self, _: &SweepRequest, _: &Given) -> Known<SweepReport> {
        let points = if let Slot::Running(sweep) = &self.0 { sweep.points() } else { self.0.known()? };
        Ok(SweepReport { points: points.to_vec() })
    }
}
