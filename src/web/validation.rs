//! The hold-out split.

use wasm_bindgen::prelude::*;

use super::input::Field;
use super::output::to_js;
use super::scene::{WrittenScene, read_scene};

const USUAL_SHARE: f64 = 0.3;

#[wasm_bindgen(js_name = holdOut)]
pub fn hold_out(settings: JsValue, points: &JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let options = Field::new(options, "options");
    options.object(&["share", "seed"])?;
    let share = options.optional("share", Field::number)?.unwrap_or(USUAL_SHARE);
    let seed = options.optional("seed", Field::whole)?.unwrap_or(1);
    to_js(&WrittenScene::of(&crate::validation::hold_out(&read_scene(settings, points)?, share, seed)?))
}
