//! Which columns are x, y and the class.

use super::columns::Column;
use super::header::LABEL_NAMES;
use super::layout::Format;
use super::results::CLASS_COLUMN;
use super::text::{cited, listed, place_in, same_word, trimmed};
use super::{ColumnRef, Options, Table};
use crate::{Error, MAX_CLASSES};

const INDEX_NAMES: &str = "id index idx row rowid rownames no nr # unnamed:0";
/// A row that lacks one feature is lost to all of them, so a column with many gaps is left out.
const FEATURE_FULLNESS: f64 = 0.75;

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub x: usize,
    pub y: usize,
    pub label: usize,
}

impl Choice {
    pub fn new(table: &Table, options: &Options) -> Result<Self, Error> {
        let (choice, problem) = Self::nearest(table, options);
        problem.map_or(Ok(choice), Err)
    }

    /// Columns that exist whatever the options say, and what keeps them from being the ones asked for.
    pub fn nearest(table: &Table, options: &Options) -> (Self, Option<Error>) {
        let mut problem = None;
        let [x, y, label] = [("x", &options.x), ("y", &options.y), ("label", &options.label)].map(|(field, given)| {
            find(table, given.as_ref()?).map_err(|why| problem.get_or_insert(Error::field(field, why))).ok()
        });
        if options.axes.is_some() && (options.x.is_some() || options.y.is_some()) {
            problem.get_or_insert(Error::field("axes", "finds x and y, so leave those two out"));
        }
        let is_index: Vec<bool> = (0..table.columns.len()).map(|place| is_index(table, place)).collect();
        let label = label.unwrap_or_else(|| default_label(table, &is_index, [x, y]));

        let free = |taken: Option<usize>| (0..table.columns.len()).filter(move |&c| c != label && Some(c) != taken);
        let named = |name: &str, taken| {
            free(taken).find(|&c| table.layout.format != Format::Results && same_word(&table.columns[c].name, name))
        };
        let numeric = |taken| free(taken).find(|&c| table.columns[c].is_numeric() && !is_index[c]);
        let x = x.or_else(|| named("x", y).filter(|&c| table.columns[c].is_numeric() || named("y", None).is_some()));
        let y = y.or_else(|| named("y", x).filter(|_| x.is_some()));
        let x = x.or_else(|| numeric(y));
        let y = y.or_else(|| numeric(x));
        if x.is_none() || y.is_none() {
            problem.get_or_insert_with(|| too_few_columns(table, label));
        }
        (Self { x: x.unwrap_or(0), y: y.unwrap_or(0), label }, problem)
    }
}

/// The columns that are measurements: numbers in nearly every row, and neither an index nor the class.
pub(super) fn features(table: &Table, label: usize) -> Vec<usize> {
    let is_feature = |&place: &usize| {
        let is_full = table.columns[place].numbers as f64 >= FEATURE_FULLNESS * table.row_count as f64;
        place != label && is_full && !is_index(table, place) && (table.layout.format != Format::Results || place < 2)
    };
    (0..table.columns.len()).filter(is_feature).collect()
}

fn find(table: &Table, given: &ColumnRef) -> Result<usize, String> {
    let names = || table.columns.iter().map(|column| column.name.as_str());
    match given {
        ColumnRef::Index(index) if *index < table.columns.len() => Ok(*index),
        ColumnRef::Index(index) => Err(format!("is {index}, but the columns are 0 to {}", table.columns.len() - 1)),
        ColumnRef::Name(name) => {
            let exact = names().any(|other| other == name);
            let matches = |other: &str| if exact { other == name } else { same_word(other, trimmed(name)) };
            match names().position(matches) {
                Some(place) if !names().skip(place + 1).any(matches) => Ok(place),
                Some(_) => Err(format!("is {}, which names several columns. Give an index from 0", cited(name))),
                None => Err(format!("is {}, but the columns are {}", cited(name), listed(&mut names()))),
            }
        }
    }
}

/// Whether a column only numbers or names the rows.
fn is_index(table: &Table, place: usize) -> bool {
    let column = &table.columns[place];
    if !matches!(table.layout.format, Format::Delimited | Format::Arff) || column.has_fractions {
        return false;
    }
    // Without a telling name, 1, 2, 3 … is a coordinate unless the table can do without it.
    let spare = || {
        let rest = &table.columns[1..];
        rest.len() > 2 && rest.iter().filter(|other| other.is_numeric()).count() > 1 && !same_word(&column.name, "x")
    };
    let untitled = table.layout.header.as_ref().is_some_and(|names| names[0].is_empty());
    let named_as_id = [" id", "_id", " ID", "_ID", "Id"].iter().any(|end| column.name.ends_with(end));
    named_as_id
        || place_in(INDEX_NAMES, &column.name).is_some()
        || place == 0 && (untitled || column.counts_the_rows() && (column.name == "X" && !has(table, "y") || spare()))
}

fn has(table: &Table, name: &str) -> bool {
    table.columns.iter().any(|column| same_word(&column.name, name))
}

fn default_label(table: &Table, is_index: &[bool], axes: [Option<usize>; 2]) -> usize {
    match table.layout.format {
        Format::Libsvm { .. } => return 0,
        Format::Results => return CLASS_COLUMN,
        Format::Delimited | Format::Arff => {}
    }
    let is_coordinate = |place: usize| table.columns[place].is_numeric() && !is_index[place];
    let coordinates = (0..table.columns.len()).filter(|&place| is_coordinate(place)).count();
    let (has_x, last) = (has(table, "x"), table.columns.len() - 1);
    let first = is_index.iter().position(|index| !index);
    let merit = |&place: &usize| {
        let column = &table.columns[place];
        let is_axis = axes.contains(&Some(place)) || has_x && place_in("x y", &column.name).is_some();
        let leaves_two_axes = coordinates >= 2 + usize::from(is_coordinate(place));
        // In `x1, x2, y` the class is `y`.
        let named = place_in(LABEL_NAMES, &column.name).or(same_word(&column.name, "y").then_some(100));
        let familiarity = named.map_or(0, |rank| 200 - rank);
        let looks = likeness_to_classes(column, table.row_count);
        let edge = if place == last { 2 } else { u8::from(Some(place) == first) };
        (!is_axis, !is_index[place], leaves_two_axes, familiarity, looks, edge)
    };
    (0..=last).max_by_key(merit).unwrap_or(last)
}

fn likeness_to_classes(column: &Column, row_count: usize) -> u8 {
    let filled = column.numbers + column.words;
    if column.distinct() > MAX_CLASSES || 2 * filled <= row_count {
        return 0;
    }
    match (column.distinct(), column.is_numeric()) {
        _ if !column.declared.is_empty() => 3,
        (1, true) => 1,
        (1, false) => 0,
        (distinct, false) if distinct < filled => 3,
        (distinct, _) if !column.has_fractions || 2 * distinct <= filled => 2,
        _ => 0,
    }
}

fn too_few_columns(table: &Table, label: usize) -> Error {
    let names = listed(&mut table.columns.iter().map(|column| column.name.as_str()));
    let cause = match table.columns.iter().enumerate().find(|(place, column)| *place != label && !column.is_numeric()) {
        Some((_, column)) => format!(", and {} does not hold plain numbers", cited(&column.name)),
        None => String::new(),
    };
    Error::Table(format!(
        "The table needs two columns of numbers and one of classes. It has {names}{cause}. Add what is missing, or \
         choose the columns yourself."
    ))
}
