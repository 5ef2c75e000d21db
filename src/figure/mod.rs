//! Results to pictures, over any plotters backend: the screen, PNG and SVG share all of this code.

mod arrow;
mod bands;
mod boundaries;
mod bump;
pub mod chart;
mod field;
mod geometry;
mod labels;
mod legend;
mod lift;
mod marks;
mod paint;
mod painter;
mod picture;
mod plot;
mod points;
mod raster;
mod reach;
mod ruler;
mod slabs;
mod study;
mod test_points;

use bands::{Band, draw_bands, height_of, svg_of_bands};
pub use geometry::{Pixel, Size, Viewport};
use legend::Legend;
pub use lift::{Lift, point_in_lift};
pub use paint::{Dot, DotStyle, Image, Render, Rgb, SUBPIXELS, Surface};
pub use picture::{ClassMap, Ghost, Layer, Look, Picture, Reduction, TestMarks, Theme};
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
    /// The points on the surface of their scores.
    Lift(Lift),
    /// The same over a legend that ends with this caption.
    WholeLift(Lift, &'a str),
}

impl Part<'_> {
    /// The height and drawing of each band, from the top.
    fn bands<'a>(self, picture: &'a Picture, look: &'a Look) -> Vec<Band<'a>> {
        let plot: Band = (look.viewport.size[1], Box::new(|paint| plot::draw(paint, picture, look)));
        let ruler: Band = (look.ruler_height, Box::new(|paint| ruler::draw(paint, picture, look)));
        match self {
            Self::Plot => vec![plot],
            Self::Ruler => vec![ruler],
            Self::Lift(lift) => vec![(lift.size[1], Box::new(move |paint| lift::draw(paint, picture, look, lift)))],
            Self::WholeLift(lift, caption) => {
                let layers = look.layers.iter().copied().filter(|layer| Lift::LAYERS.contains(layer)).collect();
                let key = Look { viewport: Viewport { size: lift.size, ..look.viewport }, layers, ..look.clone() };
                let legend = Legend::new(&Picture { ghosts: Vec::new(), ..picture.clone() }, &key, caption);
                let mut bands = Self::Lift(lift).bands(picture, look);
                bands.push((legend.height, Box::new(move |paint| legend.draw(paint, look))));
                bands
            }
            Self::Whole(caption) => {
                let legend = Legend::new(picture, look, caption);
                let legend: Band = (legend.height, Box::new(move |paint| legend.draw(paint, look)));
                [Some(plot), look.has(Layer::Ruler).then_some(ruler), Some(legend)].into_iter().flatten().collect()
            }
        }
    }

    fn width(self, look: &Look) -> f64 {
        match self {
            Self::Lift(lift) | Self::WholeLift(lift, _) => lift.size[0],
            Self::Plot | Self::Ruler | Self::Whole(_) => look.viewport.size[0],
        }
    }

    /// Its size in CSS pixels.
    pub fn size(self, picture: &Picture, look: &Look) -> Size {
        [self.width(look), height_of(&self.bands(picture, look))]
    }

    /// Draws on a surface of that size. The error is the backend's.
    pub fn draw<S: Surface>(self, surface: S, picture: &Picture, look: &Look) -> Result<(), String> {
        draw_bands(surface, self.width(look), &self.bands(picture, look))
    }

    /// Draws as an SVG document.
    pub fn svg(self, picture: &Picture, look: &Look) -> Result<String, String> {
        svg_of_bands(self.width(look), &self.bands(picture, look))
    }
}
