//! The rival models, as a plain function that runs to the end.

use std::sync::Arc;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::input::Field;
use super::output::{Packed, to_js};
use super::scene::{read_positions, read_scene};
use crate::job::Job;
use crate::rival::{RivalFit, RivalMethod};
use crate::svm::{Problem, Status};

#[wasm_bindgen]
pub fn rival(settings: JsValue, points: &JsValue, method: JsValue, positions: &JsValue) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Written {
        status: Status,
        predictions: Packed,
    }
    let method = Field::new(method, "method").one_of(&[
        ("one-vs-rest", RivalMethod::OneVsRest),
        ("one-vs-one", RivalMethod::OneVsOne),
        ("free-thresholds", RivalMethod::FreeThresholds),
        ("regression", RivalMethod::Regression),
    ])?;
    let (problem, positions) = (Problem::new(read_scene(settings, points)?)?, read_positions(positions)?);
    let (status, predictions) = match RivalFit::new(problem, method)?.run() {
        Ok(rival) => (Status::Optimal, Arc::new(rival).predict(positions).run()),
        Err(status) => (status, Vec::new()),
    };
    to_js(&Written { status, predictions: predictions.into_iter().map(|class| class as f64).collect() })
}
