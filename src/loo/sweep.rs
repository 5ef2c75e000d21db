//! Model selection: the leave-one-out totals over a grid of `C` or of gamma.

use std::sync::Arc;
use std::task::{Poll, ready};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{LEAVE_ONE_OUT_LIMIT, LeavingOut, Totals};
use crate::error::Error;
use crate::job::Job;
use crate::kernel::Kernel;
use crate::scene::Scene;
use crate::svm::{Fit, Model, Problem, Status};

/// What a sweep varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[ts(rename = "SweptParameter")]
pub enum Parameter {
    /// The cost of slack, from 0.01 to 10,000.
    C,
    /// The kernel's gamma, from 0.01 to 100.
    #[serde(rename = "gamma")]
    Gamma,
}

impl Parameter {
    /// The scene with this parameter at `value`.
    pub fn set(self, scene: &Scene, value: f64) -> Scene {
        let mut scene = scene.clone();
        match (self, &mut scene.kernel) {
            (Self::C, _) => scene.c = value,
            (Self::Gamma, Kernel::Rbf { gamma } | Kernel::Polynomial { gamma, .. }) => *gamma = value,
            (Self::Gamma, Kernel::Linear) => {}
        }
        scene
    }
}

/// The totals at one value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct SweepPoint {
    /// The parameter's value.
    pub value: f64,
    /// `None` where there is no fit, or it has not been reached yet.
    pub totals: Option<Totals>,
}

#[derive(Clone, Debug)]
enum Stage {
    Next,
    Fitting(Box<Fit>),
    LeavingOut(Box<LeavingOut>),
}

/// Computes the totals at each value of a grid, from the lowest up.
#[derive(Clone, Debug)]
pub struct Sweep {
    problem: Arc<Problem>,
    parameter: Parameter,
    points: Vec<SweepPoint>,
    done: usize,
    stage: Stage,
    previous: Option<Arc<Model>>,
}

impl Sweep {
    /// Refuses too many points, and gamma for the linear kernel.
    pub fn new(problem: Arc<Problem>, parameter: Parameter) -> Result<Self, Error> {
        LEAVE_ONE_OUT_LIMIT.admit(problem.len())?;
        if parameter == Parameter::Gamma && problem.kernel() == Kernel::Linear {
            return Err(Error::field("kernel", "is linear, so it has no gamma"));
        }
        let count = if parameter == Parameter::C { 19 } else { 13 };
        let value = |index: i32| [1.0, 2.0, 5.0][index as usize % 3] * 10_f64.powi(index / 3) / 100.0;
        let points = (0..count).map(|index| SweepPoint { value: value(index), totals: None }).collect();
        Ok(Self { problem, parameter, points, done: 0, stage: Stage::Next, previous: None })
    }

    /// The whole grid, filled in as far as the sweep has come.
    pub fn points(&self) -> &[SweepPoint] {
        &self.points
    }
}

impl Job for Sweep {
    type Output = Vec<SweepPoint>;

    fn step(&mut self) -> Poll<Vec<SweepPoint>> {
        let next = match &mut self.stage {
            Stage::Next if self.done == self.points.len() => return Poll::Ready(self.points.clone()),
            Stage::Next => Problem::new(self.parameter.set(self.problem.scene(), self.points[self.done].value))
                .map(|problem| Stage::Fitting(Box::new(Fit::after_any(self.previous.as_deref(), problem))))
                .ok(),
            Stage::Fitting(fit) => {
                let model = self.previous.insert(Arc::new(ready!(fit.step()))).clone();
                LeavingOut::new(model).map(|job| Stage::LeavingOut(Box::new(job))).ok()
            }
            Stage::LeavingOut(job) => {
                let result = ready!(job.step());
                self.points[self.done].totals = (result.status == Status::Optimal).then(|| result.totals());
                None
            }
        };
        self.done += usize::from(next.is_none());
        self.stage = next.unwrap_or(Stage::Next);
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        self.done as f64 / self.points.len() as f64
    }
}
