//! The CSV of per-point results: how it is written, and how its classes are read back.

use super::classes::Labels;
use super::columns::Column;
use super::number::spelled;
use super::rows::{Position, Row, Rows};
use super::text::trimmed;
use crate::{Error, Scene};

pub(super) const CLASS_COLUMN: usize = 2;
const RANK_COLUMN: usize = 3;
const SET_COLUMN: usize = 4;
const CLASS_HEADING: &str = "class";
const RANK_HEADING: &str = "class rank";
/// Heads a column that only a scene with test points has.
const SET_HEADING: &str = "set";
const TEST_SET: &str = "test";
/// Heads a last column, whose first cell lists the rank and name of each class that has no row of its own.
const EMPTY_CLASSES_HEADING: &str = "empty classes";

/// A value in the results.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// No value.
    Empty,
    /// Written with every digit. NaN is written as no value.
    Number(f64),
    /// Written so that a spreadsheet does not run it.
    Text(String),
}

/// A heading, and the cell for each index into the scene's points followed by its test points.
pub type ResultColumn<'a> = (&'a str, &'a dyn Fn(usize) -> Cell);

/// CSV with a row per point: x, y, the class and its rank from 1, then `columns`. `scene` must pass [`Scene::check`].
///
/// It opens with a BOM, without which Excel misreads names that are not ASCII.
pub fn write_results(scene: &Scene, columns: &[ResultColumn]) -> String {
    let mut empty_classes = empty_classes(scene);
    let has_empty_classes = empty_classes.is_some();
    let [x, y] = scene.axes.as_ref().map_or(["x", "y"], |[x, y]| [x, y]);
    let mut header = vec![x, y, CLASS_HEADING, RANK_HEADING];
    let has_sets = !scene.test.is_empty();
    header.extend(has_sets.then_some(SET_HEADING));
    header.extend(columns.iter().map(|column| column.0).chain(has_empty_classes.then_some(EMPTY_CLASSES_HEADING)));

    let rows = scene.points.iter().chain(&scene.test).enumerate().map(|(index, point)| {
        let class = neutralised(&scene.classes[point.class]);
        let mut row = vec![spelled(point.x), spelled(point.y), class, (point.class + 1).to_string()];
        row.extend(has_sets.then(|| if index < scene.points.len() { "training" } else { TEST_SET }.into()));
        row.extend(columns.iter().map(|(_, cell)| written(cell(index))));
        row.extend(has_empty_classes.then(|| empty_classes.take().unwrap_or_default()));
        row
    });
    csv("\u{FEFF}", &mut std::iter::once(header.into_iter().map(neutralised).collect()).chain(rows))
}

/// Quoting all text keeps its outer spaces, and keeps a leading # from opening a comment. The csv crate's writer
/// would bring along the tables that [`is_decimal`] does without.
fn csv(opening: &str, rows: &mut dyn Iterator<Item = Vec<String>>) -> String {
    let quoted = |cell: String| if is_decimal(&cell) { cell } else { format!("\"{}\"", cell.replace('"', "\"\"")) };
    rows.fold(opening.into(), |text, row| text + &row.into_iter().map(quoted).collect::<Vec<_>>().join(",") + "\n")
}

fn empty_classes(scene: &Scene) -> Option<String> {
    let sizes = scene.class_sizes();
    let empty = (0..sizes.len()).filter(|&class| sizes[class] == 0);
    let cells: Vec<_> = empty.flat_map(|class| [(class + 1).to_string(), neutralised(&scene.classes[class])]).collect();
    (!cells.is_empty()).then(|| csv("", &mut std::iter::once(cells)).trim_end().into())
}

fn written(cell: Cell) -> String {
    match cell {
        Cell::Number(value) if value.is_finite() => spelled(value),
        Cell::Number(value) if value.is_infinite() => neutralised(&spelled(value)),
        Cell::Number(_) | Cell::Empty => String::new(),
        Cell::Text(text) => neutralised(&text),
    }
}

/// Puts an apostrophe before what could start a formula, and before an apostrophe so that this can be undone.
fn neutralised(text: &str) -> String {
    let risky = text.starts_with(['\'', '\t', '\r', '\n'])
        || trimmed(text).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // A spreadsheet takes `-1` for the number that it is.
    if risky && !is_decimal(text) { format!("'{text}") } else { text.into() }
}

/// Whether it is a number such as `-1.5e3`. `str::parse::<f64>` would add 12 kB of tables to the embed.
fn is_decimal(text: &str) -> bool {
    let unsigned = |text: &str| text.strip_prefix(['+', '-']).unwrap_or(text).to_owned();
    let are_digits = |text: String| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    are_digits(unsigned(digits).replacen('.', "", 1)) && are_digits(unsigned(exponent))
}

/// Undoes [`neutralised`].
pub(super) fn restored(text: &str) -> &str {
    text.strip_prefix('\'').unwrap_or(text)
}

pub(super) fn is_header(row: &Row) -> bool {
    row.cell(CLASS_COLUMN) == CLASS_HEADING && row.cell(RANK_COLUMN) == RANK_HEADING
}

/// Whether a row of a results file is a test point.
pub(super) fn is_test(row: &Row, columns: &[Column]) -> bool {
    columns.get(SET_COLUMN).is_some_and(|column| column.name == SET_HEADING) && row.cell(SET_COLUMN) == TEST_SET
}

/// The index in `labels` of the class of `row`. Also adds the empty classes that the row lists.
pub(super) fn class_of(row: &Row, columns: &[Column], labels: &mut Labels) -> Result<usize, Error> {
    let line = row.start.line;
    let mut index_of = |row: &Row, name: usize, rank: usize| {
        let Ok(rank) = row.cell(rank).parse() else {
            let problem = format!("Line {line} has no whole number as its class rank. Add it, or delete that column.");
            return Err(Error::Table(problem));
        };
        labels.index_of_ranked(restored(row.verbatim(name)), u32::into(rank), &columns[CLASS_COLUMN], line)
    };
    let list = row.cell(columns.len() - 1);
    if !list.is_empty()
        && columns[columns.len() - 1].name == EMPTY_CLASSES_HEADING
        && let Ok(Some(pairs)) = Rows::new(list, b',', Position::start_of(list)).next()
    {
        for pair in 0..pairs.len() / 2 {
            index_of(pairs, 2 * pair + 1, 2 * pair)?;
        }
    }
    index_of(row, CLASS_COLUMN, RANK_COLUMN)
}
