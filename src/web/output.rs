//! Results as JavaScript values. Long lists of numbers cross in one copy.

use js_sys::{Float64Array, Reflect, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::error::Error;
use crate::svm::{Cause, Model, Objective, Status};

/// `None` becomes `null`.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// A JavaScript `Error` with the message, and with the same as data in its `fault`.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string()).into();
        let set = to_js(&error.fault()).and_then(|fault| Reflect::set(&thrown, &"fault".into(), &fault));
        set.err().unwrap_or(thrown)
    }
}

/// Numbers that arrive as a `Float64Array`.
#[derive(Serialize)]
pub struct Packed(#[serde(with = "serde_wasm_bindgen::preserve")] Float64Array);

impl FromIterator<f64> for Packed {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        Self(Float64Array::from(&Vec::from_iter(numbers)[..]))
    }
}

/// `fit`'s result, with each multiplier packed as `point, threshold, side, value`.
#[derive(Serialize)]
pub struct WrittenModel<'a> {
    status: Status,
    scores: Packed,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    predictions: Uint8Array,
    thresholds: Vec<f64>,
    intervals: Vec<[f64; 2]>,
    weights: Option<[f64; 2]>,
    multipliers: Packed,
    objective: Objective,
    proof: &'a [usize],
    cause: Option<Cause>,
}

impl<'a> WrittenModel<'a> {
    pub fn of(model: &'a Model) -> Self {
        let offset = model.offset();
        let thresholds = || model.thresholds.iter().map(|b| b.shifted(offset));
        let multipliers =
            model.multipliers.iter().flat_map(|m| [m.row.point as f64, m.row.threshold as f64, m.row.side, m.value]);
        Self {
            status: model.status,
            scores: model.scores.iter().map(|score| score + offset).collect(),
            predictions: Uint8Array::from(&model.predictions().map(|class| class as u8).collect::<Vec<_>>()[..]),
            thresholds: thresholds().map(|b| b.value).collect(),
            intervals: thresholds().map(|b| [b.low, b.high]).collect(),
            weights: model.weights(),
            multipliers: multipliers.collect(),
            objective: model.objective,
            proof: &model.proof,
            cause: model.cause,
        }
    }
}
