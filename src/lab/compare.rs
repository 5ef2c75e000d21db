//! Compare methods: the two-stage fit beside the full fit and a random subset.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Known, Refusal};
use super::feature::{Feature, Given};
use super::slot::{HasTime, Progress, Slot};
use crate::examples::{Example, Recipe};
use crate::scene::Point;
use crate::slab::{Comparison, Contender};

/// A draw from a seeded example.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct Draw {
    /// The example.
    pub id: String,
    /// What it is drawn with.
    pub recipe: Recipe,
}

/// The comparison.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct CompareRequest {
    /// The points to test on if the scene has no test points of its own.
    pub fresh: Option<Draw>,
}

impl CompareRequest {
    fn test_points(&self, own: &[Point]) -> Known<Vec<Point>> {
        match &self.fresh {
            Some(Draw { id, recipe }) if own.is_empty() => Ok(Example::find(id)?.scene(Some(*recipe))?.points),
            _ => Ok(own.to_vec()),
        }
    }
}

/// How each method did.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CompareReport {
    /// A method that has no fit, or is over its limit, is left out.
    contenders: Vec<Contender>,
    /// How many points the test errors are measured on.
    test_points: usize,
}

#[derive(Default)]
pub(super) struct Compare {
    contenders: Slot<Comparison, Vec<Contender>>,
    test_points: usize,
}

impl Feature for Compare {
    type Request = CompareRequest;
    type Report = CompareReport;
    const IS_STUDY: bool = true;
    const NEEDS_CORE_SETS: bool = true;

    fn forget(&mut self, old: &CompareRequest, new: &CompareRequest) {
        if old != new {
            *self = Self::default();
        }
    }

    fn advance(&mut self, request: &CompareRequest, given: &Given, has_time: HasTime) -> Progress {
        let Ok(two_stage) = given.two_stage() else { return Ok(()) };
        let start = || {
            let test_points = request.test_points(&given.problem.scene().test)?;
            self.test_points = test_points.len();
            Ok(Comparison::new(two_stage.clone(), test_points.into(), given.clock))
        };
        self.contenders.advance(start, Ok, has_time)
    }

    fn report(&self, _: &CompareRequest, given: &Given) -> Known<CompareReport> {
        given.two_stage()?;
        let contenders = self.contenders.known()?.to_vec();
        if contenders.is_empty() {
            given.fit()?;
            return Err(Refusal::Unfinished.into());
        }
        Ok(CompareReport { contenders, test_points: self.test_points })
    }
}
