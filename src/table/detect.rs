//! Finds a text's format and separator.

use super::layout::{Format, Layout};
use super::rows::{BLANKS, Position, Row};
use super::sample::Sample;
use super::text::cited;
use super::{arff, header, libsvm, results};
use crate::Error;

/// A tie goes to the earlier one, as the later ones also turn up inside cells.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', BLANKS];

/// `has_header` overrules the guess for a delimited table.
pub(super) fn layout(text: &str, has_header: Option<bool>) -> Result<Layout, Error> {
    if arff::is_format_of(text) {
        let (attributes, body) = arff::declarations(text)?;
        let names = attributes.iter().map(|attribute| attribute.name.clone()).collect();
        let layout = Layout::new(Format::Arff, b',', Some(names), attributes.len(), body);
        return Ok(Layout { attributes, ..layout });
    }
    let start = Position::start_of(text);
    let samples = SEPARATORS.map(|separator| Sample::take(text, separator, start));
    if let Some(layout) = samples.iter().find_map(as_results).or_else(|| as_libsvm(&samples[3])) {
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
    header::find(best, has_header)
}

fn as_results(sample: &Sample) -> Option<Layout> {
    let row = sample.rows.iter().take(5).find(|row| results::is_header(row))?;
    let header = Some(row.record.iter().map(|name| results::restored(name).into()).collect());
    Some(Layout::new(Format::Results, sample.separator, header, row.len(), row.end))
}

fn as_libsvm(sample: &Sample) -> Option<Layout> {
    let rows: Vec<&Row> = sample.rows.iter().filter(|row| !row.opens_like_a_comment()).collect();
    let is_title = |row: &Row| !libsvm::is_row(row) && libsvm::features(row).next().is_none();
    let body = rows.iter().find(|row| !is_title(row))?.start;
    let format = Format::Libsvm { first_feature: 1 };
    libsvm::is_format_of(&rows).then_some(Layout::new(format, BLANKS, None, 0, body))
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
