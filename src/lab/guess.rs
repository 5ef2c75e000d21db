//! Beat the solver: lines placed by hand, drawn and judged in place of the fit.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Absent, Known, Refusal};
use super::feature::{Feature, Given};
use super::fit::ClassifierReport;
use super::slot::{HasTime, Progress};
use crate::figure::{Ghost, Picture};
use crate::kernel::Kernel;
use crate::svm::{self, Judgement};

/// The lines.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct GuessRequest {
    /// One for each threshold. Any other number was meant for an earlier scene, and the answer waits for new ones.
    pub lines: svm::Guess,
    /// Whether the optimum is drawn beside them.
    pub reveal: bool,
}

/// How good the lines are.
#[derive(Debug, Serialize, TS)]
pub struct GuessReport {
    #[serde(flatten)]
    classifier: ClassifierReport,
    /// The objective, which the optimum minimises.
    primal: f64,
}

#[derive(Default)]
pub(super) struct Guess(Option<Judgement>);

fn admit(given: &Given) -> Known<()> {
    if given.problem.kernel() != Kernel::Linear {
        return Err(Refusal::NeedsLinearKernel.into());
    }
    given.with_classes().map(drop)
}

impl Feature for Guess {
    type Request = GuessRequest;
    type Report = GuessReport;

    fn forget(&mut self, old: &GuessRequest, new: &GuessRequest) {
        self.0.take_if(|_| old.lines != new.lines);
    }

    fn advance(&mut self, request: &GuessRequest, given: &Given, _: HasTime) -> Progress {
        self.0 = self.0.take().or_else(|| request.lines.judge(given.problem));
        Ok(())
    }

    fn report(&self, _: &GuessRequest, given: &Given) -> Known<GuessReport> {
        admit(given)?;
        let Judgement { classifier, squared_norm, total_slack, primal } = self.0.as_ref().ok_or(Absent::Pending)?;
        Ok(GuessReport { classifier: ClassifierReport::of(classifier, *squared_norm, *total_slack), primal: *primal })
    }

    fn stage<'a>(&'a self, request: &GuessRequest, given: &Given<'a>, picture: &mut Picture<'a>) {
        if admit(given).is_ok() {
            picture.ghosts.extend(picture.model.filter(|_| request.reveal).map(|optimum| (Ghost::Optimum, optimum)));
            picture.model = self.0.as_ref().map(|judgement| &judgement.classifier);
            picture.solution = None;
        }
    }
}
