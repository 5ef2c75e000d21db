//! How far the gap between two thresholds can close when a point is left out.
//!
//! While it cannot close, a point that stays above one threshold also stays above the one below. That spares a solve for
//! each point and each threshold that does not border its class.
//!
//! The argument is the reach's, with the gap in the place of a margin. Changes `δ` that add `t` to the lower threshold's
//! balance and take it from the upper one's cost `G`, whichever point is left out. If they leave that point with the
//! multipliers `a'`, the gap closes by at most `(G + Σ a' · reach) / t`, over its rows.

use std::task::{Poll, ready};

use super::neighbourhood::{Absence, Neighbourhood, Response};
use super::outcome::Margin;
use crate::qp::Nodes;
use crate::scene::Formulation;
use crate::svm::Optimum;

#[derive(Clone, Debug)]
struct Squeeze {
    /// `G`
    cost: f64,
    changes: Vec<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct Gaps {
    /// Whether the formulation keeps the thresholds in order, so that nothing needs solving.
    is_ordered: bool,
    /// `t`. Any will do, and one of the size of a multiplier does well.
    force: f64,
    /// For each gap so far, unless its rows cannot balance.
    squeezes: Vec<Option<Squeeze>>,
    solving: Option<Response>,
}

impl Gaps {
    pub fn new(model: &Optimum) -> Self {
        let multipliers = &model.multipliers;
        Self {
            is_ordered: model.problem.scene().formulation != Formulation::FixedMargin,
            force: multipliers.iter().map(|multiplier| multiplier.value).sum::<f64>() / multipliers.len() as f64,
            squeezes: Vec::new(),
            solving: None,
        }
    }

    pub fn advance(&mut self, neighbourhood: &Neighbourhood) -> Poll<()> {
        let lower = self.squeezes.len();
        if self.is_ordered || lower + 1 == neighbourhood.model.thresholds.len() {
            return Poll::Ready(());
        }
        if let Some(response) = &mut self.solving {
            ready!(response.advance());
            self.squeezes
                .push(Some(Squeeze { cost: neighbourhood.cost(response), changes: response.changes().to_vec() }));
            self.solving = None;
            return Poll::Pending;
        }
        let mut sums = Nodes::default();
        (sums[lower], sums[lower + 1]) = (self.force, -self.force);
        self.solving = neighbourhood.respond(&Absence::default(), &sums);
        if self.solving.is_none() {
            self.squeezes.push(None);
        }
        Poll::Pending
    }

    /// The least that the gap above threshold `lower` can be without a point, if it is sure to stay open. `margins` are
    /// the point's, with the bounds at its own rows.
    pub fn least(
        &self,
        neighbourhood: &Neighbourhood,
        lower: usize,
        absence: &Absence,
        margins: &[Margin],
    ) -> Option<f64> {
        if self.is_ordered {
            return Some(0.0);
        }
        let Squeeze { mut cost, ref changes } = *self.squeezes[lower].as_ref()?;
        for (index, remaining) in absence.rows.clone().zip(&absence.remaining) {
            let change = neighbourhood.near.iter().position(|&near| near == index).map_or(0.0, |place| changes[place]);
            let own = neighbourhood.rows[index].value + change - remaining.cap;
            if own > 0.0 {
                let margin = margins[remaining.row.threshold];
                cost += own * (margin.fitted - margin.at_least?);
            }
        }
        let thresholds = &neighbourhood.model.thresholds;
        Some(thresholds[lower + 1].value - thresholds[lower].value - cost / self.force).filter(|&gap| gap >= 0.0)
    }
}
