//! All that is believed about a cartridge. Its default is what is documented of the real game.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::level_table::LevelTable;
use super::sign::{Address, Coordinate, Sign};
use crate::level::{CostOverrides, Enemy, Hammer, PLAYER_MARK, ROW_HEIGHT, Tile};
use crate::movie::Buttons;
use crate::rules::PixelCosts;

/// The mark of a map byte that is no known tile, as in an animation.
const CHANGING: u8 = b'?';

/// Where a cartridge keeps its state, what the codes there mean, and how it answers the pad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// A byte a cell.
    pub map: Address,
    /// For each of those bytes, its tile's mark in a level file.
    pub tiles: Vec<u8>,
    /// Eight pairs of a figure's code and its first cell.
    pub starts: Address,
    /// Each such code, with its mark in a level file.
    pub figures: Vec<(u8, char)>,
    /// It counts from 0.
    pub phase: Address,
    pub lives: Option<Address>,
    pub golden_hammer: Sign,

    /// Together they show an intro.
    pub intro: [Sign; 2],
    /// The title screen, or a demo.
    pub outside: Sign,
    /// The intro has ended, and the phase has yet to begin.
    pub starting: Sign,
    /// The player is not in control.
    pub waiting: Sign,
    pub paused: Sign,
    pub dying: Sign,
    /// It counts only once no target is left.
    pub cleared: Sign,

    /// The player's place in pixels.
    pub across: Coordinate,
    pub down: Coordinate,
    pub climbing: Sign,
    pub swing_button: Buttons,
    /// It changes with every swing.
    pub swing_count: Option<Address>,
    /// It shows from a swing's first frame. It is needed only where the count comes late.
    pub swinging: Sign,
    pub enemies: Enemies,
    /// All that is kept about the player and the enemies.
    pub figure_bytes: Range<usize>,

    pub title: Title,
    pub pause: Option<Pause>,
    /// The game moves on to the next stage only on every so many frames.
    pub frame_rule: usize,
    pub prize: Option<Prize>,
    /// In a bonus stage, the cell that hides the coin.
    pub coin: Option<Address>,
    pub level_table: LevelTable,
    /// The frames of a step's walk, a row's climb and fall, and a swing with each hammer, where they were measured.
    pub costs: [Option<u32>; 5],
    /// The fastest way of each move, with the plain hammer and with the golden one.
    pub pixel_costs: [Option<PixelCosts>; 2],
    /// Pillars and drums do what the `game` rules say, and not only what the `full` rules do.
    pub has_game_pillars: bool,
}

/// Spike and six other enemies, each in a slot of the same shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enemies {
    /// Spike's is the first.
    pub slots: [Address; 7],
    /// Their addresses count from a slot's.
    pub absent: Sign,
    pub across: Coordinate,
    pub down: Coordinate,
}

/// The buttons are bits as in a movie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Title {
    /// The buttons that choose the next phase, and the one before it; 0 if none does.
    pub next: u8,
    pub previous: u8,
    /// The frames for which a tap is held, and then let go.
    pub tap_frames: usize,
    /// The most frames from Start to the intro.
    pub start_frames: usize,
}

/// Start pauses and resumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    /// The fewest frames from one press to the other.
    pub shortest: usize,
    pub shortens_intro: bool,
}

/// The golden hammer appears if the prize bomb takes the swing numbered `bomb` among those at bombs' cells, while the
/// count of all swings leaves `remainder` when divided by `period`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prize {
    pub cell: Address,
    /// One more than the swings at bombs so far, or 0 once there is no prize.
    pub bomb_count: Address,
    pub bomb: u8,
    pub period: u8,
    pub remainder: u8,
}

impl Default for Profile {
    fn default() -> Self {
        let (music, state, row) = (Address(0x38), Address(0x300), ROW_HEIGHT);
        let enemies = [Enemy::RedChaser, Enemy::PurpleChaser, Enemy::Wanderer, Enemy::Foreman].map(Enemy::mark);
        Self {
            map: Address(0x500),
            tiles: (0..=u8::MAX).map(|byte| documented_tile(byte).map_or(CHANGING, |tile| tile.mark() as u8)).collect(),
            starts: Address(0x70),
            figures: (0xB..=0xF).zip(enemies.into_iter().chain([PLAYER_MARK])).collect(),
            phase: Address(0x92),
            lives: Some(Address(0x90)),
            golden_hammer: Address(0x5C).holding([1]),
            intro: [music.holding([4]), state.holding([12])],
            outside: Address(0x37).holding(1..=u8::MAX),
            starting: Sign::NEVER,
            waiting: state.holding(12..=14),
            paused: music.holding([11]),
            dying: state.holding([14]),
            cleared: music.holding((0..=u8::MAX).filter(|code| ![4, 11].contains(code))),
            across: Coordinate::at(Address(0x309), 0),
            down: Coordinate::at(Address(0x315), row),
            climbing: state.holding([2]),
            swing_button: Buttons::A,
            swing_count: Some(Address(0x5D)),
            swinging: Sign::NEVER,
            enemies: Enemies {
                slots: [0x320, 0x340, 0x358, 0x370, 0x388, 0x3A0, 0x3B8].map(Address),
                absent: Address(0).holding([13, 255]),
                across: Coordinate::at(Address(0x09), 0),
                down: Coordinate::at(Address(0x15), row),
            },
            figure_bytes: 0x300..0x3E0,
            title: Title { next: 1, previous: 2, tap_frames: 3, start_frames: 900 },
            pause: Some(Pause { shortest: 2, shortens_intro: true }),
            frame_rule: 11,
            prize: Some(Prize { cell: Address(0x441), bomb_count: Address(0x440), bomb: 3, period: 8, remainder: 0 }),
            coin: Some(Address(0x34F)),
            level_table: LevelTable::default(),
            costs: [None; 5],
            pixel_costs: [None; 2],
            has_game_pillars: true,
        }
    }
}

fn documented_tile(byte: u8) -> Option<Tile> {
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

impl Profile {
    /// The music that is documented for a cleared phase.
    pub fn fanfare() -> Sign {
        Self::default().cleared.address.holding([6, 7])
    }

    /// The tile for a byte of the map, or none for one that is still changing.
    pub fn tile(&self, byte: u8) -> Option<Tile> {
        // The search asks this for every changed cell of every frame.
        static BY_MARK: std::sync::LazyLock<[Option<Tile>; 256]> =
            std::sync::LazyLock::new(|| std::array::from_fn(|mark| Tile::from_mark(mark.to_le_bytes()[0].into())));
        BY_MARK[usize::from(*self.tiles.get(usize::from(byte))?)]
    }

    /// The costs that were measured, with those of `given` in their place.
    pub fn costs(&self, hammer: Hammer, given: CostOverrides) -> CostOverrides {
        let [walk, climb, fall, plain, golden] = self.costs;
        let measured = [walk, climb, fall, if hammer == Hammer::Golden { golden } else { plain }, None];
        CostOverrides::from_values(std::array::from_fn(|kind| given.values()[kind].or(measured[kind])))
    }
}
