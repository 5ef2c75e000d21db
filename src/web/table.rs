//! Tables.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::input::Field;
use super::output::to_js;
use super::scene::WrittenScene;
use crate::error::Error;
use crate::scene::MAX_CLASSES;
use crate::table::{self, Axes, ColumnRef, Dialect, Mark, Options, OrderBasis, Skipped};

/// Leaves room to merge every label of a column, and to rename every class.
const MAX_MERGES: usize = 100;

/// One object holds the dialect and the options.
fn checked(options: JsValue) -> Result<Field, Error> {
    let options = Field::new(options, "options");
    options.object(&["header", "decimal", "x", "y", "axes", "label", "merge", "order", "bins", "standardise"])?;
    Ok(options)
}

fn read_dialect(options: JsValue) -> Result<Dialect, Error> {
    let options = checked(options)?;
    Ok(Dialect {
        header: options.optional("header", Field::flag)?,
        decimal: options.optional("decimal", |field| field.one_of(&[(".", Mark::Point), (",", Mark::Comma)]))?,
    })
}

fn read_label(field: &Field) -> Result<String, Error> {
    field.number().map(|number| number.to_string()).or_else(|_| field.text())
}

fn read_merge(field: &Field) -> Result<[String; 2], Error> {
    field.pair(read_label).map_err(|_| field.wrong("two labels: one, and the one that it joins"))
}

fn read_options(options: JsValue) -> Result<Options, Error> {
    let options = checked(options)?;
    let column = |key: &str| {
        options.optional(key, |field| {
            let column = field
                .text()
                .map(ColumnRef::Name)
                .or_else(|_| field.whole().map(|index| ColumnRef::Index(index as usize)));
            column.map_err(|_| field.wrong("a header name, or an index from 0"))
        })
    };
    let axes = [("best-pair", Axes::BestPair), ("principal-components", Axes::PrincipalComponents)];
    Ok(Options {
        x: column("x")?,
        y: column("y")?,
        axes: options.optional("axes", |field| field.one_of(&axes))?,
        label: column("label")?,
        merge: options.optional("merge", |field| field.list(MAX_MERGES, read_merge))?.unwrap_or_default(),
        order: options.optional("order", |field| field.list(MAX_CLASSES, read_label))?,
        bins: options.optional("bins", Field::whole)?.map(|bins| bins as usize),
        standardise: options.optional("standardise", Field::flag)?.unwrap_or(true),
    })
}

/// A parsed table, kept while its preview is open.
#[wasm_bindgen]
pub struct Table(table::Table);

#[wasm_bindgen]
impl Table {
    pub fn parse(bytes: Vec<u8>, options: JsValue) -> Result<Self, JsValue> {
        Ok(Self(table::Table::parse_as(bytes, read_dialect(options)?)?))
    }

    pub fn preview(&self, options: JsValue) -> Result<JsValue, JsValue> {
        to_js(&self.0.preview(&read_options(options)?))
    }

    pub fn read(&self, options: JsValue) -> Result<JsValue, JsValue> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Written<'a> {
            scene: WrittenScene<'a>,
            skipped: &'a [Skipped],
            order_basis: OrderBasis,
        }
        let reading = self.0.read(&read_options(options)?)?;
        to_js(&Written {
            scene: WrittenScene::of(&reading.scene),
            skipped: &reading.skipped,
            order_basis: reading.order_basis,
        })
    }
}
