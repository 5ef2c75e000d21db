//! The ordinal support vector machine.
//!
//! ```text
//! primal   min ½‖w‖² + C Σ ξ_t      ξ_t = max(0, 1 - y_t (g(x_t) - b_j(t))),   g(x) = w·φ(x)
//! dual     max Σ a_t - ½‖w‖²        w = Σ y_t a_t φ(x_t),   0 ≤ a_t ≤ C,   Σ y_t a_t = 0 at each threshold
//! ```
//!
//! `t` runs over the [`Row`]s, and the side `y_t` is -1 for a point that belongs below its threshold. A fit stops
//! when no row breaks its KKT condition by more than the rounding of a score.
//!
//! A [`Classifier`] scores points. A [`Solution`] is one with its multipliers, as after any step of the solver, and a
//! [`Judgement`] is one placed by hand. [`Solve`] ends with an [`Optimum`], or with the reason for [`NoFit`].

mod classifier;
mod dual;
mod expansion;
mod fit;
mod grid;
mod guess;
mod inseparable;
mod model;
mod outcome;
mod problem;
mod program;
mod rounds;
mod shortlist;
mod solution;
mod start;
mod thresholds;
mod trace;
mod verdict;

pub(crate) use crate::kernel::Term;
pub use classifier::Classifier;
pub use expansion::Expansion;
pub(crate) use expansion::{Evaluation, Sums};
pub use fit::Solve;
pub use guess::{Guess, Judgement};
pub use model::{Fit, Model};
pub use outcome::{NoFit, Optimum, Outcome, Status};
pub(crate) use problem::working_frame;
pub use problem::{CURVED_FIT_LIMIT, Problem, Row};
pub(crate) use shortlist::Shortlist;
pub use solution::{Multiplier, Objective, Role, Solution, beta};
pub use thresholds::Threshold;
pub(crate) use thresholds::{kinks, place_thresholds, rank_for};
pub use trace::{TRACE_LIMIT, Trace, TraceStep, Tracing, Unknown};

pub use crate::qp::MAX_MEMBERS as MAX_MARGIN_VECTORS;
