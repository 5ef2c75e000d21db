//! Many small dots, stamped into pixels. A canvas takes far longer to draw them as circles.

use super::paint::{Dot, DotStyle};

/// A dot's premultiplied RGBA pixels, row by row.
struct Sprite {
    side: usize,
    pixels: Vec<[u8; 4]>,
}

impl Sprite {
    fn new(style: &DotStyle, ratio: f64) -> Self {
        let radius = style.radius * ratio;
        let side = (2.0 * radius).ceil() as usize;
        let pixel = |index: usize| {
            let [x, y] = [index % side, index / side].map(|place| place as f64 + 0.5 - side as f64 / 2.0);
            let depth = radius + 0.5 - (x * x + y * y).sqrt();
            let fill = style
                .rim
                .map_or(style.colour, |rim| super::paint::mix(rim, style.colour, (depth - ratio).clamp(0.0, 1.0)));
            let alpha = depth.clamp(0.0, 1.0) * style.opacity;
            [fill[0], fill[1], fill[2], 255].map(|channel| (f64::from(channel) * alpha) as u8)
        };
        Self { side, pixels: (0..side * side).map(pixel).collect() }
    }
}

/// Fills `image`, `width` device pixels wide, with straight RGBA. `ratio` is device pixels to a CSS pixel.
pub fn stamp_dots(
    image: &mut [[u8; 4]],
    width: usize,
    ratio: f64,
    styles: &[DotStyle],
    dots: &mut dyn Iterator<Item = Dot>,
) {
    let sprites: Vec<Sprite> = styles.iter().map(|style| Sprite::new(style, ratio)).collect();
    let height = image.len() / width;
    for (centre, style) in dots {
        let Sprite { side, pixels } = &sprites[style];
        let [left, top] = centre.map(|place| place * ratio - *side as f64 / 2.0 + 0.5);
        if left < 0.0 || top < 0.0 || left + *side as f64 >= width as f64 || top + *side as f64 >= height as f64 {
            continue;
        }
        let corner = top as usize * width + left as usize;
        for (row, sprite_row) in pixels.chunks_exact(*side).enumerate() {
            for (under, over) in image[corner + row * width..][..*side].iter_mut().zip(sprite_row) {
                // Two channels at a time, in the halves of a word.
                let (below, keep) = (u32::from_le_bytes(*under), 256 - u32::from(over[3]));
                let faded = (((below & 0x00ff_00ff) * keep) >> 8 & 0x00ff_00ff)
                    | (((below >> 8 & 0x00ff_00ff) * keep) & 0xff00_ff00);
                *under = faded.wrapping_add(u32::from_le_bytes(*over)).to_le_bytes();
            }
        }
    }
    for pixel in image.iter_mut().filter(|pixel| pixel[3] != 0) {
        let gain = 255.0 / f32::from(pixel[3]);
        *pixel = [
            (f32::from(pixel[0]) * gain) as u8,
            (f32::from(pixel[1]) * gain) as u8,
            (f32::from(pixel[2]) * gain) as u8,
            pixel[3],
        ];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_lands_at_device_resolution_in_its_own_colour() {
        let mut image = vec![[0; 4]; 40 * 40];
        let style = DotStyle { radius: 2.0, colour: [200, 100, 0], opacity: 1.0, rim: None };
        stamp_dots(&mut image, 40, 2.0, &[style], &mut [([10.0, 5.0], 0), ([-3.0, 1e9], 0)].into_iter());
        assert_eq!(image[10 * 40 + 20], [200, 100, 0, 255]);
        let covered: f64 = image.iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum();
        assert!((covered - 16.0 * std::f64::consts::PI).abs() < 1.0, "{covered}");
    }
}
