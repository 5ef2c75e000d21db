//! A row's span: how far its point is from the combinations of its threshold's other margin rows `M` that could take
//! over its multiplier.
//!
//! ```text
//! S² = min ‖φ(x_p) - Σ λ_s φ(x_s)‖²     with Σ λ_s = 1,   0 ≤ a_s + y_s y_t a_t λ_s ≤ C,   s in M
//! ```

use std::task::{Poll, ready};

use crate::kernel::Cloud;
use crate::qp::{ActiveSet, Edge, End, Variable};
use crate::svm::{Expansion, Multiplier, Optimum, Problem, Term};
use crate::vector::dot;

/// A span, and the combination that attains it.
#[derive(Clone, Debug)]
pub struct Span {
    /// `S²`
    pub squared: f64,
    /// Each other margin row's point and its `λ`, which may be negative.
    pub weights: Vec<(usize, f64)>,
}

impl Span {
    /// `scale · (φ(x_point) - Σ λ φ(x_s))`, as kernel terms.
    pub(super) fn residual(&self, problem: &Problem, point: usize, scale: f64) -> impl Iterator<Item = Term> {
        let others = self.weights.iter().map(move |&(other, weight)| (problem.cloud.at(other), -scale * weight));
        others.chain([(problem.cloud.at(point), scale)])
    }
}

#[derive(Clone, Debug)]
pub(super) struct SpanSearch {
    point: usize,
    others: Vec<usize>,
    solver: ActiveSet,
}

impl SpanSearch {
    /// `None` if the row has no span, because `M` is empty.
    pub fn new(model: &Optimum, own: Multiplier) -> Option<Self> {
        let (problem, point) = (&model.problem, own.row.point);
        let rows: Vec<&Multiplier> = model.margin_rows(own.row.threshold).filter(|m| m.row.point != point).collect();
        if rows.is_empty() {
            return None;
        }
        let bounds = |other: &Multiplier| {
            let (down, up) = (other.value / own.value, (problem.cost(other.row.point) - other.value) / own.value);
            if other.row.side == own.row.side { [-down, up] } else { [-up, down] }
        };
        // The upper bounds sum to at least 1, often to exactly 1, so shares of them are feasible up to rounding.
        let total: f64 = rows.iter().map(|other| bounds(other)[1].min(1.0)).sum();
        let start: Vec<f64> = rows.iter().map(|other| bounds(other)[1].min(1.0) / total).collect();
        let others: Vec<usize> = rows.iter().map(|m| m.row.point).collect();
        let cloud: Cloud = others.iter().map(|&other| problem.cloud.at(other)).collect();
        let from_point = cloud.row(problem.kernel(), problem.cloud.at(point));
        let variable = |s: usize| Variable {
            point: others[s],
            position: cloud.at(s),
            sign: 1.0,
            edge: Edge::in_equation(0, 1.0),
            bounds: [bounds(rows[s])[0], bounds(rows[s])[1].max(start[s])],
            value: start[s],
            gradient: dot(&cloud.row(problem.kernel(), cloud.at(s)), &start) - from_point[s],
        };
        let variables: Vec<Variable> = (0..rows.len()).map(variable).collect();
        Some(Self {
            solver: ActiveSet::new(problem.kernel().into(), 1, problem.diagonal(point), &variables),
            point,
            others,
        })
    }

    /// `None` if the solver stalls.
    pub fn advance(&mut self, problem: &Problem) -> Poll<Option<Span>> {
        if ready!(self.solver.advance()) != End::Optimal {
            return Poll::Ready(None);
        }
        let weights = self.others.iter().copied().zip(self.solver.values().iter().copied()).collect();
        let span = Span { squared: 0.0, weights };
        let residual = Expansion::new(problem.kernel(), problem.frame(), span.residual(problem, self.point, 1.0));
        Poll::Ready(Some(Span { squared: residual.squared_norm(), ..span }))
    }
}
