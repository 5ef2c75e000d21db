//! `w` as an arrow: at right angles to the boundaries, towards the higher scores.

use super::field::Field;
use super::geometry::{Pixel, between, distance};
use super::marks::Marks;
use super::paint::Paint;
use super::picture::Look;
use crate::svm::Classifier;

/// Only the direction is drawn. The true length is the inverse of a margin's, so one of the two rarely fits the view.
const LENGTH: f64 = 52.0;
/// How many places along each threshold are tried.
const PLACES: u32 = 24;

/// It starts on a threshold, in the lower part of the plot, where it is clearest of `obstacles`.
pub(super) fn draw(
    paint: &mut dyn Paint,
    model: &Classifier,
    field: &Field,
    look: &Look,
    marks: Marks,
    obstacles: &[Pixel],
) {
    let Some(w) = model.weights() else { return };
    let ([width, height], scale, zoom) = (paint.size(), look.viewport.scale, marks.zoom);
    let slope = Pixel::new(w[0] / scale[0], -w[1] / scale[1]);
    let [right, down] = [slope.x, slope.y].map(|part| zoom * part / distance(Pixel::ZERO, slope));
    let at = |start: Pixel, along: f64, across: f64| {
        start.moved(right * along - down * across, down * along + right * across)
    };
    let room = 24.0 * zoom;
    let cost = |start: Pixel| {
        let clearance = |along: f64| {
            let spot = at(start, along * LENGTH, 0.0);
            let to_edge = (spot.x - room).min(width - spot.x).min(spot.y).min(height - room - spot.y);
            obstacles.iter().map(|&other| distance(spot, other)).fold(to_edge.min(room), f64::min)
        };
        let least = [0.0, 0.33, 0.66, 1.0, 1.3].map(clearance).into_iter().fold(room, f64::min);
        distance(start, Pixel::new(0.5 * width, 0.8 * height)) + 40.0 * (room - least)
    };
    let mut best = (f64::INFINITY, Pixel::ZERO);
    for b in &model.thresholds {
        for line in field.contour(b.value).lines() {
            for place in 1..PLACES {
                let start = between(line[0], line[line.len() - 1], f64::from(place) / f64::from(PLACES));
                best = Some((cost(start), start)).filter(|tried| tried.0 < best.0).unwrap_or(best);
            }
        }
    }
    if let (..f64::INFINITY, start) = best {
        let colour = marks.theme.accent;
        paint.line(&[at(start, 0.0, 7.0), at(start, 7.0, 7.0), at(start, 7.0, 0.0)], marks.stroke(colour, 1.0));
        paint.line(&[start, at(start, LENGTH - 9.0, 0.0)], marks.stroke(colour, 2.2));
        let head = [at(start, LENGTH, 0.0), at(start, LENGTH - 12.0, 5.0), at(start, LENGTH - 12.0, -5.0)];
        if head.iter().all(|&corner| look.viewport.shows(corner)) {
            paint.fill(&head, colour, 1.0);
        }
        paint.text("w", at(start, LENGTH + 11.0, 0.0), marks.text(colour, 15.0).bold());
    }
}
