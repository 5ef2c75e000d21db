//! Labels to classes, from lowest to highest.

use super::columns::Column;
use super::number::{Mark, Number, is_percentage, spelled};
use super::order::{self, OrderBasis};
use super::text::{cited, folded, listed, trimmed};
use crate::{Error, MAX_CLASSES, MAX_NAME_LENGTH, Point};

/// More than there can be classes, so that merging can bring them under that limit.
pub(super) const MAX_LABELS: usize = 4 * MAX_CLASSES;

struct Label {
    name: String,
    /// What its other spellings share.
    spelling: String,
    /// What it sorts by: its number, or its rank.
    value: Option<f64>,
    /// Where it first appears.
    line: usize,
}

impl Label {
    fn new(name: String, value: Option<f64>, line: usize) -> Self {
        Self { spelling: spelling_of(&name), name, value, line }
    }
}

/// The labels of a column, as they first appear.
#[derive(Default)]
pub(super) struct Labels {
    seen: Vec<Label>,
    /// The values are ranks that the file gave to words.
    has_ranked_words: bool,
}

impl Labels {
    /// Bins, given in ascending order.
    pub fn ascending(names: Vec<String>) -> Self {
        let seen = names.into_iter().zip(0..).map(|(name, place): (_, u8)| Label::new(name, Some(place.into()), 0));
        Self { seen: seen.collect(), has_ranked_words: false }
    }

    /// The labels that an ARFF file declares for `column`, if it does and they all fit in a scene.
    pub fn declared_for(column: &Column) -> Result<Self, Error> {
        let mut labels = Self::default();
        if column.declared.len() <= MAX_CLASSES {
            for (rank, name) in column.declared.iter().enumerate() {
                labels.index_of_ranked(name, rank as f64, column, 1)?;
            }
        }
        Ok(labels)
    }

    /// Finds or adds a label. Numbers are one label however they are spelled.
    pub fn index_of(&mut self, cell: &str, value: Option<f64>, column: &Column, line: usize) -> Result<usize, Error> {
        let is_same = |label: &Label| if value.is_some() { label.value == value } else { label.name == cell };
        if let Some(index) = self.seen.iter().position(is_same) {
            return Ok(index);
        }
        // Adding zero turns -0 into 0.
        let name = value.filter(|_| !is_percentage(cell)).map_or_else(|| cell.into(), |value| spelled(value + 0.0));
        let label = Label::new(name, value, line);
        let Some(index) = self.seen.iter().position(|other| value.is_none() && other.spelling == label.spelling) else {
            return self.add(label, column);
        };
        // The shortest spelling is the plain one.
        if label.name.len() < self.seen[index].name.len() {
            self.seen[index].name = label.name;
        }
        Ok(index)
    }

    /// Finds or adds a label whose rank is given.
    pub fn index_of_ranked(&mut self, name: &str, rank: f64, column: &Column, line: usize) -> Result<usize, Error> {
        match self.seen.iter().position(|label| label.value == Some(rank)) {
            Some(index) if self.seen[index].name == name => Ok(index),
            Some(index) => Err(Error::Table(format!(
                "Line {line} gives {} the class rank of {}. Correct the rank, or delete that column.",
                cited(name),
                cited(&self.seen[index].name),
            ))),
            None => {
                self.has_ranked_words = true;
                self.add(Label::new(name.into(), Some(rank), line), column)
            }
        }
    }

    fn add(&mut self, label: Label, column: &Column) -> Result<usize, Error> {
        if label.name.chars().nth(MAX_NAME_LENGTH).is_some() {
            return Err(Error::Table(format!(
                "Line {}: the label in {} is longer than {MAX_NAME_LENGTH} characters. Shorten it, or choose another \
                 class column.",
                label.line,
                cited(&column.name),
            )));
        }
        if self.seen.len() == MAX_LABELS {
            self.admit(column)?;
        }
        self.seen.push(label);
        Ok(self.seen.len() - 1)
    }

