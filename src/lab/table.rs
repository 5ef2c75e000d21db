//! The table of points: one sorted page at a time, in a single pass however large the scene.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::Known;
use super::feature::{Feature, Given};
use super::fit::{PointReport, total_slack};
use crate::svm::{Shortlist, Solution};

/// What the table is sorted by.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum SortKey {
    /// Scene order.
    Point,
    /// The class's rank.
    Class,
    /// `g(x)`
    Score,
    /// The sum of the point's multipliers.
    Multiplier,
    /// The sum of its slacks.
    Slack,
    /// Its KKT case.
    Case,
}

impl SortKey {
    fn of(self, fit: &Solution, point: usize) -> f64 {
        match self {
            Self::Point => point as f64,
            Self::Class => fit.problem.rank(point) as f64,
            Self::Score => fit.scores[point],
            Self::Multiplier => fit.multipliers_of(point).iter().map(|m| m.value).sum(),
            Self::Slack => total_slack(fit, point),
            Self::Case => f64::from(fit.role_of_point(point) as u8),
        }
    }
}

/// Which page is wanted.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct TableRequest {
    /// What to sort by. Ties stay in scene order.
    pub key: SortKey,
    /// Largest first.
    pub descending: bool,
    /// The page, from 0. Without one, it is the selected point's.
    pub page: Option<usize>,
    /// The rows on a page.
    pub size: usize,
}

/// A page of the table.
#[derive(Debug, Serialize, TS)]
pub struct TableReport {
    page: usize,
    rows: Vec<PointReport>,
}

#[derive(Default)]
pub(super) struct Table;

impl Feature for Table {
    type Request = TableRequest;
    type Report = TableReport;

    fn report(&self, request: &TableRequest, given: &Given) -> Known<TableReport> {
        let (fit, count, size) = (given.fit()?, given.problem.len(), request.size.max(1));
        let direction = if request.descending { -1.0 } else { 1.0 };
        // Adding zero makes -0 and 0 one key.
        let key = |point: usize| direction * request.key.of(fit, point) + 0.0;
        let page_of = |own: usize| {
            let own = (key(own), own);
            (0..count).filter(|&point| (key(point), point) < own).count() / size
        };
        let page = request.page.or_else(|| given.selected.map(page_of)).unwrap_or(0).min((count - 1) / size);
        let mut first = Shortlist::new((page + 1) * size);
        (0..count).for_each(|point| first.offer(key(point), point));
        let rows = first.into_sorted().skip(page * size).map(|point| PointReport::of(given.problem, Some(fit), point));
        Ok(TableReport { page, rows: rows.collect() })
    }
}
