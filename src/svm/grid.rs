//! Many RBF terms summed at many points, by way of a polynomial that equals their sum to rounding.
//!
//! The kernel is a product of one Gaussian for each axis, so a term costs one multiplication at each node of a
//! Chebyshev [`Grid`]. The sums at the nodes then give a [`Series`], which costs a point one for each coefficient.

use std::f64::consts::PI;

use wide::f64x4;

use crate::kernel::{Cloud, Kernel, Term};
use crate::space::KernelPosition;
use crate::vector::{add_combination, lanes, larger, smaller};

/// An RBF value takes about as long as this many multiplications.
const KERNEL_COST: usize = 24;
/// With fewer terms or points, not even the smallest grid is quicker.
const FEWEST: usize = 32;
/// A larger grid would no longer stay in the processor's cache.
const MOST_NODES: f64 = 60_000.0;
/// Interpolation that is off by `e^-41` of a term's weight is far below the rounding of a direct sum.
const EXACT_EXPONENT: f64 = 41.0;
/// Nor is a rough sum ever off by more than `e^-8`.
const ROUGHEST_EXPONENT: f64 = 8.0;
/// An axis is longer than its points by this share of the kernel's width, so that it has a length when they coincide.
const PADDING: f64 = 0.01;
/// A coefficient is left out if it is under this share of the allowed error, or of a direct sum's rounding.
const NEGLIGIBLE_COEFFICIENT: f64 = 0.25;
/// Points are evaluated this many at a time, in two vectors.
const LANES: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Interval {
    centre: f64,
    half: f64,
}

impl Interval {
    fn around(values: &[f64], gamma: f64) -> Self {
        let (low, high) =
            values.iter().fold((f64::MAX, f64::MIN), |(low, high), &x| (smaller(low, x), larger(high, x)));
        let centre = (low + high) / 2.0;
        Self { centre, half: larger(high - centre, centre - low) + PADDING / gamma.sqrt() }
    }

    /// How many nodes interpolate a Gaussian to `e^-exponent`. On the Bernstein ellipse of `e^u` it is at most
    /// `exp(γ half² sinh² u)`, and `n` nodes are off by about that times `e^(-n u)`. This fits the `n` of the best `u`.
    fn nodes_needed(self, gamma: f64, exponent: f64) -> f64 {
        0.4 * exponent + 2.0 * self.half * (gamma * exponent).sqrt()
    }

    /// The Chebyshev polynomials `T_0, T_1, …` at up to [`LANES`] places.
    fn polynomials(self, places: &[f64], polynomials: &mut [[f64x4; 2]]) {
        let scaled = |lane: usize| places.get(lane).map_or(0.0, |x| (x - self.centre) / self.half);
        let x = [0, 4].map(|first| f64x4::from_array(std::array::from_fn(|lane| scaled(first + lane))));
        // T_(-1) equals T_1, which starts the recurrence.
        let (mut before, mut now) = (x, [f64x4::ONE; 2]);
        for polynomial in polynomials {
            *polynomial = now;
            (before, now) = (now, [(x[0] + x[0]) * now[0] - before[0], (x[1] + x[1]) * now[1] - before[1]]);
        }
    }
}

#[derive(Clone, Debug)]
struct Axis {
    interval: Interval,
    /// `cos(π k / 2n)` for a whole turn. The odd `k` of the first half are the nodes.
    cosines: Vec<f64>,
    /// The nodes, along `x` and measured from the centre.
    nodes: Cloud,
}

impl Axis {
    fn new(interval: Interval, count: usize) -> Self {
        // The other three quarters are reflected from the first, where small angles keep their digits.
        let quarter: Vec<f64> = (0..=count).map(|k| (PI * (count - k) as f64 / (2 * count) as f64).sin()).collect();
        let half = |k: usize| if k <= count { quarter[k] } else { -quarter[2 * count - k] };
        let cosines: Vec<f64> = (0..4 * count).map(|k| half(k.min(4 * count - k))).collect();
        let nodes = (0..count).map(|node| KernelPosition::new(interval.half * cosines[2 * node + 1], 0.0)).collect();
        Self { interval, cosines, nodes }
    }

