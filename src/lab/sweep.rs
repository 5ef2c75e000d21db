//! Model selection: errors along a sweep of `C` or of gamma, or over a grid of both.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Known, Refusal};
use super::feature::{Feature, Given};
use super::slot::{HasTime, Progress, Slot};
use crate::figure::{ClassMap, Picture};
use crate::kernel::Kernel;
use crate::loo::LEAVE_ONE_OUT_LIMIT;
use crate::svm::Problem;
use crate::validation::{Best, Criterion, Search, Trial, Trials, Varied};

/// What to search.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct SweepRequest {
    /// What is varied.
    pub varied: Varied,
    /// The slowest count that is wanted.
    pub criterion: Criterion,
    /// Leaves the search as far as it has come.
    pub stopped: bool,
}

/// The search so far.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SweepReport {
    /// All of them, filled in as far as the search has come. A chart's tiles find a grid's fits at these indices.
    trials: Vec<Trial>,
    best_by_test: Option<Best>,
    best_by_leave_one_out: Option<Best>,
    /// The most points that leave-one-out takes, if the scene has more.
    leave_one_out_limit: Option<usize>,
    is_complete: bool,
}

#[derive(Default)]
pub(super) struct Sweep(Slot<Search, Trials>);

impl Sweep {
    fn so_far(&self) -> Known<&Trials> {
        if let Slot::Running(search) = &self.0 { Ok(search.so_far()) } else { Ok(self.0.known()?) }
    }
}

impl Feature for Sweep {
    type Request = SweepRequest;
    type Report = SweepReport;
    const IS_STUDY: bool = true;

    fn forget(&mut self, old: &SweepRequest, new: &SweepRequest) {
        if (old.varied, old.criterion) != (new.varied, new.criterion) {
            *self = Self::default();
        }
    }

    /// Choosing a value on the chart changes nothing in that chart.
    fn after_edit(self, request: &SweepRequest, before: &Problem, now: &Problem) -> Self {
        let holds = self.so_far().is_ok() && request.varied.explains(before.scene(), now.scene());
        if holds { self } else { Self::default() }
    }

    fn advance(&mut self, request: &SweepRequest, given: &Given, has_time: HasTime) -> Progress {
        let start = || match (request.varied, given.problem.kernel()) {
            (Varied::Gamma, Kernel::Linear) => Err(Refusal::NeedsGamma.into()),
            _ => Ok(Search::new(given.with_classes()?.clone(), request.varied, request.criterion)?),
        };
        if request.stopped { Ok(()) } else { self.0.advance(start, Ok, has_time) }
    }

    fn report(&self, _: &SweepRequest, given: &Given) -> Known<SweepReport> {
        let so_far = self.so_far()?;
        Ok(SweepReport {
            trials: so_far.trials.clone(),
            best_by_test: so_far.best(Criterion::Test),
            best_by_leave_one_out: so_far.best(Criterion::LeaveOneOut),
            leave_one_out_limit: Some(LEAVE_ONE_OUT_LIMIT.points).filter(|&limit| given.problem.len() > limit),
            is_complete: self.0.known().is_ok(),
        })
    }

    fn stage<'a>(&'a self, _: &SweepRequest, _: &Given<'a>, picture: &mut Picture<'a>) {
        let trials = self.so_far().map_or(&[][..], |so_far| &so_far.trials);
        picture.class_maps = trials.iter().map(|trial| trial.classifier.as_deref().map(ClassMap::Ordinal)).collect();
    }
}
