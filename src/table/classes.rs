//! Labels to classes, from lowest to highest.

use unicode_normalization::UnicodeNormalization;

use super::columns::Column;
use super::number::{Mark, Number, spelled};
use super::text::{cited, listed, place_in, trimmed};
use crate::{Error, MAX_CLASSES, MAX_NAME_LENGTH, Point};

/// Labels that all come from one of these take its order.
const SCALES: [&str; 13] = [
    "none verylow lowest low lower mediumlow medium med mid middle moderate normal mediumhigh high higher upper \
     veryhigh vhigh highest critical extreme",
    "tiny verysmall small medium big large verylarge huge",
    "xxs xs s m l xl xxl",
    "terrible verybad verypoor bad poor belowaverage fair ok okay average medium aboveaverage good verygood great \
     excellent outstanding",
    "none absent healthy normal minimal mild moderate severe verysevere critical",
    "stronglydisagree disagree somewhatdisagree neutral somewhatagree agree stronglyagree",
    "verydissatisfied dissatisfied neutral satisfied verysatisfied",
    "never rarely seldom sometimes often usually always",
    "cold cool mild warm hot",
    "beginner easy medium intermediate hard advanced expert",
    "bronze silver gold platinum",
    "no false negative fail maybe neutral yes true positive pass",
    "i ii iii iv v vi",
];

struct Label {
    name: String,
    /// What it sorts by: its number, or its rank.
    value: Option<f64>,
}

/// The labels of a column, as they first appear.
#[derive(Default)]
pub(super) struct Labels {
    seen: Vec<Label>,
    /// The values are ranks that a results file gave to words.
    has_ranked_words: bool,
}

pub(super) struct Classes {
    pub names: Vec<String>,
    pub by_value: bool,
}

impl Labels {
    /// Bins, given in ascending order.
    pub fn ascending(names: Vec<String>) -> Self {
        let seen = names.into_iter().zip(0..).map(|(name, place): (_, u8)| Label { name, value: Some(place.into()) });
        Self { seen: seen.collect(), has_ranked_words: false }
    }

    /// Finds or adds a label. Numbers are one label however they are spelled.
    pub fn index_of(&mut self, cell: &str, value: Option<f64>, column: &Column, line: usize) -> Result<usize, Error> {
        match self
            .seen
            .iter()
            .position(|label| if value.is_some() { label.value == value } else { same_label(&label.name, cell) })
        {
            Some(index) => Ok(index),
            // Adding zero turns -0 into 0.
            None => self.add(value.map_or_else(|| cell.into(), |value| spelled(value + 0.0)), value, column, line),
        }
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
                self.add(name.into(), Some(rank), column, line)
            }
        }
    }

    fn add(&mut self, name: String, value: Option<f64>, column: &Column, line: usize) -> Result<usize, Error> {
        let heading = cited(&column.name);
        if name.chars().nth(MAX_NAME_LENGTH).is_some() {
            return Err(Error::Table(format!(
                "Line {line}: the label in {heading} is longer than {MAX_NAME_LENGTH} characters. Shorten it, or \
                 choose another class column."
            )));
        }
        if self.seen.len() == MAX_CLASSES {
            let way_out = if column.is_numeric() { "Cut it into ordered bins" } else { "Merge some labels" };
            return Err(Error::Table(format!(
                "Too many classes: the limit is {MAX_CLASSES}, and {heading} has more different labels than that \
                 (the next is {} on line {line}). {way_out}, or choose another class column.",
                cited(&name),
            )));
        }
        self.seen.push(Label { name, value });
        Ok(self.seen.len() - 1)
    }

    /// Puts the labels in order, and renumbers the classes of `points` to match.
    pub fn into_classes(self, order: Option<&[String]>, points: &mut [Point]) -> Result<Classes, Error> {
        let (places, names) = match order {
            Some(order) => (self.places_in(order)?, order.to_vec()),
            None => {
                let places = self.default_places();
                let mut names = vec![String::new(); places.len()];
                for (label, &place) in self.seen.iter().zip(&places) {
                    names[place].clone_from(&label.name);
                }
                (places, names)
            }
        };
        for point in points {
            point.class = places[point.class];
        }
        let by_value = order.is_none() && !self.has_ranked_words && self.seen.iter().all(|label| label.value.is_some());
        Ok(Classes { names, by_value })
    }

    /// A known scale's order, or else numbers by value and then words as they first appear.
    fn default_places(&self) -> Vec<usize> {
        let on_scale = |scale: &&str| -> Option<Vec<f64>> {
            let words = self.seen.iter().map(|label| label.value.is_none().then_some(&label.name));
            words.map(|word| Some(place_in(scale, word?)? as f64)).collect()
        };
        let by_value = || self.seen.iter().map(|label| label.value.unwrap_or(f64::INFINITY)).collect();
        let keys = SCALES.iter().find_map(on_scale).unwrap_or_else(by_value);
        (0..keys.len()).map(|i| (0..keys.len()).filter(|&j| (keys[j], j) < (keys[i], i)).count()).collect()
    }

    fn places_in(&self, order: &[String]) -> Result<Vec<usize>, Error> {
        let refuse = |problem: String| Err(Error::field("order", problem));
        if order.len() > MAX_CLASSES || order.iter().any(|entry| entry.chars().count() > MAX_NAME_LENGTH) {
            return refuse(format!("must list at most {MAX_CLASSES} labels, of at most {MAX_NAME_LENGTH} characters"));
        }
        let value = |text: &str| Number::parse(trimmed(text)).map(|number| number.value(Mark::Point));
        let alike = |a: &str, b: &str| same_label(trimmed(a), trimmed(b)) || value(a).is_some() && value(a) == value(b);
        let mut places = Vec::new();
        for Label { name, .. } in &self.seen {
            let exact = self.has_ranked_words && order.contains(name);
            let matches = |entry: &String| if exact { entry == name } else { alike(entry, name) };
            match order.iter().position(matches) {
                Some(place) if !order[place + 1..].iter().any(matches) => places.push(place),
                Some(_) => return refuse(format!("lists {} twice", cited(name))),
                None => {
                    let labels = listed(&mut self.seen.iter().map(|label| label.name.as_str()));
                    return refuse(format!("leaves out {}. It must list every label: {labels}", cited(name)));
                }
            }
        }
        Ok(places)
    }
}

/// `Low` is a slip for `low`, but short codes such as the genotypes `Aa` and `aa` differ on purpose.
fn same_label(a: &str, b: &str) -> bool {
    let same_letters = |a: &str, b: &str| a == b || a.len() > 2 && a.eq_ignore_ascii_case(b);
    // `é` may be one character, or `e` and a combining accent.
    let composed = |text: &str| text.nfc().collect::<String>();
    same_letters(a, b) || !(a.is_ascii() && b.is_ascii()) && same_letters(&composed(a), &composed(b))
}
