//! The pass that turns rows into a scene's points.

use super::choice::Choice;
use super::classes::{Classes, Labels};
use super::layout::Format;
use super::number::{is_missing, is_number};
use super::results::{self, CLASS_COLUMN};
use super::rows::{BLANKS, Row};
use super::text::{cited, shortened};
use super::{Options, Skipped, Table, bins, libsvm};
use crate::error::grouped;
use crate::{Error, Frame, MAX_MAGNITUDE, MAX_NAME_LENGTH, Point, SCENE_LIMIT, Scene};

/// Bounds the memory that the reasons take.
const MAX_SKIPPED: usize = SCENE_LIMIT.points;

/// Why a row gives no point.
enum Refusal {
    Skip(String),
    Stop(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Stop(error)
    }
}

/// What a pass has seen. It outlives a failure, so that a preview can show it.
#[derive(Default)]
pub(super) struct Scan {
    pub skipped: Vec<Skipped>,
    pub skipped_count: usize,
    pub point_count: usize,
    pub ordered_by_value: bool,
    reasons_to_keep: usize,
}

impl Scan {
    pub fn keeping(reasons_to_keep: usize) -> Self {
        Self { reasons_to_keep, ..Self::default() }
    }

    pub fn scene(&mut self, table: &Table, choice: Choice, options: &Options) -> Result<Scene, Error> {
        let mut reader = RowReader::new(table, choice, options)?;
        let mut points = Vec::new();
        table.layout.scan(&table.text, &mut |row| {
            match reader.point(row) {
                Ok(point) => {
                    self.point_count += 1;
                    points.extend((self.point_count <= SCENE_LIMIT.points).then_some(point));
                }
                Err(Refusal::Skip(reason)) => self.skip(row.start.line, reason)?,
                Err(Refusal::Stop(error)) => return Err(error),
            }
            Ok(true)
        })?;
        SCENE_LIMIT.admit(self.point_count)?;
        if points.is_empty() {
            return Err(self.failure("The table has no data rows that can be used."));
        }

        let Classes { names, by_value } = match options.bins {
            Some(count) => bins::cut(&reader.to_cut, count, &mut points),
            None => reader.labels,
        }
        .into_classes(options.order.as_deref(), &mut points)?;
        self.ordered_by_value = by_value;

        let mut scene = Scene::new(names, points);
        scene.axes = table.layout.header.as_ref().map(|header| {
            [choice.x, choice.y].map(|column| match table.layout.format {
                Format::Results => shortened(&header[column], MAX_NAME_LENGTH),
                _ => table.columns[column].name.clone(),
            })
        });
        if options.standardise {
            scene.frame = Frame::standardising(&scene.points);
        }
        // Names, counts and coordinates are checked by now, which leaves the kernel's overflow.
        scene.check().map_err(|_| Error::field("standardise", "must be on for numbers as large as these"))?;
        Ok(scene)
    }

    fn skip(&mut self, line: usize, mut reason: String) -> Result<(), Error> {
        self.skipped_count += 1;
        if self.skipped.len() < self.reasons_to_keep {
            reason.shrink_to_fit();
            self.skipped.push(Skipped { line, reason });
        }
        if self.skipped_count > MAX_SKIPPED {
            return Err(self.failure(&format!("Over {} rows cannot be used.", grouped(MAX_SKIPPED))));
        }
        Ok(())
    }

    fn failure(&self, summary: &str) -> Error {
        Error::Table(match self.skipped.first() {
            Some(Skipped { line, reason }) => {
                format!("{summary} On line {line}, {reason}. Correct the rows, or choose other columns.")
            }
            None => format!("{summary} Add some below the header."),
        })
    }
}

struct RowReader<'a> {
    table: &'a Table,
    choice: Choice,
    options: &'a Options,
    /// A shorter row has lost a number, and nothing says which.
    least_cells: usize,
    labels: Labels,
    /// Each point's label, if they are to be cut into bins.
    to_cut: Vec<f64>,
}

impl<'a> RowReader<'a> {
    fn new(table: &'a Table, choice: Choice, options: &'a Options) -> Result<Self, Error> {
        if let Some(count) = options.bins {
            bins::check(count, &table.columns[choice.label])?;
        }
        let least_cells = match table.layout.separator {
            BLANKS => table.layout.width,
            _ => table.columns.iter().rposition(|column| column.is_numeric()).map_or(0, |last| last + 1),
        };
        Ok(Self { table, choice, options, least_cells, labels: Labels::default(), to_cut: Vec::new() })
    }

    fn point(&mut self, row: &Row) -> Result<Point, Refusal> {
        if let Some(flaw) = self.flaw(row) {
            return Err(Refusal::Skip(flaw));
        }
        let (x, y) = (self.number(row, self.choice.x)?, self.number(row, self.choice.y)?);
        if self.options.bins.is_some() {
            self.to_cut.push(self.number(row, self.choice.label)?);
            return Ok(Point { x, y, class: 0 });
        }
        Ok(Point { x, y, class: self.class(row)? })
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

    fn number(&self, row: &Row, place: usize) -> Result<f64, Refusal> {
        let (column, cell) = (&self.table.columns[place], self.table.layout.cell(row, place));
        let problem = match column.number(cell, row.start.line)? {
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
        let (place, line) = (self.choice.label, row.start.line);
        let (column, cell) = (&self.table.columns[place], self.table.layout.cell(row, place));
        if self.table.layout.format == Format::Results && place == CLASS_COLUMN {
            return Ok(results::class_of(row, &self.table.columns, &mut self.labels)?);
        }
        let is_listed = || self.options.order.iter().flatten().any(|entry| entry == cell);
        if is_missing(cell) && !(cell == "-" && column.has_plus) && !is_listed() {
            return Err(self.missing(place));
        }
        Ok(self.labels.index_of(cell, column.number(cell, line)?, column, line)?)
    }
}
