//! A small picture of any model: where it predicts each class, under the points that it was fitted to.

use super::Area;
use crate::figure::field::{Field, sample_over};
use crate::figure::geometry::Viewport;
use crate::figure::marks::Marks;
use crate::figure::paint::{Paint, mix};
use crate::figure::picture::ClassMap;
use crate::rival::Decision;
use crate::space::Position;
use crate::svm::{Expansion, Problem};
use crate::validation::is_sampled;

/// The distance in pixels between the places where the model is asked.
const SPACING: f64 = 3.0;
/// How much of its class's colour a region takes.
const TINT: f64 = 0.26;
/// About this many square pixels for each point keep the regions visible. A larger scene shows a sample.
const ROOM_FOR_A_POINT: f64 = 130.0;

impl<'a> ClassMap<'a> {
    fn parts(self) -> (&'a Problem, &'a [Expansion]) {
        match self {
            Self::Ordinal(classifier) => (&classifier.problem, std::slice::from_ref(&classifier.function)),
            Self::Rival(rival) => (&rival.problem, &rival.machines),
        }
    }

    fn decide(self, values: &[f64]) -> Decision {
        match self {
            Self::Ordinal(classifier) => Decision {
                rank: classifier.problem.rank_for(&classifier.thresholds, values[0]),
                clearance: classifier
                    .thresholds
                    .iter()
                    .fold(f64::MAX, |least, b| least.min((values[0] - b.value).abs())),
            },
            Self::Rival(rival) => rival.decide(values),
        }
    }

    pub(super) fn draw(self, paint: &mut dyn Paint, marks: Marks, area: Area) {
        let ((problem, functions), theme, size) = (self.parts(), marks.theme, area.size());
        if size[0] < SPACING || size[1] < SPACING {
            return;
        }
        let viewport = around_points(problem, area);
        let nodes = size.map(|length| (length / SPACING) as usize + 2);
        let samples: Vec<Vec<f64>> = functions.iter().map(|function| sample_over(function, &viewport, nodes)).collect();
        let decide_at = |node: usize| self.decide(&samples.iter().map(|values| values[node]).collect::<Vec<_>>());
        let decisions: Vec<Decision> = (0..nodes[0] * nodes[1]).map(decide_at).collect();

        // Each rank is painted over the last. The signed clearance is zero on a boundary, which makes it smooth.
        let mut boundaries = Vec::new();
        for (rank, &class) in problem.present().iter().enumerate() {
            let signed = |at: &Decision| if at.rank >= rank { at.clearance } else { -at.clearance - f64::MIN_POSITIVE };
            let contour = Field::of_values(size, nodes, &decisions.iter().map(signed).collect::<Vec<_>>()).contour(0.0);
            paint.fill(&area.placed(&contour.region()), mix(theme.paper, theme.class(class), TINT), 1.0);
            boundaries.extend(contour.lines());
        }
        boundaries.iter().for_each(|line| paint.line(&area.placed(line), marks.stroke(theme.ink, 0.9).faded(0.75)));

        let shown = size[0] * size[1] / ROOM_FOR_A_POINT / problem.len() as f64;
        let radius = (size[0].min(size[1]) / 50.0).clamp(1.5, 3.2 * marks.zoom);
        for (index, point) in problem.scene().points.iter().enumerate() {
            if is_sampled(index, shown) {
                paint.disc(area.placed(&[viewport.pixel(point.position())])[0], radius, theme.class(point.class), 1.0);
            }
        }
    }
}

/// A view of all the training points, with equal axes as the kernel sees them.
fn around_points(problem: &Problem, area: Area) -> Viewport {
    let (scene, size) = (problem.scene(), area.size());
    let extent = |axis: usize| {
        let values = scene.points.iter().map(|point| point.position()[axis]);
        values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
    };
    let [[left, right], [bottom, top]] = [0, 1].map(extent);
    let spans = [(right - left) / scene.frame.unit[0], (top - bottom) / scene.frame.unit[1]];
    let units_in_a_pixel = 1.14 * (spans[0] / size[0]).max(spans[1] / size[1]);
    let scale = if units_in_a_pixel > 0.0 { 1.0 / units_in_a_pixel } else { 1.0 };
    let centre = Position::new((left + right) / 2.0, (bottom + top) / 2.0);
    Viewport { centre, scale: scene.frame.unit.map(|unit| scale / unit), size }
}
