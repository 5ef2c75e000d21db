//! The jobs for one changing scene, advanced a frame's worth at a time. The latest edit always wins.

use std::sync::Arc;

use serde::Serialize;

use super::request::{GrowthRequest, Request};
use super::slot::Slot;
use crate::error::Error;
use crate::loo::{LeaveOneOut, LeavingOut, Sweep, SweepPoint, refit_without};
use crate::scene::{Coincidences, Point, Scene};
use crate::slab::{Comparison, Contender, Slab, SlabFit, TwoStage, TwoStageFit};
use crate::svm::{Fit, Judgement, Model, Objective, Optimum, Outcome, Problem, Solution, Solve, Trace, Tracing};

/// Coinciding points are looked for after every edit, which takes a sort, so only up to this many points.
const COINCIDENCE_LIMIT: usize = 5000;

/// Work that is still to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Unfinished {
    /// What is being computed, for people.
    pub task: &'static str,
    /// From 0 to 1.
    pub progress: f64,
    /// Whether the lens itself is complete, and only a study on the side is not.
    pub lens_is_ready: bool,
}

/// Everything that follows from the scene. An edit drops it whole, so no stale result can be shown.
#[derive(Debug, Default)]
pub(super) struct Results {
    pub fit: Slot<Fit, Model>,
    pub two_stage: Slot<TwoStageFit, TwoStage>,
    pub leave_one_out: Slot<LeavingOut, LeaveOneOut>,
    pub refit: Slot<Solve, Outcome>,
    pub trace: Slot<Tracing, Trace>,
    pub growth: Slot<SlabFit, Option<Slab>>,
    pub comparison: Slot<Comparison, Vec<Contender>>,
    pub sweep: Slot<Sweep, Vec<SweepPoint>>,
    /// The guess, or the trace's step.
    pub stand_in: Option<Solution>,
    pub coincidences: Coincidences,
}

/// A scene, what is wanted of it, and the results so far.
#[derive(Debug)]
pub struct Session {
    pub(super) problem: Arc<Problem>,
    pub(super) request: Request,
    pub(super) results: Results,
    pub(super) pinned: Slot<Fit, Model>,
    /// Results of earlier scenes, to start from and never to show.
    last_fit: Option<Arc<Model>>,
    last_two_stage: Option<Arc<TwoStage>>,
    test_points: Arc<[Point]>,
    clock: fn() -> f64,
}

impl Session {
    /// An empty scene. `clock` tells the time in milliseconds.
    pub fn new(clock: fn() -> f64) -> Self {
        let (request, results, pinned, test_points) = Default::default();
        let problem = Problem::of_checked(Scene::new([""], Vec::new()));
        Self { problem, request, results, pinned, last_fit: None, last_two_stage: None, test_points, clock }
    }

    /// Replaces the scene, unless the new one is invalid.
    pub fn set_scene(&mut self, scene: Scene) -> Result<(), Error> {
        let before = std::mem::replace(&mut self.problem, Problem::new(scene)?);
        let old = std::mem::take(&mut self.results);
        // Choosing a value on a sweep's chart changes nothing in that chart.
        if self
            .request
            .sweep
            .is_some_and(|swept| swept.set(before.scene(), 1.0) == swept.set(self.problem.scene(), 1.0))
        {
            self.results.sweep = old.sweep;
        }
        self.last_fit = old.fit.result().cloned().or(self.last_fit.take());
        self.last_two_stage = old.two_stage.result().cloned();
        if self.problem.len() <= COINCIDENCE_LIMIT {
            self.results.coincidences = self.problem.scene().coincidences();
        }
        Ok(())
    }

    /// Sets the scene whose fit is shown as a ghost.
    pub fn pin(&mut self, scene: Option<Scene>) -> Result<(), Error> {
        let problem = scene.map(Problem::new).transpose()?.filter(|problem| problem.admit_full_fit().is_ok());
        let previous = self.results.fit.result().map(Arc::as_ref);
        self.pinned = problem.map_or(Slot::Empty, |problem| Slot::Running(Box::new(Fit::after_any(previous, problem))));
        Ok(())
    }

    /// Sets the fresh points on which the comparison also measures each method.
    pub fn set_test_points(&mut self, points: Vec<Point>) {
        self.test_points = points.into();
        self.results.comparison = Slot::Empty;
    }

    /// Says what is wanted, and drops the results that no longer answer it.
    pub fn request(&mut self, request: Request) {
        let (old, results) = (&self.request, &mut self.results);
        if request.repair != old.repair {
            self.last_two_stage = std::mem::take(&mut results.two_stage).result().cloned();
        }
        if request.selected != old.selected {
            results.refit = Slot::Empty;
        }
        if request.growth != old.growth {
            results.growth = Slot::Empty;
        }
        if request.sweep != old.sweep {
            results.sweep = Slot::Empty;
        }
        if (request.trace, &request.guess) != (old.trace, &old.guess) {
            results.stand_in = None;
        }
        self.request = request;
    }

