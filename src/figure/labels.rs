//! Numbers and names as the figure prints them.

/// `value` with `decimals` places and a true minus sign, or in exponent form if that would be long.
pub(super) fn number(value: f64, decimals: usize) -> String {
    let whole_digits = value.abs().log10().max(0.0) as usize;
    let text = if whole_digits >= 7 || decimals > 5 {
        let significant = (value.abs().log10().floor() + decimals as f64).clamp(0.0, 12.0) as usize;
        let text = format!("{value:.significant$e}");
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let digits = if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits };
        if value == 0.0 { "0".into() } else { format!("{digits}e{exponent}") }
    } else {
        format!("{value:.decimals$}")
    };
    let is_zero = text.chars().all(|character| matches!(character, '-' | '0' | '.'));
    text.replace('-', if is_zero { "" } else { "−" })
}

/// `b₁` for the first threshold.
pub(super) fn threshold_name(index: usize) -> String {
    let subscript = |digit: char| char::from_u32(0x2080 + digit.to_digit(10)?);
    "b".chars().chain((index + 1).to_string().chars().filter_map(subscript)).collect()
}

/// Round values from `low` to `high`, at least `gap` apart, with their labels.
pub(super) fn ticks(low: f64, high: f64, gap: f64) -> Vec<(f64, String)> {
    let decade = 10_f64.powi(gap.log10().floor() as i32);
    let step =
        [1.0, 2.0, 5.0].into_iter().map(|digit| digit * decade).find(|&step| step >= gap).unwrap_or(10.0 * decade);
    let decimals = (-(step.log10() + 1e-9).floor()).max(0.0) as usize;
    let values = (0..100).map(|index| ((low / step).ceil() + f64::from(index)) * step);
    values.take_while(|&value| value <= high).map(|value| (value, number(value, decimals))).collect()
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
    fn zero_has_no_sign() {
        assert_eq!(number(-0.001, 2), "0.00");
        assert_eq!(threshold_name(10), "b₁₁");
    }
}
