//! Curves and dots against two axes, under a key.

use serde::Deserialize;
use ts_rs::TS;

use super::Area;
use super::axis::Axis;
use crate::figure::geometry::{Pixel, Size, clip_path};
use crate::figure::marks::Marks;
use crate::figure::paint::{Paint, Rgb, Type};

const TEXT_SIZE: f64 = 12.0;
const LINE_HEIGHT: f64 = 18.0;
const KEY_GLYPH_WIDTH: f64 = 26.0;
/// The least distance between two ticks, across and up.
const TICK_GAPS: [f64; 2] = [46.0, 24.0];

/// How a series is drawn. Each tells it from the others without its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Pen {
    /// A line.
    Solid,
    /// A thin line.
    Thin,
    /// A line in dashes.
    Dashed,
    /// A thin line in dots.
    Dotted,
    /// A disc at each point.
    Discs,
    /// A ring around each point.
    Rings,
}

/// One curve, or one set of dots.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Series {
    /// Its entry in the key. With no name it has none.
    pub name: String,
    /// `[x, y]` each. One that is not finite leaves a gap.
    pub points: Vec<[f64; 2]>,
    /// Its colour.
    pub colour: Rgb,
    /// How it is drawn.
    pub pen: Pen,
}

/// Series against two axes.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct LineChart {
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// Later ones lie on top.
    pub series: Vec<Series>,
    /// A value of `x` to mark.
    pub cursor: Option<f64>,
}

impl Series {
    /// `path` is measured from the corner of `area`, and cut to it.
    fn draw(&self, paint: &mut dyn Paint, marks: Marks, area: Area, path: &[Pixel]) {
        let (zoom, line) = (marks.zoom, marks.stroke(self.colour, 2.0));
        let stroke = match self.pen {
            Pen::Thin => marks.stroke(self.colour, 1.1),
            Pen::Dashed => line.dashed(6.0 * zoom, 4.0 * zoom),
            Pen::Dotted => marks.stroke(self.colour, 1.5).dashed(1.5 * zoom, 3.0 * zoom),
            Pen::Solid | Pen::Discs | Pen::Rings => line,
        };
        if path.len() > 1 && !matches!(self.pen, Pen::Discs | Pen::Rings) {
            return clip_path(path, area.size()).iter().for_each(|piece| paint.line(&area.placed(piece), stroke));
        }
        for at in area.placed(path).into_iter().filter(|&at| area.inset(-0.5).holds(at)) {
            match self.pen {
                Pen::Rings => paint.ring(at, 5.5 * zoom, line),
                Pen::Discs => paint.disc(at, 3.6 * zoom, self.colour, 0.8),
                Pen::Solid | Pen::Thin | Pen::Dashed | Pen::Dotted => paint.disc(at, 2.0 * zoom, self.colour, 1.0),
            }
        }
    }
}

struct Layout<'a> {
    /// Where each named series starts in the key.
    key: Vec<(Pixel, &'a Series)>,
    area: Area,
    y_ticks: Vec<(f64, String)>,
}

fn lettering(marks: Marks) -> Type {
    marks.text(marks.theme.ink, TEXT_SIZE)
}

