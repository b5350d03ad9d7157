//! Beam search on bitboards: after each bomb, keep only the positions that have wasted least.

use rustc_hash::FxHashSet;

use super::board::CellIndex;
use super::prices::Prices;
use super::state::BoardState;
use crate::anytime::trace_back;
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
    let mut layer = vec![(start.clone(), 0.0, 0_u64, None)];
    // For each position that was kept, that of its parent and the bomb that led to it.
    let mut trail: Vec<(Option<usize>, CellIndex)> = Vec::new();
    for _ in 0..budget {
        let mut children = Vec::new();
        for (parent, (state, wasted, key, _)) in layer.iter().enumerate() {
            if parent % 16 == 0 && stop.is_due() {
                return None;
            }
            for (cell, hits) in state.undominated_bombs() {
                let key = hits.into_iter().flatten().fold(*key, |key, hit| key ^ scramble(hit));
                children.push((wasted + prices.waste(&hits), key, parent, cell));
            }
        }
        children.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut seen, mut next) = (FxHashSet::default(), Vec::new());
        for (wasted, key, parent, cell) in children.into_iter().filter(|&(_, key, ..)| seen.insert(key)).take(width) {
            let (mut state, .., link) = layer[parent].clone();
            state.fire(cell);
            if state.standing() == 0 {
                let path = trace_back(Some((link, cell)), |(link, _)| link.map(|link| trail[link]));
                return Some(path.into_iter().map(|(_, cell)| cell).collect());
            }
            next.push((state, wasted, key, Some(trail.len())));
            trail.push((link, cell));
        }
        layer = next;
    }
    None
}

/// A crate's share of a position's key. A collision only costs the beam a position.
fn scramble(cell: CellIndex) -> u64 {
    fastrand::Rng::with_seed(cell as u64).u64(..)
}
