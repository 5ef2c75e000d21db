//! The selected point's spans: the combination of other margin vectors that could stand in for it.

use super::geometry::{Pixel, between, distance};
use super::labels::number;
use super::paint::Paint;
use super::picture::Look;
use super::points::Crowd;
use crate::kernel::Kernel;
use crate::loo::LeaveOneOut;

/// Smaller weights get a link but no label.
const LABELLED_WEIGHT: f64 = 0.08;

/// Draws the lines, and gives their labels, which belong on top of the points.
pub(super) fn spans(
    paint: &mut dyn Paint,
    results: &LeaveOneOut,
    point: usize,
    crowd: &Crowd,
    look: &Look,
) -> Vec<(String, Pixel)> {
    let (problem, marks, viewport) = (&results.model.problem, crowd.marks, &look.viewport);
    let (accent, is_linear) = (look.theme.accent, problem.kernel() == Kernel::Linear);
    let (mut labels, obstacles) = (Vec::new(), crowd.obstacles());
    let clearest = |spots: &[Pixel]| {
        let room = |spot: Pixel| obstacles.iter().map(|&other| distance(spot, other)).fold(60.0 * marks.zoom, f64::min);
        // Of equals, `max_by` takes the last, and the first is preferred.
        spots.iter().rev().copied().filter(|&spot| viewport.shows(spot)).max_by(|&a, &b| room(a).total_cmp(&room(b)))
    };
    for row in results.points[point].rows() {
        if is_linear {
            let ball = results.geometry.balls[row.multiplier.row.threshold];
            let (centre, radius) =
                (viewport.pixel(ball.centre), ball.diameter / 2.0 * problem.frame().unit[0] * viewport.scale[0]);
            paint.ring(centre, radius, marks.stroke(accent, 1.2).faded(0.7).dashed(2.0, 4.0));
            let rim = [[0.6, 0.8], [-0.6, 0.8], [0.96, 0.28], [-0.96, 0.28], [0.6, -0.8], [-0.6, -0.8]];
            let spots = rim.map(|[x, y]| centre.moved(x * radius, y * radius));
            labels.extend(clearest(&spots).map(|spot| (format!("D = {}", number(ball.diameter, 2)), spot)));
        }
        let Some(span) = &row.span else { continue };
        let own = crowd.pixel(point);
        // Only the linear kernel's combination is a place in the plane.
        let hub = if is_linear { viewport.pixel(problem.combine(span.weights.iter().copied())) } else { own };
        for &(other, weight) in span.weights.iter().filter(|(_, weight)| weight.abs() > 0.005) {
            let stroke =
                marks.stroke(accent, if is_linear { 1.0 } else { 0.6 + 4.0 * weight.abs().min(1.0) }).faded(0.7);
            paint.line(&[hub, crowd.pixel(other)], if weight < 0.0 { stroke.dashed(4.0, 4.0) } else { stroke });
            if !is_linear && weight.abs() >= LABELLED_WEIGHT && viewport.shows(crowd.pixel(other)) {
                labels.push((number(weight, 2), between(hub, crowd.pixel(other), 0.6)));
            }
        }
        if is_linear {
            paint.line(&[own, hub], marks.stroke(accent, 3.0));
            paint.disc(hub, 4.5 * marks.zoom, accent, 1.0);
            // Beside the middle of the span, or above it if it is too short to have a side.
            let (length, middle) = (distance(own, hub), between(own, hub, 0.5));
            let side = if length > 1.0 { [(hub.y - own.y) / length, (own.x - hub.x) / length] } else { [0.0, -1.0] };
            let reach = if length > 90.0 * marks.zoom { 0.0 } else { 32.0 * marks.zoom };
            let spots = [reach, -reach].map(|reach| middle.moved(1.6 * reach * side[0], reach * side[1]));
            labels.extend(clearest(&spots).map(|spot| (format!("S = {}", number(span.squared.sqrt(), 2)), spot)));
        }
    }
    labels.retain(|label| viewport.shows(label.1));
    labels
}
