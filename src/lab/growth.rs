//! Grow a core set: one slab, replayed a solve at a time.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Known, Refusal};
use super::core_sets::{SlabReport, show_slabs};
use super::feature::{Feature, Given};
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
}

/// The slab so far.
#[derive(Debug, Serialize, TS)]
pub struct GrowthReport {
    slab: SlabReport,
    /// Every solve of its whole growth.
    steps: Vec<slab::Growth>,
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
        let start = || Ok(SlabFit::replaying(given.problem, slab, request.step.saturating_add(1)));
        self.0.advance(start, |slab| Ok(slab.ok_or(Refusal::Unfinished)?), has_time)
    }

    fn report(&self, request: &GrowthRequest, given: &Given) -> Known<GrowthReport> {
        let (steps, slab) = (request.finished_slab(given)?.growth.clone(), self.0.known()?);
        let next = given.two_stage()?.members[slab.class][slab.growth[slab.growth.len() - 1].member];
        Ok(GrowthReport { slab: SlabReport::of(slab), steps, next })
    }

    fn stage<'a>(&'a self, _: &GrowthRequest, given: &Given<'a>, picture: &mut Picture<'a>) {
        let Ok(result) = given.two_stage() else { return };
        let slab = self.0.known().ok();
        picture.ghosts.retain(|(ghost, _)| *ghost != Ghost::TwoStage);
        show_slabs(slab.into_iter().map(|slab| &**slab).collect(), &result.members, picture);
        if let Some(slab) = slab {
            let last = slab.growth[slab.growth.len() - 1];
            let joins = last.furthest > (1.0 + slab.parameters.epsilon) * last.radius;
            let word = if joins { "joins next" } else { "near enough" };
            picture.callouts.insert(0, (result.members[slab.class][last.member], word));
        }
    }
}
