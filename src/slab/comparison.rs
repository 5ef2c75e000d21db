//! Every way to fit with few points beside the full fit, each from a cold start.

use std::sync::Arc;
use std::task::{Poll, ready};

use serde::Serialize;
use ts_rs::TS;

use super::sample;
use super::sparse::{SparseFit, SparseModel};
use super::subset_fit::{SubsetFit, SubsetModel};
use super::two_stage::{TwoStage, TwoStageFit};
use crate::job::Job;
use crate::scene::Point;
use crate::svm::{Classifier, Evaluation, Optimum, Problem, Solve};

/// A way to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// All points.
    Full,
    /// The core sets.
    TwoStage,
    /// As many points as the core sets have, drawn at random from each class in proportion.
    Random,
    /// The core sets, repaired.
    Repaired,
    /// The full fit, rewritten over a few basis points.
    Sparse,
}

const METHODS: [Method; 5] = [Method::Full, Method::TwoStage, Method::Repaired, Method::Sparse, Method::Random];

/// How one method did.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Contender {
    /// The method.
    pub method: Method,
    /// The points that it keeps: those that its last fit saw, or the sparse fit's basis.
    pub used: usize,
    /// Its support vectors. The sparse fit has no multipliers, and so none.
    pub support_vectors: Option<usize>,
    /// The share of the scene's points that it gets wrong.
    pub error: f64,
    /// The same share of the test points, if there are any.
    pub test_error: Option<f64>,
    /// The time that its steps took. The sparse fit's includes the full fit and the two stages, which it needs.
    pub milliseconds: f64,
}

#[derive(Clone, Debug)]
enum Stage {
    Next,
    Full(Box<Solve>),
    CoreSets(Box<TwoStageFit>),
    Random(Box<SubsetFit>),
    Sparse(Box<SparseFit>),
    Testing(Box<Classifier>, Evaluation),
}

/// Runs each method in turn. One that has no fit, does not apply, or is over its limit is left out of the result.
#[derive(Clone, Debug)]
pub struct Comparison {
    two_stage: Arc<TwoStage>,
    test_points: Arc<[Point]>,
    clock: fn() -> f64,
    started: usize,
    milliseconds: f64,
    stage: Stage,
    full: Option<Arc<Optimum>>,
    contenders: Vec<Contender>,
}

impl Comparison {
    /// `two_stage` gives the problem and the random subset's size. `clock` tells the time in milliseconds.
    pub fn new(two_stage: Arc<TwoStage>, test_points: Arc<[Point]>, clock: fn() -> f64) -> Self {
        Self {
            two_stage,
            test_points,
            clock,
            started: 0,
            milliseconds: 0.0,
            stage: Stage::Next,
            full: None,
            contenders: Vec::new(),
        }
    }

    fn problem(&self) -> Arc<Problem> {
        self.two_stage.fit.model.problem.clone()
    }

    fn begin(&self, method: Method) -> Stage {
        let problem = self.problem();
        match method {
            Method::Full if problem.admit_full_fit().is_err() => Stage::Next,
            Method::Full => Stage::Full(Box::new(Solve::new(problem))),
            Method::Sparse => match self.full.clone().filter(|_| SparseModel::applies_to(&problem)) {
                Some(full) => Stage::Sparse(Box::new(SparseFit::new(full, &self.two_stage.core_set, None))),
                None => Stage::Next,
            },
            Method::Random => Stage::Random(Box::new(SubsetFit::new(problem, self.random_subset(), false))),
            Method::TwoStage | Method::Repaired => {
                Stage::CoreSets(Box::new(TwoStageFit::new(problem, method == Method::Repaired)))
            }
        }
    }

    /// One point of each class, and the rest shared out by size.
    fn random_subset(&self) -> Vec<usize> {
        let classes = || self.two_stage.members.iter().filter(|members| !members.is_empty());
        let mut wanted = self.two_stage.core_set.len().saturating_sub(classes().count());
        let mut available = self.problem().len() - classes().count();
        let mut subset = Vec::new();
        for members in classes() {
            let share = (wanted as f64 * (members.len() - 1) as f64 / available.max(1) as f64).round() as usize;
            (wanted, available) = (wanted - share, available - (members.len() - 1));
            subset.extend(sample(members.len(), 1 + share).into_iter().map(|member| members[member]));
        }
        subset.sort_unstable();
        subset
    }

    /// The classifier, the points that it keeps, and its support vectors.
    fn step_method(&mut self) -> Poll<Option<(Classifier, usize, Option<usize>)>> {
        let parts = |fit: &Optimum, used: usize| (fit.classifier.clone(), used, Some(fit.support_vectors().count()));
        let of_subset = |fit: SubsetModel| Some(parts(fit.model.optimum()?, fit.used.len()));
        match &mut self.stage {
            Stage::Full(fit) => {
                self.full = ready!(fit.step()).ok().map(Arc::new);
                Poll::Ready(self.full.as_ref().map(|full| parts(full, full.scores.len())))
            }
            Stage::CoreSets(fit) => fit.step().map(|result| of_subset(result.ok()?.fit)),
            Stage::Random(fit) => fit.step().map(|result| of_subset(result.ok()?)),
            Stage::Sparse(fit) => fit.step().map(|sparse| Some((sparse.classifier, sparse.basis.len(), None))),
            Stage::Next | Stage::Testing(..) => Poll::Ready(None),
        }
    }
}

impl Job for Comparison {
    type Output = Vec<Contender>;

    fn step(&mut self) -> Poll<Vec<Contender>> {
        let since = (self.clock)();
        self.stage = match &mut self.stage {
            Stage::Next => {
                let Some(&method) = METHODS.get(self.started) else { return Poll::Ready(self.contenders.clone()) };
                let stage = self.begin(method);
                let is_needed = |done: &&Contender| method == Method::Sparse && done.method != Method::Repaired;
                let needed: f64 = self.contenders.iter().filter(is_needed).map(|done| done.milliseconds).sum();
                (self.started, self.milliseconds) = (self.started + 1, needed + (self.clock)() - since);
                stage
            }
            Stage::Testing(model, evaluation) => {
                let scores = ready!(evaluation.step());
                let errors = scores
                    .iter()
                    .zip(self.test_points.iter())
                    .filter(|&(&score, point)| model.class_for(score) != point.class);
                if let Some(contender) = self.contenders.last_mut().filter(|_| !scores.is_empty()) {
                    contender.test_error = Some(errors.count() as f64 / scores.len() as f64);
                }
                Stage::Next
            }
            _ => {
                let state = self.step_method();
                self.milliseconds += (self.clock)() - since;
                ready!(state).map_or(Stage::Next, |(model, used, support_vectors)| {
                    self.contenders.push(Contender {
                        method: METHODS[self.started - 1],
                        used,
                        support_vectors,
                        error: model.errors() as f64 / model.scores.len() as f64,
                        test_error: None,
                        milliseconds: self.milliseconds,
                    });
                    let evaluation = model.function.evaluate(self.test_points.iter().map(Point::position));
                    Stage::Testing(Box::new(model), evaluation)
                })
            }
        };
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        self.started.saturating_sub(1) as f64 / METHODS.len() as f64
    }
}
