//! LIBSVM's sparse rows, `label index:value index:value … # comment`, in which an omitted feature is 0.

use super::number::is_number;
use super::rows::Row;
use super::text::cited;
use crate::Error;

/// Whether most of `rows`, split at blanks, are in this format.
pub(super) fn is_format_of(rows: &[&Row]) -> bool {
    let long = rows.iter().filter(|row| row.len() > 1);
    2 * long.clone().filter(|row| is_row(row) && features(row).next().is_some()).count() > long.count()
}

pub(super) fn is_row(row: &Row) -> bool {
    flaw(row).is_none()
}

/// Refuses a row such as `1,3 1:0.5`, whose label would pass for the number 1.3.
pub(super) fn admit_label(row: &Row) -> Result<(), Error> {
    if !row.cell(0).contains(',') {
        return Ok(());
    }
    Err(Error::Table(format!(
        "Line {} has several labels, {}: this is multi-label LIBSVM, and here a point has one class. Keep one label \
         a row.",
        row.start.line,
        cited(row.cell(0)),
    )))
}

/// Why `row` is not in this format.
pub(super) fn flaw(row: &Row) -> Option<String> {
    let label = row.cell(0);
    if label.contains(':') {
        return Some("the label is missing".into());
    }
    if let Some(entry) = entries(row).find(|entry| feature(entry).is_none()) {
        return Some(format!("{} is not index:value", cited(entry)));
    }
    if entries(row).next().is_none() && !is_number(label) {
        return Some(format!("{} has no features", cited(label)));
    }
    let mut previous = None;
    let disordered = features(row).any(|(index, _)| previous.replace(index) >= Some(index));
    disordered.then(|| "the feature indices do not ascend".into())
}

/// The features that `row` spells out, as index and value.
pub(super) fn features(row: &Row) -> impl Iterator<Item = (usize, &str)> {
    entries(row).filter_map(feature)
}

fn entries(row: &Row) -> impl Iterator<Item = &str> {
    row.cells().skip(1).take_while(|cell| !cell.starts_with('#')).filter(|cell| !cell.starts_with("qid:"))
}

fn feature(entry: &str) -> Option<(usize, &str)> {
    let (index, value) = entry.split_once(':')?;
    Some((index.parse::<u32>().ok()? as usize, value))
}
