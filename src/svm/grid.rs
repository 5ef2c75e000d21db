//! Many RBF terms summed at many points, by way of their sum on a Chebyshev grid.
//!
//! The kernel is a product of one Gaussian for each axis, so a term costs one multiplication for each node, and so does
//! a point. There are enough nodes for the interpolation's error to be far below the rounding of a direct sum.

use std::f64::consts::PI;

use crate::kernel::{Cloud, Kernel, Term};
use crate::qp::{add_scaled, dot};
use crate::space::KernelPosition;

/// An RBF value takes about as long as this many multiplications.
const KERNEL_COST: usize = 12;
/// With fewer terms or points, not even the smallest grid is quicker.
const FEWEST: usize = 64;
/// A larger grid would no longer stay in the processor's cache.
const MOST_NODES: f64 = 40_000.0;

#[derive(Clone, Debug)]
struct Axis {
    centre: f64,
    /// Measured from the centre.
    nodes: Vec<f64>,
    /// The barycentric weights.
    weights: Vec<f64>,
}

impl Axis {
    /// The centre and half the length of an interval around `values`.
    fn extent(values: &[f64], gamma: f64) -> (f64, f64) {
        let widen =
            |(low, high): (f64, f64), &x: &f64| (if x < low { x } else { low }, if x > high { x } else { high });
        let (low, high) = values.iter().fold((f64::MAX, f64::MIN), widen);
        // The extra length keeps the nodes apart when all values are equal.
        let centre = (low + high) / 2.0;
        (centre, (high - centre).max(centre - low) + 0.01 / gamma.sqrt())
    }

    fn new((centre, half): (f64, f64), count: usize) -> Self {
        let last = count - 1;
        let weight = |node: usize| [1.0, -1.0][node % 2] * if node == 0 || node == last { half / 2.0 } else { half };
        let nodes = (0..count).map(|node| half * (PI * node as f64 / last as f64).cos()).collect();
        Self { centre, nodes, weights: (0..count).map(weight).collect() }
    }

    /// This axis's factor of the kernel, from `x` to each node.
    fn factors(&self, kernel: Kernel, x: f64, weight: f64) -> Vec<f64> {
        let (zeros, mut factors) = (vec![0.0; self.nodes.len()], vec![0.0; self.nodes.len()]);
        kernel.add_row(KernelPosition::new(x - self.centre, 0.0), weight, &self.nodes, &zeros, &mut factors);
        factors
    }

    /// Each node's share in the value at `x`, before dividing by their sum.
    fn shares(&self, x: f64, shares: &mut [f64]) {
        // The tiny addend changes only a distance of zero, whose node then takes the whole share.
        let (x, tiny) = (x - self.centre, self.nodes[0] * 1e-60);
        for ((share, node), weight) in shares.iter_mut().zip(&self.nodes).zip(&self.weights) {
            *share = weight / (x - node + tiny);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    x: Axis,
    y: Axis,
    /// The sum so far: a row along `x` for each node of `y`.
    values: Vec<f64>,
}

impl Grid {
    /// A grid around `cloud`, if that is quicker than summing `terms` terms directly.
    pub fn if_quicker(kernel: Kernel, cloud: &Cloud, terms: usize) -> Option<Self> {
        let Kernel::Rbf { gamma } = kernel else { return None };
        if terms.min(cloud.len()) < FEWEST {
            return None;
        }
        let extents = [&cloud.xs, &cloud.ys].map(|values| Axis::extent(values, gamma));
        // On the Bernstein ellipse of e^u, a Gaussian is at most exp(γ half² sinh² u), and interpolation at n nodes is
        // off by about that times e^(-n u). With this n and the best u, that is under e^-41 of a term's weight.
        let [across, up] = extents.map(|(_, half)| 4.0 * (3.2 * half * gamma.sqrt() + 4.0).ceil());
        let (terms, points) = (terms as f64, cloud.len() as f64);
        let cost = (terms + points) * (across * up + KERNEL_COST as f64 * (across + up));
        if across * up > MOST_NODES || cost > KERNEL_COST as f64 * terms * points {
            return None;
        }
        let (x, y) = (Axis::new(extents[0], across as usize), Axis::new(extents[1], up as usize));
        Some(Self { x, y, values: vec![0.0; (across * up) as usize] })
    }

    /// What one term or one point costs, in kernel values.
    pub fn cost(&self) -> usize {
        self.values.len() / KERNEL_COST + self.x.nodes.len() + self.y.nodes.len()
    }

    pub fn add(&mut self, kernel: Kernel, (KernelPosition { x, y }, weight): Term) {
        let across = self.x.factors(kernel, x, weight);
        for (row, factor) in self.values.chunks_exact_mut(across.len()).zip(self.y.factors(kernel, y, 1.0)) {
            add_scaled(factor, &across, row);
        }
    }

    /// Adds the grid's function at each position to `sums`.
    pub fn add_values(&self, xs: &[f64], ys: &[f64], sums: &mut [f64]) {
        let (mut across, mut up) = (self.x.nodes.clone(), self.y.nodes.clone());
        let ones = vec![1.0; across.len().max(up.len())];
        for ((sum, &x), &y) in sums.iter_mut().zip(xs).zip(ys) {
            self.x.shares(x, &mut across);
            self.y.shares(y, &mut up);
            let rows = self.values.chunks_exact(across.len()).zip(&up);
            let total: f64 = rows.map(|(row, share)| share * dot(row, &across)).sum();
            *sum += total / (dot(&across, &ones) * dot(&up, &ones));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_term_is_interpolated_to_rounding_at_every_width() {
        for (gamma, offset, height) in
            [(1e-9, 0.0, 1.0), (0.02, 1e9, 1.0), (0.5, 0.0, 0.0), (3.0, -7.0, 1.0), (18.0, 0.0, 1.0)]
        {
            let kernel = Kernel::Rbf { gamma };
            let place = |i: f64| KernelPosition::new(offset + 3.0 * (1.7 * i).sin(), height * 2.0 * (0.9 * i).cos());
            let cloud: Cloud = (0..9000).map(|i| place(f64::from(i))).collect();
            for from in [place(0.0), place(1.0), place(5.0), KernelPosition::new(offset + 4.0, -3.0)] {
                let mut grid = Grid::if_quicker(kernel, &cloud, 9000).unwrap();
                grid.add(kernel, (from, -1.0));
                let mut errors = cloud.row(kernel, from);
                grid.add_values(&cloud.xs, &cloud.ys, &mut errors);
                assert!(errors.iter().all(|error| error.abs() < 16.0 * f64::EPSILON), "gamma {gamma}");
            }
        }
    }

    #[test]
    fn a_point_on_a_node_takes_its_value() {
        let (kernel, cloud): (_, Cloud) =
            (Kernel::Rbf { gamma: 1.0 }, (0..999).map(|i| KernelPosition::from([f64::from(i % 3 - 1); 2])).collect());
        let mut grid = Grid::if_quicker(kernel, &cloud, 999).unwrap();
        grid.add(kernel, (KernelPosition::new(0.3, 0.1), 1.0));
        let mut value = [0.0];
        grid.add_values(&[grid.x.nodes[2]], &[grid.y.nodes[0]], &mut value);
        assert!((value[0] - grid.values[2]).abs() < 1e-16);
    }
}
