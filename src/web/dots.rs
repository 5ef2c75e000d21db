//! A canvas that keeps a dense scene's dots from frame to frame.
//!
//! `putImageData` replaces pixels instead of blending them, so dots cannot be put on the picture itself.

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

use crate::figure::{Dot, DotStyle, Raster, TILE};

#[derive(Default)]
pub struct DotLayer {
    canvas: Option<OffscreenCanvas>,
    raster: Raster,
}

impl DotLayer {
    /// A canvas of `size` device pixels with just these dots on it.
    pub fn showing(
        &mut self,
        size: [u32; 2],
        ratio: f64,
        styles: &[DotStyle],
        dots: &mut dyn Iterator<Item = Dot>,
    ) -> Result<&OffscreenCanvas, JsValue> {
        let kept = self.canvas.take().filter(|canvas| [canvas.width(), canvas.height()] == size);
        if kept.is_none() {
            self.raster = Raster::default();
        }
        let canvas = kept.map_or_else(|| OffscreenCanvas::new(size[0], size[1]), Ok)?;
        let context: OffscreenCanvasRenderingContext2d =
            canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
        let mut outcome = Ok(());
        self.raster.update(size.map(|length| length as usize), ratio, styles, dots, &mut |[left, top], bytes| {
            let put = ImageData::new_with_u8_clamped_array(Clamped(bytes), TILE as u32)
                .and_then(|tile| context.put_image_data(&tile, left as f64, top as f64));
            outcome = std::mem::replace(&mut outcome, Ok(())).and(put);
        });
        outcome.map(|()| &*self.canvas.insert(canvas))
    }
}