    /// Works on the lens for up to `lens_budget` milliseconds, then on studies until `study_budget` has passed in all.
    pub fn advance(&mut self, lens_budget: f64, study_budget: f64) -> Option<Unfinished> {
        let (clock, start) = (self.clock, (self.clock)());
        let unfinished = |lens_is_ready: bool| move |(task, progress)| Unfinished { task, progress, lens_is_ready };
        (self.advance_lens(&|| clock() - start < lens_budget).map_err(unfinished(false)))
            .and_then(|()| self.advance_studies(&|| clock() - start < study_budget).map_err(unfinished(true)))
            .err()
    }

    /// The scene's fit, once it is known.
    pub fn model(&self) -> Option<&Model> {
        self.results.fit.result().map(Arc::as_ref)
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        self.problem.scene()
    }

    fn advance_lens(&mut self, has_time: &dyn Fn() -> bool) -> Result<(), (&'static str, f64)> {
        let (problem, request, selected) = (&self.problem, &self.request, self.selected());
        let results = &mut self.results;
        let start =
            || problem.admit_full_fit().map(|()| Fit::after_any(self.last_fit.take().as_deref(), problem.clone()));
        results.fit.advance(start, Ok, has_time).map_err(named("Fitting"))?;
        if let Slot::Running(_) = self.pinned {
            self.pinned.advance(|| unreachable!("it is running"), Ok, has_time).map_err(named("Fitting the ghost"))?;
        }
        if request.two_stage {
            let start = || {
                let job = TwoStageFit::new(problem.clone(), request.repair);
                Ok(if let Some(previous) = self.last_two_stage.take() { job.reusing(&previous) } else { job })
            };
            results.two_stage.advance(start, |result| result, has_time).map_err(named("Growing core sets"))?;
        }
        if let Some((GrowthRequest { step, .. }, slab)) =
            request.growth.and_then(|growth| Some((growth, results.two_stage.result()?.slabs.get(growth.slab)?)))
        {
            let start = || Ok(SlabFit::replaying(problem, slab, step.saturating_add(1)));
            results.growth.advance(start, Ok, has_time).map_err(named("Growing a core set"))?;
        }
        if let Some(model) = results.fit.result().filter(|_| request.leave_one_out) {
            results
                .leave_one_out
                .advance(|| LeavingOut::new(model.clone()), Ok, has_time)
                .map_err(named("Leaving out each point"))?;
            if let Some(point) = selected.filter(|_| results.leave_one_out.result().is_some()) {
                results.refit.advance(|| Ok(refit_without(model, point)), Ok, has_time).map_err(named("Refitting"))?;
            }
        }
        if request.trace.is_some() {
            results.trace.advance(|| Tracing::new(problem), Ok, has_time).map_err(named("Recording the solver"))?;
        }
        if results.stand_in.is_none() {
            let step = request
                .trace
                .zip(results.trace.result())
                .and_then(|(step, trace)| trace.solution_at(step.min(trace.steps.len() - 1)));
            results.stand_in = step.or_else(|| {
                let Judgement { classifier, squared_norm, total_slack, primal } =
                    request.guess.as_ref()?.judge(problem)?;
                let objective = Objective { primal, dual: -squared_norm / 2.0 };
                Some(Solution { classifier, multipliers: Vec::new(), objective, squared_norm, total_slack })
            });
        }
        Ok(())
    }

    fn advance_studies(&mut self, has_time: &dyn Fn() -> bool) -> Result<(), (&'static str, f64)> {
        let results = &mut self.results;
        if let Some(two_stage) = results.two_stage.result().filter(|_| self.request.compare) {
            let start = || Ok(Comparison::new(two_stage.clone(), self.test_points.clone(), self.clock));
            results.comparison.advance(start, Ok, has_time).map_err(named("Comparing"))?;
        }
        if let Some(parameter) = self.request.sweep.filter(|_| !self.request.sweep_stopped) {
            results
                .sweep
                .advance(|| Sweep::new(self.problem.clone(), parameter), Ok, has_time)
                .map_err(named("Sweeping"))?;
        }
        Ok(())
    }

    pub(super) fn selected(&self) -> Option<usize> {
        self.request.selected.filter(|&point| point < self.problem.len())
    }

    /// The fit, if it is optimal.
    pub(super) fn fitted(&self) -> Option<&Optimum> {
        self.model()?.optimum()
    }

    pub(super) fn two_stage(&self) -> Option<&TwoStage> {
        self.results.two_stage.result().map(Arc::as_ref).filter(|_| self.request.two_stage)
    }

    /// The leave-one-out results, if they are wanted and have points.
    pub(super) fn left_out(&self) -> Option<&LeaveOneOut> {
        self.results
            .leave_one_out
            .result()
            .map(Arc::as_ref)
            .filter(|result| self.request.leave_one_out && !result.points.is_empty())
    }

    pub(super) fn growing_slab(&self) -> Option<&Slab> {
        self.results.growth.result()?.as_ref().as_ref()
    }
}

fn named(task: &'static str) -> impl Fn(f64) -> (&'static str, f64) {
    move |progress| (task, progress)
}
