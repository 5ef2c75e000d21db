//! Numbers with about 32 digits, each the unevaluated sum of two `f64`s, after Dekker and Knuth.
//!
//! They are for sums whose terms cancel. Products are split by hand, since WebAssembly has no fused multiply-add.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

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

    /// `a · b`, exactly.
    fn product(a: f64, b: f64) -> Self {
        /// Splits a number into two halves of 26 bits, whose products are exact.
        fn halves(value: f64) -> (f64, f64) {
            let scaled = value * f64::from((1 << 27) + 1);
            let high = scaled - (scaled - value);
            (high, value - high)
        }
        let (high, (a_high, a_low), (b_high, b_low)) = (a * b, halves(a), halves(b));
        Self { high, low: (a_high * b_high - high) + a_high * b_low + a_low * b_high + a_low * b_low }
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

impl Mul for Double {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::product(self.high, other.high) + (self.high * other.low + self.low * (other.high + other.low)).into()
    }
}

impl Div for Double {
    type Output = Self;

    #[inline(never)]
    fn div(self, other: Self) -> Self {
        let first = self.rounded() / other.rounded();
        Self::sum_of(first, (self - other * first.into()).rounded() / other.rounded())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_digits_that_cancel() {
        let big = 2_f64.powi(40);
        assert_eq!([1e20, 3.0, -1e20].into_iter().sum::<Double>().rounded(), 3.0);
        assert_eq!((Double::product(big + 1.0, big - 1.0) - (big * big).into()).rounded(), -1.0);
        let third = Double::from(1.0) / 3.0.into();
        assert!((third * third * 9.0.into() - 1.0.into()).rounded().abs() < 1e-31);
    }
}
