//! One point left out: its refit, then its reach at each threshold that decides its class.

use std::task::{Poll, ready};

use super::gaps::Gaps;
use super::kink_order::KinkOrder;
use super::neighbourhood::{Absence, Neighbourhood};
use super::outcome::{LeftOut, Margin};
use super::reach::ReachSearch;
use super::refit::{Refit, Refitted};
use crate::svm::{Classifier, Row};

#[derive(Clone, Debug)]
enum Stage {
    Refitting(Refit),
    /// With the search at one threshold. Those above it are done.
    Reaching(LeftOut, usize, ReachSearch),
}

#[derive(Clone, Debug)]
pub(super) struct Study {
    absence: Absence,
    is_alone: bool,
    stage: Stage,
}

/// A point's results with no bound yet. The only point of a class has no threshold to be measured from.
fn left_out(model: &Classifier, point: usize, refitted: &Refitted, is_alone: bool) -> LeftOut {
    let rank = model.problem.rank(point);
    let margin = |(threshold, clearance): (usize, &f64)| {
        let side = if threshold < rank { 1.0 } else { -1.0 };
        let fitted = model.margin(Row { point, threshold, side });
        Margin { threshold, side, fitted, at_least: None, left_out: side * clearance }
    };
    let deciding = if is_alone { 0 } else { rank + 1 };
    LeftOut {
        predicted: refitted.predicted,
        margins: refitted.clearances.iter().enumerate().take(deciding).map(margin).collect(),
        bounds: None,
        refit_breaks_assumptions: refitted.breaks_assumptions,
    }
}

/// The results of a point that takes no multiplier with it. `w` stays, so they need no refit, and they are their own
/// bound.
pub(super) fn unmoved(model: &Classifier, kink_order: &mut KinkOrder, point: usize) -> LeftOut {
    let thresholds = kink_order.thresholds_without(&model.problem, &model.scores, point);
    let mut result = left_out(model, point, &Refitted::new(model, model.scores[point], &thresholds), false);
    result.margins.iter_mut().for_each(|margin| margin.at_least = Some(margin.left_out));
    result
}

impl Study {
    pub fn new(neighbourhood: &Neighbourhood, absence: Absence, is_alone: bool) -> Self {
        let refit = match is_alone {
            true => Refit::ordinary(&neighbourhood.model, absence.point),
            false => Refit::new(neighbourhood, &absence),
        };
        Self { absence, is_alone, stage: Stage::Refitting(refit) }
    }

    /// `None` if the refit could not be finished.
    pub fn advance(
        &mut self,
        neighbourhood: &Neighbourhood,
        gaps: &Gaps,
        checks_assumptions: bool,
    ) -> Poll<Option<LeftOut>> {
        let (absence, point) = (&self.absence, self.absence.point);
        let (mut result, undone) = match &mut self.stage {
            Stage::Refitting(refit) => match ready!(refit.advance(neighbourhood, absence, checks_assumptions)) {
                Some(refitted) => {
                    let result = left_out(&neighbourhood.model, point, &refitted, self.is_alone);
                    let undone = result.margins.len();
                    (result, undone)
                }
                None => return Poll::Ready(None),
            },
            Stage::Reaching(result, threshold, search) => {
                let (reach, margin) = (ready!(search.advance(neighbourhood)), &mut result.margins[*threshold]);
                margin.at_least = Some(margin.fitted - reach).filter(|bound| bound.is_finite());
                (std::mem::take(result), *threshold)
            }
        };
        let rank = neighbourhood.model.problem.rank(point);
        for threshold in (0..undone).rev() {
            let margins = &mut result.margins;
            if threshold + 1 < rank
                && let Some(above) = margins[threshold + 1].at_least
                && let Some(gap) = gaps.least(neighbourhood, threshold, absence, margins)
            {
                margins[threshold].at_least = Some(above + gap);
            } else if let Some(search) =
                ReachSearch::new(neighbourhood, absence, Row { point, threshold, side: margins[threshold].side })
            {
                self.stage = Stage::Reaching(result, threshold, search);
                return Poll::Pending;
            }
        }
        Poll::Ready(Some(result))
    }
}
