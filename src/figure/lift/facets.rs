//! The surface and its planes as polygons, for a backend without pixels: storey by storey, each from back to front.

use super::camera::Camera;
use super::terrain::{Colour, Terrain};
use crate::figure::geometry::{Pixel, between};
use crate::figure::paint::Paint;

/// How many facets lie along each side.
const FACETS: usize = 48;

/// A place on the ground, and the height over it.
type Corner = (Pixel, f32);

/// The part of a polygon on one side of a height: above it for a `side` of 1, and below for -1.
fn cut(polygon: &[Corner], level: f32, side: f32) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [is_kept, is_next_kept] = [from.1, to.1].map(|height| side * (height - level) >= 0.0);
        kept.extend(is_kept.then_some(from));
        if is_kept != is_next_kept {
            kept.push((between(from.0, to.0, ((level - from.1) / (to.1 - from.1)).into()), level));
        }
    }
    kept
}

fn fill(paint: &mut dyn Paint, camera: &Camera, polygon: &[Corner], colour: Colour) {
    let [red, green, blue, opacity] = colour.to_array();
    if opacity > 0.01 {
        let corners: Vec<Pixel> = polygon.iter().map(|&(ground, height)| camera.pixel(ground, height.into())).collect();
        paint.fill(&corners, [red, green, blue].map(|channel| (255.0 * channel / opacity) as u8), opacity.into());
    }
}

pub(super) fn draw(paint: &mut dyn Paint, terrain: &Terrain, camera: &Camera, glass: Colour) {
    let from_back = |index: usize, axis: usize| if camera.forward[axis] < 0.0 { FACETS - 1 - index } else { index };
    let square = |corner: [usize; 2], side: usize| {
        [[0, 0], [side, 0], [side, side], [0, side]]
            .map(|step| Pixel::from_fn(|axis| terrain.size[axis] * (corner[axis] + step[axis]) as f64 / FACETS as f64))
    };
    for (index, storey) in terrain.storeys.iter().enumerate() {
        if index > 0 {
            fill(paint, camera, &square([0, 0], FACETS).map(|ground| (ground, storey.bottom)), glass);
        }
        for facet in 0..FACETS * FACETS {
            let grounds = square([from_back(facet % FACETS, 0), from_back(facet / FACETS, 1)], 1);
            let whole = grounds.map(|ground| (ground, terrain.at(ground)[0]));
            let part = cut(&cut(&whole, storey.bottom.max(0.0), 1.0), storey.top.min(1.0), -1.0);
            if !part.is_empty() {
                let height = part.iter().map(|corner| corner.1).sum::<f32>() / part.len() as f32;
                let [_, light] = terrain.at(between(grounds[0], grounds[2], 0.5));
                fill(paint, camera, &part, terrain.colour(index, [height, light]));
            }
        }
    }
}
