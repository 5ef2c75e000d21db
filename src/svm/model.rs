//! The result of a fit.

use std::sync::Arc;

use serde::Serialize;

use super::expansion::Expansion;
use super::problem::{Problem, Row};
use super::thresholds::{Threshold, best_thresholds, rank_for};

/// How a solver ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// The KKT conditions hold to rounding, and `primal - dual ≤ 1e-6 · max(1, primal)`.
    Optimal,
    /// Fewer than two classes have points.
    TooFewClasses,
    /// No parallel hyperplanes meet the hard margin.
    Inseparable,
    /// The optimum needs more digits than `f64` has, or more margin support vectors than
    /// [`MAX_MARGIN_VECTORS`](crate::svm::MAX_MARGIN_VECTORS).
    Unfinished,
}

/// A row whose multiplier is not zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Multiplier {
    /// The row.
    pub row: Row,
    /// Above 0, and at most `C`.
    pub value: f64,
}

/// `β = Σ side · a` over one point's multipliers.
pub fn beta(multipliers: &[Multiplier]) -> f64 {
    multipliers.iter().fold(0.0, |sum, m| sum + m.row.side * m.value)
}

/// Both sides of the optimisation problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Objective {
    /// `½‖w‖² + C Σ ξ`, or `½‖w‖²` for the hard margin.
    pub primal: f64,
    /// `Σ a - ½‖w‖²`
    pub dual: f64,
}

/// What a point does for the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// No support vector.
    None,
    /// A support vector whose multipliers are all below `C`.
    Margin,
    /// A support vector with a multiplier at `C`.
    Bound,
}

/// A fit. Unless it is [`Status::Optimal`], its lists are empty.
///
/// With the linear kernel, scores and thresholds are measured from the points' mean, which keeps their digits.
/// Adding [`Self::offset`] to them gives `w·x`.
#[derive(Clone, Debug)]
pub struct Model {
    /// What was fitted.
    pub problem: Arc<Problem>,
    /// How the solver ended.
    pub status: Status,
    /// The score function `g`.
    pub function: Expansion,
    /// `g` at each point.
    pub scores: Vec<f64>,
    /// One between each two consecutive classes that have points. They are never sorted.
    pub thresholds: Vec<Threshold>,
    /// The non-zero multipliers, in the order of their points.
    pub multipliers: Vec<Multiplier>,
    /// The primal and dual values.
    pub objective: Objective,
    /// `‖w‖²`
    pub squared_norm: f64,
    /// `Σ ξ` over all rows.
    pub total_slack: f64,
    /// If the fit is [`Status::Inseparable`], some points that are so by themselves.
    pub proof: Vec<usize>,
    /// The sum of squared terms that have been rounded into `scores`.
    pub(crate) drift: f64,
}

impl Model {
    pub(crate) fn without_fit(problem: Arc<Problem>, status: Status) -> Self {
        Self {
            function: Expansion::new(problem.kernel(), problem.frame(), std::iter::empty()),
            problem,
            status,
            scores: Vec::new(),
            thresholds: Vec::new(),
            multipliers: Vec::new(),
            objective: Objective::default(),
            squared_norm: 0.0,
            total_slack: 0.0,
            proof: Vec::new(),
            drift: 0.0,
        }
    }

    /// Completes multipliers and the scores that they give. The caller answers for the status.
    pub(crate) fn assemble(problem: Arc<Problem>, multipliers: Vec<Multiplier>, scores: Vec<f64>) -> Self {
        let by_point = multipliers.chunk_by(|a, b| a.row.point == b.row.point);
        let terms = by_point.map(|rows| (problem.cloud.at(rows[0].row.point), beta(rows)));
        let function = Expansion::new(problem.kernel(), problem.frame(), terms);
        let squared_norm = match function.weights() {
            Some(_) => problem.kernel().diagonal(function.terms[0].0),
            None => multipliers.iter().map(|m| m.row.side * m.value * scores[m.row.point]).sum::<f64>().max(0.0),
        };
        let blank = Self::without_fit(problem, Status::Optimal);
        Self { function, scores, multipliers, squared_norm, ..blank }.with_best_thresholds()
    }

    /// Takes the thresholds by the midpoint rule over all points, and the objective that follows.
    pub(crate) fn with_best_thresholds(self) -> Self {
        Self { thresholds: best_thresholds(&self.problem, &self.scores), ..self }.with_objective()
    }

