//! The Kernel lens: the selected point's score, taken apart into one bump for each support vector. Its pictures, the
//! lift and the bump, need only the fit.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::Known;
use super::feature::{Feature, Given};
use crate::svm::{Shortlist, Solution, beta};

/// How many terms are named. The others are summed.
const NAMED_TERMS: usize = 3;

/// The sum of bumps. It has no options.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
pub struct KernelRequest {}

/// One support vector's part in a score: `beta · kernel`.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Bump {
    /// The support vector.
    pub point: usize,
    /// Its multipliers, each times its side.
    pub beta: f64,
    /// `K` between it and the selected point.
    pub kernel: f64,
}

/// A point's score as a sum.
#[derive(Debug, Serialize, TS)]
pub struct BumpSum {
    /// The terms that are largest in size, largest first.
    pub largest: Vec<Bump>,
    /// How many other support vectors there are.
    pub others: usize,
    /// The sum of their terms.
    pub rest: f64,
}

impl BumpSum {
    fn of(fit: &Solution, selected: usize) -> Self {
        let (kernel, cloud) = (fit.problem.kernel(), &fit.problem.cloud);
        let bump = |point: usize| Bump {
            point,
            beta: beta(fit.multipliers_of(point)),
            kernel: kernel.between(cloud.at(point), cloud.at(selected)),
        };
        let (mut shortlist, mut total, mut count) = (Shortlist::new(NAMED_TERMS), 0.0, 0);
        for Bump { point, beta, kernel } in fit.support_vectors().map(|rows| bump(rows[0].row.point)) {
            shortlist.offer(-(beta * kernel).abs(), point);
            (total, count) = (total + beta * kernel, count + 1);
        }
        let largest: Vec<Bump> = shortlist.into_sorted().map(bump).collect();
        let rest = total - largest.iter().map(|bump| bump.beta * bump.kernel).sum::<f64>();
        Self { others: count - largest.len(), rest, largest }
    }
}

/// What the kernel makes of the selection.
#[derive(Debug, Serialize, TS)]
pub struct KernelReport {
    /// Absent without a selected point, and for the linear kernel, whose score is simply `w·x`.
    pub sum: Option<BumpSum>,
}

#[derive(Default)]
pub(super) struct Kernel;

impl Feature for Kernel {
    type Request = KernelRequest;
    type Report = KernelReport;

    fn report(&self, _: &KernelRequest, given: &Given) -> Known<KernelReport> {
        let fit = given.fit()?;
        Ok(KernelReport {
            sum: given.selected.filter(|_| fit.weights().is_none()).map(|point| BumpSum::of(fit, point)),
        })
    }
}
