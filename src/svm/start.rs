//! Where a fit starts: from nothing, from a subsample's fit, or from the fit before an edit.
//!
//! A start only decides how long the fit takes. Every one is feasible, and the solver checks all rows at the end.

use std::sync::Arc;

use super::dual::{Dual, KnownScores};
use super::outcome::Optimum;
use super::problem::{Problem, Row};
use super::shortlist::Shortlist;
use super::solution::beta;
use super::thresholds::{Threshold, best_thresholds};
use crate::scene::{MAX_CLASSES, Point};

/// A subsample takes one point in this many.
const THINNING: usize = 4;
/// Up to this many points, starting from zero is quicker than fitting a subsample first.
const SMALL: usize = 100;
/// Past this ratio between the old and the new C, the old multipliers are a worse start than a subsample's fit.
const NEARBY_C: f64 = 4.0;

/// A guess at the scores and thresholds. It is most likely to be wrong about rows near their margin.
#[derive(Clone, Debug)]
pub(super) struct Prior {
    scores: Vec<f64>,
    thresholds: Vec<Threshold>,
}

impl Prior {
    fn margin(&self, row: Row) -> f64 {
        row.side * (self.scores[row.point] - self.thresholds[row.threshold].value)
    }

    pub fn distance_from_margin(&self, row: Row) -> f64 {
        (self.margin(row) - 1.0).abs()
    }
}

/// Feasible multipliers, and the rows that the solver looks at first.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub dual: Dual,
    pub prior: Option<Prior>,
    /// Slots, ascending.
    pub candidates: Vec<usize>,
}

impl Start {
    /// All multipliers zero, and the first `size` rows of each threshold in view.
    pub fn cold(problem: &Arc<Problem>, size: usize) -> Self {
        let rows = (0..problem.threshold_count()).flat_map(|threshold| problem.rows_at(threshold).take(size));
        let mut candidates: Vec<usize> = rows.map(|row| problem.slot(row)).collect();
        candidates.sort_unstable();
        Self { dual: Dual::new(problem.clone(), None), prior: None, candidates }
    }

    /// From a subsample's fit and its scores at all points: the rows that it leaves inside the margin start at `C`.
    pub fn guided(problem: &Arc<Problem>, guide: &Optimum, mut scores: Vec<f64>) -> Self {
        // If w = 0 all scores tie. Scattering them picks bound rows from all over a class, as the optimum does.
        for (point, score) in scores.iter_mut().enumerate() {
            *score += 1e-7 * (point as f64 * std::f64::consts::GOLDEN_RATIO).fract();
        }
        let prior = Prior { thresholds: best_thresholds(problem, &scores), scores };
        let mut dual = Dual::new(problem.clone(), None);
        let mut inside = 0;
        problem.rows().filter(|&row| prior.margin(row) < 1.0).for_each(|row| {
            inside += 1;
            if problem.c().is_finite() {
                dual.set(row, problem.cost(row.point));
            }
        });
        // The guide's error falls as the root of its support vectors, and grows with its degrees of freedom.
        let freedom = guide.multipliers.iter().filter(|m| !guide.is_bound(m)).count() + 1;
        let band = 16.0 + 4.0 * (f64::from(inside) * freedom as f64 / problem.threshold_count() as f64).sqrt();
        Self::around(dual, prior, band as usize + 2 * freedom, Vec::new())
    }

