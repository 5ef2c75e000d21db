//! The ordinal support vector machine.
//!
//! ```text
//! primal   min ½‖w‖² + C Σ ξ_t      ξ_t = max(0, 1 - y_t (g(x_t) - b_j(t))),   g(x) = w·φ(x)
//! dual     max Σ a_t - ½‖w‖²        w = Σ y_t a_t φ(x_t),   0 ≤ a_t ≤ C,   Σ y_t a_t = 0 at each threshold
//! ```
//!
//! `t` runs over the [`Row`]s, and the side `y_t` is -1 for a point that belongs below its threshold. A fit stops
//! when no row breaks its KKT condition by more than the rounding of a score.

mod dual;
mod expansion;
mod fit;
mod grid;
mod guess;
mod inseparable;
mod model;
mod problem;
mod rounds;
mod shortlist;
mod start;
mod thresholds;
mod trace;
mod verdict;

pub use expansion::Expansion;
pub(crate) use expansion::{Evaluation, Sums, Term};
pub use fit::Fit;
pub use guess::Guess;
pub use model::{Model, Multiplier, Objective, Role, Status, beta};
pub(crate) use problem::working_frame;
pub use problem::{CURVED_FIT_LIMIT, Problem, Row};
pub(crate) use shortlist::Shortlist;
pub use thresholds::Threshold;
pub(crate) use thresholds::{kinks, place_thresholds, rank_for};
pub use trace::{TRACE_LIMIT, Trace, TraceStep, Tracing, Unknown};

pub use crate::qp::MAX_MEMBERS as MAX_MARGIN_VECTORS;
