//! The fit as a job: find a start, then solve in rounds.

use std::sync::Arc;
use std::task::{Poll, ready};

use super::expansion::Evaluation;
use super::model::{Model, Status};
use super::problem::Problem;
use super::rounds::Rounds;
use super::start::{Start, subsample};
use super::verdict::is_repeatable;
use crate::job::Job;
use crate::scene::Point;

/// Without a guide, each threshold starts with this many rows in view.
const UNGUIDED_ROWS: usize = 256;

#[derive(Clone, Debug)]
enum Stage {
    Cold,
    Subsample(Box<Fit>),
    Scoring(Box<Model>, Evaluation),
    Solving { rounds: Box<Rounds>, is_warm: bool },
}

/// Fits the ordinal SVM exactly.
#[derive(Clone, Debug)]
pub struct Fit {
    problem: Arc<Problem>,
    stage: Stage,
}

impl Fit {
    /// A cold start.
    pub fn new(problem: Arc<Problem>) -> Self {
        Self { problem, stage: Stage::Cold }
    }

    /// A warm start from the fit before an edit. It finds out by itself what changed, and starts cold if that is
    /// too much. Scores and thresholds are those of a cold fit, to rounding.
    pub fn after(previous: &Model, problem: Arc<Problem>) -> Self {
        let stage = Start::warm(&problem, previous).map_or(Stage::Cold, |start| solving(start, true));
        Self { problem, stage }
    }

    /// [`Self::after`] if there is a previous fit, else [`Self::new`].
    pub fn after_any(previous: Option<&Model>, problem: Arc<Problem>) -> Self {
        previous.map_or_else(|| Self::new(problem.clone()), |previous| Self::after(previous, problem.clone()))
    }
}

fn solving(start: Start, is_warm: bool) -> Stage {
    Stage::Solving { rounds: Box::new(Rounds::new(start)), is_warm }
}

impl Job for Fit {
    type Output = Model;

    fn step(&mut self) -> Poll<Model> {
        let problem = &self.problem;
        let unguided = || solving(Start::cold(problem, UNGUIDED_ROWS), false);
        self.stage = match &mut self.stage {
            Stage::Cold if problem.threshold_count() == 0 => {
                return Poll::Ready(Model::without_fit(problem.clone(), Status::TooFewClasses));
            }
            Stage::Cold => subsample(problem).map_or_else(unguided, |part| Stage::Subsample(Box::new(Self::new(part)))),
            Stage::Subsample(fit) => match ready!(fit.step()) {
                guide if guide.is_optimal() => {
                    let scores = guide.function.evaluate(problem.scene().points.iter().map(Point::position));
                    Stage::Scoring(Box::new(guide), scores)
                }
                _ => unguided(),
            },
            Stage::Scoring(guide, scores) => solving(Start::guided(problem, guide, ready!(scores.step())), false),
            Stage::Solving { rounds, is_warm } => match ready!(rounds.step()) {
                // A scene's numbers must not depend on the edits that led to it.
                model if *is_warm && !is_repeatable(&model) => Stage::Cold,
                model => return Poll::Ready(model),
            },
        };
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        match &self.stage {
            Stage::Cold => 0.0,
            Stage::Subsample(fit) => 0.15 * fit.progress(),
            Stage::Scoring(_, scores) => 0.15 + 0.15 * scores.progress(),
            Stage::Solving { rounds, .. } => 0.3 + 0.7 * rounds.progress(),
        }
    }
}
