//! Marks drawn through plotters, on any backend.
//!
//! plotters takes whole coordinates and clamps them instead of clipping. So a figure works in CSS pixels, which are
//! multiplied by [`SUBPIXELS`] here, and whatever crosses the edge is clipped before it arrives.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::element::{Circle, Drawable, PathElement, PointCollection, Polygon, Text};
use plotters::prelude::{DrawingArea, FontDesc, FontFamily, RGBAColor, ShapeStyle};
use plotters::style::text_anchor::{Pos, VPos};

use super::geometry::{Pixel, Size, clip_path, dashes, thinned};
use super::paint::{Dot, DotStyle, Mark, Paint, Render, Rgb, SUBPIXELS, Stroke, Surface, Type};

/// Up to this many marks are drawn one by one, each exactly in its place. Copies are up to half a device pixel off.
const FEWEST_COPIES: usize = 80;
const FONT: &str = "Inter, system-ui, sans-serif";

/// Paints on a band of a surface, and remembers the first failure.
pub(super) struct Painter<S: Surface> {
    surface: Rc<RefCell<S>>,
    area: DrawingArea<S, Shift>,
    top: f64,
    size: Size,
    failure: Option<String>,
}

fn units(length: f64) -> i32 {
    (length * SUBPIXELS).round() as i32
}

fn rgba([red, green, blue]: Rgb, opacity: f64) -> RGBAColor {
    RGBAColor(red, green, blue, opacity)
}

fn filled(colour: Rgb, opacity: f64) -> ShapeStyle {
    ShapeStyle { color: rgba(colour, opacity), filled: true, stroke_width: 0 }
}

fn outlined(stroke: Stroke) -> ShapeStyle {
    ShapeStyle { color: rgba(stroke.colour, stroke.opacity), filled: false, stroke_width: units(stroke.width) as u32 }
}

fn at(Pixel { x, y }: Pixel) -> (i32, i32) {
    (units(x), units(y))
}

fn along(path: &[Pixel]) -> Vec<(i32, i32)> {
    path.iter().copied().map(at).collect()
}

impl<S: Surface> Painter<S> {
    pub fn new(surface: &Rc<RefCell<S>>, top: f64, size: Size) -> Self {
        let area = DrawingArea::from(surface).shrink((0, units(top)), (units(size[0]), units(size[1])));
        Self { surface: surface.clone(), area, top, size, failure: None }
    }

    pub fn finish(self) -> Result<(), String> {
        self.failure.map_or(Ok(()), Err)
    }

    fn draw<E: Drawable<S>>(&mut self, element: &E)
    where
        for<'a> &'a E: PointCollection<'a, (i32, i32)>,
    {
        if let Err(error) = self.area.draw(element) {
            self.failure.get_or_insert_with(|| error.to_string());
        }
    }

    fn holds(&self, Pixel { x, y }: Pixel) -> bool {
        (0.0..=self.size[0]).contains(&x) && (0.0..=self.size[1]).contains(&y)
    }

    /// Without a raster, dots that would hide one another are drawn once, which bounds the file's size.
    fn dots_as_circles(&mut self, styles: &[DotStyle], dots: &mut dyn Iterator<Item = Dot>) {
        let [columns, rows] = self.size.map(|length| length as usize / 2 + 1);
        let mut topmost = vec![usize::MAX; columns * rows];
        for (centre, style) in dots {
            let cell = centre.y as usize / 2 * columns + centre.x as usize / 2;
            if self.holds(centre) && std::mem::replace(&mut topmost[cell], style) != style {
                let DotStyle { radius, colour, opacity, rim } = styles[style];
                self.disc(centre, radius, colour, opacity);
                rim.into_iter().for_each(|rim| self.ring(centre, radius - 0.5, Stroke::new(rim, 1.0)));
            }
        }
    }
}

impl<S: Surface> Paint for Painter<S> {
    fn size(&self) -> Size {
        self.size
    }

