//! Numbers and names as the figure prints them.

/// From this size up, plain digits are longer than an exponent.
const LARGE: f64 = 1e7;
/// Below this size, so are leading zeros.
const SMALL: f64 = 1e-4;

/// `value` with `decimals` places and a true minus sign, or in exponent form if that would be long.
pub(super) fn number(value: f64, decimals: usize) -> String {
    written(value, decimals as i32, needs_exponent(value.abs(), decimals as i32))
}

fn needs_exponent(size: f64, decimals: i32) -> bool {
    size >= LARGE || size < SMALL && decimals > 5
}

/// With negative `decimals`, the last digits before the point are taken to be zeros.
fn written(value: f64, decimals: i32, with_exponent: bool) -> String {
    let text = if !with_exponent {
        format!("{value:.*}", decimals.max(0) as usize)
    } else if value == 0.0 {
        "0".into()
    } else {
        let significant = (value.abs().log10().floor() + f64::from(decimals)).clamp(0.0, 15.0) as usize;
        let text = format!("{value:.significant$e}");
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let digits = if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits };
        format!("{digits}e{exponent}")
    };
    let is_zero = text.chars().all(|character| matches!(character, '-' | '0' | '.'));
    text.replace('-', if is_zero { "" } else { "−" })
}

/// `b₁` for the first threshold.
pub(super) fn threshold_name(index: usize) -> String {
    let subscript = |digit: char| char::from_u32(0x2080 + digit.to_digit(10)?);
    "b".chars().chain((index + 1).to_string().chars().filter_map(subscript)).collect()
}

/// Round values from `low` to `high`, at least `gap` apart, with their labels, all in one notation.
pub(super) fn ticks(low: f64, high: f64, gap: f64) -> Vec<(f64, String)> {
    let decade = 10_f64.powi(gap.log10().floor() as i32);
    let step =
        [1.0, 2.0, 5.0].into_iter().map(|digit| digit * decade).find(|&step| step >= gap).unwrap_or(10.0 * decade);
    let decimals = -(step.log10() + 1e-9).floor() as i32;
    let with_exponent = needs_exponent(low.abs().max(high.abs()), decimals);
    let values = (0..100).map(|index| ((low / step).ceil() + f64::from(index)) * step);
    values.take_while(|&value| value <= high).map(|value| (value, written(value, decimals, with_exponent))).collect()
}

/// [`ticks`] for labels that stand side by side: further apart if a character that is `letter` wide needs it.
pub(super) fn ticks_in_a_row(low: f64, high: f64, mut gap: f64, letter: f64) -> Vec<(f64, String)> {
    loop {
        let found = ticks(low, high, gap);
        let needed = found.iter().map(|(_, label)| (label.chars().count() + 2) as f64 * letter).fold(0.0, f64::max);
        if needed <= gap {
            return found;
        }
        gap = needed;
    }
}

/// At most `length` characters.
pub(super) fn shortened(name: &str, length: usize) -> String {
    if name.chars().count() > length { name.chars().take(length - 1).chain(['…']).collect() } else { name.into() }
}

/// Lines of at most `length` characters, broken at spaces.
pub(super) fn wrapped(text: &str, length: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < length) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_at_every_scale() {
        let labels = |low, high, gap| ticks(low, high, gap).into_iter().map(|tick| tick.1).collect::<Vec<_>>();
        assert_eq!(labels(-0.25, 0.25, 0.15), ["−0.2", "0.0", "0.2"]);
        assert_eq!(labels(1900.0, 4100.0, 900.0), ["2000", "3000", "4000"]);
        assert_eq!(labels(-1e-7, 2.5e-6, 0.9e-6), ["0", "1e−6", "2e−6"]);
        assert_eq!(labels(0.9e9, 2.1e9, 0.4e9), ["1e9", "1.5e9", "2e9"]);
    }

    #[test]
    fn at_deep_zoom_labels_are_plain_distinct_and_apart() {
        assert_eq!(ticks(19.9999989, 20.0000011, 0.9e-6)[1].1, "20.000000");
        for centre in [0.0, 20.0, -3.7, 4321.0, 2.5e9] {
            for pixel in (-12..6).map(|power| 3.0 * 10_f64.powi(power) * f64::max(1.0, centre / 10.0)) {
                let found = ticks_in_a_row(centre - 400.0 * pixel, centre + 400.0 * pixel, 62.0 * pixel, 7.0 * pixel);
                assert!(found.len() >= 2, "{centre} at {pixel}");
                for pair in found.windows(2) {
                    let letters = pair[0].1.chars().count().max(pair[1].1.chars().count());
                    assert!(pair[0].1 != pair[1].1 && pair[1].0 - pair[0].0 > letters as f64 * 7.0 * pixel, "{pair:?}");
                    assert!(!pair[0].1.ends_with("e0") && !pair[0].1.ends_with("e1"), "{pair:?}");
                }
            }
        }
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!(number(-0.001, 2), "0.00");
        assert_eq!(threshold_name(10), "b₁₁");
    }
}
