//! The fit as a job: find a start, then solve in rounds.

use std::sync::Arc;
use std::task::{Poll, ready};

use super::expansion::Evaluation;
use super::outcome::{NoFit, Optimum, Outcome};
use super::problem::Problem;
use super::repeats::Repeats;
use super::rounds::Rounds;
use super::start::{Start, subsample};
use super::verdict::is_repeatable;
use crate::job::Job;
use crate::scene::Point;

/// Without a guide, each threshold starts with this many rows in view.
const UNGUIDED_ROWS: usize = 256;

#[derive(Clone, Debug)]
enum Stage {
    Merged(Box<Repeats>, Box<Solve>),
    Cold,
    Subsample(Box<Solve>),
    Scoring(Box<Optimum>, Evaluation),
    Solving { rounds: Box<Rounds>, is_warm: bool },
}

/// Fits the ordinal SVM exactly.
#[derive(Clone, Debug)]
pub struct Solve {
    problem: Arc<Problem>,
    stage: Stage,
}

impl Solve {
    /// A cold start.
    pub fn new(problem: Arc<Problem>) -> Self {
        Self::after_any(None, problem)
    }

    /// A warm start from the fit before an edit. It finds out by itself what changed, and starts cold if that is
    /// too much. Scores and thresholds are those of a cold fit, to rounding.
    pub fn after(previous: &Optimum, problem: Arc<Problem>) -> Self {
        Self::after_any(Some(previous), problem)
    }

    /// [`Self::after`] if there is a previous fit, else [`Self::new`].
    pub fn after_any(previous: Option<&Optimum>, problem: Arc<Problem>) -> Self {
        let Some(repeats) = Repeats::of(&problem) else { return Self::unmerged(previous, problem) };
        let fit = Self::unmerged(previous.and_then(|previous| previous.merged.as_deref()), repeats.merged.clone());
        Self { problem, stage: Stage::Merged(Box::new(repeats), Box::new(fit)) }
    }

    /// Takes every point by itself.
    fn unmerged(previous: Option<&Optimum>, problem: Arc<Problem>) -> Self {
        let start = previous.and_then(|previous| Start::warm(&problem, previous));
        Self { stage: start.map_or(Stage::Cold, |start| solving(start, true)), problem }
    }

    /// What is being fitted.
    pub fn problem(&self) -> &Arc<Problem> {
        &self.problem
    }
}

fn solving(start: Start, is_warm: bool) -> Stage {
    Stage::Solving { rounds: Box::new(Rounds::new(start)), is_warm }
}

impl Job for Solve {
    type Output = Outcome;

    fn step(&mut self) -> Poll<Outcome> {
        let problem = &self.problem;
        let unguided = || solving(Start::cold(problem, UNGUIDED_ROWS), false);
        self.stage = match &mut self.stage {
            Stage::Merged(repeats, fit) => return fit.step().map(|outcome| repeats.unmerge(problem, outcome)),
            Stage::Cold if problem.threshold_count() == 0 => return Poll::Ready(Err(NoFit::TooFewClasses)),
            Stage::Cold => {
                subsample(problem).map_or_else(unguided, |part| Stage::Subsample(Box::new(Self::unmerged(None, part))))
            }
            Stage::Subsample(fit) => match ready!(fit.step()) {
                Ok(guide) => {
                    let scores = guide.function.evaluate(problem.scene().points.iter().map(Point::position));
                    Stage::Scoring(Box::new(guide), scores)
                }
                Err(_) => unguided(),
            },
            Stage::Scoring(guide, scores) => solving(Start::guided(problem, guide, ready!(scores.step())), false),
            Stage::Solving { rounds, is_warm } => match ready!(rounds.step()) {
                // A scene's numbers must not depend on the edits that led to it.
                outcome if *is_warm && !is_repeatable(&outcome) => Stage::Cold,
                outcome => return Poll::Ready(outcome),
            },
        };
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        match &self.stage {
            Stage::Merged(_, fit) => fit.progress(),
            Stage::Cold => 0.0,
            Stage::Subsample(fit) => 0.15 * fit.progress(),
            Stage::Scoring(_, scores) => 0.15 + 0.15 * scores.progress(),
            Stage::Solving { rounds, .. } => 0.3 + 0.7 * rounds.progress(),
        }
    }
}
