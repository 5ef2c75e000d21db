//! One resumable active-set method for fits, spans, slabs and enclosing balls.
//!
//! ```text
//! min ½ xᵀH x + cᵀx     with lower ≤ x ≤ upper, and B x as at the start
//! ```
//!
//! `H` is a kernel matrix and may be singular. The working set's members move freely, and the rest stay put. A step
//! either goes to the minimum over the members, or lets the worst violator enter along the direction that keeps the
//! members optimal. It stops when no variable's reduced gradient points inward by more than rounding.

mod balance;
mod factor;
mod program;
mod working_set;

use std::task::Poll;

pub(crate) use balance::{Edge, Nodes};
pub(crate) use factor::{add_scaled, dot};
use program::Program;
pub(crate) use program::{Hessian, Variable};
use working_set::WorkingSet;

use crate::job::STEP_WORK;

/// A gradient is a sum of many rounded terms. Its error stays under this share of their root sum of squares.
pub(crate) const GRADIENT_ROUNDING: f64 = 8.0 * f64::EPSILON;
/// A direction's entries below this share of its largest are rounding, and block nothing.
const NEGLIGIBLE_ENTRY: f64 = 1e-12;
/// The same for an unbounded ray, where a blocker that is only rounding would give an enormous step.
const NEGLIGIBLE_RAY_ENTRY: f64 = 1e-9;
/// After this many steps in a row that move nothing, Bland's rule (lowest index first) rules out cycling.
const DEGENERATE_STEPS: usize = 40;
/// More Newton steps than this on one working set would only chase rounding.
const REFINEMENTS: usize = 2;
/// The largest working set: its factor takes 36 MB.
pub const MAX_MEMBERS: usize = 3000;

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    Optimal,
    /// The objective falls for ever along these variables.
    Unbounded(Vec<usize>),
    /// Out of steps or of room.
    Stalled,
}

/// What one step did.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// A variable joined the first working set, and nothing moved.
    Prepared,
    /// The members moved toward their minimum. One left if its bound stopped them.
    Adjusted {
        left: Option<usize>,
    },
    /// A violator moved inward. `left` reached a bound and is outside now; it may be the violator itself.
    Entered {
        variable: usize,
        violation: f64,
        left: Option<usize>,
    },
    Ended(End),
}

#[derive(Clone, Debug)]
pub(crate) struct ActiveSet {
    program: Program,
    working: WorkingSet,
    /// Variables that start between their bounds and have not yet been offered to the working set.
    waiting: Vec<usize>,
    /// The sum of `(x_t √H_tt)²` over all terms of the gradient, which sets the size of its rounding.
    mass: f64,
    refinements: usize,
    degenerate_steps: usize,
    steps: usize,
}

impl ActiveSet {
    /// `fixed_mass` is the sum of `(x √H)²` over terms that are in the gradient but not among the variables.
    pub fn new(hessian: Hessian, equations: usize, fixed_mass: f64, variables: &[Variable]) -> Self {
        let mut program = Program::new(hessian);
        variables.iter().for_each(|&variable| program.push(variable));
        let own_mass: f64 = program.values.iter().zip(&program.lengths).map(|(x, length)| (x * length).powi(2)).sum();
        Self {
            working: WorkingSet::new(equations, &program),
            waiting: (0..program.len()).rev().filter(|&t| program.is_interior(t)).collect(),
            mass: fixed_mass + own_mass,
            program,
            refinements: 0,
            degenerate_steps: 0,
            steps: 0,
        }
    }

    /// Adds a variable at zero, and keeps the factor.
    pub fn push(&mut self, variable: Variable) {
        self.program.push(variable);
        self.working.notice_new_variable(&self.program);
    }

    /// Starts again on the same variables with other bounds, values and gradient, and keeps the factor.
    pub fn restart(&mut self, fixed_mass: f64, variables: &[Variable]) {
        let Program { bounds, values, gradient, lengths, .. } = &mut self.program;
        for (t, variable) in variables.iter().enumerate() {
            (bounds[t], values[t], gradient[t]) = (variable.bounds, variable.value, variable.gradient);
        }
        self.mass = fixed_mass + values.iter().zip(lengths).map(|(x, length)| (x * *length).powi(2)).sum::<f64>();
        (self.refinements, self.degenerate_steps, self.steps) = (0, 0, 0);
    }

    pub fn values(&self) -> &[f64] {
        &self.program.values
    }

    pub fn gradient(&self) -> &[f64] {
        &self.program.gradient
    }