    fn fill(&mut self, polygon: &[Pixel], colour: Rgb, opacity: f64) {
        if !polygon.is_empty() {
            self.draw(&Polygon::new(along(polygon), filled(colour, opacity)));
        }
    }

    fn line(&mut self, path: &[Pixel], stroke: Stroke) {
        let is_dashing = stroke.dash.is_some() && self.surface.borrow_mut().set_dash(stroke.dash);
        for piece in clip_path(&thinned(path), self.size) {
            let parts = stroke.dash.filter(|_| !is_dashing).map(|pattern| dashes(&piece, pattern));
            for part in parts.unwrap_or_else(|| vec![piece]) {
                self.draw(&PathElement::new(along(&part), outlined(stroke)));
            }
        }
        if is_dashing {
            self.surface.borrow_mut().set_dash(None);
        }
    }

    fn disc(&mut self, centre: Pixel, radius: f64, colour: Rgb, opacity: f64) {
        if self.holds(centre) {
            self.draw(&Circle::new(at(centre), units(radius), filled(colour, opacity)));
        }
    }

    fn ring(&mut self, centre: Pixel, radius: f64, stroke: Stroke) {
        if stroke.dash.is_some() || radius > 40.0 {
            let sides = (radius as usize).clamp(24, 360);
            let corner = |index: usize| (index as f64 * std::f64::consts::TAU / sides as f64).sin_cos();
            let path: Vec<Pixel> =
                (0..=sides).map(corner).map(|(sin, cos)| centre.moved(radius * cos, radius * sin)).collect();
            self.line(&path, stroke);
        } else if self.holds(centre) {
            self.draw(&Circle::new(at(centre), units(radius), outlined(stroke)));
        }
    }

    fn text(&mut self, text: &str, position: Pixel, style: Type) {
        if self.holds(position) {
            let font = FontDesc::new(FontFamily::Name(FONT), style.size * SUBPIXELS * S::TEXT_SCALE, style.style);
            let set = font.color(&rgba(style.colour, 1.0)).pos(Pos::new(style.anchor, VPos::Center));
            // Control characters are not allowed in XML.
            self.draw(&Text::new(
                text.replace(|c: char| c.is_control() || c > '\u{fffd}' && c < '\u{10000}', " "),
                at(position),
                set,
            ));
        }
    }

    fn dots(&mut self, styles: &[DotStyle], dots: &mut dyn Iterator<Item = Dot>) {
        if !self.surface.borrow_mut().stamp(self.top, self.size, styles, dots) {
            self.dots_as_circles(styles, dots);
        }
    }

    fn image(&mut self, render: Render) -> bool {
        self.surface.borrow_mut().paste(self.top, self.size, render)
    }

    fn repeat(&mut self, reach: f64, places: &[(Pixel, usize)], mark: Mark) {
        let kinds = places.iter().map(|&(_, kind)| kind + 1).max().unwrap_or(0);
        let sheet = [kinds as f64, 1.0].map(|cells| cells * (2.0 * reach + 4.0));
        let is_worth_it = places.len() > FEWEST_COPIES && self.top == 0.0 && self.holds(sheet.into());
        let Some(ratio) = is_worth_it.then(|| self.surface.borrow_mut().open_sheet(sheet)).flatten() else {
            return places.iter().for_each(|&(centre, kind)| mark(self, centre, kind));
        };
        let half = (reach * ratio).ceil();
        (0..kinds)
            .for_each(|kind| mark(self, [(2 * kind + 1) as f64, 1.0].map(|halves| halves * half / ratio).into(), kind));
        // Whole device pixels keep the copies sharp.
        let corners = |&(centre, kind): &(Pixel, usize)| {
            [[2.0 * half * kind as f64, 0.0], [centre.x, centre.y].map(|place| (place * ratio).round() - half)]
        };
        if !self.surface.borrow_mut().copy_from_sheet(2.0 * half, &mut places.iter().map(corners)) {
            self.failure.get_or_insert_with(|| "The markers could not be drawn.".into());
        }
    }
}
