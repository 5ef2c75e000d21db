//! What a figure shows, and how it should look.

use serde::Deserialize;
use ts_rs::TS;

use super::geometry::Viewport;
use super::paint::Rgb;
use crate::loo::LeaveOneOut;
use crate::rival::Rival;
use crate::slab::{Place, Slab};
use crate::space::Position;
use crate::svm::{Classifier, Problem, Solution};

/// Something that can be switched on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Layer {
    /// Where each class is predicted.
    Regions,
    /// The same, in a colour that deepens with the distance in score from the nearest threshold.
    Shading,
    /// The decision boundaries.
    Thresholds,
    /// The bands `|g - b| ≤ 1`.
    Margins,
    /// The equally good places of a threshold without a margin support vector.
    Intervals,
    /// Rings and squares.
    SupportVectors,
    /// Each violation of a margin.
    Slack,
    /// An arrow in the direction of `w`, for the linear kernel.
    Weights,
    /// The selected point's own `K(x, ·)`.
    Bump,
    /// The lift, which is a figure of its own beside the plot.
    Lift,
    /// The score ruler.
    Ruler,
    /// Fitting planes and their slabs.
    Slabs,
    /// Diamonds on the points that a method keeps.
    CorePoints,
    /// The boundaries of the fit that keeps only those.
    TwoStage,
    /// The selected point's span and ball.
    Spans,
    /// How far each point can fall when it is left out.
    Reach,
    /// Leave-one-out verdicts, and the refit without the selected point.
    Verdicts,
    /// The test points, and which of them are predicted wrongly.
    TestPoints,
}

/// The colours.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Theme {
    /// The background.
    pub paper: Rgb,
    /// Boundaries and text.
    pub ink: Rgb,
    /// Ticks and secondary text.
    pub muted: Rgb,
    /// The selection, and what belongs to it.
    pub accent: Rgb,
    /// Slack and errors.
    pub danger: Rgb,
    /// Fits shown for comparison.
    pub ghost: Rgb,
    /// One for each class.
    pub classes: Vec<Rgb>,
}

impl Theme {
    pub(super) fn class(&self, class: usize) -> Rgb {
        self.classes.get(class).copied().unwrap_or(self.muted)
    }
}

/// How to draw.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    /// The part of the scene on show.
    pub viewport: Viewport,
    /// The colours.
    pub theme: Theme,
    /// What is switched on.
    #[ts(type = "readonly Layer[]")]
    pub layers: Vec<Layer>,
    /// Multiplies the size of marks and text.
    pub zoom: f64,
    /// The score ruler's height.
    pub ruler_height: f64,
}

impl Look {
    pub(super) fn has(&self, layer: Layer) -> bool {
        self.layers.contains(&layer)
    }
}

/// Why another fit's boundaries are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ghost {
    /// It was pinned for comparison.
    Pinned,
    /// It is the two-stage fit.
    TwoStage,
    /// It is the sparse fit.
    Sparse,
    /// It is the refit without the selected point.
    Refit,
    /// It is the optimum, beside lines placed by hand.
    Optimum,
}

/// A model that a chart can picture.
#[derive(Clone, Copy, Debug)]
pub enum ClassMap<'a> {
    /// An ordinal fit.
    Ordinal(&'a Classifier),
    /// One of its rivals.
    Rival(&'a Rival),
}

/// What the Test lens and its activities add to the plot.
#[derive(Clone, Debug, Default)]
pub struct TestMarks<'a> {
    /// A fit, and its prediction for each test point.
    pub verdicts: Option<(&'a Classifier, &'a [usize])>,
    /// Where the selected test point is.
    pub selected: Option<Position>,
    /// Points to ring.
    pub marked: Vec<Position>,
    /// A place whose score and class are printed.
    pub probe: Option<Position>,
}

/// A way to do with few points, as far as it is on show.
#[derive(Clone, Debug, Default)]
pub struct Reduction<'a> {
    /// The slabs in focus.
    pub slabs: Vec<&'a Slab>,
    /// The points kept, each with its place in a slab if that is to be shown.
    pub kept: Vec<(usize, Option<Place>)>,
    /// Only the slabs' planes are drawn.
    pub hides_widths: bool,
    /// The full fit's boundaries are left out, until there is another fit to compare them with.
    pub hides_boundaries: bool,
    /// The points that are not kept are dimmed.
    pub fades_others: bool,
}

/// The finished results to draw. Whatever is still being computed is simply absent.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    /// The points.
    pub problem: &'a Problem,
    /// The fit whose regions and margins are drawn.
    pub model: Option<&'a Classifier>,
    /// Its multipliers, if it has any, which mark the support vectors.
    pub solution: Option<&'a Solution>,
    /// Fits drawn as boundaries only.
    pub ghosts: Vec<(Ghost, &'a Classifier)>,
    /// Slabs, and the points that a method keeps.
    pub reduction: Reduction<'a>,
    /// The classes to show at full strength. `None` is all.
    pub focus: Option<[usize; 2]>,
    /// The leave-one-out results.
    pub leave_one_out: Option<&'a LeaveOneOut>,
    /// The selected point.
    pub selected: Option<usize>,
    /// Points to call attention to, each with a word.
    pub callouts: Vec<(usize, &'static str)>,
    /// What is known of the test points.
    pub test: TestMarks<'a>,
    /// The models that a chart's tiles can picture.
    pub class_maps: Vec<Option<ClassMap<'a>>>,
}

impl<'a> Picture<'a> {
    /// The points alone.
    pub fn of(problem: &'a Problem) -> Self {
        let (ghosts, reduction, callouts) = Default::default();
        Self {
            problem,
            model: None,
            solution: None,
            ghosts,
            reduction,
            focus: None,
            leave_one_out: None,
            selected: None,
            callouts,
            test: TestMarks::default(),
            class_maps: Vec::new(),
        }
    }

    /// The leave-one-out results, unless other boundaries stand in for the fit that they were measured from.
    pub(super) fn results_of_model(&self) -> Option<&'a LeaveOneOut> {
        self.leave_one_out
            .filter(|results| self.model.is_some_and(|model| model.thresholds == results.model.thresholds))
    }

    /// Makes this the fit that is drawn, with its support vectors.
    pub fn show(&mut self, solution: &'a Solution) {
        (self.model, self.solution) = (Some(&solution.classifier), Some(solution));
    }
}
