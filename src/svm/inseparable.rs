//! The last word on whether a hard margin may be called inseparable. Rounding can make a bounded dual look unbounded.

use std::task::Poll;

use super::dual::Dual;
use super::outcome::NoFit;
use super::problem::Problem;
use super::program::solver_for;
use super::start::Start;
use crate::kernel::Kernel;
use crate::magnitude::MAX_MAGNITUDE;
use crate::qp::End;
use crate::scene::{Frame, Scene};

/// The result for a dual that grows without end along `ray`, a list of the solver's variables.
pub(super) fn unbounded(dual: &Dual, slots: &[usize], ray: &[usize]) -> NoFit {
    let problem = &dual.problem;
    proof_among(problem, &points_of(problem, slots, ray))
        .map_or(NoFit::Unfinished, |proof| NoFit::Inseparable { proof })
}

/// A few points that no hard margin separates: some of `suspects`, or else two of different classes in one place.
pub(super) fn proof_among(problem: &Problem, suspects: &[usize]) -> Option<Vec<usize>> {
    if problem.c().is_finite() {
        return None;
    }
    proof_at_unit_scale(problem, suspects).or_else(|| problem.scene().coincidences().conflict.map(Vec::from))
}

fn points_of(problem: &Problem, slots: &[usize], variables: &[usize]) -> Vec<usize> {
    let mut points: Vec<usize> =
        variables.iter().filter_map(|&t| slots.get(t)).map(|&slot| problem.row_in(slot).point).collect();
    points.sort_unstable();
    points.dedup();
    points
}

/// Solves the suspects again, where no feature drowns another.
fn proof_at_unit_scale(problem: &Problem, suspects: &[usize]) -> Option<Vec<usize>> {
    let points = suspects.iter().map(|&point| problem.scene().points[point]).collect();
    let scene = Some(problem.scene().with_points(points)).filter(|scene| scene.points.len() >= 2)?;
    let Start { mut dual, candidates, .. } = Start::cold(&Problem::of_checked(at_unit_scale(scene)?), suspects.len());
    while dual.update_scores().is_pending() {}
    let mut solver = solver_for(&dual, &candidates);
    loop {
        match solver.advance() {
            Poll::Pending => {}
            Poll::Ready(End::Unbounded(ray)) => {
                return Some(
                    points_of(&dual.problem, &candidates, &ray).into_iter().map(|index| suspects[index]).collect(),
                );
            }
            Poll::Ready(_) => return None,
        }
    }
}

/// A scene of unit size whose kernel can make the same functions. `None` if the kernel separates any distinct points.
fn at_unit_scale(scene: Scene) -> Option<Scene> {
    /// With it, `gamma a·b` is about 1 on two standardised axes.
    const GAMMA: f64 = 0.5;
    let (kernel, frame) = match scene.kernel {
        Kernel::Rbf { .. } => return None,
        Kernel::Linear => (Kernel::Linear, Frame::standardising(&scene.points)),
        Kernel::Polynomial { coef0, degree, .. } if coef0 > 0.0 => {
            (Kernel::Polynomial { gamma: GAMMA, coef0: 1.0, degree }, Frame::standardising(&scene.points))
        }
        // Homogeneous polynomials survive the stretch of an axis, but not a shift.
        Kernel::Polynomial { coef0, degree, .. } => {
            let origin = scene.frame.origin;
            let reach = |axis: usize| {
                let distances = scene.points.iter().map(|point| (point.position()[axis] - origin[axis]).abs());
                distances.fold(1.0 / MAX_MAGNITUDE, f64::max)
            };
            (Kernel::Polynomial { gamma: GAMMA, coef0, degree }, Frame { origin, unit: [reach(0), reach(1)] })
        }
    };
    Some(Scene { kernel, frame, ..scene })
}
