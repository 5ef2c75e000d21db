//! Many small dots, stamped into pixels. A canvas takes far longer to draw them as circles.
//!
//! The picture is cut into tiles, and a tile is stamped only when its dots have changed. In a drag, few have.

use super::paint::{Dot, DotStyle, mix};

/// A tile's side, in device pixels.
pub const TILE: usize = 64;

type Rgba = [u8; 4];

/// A dot's premultiplied pixels, row by row.
struct Sprite {
    side: usize,
    pixels: Vec<Rgba>,
}

impl Sprite {
    fn new(style: &DotStyle, ratio: f64) -> Self {
        let radius = style.radius * ratio;
        let side = (2.0 * radius).ceil() as usize;
        let pixel = |index: usize| {
            let [x, y] = [index % side, index / side].map(|place| place as f64 + 0.5 - side as f64 / 2.0);
            let depth = radius + 0.5 - (x * x + y * y).sqrt();
            let fill = style.rim.map_or(style.colour, |rim| mix(rim, style.colour, (depth - ratio).clamp(0.0, 1.0)));
            let alpha = depth.clamp(0.0, 1.0) * style.opacity;
            [fill[0], fill[1], fill[2], 255].map(|channel| (f64::from(channel) * alpha) as u8)
        };
        Self { side, pixels: (0..side * side).map(pixel).collect() }
    }

    fn stamp(&self, [left, top]: [isize; 2], tile: &mut [Rgba]) {
        let inside = |start: isize| (-start).max(0) as usize..self.side.min((TILE as isize - start) as usize);
        let columns = inside(left);
        for row in inside(top) {
            let under = &mut tile[row.wrapping_add_signed(top) * TILE + left.max(0) as usize..];
            for (under, over) in under.iter_mut().zip(&self.pixels[row * self.side..][columns.clone()]) {
                // Two channels at a time, in the halves of a word.
                let (below, keep) = (u32::from_le_bytes(*under), 256 - u32::from(over[3]));
                let faded = (((below & 0x00ff_00ff) * keep) >> 8 & 0x00ff_00ff)
                    | (((below >> 8 & 0x00ff_00ff) * keep) & 0xff00_ff00);
                *under = faded.wrapping_add(u32::from_le_bytes(*over)).to_le_bytes();
            }
        }
    }
}

/// A sprite's corner, measured from its tile's, and its style.
type Stamp = [i8; 3];

/// A transparent picture of dots, which remembers what each of its tiles holds.
#[derive(Default)]
pub struct Raster {
    look: ([usize; 2], f64, Vec<DotStyle>),
    tiles: Vec<Vec<Stamp>>,
}

impl Raster {
    /// Gives `put` the corner and the straight RGBA of each tile that differs from the last time. `size` is in device
    /// pixels, of which a CSS pixel has `ratio`. After a change of size, the picture is taken to be empty.
    pub fn update(
        &mut self,
        size: [usize; 2],
        ratio: f64,
        styles: &[DotStyle],
        dots: &mut dyn Iterator<Item = Dot>,
        put: &mut dyn FnMut([usize; 2], &[u8]),
    ) {
        let [columns, rows] = size.map(|length| length.div_ceil(TILE));
        if self.look.0 != size {
            self.tiles = vec![Vec::new(); columns * rows];
        }
        let sprites: Vec<Sprite> = styles.iter().map(|style| Sprite::new(style, ratio)).collect();
        let mut tiles: Vec<Vec<Stamp>> = self.tiles.iter().map(|old| Vec::with_capacity(old.len())).collect();
        for (centre, style) in dots {
            let side = sprites[style].side;
            let [left, top] = [centre.x, centre.y].map(|place| place * ratio - side as f64 / 2.0 + 0.5);
            if !(left >= 0.0 && top >= 0.0 && left < size[0] as f64 && top < size[1] as f64) {
                continue;
            }
            let [left, top] = [left as usize, top as usize];
            for row in top / TILE..rows.min((top + side).div_ceil(TILE)) {
                for column in left / TILE..columns.min((left + side).div_ceil(TILE)) {
                    let corner = [left.wrapping_sub(column * TILE), top.wrapping_sub(row * TILE)];
                    tiles[row * columns + column].push([corner[0] as i8, corner[1] as i8, style as i8]);
                }
            }
        }
        let look = (size, ratio, styles.to_vec());
        let is_restyled = look != self.look;
        for (index, (new, old)) in tiles.iter().zip(&self.tiles).enumerate() {
            if new != old || is_restyled && !new.is_empty() {
                put([index % columns * TILE, index / columns * TILE], pixels_of(new, &sprites).as_flattened());
            }
        }
        *self = Self { look, tiles };
    }
}

