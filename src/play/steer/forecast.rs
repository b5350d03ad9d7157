//! The changes of the map that the rules predict and RAM has yet to show.
//!
//! In the rules a swing does everything at once. In play a fuse burns and tiles pass through animations, while the
//! player walks on.

use crate::game::Ram;
use crate::host::digest;
use crate::level::{Cell, Cells, Grid, Tile};

/// How long a swing's effects may stand still before they count as all there will be. It is about four fuses.
const PATIENCE: u16 = 150;

/// The effects of one swing.
#[derive(Clone, Copy)]
struct Awaited {
    cells: Cells,
    /// The bomb that the swing lit, and all that its blast will light.
    fuse: Cells,
    bombs: Cells,
    /// A hash of the cells' tiles, and the frames for which it has not changed.
    tiles: u64,
    quiet: u16,
}

#[derive(Clone, Default)]
pub struct Forecast {
    awaited: Vec<Awaited>,
    /// Cells that were still changing when patience ran out. The rules are taken at their word for these.
    pub unreadable: Cells,
}

/// The cells that a swing changes, or passes through on the way.
pub fn touched(before: &Grid, after: &Grid, hit: Cell) -> Cells {
    // A stack of equal tiles moves without changing its middle.
    let down_to_the_hit =
        |cell: Cell| (cell.row()..=hit.row().max(cell.row())).map(move |row| Cell::new(row, cell.column()));
    Cell::all().filter(|&cell| before[cell] != after[cell]).flat_map(down_to_the_hit).collect()
}

fn hash_tiles(ram: Ram, cells: Cells) -> u64 {
    cells.iter().fold(0, |earlier, cell| digest((earlier, cell, ram.tile(cell))))
}

impl Forecast {
    /// Whatever RAM does not show as `expected` is taken to be under way.
    pub fn towards(ram: Ram, expected: &Grid) -> Self {
        let awaited = Awaited {
            cells: ram.unlike(expected, !Cells::NONE),
            fuse: Cells::NONE,
            bombs: Cells::NONE,
            tiles: 0,
            quiet: 0,
        };
        Self { awaited: vec![awaited], unreadable: Cells::NONE }
    }

    pub fn expect(&mut self, before: &Grid, after: &Grid, hit: Cell) {
        let fuse = Cells::only(hit).only_if(before[hit] == Tile::Bomb);
        let bombs = before.cells_where(|tile| tile == Tile::Bomb) & after.cells_where(|tile| tile == Tile::Floor);
        self.awaited.push(Awaited { cells: touched(before, after, hit), fuse, bombs, tiles: 0, quiet: 0 });
    }

    /// Takes in one more frame.
    pub fn observe(&mut self, ram: Ram, expected: &Grid) {
        // A blast may have to queue behind an earlier one, so it is not overdue while that still runs.
        let mut is_busy = false;
        self.awaited.retain_mut(|awaited| {
            let tiles = hash_tiles(ram, awaited.cells);
            is_busy |= tiles != awaited.tiles;
            awaited.quiet = if is_busy { 0 } else { awaited.quiet + 1 };
            awaited.tiles = tiles;
            let late = ram.unlike(expected, awaited.cells);
            if awaited.quiet >= PATIENCE {
                self.unreadable |= late.iter().filter(|&cell| ram.tile(cell).is_none()).collect();
            }
            !late.is_empty() && awaited.quiet < PATIENCE
        });
    }

    pub fn is_settled(&self) -> bool {
        self.awaited.is_empty()
    }

    /// The cells that earlier swings may still change.
    fn pending(&self) -> Cells {
        self.awaited.iter().fold(Cells::NONE, |cells, awaited| cells | awaited.cells)
    }

    /// Those of them that do not show their last tile yet.
    pub fn late(&self, ram: Ram, expected: &Grid) -> Cells {
        ram.unlike(expected, self.pending())
    }

    /// The lit bombs that have not gone off.
    pub fn fuses(&self, ram: Ram, expected: &Grid) -> Cells {
        let lit = self
            .awaited
            .iter()
            .flat_map(|it| it.fuse.iter().chain(it.bombs.iter().filter(|&cell| ram.tile(cell).is_none())));
        ram.unlike(expected, lit.collect())
    }

    /// The cells that show another tile than expected, and have no more time to change.
    pub fn contradicted(&self, ram: Ram, expected: &Grid) -> Cells {
        ram.unlike(expected, !self.pending()).iter().filter(|&cell| ram.tile(cell).is_some()).collect()
    }
}
