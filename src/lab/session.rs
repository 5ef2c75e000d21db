//! The jobs for one changing scene, advanced a frame's worth at a time. The latest edit always wins.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::answer::{Absent, Answer};
use super::core_sets::CoreSetsRequest;
use super::feature::{AnyFeature, Given, column};
use super::features::{Activities, ActivityReport, LensReports, Lenses, Request, Task};
use super::fit::{FitReport, PointReport};
use super::margins::{self, Fitting};
use super::slot::HasTime;
use super::test;
use crate::error::Error;
use crate::figure::Picture;
use crate::scene::{Coincidences, Scene};
use crate::svm::{Model, Optimum, Problem};
use crate::table::{Cell, ResultColumn, write_results};

/// Coinciding points are looked for after every edit, which takes a sort, so only up to this many points.
const COINCIDENCE_LIMIT: usize = 5000;

/// Work that is still to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Unfinished {
    /// Whose it is.
    pub task: Task,
    /// From 0 to 1.
    pub progress: f64,
    /// Whether the picture is complete, and only a study on the side is not.
    pub lens_is_ready: bool,
}

/// The numbers to print. It mirrors the [`Request`].
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// How many points each class has.
    pub class_sizes: Vec<usize>,
    /// Points that share a place. They are looked for among up to 5,000.
    pub coincidences: Coincidences,
    /// The scene's fit.
    pub fit: Answer<FitReport>,
    /// The pinned scene's, if there is one.
    pub pinned: Option<FitReport>,
    /// The selected point.
    pub point: Option<PointReport>,
    #[serde(flatten)]
    #[allow(missing_docs, reason = "its fields are the report's own")]
    pub lenses: LensReports,
    /// The open activity.
    pub activity: Option<ActivityReport>,
}

/// What all features share.
struct Basis {
    problem: Arc<Problem>,
    fit: Fitting,
    selected: Option<usize>,
    clock: fn() -> f64,
}

impl Basis {
    fn for_lenses(&self) -> Given<'_> {
        Given {
            problem: &self.problem,
            fit: self.fit.known(),
            two_stage: Err(Absent::Pending),
            selected: self.selected.filter(|&point| point < self.problem.len()),
            clock: self.clock,
        }
    }

    fn for_activities<'a>(&'a self, lenses: &'a Lenses) -> Given<'a> {
        let two_stage = lenses.core_sets.wanted().map_or(Err(Absent::Pending), |(lens, _)| lens.known());
        Given { two_stage, ..self.for_lenses() }
    }
}

/// A scene, what is wanted of it, and the results so far.
pub struct Session {
    basis: Basis,
    coincidences: Coincidences,
    pinned: Option<(Arc<Problem>, Fitting)>,
    lenses: Lenses,
    activities: Activities,
}

impl Session {
    /// An empty scene. `clock` tells the time in milliseconds.
    pub fn new(clock: fn() -> f64) -> Self {
        let (fit, coincidences, lenses, activities) = Default::default();
        let problem = Problem::of_checked(Scene::new([""], Vec::new()));
        Self { basis: Basis { problem, fit, selected: None, clock }, coincidences, pinned: None, lenses, activities }
    }

    /// Replaces the scene, unless the new one is invalid.
    pub fn set_scene(&mut self, scene: Scene) -> Result<(), Error> {
        let now = Problem::new(scene)?;
        for (_, feature) in self.lenses.all_mut().into_iter().chain(self.activities.all_mut()) {
            feature.edit(&self.basis.problem, &now);
        }
        let is_small = now.len() <= COINCIDENCE_LIMIT;
        self.coincidences = if is_small { now.scene().coincidences() } else { Coincidences::default() };
        self.basis.fit = self.basis.fit.successor();
        self.basis.problem = now;
        Ok(())
    }

    /// Sets the scene whose fit is shown as a ghost.
    pub fn pin(&mut self, scene: Option<Scene>) -> Result<(), Error> {
        self.pinned = scene.map(Problem::new).transpose()?.map(|problem| (problem, self.basis.fit.successor()));
        Ok(())
    }

    /// Says what is wanted, and drops the results that no longer answer it.
    pub fn request(&mut self, mut request: Request) {
        self.basis.selected = request.selected;
        self.activities.ask(request.activity.as_ref());
        if self.activities.all().into_iter().any(AnyFeature::needs_core_sets) {
            request.core_sets.get_or_insert_with(CoreSetsRequest::default);
        }
        self.lenses.ask(&request);
    }