    /// The equations' multipliers.
    pub fn prices(&self) -> Nodes {
        self.working.prices(&self.program)
    }

    /// Takes about one job step's worth of steps.
    pub fn advance(&mut self) -> Poll<End> {
        let mut work = 0;
        while work < STEP_WORK {
            if let Step::Ended(end) = self.step() {
                return Poll::Ready(end);
            }
            let members = self.working.members().len();
            work += (members + 8) * (members + self.program.len()) / 4;
        }
        Poll::Pending
    }

    pub fn step(&mut self) -> Step {
        self.steps += 1;
        if self.steps > 2000 + 100 * self.program.len() || self.working.members().len() > MAX_MEMBERS {
            return Step::Ended(End::Stalled);
        }
        if let Some(t) = self.waiting.pop().or_else(|| self.working.missing_anchor(&self.program)) {
            let column = self.program.column(t);
            if !self.program.is_interior(t) || self.working.is_independent(&self.program, t, &column) {
                self.working.insert(&self.program, t, column);
            }
            return Step::Prepared;
        }
        let prices = self.prices();
        let members = self.working.members();
        let Program { gradient, edges, lengths, .. } = &self.program;
        let per_length = GRADIENT_ROUNDING * self.mass.max(0.0).sqrt();
        let base = GRADIENT_ROUNDING + per_length * members.iter().map(|&s| lengths[s]).fold(0.0, f64::max);
        let reduced: Vec<f64> = members.iter().map(|&s| gradient[s] - edges[s].across(&prices)).collect();
        if self.refinements < REFINEMENTS && reduced.iter().any(|residual| residual.abs() > base / 8.0) {
            return self.adjust(reduced);
        }
        match self.worst_violator(&prices, base, per_length) {
            Some(t) => self.enter(t, gradient[t] - edges[t].across(&prices)),
            None => Step::Ended(End::Optimal),
        }
    }

    /// The tolerance of variable `t` is `base + per_length · √H_tt`.
    fn worst_violator(&self, prices: &Nodes, base: f64, per_length: f64) -> Option<usize> {
        let Program { gradient, edges, lengths, values, bounds, .. } = &self.program;
        let (mut worst, mut largest) = (None, base);
        let variables = gradient.iter().zip(edges).zip(values.iter().zip(bounds));
        for (t, ((gradient, edge), (value, [lower, upper]))) in variables.enumerate() {
            let reduced = gradient - edge.across(prices);
            // Which bound a variable is at cannot be predicted, so that must not take a branch of its own.
            let is_worse = (value < upper) & (-reduced > largest) | (value > lower) & (reduced > largest);
            if is_worse && reduced.abs() > base + per_length * lengths[t] && !self.working.has(t) {
                (worst, largest) = (Some(t), reduced.abs());
                if self.degenerate_steps > DEGENERATE_STEPS {
                    break;
                }
            }
        }
        worst
    }

    fn adjust(&mut self, reduced_gradient: Vec<f64>) -> Step {
        let direction = self.working.newton(&self.program, reduced_gradient);
        let blocker = self.blocker(&direction, 0.0, NEGLIGIBLE_ENTRY).filter(|&(_, length)| length <= 1.0);
        let left = self.move_members(&direction, blocker.map_or(1.0, |(_, length)| length), blocker);
        self.refinements = if left.is_some() { 0 } else { self.refinements + 1 };
        Step::Adjusted { left }
    }

    fn enter(&mut self, t: usize, reduced_gradient: f64) -> Step {
        let column = self.program.column(t);
        let mut entry = self.working.entry(&self.program, t, &column);
        let (sense, violation) = (-reduced_gradient.signum(), reduced_gradient.abs());
        entry.direction.iter_mut().for_each(|amount| *amount *= sense);
        let own_bound = self.program.bounds[t][usize::from(sense > 0.0)];
        let room = (own_bound - self.program.values[t]).abs();
        let own_size = self.working.scale(&self.program, t);

        if entry.is_flat
            && room.is_infinite()
            && self.blocker(&entry.direction, own_size, NEGLIGIBLE_RAY_ENTRY).is_none()
        {
            let members = self.working.members().iter().zip(&entry.direction);
            let ray = members.filter(|&(_, &amount)| amount > NEGLIGIBLE_RAY_ENTRY).map(|(&s, _)| s);
            return Step::Ended(End::Unbounded(ray.chain([t]).collect()));
        }
        let unblocked = (violation / entry.curvature).min(room);
        let blocker =
            self.blocker(&entry.direction, own_size, NEGLIGIBLE_ENTRY).filter(|&(_, length)| length < unblocked);
        let length = blocker.map_or(unblocked, |(_, length)| length);
        self.degenerate_steps = if length > 0.0 { 0 } else { self.degenerate_steps + 1 };
        self.refinements = 0;

        let crosses = length >= room;
        let change = self.set(t, if crosses { own_bound } else { self.program.values[t] + sense * length });
        add_scaled(change, &column, &mut self.program.gradient);
        let mut left = self.move_members(&entry.direction, length, blocker);
        if crosses {
            left = Some(t);
        } else {
            self.working.insert(&self.program, t, column);
        }
        Step::Entered { variable: t, violation, left }
    }

