//! The examples.

use wasm_bindgen::prelude::*;

use super::input::Field;
use super::output::to_js;
use super::scene::WrittenScene;
use crate::examples::{EXAMPLES, Example, Recipe};

#[wasm_bindgen(js_name = listExamples)]
pub fn list_examples() -> Result<JsValue, JsValue> {
    to_js(&EXAMPLES.iter().map(Example::card).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn example(id: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let example = Example::find(&Field::new(id, "example").text()?)?;
    let options = Field::new(options, "options");
    options.object(&["size", "noise", "seed", "test"])?;
    let (size, noise, seed) = (
        options.optional("size", Field::whole)?,
        options.optional("noise", Field::number)?,
        options.optional("seed", Field::whole)?,
    );
    let recipe = example.recipe().map(|own| Recipe {
        size: size.map_or(own.size, |size| size as usize),
        noise: noise.unwrap_or(own.noise),
        seed: seed.unwrap_or(own.seed),
    });
    let mut scene = example.scene(recipe)?;
    if let Some(count) = options.optional("test", Field::whole)? {
        scene.test = example.test_points(recipe, count as usize)?;
    }
    to_js(&WrittenScene::of(&scene))
}