    /// From the fit of a similar problem, or `None` if it is too different to help.
    pub fn warm(problem: &Arc<Problem>, previous: &Optimum) -> Option<Self> {
        let (old, new) = (previous.problem.scene(), problem.scene());
        let c_ratio = if old.c == new.c { 1.0 } else { new.c / old.c };
        let cost_change = |&class: &usize| (c_ratio * new.class_weight(class) / old.class_weight(class)).ln().abs();
        let largest_change = || problem.present().iter().map(cost_change).fold(0.0, f64::max);
        let is_similar = old.classes.len() == new.classes.len()
            && largest_change() <= NEARBY_C.ln()
            && (old.kernel, old.frame, old.formulation) == (new.kernel, new.frame, new.formulation)
            && previous.problem.present() == problem.present();
        let (successors, newcomers) = is_similar.then(|| match_points(&old.points, &new.points))?;
        let changes = newcomers.len().max(old.points.len().abs_diff(new.points.len()));
        if changes > 8 + new.points.len().isqrt() {
            return None;
        }

        let mut scores = vec![0.0; problem.len()];
        for (score, successor) in previous.scores.iter().zip(&successors) {
            if let Some(point) = successor {
                scores[*point as usize] = *score;
            }
        }
        for &point in &newcomers {
            scores[point] = previous.function.at(new.points[point].position());
        }
        let mut known = KnownScores {
            values: scores.clone(),
            betas: vec![0.0; problem.len()],
            corrections: Vec::new(),
            drift: previous.drift,
        };
        for rows in previous.support_vectors() {
            let (point, beta) = (rows[0].row.point, beta(rows));
            match successors[point].map(|point| point as usize).filter(|&now| new.points[now] == old.points[point]) {
                Some(now) => known.betas[now] = beta,
                None => known.corrections.push((previous.problem.cloud.at(point), -beta)),
            }
        }
        let mut dual = Dual::new(problem.clone(), (!new.kernel.has_explicit_weights()).then_some(known));
        let mut freedom = 0;
        for multiplier in &previous.multipliers {
            freedom += usize::from(!previous.is_bound(multiplier));
            if let Some(point) = successors[multiplier.row.point] {
                let cost = problem.cost(point as usize);
                let value = if previous.is_bound(multiplier) { cost } else { (multiplier.value * c_ratio).min(cost) };
                dual.set(Row { point: point as usize, ..multiplier.row }, value);
            }
        }
        let unsettled = (largest_change() * previous.multipliers.len() as f64 / 2.0) as usize;
        let band = 12 + changes + (2 * freedom + unsettled) / problem.threshold_count();
        let edited = newcomers.iter().flat_map(|&point| problem.rows_of(point)).map(|row| problem.slot(row));
        Some(Self::around(dual, Prior { scores, thresholds: previous.thresholds.clone() }, band, edited.collect()))
    }

    /// Balances `dual`, and adds to `candidates` the margin rows and each threshold's `band` rows nearest their margin.
    fn around(mut dual: Dual, prior: Prior, band: usize, mut candidates: Vec<usize>) -> Self {
        let problem = dual.problem.clone();
        dual.link_touching(&prior.thresholds);
        dual.balance(&|row| prior.distance_from_margin(row));
        for threshold in 0..problem.threshold_count() {
            let mut nearest = Shortlist::new(band);
            problem
                .rows_at(threshold)
                .for_each(|row| nearest.offer(prior.distance_from_margin(row), problem.slot(row)));
            candidates.extend(nearest.into_items());
        }
        candidates
            .extend(dual.multipliers().filter(|m| m.value < problem.cost(m.row.point)).map(|m| problem.slot(m.row)));
        candidates.sort_unstable();
        candidates.dedup();
        Self { dual, prior: Some(prior), candidates }
    }
}

/// A part of each class, with weights raised so that the total cost of slack stays the same. `None` for a small problem.
pub(super) fn subsample(problem: &Problem) -> Option<Arc<Problem>> {
    if problem.len() <= SMALL {
        return None;
    }
    let mut seen = [0; MAX_CLASSES];
    let is_taken = |&point: &usize| {
        seen[problem.rank(point)] += 1;
        seen[problem.rank(point)] % THINNING == 1
    };
    let points: Vec<usize> = (0..problem.len()).filter(is_taken).collect();
    Some(problem.reweighted(&points, &|_| problem.len() as f64 / points.len() as f64))
}

/// Each old point's new index, and the new points that were added, moved or relabelled. Lists of one length match
/// place by place; otherwise the shorter is looked for in the longer. A poor match is only a slower start.
fn match_points(old: &[Point], new: &[Point]) -> (Vec<Option<u32>>, Vec<usize>) {
    let (mut successors, mut newcomers) = (vec![None; old.len()], Vec::new());
    let (mut before, mut now) = (0, 0);
    while now < new.len() {
        let surplus = (old.len() - before).cmp(&(new.len() - now));
        let is_same = old.get(before) == Some(&new[now]);
        if !is_same && surplus.is_gt() {
            before += 1;
            continue;
        }
        if !is_same {
            newcomers.push(now);
        }
        if is_same || surplus.is_eq() {
            successors[before] = (old[before].class == new[now].class).then_some(now as u32);
            before += 1;
        }
        now += 1;
    }
    (successors, newcomers)
}
