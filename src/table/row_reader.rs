//! One row's numbers and class.

use super::classes::Labels;
use super::layout::Format;
use super::number::{is_missing, is_number};
use super::results::{self, CLASS_COLUMN};
use super::rows::{BLANKS, Row};
use super::text::cited;
use super::{Options, Table, bins, libsvm};
use crate::{Error, MAX_MAGNITUDE, Point};

/// Why a row gives no point.
pub(super) enum Refusal {
    Skip(String),
    Stop(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Stop(error)
    }
}

pub(super) struct RowReader<'a> {
    table: &'a Table,
    label: usize,
    options: &'a Options,
    /// A shorter row has lost a number, and nothing says which.
    least_cells: usize,
    labels: Labels,
    /// Each point's label, if they are to be cut into bins.
    to_cut: Vec<f64>,
}

impl<'a> RowReader<'a> {
    pub fn new(table: &'a Table, label: usize, options: &'a Options) -> Result<Self, Error> {
        if let Some(count) = options.bins {
            bins::check(count, &table.columns[label])?;
        }
        let least_cells = match table.layout.separator {
            BLANKS => table.layout.width,
            _ => table.columns.iter().rposition(|column| column.is_numeric()).map_or(0, |last| last + 1),
        };
        let labels = Labels::declared_for(&table.columns[label])?;
        Ok(Self { table, label, options, least_cells, labels, to_cut: Vec::new() })
    }

    /// Puts the row's numbers in `columns` into `numbers`, and gives its class, which [`Self::finish`] settles.
    pub fn read(&mut self, row: &Row, columns: &[usize], numbers: &mut Vec<f64>) -> Result<usize, Refusal> {
        if let Some(flaw) = self.flaw(row) {
            return Err(Refusal::Skip(flaw));
        }
        numbers.clear();
        // Finding a sparse row's cells one by one would take the square of their number.
        let all = (columns.len() > 2).then(|| self.table.layout.cells(row, self.table.columns.len()));
        for &place in columns {
            let cell = all.as_ref().map_or_else(|| self.table.layout.cell(row, place), |cells| cells[place]);
            numbers.push(self.number(cell, place, row.start.line)?);
        }
        if self.options.bins.is_some() {
            self.to_cut.push(self.number(self.table.layout.cell(row, self.label), self.label, row.start.line)?);
            return Ok(0);
        }
        self.class(row)
    }

    /// The labels after cutting and merging. `points` has one for each row that was read, and follows them.
    pub fn finish(self, points: &mut [Point]) -> Result<Labels, Error> {
        let mut labels = self.options.bins.map_or(self.labels, |count| bins::cut(&self.to_cut, count, points));
        for pair in &self.options.merge {
            labels.merge(pair, points)?;
        }
        Ok(labels)
    }

    /// Why the cells of `row` cannot be trusted to be in their columns.
    fn flaw(&self, row: &Row) -> Option<String> {
        let width = self.table.layout.width;
        if matches!(self.table.layout.format, Format::Libsvm { .. }) {
            libsvm::flaw(row)
        } else if row.len() < self.least_cells || row.filled_len() > width && !row.cell(width).starts_with('#') {
            Some(format!("the row has {} cells, and the table {} columns", row.len(), self.table.columns.len()))
        } else if row.opens_like_a_comment() && self.table.columns[0].is_numeric() && is_number(&row.cell(0)[1..]) {
            Some("the row is commented out".into())
        } else {
            None
        }
    }

    fn number(&self, cell: &str, place: usize, line: usize) -> Result<f64, Refusal> {
        let column = &self.table.columns[place];
        let problem = match column.number(cell, line)? {
            Some(value) if value.abs() <= MAX_MAGNITUDE => return Ok(value),
            Some(_) => "is over 1e100 in size",
            None if is_missing(cell) => return Err(self.missing(place)),
            None => "is not a number",
        };
        Err(Refusal::Skip(format!("{} in {} {problem}", cited(cell), cited(&column.name))))
    }

    fn missing(&self, place: usize) -> Refusal {
        Refusal::Skip(format!("{} is missing", cited(&self.table.columns[place].name)))
    }

    fn class(&mut self, row: &Row) -> Result<usize, Refusal> {
        let (place, line) = (self.label, row.start.line);
        let (column, cell) = (&self.table.columns[place], self.table.layout.cell(row, place));
        if self.table.layout.format == Format::Results && place == CLASS_COLUMN {
            return Ok(results::class_of(row, &self.table.columns, &mut self.labels)?);
        }
        if let Some(rank) = column.declared.iter().position(|value| value == cell) {
            return Ok(self.labels.index_of_ranked(cell, rank as f64, column, line)?);
        }
        if !column.declared.is_empty() && !is_missing(cell) {
            return Err(Refusal::Skip(format!("{} is not a declared value of {}", cited(cell), cited(&column.name))));
        }
        let is_listed = || self.options.order.iter().flatten().any(|entry| entry == cell);
        if is_missing(cell) && (!column.declared.is_empty() || !(cell == "-" && column.has_plus || is_listed())) {
            return Err(self.missing(place));
        }
        Ok(self.labels.index_of(cell, column.number(cell, line)?, column, line)?)
    }
}
