//! What the page wants to see. Only that is computed.

use serde::Deserialize;

use crate::loo::Parameter;
use crate::svm::Guess;

/// One slab part of the way through its growth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct GrowthRequest {
    /// An index into the two-stage result's slabs.
    pub slab: usize,
    /// The solve to show, from 0.
    pub step: usize,
}

/// The results wanted beside the fit. An index past the end of its list stands for none, or for the last step.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Request {
    /// The leave-one-out results and, if a point is selected, the refit without it.
    pub leave_one_out: bool,
    /// The slabs and the two-stage fit.
    pub two_stage: bool,
    /// Whether that fit is repaired.
    pub repair: bool,
    /// The threshold whose two slabs are shown. `None` shows all.
    pub pair: Option<usize>,
    /// The selected point.
    pub selected: Option<usize>,
    /// A step of the solver to show in place of the fit.
    pub trace: Option<usize>,
    /// Lines to show in place of the fit.
    pub guess: Option<Guess>,
    /// Whether the fit is shown beside those lines.
    pub reveal: bool,
    /// A growing slab to show in place of the finished ones.
    pub growth: Option<GrowthRequest>,
    /// The comparison of the two-stage fit with its rivals.
    pub compare: bool,
    /// The leave-one-out totals over a grid.
    pub sweep: Option<Parameter>,
    /// Leaves the sweep as far as it has come.
    pub sweep_stopped: bool,
}
