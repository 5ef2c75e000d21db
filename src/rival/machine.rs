//! One support vector machine with one bias. A two-class SVM and a regression differ only in their rows.
//!
//! ```text
//! primal   min ½‖w‖² + Σ cost_t max(0, target_t - y_t (g(x_t) - b))
//! dual     max Σ target_t a_t - ½‖w‖²      w = Σ y_t a_t φ(x_t),   0 ≤ a_t ≤ cost_t,   Σ y_t a_t = 0
//! ```
//!
//! The bias follows the midpoint rule. A result counts as optimal when scores summed afresh close the duality gap.

use std::sync::Arc;
use std::task::{Poll, ready};

use crate::job::Job;
use crate::qp::{ActiveSet, Edge, End, Variable};
use crate::svm::{Evaluation, Expansion, Kink, Problem, Status, Threshold};

/// The relative duality gap that an ordinal fit promises too.
const GAP: f64 = 1e-6;
/// The solver's running gradient collects rounding, so it may start again from fresh scores this many times.
const RESTARTS: usize = 3;

/// One constraint: `side · (g(point) - b) ≥ target`, or else pay `cost` for each unit that is missing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hinge {
    pub point: usize,
    pub side: f64,
    pub target: f64,
    pub cost: f64,
}

#[derive(Clone, Debug)]
enum Stage {
    Solving(Box<ActiveSet>),
    Scoring(Vec<f64>, Expansion, Box<Evaluation>),
}

/// Fits one machine, and gives `g - b`.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    problem: Arc<Problem>,
    /// There is one on each side.
    hinges: Vec<Hinge>,
    stage: Stage,
    restarts: usize,
}

impl Machine {
    pub fn new(problem: Arc<Problem>, hinges: Vec<Hinge>) -> Self {
        let stage = solving(&problem, &hinges, &vec![0.0; hinges.len()], &vec![0.0; problem.len()]);
        Self { problem, hinges, stage, restarts: 0 }
    }
}

fn solving(problem: &Problem, hinges: &[Hinge], multipliers: &[f64], scores: &[f64]) -> Stage {
    let variable = |(hinge, &value): (&Hinge, &f64)| Variable {
        point: hinge.point,
        position: problem.cloud.at(hinge.point),
        sign: hinge.side,
        edge: Edge::in_equation(0, hinge.side),
        bounds: [0.0, hinge.cost],
        value,
        gradient: hinge.side * scores[hinge.point] - hinge.target,
    };
    let variables: Vec<Variable> = hinges.iter().zip(multipliers).map(variable).collect();
    Stage::Solving(Box::new(ActiveSet::new(problem.kernel().into(), 1, 0.0, &variables)))
}

fn scoring(problem: &Problem, hinges: &[Hinge], multipliers: &[f64]) -> Stage {
    let terms = hinges.iter().zip(multipliers).map(|(hinge, a)| (problem.cloud.at(hinge.point), hinge.side * a));
    let function = Expansion::new(problem.kernel(), problem.frame(), terms);
    let scores = function.evaluate(problem.scene().points.iter().map(crate::Point::position));
    Stage::Scoring(multipliers.to_vec(), function, Box::new(scores))
}

/// The middle of the biases that minimise the loss.
fn best_bias(problem: &Problem, hinges: &[Hinge], scores: &[f64]) -> f64 {
    let kink = |hinge: &Hinge| Kink {
        at: scores[hinge.point] - hinge.side * hinge.target,
        signed_weight: hinge.side * problem.weight(hinge.point),
    };
    Threshold::of_kinks(&mut hinges.iter().map(kink).collect::<Vec<_>>()).value
}

fn closes_the_gap(hinges: &[Hinge], multipliers: &[f64], scores: &[f64], bias: f64) -> bool {
    let (mut squared_norm, mut loss, mut reward) = (0.0, 0.0, 0.0);
    for (hinge, a) in hinges.iter().zip(multipliers) {
        let slack = (hinge.target - hinge.side * (scores[hinge.point] - bias)).max(0.0);
        if hinge.cost.is_finite() {
            loss += hinge.cost * slack;
        } else if slack > GAP {
            return false;
        }
        squared_norm += hinge.side * a * scores[hinge.point];
        reward += hinge.target * a;
    }
    let (primal, dual) = (squared_norm / 2.0 + loss, reward - squared_norm / 2.0);
    (primal - dual).abs() <= GAP * primal.max(1.0)
}

impl Job for Machine {
    type Output = Result<Expansion, Status>;

    fn step(&mut self) -> Poll<Self::Output> {
        let (problem, hinges) = (&self.problem, &self.hinges);
        self.stage = match &mut self.stage {
            Stage::Solving(solver) => match ready!(solver.advance()) {
                End::Optimal => scoring(problem, hinges, solver.values()),
                End::Unbounded(_) => return Poll::Ready(Err(Status::Inseparable)),
                End::Stalled | End::OutOfRoom => return Poll::Ready(Err(Status::Unfinished)),
            },
            Stage::Scoring(multipliers, function, scores) => {
                let scores = ready!(scores.step());
                let bias = best_bias(problem, hinges, &scores);
                if closes_the_gap(hinges, multipliers, &scores, bias) {
                    return Poll::Ready(Ok(Expansion { constant: -bias, ..function.clone() }));
                }
                if self.restarts == RESTARTS {
                    return Poll::Ready(Err(Status::Unfinished));
                }
                self.restarts += 1;
                solving(problem, hinges, multipliers, &scores)
            }
        };
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        match &self.stage {
            Stage::Solving(_) => 0.0,
            Stage::Scoring(.., scores) => scores.progress(),
        }
    }
}
