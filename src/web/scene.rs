//! Scenes across the boundary: the settings as an object, the points packed as `x, y, class, x, y, class, …`.

use js_sys::{Array, Float64Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::input::Field;
use super::output::{Packed, to_js};
use crate::error::Error;
use crate::kernel::Kernel;
use crate::magnitude::{POSITIVE, is_moderate};
use crate::scene::{Formulation, Frame, MAX_CLASSES, Point, SCENE_LIMIT, Scene, SlabSettings, admit_points};
use crate::space::Position;

/// The scene format that this release writes, and the latest that it reads.
const VERSION: u32 = 1;
const FIELDS: &[&str] =
    &["version", "classes", "points", "kernel", "C", "formulation", "frame", "slab", "axes", "classWeights", "test"];

/// `points` is a `Float64Array`, or the length of a list that was too long to pack, or anything else if it was no list.
pub fn read_scene(settings: JsValue, points: &JsValue) -> Result<Scene, Error> {
    let scene = Field::new(settings, "scene");
    // A later version may have fields that this one does not know, so the version is the first thing to report.
    if let Some(version) = scene.optional("version", Field::whole)?.filter(|&version| version != VERSION) {
        let advice = if version > VERSION { "It comes from a later Margin Lab: open it there" } else { "Set it to 1" };
        return Err(Error::field(
            "version",
            format!("is {version}, and this release reads version {VERSION}. {advice}"),
        ));
    }
    scene.object(FIELDS)?;
    let formulations =
        [("fixed-margin", Formulation::FixedMargin), ("svorex", Formulation::Svorex), ("svorim", Formulation::Svorim)];
    let c = scene.get("C");
    Ok(Scene {
        classes: scene.get("classes").list(MAX_CLASSES, Field::text)?,
        kernel: read_kernel(&scene.get("kernel"))?,
        c: c.number()
            .or_else(|_| c.one_of(&[("hard", f64::INFINITY)]))
            .map_err(|_| c.wrong("a positive number, or \"hard\"").under(POSITIVE))?,
        formulation: scene.optional("formulation", |field| field.one_of(&formulations))?.unwrap_or_default(),
        frame: scene.optional("frame", read_frame)?.unwrap_or_default(),
        slab: scene.optional("slab", read_slab)?.unwrap_or_default(),
        axes: scene.optional("axes", |field| field.pair(Field::text))?,
        class_weights: scene.optional("classWeights", |field| field.list(MAX_CLASSES, Field::number))?,
        points: read_points(points)?,
        test: scene.optional("test", read_test_points)?.unwrap_or_default(),
    })
}

fn read_kernel(kernel: &Field) -> Result<Kernel, Error> {
    kernel.object(&["type", "gamma", "coef0", "degree"])?;
    let gamma = || kernel.get("gamma").number();
    type Reader<'a> = &'a dyn Fn() -> Result<Kernel, Error>;
    let readers: [(&str, Reader); 3] = [
        ("linear", &|| Ok(Kernel::Linear)),
        ("rbf", &|| Ok(Kernel::Rbf { gamma: gamma()? })),
        ("polynomial", &|| {
            Ok(Kernel::Polynomial {
                gamma: gamma()?,
                coef0: kernel.get("coef0").number()?,
                degree: kernel.get("degree").whole().map_err(|error| error.under(Kernel::DEGREES))?,
            })
        }),
    ];
    kernel.get("type").one_of(&readers)?()
}

fn read_frame(frame: &Field) -> Result<Frame, Error> {
    frame.object(&["origin", "unit"])?;
    let pair = |key: &str| frame.optional(key, |field| field.pair(Field::number));
    Ok(Frame { origin: pair("origin")?.unwrap_or([0.0; 2]), unit: pair("unit")?.unwrap_or([1.0; 2]) })
}

fn read_slab(slab: &Field) -> Result<SlabSettings, Error> {
    slab.object(&["C", "Cn", "epsilon"])?;
    let number = |key: &str| slab.optional(key, Field::number);
    Ok(SlabSettings { c: number("C")?, cn: number("Cn")?, epsilon: number("epsilon")? })
}

pub fn read_points(points: &JsValue) -> Result<Vec<Point>, Error> {
    let Some(packed) = points.dyn_ref::<Float64Array>() else {
        SCENE_LIMIT.admit(points.as_f64().unwrap_or(0.0) as usize)?;
        return Err(Error::field("points", "must be a list of [x, y, class]"));
    };
    make_room(packed.length() as usize / 3);
    Ok(packed.to_vec().as_chunks().0.iter().copied().map(point_of).collect())
}

/// A list of `[x, y, class]` from a caller, or the packed form of a scene that was checked before.
fn read_test_points(test: &Field) -> Result<Vec<Point>, Error> {
    if test.value().is_instance_of::<Float64Array>() {
        return read_points(test.value());
    }
    let list = test.value().dyn_ref::<Array>().ok_or_else(|| test.wrong("a list of [x, y, class]"))?;
    admit_points("test", list.length() as usize)?;
    let numbers = |entry: JsValue| match entry.dyn_ref::<Array>() {
        Some(parts) if parts.length() == 3 => [0, 1, 2].map(|part| parts.get(part).as_f64().unwrap_or(f64::NAN)),
        _ => [f64::NAN; 3],
    };
    Ok(list.iter().map(numbers).map(point_of).collect())
}

/// The places to predict at, from a list of `[x, y, …]`.
pub fn read_positions(points: &JsValue) -> Result<Vec<Position>, Error> {
    let list =
        points.dyn_ref::<Array>().ok_or_else(|| Error::field("points", "to predict must be a list of [x, y]"))?;
    SCENE_LIMIT.admit(list.length() as usize)?;
    let position = |(index, entry): (usize, JsValue)| {
        let part = |axis| entry.dyn_ref::<Array>()?.get(axis).as_f64().filter(|&value| is_moderate(value));
        part(0).zip(part(1)).map(|(x, y)| Position { x, y }).ok_or_else(|| {
            Error::field(format!("points[{index}]"), "to predict must start with x and y, at most 1e100 in size")
        })
    };
    list.iter().enumerate().map(position).collect()
}

/// A class that is no whole number becomes one that `Scene::check` refuses.
fn point_of([x, y, class]: [f64; 3]) -> Point {
    Point { x, y, class: if f64::from(class as u8) == class { class as usize } else { usize::MAX } }
}

/// V8 may collect its whole heap each time the memory grows, so it grows once, to what a fit of these points needs.
fn make_room(points: usize) {
    const BYTES_FOR_A_POINT: usize = 112;
    let (needed, present) = (points * BYTES_FOR_A_POINT, std::arch::wasm32::memory_size::<0>() << 16);
    if needed > present {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(needed)));
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Cost {
    Soft(f64),
    Hard(&'static str),
}

fn packed(points: &[Point]) -> Packed {
    points.iter().flat_map(|point| [point.x, point.y, point.class as f64]).collect()
}

/// The settings, with every default written out, and the packed points.
#[derive(Serialize)]
pub struct WrittenScene<'a> {
    version: u32,
    classes: &'a [String],
    kernel: Kernel,
    #[serde(rename = "C")]
    c: Cost,
    formulation: Formulation,
    frame: Frame,
    slab: SlabSettings,
    #[serde(skip_serializing_if = "Option::is_none")]
    axes: Option<&'a [String; 2]>,
    #[serde(rename = "classWeights", skip_serializing_if = "Option::is_none")]
    class_weights: Option<&'a [f64]>,
    points: Packed,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<Packed>,
}

impl<'a> WrittenScene<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        Self {
            version: VERSION,
            classes: &scene.classes,
            kernel: scene.kernel,
            c: if scene.c.is_finite() { Cost::Soft(scene.c) } else { Cost::Hard("hard") },
            formulation: scene.formulation,
            frame: scene.frame,
            slab: scene.slab,
            axes: scene.axes.as_ref(),
            class_weights: scene.class_weights.as_deref(),
            points: packed(&scene.points),
            test: (!scene.test.is_empty()).then(|| packed(&scene.test)),
        }
    }
}

/// Checks a scene, and gives it back in its full form.
#[wasm_bindgen(js_name = checkScene)]
pub fn check_scene(settings: JsValue, points: &JsValue) -> Result<JsValue, JsValue> {
    let scene = read_scene(settings, points)?;
    scene.check()?;
    to_js(&WrittenScene::of(&scene))
}

/// The frame that standardises both axes of a checked scene's points, of which there is at least one.
#[wasm_bindgen(js_name = standardFrame)]
pub fn standard_frame(points: &JsValue) -> Result<JsValue, JsValue> {
    to_js(&Frame::standardising(&read_points(points)?))
}
