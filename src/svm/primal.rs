//! A linear fit in the primal, by Kelley's cutting planes, for data whose units leave the dual too few digits.
//!
//! With prices near 1e5 beside ages near 40, `a·b` loses the ages, and `w = Σ y a x` is what is left of terms 1e10
//! times its size. The primal has neither trouble, and with the thresholds at their best it has two unknowns:
//!
//! ```text
//! min ½‖w‖² + loss(w)      loss(w) = min over b of Σ C_t ξ_t = max over feasible a of Σ a_t - w·Σ y_t a_t x_t
//! ```
//!
//! So any feasible `a` is a plane under the loss, a *cut*. The midpoint rule gives the one that touches it at a chosen
//! `w`. The method minimises over the cuts so far, and cuts at that minimum, until the new cut is no higher than the
//! old ones. There are finitely many, so that is the exact optimum. Its multipliers are a mixture of at most three
//! cuts'.

use std::sync::Arc;
use std::task::Poll;

use super::classifier::Classifier;
use super::cuts::{Cut, Cuts};
use super::double::Double;
use super::dual::into_box;
use super::expansion::Expansion;
use super::inseparable::proof_among;
use super::outcome::{NoFit, Optimum, Outcome};
use super::problem::{Problem, Row};
use super::solution::{Multiplier, Solution};
use super::thresholds::{Threshold, kinks, pools};
use super::tolerances::{BALANCE_ROUNDING, THINNEST_MARGIN};
use super::verdict::is_proven_optimal_in_the_primal;
use crate::job::Job;
use crate::space::KernelPosition;
use crate::vector::smaller;

/// A million points take about 50 cuts. Only rounding can need this many.
const MOST_CUTS: usize = 400;
const USUAL_CUTS: f64 = 20.0;

#[derive(Clone, Debug)]
pub(super) struct CuttingPlanes {
    problem: Arc<Problem>,
    /// `C`, or for the hard margin a cost that no multiplier of a separable problem reaches.
    c: f64,
    cuts: Cuts,
    /// Where each cut after cut 0 was made. That is enough to find its multipliers again.
    places: Vec<KernelPosition>,
}

impl CuttingPlanes {
    pub fn new(problem: Arc<Problem>) -> Self {
        let c =
            if problem.c().is_finite() { problem.c() } else { (THINNEST_MARGIN * shorter_extent(&problem)).powi(-2) };
        Self { problem, c, cuts: Cuts::new(), places: Vec::new() }
    }

    fn w(&self) -> KernelPosition {
        KernelPosition::from_fn(|axis| self.cuts.minimum.w[axis].rounded())
    }

    /// Visits the rows whose multiplier is not zero in the cut that touches the loss at `w`, each with its `a / C`.
    ///
    /// They balance exactly. On huge coordinates, even the rounding of a weight would tilt the cut above the loss.
    fn active_rows(&self, w: KernelPosition, visit: &mut dyn FnMut(Row, Double)) {
        let problem = &self.problem;
        let scores = problem.cloud.row(problem.kernel(), w);
        let of_pool = &mut |pool| Threshold::where_flat(&mut kinks(problem, &scores, pool), 0.0);
        for (pool, threshold) in pools(problem, of_pool) {
            // Rows with slack are at their cost. Those on the margin start as if the threshold were just below them.
            let (mut lacking, mut on_margin) = (Double::default(), Vec::new());
            for threshold_index in pool.rev() {
                problem.rows_at(threshold_index).for_each(|row| {
                    let (kink, weight) = (scores[row.point] - row.side, problem.weight(row.point));
                    let is_active = (kink < threshold.low) == (row.side > 0.0);
                    if is_active {
                        lacking += -row.side * weight;
                    }
                    if kink == threshold.low {
                        on_margin.push(row);
                    } else if is_active {
                        visit(row, weight.into());
                    }
                });
            }
            // They make up the balance. Taking a pool's higher thresholds first keeps its links from being negative.
            for row in on_margin {
                let weight = Double::from(problem.weight(row.point));
                let raised = if (lacking - weight).rounded() < 0.0 { lacking } else { weight };
                lacking = lacking - raised;
                let value = if row.side > 0.0 { raised } else { weight - raised };
                if value.rounded() > 0.0 {
                    visit(row, value);
                }
            }
        }
    }

