//! The Test lens: the fit's errors on its own points and on new ones, and its verdict on any place.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::Known;
use super::feature::{Column, Feature, Given, column};
use super::judging::{Judging, PointSet};
use super::slot::{HasTime, Progress};
use crate::figure::Picture;
use crate::job::Job;
use crate::space::Position;
use crate::svm::Classifier;
use crate::table::Cell;
use crate::validation::{Confusion, Performance, Testing};

/// What to ask the fit about, beside the test points.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
pub struct TestRequest {
    /// Any place.
    pub probe: Option<Position>,
    /// An index into the test points. One past the end stands for none.
    pub selected: Option<usize>,
}

/// What the fit says of one place.
#[derive(Debug, Serialize, TS)]
pub struct Reading {
    score: f64,
    predicted: usize,
}

impl Reading {
    fn at(fit: &Classifier, position: Position) -> Self {
        let score = fit.function.at(position);
        Self { score: score + fit.offset(), predicted: fit.class_for(score) }
    }
}

/// Training error beside test error.
#[derive(Debug, Serialize, TS)]
pub struct TestReport {
    training: Option<Performance>,
    /// Absent if there are no test points.
    test: Option<Performance>,
    probe: Option<Reading>,
    selected: Option<Reading>,
}

#[derive(Default)]
pub(super) struct Test(Judging);

fn selected_place(request: &TestRequest, given: &Given) -> Option<Position> {
    Some(given.problem.scene().test.get(request.selected?)?.position())
}

impl Feature for Test {
    type Request = TestRequest;
    type Report = TestReport;

    fn advance(&mut self, _: &TestRequest, given: &Given, has_time: HasTime) -> Progress {
        self.0.advance(PointSet::Test, given, has_time)
    }

    fn report(&self, request: &TestRequest, given: &Given) -> Known<TestReport> {
        let fit = given.fit()?;
        Ok(TestReport {
            test: self.0.known()?.confusion.performance(),
            training: Confusion::of_training(fit).performance(),
            probe: request.probe.map(|place| Reading::at(fit, place)),
            selected: selected_place(request, given).map(|place| Reading::at(fit, place)),
        })
    }

    fn stage<'a>(&'a self, request: &TestRequest, given: &Given<'a>, picture: &mut Picture<'a>) {
        let judged = given.fit().ok().zip(self.0.known().ok());
        picture.test.verdicts = judged.map(|(fit, tested)| (&fit.classifier, &tested.predictions[..]));
        picture.test.probe = request.probe;
        picture.test.selected = selected_place(request, given);
    }
}

/// The columns of the results file that test points have too, whatever the lens. They follow the training points.
pub(super) fn columns<'a>(given: &'a Given) -> Vec<Column<'a>> {
    let Ok(fit) = given.fit() else { return Vec::new() };
    let test_scores = Testing::new(fit, given.problem.scene().test[..].into()).run().scores;
    let scores: Arc<[f64]> = [&fit.scores[..], &test_scores].concat().into();
    let predicted = scores.clone();
    vec![
        column("score", move |point| Cell::Number(scores[point] + fit.offset())),
        column("predicted", move |point| given.class_name(fit.class_for(predicted[point]))),
    ]
}
