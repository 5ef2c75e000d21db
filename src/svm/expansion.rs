//! A function of the plane that is a weighted sum of kernels, and a job that evaluates one at many points.

use std::task::Poll;

use super::double::Double;
use super::grid::{Grid, Series};
use crate::job::STEP_WORK;
use crate::kernel::{Cloud, Kernel, Term};
use crate::scene::Frame;
use crate::space::{KernelPosition, Position};
use crate::vector::dot;

/// `f(x) = constant + Σ weight · K(position, x)`
#[derive(Clone, Debug)]
pub struct Expansion {
    pub(crate) kernel: Kernel,
    pub(crate) frame: Frame,
    /// With the linear kernel, the single term `(w, 1)`.
    pub(crate) terms: Vec<Term>,
    pub(crate) constant: f64,
}

impl Expansion {
    pub(crate) fn new(kernel: Kernel, frame: Frame, terms: impl Iterator<Item = Term>) -> Self {
        let terms = terms.filter(|&(_, weight)| weight != 0.0);
        let terms = if kernel.has_explicit_weights() { vec![(weighted_sum(terms), 1.0)] } else { terms.collect() };
        Self { kernel, frame, terms, constant: 0.0 }
    }

    /// The value at a scene position.
    pub fn at(&self, position: impl Into<Position>) -> f64 {
        let placed = self.frame.place(position.into());
        self.terms.iter().fold(self.constant, |sum, &(from, weight)| sum + weight * self.kernel.between(from, placed))
    }

    /// The gradient in scene coordinates, if the kernel is linear.
    pub fn weights(&self) -> Option<[f64; 2]> {
        self.kernel.has_explicit_weights().then(|| [0, 1].map(|axis| self.terms[0].0[axis] / self.frame.unit[axis]))
    }

    /// `‖Σ weight · φ(position)‖²`
    pub(crate) fn squared_norm(&self) -> f64 {
        let cloud: Cloud = self.terms.iter().map(|term| term.0).collect();
        let weights: Vec<f64> = self.terms.iter().map(|term| term.1).collect();
        let products = self.terms.iter().map(|&(at, weight)| weight * dot(&cloud.row(self.kernel, at), &weights));
        products.sum::<f64>().max(0.0)
    }

    /// Starts to evaluate at scene positions.
    pub(crate) fn evaluate(&self, positions: impl Iterator<Item = Position>) -> Evaluation {
        let cloud: Cloud = positions.map(|position| self.frame.place(position)).collect();
        Evaluation { sums: Sums::new(vec![self.constant; cloud.len()], self.terms.clone()), kernel: self.kernel, cloud }
    }
}

/// Compensated, because a million terms of size `C` cancel to a `w` of size one.
fn weighted_sum(terms: impl Iterator<Item = Term>) -> KernelPosition {
    let (mut x, mut y) = (Double::default(), Double::default());
    for (position, weight) in terms {
        x += weight * position.x;
        y += weight * position.y;
    }
    KernelPosition::new(x.rounded(), y.rounded())
}

/// Values at the positions of a cloud, and kernel terms that are still to be added to them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sums {
    pub values: Vec<f64>,
    terms: Vec<Term>,
    /// The values before this index have all their terms.
    done: usize,
    /// How far off the values may be, if that makes them quicker. Zero asks for all their digits.
    error: f64,
    method: Method,
}

#[derive(Clone, Debug, Default)]
enum Method {
    #[default]
    Undecided,
    Direct,
    /// The terms are moving into a grid, and no value is complete yet.
    Gathering(Box<Grid>),
    Series(Series),
}

impl Sums {
    pub fn new(values: Vec<f64>, terms: Vec<Term>) -> Self {
        Self { values, terms, done: 0, error: 0.0, method: Method::Undecided }
    }

    /// Lets the values be off by about `error`.
    pub(super) fn within(self, error: f64) -> Self {
        Self { error, ..self }
    }

    /// Completes a block of values. A block stays in the processor's cache while every term passes over it.
    pub fn advance(&mut self, kernel: Kernel, cloud: &Cloud) -> Poll<()> {
        if matches!(self.method, Method::Undecided) {
            let grid = Grid::if_quicker(kernel, cloud, &self.terms, self.error);
            self.method = grid.map_or(Method::Direct, |grid| Method::Gathering(Box::new(grid)));
        }
        let series = match &mut self.method {
            Method::Gathering(grid) => {
                let rest = self.terms.len().saturating_sub(items_for_a_step(grid.cost()));
                grid.add(kernel, &self.terms.split_off(rest));
                if rest == 0 {
                    self.method = Method::Series(grid.series());
                }
                return Poll::Pending;
            }
            Method::Series(series) => Some(&*series),
            Method::Undecided | Method::Direct => None,
        };
        let size = items_for_a_step(series.map_or(self.terms.len(), Series::cost));
        let block = self.done..cloud.len().min(self.done + size);
        let (xs, ys, sums) = (&cloud.xs[block.clone()], &cloud.ys[block.clone()], &mut self.values[block.clone()]);
        match series {
            Some(series) => series.add_values(xs, ys, sums),
            None => self.terms.iter().for_each(|&(from, weight)| kernel.add_row(from, weight, xs, ys, sums)),
        }
        self.done = block.end;
        if self.done == cloud.len() { Poll::Ready(()) } else { Poll::Pending }
    }

    pub fn progress(&self) -> f64 {
        self.done as f64 / self.values.len().max(1) as f64
    }
}

/// How many items of this cost one step takes on, in whole vectors.
fn items_for_a_step(cost: usize) -> usize {
    const WHOLE_VECTORS: usize = 16;
    (1 + STEP_WORK / cost.max(1)).next_multiple_of(WHOLE_VECTORS)
}

/// An [`Expansion`] being evaluated at its own list of positions.
#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    kernel: Kernel,
    cloud: Cloud,
    sums: Sums,
}

impl crate::job::Job for Evaluation {
    type Output = Vec<f64>;

    fn step(&mut self) -> Poll<Vec<f64>> {
        self.sums.advance(self.kernel, &self.cloud).map(|()| std::mem::take(&mut self.sums.values))
    }

    fn progress(&self) -> f64 {
        self.sums.progress()
    }
}
