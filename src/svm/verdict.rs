//! The last word on whether a fit may be called optimal. It looks at the result alone, not at how it was found.

use super::double::Double;
use super::dual::{Dual, squared_terms};
use super::outcome::{Outcome, Status};
use super::problem::Problem;
use super::solution::Solution;
use super::tolerances::{
    GAP, GAP_ROUNDINGS, HARD_VIOLATION, HOPELESS_ROUNDING, KKT_ROUNDINGS, REPEATABLE_CURVED_ROUNDING,
    REPEATABLE_LINEAR_ROUNDING, SCORE_ROUNDING,
};
use crate::vector::larger;

/// How far a row with this margin and multiplier is from its KKT condition; negative if it has room to spare.
pub(super) fn violation(margin: f64, value: f64, cost: f64) -> f64 {
    if value == 0.0 {
        1.0 - margin
    } else if value < cost {
        (margin - 1.0).abs()
    } else {
        margin - 1.0
    }
}

/// A score's rounding, for each unit of its point's `√K(x, x)`.
fn rounding_per_length(model: &Solution) -> f64 {
    f64::EPSILON * squared_terms(&model.problem, model.multipliers.iter().copied()).sqrt()
}

/// Whether no score's rounding is over `share` of its size, or of the margin's.
fn keeps_digits(scores: &[f64], share: f64, rounding: impl Fn(usize) -> f64) -> bool {
    scores.iter().enumerate().all(|(point, score)| rounding(point) <= share * larger(1.0, score.abs()))
}

/// [`keeps_digits`] for scores that were summed from the multipliers.
fn dual_keeps_digits(model: &Solution, per_length: f64, share: f64) -> bool {
    per_length * model.problem.largest_diagonal().sqrt() <= share
        || keeps_digits(&model.scores, share, |point| per_length * model.problem.length(point))
}

/// Whether scores that were summed from the multipliers have the digits to be shown.
pub(super) fn has_enough_digits(model: &Solution) -> bool {
    dual_keeps_digits(model, rounding_per_length(model), SCORE_ROUNDING)
}

/// Whether scores summed from the multipliers would have too few digits, if those were all at their cost.
pub(super) fn may_drown_in_the_dual(problem: &Problem) -> bool {
    let squared_costs: f64 = (0..problem.len()).map(|point| problem.cost(point).powi(2)).sum();
    problem.c().is_finite() && f64::EPSILON * squared_costs.sqrt() * problem.largest_diagonal() > SCORE_ROUNDING
}

/// Whether a subsample's fit shows that the whole problem's scores would have too few digits.
pub(super) fn foretells_drowning(guide: &Dual, whole: &Problem) -> bool {
    // The guide's costs were raised by the inverse of this share, and so at most were its terms.
    let share = guide.problem.len() as f64 / whole.len() as f64;
    let per_length = share * f64::EPSILON * guide.squared_terms().sqrt();
    !keeps_digits(guide.scores(), HOPELESS_ROUNDING, |point| per_length * guide.problem.length(point))
}

/// Whether a fit in the dual from any other start would give the same numbers.
pub(super) fn is_repeatable(outcome: &Outcome) -> bool {
    match outcome {
        Ok(optimum) => {
            let is_linear = optimum.problem.kernel().has_explicit_weights();
            let share = if is_linear { REPEATABLE_LINEAR_ROUNDING } else { REPEATABLE_CURVED_ROUNDING };
            dual_keeps_digits(optimum, rounding_per_length(optimum), share)
        }
        Err(no_fit) => no_fit.status() != Status::Unfinished,
    }
}

/// For a solution whose scores were summed from its multipliers.
pub(super) fn is_proven_optimal(model: &Solution) -> bool {
    let per_length = rounding_per_length(model);
    // A soft margin's gap proves nothing if it is smaller than the rounding of ‖w‖², whose terms are the squares of a
    // score's. The hard margin has a limit on its violations instead.
    let gap_rounding = GAP_ROUNDINGS * per_length * per_length / f64::EPSILON;
    dual_keeps_digits(model, per_length, SCORE_ROUNDING)
        && (model.problem.c().is_infinite() || gap_rounding <= GAP * model.objective.primal.max(1.0))
        && meets_conditions(model, f64::EPSILON + per_length * model.problem.largest_diagonal().sqrt())
}

/// For a linear solution whose scores come from `w` itself. The multipliers must then give `w`, as far as their own
/// rounding lets them.
pub(super) fn is_proven_optimal_in_the_primal(model: &Solution) -> bool {
    let (cloud, (w, _)) = (&model.problem.cloud, model.function.terms[0]);
    let gives_w = |axis: usize| {
        let terms = || model.multipliers.iter().map(|m| m.row.side * m.value * cloud.at(m.row.point)[axis]);
        let error = terms().sum::<Double>().rounded() - w[axis];
        error.abs() <= KKT_ROUNDINGS * f64::EPSILON * terms().map(f64::abs).sum::<f64>()
    };
    let rounding = |point: usize| f64::EPSILON * ((w.x * cloud.xs[point]).abs() + (w.y * cloud.ys[point]).abs());
    let largest = (0..cloud.len()).map(rounding).fold(f64::EPSILON, larger);
    (0..2).all(gives_w) && keeps_digits(&model.scores, SCORE_ROUNDING, rounding) && meets_conditions(model, largest)
}

/// Whether the KKT conditions hold for scores with this rounding, and the duality gap is closed.
fn meets_conditions(model: &Solution, rounding: f64) -> bool {
    let (problem, objective) = (&model.problem, model.objective);
    let (mut multipliers, mut worst) = (model.multipliers.iter().peekable(), 0.0);
    problem.rows().for_each(|row| {
        let value = multipliers.next_if(|m| m.row == row).map_or(0.0, |m| m.value);
        worst = larger(worst, violation(model.margin(row), value, problem.cost(row.point)));
    });
    worst <= KKT_ROUNDINGS * rounding
        && (problem.c().is_finite() || worst <= HARD_VIOLATION)
        && objective.primal.is_finite()
        && (objective.primal - objective.dual).abs() <= GAP * objective.primal.max(1.0)
}
