//! Which errands a bound counts.

use itertools::Itertools;

use crate::level::{Cell, Cells};

/// Tells an optional errand from the others, on this state and on those after it.
#[derive(Clone, Copy)]
pub struct ErrandName {
    pub kind: usize,
    pub cell: Cell,
}

/// Which of the optional errands to count.
///
/// A relaxation may enter an errand at one stop and leave it from another. So an errand whose stops lie far apart can
/// serve as a tunnel, and lower the bound by more than it adds. Any selection gives a true bound.
#[derive(Clone, Copy, Default)]
pub struct Selection {
    /// Where it differs from the rule of thumb, which takes the errands with triggers close together.
    flipped: [Cells; 3],
    takes_all: bool,
}

impl Selection {
    pub const ALL: Self = Self { flipped: [Cells::NONE; 3], takes_all: true };

    pub fn flipping(mut self, ErrandName { kind, cell }: ErrandName) -> Self {
        self.flipped[kind].0 ^= Cells::only(cell).0;
        self
    }

    pub fn takes(&self, name: ErrandName, triggers: Cells) -> bool {
        let columns = triggers.iter().map(Cell::column).minmax().into_option();
        let is_compact = columns.is_some_and(|(left, right)| right - left <= 3);
        self.takes_all || is_compact != self.flipped[name.kind].contains(name.cell)
    }
}
