//! What the console's RAM says about the game. Both cartridges keep their state at these addresses.

use std::ops::Range;

use crate::console::RAM_BYTES;
use crate::level::{CELLS, COLUMNS, ROWS};
use crate::level::{Cell, Cells, Enemy, Grid, Level, PLAYER_MARK, Tile};

const OUT_OF_PHASE: usize = 0x37;
const MUSIC: usize = 0x38;
const GOLDEN_HAMMER: usize = 0x5C;
const SWINGS: usize = 0x5D;
const TITLE_SELECTION: usize = 0x60;
const STARTS: Range<usize> = 0x70..0x80;
const LIVES: usize = 0x90;
const PHASE: usize = 0x92;
pub const SPRITE_X: usize = 0x20B;
const PLAYER_STATE: usize = 0x300;
pub const PLAYER_X: usize = 0x309;
const PLAYER_HEIGHT: usize = 0x30D;
pub const PLAYER_CELL: usize = 0x30F;
pub const PLAYER_Y: usize = 0x315;
/// From the player's bytes to the foreman's, which are laid out alike.
const TO_FOREMAN: usize = 0x20;
/// The player, the foreman and the other enemies.
const FIGURES: Range<usize> = PLAYER_STATE..0x3E0;
const FIRST_ENEMY: usize = 0x340;
const ENEMY_BYTES: usize = 0x18;
const COIN: usize = 0x34F;
const BOMBS_HIT: usize = 0x440;
const PRIZE_BOMB: usize = 0x441;
const MAP: usize = 0x500;

const PHASE_MUSIC: u8 = 4;
const CLIMBING_STATE: u8 = 2;
const PAUSE_MUSIC: u8 = 11;
const INTRO_STATE: u8 = 12;
const PLAYER_KIND: u8 = 0xF;

/// A view of RAM. Any bytes are welcome: outside a phase the answers only mean nothing.
#[derive(Clone, Copy)]
pub struct Ram<'a>(pub &'a [u8; RAM_BYTES]);

/// The tiles as RAM shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// A tile that is still changing stands here as floor.
    pub grid: Grid,
    /// The cells whose byte is not a known tile, as in an animation.
    pub changing: Cells,
}

/// The tile for a byte of the map, or none for a tile that is still changing.
pub fn tile_of(byte: u8) -> Option<Tile> {
    Some(match (byte, byte >> 4, byte & 0xF) {
        (0x00 | 0x02 | 0x03 | 0x10 | 0x30 | 0x50, ..) => Tile::Floor,
        (0x01, ..) => Tile::Ladder,
        (0x08, ..) => Tile::Drum,
        (0x09 | 0x0A, ..) => Tile::Gap,
        (0xB1, ..) => Tile::Bomb,
        (0xD1, ..) => Tile::BreakableLadder,
        (0xE1, ..) => Tile::Door,
        (0xF1, ..) => Tile::Pillar,
        (_, 0x9 | 0xA | 0xC, hits @ 1..=3) => Tile::Wall(hits),
        _ => return None,
    })
}

