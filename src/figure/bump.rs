//! One point's own `K(x, ·)`, as a contour map. The score is a weighted sum of these.

use super::boundaries::outline;
use super::field::Field;
use super::geometry::{Pixel, between, distance};
use super::labels::number;
use super::marks::Marks;
use super::paint::Paint;
use super::picture::Look;
use crate::kernel::Kernel;
use crate::svm::{Expansion, Problem};

/// The contours, as shares of `K(x, x)`. The middle one is labelled.
const LEVELS: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];

/// Draws the contours, and gives their label, which belongs on top of the points.
pub(super) fn draw(
    paint: &mut dyn Paint,
    problem: &Problem,
    point: usize,
    look: &Look,
    marks: Marks,
    obstacles: &[Pixel],
) -> Vec<(String, Pixel)> {
    let (peak, accent) = (problem.diagonal(point), look.theme.accent);
    let bump = Expansion::new(problem.kernel(), problem.frame(), [(problem.cloud.at(point), 1.0)].into_iter());
    let (field, mut spots) = (Field::new(&bump, &look.viewport, 1), Vec::new());
    for (index, share) in LEVELS.into_iter().enumerate().filter(|_| peak > 0.0) {
        let (contour, is_labelled) = (field.contour(share * peak), index == LEVELS.len() / 2);
        // The other kernels rise without end, and would flood half the plot.
        if let Kernel::Rbf { .. } = problem.kernel() {
            paint.fill(&contour.region(), accent, 0.085);
        }
        outline(
            paint,
            &contour,
            if is_labelled { marks.stroke(accent, 1.8) } else { marks.stroke(accent, 0.8).faded(0.5) },
        );
        for line in contour.lines().filter(|_| is_labelled) {
            spots.extend(line.windows(2).map(|pair| between(pair[0], pair[1], 0.5)));
        }
    }
    let [width, height] = paint.size();
    let room = |spot: Pixel| {
        let to_edge = spot.x.min(width - spot.x).min(spot.y).min(height - spot.y) / 2.0;
        obstacles.iter().map(|&other| distance(spot, other)).fold(to_edge, f64::min)
    };
    let clearest = spots.into_iter().map(|spot| (room(spot), spot)).max_by(|a, b| a.0.total_cmp(&b.0));
    let value = LEVELS[LEVELS.len() / 2] * peak;
    clearest
        .map(|(_, spot)| (format!("K = {}", number(value, if value == 0.5 { 1 } else { 2 })), spot))
        .into_iter()
        .collect()
}
