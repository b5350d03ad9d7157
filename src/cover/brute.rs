//! The exhaustive baseline: breadth-first search over the sets of standing crates.

use rustc_hash::FxHashSet;

use super::instance::Instance;

const MAX_BYTES: usize = 600 << 20;
/// On a larger board even one position takes too long.
const MAX_CELLS: usize = 20_000;

/// Tries every undominated bomb from every position: O(2^c) positions for c crates. Each layer
/// without a clear board raises the lower bound, so a search that is cut short still proves something.
pub fn search(instance: &Instance<'_>) {
    let Instance { start, incumbent, .. } = instance;
    let cells = start.board.cell_count();
    if cells > MAX_CELLS {
        return;
    }
    let max_positions = MAX_BYTES / (cells / 2 + 400);
    // Destroyed crates are part of the region, so the region alone tells positions apart.
    let mut seen = FxHashSet::default();
    let mut layer = vec![start.clone()];
    for bombs in 1.. {
        let mut next = Vec::new();
        for state in layer {
            if instance.is_over() || seen.len() > max_positions {
                return;
            }
            incumbent.count_nodes(1);
            for (cell, _) in state.undominated_bombs() {
                let mut child = state.clone();
                child.fire(cell);
                if child.standing == 0 {
                    return incumbent.offer(&child.bombs);
                }
                if seen.insert(child.region.clone()) {
                    next.push(child);
                }
            }
        }
        instance.prove(bombs + 1);
        layer = next;
    }
}