fn pixels_of(stamps: &[Stamp], sprites: &[Sprite]) -> Vec<Rgba> {
    let mut tile = vec![[0; 4]; TILE * TILE];
    for &[left, top, style] in stamps {
        sprites[style as usize].stamp([left.into(), top.into()], &mut tile);
    }
    for pixel in tile.iter_mut().filter(|pixel| pixel[3] != 0) {
        let gain = (255 << 16) / u32::from(pixel[3]) + 1;
        let straight = |channel: u8| ((u32::from(channel) * gain) >> 16).min(255) as u8;
        *pixel = [straight(pixel[0]), straight(pixel[1]), straight(pixel[2]), pixel[3]];
    }
    tile
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: usize = 3 * TILE;
    const ORANGE: DotStyle = DotStyle { radius: 2.0, colour: [200, 100, 0], opacity: 1.0, rim: None };

    /// Brings `image` up to date, and counts the tiles that it took.
    fn draw(raster: &mut Raster, image: &mut [Rgba], style: DotStyle, centres: &[[f64; 2]]) -> usize {
        let mut count = 0;
        raster.update(
            [SIDE; 2],
            2.0,
            &[style],
            &mut centres.iter().map(|&at| (at.into(), 0)),
            &mut |[left, top], bytes| {
                count += 1;
                for (row, pixels) in bytes.as_chunks().0.chunks(TILE).enumerate() {
                    image[(top + row) * SIDE + left..][..TILE].copy_from_slice(pixels);
                }
            },
        );
        count
    }

    #[test]
    fn a_dot_on_the_corner_of_four_tiles_is_whole_and_in_its_own_colour() {
        let mut image = vec![[0; 4]; SIDE * SIDE];
        assert_eq!(draw(&mut Raster::default(), &mut image, ORANGE, &[[32.5, 31.5], [-3.0, 1e9]]), 4);
        assert_eq!(image[63 * SIDE + 65], [200, 100, 0, 255]);
        let covered: f64 = image.iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum();
        assert!((covered - 16.0 * std::f64::consts::PI).abs() < 1.0, "{covered}");
    }

    #[test]
    fn updating_only_the_changed_tiles_equals_drawing_afresh() {
        let (mut raster, mut image) = (Raster::default(), vec![[0; 4]; SIDE * SIDE]);
        let blue = DotStyle { colour: [0, 0, 200], ..ORANGE };
        for (style, centres, tiles) in [
            (ORANGE, [[10.0, 10.0], [80.0, 80.0]], 2),
            (ORANGE, [[12.0, 10.0], [80.0, 80.0]], 1),
            (ORANGE, [[45.0, 10.0], [80.0, 80.0]], 2),
            (blue, [[45.0, 10.0], [80.0, 80.0]], 2),
        ] {
            assert_eq!(draw(&mut raster, &mut image, style, &centres), tiles);
            let mut fresh = vec![[0; 4]; SIDE * SIDE];
            draw(&mut Raster::default(), &mut fresh, style, &centres);
            assert!(image == fresh);
        }
    }
}
