//! States that cannot be cleared, and why.

use super::distances::Distances;
use super::errands::Errands;
use super::needs::Need;
use super::relaxation::Relaxation;
use crate::level::{Cell, Cells, Grid};
use crate::solve::state::{Domain, SearchState};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    /// The player cannot get to this target, and blasts cannot finish it.
    OutOfReach(Cell),
    /// Whichever of these two is dealt with first, the other is then out of reach.
    EitherOr(Cell, Cell),
    /// Whichever target is left for last, some other cuts him off from it. These are one such last and other.
    NoLast(Cell, Cell),
}

impl DeadEnd {
    /// Finds two errands of which neither can follow the other.
    ///
    /// One route orders all errands, so their strongly connected components must form a chain.
    pub fn between(errands: &Errands, distances: &Distances) -> Option<Self> {
        let reach_after =
            |cells: Cells| cells.iter().fold(Cells::NONE, |reach, cell| reach | distances.after_swing_at(cell).reach);
        for (index, first) in errands.list.iter().enumerate() {
            let after_first = reach_after(first.cells);
            if (errands.cells - after_first).is_empty() {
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

    /// Looks for an order of the targets backwards, from the last.
    ///
    /// After a target falls the player must still get to the last one, on ladders that fall later. So keep adding the
    /// targets from which he can get there on the ladders of those added. Adding one never hurts, so if this stops
    /// short for every choice of the last, there is no order.
    pub fn without_last(domain: &Domain, state: &SearchState, relaxation: &Relaxation, needs: &[Need]) -> Option<Self> {
        let pending = || needs.iter().rev().filter(|need| need.unaided.takes_a_visit);
        // He may run ahead of a blast, and so climb a ladder after the swing that fells it.
        let is_outrun = |need: &Need| domain.physics.is_timed && !need.triggers.is_empty();
        let doomed = pending().filter(|need| !is_outrun(need)).fold(Cells::NONE, |ladders, need| ladders | need.ladder);
        let lasting = relaxation.drops.places_of((state.ladders | state.breakable) - doomed);
        let (mut ruled_out, mut example) = (Cells::NONE, None);
        // Falls lead down, so the lowest targets are the likeliest to be last.
        for last in pending() {
            if ruled_out.contains(last.target) {
                continue;
            }
            let (mut onward, mut ladders) = (last.scenes(), lasting);
            loop {
                onward = relaxation.ground.leading_to(domain, onward, ladders);
                let added = pending().filter(|need| !(need.scenes() & onward).is_empty());
                let more = lasting | relaxation.drops.places_of(added.fold(Cells::NONE, |all, need| all | need.ladder));
                if std::mem::replace(&mut ladders, more) == more {
                    break;
                }
            }
            let cut_off = pending().find(|need| (need.scenes() & onward).is_empty())?;
            example = Some(Self::NoLast(last.target, cut_off.target));
            // As the last, any of these would get no further.
            ruled_out |= pending().filter(|need| (need.scenes() - onward).is_empty()).map(|need| need.target).collect();
        }
        example
    }

    /// The target that is lost, or one of the two.
    pub fn target(self) -> Cell {
        match self {
            Self::OutOfReach(target) | Self::EitherOr(_, target) | Self::NoLast(target, _) => target,
        }
    }

    /// The targets that [`in_words`](Self::in_words) names.
    pub fn cells(self) -> Cells {
        match self {
            Self::OutOfReach(target) => Cells::only(target),
            Self::EitherOr(one, other) | Self::NoLast(one, other) => Cells::only(one) | Cells::only(other),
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
            Self::NoLast(last, other) => format!(
                "no target can be left for last: for example, {} is out of reach once {} and the others are gone",
                named(last),
                named(other)
            ),
        }
    }
}