    /// It is summed in the scene's own coordinates, which are exact, so that whole-number data keeps its ties.
    fn cut_at(&self, w: KernelPosition) -> Cut {
        let (points, unit) = (&self.problem.scene().points, self.problem.frame().unit);
        let mut cut = Cut::default();
        self.active_rows(w, &mut |row, value| {
            let position = points[row.point].position();
            cut.height = cut.height + value;
            cut.normal = [0, 1].map(|axis| cut.normal[axis] + value * (row.side * position[axis]).into());
        });
        let c = Double::from(self.c);
        Cut { height: cut.height * c, normal: [0, 1].map(|axis| cut.normal[axis] * c / unit[axis].into()) }
    }

    /// The mixture of the cuts that meet at the minimum. A row is at its cost only if it is so in all of them.
    fn multipliers(&self) -> Vec<Multiplier> {
        let (problem, shares) = (&self.problem, &self.cuts.minimum.shares);
        let (mut values, mut times_bound) = (vec![0.0; problem.slot_count()], vec![0_u8; problem.slot_count()]);
        for &(cut, share) in shares.iter().filter(|&&(cut, _)| cut > 0) {
            self.active_rows(self.places[cut - 1], &mut |row, value| {
                let weight = problem.weight(row.point);
                let value = into_box(value.rounded(), weight, BALANCE_ROUNDING * weight);
                values[problem.slot(row)] += share * self.c * value;
                times_bound[problem.slot(row)] += u8::from(value == weight);
            });
        }
        let multiplier = |slot: usize| {
            let (row, is_bound) = (problem.row_in(slot), usize::from(times_bound[slot]) == shares.len());
            let cost = self.c * problem.weight(row.point);
            Multiplier { row, value: if is_bound { cost } else { smaller(values[slot], cost.next_down()) } }
        };
        (0..values.len()).filter(|&slot| values[slot] > 0.0).map(multiplier).collect()
    }

    fn finish(&self) -> Outcome {
        let (problem, kernel, w) = (&self.problem, self.problem.kernel(), self.w());
        let classifier = Classifier {
            problem: problem.clone(),
            function: Expansion::new(kernel, problem.frame(), [(w, 1.0)].into_iter()),
            scores: problem.cloud.row(kernel, w),
            thresholds: Vec::new(),
        };
        let solution = Solution::with_best_thresholds(classifier, self.multipliers(), kernel.diagonal(w));
        if is_proven_optimal_in_the_primal(&solution) {
            return Ok(Optimum { solution, drift: 0.0, merged: None });
        }
        let support_vectors: Vec<usize> = solution.support_vectors().map(|rows| rows[0].row.point).collect();
        Err(proof_among(problem, &support_vectors).map_or(NoFit::Unfinished, |proof| NoFit::Inseparable { proof }))
    }
}

impl Job for CuttingPlanes {
    type Output = Outcome;

    fn step(&mut self) -> Poll<Outcome> {
        let w = self.w();
        self.places.push(w);
        let goes_on = self.cuts.add(self.cut_at(w)) && self.places.len() < MOST_CUTS;
        if goes_on { Poll::Pending } else { Poll::Ready(self.finish()) }
    }

    fn progress(&self) -> f64 {
        1.0 - (-(self.places.len() as f64) / USUAL_CUTS).exp()
    }
}

/// How far the points reach along the axis on which they reach less, unless they do not vary there.
fn shorter_extent(problem: &Problem) -> f64 {
    match problem.cloud.extent() {
        [0.0, 0.0] => 1.0,
        [0.0, only] | [only, 0.0] => only,
        [x, y] => smaller(x, y),
    }
}
