//! Tiles in rows and columns. Shaded, they are a heat map; with a fit in each, they are small multiples.

use serde::Deserialize;
use ts_rs::TS;

use super::Area;
use crate::figure::geometry::{Pixel, Size};
use crate::figure::marks::Marks;
use crate::figure::paint::{Paint, mix};
use crate::figure::picture::ClassMap;

const TEXT_SIZE: f64 = 11.5;
const LINE_HEIGHT: f64 = 16.0;
/// Any stronger, and ink would not read on it.
const STRONGEST_SHADE: f64 = 0.5;
/// Neighbouring labels are at least this many of their widths apart.
const LABEL_SPACING: f64 = 1.2;
/// Room for a caption of about twenty letters.
const NARROWEST_TILE: f64 = 118.0;

/// The name of the columns or of the rows, and a label for each.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Headings {
    /// What changes along them.
    pub name: String,
    /// From the left, or from the top.
    pub labels: Vec<String>,
}

/// One tile. With neither a shade nor a map, it is blank.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tile {
    /// How strongly it is coloured, from 0 to 1.
    pub shade: Option<f64>,
    /// The index of the fit to picture.
    pub map: Option<usize>,
    /// Printed inside, if there is room.
    pub label: String,
    /// Lines above it, the first in bold.
    pub caption: Vec<String>,
    /// Whether it has a star.
    pub is_best: bool,
    /// Whether it has a frame.
    pub is_current: bool,
}

/// Tiles, row by row from the top.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Tiles {
    /// The tiles.
    pub tiles: Vec<Tile>,
    /// How many make a row. Without it, as many as fit.
    pub columns: Option<usize>,
    /// The columns' headings and the rows'.
    pub headings: Option<[Headings; 2]>,
}

impl Tiles {
    fn counts(&self, area: Area, marks: Marks) -> [usize; 2] {
        let fitting = ((area.size()[0] / (NARROWEST_TILE * marks.zoom)) as usize).min(self.tiles.len());
        let columns = self.columns.unwrap_or(fitting).max(1);
        [columns, self.tiles.len().div_ceil(columns)]
    }

    fn area(&self, [width, height]: Size, marks: Marks) -> Area {
        let whole = Area { left: 0.0, top: 0.0, right: width, bottom: height };
        let Some([_, rows]) = &self.headings else { return whole };
        let (style, line_height) = (marks.text(marks.theme.muted, TEXT_SIZE), LINE_HEIGHT * marks.zoom);
        let left = rows.labels.iter().map(|label| style.width_of(label)).fold(0.0, f64::max) + 8.0 * marks.zoom;
        Area { left, top: line_height, bottom: height - 2.0 * line_height, ..whole }
    }

    fn cell(&self, area: Area, marks: Marks, index: usize) -> Area {
        let [columns, rows] = self.counts(area, marks);
        let corner = |beyond: usize| {
            area.at((index % columns + beyond) as f64 / columns as f64, (index / columns + beyond) as f64 / rows as f64)
        };
        Area { left: corner(0).x, top: corner(0).y, right: corner(1).x, bottom: corner(1).y }
    }

    pub(super) fn index_at(&self, size: Size, marks: Marks, pixel: Pixel) -> Option<usize> {
        let area = self.area(size, marks);
        (0..self.tiles.len()).find(|&index| self.cell(area, marks, index).holds(pixel))
    }

    pub(super) fn draw(&self, paint: &mut dyn Paint, marks: Marks, maps: &[Option<ClassMap>]) {
        let area = self.area(paint.size(), marks);
        for (index, tile) in self.tiles.iter().enumerate() {
            tile.draw(paint, marks, self.cell(area, marks, index), tile.map.and_then(|map| *maps.get(map)?));
        }
        let Some([columns, rows]) = &self.headings else { return };
        let (style, line_height) = (marks.text(marks.theme.muted, TEXT_SIZE), LINE_HEIGHT * marks.zoom);
        let widest = columns.labels.iter().map(|label| style.width_of(label)).fold(1.0, f64::max);
        let stride = (LABEL_SPACING * widest / self.cell(area, marks, 0).size()[0].max(1.0)).ceil() as usize;
        for (column, label) in columns.labels.iter().enumerate().step_by(stride) {
            let x = self.cell(area, marks, column).at(0.5, 0.0).x.min(area.right - style.width_of(label) / 2.0);
            paint.text(label, Pixel::new(x, area.bottom + 0.6 * line_height), style);
        }
        for (row, label) in rows.labels.iter().enumerate() {
            let y = self.cell(area, marks, row * columns.labels.len()).at(0.0, 0.5).y;
            paint.text(label, Pixel::new(area.left - 5.0 * marks.zoom, y), style.trailing());
        }
        paint.text(&columns.name, Pixel::new(area.at(0.5, 0.0).x, area.bottom + 1.5 * line_height), style.bold());
        paint.text(&format!("↑ {}", rows.name), Pixel::new(2.0, 0.45 * line_height), style.bold().leading());
    }
}

impl Tile {
    fn draw(&self, paint: &mut dyn Paint, marks: Marks, cell: Area, map: Option<ClassMap>) {
        let (theme, zoom, line_height) = (marks.theme, marks.zoom, LINE_HEIGHT * marks.zoom);
        let mut area = cell.inset(if self.map.is_some() { 3.0 } else { 0.75 } * zoom);
        for (index, line) in self.caption.iter().enumerate() {
            let style = if index == 0 { marks.text(theme.ink, 12.5).bold() } else { marks.text(theme.ink, TEXT_SIZE) };
            paint.text(line, Pixel::new(area.left, area.top + 0.4 * line_height), style.leading());
            area.top += line_height;
        }
        let blank = mix(theme.paper, theme.muted, 0.07);
        let fill = self.shade.map_or(blank, |shade| mix(theme.paper, theme.accent, 0.04 + STRONGEST_SHADE * shade));
        paint.rectangle(area.at(0.0, 0.0), area.at(1.0, 1.0), fill, 1.0);
        let style =
            if self.is_best { marks.text(theme.ink, TEXT_SIZE).bold() } else { marks.text(theme.ink, TEXT_SIZE) };
        let label = if self.is_best { format!("★{}", self.label) } else { self.label.clone() };
        match map {
            Some(map) => {
                map.draw(paint, marks, area);
                if !label.is_empty() {
                    let corner =
                        Pixel::new(area.right - style.width_of(&label) / 2.0 - 3.0, area.bottom - 0.7 * style.size);
                    marks.tag(paint, &label, corner, style);
                }
            }
            None if style.width_of(&label) <= area.size()[0] => paint.text(&label, area.at(0.5, 0.5), style),
            None if self.is_best => paint.text("★", area.at(0.5, 0.5), style),
            None => {}
        }
        if self.is_current {
            paint.line(&area.inset(0.5 * zoom).outline(), marks.stroke(theme.ink, 2.2));
        }
    }
}
