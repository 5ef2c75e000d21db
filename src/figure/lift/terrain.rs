//! The surface `g(x)` as heights on a grid, with its light and its colours.

use wide::f32x4;

use super::camera::Camera;
use crate::figure::field::Field;
use crate::figure::geometry::{Pixel, Size};
use crate::figure::paint::Rgb;
use crate::figure::picture::Theme;
use crate::order::sort_by;
use crate::svm::Classifier;

/// The lowest score on show floats this high, so that the plane shows under it.
const HOVER: f64 = 0.14;
/// The surface is followed beyond the points' scores by at most this share of their range, and then fades out.
const OVERSHOOT: f64 = 0.4;
/// The height over which it fades.
const FADE: f32 = 0.12;
/// How much of its class's colour the surface takes: on a threshold, and from the margin on. On dark paper it
/// takes more, or it would look muddy.
const LIGHT_TINTS: [f32; 2] = [0.34, 0.58];
const DARK_TINTS: [f32; 2] = [0.52, 0.78];
/// A little shows through, so that nothing behind a hill is quite lost.
const OPACITY: f32 = 0.9;
/// Towards the light: to the right, towards the eye, and up.
const LIGHT: [f64; 3] = [-0.58, 0.28, 0.765];
/// Heights this close count as touching, since the grid is only so fine.
const TOUCHING: f64 = 0.004;

/// Red, green, blue and opacity from 0 to 1, with the colour multiplied by the opacity.
pub(super) type Colour = f32x4;

pub(super) fn colour_of([red, green, blue]: Rgb) -> Colour {
    f32x4::from_array([red, green, blue, 255].map(|channel| f32::from(channel) / 255.0))
}

/// One value in every channel. Arithmetic with a plain number would fill them in a loop, which the embed would run.
#[inline(always)]
pub(super) fn grey(value: f32) -> Colour {
    f32x4::from_array([value, value, value, value])
}

/// A height and a light between two others.
#[inline(always)]
pub(super) fn blend(from: [f32; 2], to: [f32; 2], share: f32) -> [f32; 2] {
    [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]
}

/// The heights between two neighbouring thresholds, in which one class is predicted.
pub(super) struct Storey {
    pub bottom: f32,
    pub top: f32,
    colour: Colour,
}

pub(super) struct Terrain {
    pub size: Size,
    pub shape: [usize; 2],
    /// The grid's cells in one of the ground's pixels.
    density: [f64; 2],
    /// Row by row, each node's height, and how much lighter than level ground it is.
    nodes: Vec<[f32; 2]>,
    /// The scores at the heights [`HOVER`] and 1.
    pub range: [f64; 2],
    /// The whole height in scores, and so in margins.
    span: f32,
    /// The heights at which the surface has faded out. One that it never reaches is far away.
    ends: [f32; 2],
    /// From the lowest up. A threshold's plane lies between each two.
    pub storeys: Vec<Storey>,
    paper: Colour,
    tints: [f32; 2],
}

impl Terrain {
    /// `field` covers a ground of `size`, and the heights must hold all of `scores`.
    pub fn new(
        model: &Classifier,
        field: &Field,
        size: Size,
        scores: [f64; 2],
        camera: &Camera,
        theme: &Theme,
    ) -> Self {
        let ([lowest, highest], spare) = (field.range(), OVERSHOOT * (scores[1] - scores[0]));
        let range = [lowest.clamp(scores[0] - spare, scores[0]), highest.clamp(scores[1], scores[1] + spare)];
        let ends = [if lowest < range[0] { HOVER as f32 } else { -1.0 }, if highest > range[1] { 1.0 } else { 2.0 }];
        let tints = if theme.paper[1] < 128 { DARK_TINTS } else { LIGHT_TINTS };
        let density = [0, 1].map(|axis| (field.shape()[axis] - 1) as f64 / size[axis]);
        let span = ((range[1] - range[0]) / (1.0 - HOVER)) as f32;
        let (nodes, storeys) = Default::default();
        let mut terrain = Self {
            size,
            shape: field.shape(),
            density,
            span,
            nodes,
            range,
            ends,
            storeys,
            paper: colour_of(theme.paper),
            tints,
        };
        terrain.nodes = terrain.lit_nodes(field, camera);
        let mut levels: Vec<f64> = model.thresholds.iter().map(|b| b.value).chain([f64::MIN, f64::MAX]).collect();
        sort_by(&mut levels, f64::total_cmp);
        let storey = |pair: &[f64]| Storey {
            bottom: terrain.height_of(pair[0]) as f32,
            top: terrain.height_of(pair[1]) as f32,
            colour: colour_of(theme.class(model.class_for(pair[0] / 2.0 + pair[1] / 2.0))),
        };
        terrain.storeys = levels.windows(2).map(storey).collect();
        terrain
    }

