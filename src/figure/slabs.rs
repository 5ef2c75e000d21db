//! Fitting planes, their slabs, and the few points that a method keeps.

use super::boundaries::outline;
use super::field::Field;
use super::marks::Marks;
use super::paint::Paint;
use super::picture::{Look, Picture};
use super::points::Crowd;
use crate::slab::Place;

/// Among dots, up to this many kept points are drawn large enough to stand out.
const MOST_ENLARGED: usize = 120;
const ENLARGED_RADIUS: f64 = 4.2;

pub(super) fn planes(paint: &mut dyn Paint, picture: &Picture, look: &Look, marks: Marks) {
    let (slabs, count) = (&picture.reduction.slabs, picture.reduction.slabs.len());
    for slab in slabs {
        let (field, colour) = (Field::new(&slab.function, &look.viewport, count), look.theme.class(slab.class));
        if slab.rho > 0.0 && !picture.reduction.hides_widths {
            let edges = [-slab.rho, slab.rho].map(|level| field.contour(level));
            paint.fill(&edges[0].band_up_to(&edges[1]), colour, if count > 2 { 0.09 } else { 0.14 });
            edges.iter().for_each(|edge| outline(paint, edge, marks.stroke(colour, 0.8).faded(0.55)));
        }
        // Beside the fit's boundaries, the planes must not look like more of them.
        let stroke = if picture.reduction.hides_boundaries {
            marks.stroke(colour, 2.6)
        } else {
            marks.stroke(colour, 1.0).faded(0.5)
        };
        outline(paint, &field.contour(0.0), stroke);
    }
}

/// Each kept point at full strength, in a diamond.
pub(super) fn kept_points(paint: &mut dyn Paint, picture: &Picture, look: &Look, crowd: &Crowd) {
    const PLACES: [Place; 3] = [Place::Inside, Place::On, Place::Outside];
    let (kept, points) = (&picture.reduction.kept, &picture.problem.scene().points);
    let marks = match crowd.is_dense {
        true if kept.len() <= MOST_ENLARGED => Marks::new(look, ENLARGED_RADIUS),
        true => Marks { zoom: 0.6 * look.zoom, ..crowd.marks },
        false => crowd.marks,
    };
    // All points get the plain diamond unless their places are told apart.
    let kind = |point: usize, place: Option<Place>| {
        PLACES.len() * points[point].class + place.unwrap_or(Place::Outside) as usize
    };
    let in_view = kept.iter().filter(|&&(point, _)| crowd.shows(point));
    let places: Vec<_> = in_view.map(|&(point, place)| (crowd.pixel(point), kind(point, place))).collect();
    paint.repeat(1.41 * marks.radius + 5.0 * marks.zoom, &places, &|paint, at, kind| {
        let class = kind / PLACES.len();
        match crowd.is_dense {
            true => paint.disc(at, marks.radius, look.theme.class(class), 1.0),
            false => marks.point(paint, at, class, false),
        }
        marks.core_point(paint, at, PLACES[kind % PLACES.len()]);
    });
}
