//! Four usual ways to predict several classes with SVMs, to set beside the ordinal fit.
//!
//! They use the scene's kernel, frame, `C` and class weights, and the ranks of the classes that have points.

mod machine;
mod method;

use std::sync::Arc;
use std::task::{Poll, ready};

use machine::Machine;
pub(crate) use method::Decision;
pub use method::RivalMethod;

use crate::error::{Error, Limit};
use crate::job::{Job, STEP_WORK};
use crate::space::Position;
use crate::svm::{Expansion, Problem, Status};

/// A rival's machines start cold with every point in view, so their time grows with the square of the points.
pub const RIVAL_LIMIT: Limit =
    Limit { method: "a rival model", points: 20_000, way_out: "Use a sample of them, or hold more of them out." };

/// A fitted rival.
#[derive(Clone, Debug)]
pub struct Rival {
    /// What was fitted.
    pub problem: Arc<Problem>,
    /// How.
    pub method: RivalMethod,
    /// Each machine's `g - b`.
    pub machines: Vec<Expansion>,
}

impl Rival {
    /// The prediction where the machines have these values.
    pub(crate) fn decide(&self, values: &[f64]) -> Decision {
        self.method.decide(&self.problem, values)
    }

    /// A job that gives the class predicted at each position.
    pub fn predict(self: Arc<Self>, positions: Vec<Position>) -> Predicting {
        Predicting { rival: self, positions, predictions: Vec::new() }
    }
}

/// Fits a [`Rival`], one machine after another. If one has no fit, the output is its status.
#[derive(Clone, Debug)]
pub struct RivalFit {
    rival: Rival,
    machine: Option<Box<Machine>>,
}

impl RivalFit {
    /// Refuses too many points.
    pub fn new(problem: Arc<Problem>, method: RivalMethod) -> Result<Self, Error> {
        RIVAL_LIMIT.admit(problem.len())?;
        Ok(Self { rival: Rival { problem, method, machines: Vec::new() }, machine: None })
    }

    fn machine_count(&self) -> usize {
        self.rival.method.machine_count(self.rival.problem.present().len().max(2))
    }
}

impl Job for RivalFit {
    type Output = Result<Rival, Status>;

    fn step(&mut self) -> Poll<Self::Output> {
        let Rival { problem, method, machines } = &mut self.rival;
        if problem.threshold_count() == 0 {
            return Poll::Ready(Err(Status::TooFewClasses));
        }
        let start = || Box::new(Machine::new(problem.clone(), method.hinges(problem, machines.len())));
        machines.push(ready!(self.machine.get_or_insert_with(start).step())?);
        self.machine = None;
        if self.rival.machines.len() < self.machine_count() {
            Poll::Pending
        } else {
            Poll::Ready(Ok(self.rival.clone()))
        }
    }

    fn progress(&self) -> f64 {
        self.rival.machines.len() as f64 / self.machine_count() as f64
    }
}

/// A [`Rival`] predicting a block of positions at each step.
#[derive(Clone, Debug)]
pub struct Predicting {
    rival: Arc<Rival>,
    positions: Vec<Position>,
    predictions: Vec<usize>,
}

impl Job for Predicting {
    type Output = Vec<usize>;

    fn step(&mut self) -> Poll<Vec<usize>> {
        let (rival, left) = (&self.rival, &self.positions[self.predictions.len()..]);
        let cost: usize = rival.machines.iter().map(|machine| machine.terms.len() + 1).sum();
        let block = &left[..left.len().min(16 + STEP_WORK / cost)];
        let by_machine: Vec<Vec<f64>> =
            rival.machines.iter().map(|machine| machine.evaluate(block.iter().copied()).run()).collect();
        let mut values = Vec::new();
        for index in 0..block.len() {
            values.clear();
            values.extend(by_machine.iter().map(|values| values[index]));
            self.predictions.push(rival.problem.present()[rival.decide(&values).rank]);
        }
        if block.len() < left.len() { Poll::Pending } else { Poll::Ready(std::mem::take(&mut self.predictions)) }
    }

    fn progress(&self) -> f64 {
        self.predictions.len() as f64 / self.positions.len().max(1) as f64
    }
}
