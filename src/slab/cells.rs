//! A large class sorted into a grid, so that its furthest member is looked for in a few cells.

use crate::kernel::{Cloud, Kernel};
use crate::svm::Shortlist;

/// A smaller class is scanned whole in about the time that a solve takes.
const FEWEST_MEMBERS: usize = 4000;
/// With a curved kernel cells may miss the furthest member, so they wait until scans would take seconds.
const FEWEST_CURVED_MEMBERS: usize = 10_000;
/// How many cells are searched for a curved plane.
const LIKELY_CELLS: usize = 24;
/// A cell's ceiling is raised by this share of its terms, to cover the rounding of a member's own value.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(super) struct Cells {
    /// The centre and the members of each cell that has any.
    cells: Vec<([f64; 2], Vec<u32>)>,
    /// Half a cell's width and height.
    half: [f64; 2],
    /// The largest coordinates in size.
    extent: [f64; 2],
}

impl Cells {
    pub fn of(cloud: &Cloud, kernel: Kernel) -> Option<Self> {
        if cloud.len() < if kernel == Kernel::Linear { FEWEST_MEMBERS } else { FEWEST_CURVED_MEMBERS } {
            return None;
        }
        let side = 2 * cloud.len().isqrt().isqrt();
        let extent = [&cloud.xs, &cloud.ys]
            .map(|values| values.iter().fold(0.0, |most, value| if value.abs() > most { value.abs() } else { most }));
        let half = extent.map(|extent| extent / side as f64);
        let centre = |axis: usize, step: usize| (2 * step + 1) as f64 * half[axis] - extent[axis];
        let mut cells: Vec<_> =
            (0..side * side).map(|cell| ([centre(0, cell % side), centre(1, cell / side)], Vec::new())).collect();
        for (member, at) in cloud.iter().enumerate() {
            let step = |axis: usize| (((at[axis] + extent[axis]) / (2.0 * half[axis])) as usize).min(side - 1);
            cells[step(1) * side + step(0)].1.push(member as u32);
        }
        cells.retain(|(_, members)| !members.is_empty());
        Some(Self { cells, half, extent })
    }

    /// The first member of the largest `reach`, which is nowhere above `|w·x + constant|`. `size` is that of the terms
    /// which `w` is the sum of.
    pub fn furthest(&self, w: [f64; 2], constant: f64, size: f64, reach: impl Fn(usize) -> f64) -> usize {
        let rounding = ROUNDING * (size * (self.extent[0] + self.extent[1]) + constant.abs());
        let spread = w[0].abs() * self.half[0] + w[1].abs() * self.half[1] + rounding;
        let mut ceilings: Vec<(f64, &[u32])> = self
            .cells
            .iter()
            .map(|([x, y], members)| ((w[0] * x + w[1] * y + constant).abs() + spread, &members[..]))
            .collect();
        // Starting with the most promising cell rules out most of the others.
        let (first, _) = first_largest(ceilings.iter().map(|&(ceiling, _)| ceiling));
        ceilings.swap(0, first);
        let (mut furthest, mut largest) = (0, f64::NEG_INFINITY);
        for (ceiling, members) in ceilings {
            for &member in if ceiling < largest { &[] } else { members } {
                let (member, reach) = (member as usize, reach(member as usize));
                if reach > largest || reach == largest && member < furthest {
                    (furthest, largest) = (member, reach);
                }
            }
        }
        furthest
    }

    /// The members of the cells whose first eligible member reaches furthest. A smooth function's largest value is
    /// nearly always among them.
    pub fn likely(&self, is_eligible: impl Fn(usize) -> bool, reaches: impl Fn(&[usize]) -> Vec<f64>) -> Vec<usize> {
        let members = |cell: usize| self.cells[cell].1.iter().map(|&member| member as usize);
        let first = |cell: usize| Some((cell, members(cell).find(|&member| is_eligible(member))?));
        let (cells, firsts): (Vec<usize>, Vec<usize>) = (0..self.cells.len()).filter_map(first).unzip();
        let mut likely = Shortlist::new(LIKELY_CELLS);
        cells.into_iter().zip(reaches(&firsts)).for_each(|(cell, reach)| likely.offer(-reach, cell));
        likely.into_sorted().flat_map(members).collect()
    }
}

/// The first index of the largest value, and that value.
pub(super) fn first_largest(values: impl Iterator<Item = f64>) -> (usize, f64) {
    values.enumerate().fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}
