//! The few marks that every figure is made of, and what a backend may offer for drawing them.

use std::ops::Range;

use plotters::prelude::{DrawingBackend, FontStyle};
use plotters::style::text_anchor::HPos;

use super::geometry::{Pixel, Size};

/// Backend units in a CSS pixel.
pub const SUBPIXELS: f64 = 16.0;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// `share` of `over` on top of `under`.
pub(super) fn mix(under: Rgb, over: Rgb, share: f64) -> Rgb {
    [0, 1, 2]
        .map(|channel| (f64::from(under[channel]) * (1.0 - share) + f64::from(over[channel]) * share).round() as u8)
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub colour: Rgb,
    pub width: f64,
    pub opacity: f64,
    /// The lengths of a dash and a gap.
    pub dash: Option<[f64; 2]>,
}

impl Stroke {
    pub fn new(colour: Rgb, width: f64) -> Self {
        Self { colour, width, opacity: 1.0, dash: None }
    }

    pub fn dashed(self, dash: f64, gap: f64) -> Self {
        Self { dash: Some([dash, gap]), ..self }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

/// How text is set. It is always centred vertically.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub colour: Rgb,
    pub size: f64,
    pub style: FontStyle,
    pub anchor: HPos,
}

impl Type {
    pub fn new(colour: Rgb, size: f64) -> Self {
        Self { colour, size, style: FontStyle::Normal, anchor: HPos::Center }
    }

    pub fn bold(self) -> Self {
        Self { style: FontStyle::Bold, ..self }
    }

    pub fn leading(self) -> Self {
        Self { anchor: HPos::Left, ..self }
    }

    pub fn trailing(self) -> Self {
        Self { anchor: HPos::Right, ..self }
    }

    /// An estimate, since plotters can only measure text through the host's document.
    pub fn width_of(self, text: &str) -> f64 {
        0.58 * self.size * text.chars().count() as f64
    }
}

/// The look of one kind of point in a dense scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DotStyle {
    /// In CSS pixels.
    pub radius: f64,
    /// The fill.
    pub colour: Rgb,
    /// From 0 to 1.
    pub opacity: f64,
    /// A thin rim.
    pub rim: Option<Rgb>,
}

/// A position in CSS pixels, and an index into a list of [`DotStyle`]s.
pub type Dot = (Pixel, usize);

/// Pixels to lay over a band.
pub struct Image {
    /// How many there are across and down.
    pub size: [usize; 2],
    /// Straight RGBA, row by row.
    pub pixels: Vec<[u8; 4]>,
    /// All other rows are blank, and would take as long to stretch.
    pub rows: Range<usize>,
}

/// Makes an [`Image`], given the device pixels in a CSS pixel.
pub type Render<'a> = &'a dyn Fn(f64) -> Image;

/// A plotters backend that measures in [`SUBPIXELS`], with the shortcuts that it may offer.
pub trait Surface: DrawingBackend {
    /// What to multiply font sizes by.
    const TEXT_SCALE: f64 = 1.0;

    /// Dashes all later lines, or stops. Says whether the backend can.
    fn set_dash(&mut self, _pattern: Option<[f64; 2]>) -> bool {
        false
    }

    /// Paints very many dots at once, on the band of this size that starts `_top` pixels down. Says whether the
    /// backend can; if not, it leaves the dots unread.
    fn stamp(&mut self, _top: f64, _size: Size, _styles: &[DotStyle], _dots: &mut dyn Iterator<Item = Dot>) -> bool {
        false
    }

    /// Stretches an image over the band of this size that starts `_top` pixels down. Says whether the backend can.
    fn paste(&mut self, _top: f64, _size: Size, _render: Render) -> bool {
        false
    }

    /// Sends all drawing to a blank sheet until [`Self::copy_from_sheet`]. Gives the device pixels in a CSS pixel, if
    /// the backend has sheets.
    fn open_sheet(&mut self, _size: Size) -> Option<f64> {
        None
    }

    /// Closes the sheet, and copies squares of it to the picture: each from one corner to another, in device pixels.
    fn copy_from_sheet(&mut self, _side: f64, _corners: &mut dyn Iterator<Item = [[f64; 2]; 2]>) -> bool {
        false
    }
}

/// Draws one kind of mark, by its index, around a centre.
pub(super) type Mark<'a> = &'a dyn Fn(&mut dyn Paint, Pixel, usize);

/// The drawing code sees only this, so it is compiled once for all backends.
pub(super) trait Paint {
    fn size(&self) -> Size;
    fn fill(&mut self, polygon: &[Pixel], colour: Rgb, opacity: f64);
    fn line(&mut self, path: &[Pixel], stroke: Stroke);
    fn disc(&mut self, centre: Pixel, radius: f64, colour: Rgb, opacity: f64);
    fn ring(&mut self, centre: Pixel, radius: f64, stroke: Stroke);
    fn text(&mut self, text: &str, at: Pixel, style: Type);
    fn dots(&mut self, styles: &[DotStyle], dots: &mut dyn Iterator<Item = Dot>);
    /// Lays an image over everything so far, if the backend takes images. Says whether it did.
    fn image(&mut self, render: Render) -> bool;
    /// Many marks of a few kinds, none wider than `reach` from its centre. Copies are far quicker than drawing each.
    fn repeat(&mut self, reach: f64, places: &[(Pixel, usize)], mark: Mark);

    fn rectangle(&mut self, from: Pixel, to: Pixel, colour: Rgb, opacity: f64) {
        self.fill(&[from, Pixel::new(to.x, from.y), to, Pixel::new(from.x, to.y)], colour, opacity);
    }

    fn background(&mut self, colour: Rgb) {
        self.rectangle(Pixel::ZERO, self.size().into(), colour, 1.0);
    }
}
