//! The variables that are free to move, and the linear algebra of moving them together.
//!
//! The members' bordered matrix `[H Bᵀ; B 0]` is nonsingular exactly when `B` has full rank and `M = H + σ BᵀB` is
//! positive definite. On `B d = 0` the two give the same steps, and `M` has a Cholesky factor, `L Lᵀ`.

use super::equations::{Edge, Nodes, Tree};
use super::factor::Factor;
use super::program::Program;
use super::tolerances::{CACHED_ENTRIES, CURVATURE_ROUNDING, DEPENDENT_PIVOT, FLAT_ROUNDINGS, SPARE_COLUMNS};
use crate::vector::{add_scaled, dot, larger};

/// A variable that may join, with what the factor needs of it.
pub(super) struct Entrant {
    variable: usize,
    /// Its column of `H`.
    pub column: Vec<f64>,
    /// `L⁻¹` times its column of `M`: its row of `L`, if it joins the present members.
    row: Vec<f64>,
    /// `M_tt`
    diagonal: f64,
}

impl Entrant {
    fn squared_pivot(&self) -> f64 {
        self.diagonal - dot(&self.row, &self.row)
    }
}

/// How the members must move to stay optimal while an entrant moves by one.
pub(super) struct Line {
    pub direction: Vec<f64>,
    /// The objective's second derivative. It is never below its own rounding, so a step to the minimum never
    /// overshoots.
    pub curvature: f64,
    pub is_flat: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct WorkingSet {
    sigma: f64,
    members: Vec<usize>,
    /// The members' columns of `H`, as far as there is room for them.
    columns: Vec<Option<Vec<f64>>>,
    /// The latest variables to leave, and their columns.
    spare: Vec<(usize, Vec<f64>)>,
    factor: Factor,
    tree: Tree,
}

impl WorkingSet {
    pub fn new(program: &Program) -> Self {
        // Any σ > 0 is right, but one far from the diagonal's usual size would drown it, or drown in it.
        let largest = program.lengths.iter().copied().fold(0.0, larger);
        let mean = program.lengths.iter().sum::<f64>() / program.len() as f64;
        Self { sigma: if largest > 0.0 { (mean * mean / largest).powi(2) } else { 1.0 }, ..Self::default() }
    }

    pub fn members(&self) -> &[usize] {
        &self.members
    }

    /// A variable that gives one more equation a member, while any lacks one.
    pub fn missing_anchor(&self, program: &Program) -> Option<usize> {
        if self.tree.spans(program.equation_count()) {
            return None;
        }
        program.edges.iter().position(|&edge| self.tree.new_end(edge).is_some())
    }

    /// Takes `t` into the first working set, unless that would make the system singular.
    pub fn offer(&mut self, program: &Program, t: usize) {
        let entrant = self.entrant(program, t);
        let is_anchor = self.tree.new_end(program.edges[t]).is_some();
        if is_anchor || entrant.squared_pivot() > DEPENDENT_PIVOT * entrant.diagonal {
            self.insert(program, entrant);
        }
    }

    pub fn entrant(&mut self, program: &Program, t: usize) -> Entrant {
        let spare = self.spare.iter().position(|&(variable, _)| variable == t);
        let column = spare.map_or_else(|| program.column(t), |place| self.spare.remove(place).1);
        self.entrant_with(program, t, column)
    }

    /// For an entrant that stays outside.
    pub fn turn_away(&mut self, entrant: Entrant) {
        self.keep_spare(entrant.variable, entrant.column);
    }

    fn keep_spare(&mut self, variable: usize, column: Vec<f64>) {
        if self.spare.len() == SPARE_COLUMNS {
            self.spare.remove(0);
        }
        self.spare.push((variable, column));
    }

    fn entrant_with(&self, program: &Program, t: usize, column: Vec<f64>) -> Entrant {
        let equations = program.edges[t].column();
        let entry_of_m = |s: usize| column[s] + self.sigma * program.edges[s].dot(&equations);
        // With room for the pivot.
        let mut row = Vec::with_capacity(self.members.len() + 1);
        row.extend(self.members.iter().map(|&s| entry_of_m(s)));
        self.factor.forward(&mut row);
        Entrant { variable: t, diagonal: entry_of_m(t), row, column }
    }

    pub fn insert(&mut self, program: &Program, mut entrant: Entrant) {
        let a_member_has_left = entrant.row.len() > self.members.len();
        if a_member_has_left {
            entrant = self.entrant_with(program, entrant.variable, entrant.column);
        }
        let pivot = larger(CURVATURE_ROUNDING * entrant.diagonal, entrant.squared_pivot()).sqrt();
        self.factor.push(entrant.row, pivot, program.edges[entrant.variable].column());
        self.members.push(entrant.variable);
        self.columns.push((self.members.len() * program.len() <= CACHED_ENTRIES).then_some(entrant.column));
        self.regrow(program);
    }

