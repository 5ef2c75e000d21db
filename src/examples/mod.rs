//! Ready-made scenes: seeded ones with a size and a noise level, and real data.

mod measured;
mod shapes;

use serde::{Deserialize, Serialize};
use shapes::Dice;
use ts_rs::TS;

use crate::error::{Error, Rule};
use crate::kernel::Kernel;
use crate::scene::{Point, SCENE_LIMIT, Scene};

/// The most noise that a recipe takes.
pub const MAX_NOISE: f64 = 10.0;

/// What a seeded example is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Recipe {
    /// The number of points.
    pub size: usize,
    /// The standard deviation of their scatter.
    pub noise: f64,
    /// The same seed always gives the same points.
    pub seed: u32,
}

impl Recipe {
    fn checked(self) -> Result<Self, Error> {
        SCENE_LIMIT.admit(self.size)?;
        if !(0.0..=MAX_NOISE).contains(&self.noise) {
            let rule = Rule::LieWithin { low: 0.0, high: MAX_NOISE };
            return Err(Error::field("noise", format!("must be a number from 0 to {MAX_NOISE}")).under(rule));
        }
        Ok(self)
    }
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Seeded {
        shape: fn(&mut Dice, usize, usize) -> Point,
        recipe: Recipe,
    },
    /// A table whose columns are x, y and the class, and its credit.
    Real {
        csv: &'static str,
        credit: &'static str,
    },
}

/// An entry of [`EXAMPLES`].
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// Its name in links and attributes.
    pub id: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What to notice or try.
    pub hint: &'static str,
    classes: &'static [&'static str],
    kernel: Kernel,
    c: f64,
    source: Source,
}

/// What a menu shows of an [`Example`].
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[ts(rename = "Example")]
pub struct ExampleCard {
    id: &'static str,
    title: &'static str,
    hint: &'static str,
    /// Where real data comes from.
    credit: Option<&'static str>,
    /// Absent for real data.
    recipe: Option<Recipe>,
}

const TWO: &[&str] = &["low", "high"];
const THREE: &[&str] = &["low", "medium", "high"];

const fn seeded(shape: fn(&mut Dice, usize, usize) -> Point, size: usize, noise: f64, seed: u32) -> Source {
    Source::Seeded { shape, recipe: Recipe { size, noise, seed } }
}

const GRADES: Example = Example {
    id: "four-grades",
    title: "Four grades",
    hint: "Drag a ringed point. Then a plain one.",
    classes: &["poor", "fair", "good", "excellent"],
    kernel: Kernel::Linear,
    c: 3.0,
    source: seeded(shapes::bands, 48, 0.42, 52535),
};

