//! The greedy baseline: always fire the bomb that destroys most crates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::CellIndex;
use super::state::{BoardState, hit_count};
use crate::host::Stop;

/// Clears the crates that are left, and returns all bombs; ties go to the lowest row, then the lowest column.
/// Returns `None` if it is stopped, or if a crate is sealed off.
///
/// An arm hits while any crate is left within its range, so a cell's count never rises. It is
/// enough to queue cells by their last count and recount the first: O(n log n) for n cells.
pub fn greedy(mut state: BoardState<'_>, stop: &Stop) -> Option<Vec<CellIndex>> {
    let mut by_count: [BinaryHeap<Reverse<CellIndex>>; 4] = Default::default();
    let mut unqueued: Vec<CellIndex> = state.region.ones().collect();
    let mut counted = 0_usize;
    while state.standing > 0 {
        for cell in unqueued.drain(..) {
            counted += 1;
            if counted.is_multiple_of(1 << 14) && stop.is_due() {
                return None;
            }
            if let Some(queue) = hit_count(&state.hits(cell)).checked_sub(1) {
                by_count[queue].push(Reverse(cell));
            }
        }
        let queue = by_count.iter().rposition(|queue| !queue.is_empty())?;
        let Reverse(cell) = by_count[queue].pop()?;
        if hit_count(&state.hits(cell)) == queue + 1 {
            state.fire_and_explore(cell, |reached| unqueued.push(reached));
        }
        unqueued.push(cell);
    }
    Some(state.bombs)
}
