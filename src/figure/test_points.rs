//! Test points, drawn hollow, and the places that the Test lens points at.

use super::geometry::Pixel;
use super::labels::{number, shortened};
use super::marks::Marks;
use super::paint::{DotStyle, Paint, Type};
use super::picture::{Layer, Look, Picture};
use crate::scene::MAX_CLASSES;

/// Up to this many points of both kinds, a test point is large enough to hold its class's rank.
const MOST_NUMBERED: usize = 160;
const NUMBERED_RADIUS: f64 = 6.5;
/// With more right ones in view, or more wrong ones, those become dots.
const MOST_RINGS: usize = 500;
const DOT_RADIUS: f64 = 2.7;
/// Rings around more points than this would merge, and add nothing.
const MOST_MARKED: usize = 3000;

/// A ring in its class's colour. One that is predicted wrongly has a cross: inside, or beside its number.
pub(super) fn hollow(paint: &mut dyn Paint, marks: Marks, at: Pixel, class: usize, is_wrong: bool) {
    let (theme, zoom) = (marks.theme, marks.zoom);
    let is_numbered = marks.radius >= NUMBERED_RADIUS * zoom;
    let radius = if is_wrong && !is_numbered { marks.radius + 1.8 * zoom } else { marks.radius };
    paint.disc(at, radius, theme.paper, if is_wrong { 1.0 } else { 0.6 });
    paint.ring(at, radius, marks.stroke(theme.class(class), if is_numbered { 1.6 } else { 1.15 }));
    if is_numbered {
        paint.text(&(class + 1).to_string(), at.moved(0.0, 0.4), Type::new(theme.ink, 1.3 * radius));
    }
    if is_wrong {
        let (centre, arm) = if is_numbered { (at.moved(radius, -radius), 2.8 * zoom) } else { (at, 0.55 * radius) };
        for slope in [-arm, arm] {
            paint.line(&[centre.moved(-arm, -slope), centre.moved(arm, slope)], marks.stroke(theme.danger, 1.7));
        }
    }
}

/// They lie under the training points.
pub(super) fn points(paint: &mut dyn Paint, picture: &Picture, look: &Look) {
    if !look.has(Layer::TestPoints) {
        return;
    }
    // A verdict is about the scene's own fit, and not about lines that stand in for it.
    let verdicts =
        picture.test.verdicts.filter(|&(fit, _)| picture.model.is_some_and(|model| std::ptr::eq(model, fit)));
    let [mut right, mut wrong]: [Vec<(Pixel, usize)>; 2] = Default::default();
    for (index, point) in picture.problem.scene().test.iter().enumerate() {
        let at = look.viewport.pixel(point.position());
        let is_wrong = verdicts.is_some_and(|(_, predictions)| predictions[index] != point.class);
        if look.viewport.shows(at) {
            if is_wrong { &mut wrong } else { &mut right }.push((at, point.class));
        }
    }
    let count = right.len() + wrong.len();
    let room = (look.viewport.size[0] * look.viewport.size[1] / count as f64).sqrt() / look.zoom;
    let is_numbered = count + picture.problem.len() <= MOST_NUMBERED && room > 6.0 * NUMBERED_RADIUS;
    let marks = Marks::new(look, if is_numbered { NUMBERED_RADIUS } else { (room / 12.0).clamp(2.2, 3.2) });
    for (places, is_wrong) in [(right, false), (wrong, true)] {
        if places.len() <= MOST_RINGS {
            let mark = |paint: &mut dyn Paint, at, class| hollow(paint, marks, at, class, is_wrong);
            paint.repeat(marks.radius + 4.5 * look.zoom, &places, &mark);
            continue;
        }
        let style = |class: usize| DotStyle {
            radius: DOT_RADIUS * look.zoom,
            colour: look.theme.paper,
            opacity: 0.8,
            rim: Some(if is_wrong { look.theme.danger } else { look.theme.class(class) }),
        };
        paint.dots(&(0..MAX_CLASSES).map(style).collect::<Vec<_>>(), &mut places.into_iter());
    }
}

/// The marked points, the selected test point and the probe, over everything else.
pub(super) fn highlights(paint: &mut dyn Paint, picture: &Picture, look: &Look) {
    let (marks, viewport, zoom) = (Marks::new(look, 2.0), &look.viewport, look.zoom);
    let marked = picture.test.marked.iter().map(|&place| (viewport.pixel(place), 0));
    let marked: Vec<_> = marked.filter(|&(at, _)| viewport.shows(at)).take(MOST_MARKED).collect();
    let stroke = marks.stroke(look.theme.accent, 2.0);
    paint.repeat(13.0 * zoom, &marked, &|paint, at, _| paint.ring(at, 11.0 * zoom, stroke));
    if let Some(place) = picture.test.selected {
        marks.selection(paint, viewport.pixel(place));
    }
    let Some(place) = picture.test.probe.filter(|&place| viewport.shows(viewport.pixel(place))) else { return };
    let at = viewport.pixel(place);
    // A band of paper under it keeps it clear in a crowd.
    for stroke in [marks.stroke(look.theme.paper, 5.5), stroke] {
        for [right, down] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            paint.line(&[4.0, 16.0].map(|reach| at.moved(right * reach * zoom, down * reach * zoom)), stroke);
        }
        paint.ring(at, 10.0 * zoom, stroke);
    }
    if let Some(model) = picture.model {
        let score = model.function.at(place);
        let class = shortened(&picture.problem.scene().classes[model.class_for(score)], 24);
        // It keeps clear of the finger that holds the probe.
        let up = if at.y > 50.0 * zoom { -30.0 } else { 30.0 };
        let text = format!("{} → {class}", number(score + model.offset(), 2));
        marks.tag(paint, &text, at.moved(0.0, up * zoom), marks.text(look.theme.accent, 13.0).bold());
    }
}
