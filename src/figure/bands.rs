//! A figure as bands of one width, one under another, drawn on a surface or as SVG.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::backend::SVGBackend;

use super::paint::{Paint, SUBPIXELS, Surface};
use super::painter::Painter;

/// A band's height and its drawing.
pub(super) type Band<'a> = (f64, Box<dyn Fn(&mut dyn Paint) + 'a>);

pub(super) fn height_of(bands: &[Band]) -> f64 {
    bands.iter().map(|band| band.0).sum()
}

/// The error is the backend's.
pub(super) fn draw_bands<S: Surface>(surface: S, width: f64, bands: &[Band]) -> Result<(), String> {
    let (surface, mut top) = (Rc::new(RefCell::new(surface)), 0.0);
    for (height, draw) in bands {
        let mut painter = Painter::new(&surface, top, [width, *height]);
        draw(&mut painter);
        painter.finish()?;
        top += height;
    }
    Ok(())
}

pub(super) fn svg_of_bands(width: f64, bands: &[Band]) -> Result<String, String> {
    let size = [width, height_of(bands)];
    let [across, down] = size.map(|length| (length * SUBPIXELS) as u32);
    let mut svg = String::new();
    draw_bands(SVGBackend::with_string(&mut svg, (across, down)), width, bands)?;
    // The view box stays in subpixels, and the document gets its true size.
    Ok(svg.replacen(
        &format!(r#"width="{across}" height="{down}""#),
        &format!(r#"width="{}" height="{}""#, size[0], size[1]),
        1,
    ))
}

impl Surface for SVGBackend<'_> {
    /// plotters-svg divides every font size by this.
    const TEXT_SCALE: f64 = 1.24;
}