    /// Works on the picture for up to `lens_budget` milliseconds, then on studies until `study_budget` has passed in all.
    pub fn advance(&mut self, lens_budget: f64, study_budget: f64) -> Option<Unfinished> {
        let (clock, start) = (self.basis.clock, (self.basis.clock)());
        let has_time = || clock() - start < lens_budget;
        (self.advance_fits(&has_time))
            .and_then(|()| self.advance_features(false, &has_time))
            .and_then(|()| self.advance_features(true, &|| clock() - start < study_budget))
            .err()
    }

    fn advance_fits(&mut self, has_time: HasTime) -> Result<(), Unfinished> {
        self.basis.fit.advance(&self.basis.problem, has_time).map_err(unfinished(Task::Fit, false))?;
        let Some((problem, fit)) = &mut self.pinned else { return Ok(()) };
        fit.advance(problem, has_time).map_err(unfinished(Task::Pinned, false))
    }

    fn advance_features(&mut self, studies: bool, has_time: HasTime) -> Result<(), Unfinished> {
        let advance = |features: Vec<(Task, &mut dyn AnyFeature)>, given: Given| {
            let mut chosen = features.into_iter().filter(|(_, feature)| feature.is_study() == studies);
            chosen.try_for_each(|(task, feature)| feature.advance(&given, has_time).map_err(unfinished(task, studies)))
        };
        advance(self.lenses.all_mut(), self.basis.for_lenses())?;
        advance(self.activities.all_mut(), self.basis.for_activities(&self.lenses))
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        self.basis.problem.scene()
    }

    /// The scene's optimum, once it is known to have one.
    pub fn optimum(&self) -> Option<&Optimum> {
        self.basis.fit.known().ok().map(Arc::as_ref)
    }

    /// A copy of the scene's fit, once the solver has ended.
    pub fn model(&self) -> Option<Model> {
        Some(Model::new(&self.basis.problem, self.basis.fit.outcome()?))
    }

    fn pinned(&self) -> Option<&Optimum> {
        self.pinned.as_ref()?.1.known().ok().map(Arc::as_ref)
    }

    fn features(&self) -> impl Iterator<Item = &dyn AnyFeature> {
        self.lenses.all().into_iter().chain(self.activities.all())
    }

    /// The numbers to print.
    pub fn report(&self) -> Report {
        let given = self.basis.for_activities(&self.lenses);
        let fit = self.optimum().map(|optimum| &**optimum);
        Report {
            class_sizes: self.scene().class_sizes(),
            coincidences: self.coincidences,
            fit: given.fit().map(|fit| FitReport::of(fit)).into(),
            pinned: self.pinned().map(|pinned| FitReport::of(pinned)),
            point: given.selected.map(|point| PointReport::of(given.problem, fit, point)),
            lenses: self.lenses.report(&given),
            activity: self.activities.report(&given),
        }
    }

    /// The finished results, as they are to be drawn.
    pub fn picture(&self) -> Picture<'_> {
        let (given, mut picture) = (self.basis.for_activities(&self.lenses), Picture::of(&self.basis.problem));
        margins::stage(&given, self.pinned(), &mut picture);
        self.features().for_each(|feature| feature.stage(&given, &mut picture));
        picture
    }

    /// The points, with the results of the fit and of whatever else is on show.
    pub fn results_csv(&self) -> String {
        let given = self.basis.for_activities(&self.lenses);
        let of_features = self.features().flat_map(|feature| feature.columns(&given));
        let fitted = self.scene().points.len();
        let mut columns = test::columns(&given);
        for (name, cell) in margins::columns(&given).into_iter().chain(of_features) {
            columns.push(column(name, move |point| if point < fitted { cell(point) } else { Cell::Empty }));
        }
        let columns: Vec<ResultColumn> = columns.iter().map(|(name, cell)| (name.as_str(), cell.as_ref())).collect();
        write_results(self.scene(), &columns)
    }
}

fn unfinished(task: Task, lens_is_ready: bool) -> impl Fn(f64) -> Unfinished {
    move |progress| Unfinished { task, progress, lens_is_ready }
}
