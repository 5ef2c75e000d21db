//! A point's reach: how far its margin at a threshold can fall when it is left out. It assumes nothing.
//!
//! ```text
//! reach = (½‖c φ(x_p) - Σ y_u δ_u φ(x_u)‖² + Σ |δ_u| |1 - margin_u|) / s      s = Σ a over p's rows,   c = β_p + y s
//! ```
//!
//! The changes `δ` take over `p`'s multipliers, and `y s` more at that threshold. They are a feasible point of the dual
//! of the problem without `p` that also pays `s` for each unit of the margin, so weak duality gives the bound. Every
//! feasible `δ` proves it, and the minimum only makes it tighter.

use std::task::{Poll, ready};

use super::neighbourhood::{Absence, Neighbourhood, Response};
use crate::svm::Row;

#[derive(Clone, Debug)]
pub(super) struct ReachSearch {
    response: Response,
    /// `s`
    total: f64,
}

impl ReachSearch {
    /// For a point that takes a multiplier with it. `None` if the near rows cannot balance, so that there is no bound.
    pub fn new(neighbourhood: &Neighbourhood, absence: &Absence, row: Row) -> Option<Self> {
        let (total, mut sums) = (absence.total(), absence.released);
        sums[row.threshold] += row.side * total;
        Some(Self { response: neighbourhood.respond(absence, &sums)?, total })
    }

    pub fn advance(&mut self, neighbourhood: &Neighbourhood) -> Poll<f64> {
        ready!(self.response.advance());
        Poll::Ready(neighbourhood.cost(&self.response) / self.total)
    }
}
