//! Tables.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::input::Field;
use super::output::to_js;
use super::scene::WrittenScene;
use crate::error::Error;
use crate::scene::MAX_CLASSES;
use crate::table::{self, ColumnRef, Options, Skipped};

fn read_options(options: JsValue) -> Result<Options, Error> {
    let options = Field::new(options, "options");
    options.object(&["x", "y", "label", "order", "bins", "standardise"])?;
    let column = |key: &str| {
        options.optional(key, |field| {
            let column = field
                .text()
                .map(ColumnRef::Name)
                .or_else(|_| field.whole().map(|index| ColumnRef::Index(index as usize)));
            column.map_err(|_| field.wrong("a header name, or an index from 0"))
        })
    };
    let label = |field: &Field| field.number().map(|number| number.to_string()).or_else(|_| field.text());
    Ok(Options {
        x: column("x")?,
        y: column("y")?,
        label: column("label")?,
        order: options.optional("order", |field| field.list(MAX_CLASSES, label))?,
        bins: options.optional("bins", Field::whole)?.map(|bins| bins as usize),
        standardise: options.optional("standardise", Field::flag)?.unwrap_or(true),
    })
}

/// A parsed table, kept while its preview is open.
#[wasm_bindgen]
pub struct Table(table::Table);

#[wasm_bindgen]
impl Table {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, JsValue> {
        Ok(Self(table::Table::parse(bytes)?))
    }

    pub fn preview(&self, options: JsValue) -> Result<JsValue, JsValue> {
        to_js(&self.0.preview(&read_options(options)?))
    }

    pub fn read(&self, options: JsValue) -> Result<JsValue, JsValue> {
        #[derive(Serialize)]
        struct Written<'a> {
            scene: WrittenScene<'a>,
            skipped: &'a [Skipped],
        }
        let reading = self.0.read(&read_options(options)?)?;
        to_js(&Written { scene: WrittenScene::of(&reading.scene), skipped: &reading.skipped })
    }
}
