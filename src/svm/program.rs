//! The dual as a quadratic program for the active-set core.

use super::dual::Dual;
use super::problem::Row;
use crate::qp::{ActiveSet, Edge, Variable};
use crate::space::KernelPosition;

/// The dual over some rows, with the others fixed. Its variables are those rows, then the links.
pub(super) fn solver_for(dual: &Dual, slots: &[usize]) -> ActiveSet {
    let problem = &dual.problem;
    let row_variable = |row: Row| Variable {
        point: row.point,
        position: problem.cloud.at(row.point),
        sign: row.side,
        edge: Edge::in_equation(row.threshold, row.side),
        bounds: [0.0, problem.cost(row.point)],
        value: dual.value(row),
        gradient: row.side * dual.scores()[row.point] - 1.0,
    };
    let mut variables: Vec<Variable> = slots.iter().map(|&slot| row_variable(problem.row_in(slot))).collect();
    let own_terms: f64 = variables.iter().map(|v| (v.value * problem.length(v.point)).powi(2)).sum();
    if problem.scene().formulation.links_thresholds() {
        variables.extend((1..problem.threshold_count()).map(|upper| Variable {
            point: 0,
            position: KernelPosition::ZERO,
            sign: 0.0,
            edge: Edge::between(upper - 1, upper),
            bounds: [0.0, f64::INFINITY],
            value: dual.links[upper - 1],
            gradient: 0.0,
        }));
    }
    ActiveSet::new(problem.kernel().into(), problem.threshold_count(), dual.squared_terms() - own_terms, &variables)
}
