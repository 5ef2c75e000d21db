//! A parallel projection, seen from above. So parallel planes stay parallel, and on any line of sight, higher is nearer.

use serde::Deserialize;
use ts_rs::TS;

use crate::figure::geometry::{Pixel, Size};
use crate::figure::picture::Layer;

/// The lowest tilt, in radians. Any lower, and the planes are seen edge on.
const LOWEST_TILT: f64 = 0.06;
/// Room for labels beside the box, and above and below it, in CSS pixels.
const ROOM: Size = [26.0, 16.0];
/// The box is as tall as fills the figure at this tilt, within these multiples of half the ground's diagonal.
const TALLNESS: (f64, [f64; 2]) = (0.45, [0.75, 1.4]);
/// In the ground's pixels.
const STEP: f64 = 6.0;
const STEP_IN_A_DRAFT: f64 = 10.0;

/// How the lift is seen.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
pub struct Lift {
    /// The figure's size.
    pub size: Size,
    /// How far the plane is turned clockwise, in radians.
    pub turn: f64,
    /// How far the eye is above the plane, in radians. At a right angle it sees the flat plot.
    pub tilt: f64,
    /// From 0, where all lies in the plane, to 1, where all is at the height of its score.
    pub rise: f64,
    /// Whether it is on the move, when speed matters more than a sharp surface.
    pub draft: bool,
}

impl Lift {
    /// The layers that it obeys. The surface itself is always drawn.
    pub const LAYERS: [Layer; 3] = [Layer::Thresholds, Layer::Margins, Layer::SupportVectors];
}

/// From the ground, which has the pixels of a flat plot, and a height from 0 to 1, to the figure's pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    /// Where the ground's middle is drawn.
    centre: Pixel,
    middle: Pixel,
    /// The direction on the ground towards the eye.
    pub forward: [f64; 2],
    /// The figure's pixels to the right, for one of the ground's.
    scale: f64,
    /// The figure's pixels down, for one of the ground's towards the eye.
    pub foreshortened: f64,
    /// The figure's pixels up, for the whole height.
    pub upright: f64,
    /// The whole height in the ground's pixels.
    pub tall: f64,
    pub rise: f64,
    /// The length of a step along the ground, where a slice, a line or a line of sight is followed.
    pub step: f64,
}

impl Camera {
    /// The box fits the figure at every turn, so that turning never zooms.
    pub fn new(lift: Lift, ground: Size, zoom: f64) -> Self {
        let radius = (ground[0] * ground[0] + ground[1] * ground[1]).sqrt() / 2.0;
        let [width, height] = [0, 1].map(|axis| (lift.size[axis] - 2.0 * ROOM[axis] * zoom).max(1.0));
        let (usual_tilt, [lowest, highest]) = TALLNESS;
        let tall = radius * (2.0 * (height / width - usual_tilt.sin()) / usual_tilt.cos()).clamp(lowest, highest);
        let (sin, cos) = lift.tilt.clamp(LOWEST_TILT, std::f64::consts::FRAC_PI_2).sin_cos();
        let rise = lift.rise.clamp(0.0, 1.0);
        let scale = (width / (2.0 * radius)).min(height / (2.0 * radius * sin + tall * cos));
        let upright = scale * tall * rise * cos;
        Self {
            centre: Pixel::new(lift.size[0] / 2.0, (lift.size[1] + upright) / 2.0),
            middle: Pixel::from_fn(|axis| ground[axis] / 2.0),
            forward: lift.turn.sin_cos().into(),
            scale,
            foreshortened: scale * sin,
            upright,
            tall: tall * rise,
            rise,
            step: if lift.draft { STEP_IN_A_DRAFT } else { STEP },
        }
    }

    /// How far a place on the ground is towards the eye from the middle.
    pub fn depth(&self, ground: Pixel) -> f64 {
        (ground.x - self.middle.x) * self.forward[0] + (ground.y - self.middle.y) * self.forward[1]
    }

    pub fn pixel(&self, ground: Pixel, height: f64) -> Pixel {
        let across = (ground.x - self.middle.x) * self.forward[1] - (ground.y - self.middle.y) * self.forward[0];
        Pixel::new(self.centre.x + self.scale * across, self.y(self.depth(ground), height))
    }

    pub fn y(&self, depth: f64, height: f64) -> f64 {
        self.centre.y + self.foreshortened * depth - self.upright * height
    }

    /// The place of depth 0 on the ground that is drawn at this `x`.
    pub fn ground_at(&self, x: f64) -> Pixel {
        let across = (x - self.centre.x) / self.scale;
        self.middle.moved(across * self.forward[1], -across * self.forward[0])
    }

    pub fn nearer(&self, ground: Pixel, by: f64) -> Pixel {
        ground.moved(by * self.forward[0], by * self.forward[1])
    }
}
