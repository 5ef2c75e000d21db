//! The table of points: one sorted page at a time, in a single pass however large the scene.

use serde::{Deserialize, Serialize};

use super::point_report::{PointReport, total_slack};
use super::session::Session;
use crate::svm::{Optimum, Shortlist};

/// What the table is sorted by.
#[derive(Clone, Copy, Debug, Deserialize)]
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

/// Which page is wanted.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Paging {
    /// What to sort by. Ties stay in scene order.
    pub key: SortKey,
    /// Largest first.
    pub descending: bool,
    /// The page, from 0. `None` is the selected point's.
    pub page: Option<usize>,
    /// The rows on a page.
    pub size: usize,
}

/// A page of the table.
#[derive(Serialize)]
pub struct Listing {
    page: usize,
    rows: Vec<PointReport>,
}

fn key_of(model: &Optimum, key: SortKey, point: usize) -> f64 {
    match key {
        SortKey::Point => point as f64,
        SortKey::Class => model.problem.rank(point) as f64,
        SortKey::Score => model.scores[point],
        SortKey::Multiplier => model.multipliers_of(point).iter().map(|m| m.value).sum(),
        SortKey::Slack => total_slack(model, point),
        SortKey::Case => f64::from(model.role(model.multipliers_of(point)) as u8),
    }
}

impl Session {
    /// A page of the table, once there is a fit.
    pub fn listing(&self, paging: Paging) -> Option<Listing> {
        let (model, count, size) = (self.fitted()?, self.problem.len(), paging.size.max(1));
        let key = |point: usize| key_of(model, paging.key, point) * if paging.descending { -1.0 } else { 1.0 } + 0.0;
        let place_of = |own: usize| {
            let own = (key(own), own);
            (0..count).filter(|&point| (key(point), point) < own).count()
        };
        let page = paging.page.or_else(|| Some(place_of(self.selected()?) / size)).unwrap_or(0).min((count - 1) / size);
        let mut first = Shortlist::new((page + 1) * size);
        (0..count).for_each(|point| first.offer(key(point), point));
        Some(Listing {
            page,
            rows: first.into_sorted().skip(page * size).map(|point| self.point_report(point)).collect(),
        })
    }
}
