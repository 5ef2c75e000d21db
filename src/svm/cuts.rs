//! The small problem inside the cutting-plane method: `min ½‖w‖² + the highest of some planes`, for `w` in the plane.
//!
//! At its minimum at most three planes are highest, and `w` is a convex combination of their normals. A plane that is
//! higher still replaces some of those three, as in the dual simplex method.

use super::double::Double;
use super::tolerances::CUT_ROUNDING;
use crate::vector::first_largest;

/// Each exchange raises the minimum, so only rounding can need this many for one new cut.
const MOST_EXCHANGES: usize = 100;

pub(super) type Vector = [Double; 2];

/// The plane `height - normal·w`, which is nowhere above the loss.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cut {
    pub height: Double,
    pub normal: Vector,
}

impl Cut {
    fn minus(self, other: Self) -> Self {
        Self { height: self.height - other.height, normal: difference(self.normal, other.normal) }
    }

    fn at(self, w: Vector) -> f64 {
        (self.height - dot(self.normal, w)).rounded()
    }

    fn size_at(self, w: Vector) -> f64 {
        [self.height, self.normal[0] * w[0], self.normal[1] * w[1]].iter().map(|term| term.rounded().abs()).sum()
    }
}

/// A minimum over the places where some cuts are equally high.
#[derive(Clone, Debug)]
pub(super) struct Minimum {
    pub w: Vector,
    /// Those cuts, and their shares in `w`, which add up to 1.
    pub shares: Vec<(usize, f64)>,
}

#[derive(Clone, Debug)]
pub(super) struct Cuts {
    cuts: Vec<Cut>,
    pub minimum: Minimum,
}

impl Cuts {
    /// Starts with cut 0, which says that the loss is never negative.
    pub fn new() -> Self {
        Self { cuts: vec![Cut::default()], minimum: Minimum { w: Vector::default(), shares: vec![(0, 1.0)] } }
    }

    /// Adds a cut, and says whether it moved the minimum.
    pub fn add(&mut self, cut: Cut) -> bool {
        self.cuts.push(cut);
        let mut exchanges = 0;
        while let Some(highest) = self.highest_above_minimum().filter(|_| exchanges < MOST_EXCHANGES) {
            self.minimum = self.exchange(highest);
            exchanges += 1;
        }
        (1..MOST_EXCHANGES).contains(&exchanges)
    }

    /// How far a cut is above a minimum's own, less the rounding of that.
    fn excess(&self, cut: usize, minimum: &Minimum) -> f64 {
        let (cut, own, w) = (self.cuts[cut], self.cuts[minimum.shares[0].0], minimum.w);
        cut.minus(own).at(w) - CUT_ROUNDING * (cut.size_at(w) + own.size_at(w))
    }

    fn highest_above_minimum(&self) -> Option<usize> {
        let excesses: Vec<f64> = (0..self.cuts.len()).map(|cut| self.excess(cut, &self.minimum)).collect();
        first_largest(&excesses, 0.0)
    }

    /// The minimum over the present cuts and one more: of all ways to keep up to two, that which leaves none above.
    fn exchange(&self, entering: usize) -> Minimum {
        let present: Vec<usize> = self.minimum.shares.iter().map(|&(cut, _)| cut).collect();
        let (mut best, mut least_excess) = (self.minimum.clone(), f64::INFINITY);
        for choice in (0..1_u32 << present.len()).filter(|choice| choice.count_ones() <= 2) {
            let is_kept = |place: &usize| choice >> place & 1 == 1;
            let mut cuts: Vec<usize> = (0..present.len()).filter(is_kept).map(|place| present[place]).collect();
            cuts.push(entering);
            let minimum = self.minimum_on(cuts);
            let excess = present.iter().map(|&cut| self.excess(cut, &minimum)).fold(0.0, f64::max);
            if minimum.shares.iter().all(|&(_, share)| share > 0.0) && excess < least_excess {
                (best, least_excess) = (minimum, excess);
            }
        }
        best
    }

    /// Some shares can be 1e-20 of another. They keep their digits only if the cut with the largest is the base.
    fn minimum_on(&self, mut cuts: Vec<usize>) -> Minimum {
        let shares: Vec<f64> = self.minimum_from_base(&cuts).shares.iter().map(|&(_, share)| share).collect();
        cuts.swap(0, first_largest(&shares, 0.0).unwrap_or(0));
        self.minimum_from_base(&cuts)
    }

    /// Solves `d_k·w = e_k` with `w = base + Σ share_k d_k`, where `(e_k, d_k)` is each later cut less the first.
    /// The shares are not numbers if the cuts' normals are dependent.
    fn minimum_from_base(&self, cuts: &[usize]) -> Minimum {
        let base = self.cuts[cuts[0]];
        let others: Vec<Cut> = cuts[1..].iter().map(|&cut| self.cuts[cut].minus(base)).collect();
        let (w, shares) = match others[..] {
            [Cut { height: e, normal: d }] => {
                // By its parts along and across `d`, since `base + share · d` would cancel.
                let (across, squared) = (cross(d, base.normal), dot(d, d));
                let w = [(e * d[0] - across * d[1]) / squared, (e * d[1] + across * d[0]) / squared];
                (w, vec![(e - dot(d, base.normal)) / squared])
            }
            [Cut { height: e, normal: d }, Cut { height: f, normal: g }] => {
                let determinant = cross(d, g);
                let w = [(e * g[1] - f * d[1]) / determinant, (f * d[0] - e * g[0]) / determinant];
                let rest = difference(w, base.normal);
                (w, vec![cross(rest, g) / determinant, cross(d, rest) / determinant])
            }
            _ => (base.normal, Vec::new()),
        };
        let first = shares.iter().fold(Double::from(1.0), |left, &share| left - share);
        Minimum {
            w,
            shares: cuts.iter().copied().zip([first].into_iter().chain(shares).map(Double::rounded)).collect(),
        }
    }
}

fn dot(a: Vector, b: Vector) -> Double {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Vector, b: Vector) -> Double {
    a[0] * b[1] - a[1] * b[0]
}

fn difference(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1]]
}
