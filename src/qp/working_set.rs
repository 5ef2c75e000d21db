//! The variables that are free to move, and the linear algebra of moving them together.
//!
//! The bordered matrix `[H Bᵀ; B 0]` of the members is nonsingular exactly when `B` has full rank and
//! `M = H + σ BᵀB` is positive definite. On `B d = 0` the two give the same steps, and `M` has a Cholesky factor.

use super::balance::{Edge, Nodes, Tree};
use super::factor::{Factor, add_scaled, dot};
use super::program::Program;

/// A squared pivot or a curvature below this share of its terms is rounding.
const FLAT: f64 = 4.0 * f64::EPSILON;
/// At a warm start, a variable whose squared pivot is below this share of its diagonal waits outside to be priced.
const DEPENDENT: f64 = 1e-13;
/// The most Hessian entries kept (128 MB). Columns beyond that are computed again at each use.
const CACHED_ENTRIES: usize = 16 << 20;

/// How the members must move when one more variable rises by one.
pub(super) struct Entry {
    pub direction: Vec<f64>,
    /// Never below its own rounding error, so a step to the minimum never overshoots.
    pub curvature: f64,
    pub is_flat: bool,
}

#[derive(Clone, Debug)]
pub(super) struct WorkingSet {
    equations: usize,
    sigma: f64,
    members: Vec<usize>,
    columns: Vec<Option<Vec<f64>>>,
    factor: Factor,
    tree: Tree,
}

impl WorkingSet {
    pub fn new(equations: usize, program: &Program) -> Self {
        // Any σ > 0 is right, but one far from the diagonal's usual size would drown it, or drown in it.
        let largest = program.lengths.iter().copied().fold(0.0, f64::max);
        let mean = program.lengths.iter().sum::<f64>() / program.len() as f64;
        let sigma = if largest > 0.0 { (mean * mean / largest).powi(2) } else { 1.0 };
        let (members, columns) = Default::default();
        Self { equations, sigma, members, columns, factor: Factor::default(), tree: Tree::default() }
    }

    pub fn members(&self) -> &[usize] {
        &self.members
    }

    pub fn has(&self, t: usize) -> bool {
        self.members.contains(&t)
    }

    /// A variable that gives one more equation a member, while any lacks one.
    pub fn missing_anchor(&self, program: &Program) -> Option<usize> {
        if self.tree.spans(self.equations) {
            return None;
        }
        program.edges.iter().position(|&edge| self.tree.new_end(edge).is_some())
    }

    /// Whether `t`, with this Hessian column, can join without making the system singular.
    pub fn is_independent(&self, program: &Program, t: usize, column: &[f64]) -> bool {
        let (mut entries, diagonal) = self.against_members(program, t, column);
        self.factor.forward(&mut entries);
        diagonal - dot(&entries, &entries) > DEPENDENT * diagonal
    }

    pub fn insert(&mut self, program: &Program, t: usize, column: Vec<f64>) {
        let (entries, diagonal) = self.against_members(program, t, &column);
        self.factor.push(entries, diagonal, FLAT * diagonal, program.edges[t].column());
        self.members.push(t);
        self.columns.push((self.members.len() * column.len() <= CACHED_ENTRIES).then_some(column));
        self.regrow(program);
    }

    pub fn remove(&mut self, program: &Program, slot: usize) -> usize {
        self.factor.remove(slot);
        self.columns.remove(slot);
        let variable = self.members.remove(slot);
        self.regrow(program);
        variable
    }

    /// Lengthens the kept columns by the program's newest variable.
    pub fn notice_new_variable(&mut self, program: &Program) {
        let row = program.column(program.len() - 1);
        for (column, &member) in self.columns.iter_mut().zip(&self.members) {
            if let Some(column) = column {
                column.push(row[member]);
            }
        }
    }

    /// The equations' multipliers.
    pub fn prices(&self, program: &Program) -> Nodes {
        self.tree.prices(|slot| program.gradient[self.members[slot]])
    }

