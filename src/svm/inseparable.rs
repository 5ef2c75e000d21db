//! The last word on whether a hard margin may be called inseparable. Rounding can make a bounded dual look unbounded.

use std::task::Poll;

use super::dual::Dual;
use super::outcome::NoFit;
use super::problem::Problem;
use super::program::solver_for;
use super::start::Start;
use crate::kernel::Kernel;
use crate::qp::End;
use crate::scene::Frame;

/// The result for a dual that grows without end along `ray`, a list of the solver's variables.
pub(super) fn unbounded(dual: &Dual, slots: &[usize], ray: &[usize]) -> NoFit {
    let problem = &dual.problem;
    let mut proof: Vec<usize> =
        ray.iter().filter_map(|&t| slots.get(t)).map(|&slot| problem.row_in(slot).point).collect();
    proof.sort_unstable();
    proof.dedup();
    if problem.c().is_finite() {
        proof.clear();
    } else if !is_inseparable_at_unit_scale(problem, &proof) {
        proof = problem.scene().coincidences().conflict.map_or(Vec::new(), Vec::from);
    }
    if proof.is_empty() { NoFit::Unfinished } else { NoFit::Inseparable { proof } }
}

/// Solves a few points again, where no feature drowns another. Stretching an axis keeps the functions that a linear or
/// polynomial kernel can make, and so does a shift unless the polynomial is homogeneous.
fn is_inseparable_at_unit_scale(problem: &Problem, points: &[usize]) -> bool {
    // The RBF kernel separates any distinct points.
    if points.len() < 2 || matches!(problem.kernel(), Kernel::Rbf { .. }) {
        return false;
    }
    let mut scene = problem.scene().with_points(points.iter().map(|&point| problem.scene().points[point]).collect());
    let origin = scene.frame.origin;
    scene.frame = Frame::standardising(&scene.points);
    if let Kernel::Polynomial { gamma, coef0, .. } = &mut scene.kernel {
        (*gamma, *coef0) = (0.5, f64::from(*coef0 > 0.0));
        if *coef0 == 0.0 {
            let reach = |axis: usize| {
                scene.points.iter().map(|point| (point.position()[axis] - origin[axis]).abs()).fold(1e-100, f64::max)
            };
            scene.frame = Frame { origin, unit: [reach(0), reach(1)] };
        }
    }
    let Start { mut dual, candidates, .. } = Start::cold(&Problem::of_checked(scene), points.len());
    while dual.update_scores().is_pending() {}
    let mut solver = solver_for(&dual, &candidates);
    loop {
        if let Poll::Ready(end) = solver.advance() {
            return matches!(end, End::Unbounded(_));
        }
    }
}
