//! The confusion matrix, and the points in one of its cells.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::Known;
use super::feature::{Feature, Given};
use super::judging::{Judging, PointSet};
use super::slot::{HasTime, Progress};
use crate::figure::Picture;
use crate::validation::Performance;

/// Which matrix.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct ConfusionRequest {
    /// The points that are counted.
    pub set: PointSet,
    /// The true and the predicted class of the points to mark on the plot.
    pub cell: Option<[usize; 2]>,
}

/// The matrix.
#[derive(Debug, Serialize, TS)]
pub struct ConfusionReport {
    /// By true class, then by predicted class.
    counts: Vec<Vec<usize>>,
    performance: Option<Performance>,
}

#[derive(Default)]
pub(super) struct Confusion(Judging);

impl Feature for Confusion {
    type Request = ConfusionRequest;
    type Report = ConfusionReport;

    fn forget(&mut self, old: &ConfusionRequest, new: &ConfusionRequest) {
        if old.set != new.set {
            *self = Self::default();
        }
    }

    fn advance(&mut self, request: &ConfusionRequest, given: &Given, has_time: HasTime) -> Progress {
        self.0.advance(request.set, given, has_time)
    }

    fn report(&self, _: &ConfusionRequest, _: &Given) -> Known<ConfusionReport> {
        let confusion = &self.0.known()?.confusion;
        Ok(ConfusionReport { counts: confusion.counts.clone(), performance: confusion.performance() })
    }

    fn stage<'a>(&'a self, request: &ConfusionRequest, _: &Given<'a>, picture: &mut Picture<'a>) {
        let (Ok(tested), Some(cell)) = (self.0.known(), request.cell) else { return };
        let judged = tested.points.iter().zip(&tested.predictions);
        let in_cell = judged.filter(|&(point, &predicted)| [point.class, predicted] == cell);
        picture.test.marked = in_cell.map(|(point, _)| point.position()).collect();
    }
}
