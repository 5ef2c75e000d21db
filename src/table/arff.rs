//! Weka's ARFF: `@attribute` lines that declare the columns, then `@data` and dense or sparse rows.

use super::rows::{MAX_COLUMNS, Position, Row};
use super::text::{cited, line_ends, trimmed};
use crate::Error;
use crate::error::grouped;

/// A sparse row is spelled out in full, so a small file can stand for very many cells.
const MAX_CELLS: usize = 100_000_000;

/// What an `@attribute` line says of a column.
#[derive(Clone, Debug)]
pub(super) struct Attribute {
    pub name: String,
    /// The values of a nominal attribute, in order. Otherwise empty.
    pub values: Vec<String>,
    /// What a sparse row means by leaving it out.
    omitted: String,
}

/// The lines that are neither blank nor comments, each with its start and end.
fn lines(text: &str, from: Position) -> impl Iterator<Item = (&str, Position, Position)> {
    let mut next = from;
    let all = std::iter::from_fn(move || {
        let (start, rest) = (next, text.get(next.byte..).filter(|rest| !rest.is_empty())?);
        let length = rest.find(['\r', '\n']).unwrap_or(rest.len());
        let ends = rest[length..].bytes().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let lines = line_ends(&rest.as_bytes()[length..length + ends]);
        next = Position { byte: start.byte + length + ends, line: start.line + lines };
        Some((trimmed(&rest[..length]), start, next))
    });
    all.filter(|(line, ..)| !line.is_empty() && !line.starts_with('%'))
}

/// The rest of `line`, if it opens with `keyword`.
fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (opening, rest) = line.split_at_checked(keyword.len())?;
    opening.eq_ignore_ascii_case(keyword).then_some(rest)
}

pub(super) fn is_format_of(text: &str) -> bool {
    let first = lines(text, Position::start_of(text)).find(|(line, ..)| !line.starts_with('#'));
    first.is_some_and(|(line, ..)| after("@relation", line).or(after("@attribute", line)).is_some())
}

/// The attributes, and where the rows begin.
pub(super) fn declarations(text: &str) -> Result<(Vec<Attribute>, Position), Error> {
    let mut attributes = Vec::new();
    for (line, start, end) in lines(text, Position::start_of(text)) {
        let failure = |problem: &str| Error::Table(format!("Line {} {problem}", start.line));
        if let Some(declaration) = after("@attribute", line) {
            attributes.push(attribute(declaration).map_err(failure)?);
            if attributes.len() > MAX_COLUMNS {
                return Err(failure(&format!("declares more than {} attributes.", grouped(MAX_COLUMNS))));
            }
        } else if after("@data", line).is_some() && !attributes.is_empty() {
            return Ok((attributes, end));
        }
    }
    Err(Error::Table("The ARFF file needs @attribute lines, and then a @data line above its rows.".into()))
}

fn attribute(declaration: &str) -> Result<Attribute, &'static str> {
    let mut rest = declaration;
    let name = next_value(&mut rest)?.ok_or("declares an attribute without a name.")?;
    let kind = rest.trim_start();
    if after("relational", kind).is_some() {
        return Err("declares a relational attribute, which is a table in each cell. Flatten it first.");
    }
    let Some(mut list) = kind.strip_prefix('{') else {
        let is_numeric = ["numeric", "real", "integer"].iter().any(|word| after(word, kind).is_some());
        return Ok(Attribute { name, values: Vec::new(), omitted: if is_numeric { "0" } else { "?" }.into() });
    };
    let values = values_of(&mut list)?;
    match values.first() {
        Some(first) if list.starts_with('}') => Ok(Attribute { name, omitted: first.clone(), values }),
        _ => Err("must list the attribute's values between { and }, on one line."),
    }
}

/// Takes values off `rest` up to a brace, a comment or the end.
fn values_of(rest: &mut &str) -> Result<Vec<String>, &'static str> {
    std::iter::from_fn(|| next_value(rest).transpose()).collect()
}

/// Takes one value off `rest`, with the comma after it. Blanks separate values too.
fn next_value(rest: &mut &str) -> Result<Option<String>, &'static str> {
    *rest = rest.trim_start();
    let (value, length) = match rest.chars().next() {
        None | Some('{' | '}' | '%') => return Ok(None),
        Some(quote @ ('\'' | '"')) => unquoted(rest, quote).ok_or("opens a quote that is not closed.")?,
        Some(_) => {
            let length = rest.find(|c: char| c.is_whitespace() || ",{}".contains(c)).unwrap_or(rest.len());
            (rest[..length].into(), length)
        }
    };
    let remainder = rest[length..].trim_start();
    *rest = remainder.strip_prefix(',').unwrap_or(remainder);
    Ok(Some(value))
}

/// The quoted value that opens `text`, and its length there.
fn unquoted(text: &str, quote: char) -> Option<(String, usize)> {
    let (mut value, mut characters) = (String::new(), text.char_indices().skip(1));
    loop {
        match characters.next()? {
            (_, '\\') => value.push(characters.next()?.1),
            (at, character) if character == quote => return Some((trimmed(&value).into(), at + 1)),
            (_, character) => value.push(character),
        }
    }
}

/// Calls `visit` with each data row until it returns `false`.
pub(super) fn scan(
    text: &str,
    body: Position,
    attributes: &[Attribute],
    visit: &mut dyn FnMut(&Row) -> Result<bool, Error>,
) -> Result<(), Error> {
    for (count, (line, start, end)) in lines(text, body).enumerate() {
        let failure = |problem: &str| Error::Table(format!("Line {} {problem}", start.line));
        if count > MAX_CELLS / attributes.len() {
            return Err(failure(&format!("is past the limit of {} cells. Keep fewer attributes.", grouped(MAX_CELLS))));
        }
        let sparse = line.strip_prefix('{');
        let values = values_of(&mut sparse.unwrap_or(line)).map_err(failure)?;
        let record = match sparse {
            Some(_) => spelled_out(&values, attributes).map_err(|problem| failure(&problem))?.into(),
            None => values.into(),
        };
        if !visit(&Row { start, end, opener: 0, record })? {
            break;
        }
    }
    Ok(())
}

/// A sparse row's `index value` pairs as a cell for each attribute.
fn spelled_out<'a>(pairs: &'a [String], attributes: &'a [Attribute]) -> Result<Vec<&'a str>, String> {
    let mut cells: Vec<&str> = attributes.iter().map(|attribute| attribute.omitted.as_str()).collect();
    for pair in pairs.chunks(2) {
        match (pair[0].parse().ok().and_then(|index: usize| cells.get_mut(index)), pair.get(1)) {
            (Some(cell), Some(value)) => *cell = value,
            _ => {
                let (entry, last) = (cited(&pair.join(" ")), attributes.len() - 1);
                return Err(format!("has {entry}, where a sparse row needs an index from 0 to {last} and a value."));
            }
        }
    }
    Ok(cells)
}
