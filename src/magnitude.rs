//! How large and how small a number in a scene may be.

use crate::error::{Error, Rule};

/// The solvers multiply up to three such numbers, and the product must stay finite.
pub const MAX_MAGNITUDE: f64 = 1e100;
/// What [`is_moderate`] asks.
pub(crate) const MODERATE: Rule = Rule::LieWithin { low: -MAX_MAGNITUDE, high: MAX_MAGNITUDE };
/// What [`is_positive`] asks.
pub(crate) const POSITIVE: Rule = Rule::LieWithin { low: 1.0 / MAX_MAGNITUDE, high: MAX_MAGNITUDE };

pub(crate) fn is_moderate(value: f64) -> bool {
    value.abs() <= MAX_MAGNITUDE
}

pub(crate) fn is_positive(value: f64) -> bool {
    (1.0 / MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&value)
}

pub(crate) fn check_positive(field: &str, value: f64) -> Result<(), Error> {
    if is_positive(value) {
        Ok(())
    } else {
        Err(Error::field(field, "must be a positive number from 1e-100 to 1e100").under(POSITIVE))
    }
}