/// All examples. The page opens on the first.
pub const EXAMPLES: &[Example] = &[
    GRADES,
    Example {
        id: "separable",
        title: "Two separable classes",
        hint: "Only the ringed points hold the margin.",
        classes: TWO,
        c: f64::INFINITY,
        source: seeded(shapes::far_apart, 30, 0.45, 375),
        ..GRADES
    },
    Example {
        id: "overlap",
        title: "Overlap",
        hint: "Slide C, and watch the margin trade width for slack.",
        classes: TWO,
        c: 1.0,
        source: seeded(shapes::bands, 60, 0.7, 11861),
        ..GRADES
    },
    Example {
        id: "outlier",
        title: "An outlier",
        hint: "One point tilts the line. Lower C to overrule it.",
        classes: TWO,
        c: 1000.0,
        source: seeded(shapes::outlier, 31, 0.45, 2777),
        ..GRADES
    },
    Example {
        id: "rings",
        title: "Concentric rings",
        hint: "Curved here, parallel on the score ruler.",
        classes: &["inner", "middle", "outer"],
        kernel: Kernel::Rbf { gamma: 0.3 },
        c: 10.0,
        source: seeded(shapes::rings, 90, 0.16, 1238),
    },
    Example {
        id: "arches",
        title: "Arches",
        hint: "Degree 2 is enough for parabolas. Try degree 1.",
        classes: THREE,
        kernel: Kernel::Polynomial { gamma: 0.5, coef0: 1.0, degree: 2 },
        c: 10.0,
        source: seeded(shapes::arches, 72, 0.22, 2861),
    },
    Example {
        id: "xor",
        title: "XOR",
        hint: "No line can do this. Open Kernel to see the saddle that can.",
        classes: TWO,
        kernel: Kernel::Polynomial { gamma: 0.5, coef0: 1.0, degree: 2 },
        c: 10.0,
        source: seeded(shapes::xor, 48, 0.42, 3),
    },
    Example {
        id: "moons",
        title: "Two moons",
        hint: "Open Kernel, and select a ringed point to see its bump.",
        classes: TWO,
        kernel: Kernel::Rbf { gamma: 0.5 },
        c: 10.0,
        source: seeded(shapes::moons, 64, 0.18, 1),
    },
    Example {
        id: "spiral",
        title: "A spiral",
        hint: "It takes narrow bumps. Lower gamma until the arms merge.",
        classes: TWO,
        kernel: Kernel::Rbf { gamma: 1.0 },
        c: 10.0,
        source: seeded(shapes::spiral, 110, 0.08, 1),
    },
    Example {
        id: "crossed",
        title: "Crossed thresholds",
        hint: "The middle class is never predicted. Try SVOREX.",
        classes: THREE,
        c: 1.0,
        source: seeded(shapes::thin_middle, 45, 0.6, 3582),
        ..GRADES
    },
    Example {
        id: "fan",
        title: "Separable, but not in parallel",
        hint: "Each two classes can be split. Now tick Hard margin.",
        classes: THREE,
        c: 10.0,
        source: seeded(shapes::fan, 45, 0.1, 4913),
        ..GRADES
    },
    Example {
        id: "close-calls",
        title: "Close calls",
        hint: "Open Leave one out: which points are right only because they were seen?",
        classes: TWO,
        c: 1.0,
        source: seeded(shapes::bands, 24, 0.62, 376),
        ..GRADES
    },
    Example {
        id: "span-miss",
        title: "The span bound misses",
        hint: "Open Leave one out, then the paper's two counts: they overlook a real error.",
        classes: THREE,
        c: 10.0,
        source: seeded(shapes::bands, 12, 0.5, 24132),
        ..GRADES
    },
    Example {
        id: "two-streams",
        title: "Two streams",
        hint: "Open Core sets: the edges of each class are enough.",
        classes: TWO,
        c: 10.0,
        source: seeded(shapes::bands, 280, 0.24, 2),
        ..GRADES
    },
    Example {
        id: "blurred-arches",
        title: "Blurred arches",
        hint: "Open Core sets: a few points do the work of hundreds of support vectors.",
        classes: THREE,
        kernel: Kernel::Rbf { gamma: 0.3 },
        c: 10.0,
        source: seeded(shapes::arches, 1500, 0.45, 2),
    },
    Example {
        id: "heavy-overlap",
        title: "Heavy overlap",
        hint: "Open Core sets: extremes cross, and two stages fail.",
        classes: THREE,
        c: 10.0,
        source: seeded(shapes::bands, 1500, 0.7, 1),
        ..GRADES
    },
    Example {
        id: "crowd",
        title: "100,000 points",
        hint: "Still exact. Open Core sets to see how few points are needed.",
        c: 1.0,
        source: seeded(shapes::bands, 100_000, 0.28, 1),
        ..GRADES
    },
    Example {
        id: "wave",
        title: "A noisy wave",
        hint: "Open Test, and raise gamma: it learns the noise.",
        classes: TWO,
        kernel: Kernel::Rbf { gamma: 0.2 },
        c: 10.0,
        source: seeded(shapes::wave, 60, 0.55, 2),
    },
    Example {
        id: "eight-grades",
        title: "Few points, many classes",
        hint: "Open Test, then Rivals: order makes up for missing points.",
        classes: &["G", "F", "E", "D", "C", "B", "A", "A+"],
        c: 10.0,
        source: seeded(shapes::steps, 24, 0.2, 5),
        ..GRADES
    },
    Example {
        id: "lost-middle",
        title: "A class in the middle",
        hint: "Open Test, then Rivals: one-vs-rest never says medium.",
        classes: THREE,
        c: 0.5,
        source: seeded(shapes::sandwich, 75, 0.2, 6),
        ..GRADES
    },
    Example {
        id: "no-order",
        title: "Classes without an order",
        hint: "Open Test, then Rivals: here the ordinal model loses.",
        classes: &["apple", "cherry", "pear", "plum"],
        c: 1.0,
        source: seeded(shapes::clusters, 60, 0.55, 1),
        ..GRADES
    },
    Example {
        id: "rare",
        title: "A rare class",
        hint: "Few errors, and hardly a sick patient found. Tick Balanced.",
        classes: &["healthy", "sick"],
        c: 1.0,
        source: seeded(shapes::rare, 120, 0.85, 5),
        ..GRADES
    },
    Example {
        id: "auto-mpg",
        title: "Auto MPG: cylinders",
        hint: "Real cars, and thresholds that really cross.",
        classes: &["3 cyl", "4 cyl", "5 cyl", "6 cyl", "8 cyl"],
        c: 1.0,
        source: Source::Real {
            csv: include_str!("auto-mpg.csv"),
            credit: "Auto MPG data: StatLib Datasets Archive (1982), by way of vega-datasets.",
        },
        ..GRADES
    },
    Example {
        id: "penguins",
        title: "Palmer penguins",
        hint: "Are species really ordered? Compare Linear with RBF.",
        classes: &["Adelie", "Chinstrap", "Gentoo"],
        kernel: Kernel::Rbf { gamma: 0.5 },
        c: 10.0,
        source: Source::Real {
            csv: include_str!("penguins.csv"),
            credit: "Palmer penguins data: Kristen Gorman and Palmer Station Antarctica LTER (CC0), by way of vega-datasets.",
        },
    },
];