    /// This axis's factor of the kernel, from `x` to each node.
    fn factors(&self, kernel: Kernel, x: f64) -> Vec<f64> {
        self.nodes.row(kernel, KernelPosition::new(x - self.interval.centre, 0.0))
    }

    /// The discrete cosine transform. From a row of values for each node, it makes a column for each polynomial.
    fn transform(&self, rows: &[f64]) -> Vec<f64> {
        let count = self.nodes.len();
        let (mut columns, mut sums) = (vec![0.0; rows.len()], vec![0.0; rows.len() / count]);
        let mut combination: Vec<(f64, &[f64])> = rows.chunks_exact(sums.len()).map(|row| (0.0, row)).collect();
        for degree in 0..count {
            let mut angle = degree;
            for (cosine, _) in &mut combination {
                *cosine = self.cosines[angle];
                angle += 2 * degree;
                angle -= if angle < 4 * count { 0 } else { 4 * count };
            }
            sums.fill(0.0);
            add_combination(&combination, &mut sums);
            let scale = if degree == 0 { 1.0 } else { 2.0 } / count as f64;
            columns[degree..].iter_mut().step_by(count).zip(&sums).for_each(|(entry, sum)| *entry = scale * sum);
        }
        columns
    }
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    x: Axis,
    y: Axis,
    /// The sum so far: a row along `x` for each node of `y`.
    values: Vec<f64>,
    /// The size of a coefficient that may be left out.
    negligible: f64,
}

impl Grid {
    /// A grid around `cloud`, if that is quicker than summing these terms directly. Its values may be off by about
    /// `error`, or else by rounding.
    pub fn if_quicker(kernel: Kernel, cloud: &Cloud, terms: &[Term], error: f64) -> Option<Self> {
        let Kernel::Rbf { gamma } = kernel else { return None };
        if terms.len().min(cloud.len()) < FEWEST {
            return None;
        }
        let intervals = [&cloud.xs, &cloud.ys].map(|values| Interval::around(values, gamma));
        let size = terms.iter().map(|(_, weight)| weight * weight).sum::<f64>().sqrt();
        let exponent = (size / error).ln().clamp(ROUGHEST_EXPONENT, EXACT_EXPONENT);
        let [across, up] = intervals.map(|interval| interval.nodes_needed(gamma, exponent));
        let (terms, points, kernel_cost) = (terms.len() as f64, cloud.len() as f64, KERNEL_COST as f64);
        // About half of the coefficients are negligible, and the transform costs a row of nodes for each node.
        let cost = (terms + points / 2.0 + across + up) * across * up + terms * kernel_cost * (across + up);
        if across * up > MOST_NODES || cost > kernel_cost * terms * points {
            return None;
        }
        let [across, up] = [across, up].map(|count| (count.ceil() as usize).next_multiple_of(4));
        let (x, y) = (Axis::new(intervals[0], across), Axis::new(intervals[1], up));
        let negligible = NEGLIGIBLE_COEFFICIENT * larger(error, f64::EPSILON * size);
        Some(Self { x, y, values: vec![0.0; across * up], negligible })
    }

    /// What one term costs, in kernel values.
    pub fn cost(&self) -> usize {
        self.values.len() / KERNEL_COST + self.x.nodes.len() + self.y.nodes.len()
    }

    pub fn add(&mut self, kernel: Kernel, terms: &[Term]) {
        let factors = |at: KernelPosition| (self.x.factors(kernel, at.x), self.y.factors(kernel, at.y));
        add_products(terms, &factors, &mut self.values);
    }

