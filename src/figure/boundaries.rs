//! What lies under the points: class regions, margins, thresholds, slabs and ghosts.

use super::field::{Contour, Field};
use super::geometry::{Pixel, between, distance};
use super::labels::threshold_name;
use super::marks::Marks;
use super::paint::{Paint, Stroke, mix};
use super::picture::{Layer, Look};
use crate::slab::Slab;
use crate::svm::Classifier;

/// How much of its class's colour a region takes, outside and inside a margin.
const TINTS: [f64; 2] = [0.13, 0.035];

pub(super) fn outline(paint: &mut dyn Paint, contour: &Contour, stroke: Stroke) {
    contour.lines().for_each(|line| paint.line(&line, stroke));
}

/// Paints from the lowest scores up, each range over the last, so that no seam shows between them.
pub(super) fn regions(paint: &mut dyn Paint, model: &Classifier, field: &Field, look: &Look) {
    let reach = f64::from(look.has(Layer::Margins));
    let mut levels: Vec<f64> =
        model.thresholds.iter().flat_map(|b| [b.value - reach, b.value, b.value + reach]).collect();
    levels.sort_unstable_by(f64::total_cmp);
    levels.dedup();
    let colour_at = |score: f64| {
        let is_in_margin = model.thresholds.iter().any(|b| (score - b.value).abs() < reach);
        match look.has(Layer::Regions) {
            true => mix(look.theme.paper, look.theme.class(model.class_for(score)), TINTS[usize::from(is_in_margin)]),
            false => mix(look.theme.paper, look.theme.ink, 0.05 * f64::from(is_in_margin)),
        }
    };
    if model.is_flat() && model.function.weights().is_some() {
        return paint.background(colour_at(model.scores[0]));
    }
    paint.background(colour_at(levels[0] - 1.0));
    for (index, &level) in levels.iter().enumerate() {
        let inside = levels.get(index + 1).map_or(level + 1.0, |next| (level + next) / 2.0);
        paint.fill(&field.contour(model.problem.lowest_on(level)).region(), colour_at(inside), 1.0);
    }
}

pub(super) fn thresholds(paint: &mut dyn Paint, model: &Classifier, field: &Field, look: &Look, marks: Marks) {
    for b in &model.thresholds {
        if look.has(Layer::Intervals) && b.is_interval() {
            paint.fill(&field.contour(b.low).band_up_to(&field.contour(b.high)), look.theme.ink, 0.11);
        }
        if look.has(Layer::Margins) {
            [-1.0, 1.0].into_iter().for_each(|side| outline(paint, &field.contour(b.value + side), marks.margin()));
        }
        if look.has(Layer::Thresholds) {
            outline(paint, &field.contour(b.value), marks.threshold());
        }
    }
}

/// Names each threshold on its line, near the top, clear of `obstacles` and of the other names.
pub(super) fn threshold_names(
    paint: &mut dyn Paint,
    model: &Classifier,
    field: &Field,
    marks: Marks,
    mut obstacles: Vec<Pixel>,
) {
    let ([width, height], room) = (paint.size(), 26.0 * marks.zoom);
    for (index, b) in model.thresholds.iter().enumerate() {
        let mut spots: Vec<Pixel> = Vec::new();
        for line in field.contour(b.value).lines() {
            let steps = if line.len() == 2 { 60 } else { 1 };
            let along = |pair: &[Pixel]| {
                (0..steps).map(|step| between(pair[0], pair[1], f64::from(step) / f64::from(steps))).collect::<Vec<_>>()
            };
            spots.extend(line.windows(2).step_by(3).flat_map(along));
        }
        let cost = |&spot: &Pixel| {
            let to_edge = spot.x.min(width - spot.x).min(spot.y).min(height - spot.y) - room / 2.0;
            let clearance = obstacles.iter().map(|&other| distance(spot, other)).fold(to_edge.min(room), f64::min);
            (spot.y - 0.17 * height).abs() + 40.0 * (room - clearance)
        };
        if let Some((_, spot)) = spots.iter().map(|spot| (cost(spot), *spot)).min_by(|a, b| a.0.total_cmp(&b.0)) {
            paint.disc(spot, 10.5 * marks.zoom, marks.theme.paper, 0.92);
            paint.text(&threshold_name(index), spot, marks.text(marks.theme.ink, 13.0));
            obstacles.push(spot);
        }
    }
}

pub(super) fn slabs(paint: &mut dyn Paint, slabs: &[&Slab], look: &Look, marks: Marks) {
    for slab in slabs {
        let (field, colour) = (Field::new(&slab.function, &look.viewport, slabs.len()), look.theme.class(slab.class));
        if slab.rho > 0.0 {
            let edges = [-slab.rho, slab.rho].map(|level| field.contour(level));
            paint.fill(&edges[0].band_up_to(&edges[1]), colour, if slabs.len() > 2 { 0.11 } else { 0.17 });
            edges.iter().for_each(|edge| outline(paint, edge, marks.stroke(colour, 0.8).faded(0.55)));
        }
        outline(paint, &field.contour(0.0), marks.stroke(colour, 1.8));
    }
}
