//! The plot, layer over layer.

use super::field::Field;
use super::labels::{shortened, ticks};
use super::marks::Marks;
use super::paint::Paint;
use super::picture::{Ghost, Layer, Look, Picture};
use super::points::Crowd;
use super::{boundaries, study};
use crate::svm::Model;

pub(super) fn draw(paint: &mut dyn Paint, picture: &Picture, look: &Look) {
    let crowd = Crowd::new(picture, look);
    let fitted = picture.model.map(|model| (model, Field::new(&model.function, &look.viewport, 1)));
    match &fitted {
        Some((model, field)) if look.has(Layer::Regions) || look.has(Layer::Margins) => {
            boundaries::regions(paint, model, field, look)
        }
        _ => paint.rectangle([0.0; 2], paint.size(), look.theme.paper, 1.0),
    }
    if look.has(Layer::Slabs) {
        boundaries::slabs(paint, &picture.slabs, look, crowd.marks);
    }
    // Among dots, lines go on top, or they would vanish.
    if crowd.is_dense {
        crowd.points(paint);
    }
    let fitted = fitted.filter(|(model, _)| has_boundaries(model));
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
        if look.has(Layer::Thresholds) {
            boundaries::threshold_names(paint, model, field, crowd.marks, crowd.obstacles());
        }
        if look.has(Layer::Slack) {
            crowd.slack(paint, model, field);
        }
    }
    let mut labels = Vec::new();
    if look.has(Layer::Spans) {
        crowd.span_halos(paint);
        if let (Some(results), Some(point)) = (picture.leave_one_out, picture.selected) {
            labels = study::spans(paint, results, point, &crowd, look);
        }
    }
    if !crowd.is_dense {
        crowd.points(paint);
    }
    crowd.marks(paint);
    crowd.highlights(paint);
    for (text, at) in labels {
        crowd.marks.tag(paint, &text, at, crowd.marks.text(look.theme.accent, 12.0).bold());
    }
}

/// With `w = 0` a contour would trace only rounding.
fn has_boundaries(model: &Model) -> bool {
    model.is_optimal() && !model.is_flat()
}

pub(super) fn visible_ghosts<'a>(picture: &Picture<'a>, look: &Look) -> impl Iterator<Item = (Ghost, &'a Model)> {
    picture.ghosts.iter().copied().filter(|&(ghost, model)| {
        has_boundaries(model)
            && match ghost {
                Ghost::TwoStage => look.has(Layer::TwoStage),
                Ghost::Refit => look.has(Layer::Verdicts),
                Ghost::Pinned | Ghost::Optimum => true,
            }
    })
}

/// Ticks along the bottom and left edges, inside the plot, in the scene's own units.
fn axes(paint: &mut dyn Paint, picture: &Picture, look: &Look, marks: Marks) {
    let (viewport, zoom) = (&look.viewport, look.zoom);
    let [width, height] = viewport.size;
    let (low, high) =
        (viewport.position([30.0 * zoom, height - 30.0 * zoom]), viewport.position([width - 20.0 * zoom, 14.0 * zoom]));
    let (style, stroke) = (marks.text(look.theme.muted, 11.5), marks.stroke(look.theme.muted, 1.0));
    for (value, label) in ticks(low[0], high[0], 62.0 * zoom / viewport.scale[0]) {
        let x = viewport.pixel([value, 0.0])[0];
        paint.line(&[[x, height - 4.0], [x, height]], stroke);
        paint.text(&label, [x, height - 13.0 * zoom], style);
    }
    for (value, label) in ticks(low[1], high[1], 56.0 * zoom / viewport.scale[1]) {
        let y = viewport.pixel([0.0, value])[1];
        paint.line(&[[0.0, y], [4.0, y]], stroke);
        paint.text(&label, [8.0, y], style.leading());
    }
    if let Some([across, up]) = &picture.problem.scene().axes {
        let (style, letters) = (marks.text(look.theme.ink, 12.0), (width / (16.0 * zoom)) as usize + 4);
        marks.tag(paint, &format!("{} →", shortened(across, letters)), [width / 2.0, height - 32.0 * zoom], style);
        let name = format!("↑ {}", shortened(up, letters));
        marks.tag(paint, &name, [48.0 * zoom + style.width_of(&name) / 2.0, 0.35 * height], style);
    }
}
