//! The ROC curve of a threshold: what every other place for it would find, and what it would falsely flag.

use serde::Serialize;
use ts_rs::TS;

use crate::scene::Point;
use crate::svm::Classifier;

/// A curve keeps a corner only if it is this far along from the last one kept, which no chart can resolve.
const CORNER_GAP: f64 = 0.002;

/// The share of the points below a threshold that score above it, and the same share of the points that belong there.
pub type Rates = [f64; 2];

/// The score as a test for "belongs above this threshold".
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RocCurve {
    /// From `[0, 0]` to `[1, 1]`. Tied scores make one slanted step.
    pub corners: Vec<Rates>,
    /// The area under the whole curve: the chance that a point above outscores one below, a tie counting half.
    pub area: f64,
    /// Where the fitted threshold is on the curve.
    pub fitted: Rates,
}

impl RocCurve {
    /// The curve of one threshold over points with these scores, or `None` if they are all on one side of it.
    pub fn new(classifier: &Classifier, threshold: usize, points: &[Point], scores: &[f64]) -> Option<Self> {
        let highest_below = classifier.problem.present()[threshold];
        let mut sides = [Vec::new(), Vec::new()];
        for (point, &score) in points.iter().zip(scores) {
            sides[usize::from(point.class > highest_below)].push(score);
        }
        if sides.iter().any(Vec::is_empty) {
            return None;
        }
        sides.iter_mut().for_each(|scores| scores.sort_unstable_by(f64::total_cmp));
        let misses = |cut: f64| {
            sides.each_ref().map(|scores| scores.partition_point(|&score| classifier.problem.is_below(score, cut)))
        };
        let rates = |missed: [usize; 2]| [0, 1].map(|side| 1.0 - missed[side] as f64 / sides[side].len() as f64);

        // Lower the cut to the highest score that it still misses, until it misses none.
        let mut missed = sides.each_ref().map(Vec::len);
        let (mut corners, mut area) = (vec![[0.0; 2]], 0.0);
        while let Some(cut) = (0..2).filter_map(|side| sides[side][..missed[side]].last().copied()).reduce(f64::max) {
            let from = rates(missed);
            missed = misses(cut);
            let (to, kept) = (rates(missed), corners[corners.len() - 1]);
            area += (to[0] - from[0]) * (from[1] + to[1]) / 2.0;
            if to[0] - kept[0] + to[1] - kept[1] >= CORNER_GAP || missed == [0, 0] {
                corners.push(to);
            }
        }
        Some(Self { corners, area, fitted: rates(misses(classifier.thresholds[threshold].value)) })
    }
}
