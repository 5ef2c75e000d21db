//! One pass over all the rows, which sums up each column.

use super::layout::{Format, Layout};
use super::libsvm;
use super::number::{Mark, Number, is_missing, is_percentage, spelled};
use super::rows::MAX_COLUMNS;
use super::text::{cited, shortened};
use crate::error::grouped;
use crate::{Error, MAX_CLASSES, MAX_NAME_LENGTH, SCENE_LIMIT};

/// Leaves room for as many skipped rows as points, and stops a huge file early.
const MAX_ROWS: usize = 2 * SCENE_LIMIT.points;

#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    /// From the header, or made up.
    pub name: String,
    pub numbers: usize,
    /// Cells that are neither numbers nor missing.
    pub words: usize,
    pub has_fractions: bool,
    /// Beside a `+`, a `-` is a label and not a missing value.
    pub has_plus: bool,
    /// The values that an ARFF file allows, in order.
    pub declared: Vec<String>,
    has_percentages: bool,
    /// Some value is not the number of its row, counting from 0 and from 1.
    miscounts: [bool; 2],
    /// Hashes of the values, up to one more than there can be classes.
    distinct: Vec<u64>,
    /// Whether some cell proves each [`Mark`] to be the decimal mark.
    proven: [bool; 2],
    /// Something suggests that a point may stand between thousands.
    may_group_with_points: bool,
    /// The decimal mark, or `None` if the table leaves it open.
    pub decimal: Option<Mark>,
}

impl Column {
    pub fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.numbers >= self.words
    }

    /// Exact up to [`MAX_CLASSES`].
    pub fn distinct(&self) -> usize {
        self.distinct.len()
    }

    pub fn counts_the_rows(&self) -> bool {
        self.numbers > 1 && self.words == 0 && self.miscounts != [true; 2]
    }

    /// The number in `cell`, if it is one. Fails if nothing in the table says which of two numbers it is.
    pub fn number(&self, cell: &str, line: usize) -> Result<Option<f64>, Error> {
        match (Number::parse(cell), self.decimal) {
            (Some(Number::Ambiguous { mark, fraction, whole }), None) if self.doubts(mark) => {
                Err(Error::Table(format!(
                    "Line {line}: {} in {} is ambiguous: it could be {} or {}. Say whether the decimal mark is a \
                     point or a comma.",
                    cited(cell),
                    cited(&self.name),
                    spelled(fraction),
                    spelled(whole),
                )))
            }
            (Some(number), decimal) if self.may_be_a_share(cell, number.value(decimal.unwrap_or(Mark::Point))) => {
                Err(Error::Table(format!(
                    "Line {line}: {} in {} is ambiguous among percentages: it could be a share of 1 or of 100. Write \
                     it with a % sign.",
                    cited(cell),
                    cited(&self.name),
                )))
            }
            (number, decimal) => Ok(number.map(|number| number.value(decimal.unwrap_or(Mark::Point)))),
        }
    }

    fn may_be_a_share(&self, cell: &str, value: f64) -> bool {
        self.has_percentages && !is_percentage(cell) && value != 0.0 && value.abs() <= 1.0
    }

    fn doubts(&self, mark: Mark) -> bool {
        mark == Mark::Comma || self.may_group_with_points || self.proven[Mark::Comma as usize]
    }

    fn add(&mut self, cell: &str, row: usize) {
        let number = Number::parse(cell);
        let value = number.map(|number| number.value(Mark::Point));
        if let Some(value) = value {
            self.numbers += 1;
            self.has_percentages |= is_percentage(cell);
            self.has_fractions |= value.fract() != 0.0;
            self.miscounts = [0, 1].map(|from| self.miscounts[from] || value != (row + from) as f64);
        } else if is_missing(cell) {
            return;
        } else {
            self.words += 1;
            self.has_plus |= cell == "+";
        }
        match number {
            Some(Number::Certain(_, Some(mark))) => self.proven[mark as usize] = true,
            Some(Number::Certain(value, None)) => self.may_group_with_points |= value != 0.0,
            _ => {}
        }
        if self.distinct() <= MAX_CLASSES {
            let key = value.map_or_else(|| hash(cell), |value| (value + 0.0).to_bits());
            if !self.distinct.contains(&key) {
                self.distinct.push(key);
            }
        }
    }
}

