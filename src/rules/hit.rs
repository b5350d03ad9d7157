//! What a hit does to the tiles.

use std::collections::VecDeque;

use crate::level::{Cell, Cells, Grid, Tile};

/// Hits `cell` once and lets every bomb that this lights go off. Returns the cells that blasts covered.
pub fn hit(grid: &mut Grid, cell: Cell) -> Cells {
    let mut lit = VecDeque::new();
    let mut blasted = Cells::NONE;
    strike(grid, cell, &mut lit);
    while let Some(bomb) = lit.pop_front() {
        blasted.insert(bomb);
        for onward in [Cell::left, Cell::right] {
            // The side columns are floor, so a blast never comes round to its bomb.
            let mut cell = onward(bomb);
            while carries_blast(grid[cell]) {
                blasted.insert(cell);
                strike(grid, cell, &mut lit);
                cell = onward(cell);
            }
        }
    }
    blasted
}

fn carries_blast(tile: Tile) -> bool {
    tile.is_target() || matches!(tile, Tile::Bomb | Tile::Door | Tile::Pillar)
}

fn drops(tile: Tile) -> bool {
    tile.is_target() || matches!(tile, Tile::Ladder | Tile::Bomb | Tile::Drum)
}

fn strike(grid: &mut Grid, mut cell: Cell, lit: &mut VecDeque<Cell>) {
    match grid[cell] {
        Tile::Wall(hits @ 2..) => grid[cell] = Tile::Wall(hits - 1),
        Tile::Wall(_) => grid[cell] = Tile::Floor,
        Tile::Bomb => {
            grid[cell] = Tile::Floor;
            lit.push_back(cell);
        }
        Tile::BreakableLadder => {
            grid[cell] = Tile::Floor;
            while let Some(above) = cell.above().filter(|&above| grid[above] == Tile::BreakableLadder) {
                grid[above] = Tile::Gap;
                cell = above;
            }
        }
        Tile::Pillar => {
            while let Some(above) = cell.above().filter(|&above| drops(grid[above])) {
                grid[cell] = grid[above];
                cell = above;
            }
            grid[cell] = Tile::Floor;
        }
        Tile::Gap | Tile::Floor | Tile::Ladder | Tile::Drum | Tile::Door => {}
    }
}
