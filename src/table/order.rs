//! The order that labels suggest by themselves.

use serde::Serialize;
use ts_rs::TS;

use super::number::{Mark, Number};
use super::text::{folded, place_in};

/// One scale a line, lowest first.
const SCALES: &str = include_str!("scales.txt");

/// The two ends of survey scales.
const POLES: [[&str; 2]; 7] = [
    ["disagree", "agree"],
    ["dissatisfied unsatisfied", "satisfied"],
    ["unlikely", "likely"],
    ["unimportant", "important"],
    ["unhappy", "happy"],
    ["disapprove oppose", "approve support"],
    ["negative", "positive"],
];
/// Words beside a pole, the weakest first. The empty one is the pole alone.
const STRENGTHS: &str = "slightly tendto partly somewhat rather fairly moderately mostly  very strongly definitely \
                         extremely completely totally";
const UNDECIDED: &str = "neutral neither undecided unsure uncertain notsure";

/// Words that put `under 5` before `5 to 9`, and `over 9` after `9`.
const OPEN_BELOW: [&str; 9] = ["<", "≤", "under", "below", "less", "fewer", "up to", "at most", "younger"];
const OPEN_ABOVE: [&str; 8] = [">", "≥", "+", "over", "above", "more", "at least", "older"];

/// Where the order of the classes comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum OrderBasis {
    /// [`Options::order`](super::Options::order).
    Given,
    /// The file states it: ARFF, or a results CSV.
    Declared,
    /// The labels are numbers, are numbered, or are intervals.
    Numbers,
    /// The labels are the steps of a well-known scale.
    Scale,
    /// Nothing settles it, so someone should look.
    #[default]
    Guess,
}

/// A label's place on some scale, and what breaks a tie.
type Key = (f64, i8);

/// Indices into `names` from lowest to highest. `values` holds the labels that are plain numbers.
pub(super) fn suggested(names: &[&str], values: &[Option<f64>], decimal: Mark) -> (Vec<usize>, OrderBasis) {
    let names: Vec<String> = names.iter().map(|name| folded(name).to_lowercase()).collect();
    let numbered: Vec<Option<Key>> = (names.iter().zip(values))
        .map(|(name, value)| value.map(|value| (value, 0)).or_else(|| number_in(name, decimal)))
        .collect();
    let numbering = if has_mixed_units(&names) { OrderBasis::Guess } else { OrderBasis::Numbers };

    let mut candidates = vec![(numbered, numbering)];
    for words in [names.clone(), without_shared_words(&names)] {
        let on = |place: &dyn Fn(&str) -> Option<f64>| words.iter().map(|word| Some((place(word)?, 0))).collect();
        let listed = SCALES.lines().map(|scale| on(&|word| Some(place_in(scale, word)? as f64)));
        let bipolar = POLES.iter().map(|poles| on(&|word| leaning(word, poles)));
        candidates.extend(listed.chain(bipolar).map(|keys| (keys, OrderBasis::Scale)));
    }

    // A scale that places most labels still orders those, and leaves such as "don't know" to the end.
    let placed = |keys: &[Option<Key>]| keys.iter().flatten().count();
    let best = candidates.into_iter().rev().max_by_key(|(keys, _)| placed(keys));
    let (keys, basis) = best
        .filter(|(keys, _)| 2 * placed(keys) > names.len())
        .unwrap_or_else(|| (values.iter().map(|value| value.map(|value| (value, 0))).collect(), OrderBasis::Guess));

    let mut order: Vec<usize> = (0..keys.len()).collect();
    let key = |index: usize| keys[index].unwrap_or((f64::INFINITY, 0));
    order.sort_by(|&a, &b| key(a).0.total_cmp(&key(b).0).then(key(a).1.cmp(&key(b).1)));
    let is_settled = placed(&keys) == keys.len() && order.windows(2).all(|pair| keys[pair[0]] != keys[pair[1]]);
    (order, if is_settled { basis } else { OrderBasis::Guess })
}

/// The lower end of `(5, 10]`, or else the first number in such as `2 - fair`, `grade 3`, `10-19` or `under 10`.
fn number_in(name: &str, decimal: Mark) -> Option<Key> {
    if let Some(lower) = lower_end(name) {
        // `[0, 0]` comes before `(0, 5]`.
        return Some((lower, i8::from(!name.starts_with('['))));
    }
    let (before, digits, after) = split_at_number(name)?;
    let size = Number::parse(digits)?.value(decimal);
    let is_negative = before.strip_suffix(['-', '−']).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
    let says = |words: &[&str]| words.iter().any(|word| before.contains(word) || after.ends_with(word));
    Some((if is_negative { -size } else { size }, i8::from(says(&OPEN_ABOVE)) - i8::from(says(&OPEN_BELOW))))
}

/// Of an interval as pandas or R write it.
fn lower_end(name: &str) -> Option<f64> {
    let ends = name.strip_prefix(['(', '[', ']'])?.strip_suffix([')', ']', '['])?;
    let (lower, _) = [";", ", ", ","].iter().find_map(|separator| ends.split_once(separator))?;
    lower.trim().replace(',', ".").replace('−', "-").replace('∞', "inf").parse().ok().filter(|end: &f64| !end.is_nan())
}

fn split_at_number(name: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let run = rest.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').next()?;
    let (digits, after) = rest.split_at(run.trim_end_matches(['.', ',']).len());
    Some((before, digits, after))
}

/// `6 months` is not above `1 year`, nor `b1` below `a2`. Words that punctuation sets off, as in `2 - fair`, are no unit.
fn has_mixed_units(names: &[String]) -> bool {
    let is_range_word = |word: &&str| {
        let phrases = OPEN_BELOW.iter().chain(&OPEN_ABOVE).chain(&["to and or than from"]);
        phrases.flat_map(|phrase| phrase.split(' ')).any(|known| known == *word)
    };
    let unit = |name: &'_ String| -> Option<String> {
        let (before, _, after) = split_at_number(name).filter(|_| lower_end(name).is_none())?;
        let sets_off = |c: char| "-–—=:.()_".contains(c);
        let rest = after.trim_start().strip_prefix(sets_off);
        let is_gloss = before.trim_end().ends_with(['(', '=', ':'])
            || rest.is_some_and(|rest| !rest.contains(|c: char| c.is_ascii_digit()));
        let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty() && !is_range_word(word));
        words.map(|word| word.trim_end_matches('s').into()).next().filter(|_| !is_gloss)
    };
    let units: Vec<String> = names.iter().filter_map(unit).collect();
    units.windows(2).any(|pair| pair[0] != pair[1])
}

/// `low risk` and `high risk` as `low` and `high`.
fn without_shared_words(names: &[String]) -> Vec<String> {
    fn words(name: &str) -> impl Iterator<Item = &str> {
        name.split([' ', '_', '-'])
    }
    let is_shared = |word: &str| names.iter().all(|name| words(name).any(|other| other == word));
    names.iter().map(|name| words(name).filter(|word| !is_shared(word)).collect()).collect()
}

/// How far `name` leans to the second pole: `strongly disagree` is far below zero.
fn leaning(name: &str, poles: &[&str; 2]) -> Option<f64> {
    if name.starts_with("neither") || place_in(UNDECIDED, name).is_some() {
        return Some(0.0);
    }
    poles.iter().zip([-1.0, 1.0]).find_map(|(words, side)| {
        let strength = words.split(' ').find_map(|pole| name.strip_suffix(pole).or(name.strip_prefix(pole)))?;
        Some(side * (1 + place_in(STRENGTHS, strength)?) as f64)
    })
}
