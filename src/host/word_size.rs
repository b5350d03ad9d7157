//! Hashes and random choices that do not depend on the size of the host's `usize`, which is 32 bits in a browser.

use std::hash::{BuildHasher, Hash};

use fastrand::Rng;

/// A hash that can stand for a value, where equal hashes are taken for equal values. `FxHasher`'s is only a `usize`.
pub fn digest(value: impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}

/// `Rng`'s own ways to these give other results on another host.
pub trait Draw {
    /// From 0 to `count - 1`.
    fn below(&mut self, count: usize) -> usize;

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    fn mix<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|index| items.swap(index, self.below(index + 1)));
    }
}

impl Draw for Rng {
    fn below(&mut self, count: usize) -> usize {
        usize::try_from(self.u64(..count as u64)).expect("it is less than a `usize`")
    }
}
