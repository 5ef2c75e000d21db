//! The fit as a job: it chooses the route, and has the result proven.
//!
//! Repeated points are merged first. The rest is solved in the dual, or in the primal if the kernel is linear and the
//! dual has too few digits.

use std::sync::Arc;
use std::task::{Poll, ready};

use super::dual::Dual;
use super::outcome::{NoFit, Optimum, Outcome};
use super::primal::CuttingPlanes;
use super::problem::Problem;
use super::repeats::Repeats;
use super::rounds::Goal;
use super::search::Search;
use super::solution::Solution;
use super::start::Start;
use super::verdict::{is_proven_optimal, is_repeatable, may_drown_in_the_dual};
use crate::job::Job;

#[derive(Clone, Debug)]
enum Route {
    TooFewClasses,
    Merged(Box<Repeats>, Box<Solve>),
    Dual { search: Box<Search>, is_warm: bool },
    Primal(Box<CuttingPlanes>),
}

/// Fits the ordinal SVM exactly.
#[derive(Clone, Debug)]
pub struct Solve {
    problem: Arc<Problem>,
    route: Route,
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
        Self { problem, route: Route::Merged(Box::new(repeats), Box::new(fit)) }
    }

    /// Takes every point by itself.
    fn unmerged(previous: Option<&Optimum>, problem: Arc<Problem>) -> Self {
        let route = if problem.threshold_count() == 0 {
            Route::TooFewClasses
        } else if problem.kernel().has_explicit_weights() && may_drown_in_the_dual(&problem) {
            Route::primal(&problem)
        } else {
            Route::dual(&problem, previous.and_then(|previous| Start::warm(&problem, previous)))
        };
        Self { problem, route }
    }

    /// What is being fitted.
    pub fn problem(&self) -> &Arc<Problem> {
        &self.problem
    }
}

impl Route {
    fn dual(problem: &Arc<Problem>, warm: Option<Start>) -> Self {
        let is_warm = warm.is_some();
        Self::Dual { search: Box::new(Search::new(problem.clone(), warm, Goal::Optimum)), is_warm }
    }

    fn primal(problem: &Arc<Problem>) -> Self {
        Self::Primal(Box::new(CuttingPlanes::new(problem.clone())))
    }
}

impl Job for Solve {
    type Output = Outcome;

    fn step(&mut self) -> Poll<Outcome> {
        let problem = &self.problem;
        self.route = match &mut self.route {
            Route::TooFewClasses => return Poll::Ready(Err(NoFit::TooFewClasses)),
            Route::Merged(repeats, fit) => return fit.step().map(|outcome| repeats.unmerge(problem, outcome)),
            Route::Primal(fit) => return fit.step(),
            // A scene's numbers must not depend on the edits that led to it.
            Route::Dual { search, is_warm } => match ready!(search.step()).and_then(prove) {
                outcome if is_repeatable(&outcome) => return Poll::Ready(outcome),
                _ if problem.kernel().has_explicit_weights() => Route::primal(problem),
                _ if *is_warm => Route::dual(problem, None),
                outcome => return Poll::Ready(outcome),
            },
        };
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        match &self.route {
            Route::TooFewClasses => 0.0,
            Route::Merged(_, fit) => fit.progress(),
            Route::Dual { search, .. } => search.progress(),
            Route::Primal(fit) => fit.progress(),
        }
    }
}

fn prove(mut dual: Dual) -> Outcome {
    let (scores, drift) = dual.take_scores();
    let solution = Solution::assemble(dual.problem.clone(), dual.multipliers().collect(), scores);
    if is_proven_optimal(&solution) { Ok(Optimum { solution, drift, merged: None }) } else { Err(NoFit::Unfinished) }
}
