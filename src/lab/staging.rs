//! Chooses which of a session's results make up the picture.

use std::sync::Arc;

use super::session::Session;
use crate::figure::{Ghost, Picture};
use crate::loo::PointBounds;
use crate::slab::Slab;

/// More callouts than this would hide the points that they are about.
const MOST_CALLOUTS: usize = 24;

impl Session {
    /// The finished results, as they are to be drawn.
    pub fn picture(&self) -> Picture<'_> {
        let (request, results) = (&self.request, &self.results);
        let is_standing_in = request.trace.is_some() && results.trace.refusal().is_none() || request.guess.is_some();
        let two_stage = self.two_stage();
        let ghosts = [
            (Ghost::Pinned, self.pinned.result().and_then(|model| model.optimum())),
            (
                Ghost::TwoStage,
                two_stage.filter(|_| request.growth.is_none()).and_then(|result| result.fit.model.optimum()),
            ),
            (
                Ghost::Refit,
                results.refit.result().and_then(|refit| refit.as_ref().as_ref().ok()).filter(|_| request.leave_one_out),
            ),
            (Ghost::Optimum, self.fitted().filter(|_| request.guess.is_some() && request.reveal)),
        ];
        let slabs = self.slabs_in_focus();
        let mut core_points = Vec::new();
        for (slab, result) in slabs.iter().zip(std::iter::repeat(two_stage).map_while(|result| result)) {
            for &point in &slab.core {
                let (index, place) = (result.members[slab.class][point.member], slab.place(point));
                match core_points.iter_mut().find(|(other, _)| *other == index) {
                    Some((_, other_place)) => *other_place = place.max(*other_place),
                    None => core_points.push((index, place)),
                }
            }
        }
        let solution = if is_standing_in { results.stand_in.as_ref() } else { self.fitted().map(|optimum| &**optimum) };
        Picture {
            problem: &self.problem,
            model: solution.map(|solution| &solution.classifier),
            solution,
            ghosts: ghosts.into_iter().filter_map(|(ghost, model)| Some((ghost, &model?.classifier))).collect(),
            focus: match slabs[..] {
                [slab] => Some([slab.class; 2]),
                [slab, _] => Some([slab.class, slab.against]),
                _ => None,
            },
            slabs,
            core_points,
            leave_one_out: self.left_out(),
            selected: self.selected(),
            callouts: self.callouts(),
        }
    }

    fn slabs_in_focus(&self) -> Vec<&Slab> {
        let all = self.two_stage().map_or(&[][..], |result| &result.slabs);
        if self.request.growth.is_some() {
            return self.growing_slab().into_iter().collect();
        }
        self.request.pair.and_then(|pair| all.chunks(2).nth(pair)).unwrap_or(all).iter().map(Arc::as_ref).collect()
    }

    fn callouts(&self) -> Vec<(usize, &'static str)> {
        let mut callouts = Vec::new();
        if let Some((step, trace)) = self.request.trace.zip(self.results.trace.result()) {
            let step = &trace.steps[step.min(trace.steps.len() - 1)];
            let [entered, left] = [step.entered, step.left].map(|unknown| unknown?.point);
            callouts.extend(entered.map(|point| (point, if left == entered { "crosses" } else { "enters" })));
            callouts.extend(left.filter(|_| left != entered).map(|point| (point, "leaves")));
        } else if let Some(model) = self.model() {
            callouts.extend(model.proof.iter().map(|&point| (point, "proof")));
        }
        if let Some((slab, result)) = self.growing_slab().zip(self.two_stage()) {
            let last = slab.growth[slab.growth.len() - 1];
            let word = if last.furthest > (1.0 + slab.parameters.epsilon) * last.radius {
                "joins next"
            } else {
                "near enough"
            };
            callouts.push((result.members[slab.class][last.member], word));
        }
        if let Some(result) = self.left_out() {
            callouts.extend(result.missed_by(PointBounds::span_bound).into_iter().map(|point| (point, "missed")));
        }
        callouts.truncate(MOST_CALLOUTS);
        callouts
    }
}
