//! A fit to some of the points, scored at all of them, and optionally repaired into the full fit.

use std::sync::Arc;
use std::task::{Poll, ready};

use crate::error::Error;
use crate::job::Job;
use crate::scene::Point;
use crate::svm::{Evaluation, Model, NoFit, Optimum, Outcome, Problem, Solve};

/// A margin short of 1 by less than this is rounding, and no reason to repair.
const MARGIN_ROUNDING: f64 = 1e-10;

/// A fit to a subset.
#[derive(Clone, Debug)]
pub struct SubsetModel {
    /// The fit, indexed by all the points. Unless it was repaired, its objective is the subset's.
    pub model: Model,
    /// The points that it was fitted to, ascending.
    pub used: Vec<usize>,
    /// How many times violators were added.
    pub repairs: usize,
}

#[derive(Clone, Debug)]
pub(super) struct SubsetFit {
    problem: Arc<Problem>,
    used: Vec<usize>,
    repairs: Option<usize>,
    fit: Solve,
    scoring: Option<(Optimum, Evaluation)>,
}

impl SubsetFit {
    /// `used` is ascending, and has a point of every class that `problem` has.
    pub fn new(problem: Arc<Problem>, used: Vec<usize>, repair: bool) -> Self {
        let fit = Solve::new(problem.subset(used.iter().copied()));
        Self { problem, used, repairs: repair.then_some(0), fit, scoring: None }
    }

    fn output(&mut self, outcome: Outcome) -> SubsetModel {
        let model = Model::new(&self.problem, outcome);
        SubsetModel { model, used: std::mem::take(&mut self.used), repairs: self.repairs.unwrap_or(0) }
    }

    /// The points in use, and those that violate a margin.
    fn with_violators(&self, model: &Optimum) -> Vec<usize> {
        let mut used = self.used.iter().peekable();
        let violates = |point: usize| self.problem.rows_of(point).any(|row| model.slack(row) > MARGIN_ROUNDING);
        (0..self.problem.len()).filter(|point| used.next_if_eq(&point).is_some() || violates(*point)).collect()
    }
}

impl Job for SubsetFit {
    type Output = Result<SubsetModel, Error>;

    fn step(&mut self) -> Poll<Self::Output> {
        let Some((_, evaluation)) = &mut self.scoring else {
            let part = match ready!(self.fit.step()) {
                Ok(part) => part,
                Err(mut no_fit) => {
                    if let NoFit::Inseparable { proof } = &mut no_fit {
                        proof.iter_mut().for_each(|point| *point = self.used[*point]);
                    }
                    return Poll::Ready(Ok(self.output(Err(no_fit))));
                }
            };
            let evaluation = part.function.evaluate(self.problem.scene().points.iter().map(Point::position));
            self.scoring = Some((part, evaluation));
            return Poll::Pending;
        };
        let scores = ready!(evaluation.step());
        let (part, _) = self.scoring.take().expect("it was just stepped");
        let model = part.extended(self.problem.clone(), &self.used, scores);
        let Some(repairs) = self.repairs else { return Poll::Ready(Ok(self.output(Ok(model)))) };
        let wider = self.with_violators(&model);
        if wider.len() == self.used.len() {
            return Poll::Ready(Ok(self.output(Ok(model.with_best_thresholds()))));
        }
        let subset = self.problem.subset(wider.iter().copied());
        subset.admit_full_fit()?;
        (self.fit, self.used, self.repairs) = (Solve::after(&part, subset), wider, Some(repairs + 1));
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        self.scoring.as_ref().map_or(self.fit.progress(), |(_, evaluation)| 1.0 + evaluation.progress()) / 2.0
    }
}
