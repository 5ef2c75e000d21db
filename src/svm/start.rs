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
use super::tolerances::NEAR_OPTIMUM;
use crate::scene::{MAX_CLASSES, Point};

/// A subsample takes one point in this many.
const THINNING: usize = 4;
/// Up to this many points, starting from zero is quicker than fitting a subsample first.
const SMALL: usize = 100;
/// A curved fit gains less from a guide, so it starts from zero up to this many points, if it can have only few margin
/// rows.
const SMALL_AND_CURVED: usize = 256;
/// With fewer margin rows to find, the active-set method is always quicker than SMO.
const MANY_MARGIN_ROWS: usize = 48;
/// From this many points, a local kernel's rough scores are so much quicker that the first rounds use them.
const COSTLY_SCORING: usize = 1000;
/// The fewest rows that a threshold starts with.
const LEAST_BAND: usize = 14;
/// A guided start takes the rows within this many of the guide's standard errors.
const STANDARD_ERRORS: f64 = 4.0;
/// A guide's scores are scattered by this much, which is far less than its error and far more than rounding.
const SCATTER: f64 = 1e-7;
/// A warm start pays for this many changed points, and for `√n` more.
const FEW_CHANGES: usize = 8;
/// Past this ratio between the old and the new C, the old multipliers are a worse start than a subsample's fit.
const NEARBY_C: f64 = 4.0;

/// A guess at the scores and thresholds. It is most likely to be wrong about rows near their margin.
#[derive(Clone, Debug)]
pub(super) struct Prior {
    scores: Vec<f64>,
    thresholds: Vec<Threshold>,
}

impl Prior {
    pub fn of_scores(problem: &Problem, scores: Vec<f64>) -> Self {
        Self { thresholds: best_thresholds(problem, &scores), scores }
    }

    pub fn margin(&self, row: Row) -> f64 {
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
    /// Whether many margin rows are still to be found, so that SMO should go first.
    pub needs_smo: bool,
}

impl Start {
    /// All multipliers zero, and the first `size` rows of each threshold in view.
    pub fn cold(problem: &Arc<Problem>, size: usize) -> Self {
        let rows = (0..problem.threshold_count()).flat_map(|threshold| problem.rows_at(threshold).take(size));
        let mut candidates: Vec<usize> = rows.map(|row| problem.slot(row)).collect();
        candidates.sort_unstable();
        Self { dual: Dual::new(problem.clone(), None), prior: None, candidates, needs_smo: false }
    }

    /// From a guide's scores at all points, and its number of margin rows. Rows inside its margins start at their cost.
    pub fn guided(problem: &Arc<Problem>, mut scores: Vec<f64>, margin_rows: usize) -> Self {
        // If w = 0 all scores tie. Scattering them picks bound rows from all over a class, as the optimum does.
        for (point, score) in scores.iter_mut().enumerate() {
            *score += SCATTER * (point as f64 * std::f64::consts::GOLDEN_RATIO).fract();
        }
        let prior = Prior::of_scores(problem, scores);
        let mut inside = Vec::new();
        problem.rows().filter(|&row| prior.margin(row) < 1.0).for_each(|row| inside.push(problem.slot(row)));
        // Counted in rows, the guide's standard error is the root of the support vectors times its degrees of freedom.
        let freedom = margin_rows + 1;
        let standard_error = (inside.len() as f64 * freedom as f64 / problem.threshold_count() as f64).sqrt();
        let band = LEAST_BAND + (STANDARD_ERRORS * standard_error) as usize + 2 * freedom;
        let mut dual = Dual::new(problem.clone(), None);
        if smo_pays(problem, margin_rows, inside.len()) {
            // So local a kernel would feel every row that is wrongly at its cost. SMO starts them all from zero.
            return Self { needs_smo: true, ..Self::around(dual, prior, band / 2, inside) };
        }
        if problem.c().is_finite() {
            inside.into_iter().map(|slot| problem.row_in(slot)).for_each(|row| dual.set(row, problem.cost(row.point)));
        }
        if problem.kernel().width().is_some() && problem.len() >= COSTLY_SCORING {
            dual.tolerate(NEAR_OPTIMUM);
        }
        Self::around(dual, prior, band, Vec::new())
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
        if changes > FEW_CHANGES + new.points.len().isqrt() {
            return None;
        }

        let scores = carried_scores(problem, previous, &successors, &newcomers);
        let is_worth_updating = !new.kernel.has_explicit_weights();
        let known = is_worth_updating.then(|| known_scores(problem, previous, &successors, scores.clone()));
        let mut dual = Dual::new(problem.clone(), known);
        let mut freedom = 0;
        for multiplier in &previous.multipliers {
            freedom += usize::from(!previous.is_bound(multiplier));
            if let Some(point) = successors[multiplier.row.point] {
                let cost = problem.cost(point as usize);
                let value = if previous.is_bound(multiplier) { cost } else { (multiplier.value * c_ratio).min(cost) };
                dual.set(Row { point: point as usize, ..multiplier.row }, value);
            }
        }
        // A change of cost moves about this many support vectors on or off their bounds.
        let unsettled = (largest_change() * previous.multipliers.len() as f64 / 2.0) as usize;
        let band = LEAST_BAND + changes + (2 * freedom + unsettled) / problem.threshold_count();
        let edited = newcomers.iter().flat_map(|&point| problem.rows_of(point)).map(|row| problem.slot(row));
        let prior = Prior { scores, thresholds: previous.thresholds.clone() };
        let needs_smo = unsettled >= MANY_MARGIN_ROWS && smo_pays(problem, freedom, unsettled);
        Some(Self { needs_smo, ..Self::around(dual, prior, band, edited.collect()) })
    }