    /// The first member to reach a bound along `direction`, as its slot and the step's length.
    fn blocker(&self, direction: &[f64], entering_size: f64, negligible: f64) -> Option<(usize, f64)> {
        let members = self.working.members();
        let size = |slot: usize| direction[slot].powi(2) * self.working.scale(&self.program, members[slot]);
        let floor = negligible.powi(2) * (0..members.len()).map(size).fold(entering_size, f64::max);
        // Of equally near members, the largest entry is the most stable pivot; Bland's rule needs the lowest index.
        let wins_tie = |slot: usize, other: usize| match self.degenerate_steps > DEGENERATE_STEPS {
            true => members[slot] < members[other],
            false => size(slot) > size(other),
        };
        let mut first: Option<(usize, f64)> = None;
        for (slot, (&s, &amount)) in members.iter().zip(direction).enumerate().filter(|&(slot, _)| size(slot) > floor) {
            let length = (self.program.bounds[s][usize::from(amount > 0.0)] - self.program.values[s]) / amount;
            let is_first = |(other, least): (usize, f64)| length < least || (length == least && wins_tie(slot, other));
            if length.is_finite() && first.is_none_or(is_first) {
                first = Some((slot, length));
            }
        }
        first
    }

    /// Moves the members, and drops the blocker at its bound.
    fn move_members(&mut self, direction: &[f64], length: f64, blocker: Option<(usize, f64)>) -> Option<usize> {
        let blocker = blocker.map(|(slot, _)| slot);
        for (slot, &amount) in direction.iter().enumerate() {
            let s = self.working.members()[slot];
            let bound = self.program.bounds[s][usize::from(amount > 0.0)];
            let change =
                self.set(s, if blocker == Some(slot) { bound } else { self.program.values[s] + length * amount });
            if change != 0.0 {
                self.working.update_gradient(&mut self.program, slot, change);
            }
        }
        blocker.map(|slot| self.working.remove(&self.program, slot))
    }

    /// Sets a value within its bounds, and gives the change.
    fn set(&mut self, t: usize, value: f64) -> f64 {
        let [lower, upper] = self.program.bounds[t];
        let (old, new) = (self.program.values[t], value.max(lower).min(upper));
        self.program.values[t] = new;
        self.mass += (new * new - old * old) * self.program.lengths[t].powi(2);
        new - old
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Kernel;

    /// The point of a triangle nearest to the origin, from a start at its first corner.
    fn nearest_weights(corners: [[f64; 2]; 3]) -> Vec<f64> {
        let corners = corners.map(crate::space::KernelPosition::from);
        let variables = [0, 1, 2].map(|point| Variable {
            point,
            position: corners[point],
            sign: 1.0,
            edge: Edge::in_equation(0, 1.0),
            bounds: [0.0, f64::INFINITY],
            value: f64::from(point == 0),
            gradient: Kernel::Linear.between(corners[0], corners[point]),
        });
        let mut solver = ActiveSet::new(Kernel::Linear.into(), 1, 0.0, &variables);
        assert_eq!(solver.advance(), Poll::Ready(End::Optimal));
        solver.values().to_vec()
    }

    #[test]
    fn finds_planted_solutions_on_an_edge_and_inside() {
        for (corners, want) in [
            ([[5.0, 5.0], [1.0, -1.0], [1.0, 3.0]], [0.0, 0.75, 0.25]),
            ([[2.0, 0.0], [-2.0, 2.0], [-2.0, -2.0]], [0.5, 0.25, 0.25]),
        ] {
            for (got, want) in nearest_weights(corners).into_iter().zip(want) {
                assert!((got - want).abs() < 1e-14, "{got} against {want}");
            }
        }
    }
}
