//! The first rows of a text, from which its layout is found.

use super::layout::is_comment;
use super::number::{is_missing, is_number};
use super::rows::{BLANKS, Position, Row, Rows};
use crate::Error;

const SAMPLE_ROWS: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;

/// The first rows, split at one separator.
pub(super) struct Sample {
    pub separator: u8,
    /// Without the blank ones.
    pub rows: Vec<Row>,
    /// The commonest length of the rows that look like data.
    pub width: usize,
    pub failure: Option<Error>,
}

impl Sample {
    pub fn take(text: &str, separator: u8, start: Position) -> Self {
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
    pub fn merit(&self) -> (usize, usize) {
        let numbers = match self.separator {
            b',' | BLANKS => self.fitting().map(|row| row.cells().filter(|cell| is_number(cell)).count()).sum(),
            _ => usize::MAX,
        };
        (self.fitting().count(), numbers)
    }
}