/// FNV-1a. A collision could only sway the default choice of columns.
fn hash(cell: &str) -> u64 {
    cell.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

/// The columns and the number of data rows. Also settles where a LIBSVM file starts counting its features.
pub(super) fn survey(text: &str, layout: &mut Layout, decimal: Option<Mark>) -> Result<(Vec<Column>, usize), Error> {
    let is_sparse = matches!(layout.format, Format::Libsvm { .. });
    let mut columns = vec![Column::default(); if is_sparse { 2 } else { layout.width }];
    let mut row_count = 0;
    layout.scan(text, &mut |row| {
        if !is_sparse {
            for (column, cell) in columns.iter_mut().zip(row.cells()) {
                column.add(cell, row_count);
            }
        } else if libsvm::is_row(row) {
            libsvm::admit_label(row)?;
            columns[0].add(row.cell(0), row_count);
            for (index, value) in libsvm::features(row) {
                if index > MAX_COLUMNS {
                    let (line, limit) = (row.start.line, grouped(MAX_COLUMNS));
                    let problem = format!("Line {line} has a feature index over {limit}. Keep only those you need.");
                    return Err(Error::Table(problem));
                }
                columns.resize_with(columns.len().max(index + 2), Column::default);
                columns[index + 1].add(value, row_count);
            }
        }
        row_count += 1;
        if row_count > MAX_ROWS {
            let (rows, points, way_out) = (grouped(MAX_ROWS), grouped(SCENE_LIMIT.points), SCENE_LIMIT.way_out);
            let problem = format!("The table has over {rows} rows, and the limit is {points} points. {way_out}");
            return Err(Error::Table(problem));
        }
        Ok(true)
    })?;

    if is_sparse {
        layout.format = name_features(&mut columns, row_count);
    } else {
        name_columns(&mut columns, layout);
    }
    for (column, attribute) in columns.iter_mut().zip(&layout.attributes) {
        column.declared.clone_from(&attribute.values);
    }
    settle_decimal_marks(&mut columns, layout, decimal);
    Ok((columns, row_count))
}

fn name_features(columns: &mut Vec<Column>, row_count: usize) -> Format {
    let first_feature = usize::from(columns[1].distinct() == 0);
    if first_feature == 1 {
        columns.remove(1);
    }
    columns[0].name = "label".into();
    for (place, column) in columns[1..].iter_mut().enumerate() {
        column.name = format!("feature {}", place + first_feature);
        column.numbers = row_count.saturating_sub(column.words);
    }
    Format::Libsvm { first_feature }
}

fn name_columns(columns: &mut Vec<Column>, layout: &Layout) {
    let heading = |place: usize| layout.header.as_ref().and_then(|names| names.get(place)).filter(|n| !n.is_empty());
    // Separators at the ends of the lines make no columns.
    while columns.len() > 1 && heading(columns.len() - 1).is_none() && columns[columns.len() - 1].distinct() == 0 {
        columns.pop();
    }
    for (place, column) in columns.iter_mut().enumerate() {
        column.name =
            heading(place).map_or_else(|| format!("column {}", place + 1), |name| shortened(name, MAX_NAME_LENGTH));
    }
}

/// A column's own cells decide what its `1,234` means. Failing that, the other numeric columns do.
fn settle_decimal_marks(columns: &mut [Column], layout: &Layout, given: Option<Mark>) {
    let in_table = [0, 1].map(|mark| columns.iter().any(|column| column.is_numeric() && column.proven[mark]));
    let commas_are_taken = layout.separator == b',';
    for column in columns {
        column.decimal = match if column.proven == [false; 2] { in_table } else { column.proven } {
            _ if given.is_some() => given,
            _ if commas_are_taken && layout.format != Format::Delimited => Some(Mark::Point),
            [true, false] => Some(Mark::Point),
            // One mistyped comma among decimal points must not turn 1.234 into 1234.
            [false, true] if !in_table[Mark::Point as usize] => Some(Mark::Comma),
            _ => None,
        };
        // The locales that group with points save with semicolons. Tabs are everyone's, so they need a `950` as well.
        column.may_group_with_points =
            layout.separator == b';' || layout.separator == b'\t' && column.may_group_with_points;
    }
}
