//! The few items with the smallest keys out of very many, in one pass and little memory.

/// The list is trimmed when it is this many times too long, so that each trim pays for many offers.
const OVERFILL: usize = 3;

#[derive(Debug)]
pub(crate) struct Shortlist {
    size: usize,
    entries: Vec<(f64, usize)>,
    /// No later key at or above this can make the list.
    cutoff: f64,
}

impl Shortlist {
    pub fn new(size: usize) -> Self {
        Self { size, entries: Vec::new(), cutoff: f64::INFINITY }
    }

    #[inline]
    pub fn offer(&mut self, key: f64, item: usize) {
        if key < self.cutoff {
            self.entries.push((key, item));
            if self.entries.len() > OVERFILL * self.size {
                self.trim();
            }
        }
    }

    /// The items, in no particular order.
    pub fn into_items(mut self) -> impl Iterator<Item = usize> {
        self.trim();
        self.entries.into_iter().map(|(_, item)| item)
    }

    /// The items, smallest key first.
    pub fn into_sorted(mut self) -> impl Iterator<Item = usize> {
        self.trim();
        self.entries.sort_unstable_by(by_key);
        self.into_items()
    }

    fn trim(&mut self) {
        if self.entries.len() > self.size {
            self.cutoff = self.entries.select_nth_unstable_by(self.size, by_key).1.0;
            self.entries.truncate(self.size);
        }
    }
}

fn by_key(a: &(f64, usize), b: &(f64, usize)) -> std::cmp::Ordering {
    a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_smallest_keys() {
        let mut list = Shortlist::new(3);
        (0..101).for_each(|item| list.offer((item * 37 % 101) as f64, item * 37 % 101));
        assert_eq!(list.into_sorted().collect::<Vec<_>>(), [0, 1, 2]);
    }
}
