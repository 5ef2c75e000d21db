//! The points, each at the height of its score.

use super::camera::Lift;
use super::stage::Stage;
use crate::figure::geometry::{Pixel, distance};
use crate::figure::labels::number;
use crate::figure::marks::Marks;
use crate::figure::paint::{DotStyle, Paint, mix};
use crate::figure::picture::{Layer, Look, Picture};
use crate::svm::{Role, Shortlist};

/// With more points than this, they become dots.
const MOST_MARKERS: usize = 160;
/// With more dots than this, none is dimmed behind the surface, which takes a line of sight for each.
const MOST_SIGHTED: usize = 3000;
/// A finger's reach, in CSS pixels.
const REACH: f64 = 22.0;

/// The point drawn nearest to a pixel of the lift, if one is within reach of a finger.
pub fn point_in_lift(picture: &Picture, look: &Look, lift: Lift, pixel: Pixel) -> Option<usize> {
    let stage = Stage::new(picture, look, lift);
    let away = |&(point, ground): &(usize, Pixel)| {
        (distance(stage.camera.pixel(ground, stage.height_of(point)), pixel), point)
    };
    stage.points.iter().map(away).filter(|near| near.0 < REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|near| near.1)
}

/// Where the points rose from.
pub(super) fn shadows(paint: &mut dyn Paint, stage: &Stage, picture: &Picture, look: &Look) {
    if stage.points.len() <= MOST_MARKERS && stage.surface.is_some() {
        for &(point, ground) in &stage.points {
            let colour = look.theme.class(picture.problem.scene().points[point].class);
            paint.disc(stage.camera.pixel(ground, 0.0), 2.2 * look.zoom, colour, 0.55);
        }
    }
}

pub(super) fn draw(paint: &mut dyn Paint, stage: &Stage, picture: &Picture, look: &Look) {
    let (scene, count) = (picture.problem.scene(), stage.points.len());
    let (classes, room) = (scene.classes.len(), paint.size()[0].min(paint.size()[1]) / look.zoom);
    let marks = Marks::new(
        look,
        if count > MOST_MARKERS {
            (48.0 / (count as f64).sqrt()).clamp(1.0, 3.5)
        } else {
            (room / 85.0).clamp(5.0, 7.0)
        },
    );
    // Those behind the surface come first, as a second set of classes. Within each, the nearer cover the further.
    let mut riders: Vec<(f64, usize, Pixel, bool)> = Vec::with_capacity(count);
    for &(point, ground) in &stage.points {
        let height = stage.height_of(point);
        let is_hidden = count <= MOST_SIGHTED && stage.hides(ground, height);
        riders.push((height - f64::from(is_hidden), point, stage.camera.pixel(ground, height), is_hidden));
    }
    if count > MOST_MARKERS {
        let style = |kind: usize| DotStyle {
            radius: marks.radius,
            // The surface has the class's colour too, so a dot leans towards the ink.
            colour: mix(look.theme.class(kind % classes), look.theme.ink, 0.3),
            opacity: if kind < classes { 0.95 } else { 0.3 },
            rim: None,
        };
        let mut dots = riders
            .iter()
            .map(|&(_, point, at, is_hidden)| (at, scene.points[point].class + classes * usize::from(is_hidden)));
        paint.dots(&(0..2 * classes).map(style).collect::<Vec<_>>(), &mut dots);
    } else {
        let mut order = Shortlist::new(count);
        riders.iter().enumerate().for_each(|(index, rider)| order.offer(rider.0, index));
        let solution = picture.solution.filter(|_| look.has(Layer::SupportVectors));
        for (_, point, at, is_hidden) in order.into_sorted().map(|index| riders[index]) {
            let class = scene.points[point].class;
            if is_hidden {
                paint.disc(at, 0.7 * marks.radius, look.theme.class(class), 0.38);
                continue;
            }
            marks.point(paint, at, class, false);
            if let Some(role) =
                solution.map(|solution| solution.role_of_point(point)).filter(|&role| role != Role::None)
            {
                Marks { zoom: 0.75 * look.zoom, ..marks }.support_vector(paint, at, role, 0.25);
            }
        }
    }
    if let Some(&(point, ground)) = stage.points.iter().find(|(point, _)| Some(*point) == picture.selected) {
        selection(paint, stage, point, ground, marks);
    }
}

/// A ring, and a stem down to where the point lies in the plane.
fn selection(paint: &mut dyn Paint, stage: &Stage, point: usize, ground: Pixel, marks: Marks) {
    let [foot, at] = [0.0, stage.height_of(point)].map(|height| stage.camera.pixel(ground, height));
    let (accent, reach) = (marks.theme.accent, marks.radius + 6.0 * marks.zoom);
    if foot.y > at.y + reach {
        paint.line(&[foot, at.moved(0.0, reach)], marks.stroke(accent, 1.8));
        paint.disc(foot, 3.5 * marks.zoom, accent, 1.0);
    }
    paint.ring(at, reach, marks.stroke(accent, 2.2));
    if let Some(surface) = &stage.surface {
        let text = format!("g = {}", number(surface.model.scores[point] + surface.model.offset(), 2));
        marks.tag(paint, &text, at.moved(0.0, -reach - 12.0 * marks.zoom), marks.text(accent, 12.0).bold());
    }
}
