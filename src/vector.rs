//! The few loops over long vectors in which the solvers spend their time, written to use vector instructions.
//!
//! The embed is optimised for size, which neither vectorises nor unrolls a loop. So the lanes are spelled out.

use wide::f64x4;

/// `f64x4::splat` and arithmetic with a plain number fill their lanes in a loop, which the embed would run.
#[inline(always)]
pub(crate) fn lanes(x: f64) -> f64x4 {
    f64x4::from_array([x, x, x, x])
}

/// `f64::max` minds NaN, and so is a function call in WebAssembly.
#[inline(always)]
pub(crate) fn larger(a: f64, b: f64) -> f64 {
    if a < b { b } else { a }
}

/// See [`larger`].
#[inline(always)]
pub(crate) fn smaller(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

#[inline]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_tail), (b, b_tail)) = (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
    let tail = a_tail.iter().zip(b_tail).fold(0.0, |sum, (a, b)| sum + a * b);
    if a.is_empty() {
        return tail;
    }
    // Separate sums, so that each addition need not wait for the one before.
    let (mut low, mut high) = (f64x4::ZERO, f64x4::ZERO);
    for ([a_low, a_high], [b_low, b_high]) in a.iter().map(halves).zip(b.iter().map(halves)) {
        low += a_low * b_low;
        high += a_high * b_high;
    }
    let [a, b, c, d] = (low + high).to_array();
    (a + b) + (c + d) + tail
}

#[inline(always)]
fn halves(block: &[f64; 8]) -> [f64x4; 2] {
    let (halves, _) = block.as_chunks();
    [f64x4::from_array(halves[0]), f64x4::from_array(halves[1])]
}

/// `sums += scale · terms`, of which `sums` may be the longer.
#[inline]
pub(crate) fn add_scaled(scale: f64, terms: &[f64], sums: &mut [f64]) {
    let ((sums, sum_tail), (terms, term_tail)) = (sums[..terms.len()].as_chunks_mut(), terms.as_chunks());
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = (f64x4::from_array(*sum) + lanes(scale) * f64x4::from_array(term)).to_array();
    }
    for (sum, term) in sum_tail.iter_mut().zip(term_tail) {
        *sum += scale * term;
    }
}

/// `sums += Σ scale · column`. Four columns share each pass, whose loads and stores would otherwise take most of the
/// time.
pub(crate) fn add_combination<'a>(columns: &[(f64, &'a [f64])], sums: &mut [f64]) {
    let (fours, rest) = columns.as_chunks();
    for &[(p, a), (q, b), (r, c), (s, d)] in fours {
        let (whole, tail) = sums.as_chunks_mut();
        let count = whole.len();
        let vectors = |column: &'a [f64]| &column.as_chunks().0[..count];
        let (a4, b4, c4, d4) = (vectors(a), vectors(b), vectors(c), vectors(d));
        for (i, sum) in whole.iter_mut().enumerate() {
            let term = |scale: f64, column: &[[f64; 4]]| lanes(scale) * f64x4::from_array(column[i]);
            *sum = (f64x4::from_array(*sum) + ((term(p, a4) + term(q, b4)) + (term(r, c4) + term(s, d4)))).to_array();
        }
        for (i, sum) in (4 * count..).zip(tail) {
            *sum += (p * a[i] + q * b[i]) + (r * c[i] + s * d[i]);
        }
    }
    rest.iter().for_each(|&(scale, column)| add_scaled(scale, column, sums));
}

/// The first index of the largest value, if that is above `floor`.
pub(crate) fn first_largest(values: &[f64], floor: f64) -> Option<usize> {
    // A block is searched only if it holds a new record, which few do.
    let (blocks, _) = values.as_chunks::<8>();
    let (mut largest, mut first) = (floor, None);
    let mut search = |start: usize, block: &[f64], largest: &mut f64| {
        for (index, &value) in (start..).zip(block) {
            if value > *largest {
                (*largest, first) = (value, Some(index));
            }
        }
    };
    for (index, block) in blocks.iter().enumerate() {
        let [low, high] = halves(block);
        if low.fast_max(high).simd_gt(lanes(largest)).any() {
            search(8 * index, block, &mut largest);
        }
    }
    search(8 * blocks.len(), &values[8 * blocks.len()..], &mut largest);
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_gives_what_a_plain_loop_gives() {
        for length in 0..40 {
            let column = |seed: usize| (0..length).map(|i| ((i * i + seed) % 11) as f64).collect::<Vec<_>>();
            let columns: Vec<Vec<f64>> = (0..7).map(column).collect();
            assert_eq!(dot(&columns[1], &columns[2]), (0..length).map(|i| columns[1][i] * columns[2][i]).sum::<f64>());

            let mut sums = vec![0.0; length];
            add_combination(&(0..7).map(|k| (k as f64, &columns[k][..])).collect::<Vec<_>>(), &mut sums);
            assert!((0..length).all(|i| sums[i] == (0..7).map(|k| k as f64 * columns[k][i]).sum::<f64>()));

            let rising: Vec<f64> = (0..length).map(|i| (i * 7 % 31) as f64).collect();
            let largest = rising.iter().copied().fold(0.0, f64::max);
            assert_eq!(first_largest(&rising, -1.0), rising.iter().position(|&value| value == largest));
            assert_eq!(first_largest(&rising, largest), None);
        }
    }
}
