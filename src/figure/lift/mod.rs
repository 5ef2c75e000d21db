//! The lift: each point at the height of its score, on the surface `g(x)`. There the thresholds are flat, parallel
//! planes, and the boundaries are where they cut the surface.

mod camera;
mod columns;
mod facets;
mod riders;
mod stage;
mod terrain;

pub use camera::Lift;
pub use riders::point_in_lift;
use stage::{Stage, Surface};
use terrain::colour_of;

use super::geometry::{Pixel, between};
use super::labels::{shortened, threshold_name, ticks};
use super::marks::Marks;
use super::paint::{Paint, mix};
use super::picture::{Layer, Look, Picture};
use crate::order::sort_by;
use crate::svm::Shortlist;

/// How many squares of the mesh lie along the ground's longer side.
const MESH: f64 = 14.0;
/// The opacity of one plane, and of all planes on top of each other.
const GLASS: [f64; 2] = [0.27, 0.5];
/// How strong a line is behind the surface.
const BEHIND: f64 = 0.2;

pub(super) fn draw(paint: &mut dyn Paint, picture: &Picture, look: &Look, lift: Lift) {
    let (stage, marks) = (Stage::new(picture, look, lift), Marks::new(look, 6.0));
    paint.background(look.theme.paper);
    floor(paint, &stage, look, marks);
    riders::shadows(paint, &stage, picture, look);
    axis_names(paint, &stage, picture, marks);
    if let Some(surface) = &stage.surface {
        let planes = surface.model.thresholds.len() as f64;
        let opacity = GLASS[0].min(GLASS[1] / planes) * stage.camera.rise * f64::from(look.has(Layer::Thresholds));
        let glass =
            colour_of(mix(look.theme.paper, mix(look.theme.muted, look.theme.accent, 0.6), 0.55)) * opacity as f32;
        if !paint.image(&|ratio| columns::render(&surface.terrain, &stage.camera, glass, lift, ratio)) {
            facets::draw(paint, &surface.terrain, &stage.camera, glass);
        }
        mesh(paint, &stage, surface, marks);
        cuts(paint, &stage, surface, look, marks);
        // Seen from straight above, or while all is flat, heights would be written on top of each other.
        if stage.camera.upright > 70.0 * look.zoom {
            score_axis(paint, &stage, surface, marks);
            if look.has(Layer::Thresholds) {
                plane_names(paint, &stage, surface, marks);
            }
        }
    }
    riders::draw(paint, &stage, picture, look);
}

/// The plane that the points rose from, with the regions and boundaries that the cuts throw on it.
fn floor(paint: &mut dyn Paint, stage: &Stage, look: &Look, marks: Marks) {
    let (theme, border) = (&look.theme, stage.level(&stage.border(), 0.0));
    match &stage.surface {
        Some(Surface { model, field, .. }) if !model.is_flat() => {
            let mut levels: Vec<f64> = model.thresholds.iter().map(|b| b.value).collect();
            sort_by(&mut levels, f64::total_cmp);
            let tint = |score: f64| mix(theme.paper, theme.class(model.class_for(score)), 0.11);
            paint.fill(&border, tint(f64::MIN), 1.0);
            for level in levels {
                let contour = field.contour(level);
                paint.fill(&stage.level(&contour.region(), 0.0), tint(level), 1.0);
                for line in contour.lines() {
                    paint.line(&stage.level(&line, 0.0), marks.stroke(theme.ink, 1.0).faded(0.52));
                }
            }
        }
        _ => paint.fill(&border, theme.ink, 0.04),
    }
    paint.line(&border, marks.stroke(theme.muted, 1.0).faded(0.4));
}

/// The plane's own grid, bent with it, and its edge.
fn mesh(paint: &mut dyn Paint, stage: &Stage, Surface { terrain, .. }: &Surface, marks: Marks) {
    let size = stage.ground.size;
    let height_at = |ground: Pixel| Some(f64::from(terrain.at(ground)[0])).filter(|&height| terrain.shows(height));
    for axis in 0..2 {
        let squares = (MESH * size[axis] / size[0].max(size[1])).round();
        for line in 1..squares as u32 {
            let end =
                |far: f64| Pixel::from_fn(|own| size[own] * if own == axis { f64::from(line) / squares } else { far });
            stage.line(paint, &[end(0.0), end(1.0)], &height_at, marks.stroke(marks.theme.ink, 0.7).faded(0.13), 0.0);
        }
    }
    stage.line(paint, &stage.border(), &height_at, marks.stroke(marks.theme.ink, 1.0).faded(0.4), BEHIND);
}

