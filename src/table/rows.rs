//! Text to rows of cells, each with its line number.
//!
//! The csv crate splits and unquotes. It is fed one row at a time because it neither bounds a row's size, reports an
//! unclosed quote, counts CR as a line end nor allows blanks before a quote.

use std::collections::VecDeque;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::text::{line_ends, trimmed};
use crate::Error;
use crate::error::grouped;

/// Above the 16,384 of a spreadsheet, which may pad every row to that width.
pub(super) const MAX_COLUMNS: usize = 20_000;
const MAX_ROW_BYTES: usize = 1 << 20;

/// As a separator, any run of spaces and tabs.
pub(super) const BLANKS: u8 = b' ';

/// A place in the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub byte: usize,
    pub line: usize,
}

impl Position {
    pub fn start_of(text: &str) -> Self {
        Self { byte: text.len() - text.trim_start_matches('\u{FEFF}').len(), line: 1 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub start: Position,
    pub end: Position,
    /// The first character as written, which tells a quoted `#` from a comment's.
    pub opener: u8,
    pub record: StringRecord,
}

impl Row {
    pub fn len(&self) -> usize {
        self.record.len()
    }

    /// Trimmed, and empty beyond the row's end.
    #[inline(never)]
    pub fn cell(&self, column: usize) -> &str {
        trimmed(self.verbatim(column))
    }

    #[inline(never)]
    pub fn verbatim(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or("")
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|column| self.cell(column))
    }

    /// The length without the empty cells at the end.
    #[inline(never)]
    pub fn filled_len(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// Empty, or the fence of a Markdown code block.
    pub fn is_blank(&self) -> bool {
        self.filled_len() == 0 || self.opener == b'`' && self.cell(0).starts_with("```")
    }

    #[inline(never)]
    pub fn opens_like_a_comment(&self) -> bool {
        matches!(self.opener, b'#' | b'%') || self.opener == b'/' && self.cell(0).starts_with("//")
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    CellStart,
    Unquoted,
    Quoted,
    AfterQuote,
}

pub(super) struct Rows<'a> {
    text: &'a [u8],
    separator: u8,
    splitter: Reader<VecDeque<u8>>,
    row: Row,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8, from: Position) -> Self {
        // The opening line end stops the csv crate from taking a stray BOM off the first row.
        let queue = VecDeque::from(vec![b'\n']);
        let splitter = ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(queue);
        let row = Row { start: from, end: from, opener: 0, record: StringRecord::new() };
        Self { text: text.as_bytes(), separator, splitter, row }
    }

    /// The next row that has more than blanks.
    pub fn next(&mut self) -> Result<Option<&Row>, Error> {
        let from = self.row.end;
        let rest = &self.text[from.byte..];
        let Some(gap) = rest.iter().position(|&byte| !self.is_padding(byte) && !matches!(byte, b'\r' | b'\n')) else {
            return Ok(None);
        };
        let start = Position { byte: from.byte + gap, line: from.line + line_ends(&rest[..gap]) };
        let failure = |problem: &str| Error::Table(format!("Line {} {problem}", start.line));
        let (length, inner_lines) = self.queue_row(&rest[gap..]).map_err(failure)?;
        self.splitter.read_record(&mut self.row.record).map_err(|_| failure("is not a row of a table."))?;
        if self.row.len() > MAX_COLUMNS {
            return Err(failure(&format!("has more than {} columns. Keep only those you need.", grouped(MAX_COLUMNS))));
        }
        self.row.start = start;
        self.row.end = Position { byte: start.byte + length, line: start.line + inner_lines };
        self.row.opener = rest[gap];
        Ok(Some(&self.row))
    }

    fn is_padding(&self, byte: u8) -> bool {
        byte == b' ' || byte == b'\t' && self.separator != b'\t'
    }

    /// Hands the row that opens `text` to the splitter, without the padding before its cells.
    /// Gives its length in `text`, and the number of line ends inside it.
    fn queue_row(&mut self, text: &[u8]) -> Result<(usize, usize), &'static str> {
        const UNCLOSED: &str = "opens a quote (\") that is not closed. Close it or remove it.";
        let is_comment = text[0] == b'#';
        let (mut state, mut length, mut spans_lines) = (State::CellStart, 0, false);
        for &written in text {
            let (padding, line_end) = (self.is_padding(written), matches!(written, b'\r' | b'\n'));
            if line_end && state != State::Quoted {
                break;
            }
            length += 1;
            if length > MAX_ROW_BYTES {
                return Err(if spans_lines {
                    UNCLOSED
                } else {
                    "is longer than 1 MB. Put each point on its own line."
                });
            }
            let byte = if padding && self.separator == BLANKS && state != State::Quoted { BLANKS } else { written };
            state = match (state, byte) {
                (State::CellStart, _) if padding => continue,
                // A comment is free to leave a quote open.
                (State::CellStart, b'"') if is_comment && !closes_on_its_line(&text[length..]) => {
                    state = State::Unquoted;
                    self.splitter.get_mut().push_back(b'\'');
                    continue;
                }
                (State::Quoted, b'"') => State::AfterQuote,
                (State::Quoted, _) | (State::CellStart | State::AfterQuote, b'"') => State::Quoted,
                _ if byte == self.separator => State::CellStart,
                // Two stray quotes would otherwise swallow the rows between them.
                (State::AfterQuote, _) if spans_lines && !padding => return Err(UNCLOSED),
                _ => State::Unquoted,
            };
            spans_lines |= line_end;
            self.splitter.get_mut().push_back(byte);
        }
        let queue = self.splitter.get_mut();
        match state {
            State::Quoted => return Err(UNCLOSED),
            State::CellStart if self.separator == BLANKS => drop(queue.pop_back()),
            _ => {}
        }
        queue.push_back(b'\n');
        Ok((length, if spans_lines { line_ends(&text[..length]) } else { 0 }))
    }
}

fn closes_on_its_line(text: &[u8]) -> bool {
    text.iter().find(|byte| matches!(byte, b'"' | b'\r' | b'\n')) == Some(&b'"')
}
