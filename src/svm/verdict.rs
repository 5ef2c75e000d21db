//! The last word on whether a fit may be called optimal. It looks at the result alone, not at how it was found.

use super::dual::squared_terms;
use super::outcome::{NoFit, Outcome};
use super::solution::Solution;
use super::tolerances::{GAP, HARD_VIOLATION, KKT_ROUNDINGS, REPEATABLE_ROUNDING, SCORE_ROUNDING};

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
fn keeps_digits(model: &Solution, per_length: f64, share: f64) -> bool {
    model.scores.iter().enumerate().all(|(point, score)| {
        let rounding = per_length * model.problem.length(point);
        rounding <= share || rounding <= share * score.abs()
    })
}

/// Whether a fit from any other start would give the same numbers.
pub(super) fn is_repeatable(outcome: &Outcome) -> bool {
    match outcome {
        Ok(optimum) => keeps_digits(optimum, rounding_per_length(optimum), REPEATABLE_ROUNDING),
        Err(no_fit) => *no_fit != NoFit::Unfinished,
    }
}

pub(super) fn is_proven_optimal(model: &Solution) -> bool {
    let (problem, objective) = (&model.problem, model.objective);
    let (longest, mut worst) = (problem.largest_diagonal().sqrt(), 0.0);
    let mut multipliers = model.multipliers.iter().peekable();
    for point in 0..problem.len() {
        for row in problem.rows_of(point) {
            let value = multipliers.next_if(|m| m.row == row).map_or(0.0, |m| m.value);
            let violation = violation(model.margin(row), value, problem.cost(point));
            worst = if violation > worst { violation } else { worst };
        }
    }
    let per_length = rounding_per_length(model);
    keeps_digits(model, per_length, SCORE_ROUNDING)
        && worst <= KKT_ROUNDINGS * (f64::EPSILON + per_length * longest)
        && (problem.c().is_finite() || worst <= HARD_VIOLATION)
        && objective.primal.is_finite()
        && (objective.primal - objective.dual).abs() <= GAP * objective.primal.max(1.0)
}
