//! The surface and its planes as pixels. A canvas takes far longer to fill them as thousands of polygons.
//!
//! A column of the picture shows one upright slice through the surface. It is painted from back to front, so that at
//! each pixel the heights only rise, and a plane goes in when the first surface above it arrives.

use wide::f32x4;

use super::camera::{Camera, Lift};
use super::terrain::{Colour, Terrain, blend, grey};
use crate::figure::geometry::{Pixel, Size};
use crate::figure::paint::Image;

/// Only soft colours are pixels, and all lines are drawn over them, so more pixels than this add nothing but time.
const MOST_PIXELS: f64 = 360_000.0;
const MOST_PIXELS_IN_A_DRAFT: f64 = 56_000.0;
/// How much darker the underside is.
const UNDERSIDE: f32 = 0.3;

/// A place on a slice: its row in the image, and its height and light.
#[derive(Clone, Copy)]
struct Sample {
    row: f32,
    surface: [f32; 2],
}

/// One column of the image, being painted.
struct Column<'a> {
    terrain: &'a Terrain,
    glass: Colour,
    /// The first and last row of each plane, from the lowest plane up.
    planes: Vec<[f32; 2]>,
    /// Each row's colour, and how many planes are in it.
    rows: Vec<(Colour, usize)>,
}

/// How much of a row lies between two fractional ones.
fn coverage(row: usize, [from, to]: [f32; 2]) -> f32 {
    let (top, bottom) = (row as f32, row as f32 + 1.0);
    (if to < bottom { to } else { bottom }) - (if from > top { from } else { top })
}

fn over(colour: Colour, under: Colour) -> Colour {
    colour + under * grey(1.0 - colour.as_array()[3])
}

impl Column<'_> {
    #[inline]
    fn add_planes(&mut self, row: usize, up_to: usize) {
        let (colour, done) = &mut self.rows[row];
        while *done < up_to {
            let covered = coverage(row, self.planes[*done]);
            if covered > 0.0 {
                *colour = over(self.glass * grey(covered), *colour);
            }
            *done += 1;
        }
    }

    /// Paints a stretch of the slice whose rows only rise, and so cover each pixel once.
    fn add_run(&mut self, run: &[Sample], shade: f32) {
        let (ends, mut next) = ([run[0].row, run[run.len() - 1].row], 1);
        for row in ends[0] as usize..(ends[1].ceil() as usize).min(self.rows.len()) {
            let middle = row as f32 + 0.5;
            while next + 1 < run.len() && run[next].row < middle {
                next += 1;
            }
            let (from, to) = (run[next - 1], run[next]);
            let share = ((middle - from.row) / (to.row - from.row + 1e-6)).clamp(0.0, 1.0);
            let [height, light] = blend(from.surface, to.surface, share);
            let storey = self.terrain.storey_of(height);
            self.add_planes(row, storey);
            let light = if shade > 0.0 { -0.4 * light - 2.0 * shade } else { light };
            self.rows[row].0 =
                over(self.terrain.colour(storey, [height, light]) * grey(coverage(row, ends)), self.rows[row].0);
        }
    }

    /// Cuts a slice where it folds. Where it comes forward and up the picture, its underside shows.
    fn add_slice(&mut self, slice: &mut [Sample]) {
        let mut start = 0;
        while start + 1 < slice.len() {
            let is_underside = |at: usize| slice[at + 1].row < slice[at].row;
            let turned = is_underside(start);
            let end = (start + 1..slice.len() - 1).find(|&at| is_underside(at) != turned).unwrap_or(slice.len() - 1);
            let run = &mut slice[start..=end];
            if turned {
                run.reverse();
                self.add_run(run, UNDERSIDE);
                run.reverse();
            } else {
                self.add_run(run, 0.0);
            }
            start = end;
        }
    }
}

/// The depths between which the line on the ground through `through`, towards the eye, is within `size`.
fn depths_within(size: Size, through: Pixel, camera: &Camera) -> [f64; 2] {
    let (mut far, mut near) = (f64::MIN, f64::MAX);
    for axis in 0..2 {
        let [a, b] = [0.0, size[axis]].map(|edge| (edge - through[axis]) / camera.forward[axis]);
        (far, near) = (far.max(a.min(b)), near.min(a.max(b)));
    }
    [far, near]
}

pub(super) fn render(terrain: &Terrain, camera: &Camera, glass: Colour, lift: Lift, ratio: f64) -> Image {
    let (figure, most_pixels) = (lift.size, if lift.draft { MOST_PIXELS_IN_A_DRAFT } else { MOST_PIXELS });
    let ratio = ratio.min((most_pixels / (figure[0] * figure[1])).sqrt());
    let size = figure.map(|length| (length * ratio).round().max(1.0) as usize);
    let rows_in_pixel = size[1] as f64 / figure[1];
    let row_of = |depth: f64, height: f32| (camera.y(depth, height.into()) * rows_in_pixel) as f32;
    let mut pixels = vec![[0; 4]; size[0] * size[1]];
    let mut column = Column { terrain, glass, planes: Vec::new(), rows: vec![(f32x4::ZERO, 0); size[1]] };
    let (mut slice, mut painted) = (Vec::new(), [size[1], 0]);
    for x in 0..size[0] {
        let through = camera.ground_at((x as f64 + 0.5) * figure[0] / size[0] as f64);
        let [far, near] = depths_within(terrain.size, through, camera);
        if far >= near {
            continue;
        }
        let count = ((near - far) / camera.step).ceil();
        let step = (near - far) / count;
        slice.clear();
        slice.extend((0..=count as u32).map(|index| {
            let depth = far + step * f64::from(index);
            let surface = terrain.at(camera.nearer(through, depth));
            Sample { row: row_of(depth, surface[0].clamp(-0.5, 1.5)), surface }
        }));
        column.planes.clear();
        column
            .planes
            .extend(terrain.storeys[1..].iter().map(|storey| [far, near].map(|depth| row_of(depth, storey.bottom))));
        column.add_slice(&mut slice);
        let ends = slice.iter().map(|sample| sample.row).chain(column.planes.as_flattened().iter().copied());
        let rows = ends.map(|row| row as usize);
        let (first, last) = rows.fold((usize::MAX, 0), |(first, last), row| (first.min(row), last.max(row)));
        painted = [painted[0].min(first), painted[1].max(last)];
        for row in first..size[1].min(last + 1) {
            column.add_planes(row, column.planes.len());
            let (colour, _) = std::mem::take(&mut column.rows[row]);
            let opacity = colour.as_array()[3];
            if opacity > 0.002 {
                let gain = f32x4::from_array([255.0 / opacity, 255.0 / opacity, 255.0 / opacity, 255.0]);
                let [red, green, blue, opacity] = (colour * gain).round_int().to_array();
                pixels[row * size[0] + x] = [red as u8, green as u8, blue as u8, opacity as u8];
            }
        }
    }
    // A blank row on each side lets the edge fade when the image is stretched.
    Image { size, pixels, rows: painted[0].saturating_sub(1)..size[1].min(painted[1] + 2) }
}
