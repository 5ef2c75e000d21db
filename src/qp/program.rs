//! The variables of a quadratic program, and its Hessian, a column at a time.

use super::balance::Edge;
use crate::kernel::{Cloud, Kernel};
use crate::space::KernelPosition;

/// `H_st = sign_s sign_t (K(position_s, position_t) + constant) + ridge · [point_s = point_t]`
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hessian {
    pub kernel: Kernel,
    pub constant: f64,
    pub ridge: f64,
}

impl From<Kernel> for Hessian {
    fn from(kernel: Kernel) -> Self {
        Self { kernel, constant: 0.0, ridge: 0.0 }
    }
}

/// One unknown, at a feasible start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    pub point: usize,
    pub position: KernelPosition,
    /// Zero for a variable outside the quadratic term.
    pub sign: f64,
    pub edge: Edge,
    pub bounds: [f64; 2],
    pub value: f64,
    /// The objective's derivative at the start. It is how the linear term is given.
    pub gradient: f64,
}

/// The variables, an array for each field, since every step runs over all of them.
#[derive(Clone, Debug)]
pub(super) struct Program {
    hessian: Hessian,
    cloud: Cloud,
    points: Vec<usize>,
    signs: Vec<f64>,
    pub edges: Vec<Edge>,
    pub bounds: Vec<[f64; 2]>,
    pub values: Vec<f64>,
    pub gradient: Vec<f64>,
    /// `√H_tt`
    pub lengths: Vec<f64>,
}

impl Program {
    pub fn new(hessian: Hessian) -> Self {
        Self {
            hessian,
            cloud: Cloud::default(),
            points: Vec::new(),
            signs: Vec::new(),
            edges: Vec::new(),
            bounds: Vec::new(),
            values: Vec::new(),
            gradient: Vec::new(),
            lengths: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn push(&mut self, variable: Variable) {
        let Hessian { kernel, constant, ridge } = self.hessian;
        self.cloud.push(variable.position);
        self.points.push(variable.point);
        self.signs.push(variable.sign);
        self.edges.push(variable.edge);
        self.bounds.push(variable.bounds);
        self.values.push(variable.value);
        self.gradient.push(variable.gradient);
        self.lengths.push((variable.sign.abs() * (kernel.diagonal(variable.position) + constant) + ridge).sqrt());
    }

    pub fn is_interior(&self, t: usize) -> bool {
        self.bounds[t][0] < self.values[t] && self.values[t] < self.bounds[t][1]
    }

    /// Column `t` of the Hessian.
    pub fn column(&self, t: usize) -> Vec<f64> {
        let Hessian { kernel, constant, ridge } = self.hessian;
        let mut column = self.cloud.row(kernel, self.cloud.at(t));
        let own_sign = self.signs[t];
        for (entry, sign) in column.iter_mut().zip(&self.signs) {
            *entry = (*entry + constant) * sign * own_sign;
        }
        if ridge != 0.0 {
            for (entry, _) in column.iter_mut().zip(&self.points).filter(|&(_, &point)| point == self.points[t]) {
                *entry += ridge;
            }
        }
        column
    }
}