impl<'a> Ram<'a> {
    pub fn map_bytes(self) -> &'a [u8; CELLS] {
        self.0[MAP..].first_chunk().expect("the map lies within RAM")
    }

    /// All that is kept about the player and the enemies.
    pub fn figure_bytes(self) -> &'a [u8] {
        &self.0[FIGURES]
    }

    /// As [`player_pixels`](Self::player_pixels), for the foreman and six enemies. One that is not there is at 0, 0.
    pub fn enemy_pixels(self) -> [(u8, u8); 7] {
        std::array::from_fn(|enemy| {
            let offset =
                enemy.checked_sub(1).map_or(TO_FOREMAN, |other| FIRST_ENEMY - PLAYER_STATE + other * ENEMY_BYTES);
            (self.0[PLAYER_X + offset], self.0[PLAYER_Y + offset])
        })
    }

    pub fn map_byte(self, cell: Cell) -> u8 {
        self.0[MAP + cell.index()]
    }

    /// The tile at `cell`, unless it is still changing.
    pub fn tile(self, cell: Cell) -> Option<Tile> {
        tile_of(self.map_byte(cell))
    }

    pub fn map(self) -> Map {
        Map {
            grid: Grid::from_fn(|cell| self.tile(cell).unwrap_or(Tile::Floor)),
            changing: Cell::all().filter(|&cell| self.tile(cell).is_none()).collect(),
        }
    }

    /// The kind and the start of each figure.
    fn figures(self) -> impl Iterator<Item = (u8, Cell)> {
        let pairs = self.0[STARTS].chunks_exact(2).filter(|pair| pair[1] < ROWS * COLUMNS);
        pairs.map(|pair| (pair[0], Cell::from_number(pair[1])))
    }

    /// Where the player started this phase.
    pub fn start(self) -> Option<Cell> {
        self.figures().find(|&(kind, _)| kind == PLAYER_KIND).map(|(_, cell)| cell)
    }

    /// Where the enemies started this phase.
    pub fn enemies(self) -> Vec<(Cell, Enemy)> {
        let enemy = |kind| match kind {
            0xB => Some(Enemy::RedChaser),
            0xC => Some(Enemy::PurpleChaser),
            0xD => Some(Enemy::Wanderer),
            0xE => Some(Enemy::Foreman),
            _ => None,
        };
        self.figures().filter_map(|(kind, cell)| Some((cell, enemy(kind)?))).collect()
    }

    /// The phase as a level, if RAM shows one with every start still on floor, as at its beginning.
    pub fn level(self) -> Option<Level> {
        let (start, enemies) = (self.start()?, self.enemies());
        let mark = |cell: Cell| match (self.tile(cell)?, enemies.iter().find(|(place, _)| *place == cell)) {
            (Tile::Floor, _) if cell == start => Some(PLAYER_MARK),
            (Tile::Floor, Some((_, enemy))) => Some(enemy.mark()),
            (tile, _) => Some(tile.mark()),
        };
        let row = |row| (0..COLUMNS).map(|column| mark(Cell::new(row, column))).collect::<Option<String>>();
        let rows = (0..ROWS).map(row).collect::<Option<Vec<_>>>()?;
        Level::from_rows(&format!("Phase {}", self.phase()), &rows).ok()
    }

    /// The phase being played, from 1.
    pub fn phase(self) -> u16 {
        u16::from(self.0[PHASE]) + 1
    }

    /// The phase that the title screen offers, from 1.
    pub fn selected_phase(self) -> u16 {
        u16::from(self.0[TITLE_SELECTION]) + 1
    }

    pub fn has_golden_hammer(self) -> bool {
        self.0[GOLDEN_HAMMER] == 1
    }

    pub fn lives(self) -> u8 {
        self.0[LIVES]
    }

    pub fn music(self) -> u8 {
        self.0[MUSIC]
    }

    pub fn player_state(self) -> u8 {
        self.0[PLAYER_STATE]
    }

    /// The player's X and Y in pixels. A column is 16 wide, a row is 32 high, Y grows downwards, and both wrap.
    pub fn player_pixels(self) -> (u8, u8) {
        (self.0[PLAYER_X], self.0[PLAYER_Y])
    }

    /// The player's cell as the game keeps it. It is 0 during the intro.
    pub fn player_cell(self) -> Cell {
        Cell::from_number(self.0[PLAYER_CELL])
    }

    /// The player's pixels above the floor of his cell.
    pub fn player_height(self) -> u8 {
        self.0[PLAYER_HEIGHT]
    }

    /// The X of one of the player's sprites.
    pub fn sprite_x(self) -> u8 {
        self.0[SPRITE_X]
    }

    /// The row nearest to the foreman, if this phase has one.
    pub fn foreman_row(self) -> Option<u8> {
        let (x, y) = (self.0[PLAYER_X + TO_FOREMAN], self.0[PLAYER_Y + TO_FOREMAN]);
        let is_present = (x, y) != (0, 0) && self.enemies().iter().any(|&(_, enemy)| enemy == Enemy::Foreman);
        is_present.then_some(y.wrapping_sub(16) / 32)
    }

    /// A count of swings, which does not start at zero.
    pub fn swings(self) -> u8 {
        self.0[SWINGS]
    }

    /// Rises with the first swings at bombs in a phase that has a prize, and falls to 0 when the prize is lost.
    pub fn bombs_hit(self) -> u8 {
        self.0[BOMBS_HIT]
    }

    /// The bomb that hides a prize, unless the phase has none or it has been lost.
    pub fn prize_bomb(self) -> Option<Cell> {
        (self.bombs_hit() != 0).then(|| Cell::from_number(self.0[PRIZE_BOMB]))
    }

    /// In a bonus stage, the wall that hides the coin.
    pub fn coin(self) -> Option<Cell> {
        self.is_bonus_stage().then(|| Cell::from_number(self.0[COIN]))
    }

    /// Whether the music of a pause plays. Practice cartridge 1 has none.
    pub fn is_paused(self) -> bool {
        self.music() == PAUSE_MUSIC
    }

    /// Whether a phase is on, its intro included.
    pub fn is_in_phase(self) -> bool {
        self.music() == PHASE_MUSIC && self.0[OUT_OF_PHASE] == 0
    }

    pub fn is_in_intro(self) -> bool {
        self.is_in_phase() && self.player_state() == INTRO_STATE
    }

    /// Whether this frame counts towards a run's time: the phase's music plays and the player is in control.
    pub fn is_clock_running(self) -> bool {
        self.music() == PHASE_MUSIC && !matches!(self.player_state(), INTRO_STATE..=14)
    }

    /// Whether the music of a cleared phase plays.
    pub fn is_cleared(self) -> bool {
        matches!(self.music(), 6 | 7)
    }

    /// Whether `phase`, which was being played with `lives`, has been cleared.
    pub fn has_cleared(self, phase: u16, lives: u8) -> bool {
        self.is_cleared() || self.is_bonus_stage() || (self.phase() == phase + 1 && self.lives() >= lives)
    }

    pub fn is_climbing(self) -> bool {
        self.player_state() == CLIMBING_STATE
    }

    pub fn is_bonus_stage(self) -> bool {
        matches!(self.music(), 15 | 16)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn real_snapshots_show_their_level_start_and_hammer() {
        let Some(folder) = crate::optional::reference_data("phases") else { return };
        let results = fs::read_to_string(folder.join("results.tsv")).unwrap();
        let mut seen = 0;
        for line in results.lines().skip(1) {
            let phase: u16 = line.split('\t').next().unwrap().parse().unwrap();
            let file = |extension| folder.join(format!("phase{phase:03}.{extension}"));
            let bytes = fs::read(file("ram")).unwrap().try_into().unwrap();
            let ram = Ram(&bytes);
            let level: Level = fs::read_to_string(file("ron")).unwrap().parse().unwrap();
            assert_eq!(ram.level().unwrap().rows(), level.rows(), "phase {phase}");
            assert_eq!(ram.map(), Map { grid: level.grid().clone(), changing: Cells::NONE });
            assert_eq!((ram.phase(), ram.start()), (phase, Some(level.start())));
            assert_eq!(ram.has_golden_hammer(), line.contains("golden"), "phase {phase}");
            assert_eq!(ram.player_pixels(), (level.start().column() * 16, (level.start().row() + 1) % 8 * 32));
            assert!(ram.prize_bomb().is_none_or(|cell| level.grid()[cell] == Tile::Bomb), "phase {phase}");
            assert!(!ram.is_paused() && ram.coin().is_none());
            assert!(ram.is_in_intro() && !ram.is_clock_running() && !ram.is_cleared());
            seen += 1;
        }
        assert!(seen >= 80);
    }

    #[test]
    fn an_unknown_byte_is_a_tile_still_changing() {
        let mut bytes = [0; RAM_BYTES];
        bytes[MAP + 0x42..MAP + 0x46].copy_from_slice(&[0xA2, 0x90, 0x77, 0x0A]);
        let map = Ram(&bytes).map();
        assert_eq!((map.grid[Cell::new(4, 2)], map.grid[Cell::new(4, 5)]), (Tile::Wall(2), Tile::Gap));
        assert_eq!(map.changing, [Cell::new(4, 3), Cell::new(4, 4)].into_iter().collect());
        assert!(Ram(&bytes).level().is_none());
    }
}
