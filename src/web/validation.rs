//! The hold-out split and the rival models, as plain functions that run to the end.

use std::sync::Arc;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::input::Field;
use super::output::{Packed, to_js};
use super::scene::{WrittenScene, read_positions, read_scene};
use crate::job::Job;
use crate::rival::{RivalFit, RivalMethod};
use crate::svm::{Problem, Status};

const USUAL_SHARE: f64 = 0.3;

#[wasm_bindgen(js_name = holdOut)]
pub fn hold_out(settings: JsValue, points: &JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let options = Field::new(options, "options");
    options.object(&["share", "seed"])?;
    let share = options.optional("share", Field::number)?.unwrap_or(USUAL_SHARE);
    let seed = options.optional("seed", Field::whole)?.unwrap_or(1);
    to_js(&WrittenScene::of(&crate::validation::hold_out(&read_scene(settings, points)?, share, seed)?))
}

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
