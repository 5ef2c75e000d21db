//! plotters-canvas, made sharp and quick: subpixel coordinates, the device's pixel ratio, true dashes, stamped dots.

use js_sys::Array;
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{
    CanvasRenderingContext2d, HtmlCanvasElement, ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d,
};

use crate::figure::{Dot, DotStyle, SUBPIXELS, Size, Surface, stamp_dots};

type Drawn = Result<(), DrawingErrorKind<<CanvasBackend as DrawingBackend>::ErrorType>>;

pub struct SharpCanvas {
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
    size: Size,
    ratio: f64,
}

impl SharpCanvas {
    /// Gives the canvas `ratio` device pixels for each of `size`'s CSS pixels.
    pub fn new(canvas: HtmlCanvasElement, size: Size, ratio: f64) -> Option<Self> {
        let [width, height] = size.map(|length| (length * ratio).round().max(1.0) as u32);
        if (canvas.width(), canvas.height()) != (width, height) {
            canvas.set_width(width);
            canvas.set_height(height);
        }
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context.reset_transform().ok()?;
        // Clearing lets the browser drop the last frame's recorded drawing.
        context.clear_rect(0.0, 0.0, width.into(), height.into());
        context.scale(ratio / SUBPIXELS, ratio / SUBPIXELS).ok()?;
        Some(Self { backend: CanvasBackend::with_canvas_object(canvas)?, context, size, ratio })
    }

    /// `putImageData` replaces pixels, so the dots reach the picture through a second canvas.
    fn overlay(&self, image: &[[u8; 4]], width: u32, top: f64) -> Result<(), JsValue> {
        let data = ImageData::new_with_u8_clamped_array(Clamped(image.as_flattened()), width)?;
        let layer = OffscreenCanvas::new(width, data.height())?;
        let context: OffscreenCanvasRenderingContext2d =
            layer.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
        context.put_image_data(&data, 0.0, 0.0)?;
        self.context.save();
        self.context.reset_transform()?;
        let drawn = self.context.draw_image_with_offscreen_canvas(&layer, 0.0, (top * self.ratio).round());
        self.context.restore();
        drawn
    }
}

impl Surface for SharpCanvas {
    fn set_dash(&mut self, pattern: Option<[f64; 2]>) -> bool {
        let lengths: Array = pattern.into_iter().flatten().map(|length| JsValue::from(length * SUBPIXELS)).collect();
        self.context.set_line_dash(&lengths).is_ok()
    }

    fn stamp(&mut self, top: f64, size: Size, styles: &[DotStyle], dots: &mut dyn Iterator<Item = Dot>) -> bool {
        let [width, height] = size.map(|length| (length * self.ratio).round().max(1.0) as usize);
        let mut image = vec![[0; 4]; width * height];
        stamp_dots(&mut image, width, self.ratio, styles, dots);
        self.overlay(&image, width as u32, top).is_ok()
    }
}

impl DrawingBackend for SharpCanvas {
    type ErrorType = <CanvasBackend as DrawingBackend>::ErrorType;

    fn get_size(&self) -> (u32, u32) {
        self.size.map(|length| (length * SUBPIXELS).ceil() as u32).into()
    }

    fn ensure_prepared(&mut self) -> Drawn {
        self.backend.ensure_prepared()
    }

    fn present(&mut self) -> Drawn {
        self.backend.present()
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.backend.draw_pixel(point, colour)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.backend.draw_path(path, style)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.backend.fill_polygon(path, style)
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, fill: bool) -> Drawn {
        self.backend.draw_circle(centre, radius, style, fill)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, position: BackendCoord) -> Drawn {
        self.backend.draw_text(text, style, position)
    }
}
