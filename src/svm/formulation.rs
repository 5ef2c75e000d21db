//! All that differs between the three formulations: which rows there are, and whether thresholds may cross.

use std::ops::Range;

use crate::scene::Formulation;

impl Formulation {
    /// The thresholds, out of `count`, at which a point of this rank has a row.
    pub(super) fn thresholds_of(self, rank: usize, count: usize) -> Range<usize> {
        match self {
            Self::FixedMargin | Self::Svorex => rank.saturating_sub(1)..count.min(rank + 1),
            Self::Svorim => 0..count,
        }
    }

    /// The ranks that have rows at this threshold, out of `count`.
    pub(super) fn ranks_at(self, threshold: usize, count: usize) -> Range<usize> {
        match self {
            Self::FixedMargin | Self::Svorex => threshold..threshold + 2,
            Self::Svorim => 0..count + 1,
        }
    }

    /// Whether `b_j ≤ b_(j+1)` is a constraint. Its multiplier `μ_j` is the *link* between the two thresholds.
    pub(crate) fn links_thresholds(self) -> bool {
        match self {
            Self::Svorex => true,
            Self::FixedMargin | Self::Svorim => false,
        }
    }
}
