//! The hinge loss beside the 0-1 and logistic losses, with the fit's rows on it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::Known;
use super::feature::{Feature, Given};
use crate::svm::Row;
use crate::validation::{Losses as Paid, is_sampled};

/// The curves always cover these margins.
const NARROWEST: [f64; 2] = [-2.0, 3.0];
/// They are drawn through this many evenly spaced margins.
const SAMPLES: usize = 80;
/// About this many rows are drawn at most.
const MOST_ROWS: f64 = 400.0;

/// The losses have no options.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
pub struct LossesRequest {}

/// A margin, and what it costs.
#[derive(Debug, Serialize, TS)]
struct LossAt {
    margin: f64,
    #[serde(flatten)]
    losses: Paid,
}

/// A row on the chart.
#[derive(Debug, Serialize, TS)]
struct LossRow {
    point: usize,
    margin: f64,
    hinge: f64,
}

/// The three losses.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LossesReport {
    /// From the lowest margin of any row, and through the corners at 0 and 1.
    curves: Vec<LossAt>,
    /// All rows or, among many, a sample and the selected point's.
    rows: Vec<LossRow>,
    row_count: usize,
    /// Summed over all rows, without class weights.
    totals: Paid,
}

#[derive(Default)]
pub(super) struct Losses;

impl Feature for Losses {
    type Request = LossesRequest;
    type Report = LossesReport;

    fn report(&self, _: &LossesRequest, given: &Given) -> Known<LossesReport> {
        let (fit, problem) = (given.fit()?, given.problem);
        let (mut totals, mut row_count, [mut lowest, highest]) = (Paid::default(), 0, NARROWEST);
        for row in problem.rows() {
            totals += Paid::of_row(fit, row);
            row_count += 1;
            lowest = lowest.min(fit.margin(row).floor());
        }
        let is_drawn =
            |row: &Row| is_sampled(row.point, MOST_ROWS / row_count as f64) || Some(row.point) == given.selected;
        let drawn = |row: Row| LossRow { point: row.point, margin: fit.margin(row), hinge: fit.slack(row) };

        let evenly = (0..=SAMPLES).map(|sample| lowest + (highest - lowest) * sample as f64 / SAMPLES as f64);
        let mut margins: Vec<f64> = evenly.chain([-f64::MIN_POSITIVE, 0.0, 1.0]).collect();
        margins.sort_unstable_by(f64::total_cmp);
        let curves = margins.into_iter().map(|margin| LossAt { margin, losses: Paid::at(margin) }).collect();
        Ok(LossesReport { curves, rows: problem.rows().filter(is_drawn).map(drawn).collect(), row_count, totals })
    }
}
