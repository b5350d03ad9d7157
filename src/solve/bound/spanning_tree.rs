//! The minimum spanning tree bound of the published method.

use super::Bounder;
use super::scale::FAR;
use super::stages::StageId;
use crate::level::{Cell, Cells};

impl Bounder {
    /// The bound in frames, and the edges of a tree over the player and the errands.
    ///
    /// A route holds a path from the player through all errands. Its first edge is no shorter than the way to the nearest
    /// one. The rest spans the errands, and each of its edges is no shorter than the shorter direction between their
    /// closest stops, so it weighs no less than their minimum spanning tree. Prim's algorithm, O(n²).
    pub fn spanning_tree(&mut self) -> (u32, Vec<(Cell, Cell)>) {
        let (distances, player) = (self.stages.prepared(StageId::OPEN, self.errands.cells), self.survey.state.player);
        let from_player = &distances.leaving(player, None).units;
        let link_to = |cells: Cells| {
            cells.iter().map(|cell| (from_player[cell.index()], player, cell)).fold((FAR + 1, player, player), Ord::min)
        };
        let mut outside: Vec<_> =
            self.errands.list.iter().map(|errand| (errand.cells, link_to(errand.cells))).collect();
        let (mut weight, mut edges) = (0, Vec::with_capacity(outside.len()));
        while let Some(next) = (0..outside.len()).min_by_key(|&index| outside[index].1) {
            let (joined, (units, from, to)) = outside.swap_remove(next);
            weight += i32::from(units);
            edges.push((from, to));
            for (cells, link) in &mut outside {
                if edges.len() == 1 {
                    // The player leaves his place once, so it has no second edge.
                    link.0 = FAR + 1;
                }
                for (inner, outer) in joined.iter().flat_map(|inner| cells.iter().map(move |outer| (inner, outer))) {
                    let out = distances.after_swing_at(inner).units[outer.index()];
                    let back = distances.after_swing_at(outer).units[inner.index()];
                    *link = (*link).min((out.min(back), inner, outer));
                }
            }
        }
        (self.stationary_frames() + self.scale.to_frames(weight), edges)
    }
}