impl LineChart {
    /// The vertical axis's name opens the first line, and the key follows it.
    fn layout(&self, [width, height]: Size, marks: Marks) -> Layout<'_> {
        let (zoom, style, line_height) = (marks.zoom, lettering(marks), LINE_HEIGHT * marks.zoom);
        let mut next = Pixel::new(style.width_of(&self.y.name) + 30.0 * zoom, line_height / 2.0);
        let mut key = Vec::new();
        for series in self.series.iter().filter(|series| !series.name.is_empty()) {
            let length = KEY_GLYPH_WIDTH * zoom + style.width_of(&series.name);
            if next.x + length > width {
                next = Pixel::new(2.0 * zoom, next.y + line_height);
            }
            key.push((next, series));
            next.x += length + 8.0 * zoom;
        }
        let (top, bottom) = (next.y + line_height, height - 1.9 * line_height);
        let y_ticks = self.y.ticks(TICK_GAPS[1] * zoom / (bottom - top).max(1.0));
        let left = y_ticks.iter().map(|(_, label)| style.width_of(label)).fold(0.0, f64::max) + 12.0 * zoom;
        Layout { key, area: Area { left, top, right: width - 20.0 * zoom, bottom }, y_ticks }
    }

    pub(super) fn value_at(&self, size: Size, marks: Marks, pixel: Pixel) -> f64 {
        let area = self.layout(size, marks).area;
        self.x.value(((pixel.x - area.left) / area.size()[0]).clamp(0.0, 1.0))
    }

    pub(super) fn draw(&self, paint: &mut dyn Paint, marks: Marks) {
        let layout = self.layout(paint.size(), marks);
        let (area, zoom) = (layout.area, marks.zoom);
        self.draw_axes(paint, marks, &layout);
        if let Some(share) =
            self.cursor.map(|value| self.x.share(value)).filter(|share| (-1e-9..=1.0 + 1e-9).contains(share))
        {
            paint.line(&[area.at(share, 0.0), area.at(share, 1.0)], marks.stroke(marks.theme.ink, 5.0).faded(0.16));
        }
        // A line along an edge keeps its whole width.
        let (clip, [width, height]) = (area.inset(-zoom), area.size());
        let pixel =
            |&[x, y]: &[f64; 2]| Pixel::new(zoom + width * self.x.share(x), zoom + height * (1.0 - self.y.share(y)));
        for series in &self.series {
            let path: Vec<Pixel> = series.points.iter().map(pixel).collect();
            for run in path.split(|pixel| !(pixel.x.is_finite() && pixel.y.is_finite())) {
                series.draw(paint, marks, clip, run);
            }
        }
        for &(Pixel { x, y }, series) in &layout.key {
            let length = (KEY_GLYPH_WIDTH - 6.0) * zoom;
            let glyph = Area { left: x, top: y - 1.0, right: x + length, bottom: y + 1.0 };
            let along: &[f64] = if matches!(series.pen, Pen::Discs | Pen::Rings) { &[0.6] } else { &[0.0, 1.0] };
            let path: Vec<Pixel> = along.iter().map(|share| Pixel::new(share * length, 1.0)).collect();
            series.draw(paint, marks, glyph, &path);
            paint.text(&series.name, Pixel::new(x + length + 5.0 * zoom, y), lettering(marks).leading());
        }
    }

    fn draw_axes(&self, paint: &mut dyn Paint, marks: Marks, layout: &Layout) {
        let (area, zoom, line_height) = (layout.area, marks.zoom, LINE_HEIGHT * marks.zoom);
        let (quiet, rule) = (marks.text(marks.theme.muted, TEXT_SIZE - 0.5), marks.stroke(marks.theme.muted, 1.0));
        for (share, label) in &layout.y_ticks {
            let start = area.at(0.0, 1.0 - share);
            paint.line(&[start, area.at(1.0, 1.0 - share)], rule.faded(0.18));
            paint.text(label, Pixel::new(start.x - 6.0 * zoom, start.y), quiet.trailing());
        }
        paint.line(&[area.at(0.0, 1.0), area.at(1.0, 1.0)], rule);
        for (share, label) in self.x.ticks(TICK_GAPS[0] * zoom / area.size()[0].max(1.0)) {
            let Pixel { x, y } = area.at(share, 1.0);
            paint.line(&[Pixel::new(x, y), Pixel::new(x, y + 4.0 * zoom)], rule);
            paint.text(&label, Pixel::new(x, y + 0.7 * line_height), quiet);
        }
        let name = marks.text(marks.theme.muted, TEXT_SIZE).bold();
        paint.text(&self.x.name, Pixel::new(area.at(0.5, 0.0).x, area.bottom + 1.45 * line_height), name);
        paint.text(&format!("↑ {}", self.y.name), Pixel::new(2.0 * zoom, line_height / 2.0), name.leading());
    }
}
