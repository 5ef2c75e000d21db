//! The sparse fit, and predictions from any model that JavaScript has kept.

use js_sys::{Float64Array, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::input::Field;
use super::output::{Packed, to_js};
use super::scene::{read_positions, read_scene};
use crate::error::Error;
use crate::job::Job;
use crate::scene::MAX_CLASSES;
use crate::slab::BasisPoint;
use crate::svm::{Classifier, Expansion, Problem, Status, Threshold};

/// Scores and classes, which are empty if there is no fit.
#[derive(Serialize)]
struct Scored {
    scores: Packed,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    predictions: Uint8Array,
}

impl Scored {
    fn by(classifier: Option<&Classifier>) -> Self {
        let (scores, offset) = classifier.map_or((&[][..], 0.0), |own| (&own.scores[..], own.offset()));
        let classes: Vec<u8> = classifier.iter().flat_map(|own| own.predictions()).map(|class| class as u8).collect();
        Self {
            scores: scores.iter().map(|score| score + offset).collect(),
            predictions: Uint8Array::from(&classes[..]),
        }
    }
}

#[wasm_bindgen(js_name = sparseFit)]
pub fn sparse_fit(settings: JsValue, points: &JsValue) -> Result<JsValue, JsValue> {
    #[derive(Serialize)]
    struct Written<'a> {
        status: Status,
        reduced: bool,
        basis: &'a [BasisPoint],
        scored: Scored,
        thresholds: Vec<f64>,
        weights: Option<[f64; 2]>,
    }
    let result = crate::sparse_fit(read_scene(settings, points)?)?;
    let model = result.as_ref().ok();
    let classifier = model.map(|model| &model.classifier);
    let thresholds = |own: &Classifier| own.thresholds.iter().map(|b| b.value + own.offset()).collect();
    to_js(&Written {
        status: result.as_ref().err().copied().unwrap_or(Status::Optimal),
        reduced: model.is_some_and(|model| model.is_reduced),
        basis: model.map_or(&[], |model| &model.basis),
        scored: Scored::by(classifier),
        thresholds: classifier.map_or(Vec::new(), thresholds),
        weights: classifier.and_then(Classifier::weights),
    })
}

/// `terms` is the model's `g`, packed as `point, coefficient, …`. The linear kernel's comes from its weights instead.
fn read_function(problem: &Problem, model: &Field, terms: &JsValue) -> Result<Expansion, Error> {
    let (kernel, frame) = (problem.kernel(), problem.frame());
    if kernel == crate::Kernel::Linear {
        let [x, y] = model.get("weights").pair(Field::number)?;
        return Ok(Expansion::new(kernel, frame, [([x * frame.unit[0], y * frame.unit[1]].into(), 1.0)].into_iter()));
    }
    let wrong = || model.wrong("a fit of this scene, whose multipliers or basis are at its points");
    let packed = terms.dyn_ref::<Float64Array>().ok_or_else(wrong)?.to_vec();
    let term = |&[point, coefficient]: &[f64; 2]| {
        let is_valid = (0.0..problem.len() as f64).contains(&point) && point.fract() == 0.0 && coefficient.is_finite();
        is_valid.then(|| (problem.cloud.at(point as usize), coefficient)).ok_or_else(wrong)
    };
    let terms = packed.as_chunks().0.iter().map(term).collect::<Result<Vec<_>, _>>()?;
    Ok(Expansion::new(kernel, frame, terms.into_iter()))
}

#[wasm_bindgen]
pub fn predict(
    settings: JsValue,
    points: &JsValue,
    model: JsValue,
    terms: &JsValue,
    positions: &JsValue,
) -> Result<JsValue, JsValue> {
    let (problem, positions) = (Problem::new(read_scene(settings, points)?)?, read_positions(positions)?);
    let model = Field::new(model, "model");
    let thresholds = model.get("thresholds").list(MAX_CLASSES, Field::number)?;
    if thresholds.is_empty() {
        return to_js(&Scored::by(None));
    }
    if thresholds.len() != problem.threshold_count() {
        return Err(model.get("thresholds").wrong("one fewer than the scene's classes that have points").into());
    }
    let function = read_function(&problem, &model, terms)?;
    let scores = function.evaluate(positions.into_iter()).run();
    if let Some(index) = scores.iter().position(|score| !score.is_finite()) {
        return Err(Error::field(format!("points[{index}]"), "is so far away that its score overflows").into());
    }
    let mut classifier = Classifier { problem, function, scores, thresholds: Vec::new() };
    let offset = classifier.offset();
    classifier.thresholds = thresholds.into_iter().map(|b| Threshold::between(b - offset, b - offset)).collect();
    to_js(&Scored::by(Some(&classifier)))
}
