//! Every point's results as CSV.

use super::point_report::total_slack;
use super::session::Session;
use crate::loo::PointBounds;
use crate::table::{Cell, ResultColumn, write_results};

type Column<'a> = (String, Box<dyn Fn(usize) -> Cell + 'a>);
type BoundsCell = fn(&PointBounds) -> Cell;

fn column<'a>(name: impl Into<String>, cell: impl Fn(usize) -> Cell + 'a) -> Column<'a> {
    (name.into(), Box::new(cell))
}

fn answer(holds: bool) -> Cell {
    Cell::Text(if holds { "yes" } else { "no" }.into())
}

impl Session {
    /// The points, with the results of the fit and of whatever else is on show.
    pub fn results_csv(&self) -> String {
        let name = |class: usize| Cell::Text(self.scene().classes[class].clone());
        let mut columns = Vec::new();
        if let Some(model) = self.fitted() {
            columns.push(column("score", |point| Cell::Number(model.scores[point] + model.offset())));
            columns.push(column("predicted", move |point| name(model.class_for(model.scores[point]))));
            columns.extend((0..model.thresholds.len()).map(|threshold| {
                let multiplier = move |point| model.multipliers_of(point).iter().find(|m| m.row.threshold == threshold);
                column(format!("multiplier at b{}", threshold + 1), move |point| {
                    Cell::Number(multiplier(point).map_or(0.0, |m| m.value))
                })
            }));
            columns.push(column("slack", |point| Cell::Number(total_slack(model, point))));
        }
        if let Some(result) = self.two_stage() {
            columns.push(column("core point", |point| answer(result.core_set.binary_search(&point).is_ok())));
        }
        if let Some(result) = self.left_out() {
            columns.push(column("predicted when left out", move |point| name(result.points[point].predicted)));
            columns.push(column("certified safe", |point| answer(result.points[point].is_certified())));
            let cells: [(&str, BoundsCell); 3] = [
                ("largest span", |bounds| bounds.largest_span().map_or(Cell::Empty, Cell::Number)),
                ("counted by span bound", |bounds| answer(bounds.span_bound())),
                ("counted by xi-alpha bound", |bounds| answer(bounds.xi_alpha_bound())),
            ];
            columns.extend(
                cells.map(|(name, cell)| column(name, move |point| result.published(point).map_or(Cell::Empty, cell))),
            );
        }
        let columns: Vec<ResultColumn> = columns.iter().map(|(name, cell)| (name.as_str(), cell.as_ref())).collect();
        write_results(self.scene(), &columns)
    }
}