    /// Refuses more labels than there can be classes.
    pub fn admit(&self, column: &Column) -> Result<(), Error> {
        let Some(Label { name, line, .. }) = self.seen.get(MAX_CLASSES) else { return Ok(()) };
        let way_out = if column.is_numeric() { "Cut it into ordered bins" } else { "Merge some labels" };
        Err(Error::Table(format!(
            "Too many classes: the limit is {MAX_CLASSES}, and {} has more different labels than that (the next is {} \
             on line {line}). {way_out}, or choose another class column.",
            cited(&column.name),
            cited(name),
        )))
    }

    /// Gives the points of the label `from` to the label `into`. If there is no such label, that renames it.
    pub fn merge(&mut self, [from, into]: &[String; 2], points: &mut [Point]) -> Result<(), Error> {
        if into.chars().nth(MAX_NAME_LENGTH).is_some() {
            return Err(Error::field("merge", format!("must hold labels of at most {MAX_NAME_LENGTH} characters")));
        }
        match (self.find(from), self.find(into)) {
            (Some(from), Some(into)) if from != into => {
                self.seen.remove(from);
                for point in points {
                    let class = if point.class == from { into } else { point.class };
                    point.class = class - usize::from(class > from);
                }
            }
            (Some(from), _) => self.seen[from] = Label::new(into.clone(), self.seen[from].value, self.seen[from].line),
            (None, _) => {}
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Option<usize> {
        let exact = self.seen.iter().position(|label| label.name == name);
        exact.or_else(|| self.seen.iter().position(|label| are_alike(&label.name, name)))
    }

    /// The classes' names in order. Renumbers the classes of `points` to match.
    pub fn sorted(
        &self,
        given: Option<&[String]>,
        decimal: Mark,
        points: &mut [Point],
    ) -> Result<(Vec<String>, OrderBasis), Error> {
        let (places, names, basis) = match given {
            Some(order) => (self.places_in(order, points)?, order.to_vec(), OrderBasis::Given),
            None => {
                let names: Vec<&str> = self.seen.iter().map(|label| label.name.as_str()).collect();
                let values: Vec<_> = self.seen.iter().map(|label| label.value).collect();
                let (order, basis) = order::suggested(&names, &values, decimal);
                let mut places = vec![0; order.len()];
                for (place, &label) in order.iter().enumerate() {
                    places[label] = place;
                }
                let basis = match basis {
                    _ if self.has_ranked_words => OrderBasis::Declared,
                    _ if values.iter().all(Option::is_some) => OrderBasis::Numbers,
                    basis => basis,
                };
                (places, order.iter().map(|&label| names[label].into()).collect(), basis)
            }
        };
        for point in points {
            point.class = places[point.class];
        }
        Ok((names, basis))
    }

    fn places_in(&self, order: &[String], points: &[Point]) -> Result<Vec<usize>, Error> {
        let refuse = |problem: String| Err(Error::field("order", problem));
        if order.len() > MAX_CLASSES || order.iter().any(|entry| entry.chars().count() > MAX_NAME_LENGTH) {
            return refuse(format!("must list at most {MAX_CLASSES} labels, of at most {MAX_NAME_LENGTH} characters"));
        }
        let mut places = Vec::new();
        for (index, Label { name, .. }) in self.seen.iter().enumerate() {
            let exact = self.has_ranked_words && order.contains(name);
            let matches = |entry: &String| if exact { entry == name } else { are_alike(entry, name) };
            match order.iter().position(matches) {
                Some(place) if !order[place + 1..].iter().any(matches) => places.push(place),
                Some(_) => return refuse(format!("lists {} twice", cited(name))),
                // A label that is only declared may be left out.
                None if points.iter().all(|point| point.class != index) => places.push(0),
                None => {
                    let labels = listed(&mut self.seen.iter().map(|label| label.name.as_str()));
                    return refuse(format!("leaves out {}. It must list every label: {labels}", cited(name)));
                }
            }
        }
        Ok(places)
    }
}

fn are_alike(a: &str, b: &str) -> bool {
    let value = |text: &str| Number::parse(trimmed(text)).map(|number| number.value(Mark::Point));
    spelling_of(a) == spelling_of(b) || value(a).is_some() && value(a) == value(b)
}

/// `Low` is a slip for `low`, but short codes such as the genotypes `Aa` and `aa` differ on purpose.
fn spelling_of(label: &str) -> String {
    let plain = folded(label);
    if plain.chars().nth(2).is_some() { plain.to_lowercase() } else { plain }
}