/// Each plane's edge, the curves in which it cuts the surface, and their margins.
fn cuts(paint: &mut dyn Paint, stage: &Stage, Surface { model, field, terrain }: &Surface, look: &Look, marks: Marks) {
    let level = |paint: &mut dyn Paint, score: f64, stroke, behind| {
        // With `w = 0` a contour would trace only rounding.
        for line in field.contour(score).lines().filter(|_| !model.is_flat()) {
            stage.line(paint, &line, &|_| Some(terrain.height_of(score)), stroke, behind);
        }
    };
    for b in &model.thresholds {
        if look.has(Layer::Margins) {
            [-1.0, 1.0].into_iter().for_each(|side| level(paint, b.value + side, marks.margin().faded(0.45), 0.0));
        }
        if look.has(Layer::Thresholds) {
            let edge =
                marks.stroke(mix(marks.theme.muted, marks.theme.accent, 0.45), 1.0).faded(0.9 * stage.camera.rise);
            stage.line(paint, &stage.border(), &|_| Some(terrain.height_of(b.value)), edge, BEHIND);
            level(paint, b.value, marks.stroke(marks.theme.ink, 2.2), BEHIND);
        }
    }
}

/// The corner of the ground that is drawn furthest to the right, for a `side` of 1, or to the left, for -1.
fn outermost(stage: &Stage, side: f64) -> Pixel {
    let x = |corner: Pixel| side * stage.camera.pixel(corner, 0.0).x;
    stage.border().into_iter().fold(Pixel::ZERO, |best, corner| if x(corner) > x(best) { corner } else { best })
}

/// Beside each plane's right corner. Names that would overlap are pushed up.
fn plane_names(paint: &mut dyn Paint, stage: &Stage, Surface { model, terrain, .. }: &Surface, marks: Marks) {
    let corner = outermost(stage, 1.0);
    let mut order = Shortlist::new(model.thresholds.len());
    model.thresholds.iter().enumerate().for_each(|(index, b)| order.offer(b.value, index));
    let mut y = f64::INFINITY;
    for index in order.into_sorted() {
        let at = stage.camera.pixel(corner, terrain.height_of(model.thresholds[index].value));
        y = at.y.min(y - 14.0 * marks.zoom);
        let style = marks.text(marks.theme.ink, 13.0).bold().leading();
        paint.text(&threshold_name(index), Pixel::new(at.x + 5.0 * marks.zoom, y), style);
    }
}

/// Up from the left corner.
fn score_axis(paint: &mut dyn Paint, stage: &Stage, Surface { model, terrain, .. }: &Surface, marks: Marks) {
    let (corner, zoom, offset) = (outermost(stage, -1.0), marks.zoom, model.offset());
    let (stroke, style) = (marks.stroke(marks.theme.muted, 1.0).faded(0.7), marks.text(marks.theme.muted, 11.5));
    let [foot, top] = [0.0, 1.0].map(|height| stage.camera.pixel(corner, height));
    paint.line(&[foot, top], stroke);
    let [low, high] = terrain.range;
    for (score, label) in ticks(low + offset, high + offset, (high - low) * 34.0 * zoom / stage.camera.upright) {
        let at = stage.camera.pixel(corner, terrain.height_of(score - offset));
        paint.line(&[at, at.moved(-4.0 * zoom, 0.0)], stroke);
        let x = (at.x - 7.0 * zoom).max(style.width_of(&label) + 2.0);
        paint.text(&label, Pixel::new(x, at.y), style.trailing());
    }
    let (name, style) = ("score g(x)", marks.text(marks.theme.muted, 12.0));
    paint.text(name, Pixel::new(top.x.max(style.width_of(name) / 2.0 + 4.0), top.y - 14.0 * zoom), style);
}

/// Each beside the nearer of the two edges that run along its axis.
fn axis_names(paint: &mut dyn Paint, stage: &Stage, picture: &Picture, marks: Marks) {
    let (border, style) = (stage.border(), marks.text(marks.theme.muted, 12.0));
    let middle = between(border[0], border[2], 0.5);
    for axis in 0..2 {
        let [a, b] = [axis, axis + 2].map(|edge| between(border[edge], border[edge + 1], 0.5));
        let edge = if stage.camera.depth(a) > stage.camera.depth(b) { a } else { b };
        let name =
            picture.problem.scene().axes.as_ref().map_or(["x", "y"][axis].into(), |axes| shortened(&axes[axis], 22));
        let (at, centre) = (stage.camera.pixel(edge, 0.0), stage.camera.pixel(middle, 0.0));
        let outwards = ((at.x - centre.x) / 40.0).clamp(-1.0, 1.0) * (style.width_of(&name) / 2.0 + 6.0);
        marks.tag(paint, &name, at.moved(outwards, 12.0 * marks.zoom), style);
    }
}
