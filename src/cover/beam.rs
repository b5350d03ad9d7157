//! Beam search on bitboards: after each bomb, keep only the positions that have wasted least.

use rustc_hash::FxHashSet;

use super::board::CellIndex;
use super::instance::Instance;
use super::prices::Prices;

/// Looks for a shorter clearing, keeping `width` positions a bomb.
/// Positions are ranked by how far their bombs fell short of the crates' `prices`.
pub fn beam(Instance { start, incumbent, stop, .. }: &Instance<'_>, width: usize, prices: &Prices<'_>) {
    let mut layer = vec![(start.clone(), 0.0, 0_u64)];
    for _ in 1..incumbent.cost() {
        let mut children = Vec::new();
        for (parent, (state, wasted, key)) in layer.iter().enumerate() {
            if parent % 16 == 0 && stop.is_due() {
                return;
            }
            for (cell, hits) in state.undominated_bombs() {
                let key = hits.into_iter().flatten().fold(*key, |key, hit| key ^ scramble(hit));
                children.push((wasted + prices.waste(&hits), key, parent, cell));
            }
        }
        children.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut seen, mut next) = (FxHashSet::default(), Vec::new());
        for (wasted, key, parent, cell) in children.into_iter().filter(|&(_, key, ..)| seen.insert(key)).take(width) {
            let mut state = layer[parent].0.clone();
            state.fire(cell);
            if state.standing == 0 {
                return incumbent.offer(&state.bombs);
            }
            next.push((state, wasted, key));
        }
        layer = next;
    }
}

/// A crate's share of a position's key. A collision only costs the beam a position.
fn scramble(cell: CellIndex) -> u64 {
    fastrand::Rng::with_seed(cell as u64).u64(..)
}
