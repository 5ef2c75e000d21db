//! Sequential minimal optimisation, as a start for the active-set method where hundreds of rows are on their margins.
//!
//! An active-set step moves all margin rows, and so costs a column for each. An SMO step moves two rows of one
//! threshold, and costs two columns. It never arrives exactly, but it soon finds which rows are on the margin.
//!
//! With `β_t = y_t a_t`, the gradient is the row's kink, `g(x_t) - y_t`. A step raises the `β` with the lowest kink
//! that can rise, and lowers by as much the `β` that then gains most (Fan, Chen and Lin's second-order choice, as in
//! LIBSVM).

use std::ops::Range;
use std::task::{Poll, ready};

use super::dual::Dual;
use super::problem::Row;
use super::rounds::Goal;
use super::shortlist::Shortlist;
use super::start::{Prior, Start};
use super::tolerances::{GUIDE_VIOLATION, NEAR_OPTIMUM, SMO_LEAST_CURVATURE, SMO_WATCHED_ROOM};
use super::verdict::violation;
use crate::job::{Job, STEP_WORK};
use crate::kernel::{Cloud, Kernel};
use crate::qp::CACHED_ENTRIES;
use crate::vector::{add_combination, first_largest, larger, smaller};

/// A pass takes at most this many steps for each row.
const STEPS_FOR_A_ROW: usize = 2;
/// SMO ends after this many passes that could not settle their rows. At a large `C` it crawls, and the exact method is
/// quicker.
const MOST_UNSETTLED_PASSES: usize = 3;
const MOST_PASSES: usize = 30;
/// A pass aims to cut the worst violation to this share.
const REDUCTION: f64 = 0.1;
/// The fewest rows at a bound that a pass is offered.
const FEWEST_OFFERED: usize = 64;

/// Improves a [`Start`] in passes. Each takes the margin rows and the worst violators, and leaves out the rest.
#[derive(Clone, Debug)]
pub(super) struct Smo {
    dual: Dual,
    /// The violation that may be left.
    target: f64,
    /// The largest violation, or 1 if that is less.
    worst: f64,
    candidates: Vec<usize>,
    pass: Option<Pass>,
    passes: usize,
    unsettled_passes: usize,
}

impl Smo {
    pub fn new(Start { mut dual, candidates, .. }: Start, goal: Goal) -> Self {
        let target = match goal {
            Goal::Optimum => NEAR_OPTIMUM,
            Goal::Guide => GUIDE_VIOLATION,
        };
        dual.tolerate(target);
        Self { dual, target, worst: 1.0, candidates, pass: None, passes: 0, unsettled_passes: 0 }
    }

    /// Keeps the margin rows, and offers as many again of the others, with half of those that violate their condition.
    fn choose_candidates(&mut self, prior: &Prior) {
        let (dual, problem) = (&self.dual, &self.dual.problem);
        let violation_of = |row: Row| violation(prior.margin(row), dual.value(row), problem.cost(row.point));
        let violators = problem.rows().filter(|&row| violation_of(row) > self.target).count();
        self.worst = smaller(1.0, problem.rows().map(violation_of).fold(0.0, larger));
        self.candidates = dual.margin_rows().map(|row| problem.slot(row)).collect();
        let mut offered = Shortlist::new(FEWEST_OFFERED + self.candidates.len() + violators / 2);
        for row in problem.rows().filter(|&row| !dual.is_on_margin(row) && violation_of(row) > -SMO_WATCHED_ROOM) {
            offered.offer(-violation_of(row), problem.slot(row));
        }
        self.candidates.extend(offered.into_items());
    }
}

impl Job for Smo {
    type Output = Start;

    fn step(&mut self) -> Poll<Start> {
        if let Some(pass) = &mut self.pass {
            ready!(pass.advance());
            pass.rows.iter().zip(&pass.betas).for_each(|(&row, beta)| self.dual.set(row, beta.abs()));
            self.unsettled_passes += usize::from(pass.steps == 0 || pass.is_out_of_steps());
            self.passes += 1;
            self.pass = None;
        }
        ready!(self.dual.update_scores());
        if self.passes > 0 {
            let prior = Prior::of_scores(&self.dual.problem, self.dual.scores().to_vec());
            self.choose_candidates(&prior);
            if self.worst <= self.target || self.unsettled_passes == MOST_UNSETTLED_PASSES || self.passes == MOST_PASSES
            {
                return Poll::Ready(Start::around(self.dual.take(), prior, 1, std::mem::take(&mut self.candidates)));
            }
        }
        self.pass = Some(Pass::new(&self.dual, &self.candidates, larger(self.target / 2.0, REDUCTION * self.worst)));
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        (self.worst.ln() / self.target.ln()).clamp(0.0, 1.0)
    }
}

/// SMO on some rows, an array for each field. The rows of a threshold are together.
#[derive(Clone, Debug)]
struct Pass {
    kernel: Kernel,
    rows: Vec<Row>,
    /// The rows of each threshold.
    runs: Vec<Range<usize>>,
    cloud: Cloud,
    diagonal: Vec<f64>,
    bounds: Vec<[f64; 2]>,
    betas: Vec<f64>,
    kinks: Vec<f64>,
    /// Zero where `β` can rise, and else minus infinity. Adding it takes the place of a branch.
    rise_bar: Vec<f64>,
    /// The same for falling.
    fall_bar: Vec<f64>,
    /// Kernel columns, empty until they are needed.
    columns: Vec<Vec<f64>>,
    kept_columns: usize,
    /// Room for comparing the rows of one threshold.
    merits: Vec<f64>,
    tolerance: f64,
    steps: usize,
}

