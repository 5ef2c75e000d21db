//! Tells titles, the header and the first data row apart.

use std::ops::RangeInclusive;

use super::layout::{Format, Layout};
use super::number::{is_missing, is_number};
use super::rows::{BLANKS, Position, Row};
use super::sample::Sample;
use super::text::{place_in, same_word, trimmed};
use crate::{Error, MAX_CLASSES};

/// Headings of class columns, the likeliest first.
pub(super) const LABEL_NAMES: &str =
    "class label target species quality grade rating category outcome severity stage rank level group";
/// With fewer rows below it, a first row of whole numbers among fractions may be chance.
const ENOUGH_ROWS: usize = 5;
const YEARS: RangeInclusive<u32> = 1800..=2100;

/// Completes the layout of a sample that has some data rows.
pub(super) fn find(sample: &Sample, has_header: Option<bool>) -> Result<Layout, Error> {
    let data: Vec<&Row> = sample.fitting().collect();
    let numeric = (0..sample.width).map(|column| {
        let present = data.iter().map(|row| row.cell(column)).filter(|cell| !is_missing(cell));
        2 * present.clone().filter(|cell| is_number(cell)).count() > present.count()
    });
    Top { sample, numeric: numeric.collect(), data }.layout(has_header)
}

struct Top<'a> {
    sample: &'a Sample,
    data: Vec<&'a Row>,
    /// Which columns hold mostly numbers.
    numeric: Vec<bool>,
}

impl Top<'_> {
    fn layout(&self, has_header: Option<bool>) -> Result<Layout, Error> {
        let is_sound = |row: &&&Row| matches!(self.numbers_and_words(row), (2.., 0));
        let first = *self.data.iter().find(is_sound).unwrap_or(&self.data[0]);
        let above = &self.sample.rows[..self.sample.rows.partition_point(|row| row.start.byte < first.start.byte)];

        let top = above.iter().find(|row| !self.sample.is_comment(row) && !self.is_title(row)).unwrap_or(first);
        if has_header == Some(false) {
            return Ok(self.with(None, top.start));
        }
        if let Some(row) = self.likeliest_header(above)
            && let Some(names) = self.names(row, first)?
        {
            return Ok(self.with(Some(names), row.end));
        }
        let commented = above.last().and_then(|row| self.commented_names(row));
        let candidates = above.last().filter(|row| row.len() == self.sample.width && !self.sample.is_comment(row));
        let found = candidates.into_iter().chain([first]).find(|row| self.is_header_with_numbers(row));
        Ok(match found.or(has_header.filter(|_| commented.is_none()).map(|_| top)) {
            Some(row) => self.with(Some(row.cells().map(String::from).collect()), row.end),
            None => self.with(commented, top.start),
        })
    }

    fn with(&self, header: Option<Vec<String>>, body: Position) -> Layout {
        let width = self.sample.width.max(header.as_ref().map_or(0, Vec::len));
        Layout::new(Format::Delimited, self.sample.separator, header, width, body)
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

    /// Such as `Country,2019,2020,Income`, or the `0,1,label` with which pandas heads unnamed columns.
    fn is_header_with_numbers(&self, row: &Row) -> bool {
        let rest = &self.data[self.data.partition_point(|other| other.start.byte <= row.start.byte)..];
        let below = |column: usize| rest.iter().map(move |other| other.cell(column)).filter(|cell| !is_missing(cell));
        let (numbers, words): (Vec<_>, Vec<_>) =
            row.cells().enumerate().filter(|(_, cell)| !cell.is_empty()).partition(|(_, cell)| is_number(cell));
        let recurs = |&(column, cell): &(usize, &str)| below(column).any(|other| same_word(other, cell));
        if words.iter().any(|word| place_in(LABEL_NAMES, word.1).is_some() && !recurs(word)) {
            return true;
        }

        // Headings that are numbers ascend, and no word of a header comes again below it.
        let Some(values) = numbers.iter().map(|(_, cell)| cell.parse().ok()).collect::<Option<Vec<u32>>>() else {
            return false;
        };
        let is_spoilt = words.iter().any(|word| recurs(word) || is_missing(word.1));
        if values.is_empty() || rest.is_empty() || !values.is_sorted_by(|a, b| a < b) || is_spoilt {
            return false;
        }
        let counts = values.iter().zip(0..).all(|(&value, place)| value == place);
        let is_year = |cell: &str| cell.parse().is_ok_and(|year| YEARS.contains(&year));
        let mostly = |column, test: &dyn Fn(&str) -> bool| {
            2 * below(column).filter(|cell| test(cell)).count() > below(column).count()
        };
        let are_years = numbers.iter().all(|&(column, cell)| is_year(cell) && !mostly(column, &is_year));
        let over_fractions =
            numbers.iter().take(2).all(|&(column, _)| mostly(column, &|cell| cell.contains(['.', ','])));
        let word_over_numbers = words.iter().any(|&(column, _)| self.numeric.get(column) == Some(&true));
        let word_over_classes = words.iter().any(|&(column, _)| {
            below(column)
                .take(MAX_CLASSES + 1)
                .enumerate()
                .any(|(place, cell)| below(column).take(place).any(|earlier| earlier == cell))
        });
        let has_index = row.cell(0).is_empty() && row.len() > 3;

        are_years && (values.len() > 1 || word_over_numbers)
            || word_over_numbers && (counts || over_fractions)
            || word_over_classes && over_fractions && (counts || rest.len() >= ENOUGH_ROWS)
            || counts && (has_index || over_fractions && rest.len() >= ENOUGH_ROWS)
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
