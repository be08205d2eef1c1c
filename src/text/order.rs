//! One sort for every list of records. Each `sort_by_key` would be compiled anew, and slow the build down.

use std::cmp::Ordering;

pub trait OrderBy<T> {
    /// A stable sort, which takes each key once.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> OrderBy<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys: Vec<K> = self.iter().map(key).collect();
            sort(keys.len(), &|a, b| keys[a].cmp(&keys[b]), &mut |a, b| self.swap(a, b));
        }
    }
}

fn sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering, swap: &mut dyn FnMut(usize, usize)) {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    // Follows each cycle of the permutation once.
    for start in 0..count {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_stable_sort() {
        for (count, step) in (0..40).flat_map(|count| (1..12).map(move |step| (count, step))) {
            let mut ordered = Vec::from_iter((0..count).map(|index| (index * step % 13, index)));
            let mut sorted = ordered.clone();
            ordered.order_by(|it| it.0);
            sorted.sort_by_key(|it| it.0);
            assert_eq!(ordered, sorted);
        }
    }
}
