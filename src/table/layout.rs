//! Finds how a text is laid out, from its first rows.

use super::number::{is_missing, is_number};
use super::rows::{BLANKS, Position, Row, Rows};
use super::text::cited;
use super::{header, libsvm, results};
use crate::Error;

/// A tie goes to the earlier one, as the later ones also turn up inside cells.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', BLANKS];
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Delimited,
    /// Delimited, with the header of [`write_results`](super::write_results).
    Results,
    /// Column 0 is the label, and column 1 the feature with this index: 1, or 0 if the file uses it.
    Libsvm {
        first_feature: usize,
    },
}

#[derive(Debug)]
pub(super) struct Layout {
    pub format: Format,
    pub separator: u8,
    pub header: Option<Vec<String>>,
    /// The number of cells in a row.
    pub width: usize,
    /// Where the data rows begin.
    pub body: Position,
}

impl Layout {
    pub fn find(text: &str) -> Result<Self, Error> {
        let start = Position::start_of(text);
        let samples = SEPARATORS.map(|separator| Sample::take(text, separator, start));
        if let Some(layout) = samples.iter().find_map(Sample::as_results).or_else(|| samples[3].as_libsvm()) {
            return Ok(layout);
        }
        let mut best = &samples[0];
        for sample in &samples[1..] {
            if sample.merit() > best.merit() {
                best = sample;
            }
        }
        if best.fitting().next().is_none() {
            return Err(why_no_table(&text[start.byte..], &samples));
        }
        header::find(best)
    }

    /// Calls `visit` with each data row until it returns `false`.
    pub fn scan(&self, text: &str, visit: &mut dyn FnMut(&Row) -> Result<bool, Error>) -> Result<(), Error> {
        let mut rows = Rows::new(text, self.separator, self.body);
        while let Some(row) = rows.next()? {
            if !row.is_blank() && !is_comment(row, self.width) && !visit(row)? {
                break;
            }
        }
        Ok(())
    }

    /// The text of `row` in `column`.
    pub fn cell<'a>(&self, row: &'a Row, column: usize) -> &'a str {
        match self.format {
            Format::Libsvm { first_feature } if column > 0 => libsvm::features(row)
                .find(|(index, _)| *index == column - 1 + first_feature)
                .map_or("0", |found| found.1),
            _ => row.cell(column),
        }
    }

    /// The first `count` cells of `row`, in one pass.
    pub fn cells<'a>(&self, row: &'a Row, count: usize) -> Vec<&'a str> {
        let Format::Libsvm { first_feature } = self.format else {
            return (0..count).map(|column| row.cell(column)).collect();
        };
        let mut cells = vec!["0"; count];
        cells[0] = row.cell(0);
        for (index, value) in libsvm::features(row) {
            if let Some(cell) = index.checked_sub(first_feature).and_then(|place| cells[1..].get_mut(place)) {
                *cell = value;
            }
        }
        cells
    }
}

/// A row that opens with `#N/A` or `#12` is data, if the rest of it looks so.
#[inline(never)]
fn is_comment(row: &Row, width: usize) -> bool {
    row.opens_like_a_comment()
        && (row.len() != width
            || row.cell(0).split(' ').next().is_some_and(|word| word.chars().all(|c| "#%/".contains(c)))
            || !row.cells().any(is_number))
}

/// The first rows, split at one separator.
pub(super) struct Sample {
    pub separator: u8,
    /// Without the blank ones.
    pub rows: Vec<Row>,
    /// The commonest length of the rows that look like data.
    pub width: usize,
    failure: Option<Error>,
}

impl Sample {
    fn take(text: &str, separator: u8, start: Position) -> Self {
        let mut sample = Self { separator, rows: Vec::new(), width: 0, failure: None };
        let mut rows = Rows::new(text, separator, start);
        let (mut bytes, mut tally) = (0, vec![0]);
        for _ in 0..SAMPLE_ROWS {
            match rows.next() {
                Ok(Some(row)) if bytes < SAMPLE_BYTES => {
                    bytes += row.end.byte - row.start.byte;
                    if sample.looks_like_data(row) && !is_comment(row, row.len()) {
                        tally.resize(tally.len().max(row.len() + 1), 0);
                        tally[row.len()] += 1;
                        if tally[row.len()] > tally[sample.width] {
                            sample.width = row.len();
                        }
                    }
                    if !row.is_blank() {
                        // A plain clone would copy the whole buffer that the longest row so far has left.
                        sample.rows.push(Row { record: row.record.iter().collect(), ..*row });
                    }
                }
                end => {
                    sample.failure = end.err();
                    break;
                }
            }
        }
        sample
    }

    /// Whether `row` has two coordinates, of which one may be missing.
    fn looks_like_data(&self, row: &Row) -> bool {
        let padded_separator = self.separator == BLANKS && row.cells().any(|cell| cell == "," || cell == ";");
        !padded_separator
            && row.cells().any(is_number)
            && row.cells().filter(|cell| is_missing(cell) || is_number(cell)).nth(1).is_some()
    }

    pub fn is_comment(&self, row: &Row) -> bool {
        is_comment(row, self.width)
    }

    /// The rows that look like data and have the usual length.
    pub fn fitting(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.len() == self.width && !self.is_comment(row) && self.looks_like_data(row))
    }

    /// `1,5 2,5 3,5` fits both commas and blanks, so between those two the count of numbers breaks a tie.
    fn merit(&self) -> (usize, usize) {
        let numbers = match self.separator {
            b',' | BLANKS => self.fitting().map(|row| row.cells().filter(|cell| is_number(cell)).count()).sum(),
            _ => usize::MAX,
        };
        (self.fitting().count(), numbers)
    }

    fn as_results(&self) -> Option<Layout> {
        let row = self.rows.iter().take(5).find(|row| results::is_header(row))?;
        let header = Some(row.record.iter().map(|name| results::restored(name).into()).collect());
        Some(Layout { format: Format::Results, separator: self.separator, header, width: row.len(), body: row.end })
    }

    fn as_libsvm(&self) -> Option<Layout> {
        let rows: Vec<&Row> = self.rows.iter().filter(|row| !row.opens_like_a_comment()).collect();
        let is_title = |row: &Row| !libsvm::is_row(row) && libsvm::features(row).next().is_none();
        let body = rows.iter().find(|row| !is_title(row))?.start;
        let format = Format::Libsvm { first_feature: 1 };
        libsvm::is_format_of(&rows).then_some(Layout { format, separator: BLANKS, header: None, width: 0, body })
    }
}

fn why_no_table(text: &str, samples: &[Sample]) -> Error {
    const EXPECTED: &str = "Each row needs two plain numbers, without units or currency signs, and a class, \
                            separated by commas, semicolons, tabs or spaces.";
    let text = text.trim();
    let message = match text.bytes().next() {
        None => format!("The table is empty. {EXPECTED}"),
        Some(b'{' | b'[') => "The text looks like JSON, not a table. Export the data as CSV.".into(),
        Some(b'<') => "The text looks like HTML or XML, not a table. Export the data as CSV.".into(),
        Some(_) => {
            if let Some(failure) = samples.iter().find_map(|sample| sample.failure.clone()) {
                return failure;
            }
            let last = cited(text.rsplit(['\r', '\n']).next().unwrap_or(text));
            format!("The table has no data rows: its last line is {last}. {EXPECTED}")
        }
    };
    Error::Table(message)
}
