//! The rules: a board in play, the player's region, and what a bomb destroys.

use super::bitboard::{Bitboard, after, before};
use super::board::{Board, CellIndex, Direction, Range, Square};

/// The crate that each arm of a blast destroys, in the order of [`Direction::ALL`].
pub type Hits = [Option<CellIndex>; 4];

/// A board on which some bombs have gone off.
#[derive(Clone)]
pub struct BoardState<'a> {
    pub board: &'a Board,
    pub range: Range,
    /// Walls and standing crates. An arm along a row ends at the next bit.
    obstacles: Bitboard,
    /// The same, stored column by column, for the arms that go up and down.
    obstacles_by_column: Bitboard,
    /// The cells that the player can walk to.
    pub region: Bitboard,
    /// How many crates are left.
    pub standing: usize,
    /// Those that have destroyed something, in firing order.
    pub bombs: Vec<CellIndex>,
}

impl<'a> BoardState<'a> {
    pub fn new(board: &'a Board, range: Range) -> Self {
        let [obstacles, obstacles_by_column, region] = [(); 3].map(|()| Bitboard::with_capacity(board.cell_count()));
        let standing = board.crate_count();
        let mut state = Self { board, range, obstacles, obstacles_by_column, region, standing, bombs: Vec::new() };
        for cell in (0..board.cell_count()).filter(|&cell| board.square(cell) != Square::Empty) {
            state.obstacles.insert(cell);
            state.obstacles_by_column.insert(state.transposed(cell));
        }
        state.spread(board.start(), &mut |_| ());
        state
    }

    pub fn has_crate(&self, cell: CellIndex) -> bool {
        self.board.square(cell) == Square::Crate && self.obstacles.contains(cell)
    }

    /// What a bomb on `cell` would destroy, if the player could get there.
    pub fn hits(&self, cell: CellIndex) -> Hits {
        let turned = self.transposed(cell);
        let (up, down) =
            (turned - before(&self.obstacles_by_column, turned), after(&self.obstacles_by_column, turned) - turned);
        let (left, right) = (before(&self.obstacles, cell), after(&self.obstacles, cell));
        let hit = |distance: usize, end: CellIndex| {
            (distance <= self.range.cells() && self.board.square(end) == Square::Crate).then_some(end)
        };
        [
            hit(up, cell - up * self.board.stride()),
            hit(down, cell + down * self.board.stride()),
            hit(cell - left, left),
            hit(right - cell, right),
        ]
    }

    /// The last cell that one arm of a bomb on `cell` would cover.
    pub fn arm_end(&self, cell: CellIndex, direction: Direction) -> CellIndex {
        self.hits(cell)[direction as usize]
            .or_else(|| self.board.arm(cell, direction, self.range).last())
            .unwrap_or(cell)
    }

    /// Sets off a bomb on a cell of the region.
    pub fn fire(&mut self, cell: CellIndex) -> Hits {
        self.fire_and_explore(cell, |_| ())
    }

    /// Like [`Self::fire`], and tells `reached` of each cell that joins the region.
    pub fn fire_and_explore(&mut self, cell: CellIndex, mut reached: impl FnMut(CellIndex)) -> Hits {
        debug_assert!(self.region.contains(cell));
        let hits = self.hits(cell);
        self.bombs.extend((hit_count(&hits) > 0).then_some(cell));
        for hit in hits.into_iter().flatten() {
            self.obstacles.remove(hit);
            self.obstacles_by_column.remove(self.transposed(hit));
            self.standing -= 1;
            // The arm that hit it is a way there, so a destroyed crate always joins the region.
            self.spread(hit, &mut reached);
        }
        hits
    }

    /// The bombs worth trying next. Having fewer crates never hurts, so a bomb is left out when
    /// another destroys all that it does.
    pub fn undominated_bombs(&self) -> Vec<(CellIndex, Hits)> {
        let mut bombs: Vec<_> =
            (self.region.ones()).map(|cell| (cell, self.hits(cell))).filter(|(_, hits)| hit_count(hits) > 0).collect();
        bombs.sort_by_key(|(_, hits)| 4 - hit_count(hits));
        let mut kept: Vec<(CellIndex, Hits)> = Vec::new();
        for (cell, hits) in bombs {
            let within = |other: &Hits| hits.iter().all(|hit| hit.is_none() || other.contains(hit));
            if !kept.iter().any(|(_, other)| within(other)) {
                kept.push((cell, hits));
            }
        }
        kept
    }

    fn spread(&mut self, from: CellIndex, reached: &mut impl FnMut(CellIndex)) {
        self.board.flood(from, |cell| {
            let new = !self.obstacles.contains(cell) && !self.region.put(cell);
            if new {
                reached(cell);
            }
            new
        });
    }

    fn transposed(&self, cell: CellIndex) -> usize {
        let stride = self.board.stride();
        cell % stride * (self.board.rows() + 2) + cell / stride
    }
}

pub fn hit_count(hits: &Hits) -> usize {
    hits.iter().flatten().count()
}
