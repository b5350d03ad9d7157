//! What a hit does to the tiles.

use std::collections::VecDeque;
use std::iter::successors;

use super::timing::Effects;
use super::waves::{self, Met};
use super::{Model, Physics};
use crate::level::{Cell, Cells, Grid, Tile};

/// One hit, and every bomb that it sets off. Frames count from the strike.
pub struct Impact {
    physics: Physics,
    effects: Effects,
    /// The tiles when it is all over.
    pub grid: Grid,
    /// The cells that blasts covered, bombs included.
    pub blasted: Cells,
    /// When the last hit on a target comes.
    pub duration: u32,
    /// The ladders, pillars and dropping tiles that give way, each with the last frame in which it can be relied on.
    giving_way: Vec<(Cell, u32)>,
    /// The same for the bombs that blasts light, which would knock him down.
    lit: Vec<(Cell, u32)>,
}

impl Impact {
    pub fn new(model: &Model, grid: Grid, cell: Cell) -> Self {
        let (physics, effects, (giving_way, lit)) = (model.physics(), model.delays().effects, Default::default());
        let mut impact = Self { physics, effects, grid, blasted: Cells::NONE, duration: 0, giving_way, lit };
        match impact.strike(cell, 0) {
            Met::Bomb if physics.is_timed => waves::spread(&effects, cell, |cell, frame| impact.blast(cell, frame)),
            Met::Bomb => impact.go_off_in_turn(cell),
            _ => return impact,
        }
        impact.blasted.insert(cell);
        impact
    }

    /// None if it does not change where the player can go.
    pub fn last_deadline(&self) -> Option<u32> {
        self.giving_way.iter().map(|&(_, frame)| frame).max()
    }

    /// The last frame in which he can rely on `cell` being as it is in `before`; none if it stays so.
    pub fn deadline(&self, before: &Grid, cell: Cell) -> Option<u32> {
        let bearer = cell.below().filter(|&below| before[cell] == Tile::Gap && before[below] != Tile::Bomb);
        let deadlines =
            self.giving_way.iter().chain(&self.lit).filter(|&&(other, _)| other == cell || Some(other) == bearer);
        deadlines.map(|&(_, frame)| frame).min()
    }

    /// Each bomb's blast runs its whole course, left and then right, before the next bomb goes off.
    fn go_off_in_turn(&mut self, first: Cell) {
        let mut lit = VecDeque::from([first]);
        while let Some(bomb) = lit.pop_front() {
            for onward in [Cell::left, Cell::right] {
                // The side columns are floor, so a blast never comes round to its bomb.
                let mut cell = onward(bomb);
                while let met @ (Met::Bomb | Met::Pillar | Met::Ladder | Met::Other) = self.blast(cell, 0) {
                    lit.extend((met == Met::Bomb).then_some(cell));
                    cell = onward(cell);
                }
            }
        }
    }

    fn blast(&mut self, cell: Cell, frame: u32) -> Met {
        let met = self.strike(cell, frame);
        self.blasted |= Cells::only(cell).only_if(met != Met::Nothing);
        self.lit.extend((met == Met::Bomb).then_some((cell, frame + self.effects.bomb_grace)));
        met
    }

    fn strike(&mut self, cell: Cell, frame: u32) -> Met {
        match self.grid[cell] {
            Tile::Wall(hits) => {
                self.grid[cell] = if hits > 1 { Tile::Wall(hits - 1) } else { Tile::Floor };
                self.duration = self.duration.max(frame);
            }
            Tile::BreakableLadder => {
                self.fell(cell, frame);
                return Met::Ladder;
            }
            Tile::Door => {}
            Tile::Bomb => {
                self.grid[cell] = Tile::Floor;
                return Met::Bomb;
            }
            Tile::Pillar => {
                self.let_down(cell, frame);
                return Met::Pillar;
            }
            Tile::Gap | Tile::Floor | Tile::Ladder | Tile::Drum => return Met::Nothing,
        }
        Met::Other
    }

    /// The lowest tile that falls becomes floor, and the others gaps.
    fn fell(&mut self, hit: Cell, frame: u32) {
        let rung = |cell: Option<Cell>| cell.filter(|&cell| self.grid[cell] == Tile::BreakableLadder);
        let downwards = successors(Some(hit), |cell| rung(cell.below()).filter(|_| self.physics.fells_whole_ladders));
        let lowest = downwards.last().unwrap_or(hit);
        for cell in successors(Some(lowest), |cell| rung(cell.above())).collect::<Vec<_>>() {
            let frame = frame + self.effects.crumble * u32::from(cell.row().abs_diff(hit.row()));
            self.grid[cell] = if cell == lowest { Tile::Floor } else { Tile::Gap };
            self.duration = self.duration.max(frame);
            self.giving_way.push((cell, frame + self.effects.ladder_grace));
        }
    }

    fn let_down(&mut self, pillar: Cell, frame: u32) {
        let mut cell = pillar;
        while let Some(above) = cell.above().filter(|&above| drops(self.grid[above])) {
            self.grid[cell] = self.grid[above];
            self.giving_way.extend([cell, above].map(|cell| (cell, frame + self.effects.pillar_grace)));
            if self.physics.drops_one_tile {
                self.grid[above] = Tile::Gap;
                return;
            }
            cell = above;
        }
        self.grid[cell] = Tile::Floor;
    }
}

fn drops(tile: Tile) -> bool {
    tile.is_target() || matches!(tile, Tile::Ladder | Tile::Bomb | Tile::Drum)
}
