//! The Core sets lens: the slabs, their core points, and the fit to those alone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Answer, Known};
use super::feature::{Column, Feature, Given, column, yes_or_no};
use super::fit::FitReport;
use super::slot::{HasTime, Progress, Slot};
use crate::figure::{Ghost, Picture};
use crate::slab::{Place, Slab, SlabParameters, TwoStage, TwoStageFit};
use crate::svm::{Optimum, Problem};

/// The slabs and the two-stage fit.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
pub struct CoreSetsRequest {
    /// Whether that fit is repaired.
    pub repair: bool,
    /// The threshold whose two slabs are drawn. Without one, all are.
    pub pair: Option<usize>,
}

/// A slab, and how many of its core points are outside it, on it and inside it.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct SlabReport {
    class: usize,
    against: usize,
    parameters: SlabParameters,
    rho: f64,
    outside: usize,
    on: usize,
    inside: usize,
    mean_slack: f64,
    /// `ε · m · Cn`
    looseness: f64,
    /// Whether the other class's mean came from a sample.
    sampled: bool,
}

impl SlabReport {
    pub fn of(slab: &Slab) -> Self {
        let count = |place: Place| slab.core.iter().filter(|&&point| slab.place(point) == place).count();
        Self {
            class: slab.class,
            against: slab.against,
            parameters: slab.parameters,
            rho: slab.rho,
            outside: count(Place::Outside),
            on: count(Place::On),
            inside: count(Place::Inside),
            mean_slack: slab.mean_slack(),
            looseness: slab.looseness(),
            sampled: slab.is_sampled,
        }
    }
}

/// A point in one of its class's slabs.
#[derive(Debug, Serialize, TS)]
struct InSlab {
    against: usize,
    value: f64,
    rho: f64,
    slack: f64,
    /// Absent unless it is a core point of that slab.
    place: Option<Place>,
}

fn in_slabs(result: &TwoStage, class: usize, point: usize) -> Vec<InSlab> {
    let member = result.members[class].partition_point(|&other| other < point);
    let own = result.slabs.iter().filter(|slab| slab.class == class);
    own.map(|slab| {
        let core = slab.core.iter().find(|core| core.member == member).copied();
        let (slack, place) = (core.map_or(0.0, |core| core.slack), core.map(|core| slab.place(core)));
        InSlab { against: slab.against, value: slab.values[member], rho: slab.rho, slack, place }
    })
    .collect()
}

/// Both stages.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CoreSetsReport {
    slabs: Vec<SlabReport>,
    core_points: usize,
    /// How many points the last fit saw.
    used: usize,
    repairs: usize,
    /// Stage two.
    fit: Answer<FitReport>,
    /// The share of points that it predicts as the full fit does.
    agreement: Option<f64>,
    /// The selected point's slabs.
    point: Vec<InSlab>,
}

#[derive(Default)]
pub(super) struct CoreSets {
    result: Slot<TwoStageFit, TwoStage>,
    /// An earlier result, whose slabs may be reused, and which is never shown.
    previous: Option<Arc<TwoStage>>,
}

impl CoreSets {
    pub fn known(&self) -> Known<&Arc<TwoStage>> {
        self.result.known()
    }

    fn successor(&self) -> Self {
        Self { result: Slot::Empty, previous: self.known().ok().cloned() }
    }
}

impl Feature for CoreSets {
    type Request = CoreSetsRequest;
    type Report = CoreSetsReport;

    fn forget(&mut self, old: &CoreSetsRequest, new: &CoreSetsRequest) {
        if old.repair != new.repair {
            *self = self.successor();
        }
    }

    fn after_edit(self, _: &CoreSetsRequest, _: &Problem, _: &Problem) -> Self {
        self.successor()
    }

    fn advance(&mut self, request: &CoreSetsRequest, given: &Given, has_time: HasTime) -> Progress {
        let start = || {
            let job = TwoStageFit::new(given.with_classes()?.clone(), request.repair);
            Ok(if let Some(previous) = self.previous.take() { job.reusing(&previous) } else { job })
        };
        self.result.advance(start, |result| Ok(result?), has_time)
    }

    fn report(&self, _: &CoreSetsRequest, given: &Given) -> Known<CoreSetsReport> {
        let result = self.known()?;
        let fit: Known<&Optimum> = result.fit.model.outcome().map_err(Into::into);
        let agreement = |(fit, full): (&Optimum, &Arc<Optimum>)| {
            full.predictions().zip(fit.predictions()).filter(|(a, b)| a == b).count() as f64 / fit.scores.len() as f64
        };
        let points = &given.problem.scene().points;
        Ok(CoreSetsReport {
            slabs: result.slabs.iter().map(|slab| SlabReport::of(slab)).collect(),
            core_points: result.core_set.len(),
            used: result.fit.used.len(),
            repairs: result.fit.repairs,
            agreement: fit.clone().ok().zip(given.fit().ok()).map(agreement),
            fit: fit.map(|fit| FitReport::of(fit)).into(),
            point: given.selected.map_or(Vec::new(), |point| in_slabs(result, points[point].class, point)),
        })
    }

    fn stage<'a>(&'a self, request: &CoreSetsRequest, _: &Given<'a>, picture: &mut Picture<'a>) {
        let Ok(result) = self.known() else { return };
        picture.ghosts.extend(result.fit.model.optimum().map(|fit| (Ghost::TwoStage, &fit.classifier)));
        let slabs = request.pair.and_then(|pair| result.slabs.chunks(2).nth(pair)).unwrap_or(&result.slabs);
        show_slabs(slabs.iter().map(Arc::as_ref).collect(), &result.members, picture);
    }

    fn columns<'a>(&'a self, _: &'a Given) -> Vec<Column<'a>> {
        let Ok(result) = self.known() else { return Vec::new() };
        vec![column("core point", |point| yes_or_no(result.core_set.binary_search(&point).is_ok()))]
    }
}

/// Puts just these slabs into the picture, with their core points. One or two also dim the other classes.
pub(super) fn show_slabs<'a>(slabs: Vec<&'a Slab>, members: &[Vec<usize>], picture: &mut Picture<'a>) {
    picture.core_points.clear();
    for slab in &slabs {
        for &point in &slab.core {
            let (index, place) = (members[slab.class][point.member], slab.place(point));
            match picture.core_points.iter_mut().find(|(other, _)| *other == index) {
                Some((_, other_place)) => *other_place = place.max(*other_place),
                None => picture.core_points.push((index, place)),
            }
        }
    }
    picture.focus = match slabs[..] {
        [slab] => Some([slab.class; 2]),
        [slab, _] => Some([slab.class, slab.against]),
        _ => None,
    };
    picture.slabs = slabs;
}
