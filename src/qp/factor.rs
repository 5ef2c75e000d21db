//! A Cholesky factor `L Lᵀ = M` that gains and loses rows in `O(n²)`, in place.
//!
//! It carries `W = L⁻¹ Bᵀ` through the same rotations, which a general library's factor would have to solve for again.

use super::equations::Nodes;
use crate::vector::{add_scaled, dot};

#[derive(Clone, Debug, Default)]
pub(super) struct Factor {
    /// Row `i` of `L` has `i + 1` entries.
    rows: Vec<Vec<f64>>,
    carried: Vec<Nodes>,
}

impl Factor {
    /// The rows of `W`.
    pub fn carried(&self) -> &[Nodes] {
        &self.carried
    }

    /// `x ← L⁻¹ x`
    pub fn forward(&self, x: &mut [f64]) {
        for (i, row) in self.rows.iter().enumerate() {
            x[i] = (x[i] - dot(&row[..i], &x[..i])) / row[i];
        }
    }

    /// `x ← L⁻ᵀ x`
    pub fn backward(&self, x: &mut [f64]) {
        for (i, row) in self.rows.iter().enumerate().rev() {
            x[i] /= row[i];
            add_scaled(-x[i], &row[..i], &mut x[..i]);
        }
    }

    /// Adds a row to `L`. `row` is `L⁻¹` times the new column of `M`, and `equations` is the new column of `B`.
    pub fn push(&mut self, mut row: Vec<f64>, pivot: f64, mut equations: Nodes) {
        for (entry, carried) in row.iter().zip(&self.carried) {
            add_scaled(-entry, carried, &mut equations);
        }
        self.carried.push(equations.map(|entry| entry / pivot));
        row.push(pivot);
        self.rows.push(row);
    }

    /// Deletes a row and column of `M`. Each later row of `L` is then one entry too long, and a Givens rotation
    /// folds that entry in.
    pub fn remove(&mut self, index: usize) {
        self.rows.remove(index);
        let mut rotations: Vec<(f64, f64)> = Vec::with_capacity(self.rows.len() - index);
        for (i, row) in self.rows.iter_mut().enumerate().skip(index) {
            let mut left = row[index];
            for (k, &rotation) in (index..).zip(&rotations) {
                (row[k], left) = rotate(rotation, left, row[k + 1]);
            }
            let length = (left * left + row[i + 1] * row[i + 1]).sqrt();
            let rotation = (left / length, row[i + 1] / length);
            row[i] = length;
            row.pop();
            rotations.push(rotation);
            let (upper, lower) = self.carried.split_at_mut(i + 1);
            for (a, b) in upper[i].iter_mut().zip(&mut lower[0]) {
                (*a, *b) = rotate(rotation, *a, *b);
            }
        }
        self.carried.pop();
    }
}

fn rotate((cos, sin): (f64, f64), a: f64, b: f64) -> (f64, f64) {
    (cos * a + sin * b, cos * b - sin * a)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removing_a_row_equals_factoring_without_it() {
        let factor_of = |indices: &[usize]| {
            let entry = |a: usize, b: usize| (-0.3 * (a as f64 - b as f64).powi(2)).exp();
            let mut factor = Factor::default();
            for (count, &index) in indices.iter().enumerate() {
                let mut row: Vec<f64> = indices[..count].iter().map(|&other| entry(other, index)).collect();
                factor.forward(&mut row);
                let pivot = (1.0 - dot(&row, &row)).sqrt();
                factor.push(row, pivot, std::array::from_fn(|node| f64::from(node == index % 2)));
            }
            factor
        };
        let mut updated = factor_of(&[0, 1, 2, 3, 4, 5, 6]);
        updated.remove(1);
        let fresh = factor_of(&[0, 2, 3, 4, 5, 6]);
        let entries = |factor: &Factor| [factor.rows.concat(), factor.carried.concat()].concat();
        assert_eq!(entries(&updated).len(), entries(&fresh).len());
        for (got, want) in entries(&updated).into_iter().zip(entries(&fresh)) {
            assert!((got - want).abs() < 1e-12, "{got} against {want}");
        }
    }
}
