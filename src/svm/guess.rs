//! Parallel lines placed by hand, judged by the fit's own objective.

use std::sync::Arc;

use serde::Deserialize;

use super::expansion::Expansion;
use super::model::{Model, Status};
use super::problem::Problem;
use super::thresholds::Threshold;
use crate::kernel::Kernel;
use crate::scene::Frame;

/// Parallel lines with a margin. Lengths are in the frame's units.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Guess {
    /// The scene position that the lines are measured from.
    pub pivot: [f64; 2],
    /// The direction in which scores rise, in radians from the x axis.
    pub angle: f64,
    /// The margin's width, `2/‖w‖`.
    pub width: f64,
    /// Each line's signed distance from the pivot.
    pub offsets: Vec<f64>,
}

impl Guess {
    /// The lines as a model without multipliers, so only its primal value means anything. `None` unless the kernel
    /// is linear and there is a line for each threshold.
    pub fn judge(&self, problem: &Arc<Problem>) -> Option<Model> {
        if problem.kernel() != Kernel::Linear
            || self.offsets.is_empty()
            || self.offsets.len() != problem.threshold_count()
        {
            return None;
        }
        let norm = 2.0 / self.width;
        let frame = Frame { origin: self.pivot, ..problem.frame() };
        let function =
            Expansion::new(Kernel::Linear, frame, [([self.angle.cos(), self.angle.sin()], norm)].into_iter());
        let model = Model {
            scores: problem.scene().points.iter().map(|point| function.at(point.position())).collect(),
            thresholds: self.offsets.iter().map(|offset| Threshold::between(offset * norm, offset * norm)).collect(),
            squared_norm: norm * norm,
            function,
            ..Model::without_fit(problem.clone(), Status::Optimal)
        };
        Some(model.with_objective())
    }
}