    /// Removes the member at a place in the working set, and gives its variable.
    pub fn remove(&mut self, program: &Program, slot: usize) -> usize {
        self.factor.remove(slot);
        let variable = self.members.remove(slot);
        if let Some(column) = self.columns.remove(slot) {
            self.keep_spare(variable, column);
        }
        self.regrow(program);
        variable
    }

    /// Lengthens the kept columns by the program's newest variable.
    pub fn notice_new_variable(&mut self, program: &Program) {
        self.spare.clear();
        let row = program.column(program.len() - 1);
        for (column, &member) in self.columns.iter_mut().zip(&self.members) {
            if let Some(column) = column {
                column.push(row[member]);
            }
        }
    }

    /// `λ`
    pub fn equation_multipliers(&self, program: &Program) -> Nodes {
        self.tree.multipliers(|slot| program.gradient[self.members[slot]])
    }

    /// The step to the minimum over the members.
    pub fn newton_direction(&self, program: &Program, mut reduced_gradient: Vec<f64>) -> Vec<f64> {
        self.factor.forward(&mut reduced_gradient);
        self.solve(program, reduced_gradient, Nodes::default()).0
    }

    /// The line along which `entrant` moves by `sense`, which is 1 or -1.
    pub fn line(&self, program: &Program, entrant: &Entrant, sense: f64) -> Line {
        let (mut direction, from_equations) =
            self.solve(program, entrant.row.clone(), program.edges[entrant.variable].column());
        direction.iter_mut().for_each(|amount| *amount *= sense);
        let curvature = entrant.squared_pivot() + from_equations;
        let terms = self.members.iter().zip(&direction).map(|(&s, d)| d * d * self.diagonal_size(program, s));
        let rounding = CURVATURE_ROUNDING * (entrant.diagonal + terms.sum::<f64>());
        Line { direction, curvature: larger(rounding, curvature), is_flat: curvature <= FLAT_ROUNDINGS * rounding }
    }

    /// The size of `M_tt`.
    pub fn diagonal_size(&self, program: &Program, t: usize) -> f64 {
        program.lengths[t].powi(2) + self.sigma
    }

    /// Follows a change of each member's value in the gradient.
    pub fn update_gradient(&self, program: &mut Program, changes: &[f64]) {
        let mut kept = Vec::with_capacity(changes.len());
        for (slot, &change) in changes.iter().enumerate().filter(|&(_, &change)| change != 0.0) {
            match &self.columns[slot] {
                Some(column) => kept.push((change, &column[..])),
                None => program.update_gradient(&[(change, &program.column(self.members[slot]))]),
            }
        }
        program.update_gradient(&kept);
    }

    /// In kernel values: one column, and for each member a pass over the factor and over all variables.
    pub fn work_of_a_step(&self, program: &Program) -> usize {
        const MULTIPLICATIONS_FOR_A_KERNEL_VALUE: usize = 8;
        let members = self.members.len();
        2 * program.len() + members * (members + program.len()) / MULTIPLICATIONS_FOR_A_KERNEL_VALUE
    }

    fn edges<'a>(members: &'a [usize], program: &'a Program) -> impl Iterator<Item = Edge> + Clone + 'a {
        members.iter().map(|&member| program.edges[member])
    }

    fn regrow(&mut self, program: &Program) {
        self.tree.regrow(program.equation_count(), Self::edges(&self.members, program));
    }

    /// Solves `M d + Bᵀν = -L v` with `B d = -excess`, by the Schur complement. With `W = L⁻¹Bᵀ`, that is
    /// `WᵀW ν = excess - Wᵀv` and then `Lᵀd = -v - W ν`. Gives `d`, and `νᵀWᵀW ν`, the curvature that the equations
    /// add.
    fn solve(&self, program: &Program, mut v: Vec<f64>, excess: Nodes) -> (Vec<f64>, f64) {
        let count = program.equation_count();
        let (mut schur, mut right_side) = (vec![Nodes::default(); count], excess);
        for (entry, w) in v.iter().zip(self.factor.carried()) {
            for i in 0..count {
                right_side[i] -= entry * w[i];
                add_scaled(w[i], &w[..=i], &mut schur[i]);
            }
        }
        let nu = solve_small(&mut schur, right_side);
        for (entry, w) in v.iter_mut().zip(self.factor.carried()) {
            *entry = -*entry - dot(&w[..count], &nu);
        }
        self.factor.backward(&mut v);
        self.tree.balance(&mut v, Self::edges(&self.members, program), excess);
        (v, dot(&right_side[..count], &nu))
    }
}

/// Solves a positive definite system, given by its lower triangle, by Gaussian elimination from the last row up.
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
