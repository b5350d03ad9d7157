//! The exhaustive baseline: breadth-first search over the sets of standing crates.

use rustc_hash::FxHashSet;

use super::board::CellIndex;
use super::instance::Instance;
use crate::anytime::trace_back;

const MAX_BYTES: usize = 600 << 20;
/// On a larger board even one position takes too long.
const MAX_CELLS: usize = 20_000;

/// Tries every undominated bomb from every position: O(2^c) positions for c crates. Each layer
/// without a clear board raises the lower bound, so a search that is cut short still proves something.
pub fn search(instance: &Instance<'_>) {
    let Instance { start, incumbent, .. } = instance;
    let cells = start.board().cell_count();
    if cells > MAX_CELLS {
        return;
    }
    let max_positions = MAX_BYTES / (cells / 2 + 400);
    // Destroyed crates are part of the region, so the region alone tells positions apart.
    let mut seen = FxHashSet::default();
    let mut trail: Vec<(Option<usize>, CellIndex)> = Vec::new();
    let mut layer = vec![(start.clone(), None)];
    for bombs in 1.. {
        let mut next = Vec::new();
        for (state, link) in layer {
            if instance.is_over() || trail.len() > max_positions {
                return;
            }
            incumbent.count_nodes(1);
            for (cell, _) in state.undominated_bombs() {
                let mut child = state.clone();
                child.fire(cell);
                if child.standing() == 0 {
                    let path = trace_back(Some((link, cell)), |(link, _)| link.map(|link| trail[link]));
                    return incumbent.offer(&path.into_iter().map(|(_, cell)| cell).collect());
                }
                if seen.insert(child.region().clone()) {
                    next.push((child, Some(trail.len())));
                    trail.push((link, cell));
                }
            }
        }
        instance.prove(bombs + 1);
        layer = next;
    }
}
