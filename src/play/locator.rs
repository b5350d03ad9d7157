//! Where the player is. No position address has been watched moving on the real game, so each is tried first.

use super::logged_console::LoggedConsole;
use crate::game::ram::{PLAYER_CELL, PLAYER_X, PLAYER_Y, Ram, SPRITE_X};
use crate::level::Cell;
use crate::movie::Buttons;

pub const COLUMN_WIDTH: u8 = 16;
pub const ROW_HEIGHT: u8 = 32;
/// The pixels that a coordinate must move in a trial to be believed.
const CONVINCING: i16 = 3;
/// It covers the rest of a swing and a walk to the end of a floor.
const TRIAL_LIMIT: usize = 70;

/// The player's place in pixels. On a tile's centre it is the tile's column and row, times their sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub x: u8,
    pub y: i16,
}

impl Spot {
    /// The pixels to the right of the centre of `cell`, the short way round the screen.
    pub fn right_of(self, cell: Cell) -> i16 {
        self.x.wrapping_sub(cell.column() * COLUMN_WIDTH).cast_signed().into()
    }

    /// The pixels below the floor of `cell`.
    pub fn below(self, cell: Cell) -> i16 {
        self.y - i16::from(cell.row() * ROW_HEIGHT)
    }

    /// The direction that leads to the centre of `cell`.
    pub fn heading_for(self, cell: Cell) -> Buttons {
        match self.right_of(cell) {
            0 => Buttons::NONE,
            1.. => Buttons::LEFT,
            _ => Buttons::RIGHT,
        }
    }

    pub fn nearest_cell(self) -> Cell {
        let row = u8::try_from((self.y + i16::from(ROW_HEIGHT / 2)) / i16::from(ROW_HEIGHT)).unwrap_or(0);
        Cell::new(row, self.x.wrapping_add(COLUMN_WIDTH / 2) / COLUMN_WIDTH)
    }
}

/// One way to read one coordinate.
#[derive(Clone, Copy, Debug)]
struct Source {
    address: usize,
    read: fn(Ram) -> u8,
    /// What it reads in row or column 0.
    origin: u8,
}

impl Source {
    fn pixels(self, ram: Ram) -> u8 {
        (self.read)(ram).wrapping_sub(self.origin)
    }
}

/// The sources of one coordinate, best first.
#[derive(Clone, Copy, Debug)]
struct Axis {
    sources: [Source; 2],
    /// A trial showed that the first source follows the player.
    is_checked: bool,
}

impl Axis {
    /// Holds `buttons` on a snapshot, and puts first a source that moves by the sign of `sign`.
    fn check(&mut self, console: &LoggedConsole, buttons: Buttons, sign: i16) {
        if self.is_checked {
            return;
        }
        let moved = |source: Source, ram: Ram| {
            sign * i16::from(source.pixels(ram).wrapping_sub(source.pixels(console.ram())).cast_signed())
        };
        let mut trial = console.clone();
        // The second source must move further, so that the first has had every chance.
        let [first, second] = self.sources;
        let convinces = |ram: Ram| moved(first, ram) >= CONVINCING || moved(second, ram) >= 3 * CONVINCING;
        self.is_checked = trial.hold_until(buttons, TRIAL_LIMIT, convinces) && trial.ram().is_clock_running();
        if self.is_checked && moved(first, trial.ram()) <= 0 {
            self.sources.swap(0, 1);
        }
    }

    fn checked_address(self) -> Option<usize> {
        self.is_checked.then_some(self.sources[0].address)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Locator {
    across: Axis,
    down: Axis,
}

impl Locator {
    /// With the origins that the real game's snapshots show.
    pub fn new() -> Self {
        let axis = |sources| Axis { sources, is_checked: false };
        let by_cell = |ram: Ram| (ram.player_cell().row() * ROW_HEIGHT).wrapping_sub(ram.player_height());
        Self {
            across: axis([
                Source { address: PLAYER_X, read: |ram| ram.player_pixels().0, origin: 0 },
                Source { address: SPRITE_X, read: |ram| ram.sprite_x(), origin: COLUMN_WIDTH / 2 },
            ]),
            down: axis([
                Source { address: PLAYER_Y, read: |ram| ram.player_pixels().1, origin: ROW_HEIGHT },
                Source { address: PLAYER_CELL, read: by_cell, origin: 0 },
            ]),
        }
    }

    /// Takes the player to be in the middle of the column of `cell`.
    pub fn set_column(&mut self, ram: Ram, cell: Cell) {
        for source in &mut self.across.sources {
            source.origin = (source.read)(ram).wrapping_sub(cell.column() * COLUMN_WIDTH);
        }
    }

    /// Takes the player to be on the floor of `cell`.
    pub fn set_floor(&mut self, ram: Ram, cell: Cell) {
        // The cell and the height need no origin, and still read 0 when the intro ends.
        for source in self.down.sources.iter_mut().filter(|source| source.address == PLAYER_Y) {
            source.origin = (source.read)(ram).wrapping_sub(cell.row() * ROW_HEIGHT);
        }
    }

    pub fn spot(&self, ram: Ram) -> Spot {
        // Eight rows fill a byte exactly, so it is cut half a row above the top floor.
        let margin = ROW_HEIGHT / 2;
        let y = i16::from(self.down.sources[0].pixels(ram).wrapping_add(margin)) - i16::from(margin);
        Spot { x: self.across.sources[0].pixels(ram), y }
    }

    /// Tries a walk each way, unless one has already shown which address follows it. Returns whether one has.
    pub fn check_across(&mut self, console: &LoggedConsole) -> bool {
        self.across.check(console, Buttons::RIGHT, 1);
        self.across.check(console, Buttons::LEFT, -1);
        self.across.is_checked
    }

    /// The same for the height, with `buttons` that should now move the player up or down.
    pub fn check_down(&mut self, console: &LoggedConsole, buttons: Buttons) -> bool {
        self.down.check(console, buttons, if buttons.contains(Buttons::UP) { -1 } else { 1 });
        self.down.is_checked
    }

    /// The addresses that were seen to follow the player, across and down.
    pub fn checked_addresses(&self) -> [Option<usize>; 2] {
        [self.across.checked_address(), self.down.checked_address()]
    }
}
