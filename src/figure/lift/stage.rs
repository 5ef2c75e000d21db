//! What all parts of the lift share: the piece of the plane on show, the surface over it, and the eye.

use super::camera::{Camera, Lift};
use super::terrain::Terrain;
use crate::figure::boundaries::score_range;
use crate::figure::field::Field;
use crate::figure::geometry::{Pixel, Viewport, between, distance};
use crate::figure::paint::{Paint, Stroke};
use crate::figure::picture::{Look, Picture};
use crate::svm::Classifier;

/// The longer side of the ground, in its own pixels. With the field's spacing, it sets how fine the surface is.
const GROUND: f64 = 380.0;
/// The room around the points, as a share of the ground.
const BORDER: f64 = 0.07;
/// A draft's field gets as little time as one of this many.
const SHARING_IN_A_DRAFT: usize = 10;

/// A fit's surface.
pub(super) struct Surface<'a> {
    pub model: &'a Classifier,
    pub field: Field,
    pub terrain: Terrain,
}

pub(super) struct Stage<'a> {
    /// The flat plot that lies on the floor.
    pub ground: Viewport,
    pub camera: Camera,
    /// Absent without a fit, and then the points stay on the floor.
    pub surface: Option<Surface<'a>>,
    /// Each point on the ground, with its place there.
    pub points: Vec<(usize, Pixel)>,
}

/// The middle square of the plot, lengthened to hold all the points in view.
fn ground_of(plot: &Viewport, points: impl Iterator<Item = Pixel>) -> Viewport {
    let short = plot.size[0].min(plot.size[1]);
    let mut ends = plot.size.map(|length| [(length - short) / 2.0, (length + short) / 2.0]);
    for at in points.filter(|&at| plot.shows(at)) {
        for (axis, [low, high]) in ends.iter_mut().enumerate() {
            (*low, *high) = (low.min(at[axis] - BORDER * short), high.max(at[axis] + BORDER * short));
        }
    }
    let lengths = ends.map(|[low, high]| high - low);
    let shrink = GROUND / lengths[0].max(lengths[1]);
    Viewport {
        centre: plot.position(Pixel::from_fn(|axis| (ends[axis][0] + ends[axis][1]) / 2.0)),
        scale: plot.scale.map(|scale| scale * shrink),
        size: lengths.map(|length| length * shrink),
    }
}

impl<'a> Stage<'a> {
    pub fn new(picture: &Picture<'a>, look: &Look, lift: Lift) -> Self {
        let all = &picture.problem.scene().points;
        let ground = ground_of(&look.viewport, all.iter().map(|point| look.viewport.pixel(point.position())));
        let places = all.iter().map(|point| ground.pixel(point.position())).enumerate();
        let points: Vec<(usize, Pixel)> = places.filter(|&(_, at)| ground.shows(at)).collect();
        let camera = Camera::new(lift, ground.size, look.zoom);
        let surface = picture.model.map(|model| {
            let field = Field::new(&model.function, &ground, if lift.draft { SHARING_IN_A_DRAFT } else { 2 });
            let scores = score_range(model, points.iter().map(|&(point, _)| model.scores[point]));
            Surface { model, terrain: Terrain::new(model, &field, ground.size, scores, &camera, &look.theme), field }
        });
        Self { ground, camera, surface, points }
    }

    /// The ground's corners, round to the first again.
    pub fn border(&self) -> [Pixel; 5] {
        let [width, height] = self.ground.size;
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height], [0.0, 0.0]].map(Pixel::from)
    }

    pub fn height_of(&self, point: usize) -> f64 {
        self.surface.as_ref().map_or(0.0, |surface| surface.terrain.height_of(surface.model.scores[point]))
    }

    pub fn hides(&self, ground: Pixel, height: f64) -> bool {
        self.surface.as_ref().is_some_and(|surface| surface.terrain.hides(ground, height, &self.camera))
    }

    /// A path on the ground as it is drawn at one height.
    pub fn level(&self, path: &[Pixel], height: f64) -> Vec<Pixel> {
        path.iter().map(|&ground| self.camera.pixel(ground, height)).collect()
    }

    /// Draws a path over the ground, at the heights that it has, and `behind` times as strong behind the surface.
    pub fn line(
        &self,
        paint: &mut dyn Paint,
        path: &[Pixel],
        height_at: &dyn Fn(Pixel) -> Option<f64>,
        stroke: Stroke,
        behind: f64,
    ) {
        let steps = path.windows(2).flat_map(|pair| {
            let count = (distance(pair[0], pair[1]) / self.camera.step).ceil();
            (1..=count as u32).map(move |step| between(pair[0], pair[1], f64::from(step) / count))
        });
        let (mut piece, mut strength) = (Vec::new(), 1.0);
        let mut finish = |piece: &[Pixel], strength: f64| {
            if strength > 0.0 {
                paint.line(piece, stroke.faded(stroke.opacity * strength));
            }
        };
        for ground in path.iter().copied().take(1).chain(steps) {
            let Some(height) = height_at(ground) else {
                finish(&std::mem::take(&mut piece), strength);
                continue;
            };
            let (at, now) = (self.camera.pixel(ground, height), if self.hides(ground, height) { behind } else { 1.0 });
            piece.push(at);
            if now != strength {
                finish(&std::mem::replace(&mut piece, vec![at]), std::mem::replace(&mut strength, now));
            }
        }
        finish(&piece, strength);
    }
}
