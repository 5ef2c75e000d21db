//! The numbers that the page prints about slabs, and their place in the picture.

use serde::Serialize;
use ts_rs::TS;

use crate::figure::{Picture, Reduction};
use crate::slab::{Place, Slab, SlabParameters, TwoStage};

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
pub(super) struct InSlab {
    against: usize,
    value: f64,
    rho: f64,
    slack: f64,
    /// Absent unless it is a core point of that slab.
    place: Option<Place>,
}

pub(super) fn in_slabs(result: &TwoStage, class: usize, point: usize) -> Vec<InSlab> {
    let member = result.members[class].partition_point(|&other| other < point);
    let own = result.slabs.iter().filter(|slab| slab.class == class);
    own.map(|slab| {
        let core = slab.core.iter().find(|core| core.member == member).copied();
        let (slack, place) = (core.map_or(0.0, |core| core.slack), core.map(|core| slab.place(core)));
        InSlab { against: slab.against, value: slab.values[member], rho: slab.rho, slack, place }
    })
    .collect()
}

/// Puts just these slabs into the picture, in place of the boundaries. One or two also dim the other classes.
pub(super) fn show_slabs<'a>(slabs: Vec<&'a Slab>, picture: &mut Picture<'a>) {
    picture.focus = match slabs[..] {
        [slab] => Some([slab.class; 2]),
        [slab, _] => Some([slab.class, slab.against]),
        _ => None,
    };
    picture.reduction = Reduction { slabs, hides_boundaries: true, ..Reduction::default() };
}