impl Example {
    /// The example with this id.
    pub fn find(id: &str) -> Result<&'static Self, Error> {
        EXAMPLES.iter().find(|example| example.id == id).ok_or_else(|| {
            let ids: Vec<&str> = EXAMPLES.iter().map(|example| example.id).collect();
            Error::field("example", format!("must be one of {}", ids.join(", ")))
        })
    }

    /// What a menu shows of it.
    pub fn card(&self) -> ExampleCard {
        ExampleCard { id: self.id, title: self.title, hint: self.hint, credit: self.credit(), recipe: self.recipe() }
    }

    /// Its own recipe, or `None` for real data.
    pub fn recipe(&self) -> Option<Recipe> {
        match self.source {
            Source::Seeded { recipe, .. } => Some(recipe),
            Source::Real { .. } => None,
        }
    }

    /// Where real data comes from.
    pub fn credit(&self) -> Option<&'static str> {
        match self.source {
            Source::Seeded { .. } => None,
            Source::Real { credit, .. } => Some(credit),
        }
    }

    /// Its scene. A seeded example follows `recipe` if one is given.
    pub fn scene(&self, recipe: Option<Recipe>) -> Result<Scene, Error> {
        let scene = match self.source {
            Source::Real { csv, .. } => measured::scene(csv, self.classes),
            Source::Seeded { shape, recipe: own } => {
                let Recipe { size, noise, seed } = recipe.unwrap_or(own).checked()?;
                let mut dice = Dice::new(seed, noise);
                Scene::new(
                    self.classes.iter().copied(),
                    (0..size).map(|index| shape(&mut dice, index, self.classes.len())).collect(),
                )
            }
        };
        Ok(Scene { kernel: self.kernel, c: self.c, ..scene })
    }

    /// `count` new points from the generator of [`Self::scene`], independent of that scene's. Real data has none.
    pub fn test_points(&self, recipe: Option<Recipe>, count: usize) -> Result<Vec<Point>, Error> {
        let Source::Seeded { shape, recipe: own } = self.source else {
            return Err(Error::field("test", "cannot be generated for real data: hold some points out instead"));
        };
        let Recipe { noise, seed, .. } = Recipe { size: count, ..recipe.unwrap_or(own) }.checked()?;
        let mut dice = Dice::for_testing(seed, noise);
        // A generator may plant an outlier at index 0, which is no part of its distribution.
        Ok((1..=count).map(|index| shape(&mut dice, index, self.classes.len())).collect())
    }
}
