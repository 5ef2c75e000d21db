//! What the published bounds need to know of all the points.

use std::task::{Poll, ready};

use super::ball::{Ball, BallSearch};
use super::twins::Twins;
use crate::job::STEP_WORK;
use crate::kernel::Kernel;
use crate::svm::Problem;

/// The sizes in feature space that both published bounds use.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    /// For each threshold, the smallest ball around its two classes.
    pub balls: Vec<Ball>,
    /// `R² = max K_ii`
    pub largest: f64,
    /// `L = min(0, min K_ii')`
    pub lowest: f64,
}

#[derive(Clone, Debug)]
pub(super) struct GeometrySearch {
    geometry: Geometry,
    ball: Option<BallSearch>,
    /// The points whose kernel rows have been searched for `L`.
    scanned: usize,
}

impl GeometrySearch {
    pub fn new(problem: &Problem) -> Self {
        let largest = (0..problem.len()).map(|point| problem.diagonal(point)).fold(0.0, f64::max);
        let is_positive = matches!(problem.kernel(), Kernel::Rbf { .. });
        Self {
            geometry: Geometry { largest, ..Geometry::default() },
            ball: None,
            scanned: if is_positive { problem.len() } else { 0 },
        }
    }

    /// `None` if a ball's solver stalls.
    pub fn advance(&mut self, problem: &Problem, twins: &Twins) -> Poll<Option<Geometry>> {
        let threshold = self.geometry.balls.len();
        if threshold < problem.threshold_count() {
            let search = self.ball.get_or_insert_with(|| BallSearch::new(problem, threshold));
            let Some(ball) = ready!(search.advance(problem)) else { return Poll::Ready(None) };
            self.geometry.balls.push(ball);
            self.ball = None;
            return Poll::Pending;
        }
        let Geometry { largest, lowest, .. } = &mut self.geometry;
        let mut work = 0;
        for point in self.scanned..problem.len() {
            if work > STEP_WORK {
                self.scanned = point;
                return Poll::Pending;
            }
            // By Cauchy and Schwarz, only a point far from the origin can have a lower product.
            if twins.first(point) == point && problem.diagonal(point) * *largest > *lowest * *lowest {
                let row = problem.cloud.row(problem.kernel(), problem.cloud.at(point));
                *lowest = row.into_iter().fold(*lowest, |low, value| if value < low { value } else { low });
                work += problem.len();
            }
        }
        Poll::Ready(Some(std::mem::take(&mut self.geometry)))
    }
}
