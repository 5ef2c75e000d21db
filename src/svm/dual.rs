//! The dual variables of all rows, kept feasible, and the scores that follow from them.

use std::sync::Arc;
use std::task::Poll;

use super::expansion::{Expansion, Sums};
use super::problem::{Problem, Row};
use super::shortlist::Shortlist;
use super::solution::Multiplier;
use crate::kernel::{Kernel, Term};
use crate::qp::Nodes;

/// An equation is in balance when it is off by less than this share of its largest multiplier.
const BALANCE_ROUNDING: f64 = 1e-13;
/// Scores are summed afresh once updates have put this many times a fresh sum's squared rounding into them.
const DRIFT_ALLOWANCE: f64 = 16.0;

/// The sum of `a² K(x, x)`, whose root is the size of a score's terms.
pub(super) fn mass_of(problem: &Problem, multipliers: impl Iterator<Item = Multiplier>) -> f64 {
    multipliers.map(|m| (m.value * problem.length(m.row.point)).powi(2)).sum()
}

/// Scores from an earlier fit, to update instead of summing again.
#[derive(Clone, Debug)]
pub(super) struct KnownScores {
    pub values: Vec<f64>,
    /// Each point's `β` as it is in `values`.
    pub betas: Vec<f64>,
    /// Terms that take points which are gone out of `values`.
    pub corrections: Vec<Term>,
    pub drift: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Dual {
    pub problem: Arc<Problem>,
    /// The multipliers, by slot.
    values: Vec<f64>,
    /// `β_i = Σ side · a` over a point's rows.
    betas: Vec<f64>,
    /// Under `svorex`, `μ_j` between thresholds `j` and `j + 1`.
    pub links: Nodes,
    known: Option<KnownScores>,
    updating: Option<Sums>,
}

impl Dual {
    pub fn new(problem: Arc<Problem>, known: Option<KnownScores>) -> Self {
        let (values, betas) = (vec![0.0; problem.slot_count()], vec![0.0; problem.len()]);
        Self { problem, values, betas, links: Nodes::default(), known, updating: None }
    }

    pub fn value(&self, row: Row) -> f64 {
        self.values[self.problem.slot(row)]
    }

    pub fn set(&mut self, row: Row, value: f64) {
        self.values[self.problem.slot(row)] = value;
        self.betas[row.point] = self.problem.rows_of(row.point).map(|row| row.side * self.value(row)).sum();
    }

    pub fn multipliers(&self) -> impl Iterator<Item = Multiplier> {
        let non_zero = self.values.iter().enumerate().filter(|&(_, &value)| value > 0.0);
        non_zero.map(|(slot, &value)| Multiplier { row: self.problem.row_in(slot), value })
    }

    pub fn mass(&self) -> f64 {
        mass_of(&self.problem, self.multipliers())
    }

    /// Valid once [`Self::update_scores`] is ready.
    pub fn scores(&self) -> &[f64] {
        self.known.as_ref().map_or(&[], |known| &known.values)
    }

    /// Gives up the scores, with their drift.
    pub fn take_scores(&mut self) -> (Vec<f64>, f64) {
        self.known.take().map_or_else(Default::default, |known| (known.values, known.drift))
    }

    /// Brings the scores up to date with the multipliers, by adding only what has changed where that is safe.
    pub fn update_scores(&mut self) -> Poll<()> {
        let mut sums = self.updating.take().unwrap_or_else(|| self.plan_update());
        let state = sums.advance(self.problem.kernel(), &self.problem.cloud);
        match (&mut self.known, state) {
            (Some(known), Poll::Ready(())) => known.values = sums.values,
            _ => self.updating = Some(sums),
        }
        state
    }

    pub fn update_progress(&self) -> f64 {
        self.updating.as_ref().map_or(0.0, Sums::progress)
    }

