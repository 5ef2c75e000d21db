//! Results to pictures, over any plotters backend: the screen, PNG and SVG share all of this code.

mod boundaries;
mod field;
mod geometry;
mod labels;
mod legend;
mod marks;
mod paint;
mod painter;
mod picture;
mod plot;
mod points;
mod raster;
mod ruler;
mod study;

use std::cell::RefCell;
use std::rc::Rc;

pub use geometry::{Pixel, Size, Viewport};
use legend::Legend;
use paint::Paint;
pub use paint::{Dot, DotStyle, Rgb, SUBPIXELS, Surface};
use painter::Painter;
pub use picture::{Ghost, Layer, Look, Picture, Theme};
use plotters::backend::SVGBackend;
pub use raster::{Raster, TILE};
pub use ruler::point_on_ruler;

/// What to draw of a picture.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// The plot.
    Plot,
    /// The score ruler.
    Ruler,
    /// The plot, the ruler if its layer is on, and a legend that ends with this caption.
    Whole(&'a str),
}

type Band<'a> = (f64, Box<dyn Fn(&mut dyn Paint) + 'a>);

impl Part<'_> {
    /// The height and drawing of each band, from the top.
    fn bands<'a>(self, picture: &'a Picture, look: &'a Look) -> Vec<Band<'a>> {
        let plot: Band = (look.viewport.size[1], Box::new(|paint| plot::draw(paint, picture, look)));
        let ruler: Band = (look.ruler_height, Box::new(|paint| ruler::draw(paint, picture, look)));
        match self {
            Self::Plot => vec![plot],
            Self::Ruler => vec![ruler],
            Self::Whole(caption) => {
                let legend = Legend::new(picture, look, caption);
                let legend: Band = (legend.height, Box::new(move |paint| legend.draw(paint, look)));
                [Some(plot), look.has(Layer::Ruler).then_some(ruler), Some(legend)].into_iter().flatten().collect()
            }
        }
    }

    /// Its size in CSS pixels.
    pub fn size(self, picture: &Picture, look: &Look) -> Size {
        [look.viewport.size[0], self.bands(picture, look).iter().map(|band| band.0).sum()]
    }

    /// Draws on a surface of that size. The error is the backend's.
    pub fn draw<S: Surface>(self, surface: S, picture: &Picture, look: &Look) -> Result<(), String> {
        let (surface, mut top) = (Rc::new(RefCell::new(surface)), 0.0);
        for (height, draw) in self.bands(picture, look) {
            let mut painter = Painter::new(&surface, top, [look.viewport.size[0], height]);
            draw(&mut painter);
            painter.finish()?;
            top += height;
        }
        Ok(())
    }

    /// Draws as an SVG document.
    pub fn svg(self, picture: &Picture, look: &Look) -> Result<String, String> {
        let size = self.size(picture, look);
        let [width, height] = size.map(|length| (length * SUBPIXELS) as u32);
        let mut svg = String::new();
        self.draw(SVGBackend::with_string(&mut svg, (width, height)), picture, look)?;
        // The view box stays in subpixels, and the document gets its true size.
        Ok(svg.replacen(
            &format!(r#"width="{width}" height="{height}""#),
            &format!(r#"width="{}" height="{}""#, size[0], size[1]),
            1,
        ))
    }
}

impl Surface for SVGBackend<'_> {
    /// plotters-svg divides every font size by this.
    const TEXT_SCALE: f64 = 1.24;
}