    /// The polynomial through the values at the nodes.
    pub fn series(&self) -> Series {
        let coefficients = self.x.transform(&self.y.transform(&self.values));
        let length =
            |row: &[f64]| row.iter().rposition(|entry| entry.abs() > self.negligible).map_or(0, |last| last + 1);
        let mut rows: Vec<Vec<f64>> =
            coefficients.chunks_exact(self.x.nodes.len()).map(|row| row[..length(row)].to_vec()).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        Series { x: self.x.interval, y: self.y.interval, rows }
    }
}

/// A kernel's factor along `x` at each column of a grid, and along `y` at each row.
pub(crate) type Factors = (Vec<f64>, Vec<f64>);

/// Adds terms to a grid's values, which go row by row.
pub(crate) fn add_products(terms: &[Term], factors: &dyn Fn(KernelPosition) -> Factors, values: &mut [f64]) {
    // So few that their factors stay in the fastest cache.
    const TERMS_AT_ONCE: usize = 16;
    for terms in terms.chunks(TERMS_AT_ONCE) {
        let (across, up): (Vec<_>, Vec<_>) = terms.iter().map(|&(at, _)| factors(at)).unzip();
        let mut combination: Vec<(f64, &[f64])> = across.iter().map(|factors| (0.0, &factors[..])).collect();
        for (node, row) in values.chunks_exact_mut(across[0].len()).enumerate() {
            for (((scale, _), (_, weight)), up) in combination.iter_mut().zip(terms).zip(&up) {
                *scale = weight * up[node];
            }
            add_combination(&combination, row);
        }
    }
}

/// `Σ rows[j][i] T_i(x) T_j(y)`
#[derive(Clone, Debug)]
pub(super) struct Series {
    x: Interval,
    y: Interval,
    rows: Vec<Vec<f64>>,
}

impl Series {
    /// What one point costs, in kernel values.
    pub fn cost(&self) -> usize {
        self.rows.iter().map(Vec::len).sum::<usize>() / KERNEL_COST + 1
    }

    /// Adds its value at each position to `sums`.
    pub fn add_values(&self, xs: &[f64], ys: &[f64], sums: &mut [f64]) {
        let mut across = vec![[f64x4::ZERO; 2]; self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        let mut up = vec![[f64x4::ZERO; 2]; self.rows.len()];
        for ((sums, xs), ys) in sums.chunks_mut(LANES).zip(xs.chunks(LANES)).zip(ys.chunks(LANES)) {
            self.x.polynomials(xs, &mut across);
            self.y.polynomials(ys, &mut up);
            let mut total = [f64x4::ZERO; 2];
            for (row, up) in self.rows.iter().zip(&up) {
                let mut along = [f64x4::ZERO; 2];
                for (&coefficient, across) in row.iter().zip(&across) {
                    along = [along[0] + across[0] * lanes(coefficient), along[1] + across[1] * lanes(coefficient)];
                }
                total = [total[0] + along[0] * up[0], total[1] + along[1] * up[1]];
            }
            sums.iter_mut().zip(total.map(f64x4::to_array).as_flattened()).for_each(|(sum, value)| *sum += value);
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
            let cloud: Cloud = (0..9001).map(|i| place(f64::from(i))).collect();
            for from in [place(0.0), place(1.0), place(5.0), KernelPosition::new(offset + 4.0, -3.0)] {
                // The terms without weight make a grid worth building.
                let mut terms = vec![(from, 0.0); 9000];
                terms[0].1 = -1.0;
                let mut grid = Grid::if_quicker(kernel, &cloud, &terms, 0.0).unwrap();
                grid.add(kernel, &terms[..1]);
                let mut errors = cloud.row(kernel, from);
                grid.series().add_values(&cloud.xs, &cloud.ys, &mut errors);
                let worst = errors.iter().fold(0.0, |worst, error| larger(worst, error.abs())) / f64::EPSILON;
                assert!(worst < 16.0, "{worst} roundings at gamma {gamma}");
            }
        }
    }
}
