//! Everything that decides a result, and the one place where its values are checked.

use serde::Serialize;
use ts_rs::TS;

use crate::error::{Error, Limit, Rule, grouped};
use crate::kernel::Kernel;
use crate::magnitude::{MAX_MAGNITUDE, MODERATE, POSITIVE, check_positive, is_moderate, is_positive};
use crate::order::sort_by;
use crate::space::{KernelPosition, Position};

/// The most classes in a scene.
pub const MAX_CLASSES: usize = 12;
/// The most characters in the name of a class or an axis.
pub const MAX_NAME_LENGTH: usize = 200;
/// The most points in a scene.
pub const SCENE_LIMIT: Limit = Limit { method: "a scene", points: 1_000_000, way_out: "Use a sample of them." };

/// A labelled point, in the scene's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The horizontal coordinate.
    pub x: f64,
    /// The vertical coordinate.
    pub y: f64,
    /// An index into [`Scene::classes`].
    pub class: usize,
}

impl Point {
    /// Where it is.
    pub fn position(&self) -> Position {
        Position::new(self.x, self.y)
    }
}

/// Which points each threshold answers to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Formulation {
    /// The two neighbouring classes. Thresholds may cross.
    #[default]
    FixedMargin,
    /// The two neighbouring classes, with the thresholds constrained to be in order.
    Svorex,
    /// All classes, which puts the thresholds in order.
    Svorim,
}

/// The kernel sees `(x - origin) / unit`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Frame {
    /// The position that the kernel sees as zero.
    pub origin: [f64; 2],
    /// The length on each axis that the kernel sees as one.
    pub unit: [f64; 2],
}

impl Default for Frame {
    fn default() -> Self {
        Self { origin: [0.0; 2], unit: [1.0; 2] }
    }
}

impl Frame {
    /// The mean and the population standard deviation of each axis, over at least one point.
    pub(crate) fn standardising(points: &[Point]) -> Self {
        let mut frame = Self::default();
        for axis in 0..2 {
            let mean_of = |term: &dyn Fn(f64) -> f64| {
                points.iter().map(|point| term(point.position()[axis])).sum::<f64>() / points.len() as f64
            };
            // Summing offsets gives a constant column its exact mean, and so a deviation of exactly zero.
            let first = points[0].position()[axis];
            let mean = (first + mean_of(&|value| value - first)).clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
            let deviation = mean_of(&|value| (value - mean).powi(2)).sqrt();
            frame.origin[axis] = mean;
            frame.unit[axis] = if deviation < 1.0 / MAX_MAGNITUDE { 1.0 } else { deviation.min(MAX_MAGNITUDE) };
        }
        frame
    }

    /// A scene position as the kernel sees it.
    pub fn place(&self, position: Position) -> KernelPosition {
        KernelPosition::from_fn(|axis| (position[axis] - self.origin[axis]) / self.unit[axis])
    }

    /// The inverse of [`Self::place`].
    pub fn unplace(&self, placed: KernelPosition) -> Position {
        Position::from_fn(|axis| placed[axis] * self.unit[axis] + self.origin[axis])
    }
}

/// The slabs' own parameters. One that is left out takes its default, which depends on the kernel and the class's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
pub struct SlabSettings {
    /// The cost of a slab's width.
    #[serde(rename = "C", skip_serializing_if = "Option::is_none")]
    pub c: Option<f64>,
    /// The mean slack of a class's points.
    #[serde(rename = "Cn", skip_serializing_if = "Option::is_none")]
    pub cn: Option<f64>,
    /// The core set stops growing when every point is within `1 + epsilon` radii.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub epsilon: Option<f64>,
}

/// Points that share a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Coincidences {
    /// How many points lie exactly on an earlier one.
    pub repeats: usize,
    /// Two such points of different classes, if there are any.
    pub conflict: Option<[usize; 2]>,
}

/// Points of ordered classes, and the settings to fit them with.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Class names from lowest to highest. A class may have no points.
    pub classes: Vec<String>,
    /// The points.
    pub points: Vec<Point>,
    /// Points that are drawn and judged, but never fitted.
    pub test: Vec<Point>,
    /// The kernel.
    pub kernel: Kernel,
    /// The cost of slack. [`f64::INFINITY`] is the hard margin.
    pub c: f64,
    /// For each class, what `C` is multiplied by for its points. `None` is all ones.
    pub class_weights: Option<Vec<f64>>,
    /// Which points each threshold answers to.
    pub formulation: Formulation,
    /// How the kernel sees the points.
    pub frame: Frame,
    /// The slabs' parameters.
    pub slab: SlabSettings,
    /// The names of the two axes, for display only.
    pub axes: Option<[String; 2]>,
}

impl Scene {
    /// A scene with a linear kernel, `C = 10` and every other setting at its default.
    pub fn new(classes: impl IntoIterator<Item = impl Into<String>>, points: Vec<Point>) -> Self {
        Self {
            classes: classes.into_iter().map(Into::into).collect(),
            points,
            test: Vec::new(),
            kernel: Kernel::Linear,
            c: 10.0,
            class_weights: None,
            formulation: Formulation::default(),
            frame: Frame::default(),
            slab: SlabSettings::default(),
            axes: None,
        }
    }

    /// The same classes and settings with other points, and no test points.
    pub fn with_points(&self, points: Vec<Point>) -> Self {
        let (classes, class_weights, axes) = (self.classes.clone(), self.class_weights.clone(), self.axes.clone());
        Self { classes, points, test: Vec::new(), class_weights, axes, ..*self }
    }