    /// Fills in the slack and the objective from the other fields.
    pub(crate) fn with_objective(mut self) -> Self {
        self.total_slack = self.problem.rows().map(|row| self.slack(row)).sum();
        let c = self.problem.c();
        self.objective = Objective {
            primal: self.squared_norm / 2.0 + if c.is_finite() { c * self.total_slack } else { 0.0 },
            dual: self.multipliers.iter().map(|m| m.value).sum::<f64>() - self.squared_norm / 2.0,
        };
        self
    }

    /// Whether there is a fit.
    pub fn is_optimal(&self) -> bool {
        self.status == Status::Optimal
    }

    /// `w` in scene coordinates, if there is a fit and its kernel is linear.
    pub fn weights(&self) -> Option<[f64; 2]> {
        self.function.weights().filter(|_| self.is_optimal())
    }

    /// What to add to scores and thresholds to measure them from the scene's origin. Zero for curved kernels.
    pub fn offset(&self) -> f64 {
        let origin = self.function.frame.origin;
        self.weights().map_or(0.0, |w| w[0] * origin[0] + w[1] * origin[1])
    }

    /// The class predicted for a score.
    pub fn class_for(&self, score: f64) -> usize {
        self.problem.present()[rank_for(&self.thresholds, score)]
    }

    /// The class predicted at a scene position, if there is a fit.
    pub fn predict(&self, position: [f64; 2]) -> Option<usize> {
        self.is_optimal().then(|| self.class_for(self.function.at(position)))
    }

    /// The class predicted for each point.
    pub fn predictions(&self) -> impl Iterator<Item = usize> {
        self.scores.iter().map(|&score| self.class_for(score))
    }

    /// How many points are predicted wrongly.
    pub fn errors(&self) -> usize {
        self.predictions().zip(&self.problem.scene().points).filter(|(class, point)| *class != point.class).count()
    }

    /// `side · (g - b)`, which is 1 on the margin.
    pub fn margin(&self, row: Row) -> f64 {
        row.side * (self.scores[row.point] - self.thresholds[row.threshold].value)
    }

    /// `ξ = max(0, 1 - margin)`
    pub fn slack(&self, row: Row) -> f64 {
        let slack = 1.0 - self.margin(row);
        if slack > 0.0 { slack } else { 0.0 }
    }

    /// A point's non-zero multipliers.
    pub fn multipliers_of(&self, point: usize) -> &[Multiplier] {
        let start = self.multipliers.partition_point(|m| m.row.point < point);
        let count = self.multipliers[start..].iter().take_while(|m| m.row.point == point).count();
        &self.multipliers[start..start + count]
    }

    /// The multipliers, grouped by support vector.
    pub fn support_vectors(&self) -> impl Iterator<Item = &[Multiplier]> {
        self.multipliers.chunk_by(|a, b| a.row.point == b.row.point)
    }

    /// A threshold's margin support vectors.
    pub fn margin_rows(&self, threshold: usize) -> impl Iterator<Item = &Multiplier> {
        self.multipliers.iter().filter(move |m| m.row.threshold == threshold && !self.is_bound(m))
    }

    /// Whether a multiplier is at `C`.
    pub fn is_bound(&self, multiplier: &Multiplier) -> bool {
        multiplier.value >= self.problem.c()
    }

    /// The role of the point that has these multipliers.
    pub fn role(&self, multipliers: &[Multiplier]) -> Role {
        multipliers
            .iter()
            .map(|m| if self.is_bound(m) { Role::Bound } else { Role::Margin })
            .max()
            .unwrap_or(Role::None)
    }

    /// Whether all points have one score, to rounding: `w = 0`.
    pub fn is_flat(&self) -> bool {
        self.scores.iter().all(|score| (score - self.scores[0]).abs() < 1e-7)
    }

    /// The classes that have points but no score at which they are predicted, as their thresholds cross or coincide.
    pub fn never_predicted(&self) -> Vec<usize> {
        let highest_below = |rank: usize| self.thresholds[..rank].iter().map(|b| b.value).fold(f64::MIN, f64::max);
        let squeezed =
            (1..self.thresholds.len()).filter(|&rank| self.thresholds[rank].value <= highest_below(rank) + 1e-9);
        squeezed.map(|rank| self.problem.present()[rank]).collect()
    }

    /// Whether a threshold lies below the one before it.
    pub fn has_crossed_thresholds(&self) -> bool {
        self.thresholds.windows(2).any(|pair| pair[1].value < pair[0].value - 1e-9)
    }
}
