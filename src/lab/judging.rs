//! The scene's fit applied to its training or its test points, for the features that count its errors.

use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;

use super::answer::Known;
use super::feature::Given;
use super::slot::{HasTime, Progress, Slot};
use crate::scene::Point;
use crate::validation::{Tested, Testing};

/// One of a scene's two lists of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum PointSet {
    /// Those that were fitted.
    Training,
    /// Those that were not.
    Test,
}

impl PointSet {
    pub(super) fn of<'a>(self, given: &Given<'a>) -> &'a [Point] {
        match self {
            Self::Training => &given.problem.scene().points,
            Self::Test => &given.problem.scene().test,
        }
    }
}

#[derive(Default)]
pub(super) struct Judging(Slot<Testing, Tested>);

impl Judging {
    /// `set` must be the same at every call.
    pub fn advance(&mut self, set: PointSet, given: &Given, has_time: HasTime) -> Progress {
        let start = || match set {
            PointSet::Training => Ok(Testing::of_training(given.fit()?)),
            PointSet::Test => Ok(Testing::new(given.fit()?, set.of(given).into())),
        };
        self.0.advance(start, Ok, has_time)
    }

    pub fn known(&self) -> Known<&Tested> {
        self.0.known().map(Arc::as_ref)
    }
}
