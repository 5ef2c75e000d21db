//! Tells titles, the header and the first data row apart.

use super::choice::LABEL_NAMES;
use super::layout::{Format, Layout, Sample};
use super::number::{is_missing, is_number};
use super::rows::{BLANKS, Position, Row};
use super::text::{place_in, trimmed};
use crate::Error;

/// Completes the layout of a sample that has some data rows.
pub(super) fn find(sample: &Sample) -> Result<Layout, Error> {
    let data: Vec<&Row> = sample.fitting().collect();
    let numeric = (0..sample.width).map(|column| {
        let present = data.iter().map(|row| row.cell(column)).filter(|cell| !is_missing(cell));
        2 * present.clone().filter(|cell| is_number(cell)).count() > present.count()
    });
    Top { sample, numeric: numeric.collect(), data }.layout()
}

struct Top<'a> {
    sample: &'a Sample,
    data: Vec<&'a Row>,
    /// Which columns hold mostly numbers.
    numeric: Vec<bool>,
}

impl Top<'_> {
    fn layout(&self) -> Result<Layout, Error> {
        let is_sound = |row: &&&Row| matches!(self.numbers_and_words(row), (2.., 0));
        let first = *self.data.iter().find(is_sound).unwrap_or(&self.data[0]);
        let above = &self.sample.rows[..self.sample.rows.partition_point(|row| row.start.byte < first.start.byte)];

        if let Some(row) = self.likeliest_header(above)
            && let Some(names) = self.names(row, first)?
        {
            return Ok(self.with(Some(names), row.end));
        }
        if self.is_header_with_numbers(first) {
            return Ok(self.with(Some(first.cells().map(String::from).collect()), first.end));
        }
        let body = above.iter().find(|row| !self.sample.is_comment(row) && !self.is_title(row)).unwrap_or(first);
        Ok(self.with(above.last().and_then(|row| self.commented_names(row)), body.start))
    }

    fn with(&self, header: Option<Vec<String>>, body: Position) -> Layout {
        let width = self.sample.width.max(header.as_ref().map_or(0, Vec::len));
        Layout { format: Format::Delimited, separator: self.sample.separator, header, width, body }
    }

    /// What `row` has in the numeric columns.
    fn numbers_and_words(&self, row: &Row) -> (usize, usize) {
        let cells = row.cells().zip(&self.numeric).filter(|(cell, numeric)| **numeric && !is_missing(cell));
        cells.fold((0, 0), |(n, w), (cell, _)| if is_number(cell) { (n + 1, w) } else { (n, w + 1) })
    }

    fn is_title(&self, row: &Row) -> bool {
        let (numbers, words) = self.numbers_and_words(row);
        if row.len() == self.sample.width { numbers == 0 && row.filled_len() == 1 } else { numbers == 0 || words > 0 }
    }

    /// The fullest row of words. Titles stand above it and units below.
    fn likeliest_header<'r>(&self, above: &'r [Row]) -> Option<&'r Row> {
        let candidates = above.iter().filter(|row| {
            let (numbers, words) = self.numbers_and_words(row);
            // A first column may well be headed `#` or `% fat`.
            let is_heading = (row.cell(0) == "#" || row.opener == b'%' && row.len() == self.sample.width)
                && self.sample.separator != BLANKS;
            words > numbers && row.filled_len() > 1 && (is_heading || !row.opens_like_a_comment())
        });
        candidates.max_by_key(|row| {
            let fits = (self.sample.width - 1..=self.sample.width).contains(&row.len());
            let names = row.cells().filter(|cell| !is_missing(cell) && !cell.starts_with(['(', '['])).count();
            // Between blanks, any title can pass for a row of names.
            let place = if self.sample.separator == BLANKS { row.start.byte } else { usize::MAX - row.start.byte };
            (fits, row.cells().any(is_familiar), names, place)
        })
    }

    /// One name for each column, or `None` if `row` is a title after all.
    fn names(&self, row: &Row, first: &Row) -> Result<Option<Vec<String>>, Error> {
        let mut names: Vec<String> = row.cells().map(String::from).collect();
        let filled = self.data.iter().map(|row| row.filled_len()).max().unwrap_or(0);
        let by_blanks = self.sample.separator == BLANKS;
        if row.filled_len() + 1 == filled && row.len() < self.sample.width && self.has_row_names() {
            names.insert(0, String::new());
        } else if names.len() > filled && by_blanks {
            return Ok(None);
        } else if names.len() < filled {
            if names.len() < 3 || by_blanks && !row.cells().any(is_familiar) {
                return Ok(None);
            }
            return Err(Error::Table(format!(
                "The header on line {} has {} names, but line {} has {} cells. Name every column, and put quotes \
                 around values that hold the separator, such as \"1,5\". If the line is a title, start it with #.",
                row.start.line,
                names.len(),
                self.data.iter().copied().find(|row| row.filled_len() == filled).unwrap_or(first).start.line,
                filled,
            )));
        }
        Ok(Some(names))
    }

    /// R's `write.table` gives its row names no heading.
    fn has_row_names(&self) -> bool {
        let counter = |row: &Row| row.cell(0).parse::<u32>().ok();
        self.data.iter().all(|row| row.opener == b'"' || !is_number(row.cell(0)))
            || self.data.windows(2).all(|pair| counter(pair[0]).is_some() && counter(pair[0]) < counter(pair[1]))
    }

    /// Such as `2019,2020,grade`, or the `0,1,2` with which pandas heads unnamed columns.
    fn is_header_with_numbers(&self, row: &Row) -> bool {
        let below = || self.data.iter().filter(|other| other.start.byte > row.start.byte);
        let names_the_label = row.cells().enumerate().any(|(column, cell)| {
            place_in(LABEL_NAMES, cell).is_some() && below().all(|other| other.cell(column) != cell)
        });
        let indexed = row.cell(0).is_empty();
        let counts = row.cells().skip(indexed.into()).enumerate().all(|(place, cell)| cell == place.to_string());
        let unlike_the_rest =
            below().count() >= 5 && below().all(|other| (0..2).all(|column| other.cell(column).contains(['.', ','])));
        names_the_label || counts && (indexed && row.len() > 3 || unlike_the_rest)
    }

    /// NumPy's `savetxt` writes its header as a comment.
    fn commented_names(&self, row: &Row) -> Option<Vec<String>> {
        let mut names: Vec<String> = row.cells().map(|cell| trimmed(cell.trim_start_matches('#')).into()).collect();
        if self.sample.separator == BLANKS {
            names.retain(|name| !name.is_empty());
        }
        let is_prose = self.sample.separator == BLANKS && !names.iter().any(|name| is_familiar(name));
        let all_words = names.iter().all(|name| !is_missing(name) && !is_number(name));
        (row.opener == b'#' && names.len() == self.sample.width && all_words && !is_prose).then_some(names)
    }
}

fn is_familiar(name: &str) -> bool {
    place_in("x y x1 x2", name).or(place_in(LABEL_NAMES, name)).is_some()
}
