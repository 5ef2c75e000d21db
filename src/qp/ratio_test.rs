//! The ratio test: the first member to reach a bound as all move along a direction.

use super::program::Program;
use super::working_set::WorkingSet;
use crate::vector::larger;

/// How to choose among variables that could enter, and among members that block at once.
#[derive(Clone, Copy, Debug)]
pub(super) enum PivotRule {
    /// The largest violation, which is quick, and the largest entry of the direction, which is stable.
    Largest,
    /// The lowest index, which cannot cycle.
    Bland,
}

/// A member that reaches its bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocker {
    /// Its place in the working set.
    pub slot: usize,
    /// The step that takes it there.
    pub length: f64,
}

pub(super) struct RatioTest<'a> {
    pub program: &'a Program,
    pub working: &'a WorkingSet,
    /// An entry for each member.
    pub direction: &'a [f64],
    /// A variable that moves by 1 alongside.
    pub entering: Option<usize>,
    pub rule: PivotRule,
}

impl RatioTest<'_> {
    /// The first blocker, ignoring entries under the share `negligible` of the largest.
    pub fn blocker(&self, negligible: f64) -> Option<Blocker> {
        let entering = self.entering.map_or(0.0, |t| self.working.diagonal_size(self.program, t));
        let largest = (0..self.direction.len()).map(|slot| self.squared_size(slot)).fold(entering, larger);
        let mut first: Option<Blocker> = None;
        for (slot, (&s, &amount)) in self.working.members().iter().zip(self.direction).enumerate() {
            let length = (self.program.bound_toward(s, amount) - self.program.values[s]) / amount;
            let blocks = length.is_finite() && self.squared_size(slot) > negligible * negligible * largest;
            let precedes =
                |other: Blocker| length < other.length || length == other.length && self.wins_tie(slot, other.slot);
            if blocks && first.is_none_or(precedes) {
                first = Some(Blocker { slot, length });
            }
        }
        first
    }

    /// Entries are compared by what they do to the gradient, so that the variables' units do not matter.
    fn squared_size(&self, slot: usize) -> f64 {
        self.direction[slot].powi(2) * self.working.diagonal_size(self.program, self.working.members()[slot])
    }

    fn wins_tie(&self, slot: usize, other: usize) -> bool {
        match self.rule {
            PivotRule::Largest => self.squared_size(slot) > self.squared_size(other),
            PivotRule::Bland => self.working.members()[slot] < self.working.members()[other],
        }
    }
}
