//! The selected point's spans: the combination of other margin vectors that could stand in for it.

use super::geometry::between;
use super::labels::number;
use super::paint::Paint;
use super::picture::Look;
use super::points::Crowd;
use crate::kernel::Kernel;
use crate::loo::LeaveOneOut;

/// Smaller weights get a link but no label.
const LABELLED_WEIGHT: f64 = 0.08;

pub(super) fn spans(paint: &mut dyn Paint, results: &LeaveOneOut, point: usize, crowd: &Crowd, look: &Look) {
    let (problem, marks, viewport) = (&results.model.problem, crowd.marks, &look.viewport);
    let (accent, is_linear) = (look.theme.accent, problem.kernel() == Kernel::Linear);
    let label = marks.text(accent, 12.0).bold();
    for row in results.points[point].bounds.iter().flat_map(|bounds| &bounds.rows) {
        if is_linear {
            let ball = results.geometry.balls[row.multiplier.row.threshold];
            let (centre, radius) =
                (viewport.pixel(ball.centre), ball.diameter / 2.0 * problem.frame().unit[0] * viewport.scale[0]);
            paint.ring(centre, radius, marks.stroke(accent, 1.2).faded(0.7).dashed(2.0, 4.0));
            let corner = [centre[0] + 0.707 * radius, centre[1] + 0.707 * radius];
            if viewport.shows(corner) {
                marks.tag(paint, &format!("D = {}", number(ball.diameter, 2)), corner, label);
            }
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
                marks.tag(paint, &number(weight, 2), between(hub, crowd.pixel(other), 0.6), label);
            }
        }
        if is_linear {
            paint.line(&[own, hub], marks.stroke(accent, 3.0));
            paint.disc(hub, 4.5 * marks.zoom, accent, 1.0);
            if viewport.shows(hub) {
                let text = format!("S = {}", number(span.squared.sqrt(), 2));
                let side = if hub[0] < own[0] { -1.0 } else { 1.0 };
                marks.tag(paint, &text, [hub[0] + side * (label.width_of(&text) / 2.0 + 16.0), hub[1]], label);
            }
        }
    }
}
