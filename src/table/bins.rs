//! Cuts numbers into ordered bins of about equal counts.

use super::classes::Labels;
use super::columns::Column;
use super::number::spelled;
use super::text::cited;
use crate::{Error, MAX_CLASSES, Point};

pub(super) fn check(count: usize, column: &Column) -> Result<(), Error> {
    if !(2..=MAX_CLASSES).contains(&count) {
        return Err(Error::field("bins", format!("must be a whole number from 2 to {MAX_CLASSES}")));
    }
    if !column.is_numeric() {
        return Err(Error::field("bins", format!("needs a class column of numbers, unlike {}", cited(&column.name))));
    }
    Ok(())
}

/// Gives each point the bin of its value. Equal values share a bin, so with few values there are fewer bins.
pub(super) fn cut(values: &[f64], count: usize, points: &mut [Point]) -> Labels {
    let ranges = ranges(values, count);
    for (point, &value) in points.iter_mut().zip(values) {
        point.class = ranges.partition_point(|&[_, highest]| highest < value);
    }
    Labels::ascending(names(&ranges))
}

/// The lowest and highest value in each bin.
fn ranges(values: &[f64], count: usize) -> Vec<[f64; 2]> {
    let mut sorted: Vec<f64> = values.iter().map(|value| value + 0.0).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let run_ends: Vec<usize> = (1..=sorted.len()).filter(|&end| sorted.get(end) != Some(&sorted[end - 1])).collect();

    let (mut ranges, mut start, mut first_run) = (Vec::new(), 0, 0);
    for bins_left in (1..=count.min(run_ends.len())).rev() {
        let ideal_end = start + (sorted.len() - start + bins_left / 2) / bins_left;
        // Each later bin needs a run of its own.
        let allowed = first_run..=run_ends.len() - bins_left;
        let last_run = allowed.min_by_key(|&run| run_ends[run].abs_diff(ideal_end)).unwrap_or(first_run);
        ranges.push([sorted[start], sorted[run_ends[last_run] - 1]]);
        (start, first_run) = (run_ends[last_run], last_run + 1);
    }
    ranges
}

/// Such as `3.5 to 7.25`, with two decimals or as many more as keep the ends apart.
fn names(ranges: &[[f64; 2]]) -> Vec<String> {
    let rounded = |value: f64, scale: Option<f64>| match scale {
        Some(scale) if value.fract() != 0.0 => (value * scale).round() / scale + 0.0,
        _ => value,
    };
    let keeps_apart = |&scale: &f64| {
        let mut neighbours = ranges.as_flattened().windows(2);
        neighbours.all(|pair| pair[0] == pair[1] || rounded(pair[0], Some(scale)) < rounded(pair[1], Some(scale)))
    };
    let scale = (2..12).map(|decimals| 10f64.powi(decimals)).find(keeps_apart);
    let name = |range: &[f64; 2]| {
        let [lowest, highest] = range.map(|end| spelled(rounded(end, scale)));
        if lowest == highest { lowest } else { format!("{lowest} to {highest}") }
    };
    ranges.iter().map(name).collect()
}
