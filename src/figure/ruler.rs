//! The score ruler: each point's `g(x)`, in a lane for its class, with the thresholds and their margins.

use super::geometry::{Pixel, distance};
use super::labels::{number, threshold_name};
use super::marks::Marks;
use super::paint::{DotStyle, Paint};
use super::picture::{Layer, Look, Picture};
use super::reach::{self, Bar};
use crate::svm::Classifier;

/// With more points than this, they are spread over their lane's height, and drawn as dots.
const MOST_DISCS: usize = 150;

/// Where scores and classes fall.
struct Layout<'a> {
    model: &'a Classifier,
    /// The points that have a reach to show, in their order.
    bars: Vec<Bar>,
    range: [f64; 2],
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl<'a> Layout<'a> {
    fn new(picture: &Picture<'a>, look: &Look) -> Option<Self> {
        let (model, zoom, width, height) = (picture.model?, look.zoom, look.viewport.size[0], look.ruler_height);
        let margins = model.thresholds.iter().flat_map(|b| [b.value - 1.0, b.value + 1.0]);
        let widen = |[low, high]: [f64; 2], score: f64| {
            [if score < low { score } else { low }, if score > high { score } else { high }]
        };
        let range = model.scores.iter().copied().chain(margins).fold([f64::INFINITY, f64::NEG_INFINITY], widen);
        Some(Self {
            model,
            bars: picture.results_of_model().filter(|_| look.has(Layer::Reach)).map_or(Vec::new(), reach::bars),
            range,
            left: 40.0 * zoom,
            right: width - 22.0 * zoom,
            top: 24.0 * zoom,
            bottom: height - 23.0 * zoom,
        })
    }

    fn x(&self, score: f64) -> f64 {
        self.left + (self.right - self.left) * (score - self.range[0]) / (self.range[1] - self.range[0])
    }

    fn lane_height(&self) -> f64 {
        (self.bottom - self.top) / self.model.problem.present().len() as f64
    }

    fn lane(&self, rank: usize) -> f64 {
        self.bottom - (rank as f64 + 0.5) * self.lane_height()
    }

    fn is_dense(&self) -> bool {
        self.model.scores.len() > MOST_DISCS
    }

    fn bar_of(&self, point: usize) -> Option<&Bar> {
        self.bars.binary_search_by_key(&point, |bar| bar.point).ok().map(|index| &self.bars[index])
    }

    fn pixel(&self, point: usize) -> Pixel {
        let scatter = f64::from((point as u32).wrapping_mul(0x9E37_79B9)) / f64::from(u32::MAX) - 0.5;
        let share = self.bar_of(point).map_or(if self.is_dense() { 0.75 * scatter } else { 0.0 }, |bar| bar.offset);
        let spread = share * self.lane_height();
        Pixel::new(self.x(self.model.scores[point]), self.lane(self.model.problem.rank(point)) + spread)
    }
}

/// The point drawn nearest to a pixel of the ruler, if one is within reach of a finger.
pub fn point_on_ruler(picture: &Picture, look: &Look, pixel: Pixel) -> Option<usize> {
    let layout = Layout::new(picture, look)?;
    let distances = (0..layout.model.scores.len()).map(|point| (distance(layout.pixel(point), pixel), point));
    distances.filter(|&(length, _)| length < 22.0).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
}

pub(super) fn draw(paint: &mut dyn Paint, picture: &Picture, look: &Look) {
    let (theme, marks) = (&look.theme, Marks::new(look, 4.0));
    paint.background(theme.paper);
    let title = match picture.problem.kernel() {
        _ if look.has(Layer::Reach) => reach::ruler_title(paint.size()[0], look.zoom),
        crate::Kernel::Linear => "Scores w·x",
        _ => "Scores g(x)",
    };
    paint.text(title, Pixel::new(12.0 * look.zoom, 13.0 * look.zoom), marks.text(theme.muted, 12.0).leading());
    let Some(layout) = Layout::new(picture, look) else { return };
    let model = layout.model;
    for (rank, &class) in model.problem.present().iter().enumerate() {
        let y = layout.lane(rank);
        paint.line(
            &[Pixel::new(layout.left - 10.0, y), Pixel::new(layout.right + 10.0, y)],
            marks.stroke(theme.muted, 1.0).faded(0.16),
        );
        let size = (layout.lane_height() / look.zoom + 1.0).min(11.0);
        paint.text(&(class + 1).to_string(), Pixel::new(17.0 * look.zoom, y), marks.text(theme.muted, size));
    }
    // The bars are read against the thresholds alone, and the margins would only compete with them.
    for b in model.thresholds.iter().filter(|_| !look.has(Layer::Reach) || look.has(Layer::Margins)) {
        paint.rectangle(
            Pixel::new(layout.x(b.value - 1.0), layout.top),
            Pixel::new(layout.x(b.value + 1.0), layout.bottom),
            theme.ink,
            0.07,
        );
        if look.has(Layer::Intervals) && b.is_interval() {
            paint.rectangle(
                Pixel::new(layout.x(b.low), layout.top),
                Pixel::new(layout.x(b.high), layout.bottom),
                theme.ink,
                0.13,
            );
        }
    }
    let within = |score: f64| layout.x(score).clamp(layout.left - 10.0, layout.right + 10.0);
    for bar in &layout.bars {
        bar.draw_on_ruler(paint, marks, layout.pixel(bar.point), layout.lane_height(), &within);
    }
    points(paint, &layout, picture, look, marks);
    thresholds(paint, &layout, marks);
    if let Some(point) = picture.selected {
        paint.ring(layout.pixel(point), 8.0 * look.zoom, marks.stroke(theme.accent, 2.2));
    }
}

