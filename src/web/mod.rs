//! The boundary to JavaScript, and the only module that knows of it. `www/engine/` is its other side.

mod canvas;
mod examples;
mod input;
mod output;
mod scene;
mod session;
mod solvers;
mod table;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = memoryOf)]
pub fn memory_of() -> JsValue {
    wasm_bindgen::memory()
}
