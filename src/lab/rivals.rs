//! The four rivals beside the ordinal fit, on the same points.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Absent, Answer, Known, Refusal};
use super::feature::{Feature, Given};
use super::judging::{Judging, PointSet};
use super::slot::{HasTime, Progress, Slot};
use crate::figure::{ClassMap, Picture};
use crate::rival::{Predicting, RIVAL_LIMIT, Rival, RivalFit, RivalMethod};
use crate::scene::Point;
use crate::svm::Status;
use crate::validation::{Confusion, Performance};

/// The comparison.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct RivalsRequest {
    /// The points that all models are judged on.
    pub set: PointSet,
    /// Leaves it as far as it has come.
    pub stopped: bool,
}

/// How one model did.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Standing {
    performance: Option<Performance>,
    /// The classes that have points, and that it predicted for none.
    never_predicted: Vec<usize>,
}

/// One model.
#[derive(Debug, Serialize, TS)]
struct Entrant {
    /// Absent for the ordinal fit.
    method: Option<RivalMethod>,
    standing: Answer<Standing>,
}

/// The models so far.
#[derive(Debug, Serialize, TS)]
pub struct RivalsReport {
    /// The ordinal fit first. A chart's tiles find the models at these indices.
    entrants: Vec<Entrant>,
}

#[derive(Default)]
struct Trial {
    rival: Slot<RivalFit, Rival>,
    predictions: Slot<Predicting, Vec<usize>>,
}

#[derive(Default)]
pub(super) struct Rivals {
    ordinal: Judging,
    trials: [Trial; RivalMethod::ALL.len()],
    has_started: bool,
}

fn admit(given: &Given) -> Known<()> {
    Ok(RIVAL_LIMIT.admit(given.with_classes()?.len())?)
}

fn refusal_of(status: Status) -> Absent {
    Absent::Refused(match status {
        Status::TooFewClasses => Refusal::TooFewClasses,
        Status::Inseparable => Refusal::Inseparable { proof: Vec::new() },
        Status::Optimal | Status::Unfinished => Refusal::Unfinished,
    })
}

impl Feature for Rivals {
    type Request = RivalsRequest;
    type Report = RivalsReport;
    const IS_STUDY: bool = true;

    fn forget(&mut self, old: &RivalsRequest, new: &RivalsRequest) {
        if old.set != new.set {
            *self = Self::default();
        }
    }

    fn advance(&mut self, request: &RivalsRequest, given: &Given, has_time: HasTime) -> Progress {
        if request.stopped || admit(given).is_err() {
            return Ok(());
        }
        self.has_started = true;
        self.ordinal.advance(request.set, given, has_time).map_err(|_| 0.0)?;
        let positions = || request.set.of(given).iter().map(Point::position).collect();
        for (done, (trial, method)) in self.trials.iter_mut().zip(RivalMethod::ALL).enumerate() {
            let overall = |progress: f64| (done as f64 + progress) / RivalMethod::ALL.len() as f64;
            let start = || Ok(RivalFit::new(given.problem.clone(), method)?);
            trial.rival.advance(start, |fitted| fitted.map_err(refusal_of), has_time).map_err(overall)?;
            let start = || Ok(Arc::clone(trial.rival.known()?).predict(positions()));
            trial.predictions.advance(start, Ok, has_time).map_err(|_| overall(1.0))?;
        }
        Ok(())
    }

    fn report(&self, request: &RivalsRequest, given: &Given) -> Known<RivalsReport> {
        admit(given)?;
        let entrant = |method: Option<RivalMethod>, predictions: Known<&Vec<usize>>| {
            let standing = predictions.map(|predictions| {
                let classes = given.problem.scene().classes.len();
                let confusion = Confusion::new(classes, request.set.of(given), predictions.iter().copied());
                Standing { performance: confusion.performance(), never_predicted: confusion.never_predicted() }
            });
            Entrant { method, standing: standing.into() }
        };
        let mut entrants = vec![entrant(None, self.ordinal.known().map(|tested| &tested.predictions))];
        for (trial, method) in self.trials.iter().zip(RivalMethod::ALL) {
            entrants.push(entrant(Some(method), trial.predictions.known().map(Arc::as_ref)));
        }
        self.has_started.then_some(RivalsReport { entrants }).ok_or(Absent::Pending)
    }

    fn stage<'a>(&'a self, _: &RivalsRequest, given: &Given<'a>, picture: &mut Picture<'a>) {
        let rivals = self.trials.iter().map(|trial| trial.rival.known().ok().map(|rival| ClassMap::Rival(rival)));
        picture.class_maps =
            std::iter::once(given.fit().ok().map(|fit| ClassMap::Ordinal(fit))).chain(rivals).collect();
    }
}
