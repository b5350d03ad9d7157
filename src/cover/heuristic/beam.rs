//! Beam search on bitboards: after each bomb, keep only the positions that have wasted least.

use rustc_hash::FxHashSet;

use crate::cover::board::CellIndex;
use crate::cover::prices::Prices;
use crate::cover::state::BoardState;
use crate::host::Stop;

/// Looks for a clearing of at most `budget` bombs, keeping `width` positions a bomb.
/// Positions are ranked by how far their bombs fell short of the crates' `prices`.
pub fn beam(
    start: &BoardState<'_>,
    width: usize,
    budget: usize,
    prices: &Prices<'_>,
    stop: &Stop,
) -> Option<Vec<CellIndex>> {
    let mut layer = vec![(start.clone(), 0.0, 0_u64)];
    // For each layer, the parent of each position and the bomb that led to it.
    let mut trail: Vec<Vec<(usize, CellIndex)>> = Vec::new();
    for _ in 0..budget {
        let mut children = Vec::new();
        for (parent, (state, wasted, key)) in layer.iter().enumerate() {
            if parent % 16 == 0 && stop.is_due() {
                return None;
            }
            for (cell, hits) in state.undominated_bombs() {
                let key = hits.into_iter().flatten().fold(*key, |key, hit| key ^ scramble(hit));
                children.push((wasted + prices.waste(&hits), key, parent, cell));
            }
        }
        children.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut seen = FxHashSet::default();
        let kept = children.into_iter().filter(|&(_, key, ..)| seen.insert(key)).take(width);
        let (next, links): (Vec<_>, Vec<_>) = kept
            .map(|(wasted, key, parent, cell)| {
                let mut state = layer[parent].0.clone();
                state.fire(cell);
                ((state, wasted, key), (parent, cell))
            })
            .unzip();
        layer = next;
        trail.push(links);
        if let Some(mut place) = layer.iter().position(|(state, ..)| state.standing() == 0) {
            let back = trail.iter().rev().map(|links| {
                let (parent, cell) = links[place];
                place = parent;
                cell
            });
            let mut bombs: Vec<_> = back.collect();
            bombs.reverse();
            return Some(bombs);
        }
    }
    None
}

/// A crate's share of a position's key. A collision only costs the beam a position.
fn scramble(cell: CellIndex) -> u64 {
    fastrand::Rng::with_seed(cell as u64).u64(..)
}
