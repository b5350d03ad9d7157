//! What one frame's RAM says about the game, read through a profile.

use super::profile::Profile;
use super::sign::{Address, Coordinate, RamBytes, Sign};
use crate::level::{CELLS, COLUMNS, Cell, Cells, Enemy, Grid, Hammer, Level, PLAYER_MARK, Pixel, ROWS, Tile};

/// A view of RAM. Any bytes are welcome: outside a phase the answers only mean nothing.
#[derive(Clone, Copy)]
pub struct Ram<'a> {
    pub bytes: &'a RamBytes,
    pub profile: &'a Profile,
}

impl<'a> Ram<'a> {
    pub fn shows(self, sign: Sign) -> bool {
        sign.shows(self.bytes)
    }

    pub fn map_bytes(self) -> &'a [u8; CELLS] {
        self.bytes.get(self.profile.map.0..).and_then(<[u8]>::first_chunk).unwrap_or(&[0; CELLS])
    }

    pub fn map_byte(self, cell: Cell) -> u8 {
        self.map_bytes()[cell.index()]
    }

    /// The tile at `cell`, unless it is still changing.
    pub fn tile(self, cell: Cell) -> Option<Tile> {
        self.profile.tile(self.map_byte(cell))
    }

    /// A tile that is still changing stands here as floor.
    pub fn grid(self) -> Grid {
        Grid::from_fn(|cell| self.tile(cell).unwrap_or(Tile::Floor))
    }

    /// The cells whose byte is no known tile, as in an animation.
    pub fn changing(self) -> Cells {
        Cell::all().filter(|&cell| self.tile(cell).is_none()).collect()
    }

    /// Those of `cells` that it does not show as expected.
    pub fn unlike(self, expected: &Grid, cells: Cells) -> Cells {
        cells.iter().filter(|&cell| self.tile(cell) != Some(expected[cell])).collect()
    }

    /// The mark of each figure, and where it started this phase.
    fn figures(self) -> impl Iterator<Item = (char, Cell)> {
        (0..8).filter_map(move |pair| {
            let [code, cell] = [0, 1].map(|byte| self.profile.starts.plus(2 * pair + byte).read(self.bytes));
            let &(_, mark) = self.profile.figures.iter().find(|figure| figure.0 == code)?;
            (cell < ROWS * COLUMNS).then(|| (mark, Cell::from_number(cell)))
        })
    }

    /// Where the player started this phase.
    pub fn start(self) -> Option<Cell> {
        self.figures().find(|&(mark, _)| mark == PLAYER_MARK).map(|(_, cell)| cell)
    }

    /// The phase as a level with its prize, if RAM shows one with every start still on floor, as at its beginning.
    pub fn level(self) -> Option<Level> {
        self.level_from(self.start().filter(|_| self.changing().is_empty())?)
    }

    /// What is left of the phase, as a level that starts on the floor at `player`. The enemies are where they started.
    pub fn level_from(self, player: Cell) -> Option<Level> {
        let (grid, enemies) = (self.grid(), || self.figures().filter(|figure| figure.0 != PLAYER_MARK));
        let mark = |cell: Cell| match (grid[cell], enemies().find(|figure| figure.1 == cell)) {
            (Tile::Floor, _) if cell == player => PLAYER_MARK,
            (Tile::Floor, Some((mark, _))) => mark,
            (tile, _) => tile.mark(),
        };
        let row = |row| (0..COLUMNS).map(|column| mark(Cell::new(row, column))).collect::<String>();
        let level = Level::from_rows(&format!("Phase {}", self.phase()), &(0..ROWS).map(row).collect::<Vec<_>>());
        level.ok().map(|level| with_any_prize(level, self.prize_bomb()))
    }

    /// Its walls go right round the screen, and a phase has none in the side columns.
    pub(super) fn shows_bonus_stage(self) -> bool {
        self.grid().targets().iter().any(Cell::is_side)
    }

    /// The phase being played, from 1.
    pub fn phase(self) -> u16 {
        u16::from(self.profile.phase.read(self.bytes)) + 1
    }

    pub fn has_golden_hammer(self) -> bool {
        self.shows(self.profile.golden_hammer)
    }

    pub fn hammer(self) -> Hammer {
        if self.has_golden_hammer() { Hammer::Golden } else { Hammer::Plain }
    }

    pub fn lives(self) -> Option<u8> {
        self.profile.lives.map(|lives| lives.read(self.bytes))
    }

    /// What the player is doing, as a code that means nothing outside this cartridge.
    pub fn player_state(self) -> u8 {
        self.profile.climbing.address.read(self.bytes)
    }

    /// All that is kept about the player.
    pub fn player_bytes(&self) -> &[u8] {
        let all = self.figure_bytes();
        all.get(..self.profile.enemies.slots[0].0.saturating_sub(self.profile.figure_bytes.start)).unwrap_or(all)
    }

    /// All that is kept about the player and the enemies.
    pub fn figure_bytes(self) -> &'a [u8] {
        self.bytes.get(self.profile.figure_bytes.clone()).unwrap_or_default()
    }

    pub fn is_climbing(self) -> bool {
        self.shows(self.profile.climbing)
    }

    pub fn is_paused(self) -> bool {
        self.shows(self.profile.paused)
    }

    pub fn shows_intro(self) -> bool {
        self.profile.intro.iter().all(|&sign| self.shows(sign)) && !self.shows(self.profile.outside)
    }

    pub(super) fn player(self) -> Pixel {
        Pixel::wrapped(self.profile.across.read(self.bytes), self.profile.down.read(self.bytes))
    }

    /// Spike first, and then the other enemies. An empty slot holds none, wherever its coordinates lie.
    pub fn enemies(self) -> [Option<Pixel>; 7] {
        let enemies = &self.profile.enemies;
        enemies.slots.map(|Address(slot)| {
            let read = |Coordinate { terms, origin }| {
                Coordinate { terms: terms.map(|(field, factor): (Address, i8)| (field.plus(slot), factor)), origin }
                    .read(self.bytes)
            };
            let is_absent = enemies.absent.codes.contains(enemies.absent.address.plus(slot).read(self.bytes));
            (!is_absent).then(|| Pixel::wrapped(read(enemies.across), read(enemies.down)))
        })
    }

    /// Where Spike is, if this phase has him.
    pub fn foreman(self) -> Option<Pixel> {
        self.enemies()[0].filter(|_| self.figures().any(|(mark, _)| mark == Enemy::Foreman.mark()))
    }

    /// The swings at bombs' cells that are left until the prize, that one included. None if there is no prize.
    pub fn bombs_to_prize(self) -> Option<u8> {
        let prize = self.profile.prize?;
        prize.bomb.checked_sub(prize.bomb_count.read(self.bytes).checked_sub(1)?)
    }

    /// The bomb that hides a prize, unless the phase has none or it has been lost.
    pub fn prize_bomb(self) -> Option<Cell> {
        self.bombs_to_prize().and(self.profile.prize).map(|prize| Cell::from_number(prize.cell.read(self.bytes)))
    }
}

