//! The sparse fit: the full fit's `g`, rewritten over a few basis points, with thresholds by the midpoint rule.
//!
//! The basis grows until the result hardly differs from the full fit on the scene's points. It is no optimum and has no
//! multipliers, and it needs the full fit first: it predicts faster, and trains no faster.

use std::sync::Arc;
use std::task::{Poll, ready};

use serde::Serialize;

use super::basis::Basis;
use crate::job::Job;
use crate::kernel::Kernel;
use crate::svm::{Classifier, Expansion, Optimum, Problem, Sums, best_thresholds, beta};

/// The most basis points.
pub const MAX_BASIS: usize = 512;
/// The first size that is judged. Each later one is a quarter larger.
const FIRST_SIZE: usize = 8;
/// How much may change against the full fit, for each point of the scene.
const MORE_ERRORS: f64 = 0.0025;
const CHANGED_PREDICTIONS: f64 = 0.02;
const MORE_SLACK: f64 = 0.02;

/// One term of `g(x) = Σ coefficient · K(point, x)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BasisPoint {
    /// An index into the scene's points.
    pub point: usize,
    /// Its weight in the sum.
    pub coefficient: f64,
}

/// A classifier over few points.
#[derive(Clone, Debug)]
pub struct SparseModel {
    /// What it scores and predicts.
    pub classifier: Classifier,
    /// The terms of its `g`, in the order of choosing.
    pub basis: Vec<BasisPoint>,
    /// False if it is the full fit, over its support vectors: nothing smaller was near enough, or none was looked for.
    pub is_reduced: bool,
}

impl SparseModel {
    /// Whether a smaller basis is looked for. A linear fit is two numbers already, and a hard margin allows no change.
    pub fn applies_to(problem: &Problem) -> bool {
        problem.kernel() != Kernel::Linear && problem.c().is_finite()
    }

    /// A point's coefficient, if it is in the basis.
    pub fn coefficient_of(&self, point: usize) -> Option<f64> {
        self.basis.iter().find(|term| term.point == point).map(|term| term.coefficient)
    }

    fn unreduced(full: &Optimum) -> Self {
        let basis = full.support_vectors().map(|rows| BasisPoint { point: rows[0].row.point, coefficient: beta(rows) });
        Self { classifier: full.classifier.clone(), basis: basis.collect(), is_reduced: false }
    }

    fn is_near(&self, full: &Optimum) -> bool {
        let (own, count) = (&self.classifier, full.scores.len() as f64);
        let changed = || own.predictions().zip(full.predictions()).filter(|(new, old)| new != old).count();
        own.total_slack() - full.total_slack <= MORE_SLACK * count
            && changed() as f64 <= CHANGED_PREDICTIONS * count
            && own.errors() as f64 - full.errors() as f64 <= MORE_ERRORS * count
    }
}

#[derive(Clone, Debug)]
struct Trial {
    basis: Vec<BasisPoint>,
    function: Expansion,
    scores: Sums,
    is_last: bool,
}

/// Computes a [`SparseModel`].
#[derive(Clone, Debug)]
pub struct SparseFit {
    full: Arc<Optimum>,
    /// `None` where no smaller basis is looked for.
    basis: Option<Basis>,
    /// The size at which the basis is next judged, and the largest that it may have.
    next_size: usize,
    most: usize,
    takes_any: bool,
    trial: Option<Trial>,
}

impl SparseFit {
    /// `core_set` is ascending. Without a `size`, the basis is the smallest that is near enough to `full`. With one,
    /// it has that many points, or fewer if those already span all the others.
    pub fn new(full: Arc<Optimum>, core_set: &[usize], size: Option<usize>) -> Self {
        let most = size.unwrap_or_else(|| full.support_vectors().count() - 1).clamp(1, MAX_BASIS);
        let basis = SparseModel::applies_to(&full.problem).then(|| Basis::new(&full, core_set));
        let next_size = if size.is_some() { most } else { FIRST_SIZE.min(most) };
        Self { full, basis, next_size, most, takes_any: size.is_some(), trial: None }
    }
}

fn trial_of(problem: &Problem, basis: &Basis, is_last: bool) -> Trial {
    let terms = basis.terms();
    let placed = terms.iter().map(|&(point, coefficient)| (problem.cloud.at(point), coefficient));
    let function = Expansion::new(problem.kernel(), problem.frame(), placed);
    Trial {
        basis: terms.into_iter().map(|(point, coefficient)| BasisPoint { point, coefficient }).collect(),
        scores: Sums::new(vec![0.0; problem.len()], function.terms.clone()),
        function,
        is_last,
    }
}

impl Job for SparseFit {
    type Output = SparseModel;

    fn step(&mut self) -> Poll<SparseModel> {
        let problem = &self.full.problem;
        let Some(basis) = &mut self.basis else { return Poll::Ready(SparseModel::unreduced(&self.full)) };
        let Some(trial) = &mut self.trial else {
            if basis.len() == self.next_size {
                self.trial = Some(trial_of(problem, basis, self.next_size == self.most));
            } else if !basis.grow() {
                // A polynomial kernel has few dimensions, and a basis that spans them all is exact.
                self.trial = Some(trial_of(problem, basis, true));
            }
            return Poll::Pending;
        };
        ready!(trial.scores.advance(problem.kernel(), &problem.cloud));
        let Trial { basis, function, scores, is_last } = self.trial.take().expect("it was just advanced");
        let thresholds = best_thresholds(problem, &scores.values);
        let classifier = Classifier { problem: problem.clone(), function, scores: scores.values, thresholds };
        let model = SparseModel { classifier, basis, is_reduced: true };
        if self.takes_any || model.is_near(&self.full) {
            return Poll::Ready(model);
        }
        if is_last {
            return Poll::Ready(SparseModel::unreduced(&self.full));
        }
        self.next_size = (self.next_size + self.next_size / 4).min(self.most);
        Poll::Pending
    }

    /// Most bases end far below their limit, so the first points count for most.
    fn progress(&self) -> f64 {
        self.basis.as_ref().map_or(0.0, |basis| (basis.len() as f64 / self.most as f64).sqrt())
    }
}