    /// The step to the minimum over the members.
    pub fn newton(&self, program: &Program, mut reduced_gradient: Vec<f64>) -> Vec<f64> {
        self.factor.forward(&mut reduced_gradient);
        self.solve(program, reduced_gradient, Nodes::default()).0
    }

    pub fn entry(&self, program: &Program, t: usize, column: &[f64]) -> Entry {
        let (mut entries, diagonal) = self.against_members(program, t, column);
        self.factor.forward(&mut entries);
        let pivot = diagonal - dot(&entries, &entries);
        let (direction, from_balance) = self.solve(program, entries, program.edges[t].column());
        let terms = self.members.iter().zip(&direction).map(|(&s, d)| d * d * self.scale(program, s)).sum::<f64>();
        let (curvature, rounding) = (pivot + from_balance, FLAT * (diagonal + terms));
        Entry { direction, curvature: curvature.max(rounding), is_flat: curvature <= 16.0 * rounding }
    }

    /// The size of `M_tt`.
    pub fn scale(&self, program: &Program, t: usize) -> f64 {
        program.lengths[t].powi(2) + self.sigma
    }

    /// Follows a change of one member's value in the gradient.
    pub fn update_gradient(&self, program: &mut Program, slot: usize, change: f64) {
        match &self.columns[slot] {
            Some(column) => add_scaled(change, column, &mut program.gradient),
            None => add_scaled(change, &program.column(self.members[slot]), &mut program.gradient),
        }
    }

    fn edges<'a>(members: &'a [usize], program: &'a Program) -> impl Iterator<Item = Edge> + Clone + 'a {
        members.iter().map(|&member| program.edges[member])
    }

    fn regrow(&mut self, program: &Program) {
        self.tree.regrow(self.equations, Self::edges(&self.members, program));
    }

    /// Column `t` of `M`: its entries at the members, and its diagonal.
    fn against_members(&self, program: &Program, t: usize, column: &[f64]) -> (Vec<f64>, f64) {
        let balance = program.edges[t].column();
        let entry = |s: usize| column[s] + self.sigma * program.edges[s].across(&balance);
        (self.members.iter().map(|&s| entry(s)).collect(), entry(t))
    }

    /// Solves `M d + Bᵀν = -L·lowered` with `B d = -excess`. Also gives `νᵀ WᵀW ν`, the curvature that balancing adds.
    fn solve(&self, program: &Program, mut lowered: Vec<f64>, excess: Nodes) -> (Vec<f64>, f64) {
        let count = self.equations;
        let mut unmet = excess;
        let mut gram = [Nodes::default(); crate::scene::MAX_CLASSES];
        for (entry, carried) in lowered.iter().zip(self.factor.carried()) {
            for i in 0..count {
                unmet[i] -= entry * carried[i];
                add_scaled(carried[i], &carried[..=i], &mut gram[i]);
            }
        }
        let prices = solve_small(&mut gram[..count], unmet);
        for (entry, carried) in lowered.iter_mut().zip(self.factor.carried()) {
            *entry = -*entry - dot(&carried[..count], &prices[..count]);
        }
        self.factor.backward(&mut lowered);
        self.tree.balance(&mut lowered, Self::edges(&self.members, program), excess);
        (lowered, dot(&unmet[..count], &prices[..count]))
    }
}

/// Solves a positive definite system given by its lower triangle, on the stack: it runs at every step.
fn solve_small(matrix: &mut [Nodes], mut x: Nodes) -> Nodes {
    for pivot in (0..matrix.len()).rev() {
        let row = matrix[pivot];
        for i in 0..pivot {
            add_scaled(-row[i] / row[pivot], &row[..=i], &mut matrix[i]);
            x[i] -= row[i] / row[pivot] * x[pivot];
        }
    }
    for (i, row) in matrix.iter().enumerate() {
        x[i] = (x[i] - dot(&row[..i], &x[..i])) / row[i];
    }
    x
}