impl Pass {
    fn new(dual: &Dual, slots: &[usize], tolerance: f64) -> Self {
        let problem = &dual.problem;
        let (mut rows, mut runs) = (Vec::new(), Vec::new());
        for threshold in 0..problem.threshold_count() {
            let first = rows.len();
            rows.extend(slots.iter().map(|&slot| problem.row_in(slot)).filter(|row| row.threshold == threshold));
            runs.push(first..rows.len());
        }
        let each = |field: &dyn Fn(Row) -> f64| rows.iter().map(|&row| field(row)).collect::<Vec<f64>>();
        let far_bound = |row: &Row| row.side * problem.cost(row.point);
        let mut pass = Self {
            kernel: problem.kernel(),
            cloud: rows.iter().map(|row| problem.cloud.at(row.point)).collect(),
            diagonal: each(&|row| problem.diagonal(row.point)),
            bounds: rows.iter().map(far_bound).map(|bound| [smaller(bound, 0.0), larger(bound, 0.0)]).collect(),
            betas: each(&|row| row.side * dual.value(row)),
            kinks: each(&|row| dual.scores()[row.point] - row.side),
            rise_bar: vec![0.0; rows.len()],
            fall_bar: vec![0.0; rows.len()],
            columns: vec![Vec::new(); rows.len()],
            kept_columns: 0,
            merits: Vec::new(),
            steps: 0,
            tolerance,
            rows,
            runs,
        };
        (0..pass.rows.len()).for_each(|t| pass.set(t, pass.betas[t]));
        pass
    }

    /// Takes a step at each threshold in turn, until none has one to take.
    fn advance(&mut self) -> Poll<()> {
        for _ in 0..=STEP_WORK / (1 + self.rows.len() * self.runs.len()) {
            let steps = (0..self.runs.len()).filter_map(|threshold| self.step(self.runs[threshold].clone())).count();
            self.steps += steps;
            if steps == 0 || self.is_out_of_steps() {
                return Poll::Ready(());
            }
        }
        Poll::Pending
    }

    fn is_out_of_steps(&self) -> bool {
        self.steps >= STEPS_FOR_A_ROW * self.rows.len()
    }

    /// `None` if no two of these rows are out of order by more than the tolerance.
    fn step(&mut self, run: Range<usize>) -> Option<()> {
        self.make_room_for_two_columns();
        let rising = self.lowest_that_can_rise(run.clone())?;
        self.compute_column(rising);
        let falling = self.best_partner(rising, run)?;
        self.compute_column(falling);

        let (upper, lower) = (self.bounds[rising][1], self.bounds[falling][0]);
        let (room_up, room_down) = (upper - self.betas[rising], self.betas[falling] - lower);
        let curvature = curvature(self.diagonal[rising], self.diagonal[falling], self.columns[rising][falling]);
        let length = smaller(smaller(room_up, room_down), (self.kinks[falling] - self.kinks[rising]) / curvature);
        self.set(rising, if length < room_up { self.betas[rising] + length } else { upper });
        self.set(falling, if length < room_down { self.betas[falling] - length } else { lower });
        add_combination(&[(length, &self.columns[rising]), (-length, &self.columns[falling])], &mut self.kinks);
        Some(())
    }

    fn lowest_that_can_rise(&mut self, run: Range<usize>) -> Option<usize> {
        self.merits.clear();
        self.merits
            .extend(self.rise_bar[run.clone()].iter().zip(&self.kinks[run.clone()]).map(|(bar, kink)| bar - kink));
        Some(run.start + first_largest(&self.merits, f64::NEG_INFINITY)?)
    }

    /// An unblocked step gains `gap² / 2 curvature`, where `gap` is the distance between the two kinks.
    fn best_partner(&mut self, rising: usize, run: Range<usize>) -> Option<usize> {
        let (own_kink, own_diagonal, tolerance) = (self.kinks[rising], self.diagonal[rising], self.tolerance);
        let kinks = self.kinks[run.clone()].iter().zip(&self.fall_bar[run.clone()]);
        let entries = self.diagonal[run.clone()].iter().zip(&self.columns[rising][run.clone()]);
        for (gain, ((kink, bar), (&diagonal, &product))) in self.merits.iter_mut().zip(kinks.zip(entries)) {
            let gap = kink + bar - own_kink;
            let gap = if gap > tolerance { gap } else { 0.0 };
            *gain = gap * gap / curvature(own_diagonal, diagonal, product);
        }
        Some(run.start + first_largest(&self.merits, 0.0)?)
    }

    fn set(&mut self, t: usize, beta: f64) {
        let bar = |can_move: bool| if can_move { 0.0 } else { f64::NEG_INFINITY };
        self.betas[t] = beta;
        self.rise_bar[t] = bar(beta < self.bounds[t][1]);
        self.fall_bar[t] = bar(beta > self.bounds[t][0]);
    }

    fn compute_column(&mut self, t: usize) {
        if self.columns[t].is_empty() {
            self.columns[t] = self.cloud.row(self.kernel, self.cloud.at(t));
            self.kept_columns += 1;
        }
    }

    fn make_room_for_two_columns(&mut self) {
        if self.kept_columns + 2 > CACHED_ENTRIES / self.rows.len().max(1) {
            self.columns.fill(Vec::new());
            self.kept_columns = 0;
        }
    }
}

/// `‖φ(x) - φ(x')‖²`
#[inline(always)]
fn curvature(diagonal: f64, other_diagonal: f64, product: f64) -> f64 {
    larger(diagonal + other_diagonal - (product + product), SMO_LEAST_CURVATURE)
}
