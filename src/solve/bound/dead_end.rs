//! Boards that cannot be cleared, and why.

use super::distances::Distances;
use super::errands::Errands;
use crate::level::{Cell, Cells, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    /// The player cannot get to this target, and blasts cannot finish it.
    OutOfReach(Cell),
    /// Whichever of these two is dealt with first, the other is then out of reach.
    EitherOr(Cell, Cell),
}

impl DeadEnd {
    /// Finds two errands of which neither can follow the other.
    ///
    /// One route orders all errands, so their strongly connected components must form a chain.
    pub fn between(errands: &Errands, distances: &mut Distances) -> Option<Self> {
        let all = errands.list.iter().fold(Cells::NONE, |all, errand| all | errand.cells);
        let mut reach_after =
            |cells: Cells| cells.iter().fold(Cells::NONE, |reach, cell| reach | distances.after_swing_at(cell).reach);
        for (index, first) in errands.list.iter().enumerate() {
            let after_first = reach_after(first.cells);
            if (all - after_first).is_empty() {
                continue;
            }
            for second in errands.list[..index].iter().filter(|second| (second.cells & after_first).is_empty()) {
                if (first.cells & reach_after(second.cells)).is_empty() {
                    return Some(Self::EitherOr(second.target, first.target));
                }
            }
        }
        None
    }

    /// The target that is lost, or one of the two.
    pub fn target(self) -> Cell {
        match self {
            Self::OutOfReach(target) | Self::EitherOr(_, target) => target,
        }
    }

    pub fn in_words(self, grid: &Grid) -> String {
        let named = |cell: Cell| format!("the {} at {cell}", grid[cell]);
        match self {
            Self::OutOfReach(target) => format!("{} can never be reached, and no blast can remove it", named(target)),
            Self::EitherOr(one, other) => format!(
                "{} and {} cannot both be removed: after either, the other can never be reached",
                named(one),
                named(other)
            ),
        }
    }
}
