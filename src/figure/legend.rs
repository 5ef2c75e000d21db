//! The key under an exported figure: its classes, the marks in use, and the caption.

use super::geometry::Pixel;
use super::labels::{shortened, wrapped};
use super::marks::Marks;
use super::paint::{Paint, Stroke};
use super::picture::{Ghost, Layer, Look, Picture};
use super::plot::visible_ghosts;
use super::test_points::hollow;
use crate::loo::Verdict;
use crate::slab::Place;
use crate::svm::Role;

const LINE_HEIGHT: f64 = 30.0;
const GLYPH_WIDTH: f64 = 34.0;

#[derive(Clone, Copy)]
enum Glyph {
    Class(usize),
    Line(Stroke),
    Support(Role),
    Core(Place),
    Reach,
    Close,
    Verdict(Verdict),
    Test { is_wrong: bool },
    None,
}

/// The entries, wrapped to the figure's width.
pub(super) struct Legend {
    entries: Vec<(Pixel, Glyph, String)>,
    pub height: f64,
}

impl Legend {
    pub fn new(picture: &Picture, look: &Look, caption: &str) -> Self {
        let (marks, zoom, width) = (Marks::new(look, 7.0), look.zoom, look.viewport.size[0]);
        let names = &picture.problem.scene().classes;
        let classes = picture
            .problem
            .present()
            .iter()
            .map(|&class| (Glyph::Class(class), shortened(&names[class], 30)))
            .collect();
        let others = glyphs(picture, look, marks).into_iter().map(|(glyph, text)| (glyph, text.into())).collect();
        let letters = (width / marks.text(look.theme.ink, 13.0).width_of("n")) as usize;
        let notes = caption.lines().flat_map(|line| wrapped(line, letters)).map(|line| vec![(Glyph::None, line)]);
        let (mut entries, mut y) = (Vec::new(), -0.3 * LINE_HEIGHT * zoom);
        for group in [classes, others].into_iter().chain(notes) {
            let mut x = f64::INFINITY;
            for (glyph, text) in group {
                let length = glyph.width(zoom) + marks.text(look.theme.ink, 13.0).width_of(&text) + 10.0 * zoom;
                if x + length > width {
                    (x, y) = (10.0 * zoom, y + LINE_HEIGHT * zoom);
                }
                entries.push((Pixel { x, y }, glyph, text));
                x += length;
            }
        }
        Self { entries, height: (y + 0.7 * LINE_HEIGHT * zoom).ceil() }
    }

    pub fn draw(&self, paint: &mut dyn Paint, look: &Look) {
        let (marks, around_nothing) = (Marks::new(look, 8.0), Marks::new(look, 4.0));
        paint.background(look.theme.paper);
        for &(Pixel { x, y }, glyph, ref text) in &self.entries {
            let (at, reach) = (Pixel::new(x + GLYPH_WIDTH * look.zoom / 2.0, y), 12.0 * look.zoom);
            match glyph {
                Glyph::Class(class) => marks.point(paint, at, class, false),
                Glyph::Line(stroke) => paint.line(&[at.moved(-reach, 0.0), at.moved(reach, 0.0)], stroke),
                Glyph::Support(role) => around_nothing.support_vector(paint, at, role, 0.3),
                Glyph::Core(place) => around_nothing.core_point(paint, at, place),
                Glyph::Reach => super::reach::sample(paint, marks, at, reach),
                Glyph::Close => super::reach::gauge(paint, around_nothing, at, 0.65),
                Glyph::Verdict(verdict) => Marks::new(look, 6.0).verdict(paint, at.moved(-3.0, 0.0), verdict),
                Glyph::Test { is_wrong } => hollow(paint, Marks::new(look, 3.5), at, 0, is_wrong),
                Glyph::None => {}
            }
            let colour = if let Glyph::None = glyph { look.theme.muted } else { look.theme.ink };
            paint.text(text, Pixel::new(x + glyph.width(look.zoom), y), marks.text(colour, 13.0).leading());
        }
    }
}

impl Glyph {
    fn width(self, zoom: f64) -> f64 {
        zoom * if let Self::None = self { 8.0 } else { GLYPH_WIDTH }
    }
}

fn glyphs(picture: &Picture, look: &Look, marks: Marks) -> Vec<(Glyph, &'static str)> {
    let (has_fit, has_slabs, has_verdicts) =
        (picture.model.is_some(), !picture.reduction.slabs.is_empty(), picture.leave_one_out.is_some());
    let has_touching = picture.solution.is_some_and(|solution| solution.touching().next().is_some());
    let has_test_points = !picture.problem.scene().test.is_empty();
    let kept = &picture.reduction.kept;
    let has_places = kept.iter().any(|(_, place)| place.is_some());
    let has_span = picture
        .leave_one_out
        .zip(picture.selected)
        .is_some_and(|(results, point)| !results.points[point].rows().is_empty());
    let all = [
        (
            Layer::Thresholds,
            has_fit && !picture.reduction.hides_boundaries,
            Glyph::Line(marks.threshold()),
            "threshold",
        ),
        (Layer::Margins, has_fit, Glyph::Line(marks.margin()), "margin"),
        (Layer::SupportVectors, has_fit, Glyph::Support(Role::Margin), "support vector on the margin"),
        (Layer::SupportVectors, has_fit, Glyph::Support(Role::Bound), "at C"),
        (Layer::SupportVectors, has_touching, Glyph::Support(Role::Touching), "on the margin, multiplier 0"),
        (Layer::Slack, has_fit, Glyph::Line(marks.slack()), "slack"),
        (Layer::Slabs, has_slabs, Glyph::Line(marks.stroke(look.theme.class(0), 12.0).faded(0.25)), "slab"),
        (Layer::CorePoints, !kept.is_empty() && !has_places, Glyph::Core(Place::Outside), "point kept"),
        (Layer::CorePoints, has_places, Glyph::Core(Place::Outside), "core point outside its slab"),
        (Layer::CorePoints, has_places, Glyph::Core(Place::On), "on it"),
        (Layer::CorePoints, has_places, Glyph::Core(Place::Inside), "inside"),
        (Layer::Spans, has_span, Glyph::Line(marks.stroke(look.theme.accent, 3.0)), "span"),
        (Layer::Reach, has_verdicts, Glyph::Reach, "how far it can fall when left out"),
        (Layer::Verdicts, has_verdicts, Glyph::Close, "close"),
        (Layer::Verdicts, has_verdicts, Glyph::Verdict(Verdict::Uncertain), "in doubt"),
        (Layer::Verdicts, has_verdicts, Glyph::Verdict(Verdict::Error), "leave-one-out error"),
        (Layer::TestPoints, has_test_points, Glyph::Test { is_wrong: false }, "test point"),
        (Layer::TestPoints, has_test_points && has_fit, Glyph::Test { is_wrong: true }, "predicted wrongly"),
    ];
    let ghosts = visible_ghosts(picture, look).map(|(ghost, _)| {
        let text = match ghost {
            Ghost::Pinned => "pinned fit",
            Ghost::TwoStage => "two-stage fit",
            Ghost::Sparse => "sparse fit",
            Ghost::Refit => "without the selected point",
            Ghost::Optimum => "optimum",
        };
        (Glyph::Line(marks.ghost(ghost)), text)
    });
    all.into_iter().filter(|entry| look.has(entry.0) && entry.1).map(|entry| (entry.2, entry.3)).chain(ghosts).collect()
}
