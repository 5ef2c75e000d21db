//! Points with the same place and class. Leaving out any one of them leaves the same problem.

use crate::svm::Problem;

#[derive(Clone, Debug)]
pub(super) struct Twins {
    /// For each point, the first that equals it.
    first: Vec<usize>,
    /// At such a first point, how many equal it, itself included.
    counts: Vec<usize>,
}

impl Twins {
    pub fn of(problem: &Problem) -> Self {
        let first: Vec<usize> = problem.first_copies().collect();
        let mut counts = vec![0; first.len()];
        first.iter().for_each(|&point| counts[point] += 1);
        Self { first, counts }
    }

    pub fn first(&self, point: usize) -> usize {
        self.first[point]
    }

    /// Zero unless the point is the first of its kind.
    pub fn count_at(&self, point: usize) -> usize {
        self.counts[point]
    }
}
