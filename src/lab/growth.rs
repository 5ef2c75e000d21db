//! Grow a core set: one slab, replayed a solve at a time.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Known, Refusal};
use super::feature::{Feature, Given};
use super::slabs::{SlabReport, show_slabs};
use super::slot::{HasTime, Progress, Slot};
use crate::figure::{Ghost, Picture};
use crate::slab::{self, Slab, SlabFit};

/// One slab part of the way through its growth. An index past the end stands for the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
pub struct GrowthRequest {
    /// An index into the Core sets lens's slabs.
    pub slab: usize,
    /// The solve to show, from 0.
    pub step: usize,
}

impl GrowthRequest {
    fn finished_slab<'a>(&self, given: &Given<'a>) -> Known<&'a Slab> {
        let slabs = &given.two_stage()?.slabs;
        Ok(slabs.get(self.slab).or(slabs.last()).ok_or(Refusal::Unfinished)?)
    }

    /// The step on show, whether it is the last, and the point that is furthest then.
    fn furthest(&self, given: &Given) -> Known<(slab::Growth, bool, usize)> {
        let slab = self.finished_slab(given)?;
        let last = slab.growth.len() - 1;
        let growth = slab.growth[self.step.min(last)];
        Ok((growth, self.step >= last, given.two_stage()?.members[slab.class][growth.member]))
    }
}

/// The slab so far.
#[derive(Debug, Serialize, TS)]
pub struct GrowthReport {
    /// Absent while this step is being solved. All else is known at once, so the controls can stay.
    slab: Option<SlabReport>,
    /// Every solve of its whole growth.
    steps: Vec<slab::Growth>,
    /// It stops within `1 + epsilon` radii.
    epsilon: f64,
    /// The point that is furthest now.
    next: usize,
}

#[derive(Default)]
pub(super) struct Growth(Slot<SlabFit, Slab>);

impl Feature for Growth {
    type Request = GrowthRequest;
    type Report = GrowthReport;
    const NEEDS_CORE_SETS: bool = true;

    fn forget(&mut self, old: &GrowthRequest, new: &GrowthRequest) {
        if old != new {
            *self = Self::default();
        }
    }

    fn advance(&mut self, request: &GrowthRequest, given: &Given, has_time: HasTime) -> Progress {
        let Ok(slab) = request.finished_slab(given) else { return Ok(()) };
        let start = || Ok(SlabFit::replaying(given.problem, slab, request.step));
        self.0.advance(start, |slab| Ok(slab.ok_or(Refusal::Unfinished)?), has_time)
    }

    fn report(&self, request: &GrowthRequest, given: &Given) -> Known<GrowthReport> {
        Ok(GrowthReport {
            slab: self.0.known().ok().map(|slab| SlabReport::of(slab)),
            steps: request.finished_slab(given)?.growth.clone(),
            epsilon: request.finished_slab(given)?.parameters.epsilon,
            next: request.furthest(given)?.2,
        })
    }

    fn stage<'a>(&'a self, request: &GrowthRequest, given: &Given<'a>, picture: &mut Picture<'a>) {
        let slab = self.0.known().ok();
        picture.ghosts.retain(|(ghost, _)| !matches!(ghost, Ghost::TwoStage | Ghost::Sparse));
        show_slabs(slab.into_iter().map(|slab| &**slab).collect(), picture);
        picture.focus = request.finished_slab(given).ok().map(|slab| [slab.class; 2]);
        let (Some(slab), Ok(result), Ok((growth, is_last, next))) = (slab, given.two_stage(), request.furthest(given))
        else {
            return;
        };
        let members = &result.members[slab.class];
        picture.reduction.kept =
            slab.core.iter().map(|&point| (members[point.member], Some(slab.place(point)))).collect();
        let word = match (is_last, growth.is_second_side) {
            (true, _) => "near enough",
            (false, true) => "its other side joins",
            (false, false) => "joins next",
        };
        picture.callouts.insert(0, (next, word));
    }
}
