//! Second opinions from Clarabel, an interior-point solver. It is given primal problems, which the product never solves.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, NonnegativeConeT, SolverStatus, ZeroConeT};
use margin_lab::{Formulation, Scene};

use super::optimality::{cost, gram, rows};

/// `min ½ Σ curvature_i x_i² + cost·x`, under linear constraints.
pub struct Program {
    pub curvature: Vec<f64>,
    pub cost: Vec<f64>,
    equations: Vec<(Vec<f64>, f64)>,
    inequalities: Vec<(Vec<f64>, f64)>,
}

impl Program {
    pub fn new(variables: usize) -> Self {
        let zeros = vec![0.0; variables];
        Self { curvature: zeros.clone(), cost: zeros, equations: Vec::new(), inequalities: Vec::new() }
    }

    pub fn equal(&mut self, terms: impl IntoIterator<Item = (usize, f64)>, value: f64) {
        self.equations.push((self.dense(terms), value));
    }

    pub fn at_most(&mut self, terms: impl IntoIterator<Item = (usize, f64)>, value: f64) {
        self.inequalities.push((self.dense(terms), value));
    }

    fn dense(&self, terms: impl IntoIterator<Item = (usize, f64)>) -> Vec<f64> {
        let mut row = vec![0.0; self.cost.len()];
        terms.into_iter().for_each(|(variable, factor)| row[variable] += factor);
        row
    }

    /// The minimum and where it is, or `None` if there is no feasible point.
    pub fn solve(&self) -> Option<(f64, Vec<f64>)> {
        let diagonal: Vec<Vec<f64>> = self.curvature.iter().enumerate().map(|(i, &c)| self.dense([(i, c)])).collect();
        let (matrix, limits): (Vec<_>, Vec<_>) = self.equations.iter().chain(&self.inequalities).cloned().unzip();
        let cones = [ZeroConeT(self.equations.len()), NonnegativeConeT(self.inequalities.len())];
        let settings =
            DefaultSettings { verbose: false, tol_gap_abs: 1e-11, tol_gap_rel: 1e-11, ..DefaultSettings::default() };
        let (diagonal, matrix) = (CscMatrix::from(&diagonal), CscMatrix::from(&matrix));
        let mut solver = DefaultSolver::new(&diagonal, &self.cost, &matrix, &limits, &cones, settings).unwrap();
        solver.solve();
        match solver.solution.status {
            SolverStatus::Solved | SolverStatus::AlmostSolved => Some((solver.solution.obj_val, solver.solution.x)),
            SolverStatus::PrimalInfeasible | SolverStatus::AlmostPrimalInfeasible => None,
            status => panic!("Clarabel ended with {status:?}"),
        }
    }
}

/// Each point's coordinates in feature space, by a pivoted Cholesky factor of the kernel matrix.
pub fn features(scene: &Scene) -> Vec<Vec<f64>> {
    let mut rest = gram(scene);
    let mut features = vec![Vec::new(); rest.len()];
    let rounding = 1e-13 * rest.iter().flatten().copied().fold(1.0, f64::max);
    loop {
        let pivot = (0..rest.len()).max_by(|&a, &b| rest[a][a].total_cmp(&rest[b][b])).unwrap();
        if rest[pivot][pivot] < rounding {
            return features;
        }
        let column: Vec<f64> = rest[pivot].iter().map(|entry| entry / rest[pivot][pivot].sqrt()).collect();
        for ((row, feature), &own) in rest.iter_mut().zip(&mut features).zip(&column) {
            row.iter_mut().zip(&column).for_each(|(entry, other)| *entry -= own * other);
            feature.push(own);
        }
    }
}

/// `scale · w·φ(x)`, where `w` is the first variables.
pub fn product(feature: &[f64], scale: f64) -> impl Iterator<Item = (usize, f64)> {
    feature.iter().map(move |entry| scale * entry).enumerate()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The ordinal SVM's objective and scores, or `None` if it is inseparable. The variables are `w`, `b`, then `ξ`.
pub fn primal_fit(scene: &Scene) -> Option<(f64, Vec<f64>)> {
    let (features, (rows, thresholds)) = (features(scene), rows(scene));
    let (b, slack) = (features[0].len(), features[0].len() + thresholds);
    let mut program = Program::new(slack + if scene.c.is_finite() { rows.len() } else { 0 });
    program.curvature[..b].fill(1.0);
    program.cost[slack..].iter_mut().zip(&rows).for_each(|(entry, row)| *entry = cost(scene, row.point));
    for (t, row) in rows.iter().enumerate() {
        let own_slack = scene.c.is_finite().then_some((slack + t, -1.0));
        let terms = product(&features[row.point], -row.side).chain([(b + row.threshold, row.side)]);
        program.at_most(terms.chain(own_slack), -1.0);
        if let Some(term) = own_slack {
            program.at_most([term], 0.0);
        }
    }
    if scene.formulation == Formulation::Svorex {
        (b + 1..slack).for_each(|upper| program.at_most([(upper - 1, 1.0), (upper, -1.0)], 0.0));
    }
    program.solve().map(|(objective, x)| (objective, features.iter().map(|feature| dot(feature, &x)).collect()))
}
