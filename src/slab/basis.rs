//! A few points over which to rewrite a fit's `g`, chosen one at a time by a pivoted Cholesky factor.
//!
//! The result is the projection of `w` on the span of the chosen points. Each next one is the candidate that takes the
//! most from what is left of `‖w‖²`, unless a core point does nearly as well.

use super::sample;
use crate::kernel::{Cloud, Kernel};
use crate::svm::Classifier;
use crate::vector::add_scaled;

/// Beside the core sets, this many points are candidates. Core sets alone can leave whole regions without any.
const SAMPLED_CANDIDATES: usize = 4000;
/// A candidate with less than this share of its `K(c, c)` outside the span would make the factor ill-conditioned.
const LEAST_NOVELTY: f64 = 1e-6;
/// A core point is preferred while it has this share of the best merit.
const CORE_PREFERENCE: f64 = 0.25;

#[derive(Clone, Debug)]
struct Candidate {
    point: usize,
    is_core: bool,
    /// `K(c, c)`
    diagonal: f64,
    /// Its squared distance from the span.
    novelty: f64,
    /// `g` less its projection.
    residual: f64,
}

#[derive(Clone, Debug)]
struct Pivot {
    candidate: usize,
    /// Each candidate's coordinate along the direction that this pivot added.
    column: Vec<f64>,
    /// `w`'s coordinate along it.
    coordinate: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Basis {
    kernel: Kernel,
    candidates: Vec<Candidate>,
    cloud: Cloud,
    pivots: Vec<Pivot>,
}

impl Basis {
    /// An empty basis. `core_set` is ascending.
    pub fn new(full: &Classifier, core_set: &[usize]) -> Self {
        let problem = &full.problem;
        let mut points = sample(problem.len(), SAMPLED_CANDIDATES.min(problem.len()));
        points.extend(core_set);
        points.sort_unstable();
        points.dedup();
        let candidate = |&point: &usize| Candidate {
            point,
            is_core: core_set.binary_search(&point).is_ok(),
            diagonal: problem.diagonal(point),
            novelty: problem.diagonal(point),
            residual: full.scores[point],
        };
        Self {
            kernel: problem.kernel(),
            candidates: points.iter().map(candidate).collect(),
            cloud: points.iter().map(|&point| problem.cloud.at(point)).collect(),
            pivots: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.pivots.len()
    }

    /// Adds a point. Says whether any was left that is not in the span already.
    pub fn grow(&mut self) -> bool {
        let Some(chosen) = self.choose() else { return false };
        let mut column = self.cloud.row(self.kernel, self.cloud.at(chosen));
        self.pivots.iter().for_each(|pivot| add_scaled(-pivot.column[chosen], &pivot.column, &mut column));
        self.pivots.iter().for_each(|pivot| column[pivot.candidate] = 0.0);
        let length = self.candidates[chosen].novelty.sqrt();
        let coordinate = self.candidates[chosen].residual * length / column[chosen];
        for (candidate, entry) in self.candidates.iter_mut().zip(&mut column) {
            *entry /= length;
            candidate.novelty -= *entry * *entry;
            candidate.residual -= coordinate * *entry;
        }
        self.pivots.push(Pivot { candidate: chosen, column, coordinate });
        true
    }

    /// Each chosen point and its coefficient, in the order of choosing.
    pub fn terms(&self) -> Vec<(usize, f64)> {
        let mut coefficients = vec![0.0; self.len()];
        for (index, pivot) in self.pivots.iter().enumerate().rev() {
            let later = self.pivots.iter().zip(&coefficients).skip(index + 1);
            let known: f64 = later.map(|(other, coefficient)| pivot.column[other.candidate] * coefficient).sum();
            coefficients[index] = (pivot.coordinate - known) / pivot.column[pivot.candidate];
        }
        self.pivots.iter().map(|pivot| self.candidates[pivot.candidate].point).zip(coefficients).collect()
    }

    fn choose(&self) -> Option<usize> {
        let (mut best, mut best_core) = ((None, -1.0), (None, -1.0));
        let usable = self.candidates.iter().enumerate().filter(|(_, c)| c.novelty > LEAST_NOVELTY * c.diagonal);
        for (index, candidate) in usable {
            let merit = candidate.residual * candidate.residual / candidate.novelty;
            if merit > best.1 {
                best = (Some(index), merit);
            }
            if candidate.is_core && merit > best_core.1 {
                best_core = (Some(index), merit);
            }
        }
        if best_core.1 >= CORE_PREFERENCE * best.1 { best_core.0 } else { best.0 }
    }
}
