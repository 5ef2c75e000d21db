//! A ROC curve for each threshold.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Absent, Known};
use super::feature::{Feature, Given};
use super::judging::{Judging, PointSet};
use super::slot::{HasTime, Progress};
use crate::validation::RocCurve;

/// Which curves.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct RocRequest {
    /// The points that they are measured on.
    pub set: PointSet,
}

/// The curves.
#[derive(Debug, Serialize, TS)]
pub struct RocReport {
    /// One for each threshold. It is absent if all the points are on one side.
    curves: Vec<Option<RocCurve>>,
}

#[derive(Default)]
pub(super) struct Roc {
    judging: Judging,
    curves: Vec<Option<RocCurve>>,
}

impl Feature for Roc {
    type Request = RocRequest;
    type Report = RocReport;
    const IS_STUDY: bool = true;

    fn forget(&mut self, old: &RocRequest, new: &RocRequest) {
        if old.set != new.set {
            *self = Self::default();
        }
    }

    fn advance(&mut self, request: &RocRequest, given: &Given, has_time: HasTime) -> Progress {
        self.judging.advance(request.set, given, has_time)?;
        let (Ok(fit), Ok(tested)) = (given.fit(), self.judging.known()) else { return Ok(()) };
        let count = fit.thresholds.len();
        while self.curves.len() < count {
            self.curves.push(RocCurve::new(fit, self.curves.len(), &tested.points, &tested.scores));
            if self.curves.len() < count && !has_time() {
                return Err(self.curves.len() as f64 / count as f64);
            }
        }
        Ok(())
    }

    fn report(&self, _: &RocRequest, given: &Given) -> Known<RocReport> {
        let is_complete = self.curves.len() == given.fit()?.thresholds.len();
        is_complete.then(|| RocReport { curves: self.curves.clone() }).ok_or(Absent::Pending)
    }
}
