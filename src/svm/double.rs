//! Numbers with about 32 digits, each the unevaluated sum of two `f64`s, after Dekker and Knuth.
//!
//! They are for sums whose terms cancel. Products are split by hand, since WebAssembly has no fused multiply-add.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Double {
    high: f64,
    low: f64,
}

impl Double {
    /// The nearest `f64`.
    pub fn rounded(self) -> f64 {
        self.high + self.low
    }

    /// `a + b`, exactly.
    fn sum_of(a: f64, b: f64) -> Self {
        let high = a + b;
        let taken = high - a;
        Self { high, low: (a - (high - taken)) + (b - taken) }
    }
}

impl From<f64> for Double {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl AddAssign<f64> for Double {
    fn add_assign(&mut self, term: f64) {
        let sum = Self::sum_of(self.high, term);
        *self = Self { high: sum.high, low: self.low + sum.low };
    }
}

impl Sum<f64> for Double {
    fn sum<I: Iterator<Item = f64>>(terms: I) -> Self {
        let mut sum = Self::default();
        terms.for_each(|term| sum += term);
        sum
    }
}

impl Add for Double {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = Self::sum_of(self.high, other.high);
        Self::sum_of(sum.high, sum.low + (self.low + other.low))
    }
}

impl Neg for Double {
    type Output = Self;

    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Sub for Double {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}
