//! The dual variables of all rows, kept feasible, and the scores that follow from them.

use std::mem::take;
use std::sync::Arc;
use std::task::Poll;

use super::double::Double;
use super::expansion::{Expansion, Sums};
use super::problem::{Problem, Row};
use super::shortlist::Shortlist;
use super::solution::Multiplier;
use super::thresholds::Threshold;
use super::tolerances::{BALANCE_ROUNDING, DRIFT_ALLOWANCE, ROUGH_SCORES};
use crate::kernel::Term;
use crate::qp::Nodes;

/// How many rows [`Dual::balance`] looks for when the margin rows are not enough, and by what factor that grows.
const FIRST_BATCH: usize = 16;
const BATCH_GROWTH: usize = 8;

/// The sum of `a² K(x, x)`, whose root is the size of a score's terms.
pub(super) fn squared_terms(problem: &Problem, multipliers: impl Iterator<Item = Multiplier>) -> f64 {
    multipliers.map(|m| m.value * m.value * problem.diagonal(m.row.point)).sum()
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
    /// The violation that may be left for now. Scores may then be rough. At zero they have all their digits.
    tolerance: f64,
    known: Option<KnownScores>,
    updating: Option<Sums>,
}

impl Dual {
    pub fn new(problem: Arc<Problem>, known: Option<KnownScores>) -> Self {
        let (values, betas) = (vec![0.0; problem.slot_count()], vec![0.0; problem.len()]);
        Self { problem, values, betas, links: Nodes::default(), tolerance: 0.0, known, updating: None }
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

    /// Whether a row's multiplier is between its bounds.
    pub fn is_on_margin(&self, row: Row) -> bool {
        0.0 < self.value(row) && self.value(row) < self.problem.cost(row.point)
    }

    pub fn margin_rows(&self) -> impl Iterator<Item = Row> {
        self.multipliers().filter(|m| m.value < self.problem.cost(m.row.point)).map(|m| m.row)
    }

    /// The terms of the score function.
    pub fn terms(&self) -> Vec<Term> {
        let problem = &self.problem;
        Expansion::new(problem.kernel(), problem.frame(), problem.cloud.iter().zip(self.betas.iter().copied())).terms
    }

    /// Moves it out, and leaves one without rows.
    pub fn take(&mut self) -> Self {
        let (values, betas, known) = (take(&mut self.values), take(&mut self.betas), self.known.take());
        Self { problem: self.problem.clone(), values, betas, known, updating: None, ..*self }
    }

    pub fn squared_terms(&self) -> f64 {
        squared_terms(&self.problem, self.multipliers())
    }

    /// Valid once [`Self::update_scores`] is ready.
    pub fn scores(&self) -> &[f64] {
        self.known.as_ref().map_or(&[], |known| &known.values)
    }

    pub fn tolerance(&self) -> f64 {
        self.tolerance
    }

    /// Lets violations of this size pass from now on. Scores that are too rough for that are forgotten.
    pub fn tolerate(&mut self, violation: f64) {
        self.known.take_if(|_| violation < self.tolerance);
        self.tolerance = violation;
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
        let fresh = self.terms();
        let update = self.known.take().filter(|_| !kernel.has_explicit_weights()).and_then(|known| {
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
        let betas = if kernel.has_explicit_weights() { Vec::new() } else { self.betas.clone() };
        self.known = Some(KnownScores { values: Vec::new(), betas, corrections: Vec::new(), drift });
        Sums::new(values, terms).within(ROUGH_SCORES * self.tolerance)
    }

    /// Puts in use the links between thresholds that touch, for [`Self::balance`] to give them their values.
    pub fn link_touching(&mut self, thresholds: &[Threshold]) {
        if self.problem.scene().formulation.links_thresholds() {
            for (link, pair) in self.links.iter_mut().zip(thresholds.windows(2)) {
                *link = f64::from(!self.problem.is_below(pair[0].value, pair[1].value));
            }
        }
    }

    /// Restores every threshold's balance, changing first the rows that `distance` puts nearest to their margin. Links
    /// that are positive stay in use.
    pub fn balance(&mut self, distance: &dyn Fn(Row) -> f64) {
        if !self.balance_through_links(distance) {
            // Without links each equation can always be met, at worst by zeros.
            self.links = Nodes::default();
            self.balance_through_links(distance);
        }
    }

    fn balance_through_links(&mut self, distance: &dyn Fn(Row) -> f64) -> bool {
        let mut equations = vec![Equation::default(); self.problem.threshold_count()];
        for Multiplier { row, value } in self.multipliers() {
            let equation = &mut equations[row.threshold];
            equation.sum += row.side * value;
            equation.size += value;
            equation.largest = if value > equation.largest { value } else { equation.largest };
            if value < self.problem.cost(row.point) {
                equation.margin_rows.push(row);
            }
        }
        // Equal costs cancel exactly. Unequal ones that should cancel are each off by their own rounding.
        let cost_rounding = if self.problem.has_equal_costs() { 0.0 } else { f64::EPSILON };
        let mut link = 0.0;
        for (threshold, Equation { sum, size, largest, margin_rows }) in equations.into_iter().enumerate() {
            let excess = sum.rounded() - link;
            let tolerance = BALANCE_ROUNDING * largest.max(link) + cost_rounding * size;
            let link_takes_it = self.links[threshold] > 0.0 && excess < -tolerance;
            if !link_takes_it && !self.absorb(threshold, excess, tolerance, margin_rows, distance) {
                return false;
            }
            link = if link_takes_it { -excess } else { 0.0 };
            self.links[threshold] = link;
        }
        true
    }

    /// Takes `excess` out of a threshold's `Σ side · a`: from its margin rows, then from ever more distant ones.
    fn absorb(
        &mut self,
        threshold: usize,
        mut excess: f64,
        tolerance: f64,
        mut rows: Vec<Row>,
        distance: &dyn Fn(Row) -> f64,
    ) -> bool {
        // A lone margin row is decided by the balance alone, so it takes the excess however small that is.
        let mut is_lone = rows.len() == 1;
        let mut batch = FIRST_BATCH;
        loop {
            for row in rows {
                if excess.abs() <= tolerance && !take(&mut is_lone) {
                    return true;
                }
                let old = self.value(row);
                let new = into_box(old - row.side * excess, self.problem.cost(row.point), tolerance);
                self.set(row, new);
                excess += row.side * (new - old);
            }
            if excess.abs() <= tolerance {
                return true;
            }
            let mut nearest = Shortlist::new(batch);
            for row in self.problem.rows_at(threshold) {
                let (value, must_fall) = (self.value(row), row.side * excess > 0.0);
                let can_move = if must_fall { value > 0.0 } else { value < self.problem.cost(row.point) };
                if can_move {
                    nearest.offer(distance(row), self.problem.slot(row));
                }
            }
            rows = nearest.into_sorted().map(|slot| self.problem.row_in(slot)).collect();
            if rows.is_empty() {
                return false;
            }
            batch *= BATCH_GROWTH;
        }
    }
}

/// One threshold's multipliers.
#[derive(Clone, Default)]
struct Equation {
    /// `Σ side · a`
    sum: Double,
    /// `Σ a`
    size: f64,
    largest: f64,
    margin_rows: Vec<Row>,
}

/// A value from 0 to `cost`, at the nearer of the two if it is within `tolerance` of it.
pub(super) fn into_box(value: f64, cost: f64, tolerance: f64) -> f64 {
    if value <= tolerance && value < cost / 2.0 {
        0.0
    } else if value >= cost - tolerance {
        cost
    } else {
        value
    }
}
