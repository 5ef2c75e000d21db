//! A checked scene, as rows: one margin constraint for each point and each threshold that answers to it.

use std::ops::Range;
use std::sync::Arc;

use crate::error::{Error, Limit};
use crate::kernel::{Cloud, Kernel};
use crate::scene::{Formulation, Frame, Point, Scene};
use crate::space::{KernelPosition, Position};

/// A curved fit costs the number of points times the number of support vectors.
pub const CURVED_FIT_LIMIT: Limit = Limit {
    method: "a full fit with a curved kernel",
    points: 100_000,
    way_out: "Use the linear kernel, or the two-stage method (twoStage, the Core sets lens).",
};

/// One margin constraint: `side · (g(point) - b_threshold) ≥ 1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// An index into the scene's points.
    pub point: usize,
    /// An index into the thresholds.
    pub threshold: usize,
    /// `-1` if the point belongs below the threshold, `+1` if above.
    pub side: f64,
}

/// A scene that has passed [`Scene::check`], with what every solver needs from it.
#[derive(Clone, Debug)]
pub struct Problem {
    scene: Scene,
    /// The scene's frame or, for the linear kernel, the same centred on the points' mean.
    frame: Frame,
    pub(crate) cloud: Cloud,
    /// The classes that have points.
    present: Vec<usize>,
    /// Each point's index into `present`.
    ranks: Vec<u8>,
    /// The thresholds that answer to each rank.
    answering: Vec<Range<usize>>,
    /// The most rows that a point has.
    stride: usize,
}

impl Problem {
    /// Checks a scene.
    pub fn new(scene: Scene) -> Result<Arc<Self>, Error> {
        scene.check()?;
        Ok(Self::of_checked(scene))
    }

    /// For a scene made from the points and settings of a checked one.
    pub(crate) fn of_checked(scene: Scene) -> Arc<Self> {
        let sizes = scene.class_sizes();
        let present: Vec<usize> = (0..sizes.len()).filter(|&class| sizes[class] > 0).collect();
        let rank_of: Vec<u8> = (0..sizes.len()).map(|class| present.partition_point(|&c| c < class) as u8).collect();
        let thresholds = present.len().saturating_sub(1);
        let answering: Vec<_> = (0..present.len())
            .map(|rank| match scene.formulation {
                Formulation::Svorim => 0..thresholds,
                _ => rank.saturating_sub(1)..thresholds.min(rank + 1),
            })
            .collect();
        let frame = working_frame(&scene, scene.points.iter());
        Arc::new(Self {
            cloud: scene.points.iter().map(|point| frame.place(point.position())).collect(),
            ranks: scene.points.iter().map(|point| rank_of[point.class]).collect(),
            stride: answering.iter().map(Range::len).max().unwrap_or(0),
            scene,
            frame,
            present,
            answering,
        })
    }

    /// The problem on some of the points.
    pub(crate) fn subset(&self, indices: impl Iterator<Item = usize>) -> Arc<Self> {
        Self::of_checked(self.scene.with_points(indices.map(|index| self.scene.points[index]).collect()))
    }

    /// Refuses a problem that is too large to fit whole.
    pub fn admit_full_fit(&self) -> Result<(), Error> {
        if self.kernel() == Kernel::Linear { Ok(()) } else { CURVED_FIT_LIMIT.admit(self.len()) }
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The classes that have points, from lowest to highest. Threshold `j` lies between entries `j` and `j + 1`.
    pub fn present(&self) -> &[usize] {
        &self.present
    }

    /// One fewer than the classes that have points.
    pub fn threshold_count(&self) -> usize {
        self.present.len().saturating_sub(1)
    }

    /// A point's rows.
    pub fn rows_of(&self, point: usize) -> impl Iterator<Item = Row> + use<> {
        let rank = self.rank(point);
        self.answering[rank].clone().map(move |threshold| Row { point, threshold, side: side_of(rank, threshold) })
    }

    /// A threshold's rows.
    pub fn rows_at(&self, threshold: usize) -> impl Iterator<Item = Row> {
        let answers = match self.scene.formulation {
            Formulation::Svorim => 0..self.present.len(),
            _ => threshold..threshold + 2,
        };
        let ranks = self.ranks.iter().map(|&rank| usize::from(rank)).enumerate();
        ranks.filter(move |(_, rank)| answers.contains(rank)).map(move |(point, rank)| Row {
            point,
            threshold,
            side: side_of(rank, threshold),
        })
    }

    /// All rows, point by point.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.len()).flat_map(|point| self.rows_of(point))
    }

    /// How the kernel sees scene positions.
    pub(crate) fn frame(&self) -> Frame {
        self.frame
    }

    pub(crate) fn len(&self) -> usize {
        self.ranks.len()
    }

    pub(crate) fn kernel(&self) -> Kernel {
        self.scene.kernel
    }

    pub(crate) fn c(&self) -> f64 {
        self.scene.c
    }

    pub(crate) fn rank(&self, point: usize) -> usize {
        self.ranks[point].into()
    }

    /// `K(x, x)`
    pub(crate) fn diagonal(&self, point: usize) -> f64 {
        self.kernel().diagonal(self.cloud.at(point))
    }

    /// `√K(x, x)`
    pub(crate) fn length(&self, point: usize) -> f64 {
        self.diagonal(point).sqrt()
    }

    /// The scene position of a combination of points whose weights sum to 1.
    pub(crate) fn combine(&self, weights: impl Iterator<Item = (usize, f64)>) -> Position {
        let add = |sum: KernelPosition, (point, weight): (usize, f64)| {
            KernelPosition::from_fn(|axis| sum[axis] + weight * self.cloud.at(point)[axis])
        };
        self.frame.unplace(weights.fold(KernelPosition::ZERO, add))
    }

    /// The length of an array with a slot for each row.
    pub(crate) fn slot_count(&self) -> usize {
        self.len() * self.stride
    }

    pub(crate) fn slot(&self, row: Row) -> usize {
        row.point * self.stride + row.threshold - self.answering[self.rank(row.point)].start
    }

    pub(crate) fn row_in(&self, slot: usize) -> Row {
        let point = slot / self.stride;
        let threshold = self.answering[self.rank(point)].start + slot % self.stride;
        Row { point, threshold, side: side_of(self.rank(point), threshold) }
    }
}

fn side_of(rank: usize, threshold: usize) -> f64 {
    if rank > threshold { 1.0 } else { -1.0 }
}

/// The scene's frame, centred on the mean of `points` if the kernel is linear.
pub(crate) fn working_frame<'a>(scene: &Scene, points: impl Iterator<Item = &'a Point>) -> Frame {
    if scene.kernel != Kernel::Linear {
        return scene.frame;
    }
    let (count, x, y) = points.fold((0.0, 0.0, 0.0), |(count, x, y), point| (count + 1.0, x + point.x, y + point.y));
    Frame { origin: [x, y].map(|sum| sum / f64::max(count, 1.0)), unit: scene.frame.unit }
}
