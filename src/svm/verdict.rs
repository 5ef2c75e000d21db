//! The last word on whether a fit may be called optimal. It looks at the result alone, not at how it was found.

use super::model::Model;
use super::rounds::violation;

/// Half of the promised relative duality gap, so that the promise survives being recomputed in another order.
const GAP: f64 = 5e-7;
/// The most rounding that a score may carry, relative to its size or to the margin's, which is 1.
const SCORE_ROUNDING: f64 = 2e-6;
/// A KKT condition may be off by this many times the rounding of a score.
const KKT_ROUNDINGS: f64 = 256.0;
/// The hard margin has no slack to pay for a violation, so none may show in six digits.
const HARD_VIOLATION: f64 = 5e-7;

pub(super) fn is_proven_optimal(model: &Model) -> bool {
    let (problem, objective) = (&model.problem, model.objective);
    let mass: f64 = model.multipliers.iter().map(|m| (m.value * problem.length(m.row.point)).powi(2)).sum();
    let per_length = f64::EPSILON * mass.sqrt();
    let (mut longest, mut worst, mut keeps_digits) = (0.0, 0.0, true);
    let mut multipliers = model.multipliers.iter().peekable();
    for (point, score) in model.scores.iter().enumerate() {
        let length = problem.length(point);
        longest = if length > longest { length } else { longest };
        keeps_digits &= per_length * length <= SCORE_ROUNDING || per_length * length <= SCORE_ROUNDING * score.abs();
        for row in problem.rows_of(point) {
            let value = multipliers.next_if(|m| m.row == row).map_or(0.0, |m| m.value);
            let violation = violation(model.margin(row), value, problem.c());
            worst = if violation > worst { violation } else { worst };
        }
    }
    keeps_digits
        && worst <= KKT_ROUNDINGS * (f64::EPSILON + per_length * longest)
        && (problem.c().is_finite() || worst <= HARD_VIOLATION)
        && objective.primal.is_finite()
        && (objective.primal - objective.dual).abs() <= GAP * objective.primal.max(1.0)
}
