//! What a lens or an activity is, and what it is handed.

use std::sync::Arc;

use super::answer::{Answer, Known, Refusal};
use super::slot::{HasTime, Progress};
use crate::figure::Picture;
use crate::slab::TwoStage;
use crate::svm::{Optimum, Problem};
use crate::table::Cell;

/// All that a feature may know of the session.
#[derive(Clone)]
pub(super) struct Given<'a> {
    pub problem: &'a Arc<Problem>,
    pub fit: Known<&'a Arc<Optimum>>,
    /// The Core sets lens's result, for an activity that [needs it](Feature::NEEDS_CORE_SETS).
    pub two_stage: Known<&'a Arc<TwoStage>>,
    /// An index into the scene's points.
    pub selected: Option<usize>,
    /// Tells the time in milliseconds.
    pub clock: fn() -> f64,
}

impl<'a> Given<'a> {
    pub fn fit(&self) -> Known<&'a Arc<Optimum>> {
        self.fit.clone()
    }

    pub fn two_stage(&self) -> Known<&'a Arc<TwoStage>> {
        self.two_stage.clone()
    }

    /// The problem, if it has anything to separate.
    pub fn with_classes(&self) -> Known<&'a Arc<Problem>> {
        if self.problem.threshold_count() == 0 { Err(Refusal::TooFewClasses.into()) } else { Ok(self.problem) }
    }

    pub fn class_name(&self, class: usize) -> Cell {
        Cell::Text(self.problem.scene().classes[class].clone())
    }
}

/// The name of a column of the results file, and its cell for each point.
pub(super) type Column<'a> = (String, Box<dyn Fn(usize) -> Cell + 'a>);

pub(super) fn column<'a>(name: impl Into<String>, cell: impl Fn(usize) -> Cell + 'a) -> Column<'a> {
    (name.into(), Box::new(cell))
}

pub(super) fn yes_or_no(holds: bool) -> Cell {
    Cell::Text(if holds { "yes" } else { "no" }.into())
}

/// The jobs and results of a lens or an activity. The default is to have computed nothing.
pub(super) trait Feature: Default {
    /// What the page asks of it.
    type Request;
    /// The numbers that the page prints.
    type Report;

    /// Whether it is a study on the side, which gets less of each frame and which the picture does not wait for.
    const IS_STUDY: bool = false;
    /// Whether an activity builds on the Core sets lens, which is then computed too.
    const NEEDS_CORE_SETS: bool = false;

    /// Drops the results that answered `old` and do not answer `new`.
    fn forget(&mut self, _old: &Self::Request, _new: &Self::Request) {}

    /// What still holds, or helps to start, after an edit. By default nothing does, so nothing stale can be shown.
    fn after_edit(self, _request: &Self::Request, _before: &Problem, _now: &Problem) -> Self {
        Self::default()
    }

    /// Works until it is done or time is up. What it is given has ended by then.
    fn advance(&mut self, _request: &Self::Request, _given: &Given, _has_time: HasTime) -> Progress {
        Ok(())
    }

    fn report(&self, request: &Self::Request, given: &Given) -> Known<Self::Report>;

    /// Puts its finished results into the picture. The lenses come first, and the activity has the last word.
    fn stage<'a>(&'a self, _request: &Self::Request, _given: &Given<'a>, _picture: &mut Picture<'a>) {}

    /// Its columns of the results file.
    fn columns<'a>(&'a self, _given: &'a Given) -> Vec<Column<'a>> {
        Vec::new()
    }
}

/// A feature and its request. One that is no longer wanted keeps its results, so that going back to it is instant.
pub(super) struct Kept<F: Feature> {
    feature: F,
    request: Option<F::Request>,
    is_wanted: bool,
}

impl<F: Feature> Default for Kept<F> {
    fn default() -> Self {
        Self { feature: F::default(), request: None, is_wanted: false }
    }
}

impl<F: Feature> Kept<F> {
    pub fn ask(&mut self, request: Option<F::Request>) {
        self.is_wanted = request.is_some();
        if let Some((old, new)) = self.request.as_ref().zip(request.as_ref()) {
            self.feature.forget(old, new);
        }
        self.request = request.or(self.request.take());
    }

    pub fn wanted(&self) -> Option<(&F, &F::Request)> {
        self.request.as_ref().filter(|_| self.is_wanted).map(|request| (&self.feature, request))
    }

    pub fn answer(&self, given: &Given) -> Option<Answer<F::Report>> {
        self.wanted().map(|(feature, request)| feature.report(request, given).into())
    }
}

/// A [`Kept`] feature of any kind. One that is not wanted does nothing.
pub(super) trait AnyFeature {
    fn is_study(&self) -> bool;
    fn needs_core_sets(&self) -> bool;
    fn edit(&mut self, before: &Problem, now: &Problem);
    fn advance(&mut self, given: &Given, has_time: HasTime) -> Progress;
    fn stage<'a>(&'a self, given: &Given<'a>, picture: &mut Picture<'a>);
    fn columns<'a>(&'a self, given: &'a Given) -> Vec<Column<'a>>;
}

impl<F: Feature> AnyFeature for Kept<F> {
    fn is_study(&self) -> bool {
        F::IS_STUDY
    }

    fn needs_core_sets(&self) -> bool {
        F::NEEDS_CORE_SETS && self.is_wanted
    }

    fn edit(&mut self, before: &Problem, now: &Problem) {
        let old = std::mem::take(&mut self.feature);
        if let Some(request) = &self.request {
            self.feature = old.after_edit(request, before, now);
        }
    }

    fn advance(&mut self, given: &Given, has_time: HasTime) -> Progress {
        let request = self.request.as_ref().filter(|_| self.is_wanted);
        request.map_or(Ok(()), |request| self.feature.advance(request, given, has_time))
    }

    fn stage<'a>(&'a self, given: &Given<'a>, picture: &mut Picture<'a>) {
        if let Some((feature, request)) = self.wanted() {
            feature.stage(request, given, picture);
        }
    }

    fn columns<'a>(&'a self, given: &'a Given) -> Vec<Column<'a>> {
        self.wanted().map_or(Vec::new(), |(feature, _)| feature.columns(given))
    }
}
