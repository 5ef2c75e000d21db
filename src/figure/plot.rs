//! The plot, layer over layer.

use super::field::Field;
use super::labels::{shortened, ticks, ticks_in_a_row};
use super::marks::Marks;
use super::paint::Paint;
use super::picture::{Ghost, Layer, Look, Picture};
use super::points::Crowd;
use super::{arrow, boundaries, bump, reach, slabs, study, test_points};
use crate::space::{Pixel, Position};
use crate::svm::Classifier;

pub(super) fn draw(paint: &mut dyn Paint, picture: &Picture, look: &Look) {
    let mut crowd = Crowd::new(picture, look);
    let fitted = picture.model.map(|model| (model, Field::new(&model.function, &look.viewport, 1)));
    match &fitted {
        Some((model, field))
            if [Layer::Regions, Layer::Shading, Layer::Margins].into_iter().any(|layer| look.has(layer)) =>
        {
            boundaries::regions(paint, model, field, look)
        }
        _ => paint.background(look.theme.paper),
    }
    if look.has(Layer::Slabs) {
        slabs::planes(paint, picture, look, crowd.marks);
    }
    test_points::points(paint, picture, look);
    // Among dots, lines go on top, or they would vanish.
    if crowd.is_dense {
        crowd.dots(paint);
    }
    let fitted = fitted.filter(|(model, _)| has_boundaries(model) && !picture.reduction.hides_boundaries);
    if let Some((model, field)) = &fitted {
        boundaries::thresholds(paint, model, field, look, crowd.marks);
    }
    for (ghost, model) in visible_ghosts(picture, look) {
        let field = Field::new(&model.function, &look.viewport, 2);
        model
            .thresholds
            .iter()
            .for_each(|b| boundaries::outline(paint, &field.contour(b.value), crowd.marks.ghost(ghost)));
    }
    axes(paint, picture, look, crowd.marks);
    if let Some((model, field)) = &fitted {
        let mut obstacles = crowd.obstacles();
        if look.has(Layer::Thresholds) {
            boundaries::threshold_names(paint, model, field, crowd.marks, &mut obstacles);
        }
        if look.has(Layer::Weights) {
            arrow::draw(paint, model, field, look, crowd.marks, &obstacles);
        }
        if look.has(Layer::Slack) {
            crowd.slack(paint, model, field);
        }
        if let Some(results) = picture.results_of_model().filter(|_| look.has(Layer::Reach)) {
            reach::on_plot(paint, results, field, &crowd);
        }
    }
    let mut labels = Vec::new();
    if let Some(point) = picture.selected.filter(|_| look.has(Layer::Bump)) {
        labels = bump::draw(paint, picture.problem, point, look, crowd.marks, &crowd.obstacles());
    }
    if let (true, Some(results), Some(point)) = (look.has(Layer::Spans), picture.leave_one_out, picture.selected) {
        labels.extend(study::spans(paint, results, point, &crowd, look));
    }
    if !crowd.is_dense {
        crowd.markers(paint);
    }
    if look.has(Layer::CorePoints) {
        slabs::kept_points(paint, picture, look, &crowd);
    }
    if let Some(results) = picture.leave_one_out.filter(|_| look.has(Layer::Verdicts)) {
        reach::gauges(paint, results, &crowd);
    }
    crowd.marks(paint);
    crowd.highlights(paint);
    test_points::highlights(paint, picture, look);
    for (text, at) in labels {
        crowd.marks.tag(paint, &text, at, crowd.marks.text(look.theme.accent, 12.0).bold());
    }
}

/// With `w = 0` a contour would trace only rounding.
fn has_boundaries(model: &Classifier) -> bool {
    !model.is_flat()
}

pub(super) fn visible_ghosts<'a>(picture: &Picture<'a>, look: &Look) -> impl Iterator<Item = (Ghost, &'a Classifier)> {
    picture.ghosts.iter().copied().filter(|&(ghost, model)| {
        has_boundaries(model)
            && match ghost {
                Ghost::TwoStage | Ghost::Sparse => look.has(Layer::TwoStage),
                Ghost::Refit => look.has(Layer::Verdicts),
                Ghost::Pinned | Ghost::Optimum => true,
            }
    })
}

/// Ticks along the bottom and left edges, inside the plot, in the scene's own units.
fn axes(paint: &mut dyn Paint, picture: &Picture, look: &Look, marks: Marks) {
    let (viewport, zoom) = (&look.viewport, look.zoom);
    let [width, height] = viewport.size;
    let (low, high) = (
        viewport.position(Pixel::new(30.0 * zoom, height - 30.0 * zoom)),
        viewport.position(Pixel::new(width - 20.0 * zoom, 14.0 * zoom)),
    );
    let (style, stroke) = (marks.text(look.theme.muted, 11.5), marks.stroke(look.theme.muted, 1.0));
    let [gap, letter] = [62.0 * zoom, style.width_of("0")].map(|pixels| pixels / viewport.scale[0]);
    for (value, label) in ticks_in_a_row(low.x, high.x, gap, letter) {
        let x = viewport.pixel(Position::new(value, 0.0))[0];
        paint.line(&[Pixel::new(x, height - 4.0), Pixel::new(x, height)], stroke);
        // A label that the plot's edge would cut reads as another number.
        if x.min(width - x) > style.width_of(&label) / 2.0 {
            paint.text(&label, Pixel::new(x, height - 13.0 * zoom), style);
        }
    }
    let mut name_starts = 48.0 * zoom;
    for (value, label) in ticks(low.y, high.y, 56.0 * zoom / viewport.scale[1]) {
        let y = viewport.pixel(Position::new(0.0, value))[1];
        paint.line(&[Pixel::new(0.0, y), Pixel::new(4.0, y)], stroke);
        paint.text(&label, Pixel::new(8.0, y), style.leading());
        name_starts = name_starts.max(16.0 + style.width_of(&label));
    }
    if let Some([across, up]) = &picture.problem.scene().axes {
        let (style, letters) = (marks.text(look.theme.ink, 12.0), (width / (16.0 * zoom)) as usize + 4);
        marks.tag(
            paint,
            &format!("{} →", shortened(across, letters)),
            Pixel::new(width / 2.0, height - 32.0 * zoom),
            style,
        );
        let name = format!("↑ {}", shortened(up, letters));
        marks.tag(paint, &name, Pixel::new(name_starts + style.width_of(&name) / 2.0, 0.35 * height), style);
    }
}