    /// What `C` is multiplied by for the points of a class.
    pub fn class_weight(&self, class: usize) -> f64 {
        self.class_weights.as_ref().map_or(1.0, |weights| weights[class])
    }

    /// How many points each class has.
    pub fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.classes.len()];
        for point in &self.points {
            sizes[point.class] += 1;
        }
        sizes
    }

    /// Finds the points that share a place.
    pub fn coincidences(&self) -> Coincidences {
        // Adding zero makes -0 and 0 one key.
        let key = |point: &Point| u128::from((point.x + 0.0).to_bits()) << 64 | u128::from((point.y + 0.0).to_bits());
        let mut order: Vec<(u128, usize)> = self.points.iter().map(key).zip(0..).collect();
        sort_by(&mut order, Ord::cmp);
        let mut found = Coincidences::default();
        for pair in order.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1]) {
            found.repeats += 1;
            if self.points[pair[0]].class != self.points[pair[1]].class {
                found.conflict.get_or_insert(pair);
            }
        }
        found
    }

    /// Names the first field whose value no method can work with.
    pub fn check(&self) -> Result<(), Error> {
        self.check_names()?;
        self.kernel.check()?;
        if self.c != f64::INFINITY && !is_positive(self.c) {
            let problem = "must be a positive number from 1e-100 to 1e100, or \"hard\"";
            return Err(Error::field("C", problem).under(POSITIVE));
        }
        if !self.frame.origin.into_iter().all(is_moderate) {
            return Err(
                Error::field("frame.origin", "must be two finite numbers, at most 1e100 in size").under(MODERATE)
            );
        }
        for unit in self.frame.unit {
            check_positive("frame.unit", unit)?;
        }
        for (field, value) in [("slab.C", self.slab.c), ("slab.Cn", self.slab.cn), ("slab.epsilon", self.slab.epsilon)]
        {
            value.map_or(Ok(()), |value| check_positive(field, value))?;
        }
        self.check_class_weights()?;
        self.check_points("points", &self.points)?;
        self.check_points("test", &self.test)
    }

    fn check_class_weights(&self) -> Result<(), Error> {
        let Some(weights) = &self.class_weights else { return Ok(()) };
        if weights.len() != self.classes.len() {
            let problem = format!("must list one number for each of the {} classes", self.classes.len());
            return Err(Error::field("classWeights", problem));
        }
        for (class, &weight) in weights.iter().enumerate() {
            check_positive(&format!("classWeights[{class}]"), weight)?;
            if self.c.is_finite() && !is_positive(self.c * weight) {
                let [low, high] = [1.0 / MAX_MAGNITUDE, MAX_MAGNITUDE].map(|end| end / self.c);
                let error = Error::field(format!("classWeights[{class}]"), "times C must be from 1e-100 to 1e100");
                return Err(error.under(Rule::LieWithin { low, high }));
            }
        }
        Ok(())
    }

    fn check_names(&self) -> Result<(), Error> {
        if !(1..=MAX_CLASSES).contains(&self.classes.len()) {
            return Err(Error::field("classes", format!("must list 1 to {MAX_CLASSES} names")));
        }
        for (field, names) in [("classes", &self.classes[..]), ("axes", self.axes.as_ref().map_or(&[], |axes| axes))] {
            if let Some(index) = names.iter().position(|name| name.chars().count() > MAX_NAME_LENGTH) {
                let problem = format!("is longer than {MAX_NAME_LENGTH} characters");
                let rule = Rule::BeShort { characters: MAX_NAME_LENGTH };
                return Err(Error::field(format!("{field}[{index}]"), problem).under(rule));
            }
        }
        Ok(())
    }

    fn check_points(&self, field: &str, points: &[Point]) -> Result<(), Error> {
        admit_points(field, points.len())?;
        let mut furthest = (0, 0.0);
        for (index, point) in points.iter().enumerate() {
            if !is_moderate(point.x) || !is_moderate(point.y) {
                let problem = "must be [x, y, class], with x and y finite numbers at most 1e100 in size";
                return Err(Error::field(format!("{field}[{index}]"), problem).under(MODERATE));
            }
            if point.class >= self.classes.len() {
                let problem = format!("must have a class that is a whole number from 0 to {}", self.classes.len() - 1);
                let rule = Rule::BeWhole { low: 0, high: self.classes.len() as u32 - 1 };
                return Err(Error::field(format!("{field}[{index}]"), problem).under(rule));
            }
            let KernelPosition { x, y } = self.frame.place(point.position());
            if x * x + y * y > furthest.1 {
                furthest = (index, x * x + y * y);
            }
        }
        let (index, squared_length) = furthest;
        if !is_moderate(squared_length) || !is_moderate(self.kernel.of_length(squared_length)) {
            let problem =
                format!("overflows at {field}[{index}]: lower its parameters, or scale the points with a frame");
            let rule = Rule::NotOverflow { point: index, is_test: field == "test" };
            return Err(Error::field("kernel", problem).under(rule));
        }
        Ok(())
    }
}

/// Refuses a list of points, named `field`, that is over [`SCENE_LIMIT`].
pub(crate) fn admit_points(field: &str, count: usize) -> Result<(), Error> {
    SCENE_LIMIT.admit(count).map_err(|too_large| match field {
        "points" => too_large,
        _ => Error::field(field, format!("must list at most {} points", grouped(SCENE_LIMIT.points))),
    })
}
