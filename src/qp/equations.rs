//! The equations `B x = const` as a graph: a node for each equation, an edge for each variable.
//!
//! A variable counts `+1` in one equation and `-1` in another, where either may be the ground, which has no equation.
//! A spanning tree of the working set then gives the equations' multipliers, and balances a direction exactly.

use crate::scene::MAX_CLASSES;

/// The node without an equation. There is at most one equation for each threshold.
const GROUND: usize = MAX_CLASSES - 1;

/// A number for each node.
pub(crate) type Nodes = [f64; MAX_CLASSES];

/// A variable's column of `B`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    plus: u8,
    minus: u8,
}

impl Edge {
    /// Counts with the sign of `side` in one equation.
    pub fn in_equation(equation: usize, side: f64) -> Self {
        if side > 0.0 { Self::between(equation, GROUND) } else { Self::between(GROUND, equation) }
    }

    /// Counts `+1` in one equation and `-1` in another.
    pub fn between(plus: usize, minus: usize) -> Self {
        Self { plus: plus as u8, minus: minus as u8 }
    }

    /// This column's product with `nodes`, whose ground entry is zero.
    pub(super) fn dot(self, nodes: &Nodes) -> f64 {
        nodes[usize::from(self.plus)] - nodes[usize::from(self.minus)]
    }

    pub(super) fn entry(self, equation: usize) -> f64 {
        f64::from(usize::from(self.plus) == equation) - f64::from(usize::from(self.minus) == equation)
    }

    /// `nodes += amount · column`
    pub(super) fn add_to(self, nodes: &mut Nodes, amount: f64) {
        nodes[usize::from(self.plus)] += amount;
        nodes[usize::from(self.minus)] -= amount;
        nodes[GROUND] = 0.0;
    }

    pub(super) fn column(self) -> Nodes {
        let mut nodes = Nodes::default();
        self.add_to(&mut nodes, 1.0);
        nodes
    }
}

/// An edge that joins `node` to the tree, and its sign in that node's equation.
#[derive(Clone, Copy, Debug)]
struct Branch {
    member: usize,
    edge: Edge,
    node: usize,
    sign: f64,
}

/// A spanning tree of some edges, grown from the ground.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    branches: Vec<Branch>,
    /// A bit for each node.
    reached: u16,
}

impl Tree {
    /// Sweeps over the edges, taking each that reaches a new node, until none does.
    pub fn regrow(&mut self, equations: usize, edges: impl Iterator<Item = Edge> + Clone) {
        self.branches.clear();
        self.reached = 0;
        loop {
            let before = self.branches.len();
            for (member, edge) in edges.clone().enumerate() {
                if let Some((node, sign)) = self.new_end(edge) {
                    self.reached |= 1 << node;
                    self.branches.push(Branch { member, edge, node, sign });
                }
                if self.spans(equations) {
                    return;
                }
            }
            if self.branches.len() == before {
                return;
            }
        }
    }

    pub fn spans(&self, equations: usize) -> bool {
        self.branches.len() == equations
    }

    /// The node that `edge` would join to the tree, and the edge's sign there.
    pub fn new_end(&self, edge: Edge) -> Option<(usize, f64)> {
        let has = |node: u8| usize::from(node) == GROUND || self.reached & (1 << node) != 0;
        match (has(edge.plus), has(edge.minus)) {
            (false, true) => Some((edge.plus.into(), 1.0)),
            (true, false) => Some((edge.minus.into(), -1.0)),
            _ => None,
        }
    }

    /// The multipliers that leave every tree edge with no reduced gradient.
    pub fn multipliers(&self, gradient_of: impl Fn(usize) -> f64) -> Nodes {
        let mut multipliers = Nodes::default();
        for branch in &self.branches {
            multipliers[branch.node] = branch.sign * (gradient_of(branch.member) - branch.edge.dot(&multipliers));
        }
        multipliers
    }

    /// Sets the tree edges' entries of `direction` so that `B direction + excess = 0`. An edge without which an
    /// equation would lose its last member gets exactly zero, so rounding can never push it out of the working set.
    pub fn balance(&self, direction: &mut [f64], edges: impl Iterator<Item = Edge>, mut excess: Nodes) {
        for branch in &self.branches {
            direction[branch.member] = 0.0;
        }
        for (edge, &amount) in edges.zip(direction.iter()) {
            edge.add_to(&mut excess, amount);
        }
        for branch in self.branches.iter().rev() {
            direction[branch.member] = -branch.sign * excess[branch.node];
            branch.edge.add_to(&mut excess, direction[branch.member]);
        }
    }
}
