//! One sort for every list whose sorting takes no time to speak of. Each use of the standard one is 2 kB of the embed.

use std::cmp::Ordering;

/// Sorts by `compare`, keeping equals in their order.
pub(crate) fn sort_by<T: Copy>(items: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    let order = order_of(items.len(), &|a, b| compare(&items[a], &items[b]));
    *items = order.into_iter().map(|index| items[index]).collect();
}

#[inline(never)]
fn order_of(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}