    fn lit_nodes(&self, field: &Field, camera: &Camera) -> Vec<[f32; 2]> {
        let [columns, rows] = self.shape;
        let height = |column: usize, row: usize| self.height_of(field.node(column, row));
        let [sin, cos] = camera.forward;
        let light = [LIGHT[0] * cos + LIGHT[1] * sin, LIGHT[1] * cos - LIGHT[0] * sin];
        let steepness = self.density.map(|density| camera.tall * density);
        let node = |index: usize| {
            let (column, row) = (index % columns, index / columns);
            let (left, right) = (column.saturating_sub(1), (column + 1).min(columns - 1));
            let (above, below) = (row.saturating_sub(1), (row + 1).min(rows - 1));
            let across = steepness[0] * (height(right, row) - height(left, row)) / (right - left) as f64;
            let down = steepness[1] * (height(column, below) - height(column, above)) / (below - above) as f64;
            let lit = (LIGHT[2] - across * light[0] - down * light[1]) / (1.0 + across * across + down * down).sqrt();
            [height(column, row) as f32, (lit - LIGHT[2]) as f32]
        };
        (0..columns * rows).map(node).collect()
    }

    /// Far beyond the range, heights are held where `f32` still has their digits.
    pub fn height_of(&self, score: f64) -> f64 {
        (HOVER + (1.0 - HOVER) * (score - self.range[0]) / (self.range[1] - self.range[0])).clamp(-1e3, 1e3)
    }

    /// Whether any of the surface shows at a height.
    pub fn shows(&self, height: f64) -> bool {
        (self.ends[0] + FADE / 2.0..self.ends[1] - FADE / 2.0).contains(&(height as f32))
    }

    /// The height and the light over a place on the ground.
    #[inline]
    pub fn at(&self, ground: Pixel) -> [f32; 2] {
        let place = |axis: usize| {
            let place = (ground[axis] * self.density[axis]) as f32;
            let cell = (place as usize).min(self.shape[axis] - 2);
            (cell, place - cell as f32)
        };
        let ((column, right), (row, down)) = (place(0), place(1));
        let along = |row: usize| {
            let start = row * self.shape[0] + column;
            blend(self.nodes[start], self.nodes[start + 1], right)
        };
        blend(along(row), along(row + 1), down)
    }

    pub fn holds(&self, ground: Pixel) -> bool {
        (0.0..=self.size[0]).contains(&ground.x) && (0.0..=self.size[1]).contains(&ground.y)
    }

    /// Whether the line of sight from a place passes through the surface.
    pub fn hides(&self, mut ground: Pixel, mut height: f64, camera: &Camera) -> bool {
        let climb = camera.step * camera.foreshortened / camera.upright;
        let mut was_under = None;
        loop {
            (ground, height) = (camera.nearer(ground, camera.step), height + climb);
            if height > 1.0 || !self.holds(ground) {
                return false;
            }
            let cover = f64::from(self.at(ground)[0]) - height;
            let is_under = cover > 0.0;
            if cover.abs() > TOUCHING && was_under.replace(is_under) == Some(!is_under) && self.shows(height) {
                return true;
            }
        }
    }

    #[inline]
    pub fn storey_of(&self, height: f32) -> usize {
        self.storeys.iter().take_while(|storey| storey.top <= height).count().min(self.storeys.len() - 1)
    }

    #[inline]
    pub fn colour(&self, storey: usize, [height, light]: [f32; 2]) -> Colour {
        let Storey { bottom, top, colour } = self.storeys[storey];
        let within = |value: f32| value.clamp(0.0, 1.0);
        // `min` also looks for NaN, which WebAssembly is slow at.
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        let depth = within(lesser(height - bottom, top - height) * self.span);
        // Shade is a deeper colour as much as a darker one, which keeps it from looking grey.
        let tint =
            self.tints[0] + (self.tints[1] - self.tints[0]) * depth - 0.6 * (1.0 - self.tints[1]) * lesser(light, 0.0);
        let base = self.paper + (colour - self.paper) * grey(tint);
        let towards =
            if light < 0.0 { f32x4::from_array([0.0, 0.0, 0.04, 1.0]) } else { colour * grey(0.3) + grey(0.7) };
        let strength = if light < 0.0 { -0.24 * light } else { 5.5 * light * light };
        let opacity = OPACITY * within(lesser(height - self.ends[0], self.ends[1] - height) * (1.0 / FADE));
        (base + (towards - base) * grey(strength)) * grey(opacity)
    }
}