fn points(paint: &mut dyn Paint, layout: &Layout, picture: &Picture, look: &Look, marks: Marks) {
    let (model, theme) = (layout.model, &look.theme);
    let points = &model.problem.scene().points;
    if layout.is_dense() {
        let (radius, opacity) = if points.len() > 1000 { (1.1, 0.55) } else { (1.8, 0.75) };
        let style = |colour| DotStyle { radius: radius * look.zoom, colour, opacity, rim: None };
        let styles: Vec<DotStyle> = (0..crate::MAX_CLASSES).map(|class| style(theme.class(class))).collect();
        return paint
            .dots(&styles, &mut points.iter().enumerate().map(|(index, point)| (layout.pixel(index), point.class)));
    }
    let radius = marks.radius.min(layout.lane_height() / 2.0);
    if look.has(Layer::Slack) {
        for row in model.problem.rows().filter(|&row| model.slack(row) > 1e-6) {
            let at = layout.pixel(row.point);
            paint.line(
                &[at, Pixel::new(layout.x(model.thresholds[row.threshold].value + row.side), at.y)],
                marks.slack().faded(0.6),
            );
        }
    }
    for (index, point) in points.iter().enumerate() {
        let (radius, opacity) = match layout.bar_of(index) {
            Some(bar) => (bar.radius(layout.lane_height(), look.zoom), 1.0),
            None if look.has(Layer::Reach) => (0.75 * radius, 0.35),
            None => (radius, 0.85),
        };
        paint.disc(layout.pixel(index), radius, theme.class(point.class), opacity);
    }
    if let Some(solution) = picture.solution.filter(|_| look.has(Layer::SupportVectors)) {
        solution
            .support_vectors()
            .for_each(|rows| paint.ring(layout.pixel(rows[0].row.point), radius + 0.5, marks.stroke(theme.ink, 1.3)));
    }
}

/// Lines with their names and, if there is room, their values. Labels that would overlap are pushed apart.
fn thresholds(paint: &mut dyn Paint, layout: &Layout, marks: Marks) {
    let (model, style, width) = (layout.model, marks.text(marks.theme.ink, 12.0), paint.size()[0]);
    let in_full = |index: usize| {
        format!("{} = {}", threshold_name(index), number(model.thresholds[index].value + model.offset(), 2))
    };
    let is_roomy =
        (0..model.thresholds.len()).map(|index| style.width_of(&in_full(index)) + 8.0).sum::<f64>() < 0.9 * width;
    let mut labels: Vec<(f64, String)> = Vec::new();
    for (index, b) in model.thresholds.iter().enumerate() {
        let x = layout.x(b.value);
        paint.line(&[Pixel::new(x, layout.top), Pixel::new(x, layout.bottom)], marks.threshold());
        labels.insert(
            labels.partition_point(|label| label.0 <= x),
            (x, if is_roomy { in_full(index) } else { threshold_name(index) }),
        );
    }
    let mut edge = 0.0_f64;
    for (x, text) in &mut labels {
        *x = x.max(edge + style.width_of(text) / 2.0 + 4.0);
        edge = *x + style.width_of(text) / 2.0;
    }
    edge = width;
    for (x, text) in labels.iter().rev() {
        let x = x.min(edge - style.width_of(text) / 2.0 - 4.0);
        paint.text(text, Pixel::new(x, layout.bottom + 11.5 * marks.zoom), style);
        edge = x - style.width_of(text) / 2.0;
    }
}