/// A cell that holds no bomb is no prize.
pub fn with_any_prize(level: Level, prize: Option<Cell>) -> Level {
    prize.and_then(|cell| level.clone().with_prize(cell).ok()).unwrap_or(level)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn real_snapshots_show_their_level_start_hammer_prize_and_enemies() {
        let Some(folder) = crate::optional::reference_data("phases") else { return };
        let (results, mut prizes) = (fs::read_to_string(folder.join("results.tsv")).unwrap(), Vec::new());
        for line in results.lines().skip(1) {
            let phase: u16 = line.split('\t').next().unwrap().parse().unwrap();
            let file = |extension| folder.join(format!("phase{phase:03}.{extension}"));
            let bytes = &fs::read(file("ram")).unwrap().try_into().unwrap();
            let ram = Ram { bytes, profile: &Profile::default() };
            let level: Level = fs::read_to_string(file("ron")).unwrap().parse().unwrap();

            assert_eq!(ram.level().unwrap().rows(), level.rows(), "phase {phase}");
            assert_eq!((ram.phase(), ram.player(), ram.changing()), (phase, Pixel::at(level.start()), Cells::NONE));
            assert_eq!(ram.has_golden_hammer(), line.contains("golden"), "phase {phase}");
            assert!(ram.shows_intro() && !ram.is_paused());
            let shown: Cells = ram.enemies().into_iter().flatten().map(Pixel::nearest_cell).collect();
            assert_eq!(shown, level.enemies().iter().map(|&(cell, _)| cell).collect(), "phase {phase}");
            prizes.extend(ram.level().unwrap().prize());
        }
        assert_eq!((prizes.len(), prizes[0]), (33, Cell::new(4, 11)));
    }

    #[test]
    fn an_unknown_byte_is_a_tile_still_changing() {
        let mut bytes = [0; 2048];
        bytes[0x542..0x546].copy_from_slice(&[0xA2, 0x90, 0x77, 0x0A]);
        let ram = Ram { bytes: &bytes, profile: &Profile::default() };
        assert_eq!([2, 5].map(|column| ram.grid()[Cell::new(4, column)]), [Tile::Wall(2), Tile::Gap]);
        assert_eq!(ram.changing(), [Cell::new(4, 3), Cell::new(4, 4)].into_iter().collect());
        assert!(ram.level().is_none());
    }
}