    fn plan_update(&mut self) -> Sums {
        let (problem, kernel) = (&self.problem, self.problem.kernel());
        let rounding =
            |terms: &[Term]| terms.iter().map(|&(at, weight)| 1.0 + weight * weight * kernel.diagonal(at)).sum::<f64>();
        let fresh = Expansion::new(kernel, problem.frame(), problem.cloud.iter().zip(self.betas.iter().copied())).terms;
        let update = self.known.take().filter(|_| kernel != Kernel::Linear).and_then(|known| {
            let mut terms = known.corrections;
            let changes = self.betas.iter().zip(&known.betas).enumerate().filter(|(_, (new, old))| new != old);
            terms.extend(changes.map(|(point, (new, old))| (problem.cloud.at(point), new - old)));
            let drift = known.drift + rounding(&terms);
            (terms.len() < fresh.len() && drift <= DRIFT_ALLOWANCE * rounding(&fresh)).then_some((
                known.values,
                drift,
                terms,
            ))
        });
        let (values, drift, terms) = update.unwrap_or_else(|| (vec![0.0; problem.len()], rounding(&fresh), fresh));
        let betas = if kernel == Kernel::Linear { Vec::new() } else { self.betas.clone() };
        self.known = Some(KnownScores { values: Vec::new(), betas, corrections: Vec::new(), drift });
        Sums::new(values, terms)
    }

    /// Restores every threshold's balance, changing the most doubtful rows first. Links that are positive stay in use.
    pub fn balance(&mut self, doubt: &dyn Fn(Row) -> f64) {
        if !self.balance_through_links(doubt) {
            // Without links each equation can always be met, at worst by zeros.
            self.links = Nodes::default();
            self.balance_through_links(doubt);
        }
    }

    fn balance_through_links(&mut self, doubt: &dyn Fn(Row) -> f64) -> bool {
        let c = self.problem.c();
        // Bound rows are counted, not summed, so that equal counts cancel exactly.
        let (mut bound, mut free, mut largest) = (Nodes::default(), Nodes::default(), Nodes::default());
        let mut margin_rows = Vec::new();
        for Multiplier { row, value } in self.multipliers() {
            if value < c {
                free[row.threshold] += row.side * value;
                margin_rows.push(row);
            } else {
                bound[row.threshold] += row.side;
            }
            largest[row.threshold] = largest[row.threshold].max(value);
        }
        let mut carried = 0.0;
        for threshold in 0..self.problem.threshold_count() {
            let from_bound = if bound[threshold] == 0.0 { 0.0 } else { bound[threshold] * c };
            let excess = from_bound + free[threshold] - carried;
            let tolerance = BALANCE_ROUNDING * largest[threshold].max(carried);
            if self.links[threshold] > 0.0 && excess < -tolerance {
                carried = -excess;
            } else {
                carried = 0.0;
                let own = margin_rows.iter().copied().filter(|row| row.threshold == threshold);
                if !self.absorb(threshold, excess, tolerance, own.collect(), doubt) {
                    return false;
                }
            }
            self.links[threshold] = carried;
        }
        true
    }

    /// Takes `excess` out of a threshold's `Σ side · a`: from its margin rows, then from ever less doubtful ones.
    fn absorb(
        &mut self,
        threshold: usize,
        mut excess: f64,
        tolerance: f64,
        mut rows: Vec<Row>,
        doubt: &dyn Fn(Row) -> f64,
    ) -> bool {
        let c = self.problem.c();
        let within_box = |value: f64| {
            if value <= tolerance {
                0.0
            } else if value >= c - tolerance {
                c
            } else {
                value
            }
        };
        // A lone margin row has nothing to balance against, so it is a bound row or none, however small the excess.
        let mut must_settle = rows.len() == 1;
        let mut batch = 16;
        loop {
            for row in rows {
                if excess.abs() <= tolerance && !std::mem::take(&mut must_settle) {
                    return true;
                }
                let (old, new) = (self.value(row), within_box(self.value(row) - row.side * excess));
                self.set(row, new);
                excess += row.side * (new - old);
            }
            if excess.abs() <= tolerance {
                return true;
            }
            let mut next = Shortlist::new(batch);
            for row in self.problem.rows_at(threshold) {
                if if row.side * excess > 0.0 { self.value(row) > 0.0 } else { self.value(row) < c } {
                    next.offer(doubt(row), self.problem.slot(row));
                }
            }
            rows = next.into_sorted().map(|slot| self.problem.row_in(slot)).collect();
            if rows.is_empty() {
                return false;
            }
            batch *= 8;
        }
    }
}