    /// Balances `dual`, and adds to `candidates` the margin rows and each threshold's `band` rows nearest their margin.
    pub fn around(mut dual: Dual, prior: Prior, band: usize, mut candidates: Vec<usize>) -> Self {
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
        candidates.extend(dual.margin_rows().map(|row| problem.slot(row)));
        candidates.sort_unstable();
        candidates.dedup();
        Self { dual, prior: Some(prior), candidates, needs_smo: false }
    }
}

/// Whether SMO is the quicker way to move `rows` rows. Its time grows as their square, and the active-set method's as
/// their number times the square of the margin rows'. As measured, the two meet where that square is twice `rows`.
fn smo_pays(problem: &Problem, margin_rows: usize, rows: usize) -> bool {
    margin_rows >= MANY_MARGIN_ROWS && margin_rows.saturating_pow(2) >= 2 * rows && is_narrow(problem)
}

/// Whether the kernel is so narrow that many of its bumps fit among the points. On a wider one, SMO crawls.
fn is_narrow(problem: &Problem) -> bool {
    let bumps = |width: f64| problem.cloud.extent().iter().map(|length| 1.0 + length / width).product::<f64>();
    problem.kernel().width().is_some_and(|width| bumps(width) >= MANY_MARGIN_ROWS as f64)
}

/// The previous fit's scores at the present points.
fn carried_scores(problem: &Problem, previous: &Optimum, successors: &[Option<u32>], newcomers: &[usize]) -> Vec<f64> {
    let mut scores = vec![0.0; problem.len()];
    for (score, successor) in previous.scores.iter().zip(successors) {
        if let Some(point) = successor {
            scores[*point as usize] = *score;
        }
    }
    for &point in newcomers {
        scores[point] = previous.function.at(problem.scene().points[point].position());
    }
    scores
}

/// Those scores, with the terms that are in them.
fn known_scores(problem: &Problem, previous: &Optimum, successors: &[Option<u32>], values: Vec<f64>) -> KnownScores {
    let (old, new) = (&previous.problem.scene().points, &problem.scene().points);
    let mut known = KnownScores { values, betas: vec![0.0; new.len()], corrections: Vec::new(), drift: previous.drift };
    for rows in previous.support_vectors() {
        let (point, beta) = (rows[0].row.point, beta(rows));
        match successors[point].map(|point| point as usize).filter(|&now| new[now] == old[point]) {
            Some(now) => known.betas[now] = beta,
            None => known.corrections.push((previous.problem.cloud.at(point), -beta)),
        }
    }
    known
}

/// A part of each class, with weights raised so that the total cost of slack stays the same. `None` for a small
/// problem.
pub(super) fn subsample(problem: &Problem) -> Option<Arc<Problem>> {
    let is_smooth_curve = || !problem.kernel().has_explicit_weights() && !is_narrow(problem);
    if problem.len() <= SMALL || problem.len() <= SMALL_AND_CURVED && is_smooth_curve() {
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
