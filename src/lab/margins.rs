//! The Margins lens, which every other builds on: the scene's fit, and the pinned scene's.

use std::sync::Arc;

use super::answer::{Absent, Known, Refusal};
use super::feature::{Column, Given, column};
use super::fit::total_slack;
use super::slot::{HasTime, Progress, Slot};
use crate::figure::{Ghost, Picture};
use crate::svm::{NoFit, Optimum, Outcome, Problem, Solve};
use crate::table::Cell;

/// The fit of a scene that changes.
#[derive(Default)]
pub(super) struct Fitting {
    slot: Slot<Solve, Optimum>,
    /// An earlier scene's fit, to start from and never to show.
    start: Option<Arc<Optimum>>,
}

impl Fitting {
    /// Nothing yet, with this fit as the start of the next.
    pub fn successor(&self) -> Self {
        Self { slot: Slot::Empty, start: self.known().ok().or(self.start.as_ref()).cloned() }
    }

    pub fn advance(&mut self, problem: &Arc<Problem>, has_time: HasTime) -> Progress {
        let start = || {
            problem.admit_full_fit()?;
            Ok(Solve::after_any(self.start.as_deref(), problem.clone()))
        };
        self.slot.advance(start, |outcome| Ok(outcome?), has_time)?;
        self.start = None;
        Ok(())
    }

    pub fn known(&self) -> Known<&Arc<Optimum>> {
        self.slot.known()
    }

    /// How the solver ended, if it ran to its end.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(match self.known() {
            Ok(optimum) => Ok(Optimum::clone(optimum)),
            Err(Absent::Refused(Refusal::TooFewClasses)) => Err(NoFit::TooFewClasses),
            Err(Absent::Refused(Refusal::Inseparable { proof })) => Err(NoFit::Inseparable { proof }),
            Err(Absent::Refused(Refusal::Unfinished)) => Err(NoFit::Unfinished),
            Err(Absent::Refused(Refusal::TooManyMarginVectors { .. })) => Err(NoFit::TooManyMarginVectors),
            Err(_) => return None,
        })
    }
}

pub(super) fn stage<'a>(given: &Given<'a>, pinned: Option<&'a Optimum>, picture: &mut Picture<'a>) {
    picture.selected = given.selected;
    picture.ghosts.extend(pinned.map(|pinned| (Ghost::Pinned, &pinned.classifier)));
    match given.fit() {
        Ok(fit) => picture.show(fit),
        Err(Absent::Refused(Refusal::Inseparable { proof })) => {
            picture.callouts.extend(proof.into_iter().map(|point| (point, "proof")));
        }
        Err(_) => {}
    }
}

pub(super) fn columns<'a>(given: &'a Given) -> Vec<Column<'a>> {
    let Ok(fit) = given.fit() else { return Vec::new() };
    let mut columns = Vec::new();
    columns.extend((0..fit.thresholds.len()).map(|threshold| {
        let multiplier = move |point| fit.multipliers_of(point).iter().find(|m| m.row.threshold == threshold);
        column(format!("multiplier at b{}", threshold + 1), move |point| {
            Cell::Number(multiplier(point).map_or(0.0, |m| m.value))
        })
    }));
    columns.push(column("slack", |point| Cell::Number(total_slack(fit, point))));
    columns
}
