//! The cartridge on the emulator, played by fixed buttons. The tests of `play` run whole routes on it.

#![expect(clippy::redundant_closure_for_method_calls, reason = "a method of `Ram` is tied to one lifetime")]

mod bonus;
mod busy;
mod demolition;
mod enemies;
mod image;
mod movement;
mod prize;
mod screens;

use std::sync::LazyLock;

use super::{Alteration, CartridgeVersion, PracticeOptions, practice_cartridge};
use crate::console::{Console, SearchCore};
use crate::game::{Profile, Ram};
use crate::level::random::from_bottom_rows;
use crate::level::{Cell, Level, Rules, Tile};
use crate::movie::{Buttons, InitialRam};

const FRAME_COUNTER: usize = 0x27;
/// Longer than the intro of any level.
const INTRO_LIMIT: usize = 500;
const PLAIN: PracticeOptions =
    PracticeOptions { version: CartridgeVersion::Two, golden: false, enemies: false, alteration: None };
const GOLDEN: PracticeOptions = PracticeOptions { golden: true, ..PLAIN };
const HOSTILE: PracticeOptions = PracticeOptions { enemies: true, ..PLAIN };

const fn altered(alteration: Alteration) -> PracticeOptions {
    PracticeOptions { alteration: Some(alteration), ..PLAIN }
}

fn level(bottom_rows: &[&str]) -> Level {
    from_bottom_rows(Rules::Full, bottom_rows)
}

fn documented(bytes: &[u8; 2048]) -> Ram<'_> {
    static PROFILE: LazyLock<Profile> = LazyLock::new(Profile::default);
    Ram { bytes, profile: &PROFILE }
}

/// The documented bytes as they stand, which is what the cartridge has to get right.
impl Ram<'_> {
    fn music(self) -> u8 {
        self.bytes[0x38]
    }

    fn player_pixels(self) -> (u8, u8) {
        (self.bytes[0x309], self.bytes[0x315])
    }

    fn player_height(self) -> u8 {
        self.bytes[0x30D]
    }

    fn player_cell(self) -> Cell {
        Cell::from_number(self.bytes[0x30F])
    }

    fn coin(self) -> Option<Cell> {
        matches!(self.music(), 15 | 16).then(|| Cell::from_number(self.bytes[0x34F]))
    }

    fn is_in_phase(self) -> bool {
        self.music() == 4 && self.bytes[0x37] == 0
    }

    fn is_clock_running(self) -> bool {
        self.music() == 4 && !matches!(self.player_state(), 12..=14)
    }
}

#[derive(Clone)]
struct Game {
    emulator: SearchCore,
    may_lag: bool,
}

impl Game {
    fn at_title(levels: &[Level], options: PracticeOptions) -> Self {
        Self::power_on(&practice_cartridge(levels, options), options)
    }

    fn power_on(image: &[u8], options: PracticeOptions) -> Self {
        let mut emulator = SearchCore::power_on(image, InitialRam::Zeros).unwrap();
        for _ in 0..5 {
            emulator.run_frame(Buttons::NONE);
        }
        Self { emulator, may_lag: options.alteration == Some(Alteration::Lag) }
    }

    /// In control at the start of a level made of these rows, with floor above them.
    fn new(bottom_rows: &[&str], options: PracticeOptions) -> Self {
        let mut game = Self::at_title(&[level(bottom_rows)], options);
        game.start();
        game
    }

    /// From the title to the first frame in control.
    fn start(&mut self) -> &mut Self {
        self.hold(Buttons::START, 2).until(Buttons::NONE, INTRO_LIMIT, |ram| ram.is_clock_running());
        self
    }

    fn ram(&self) -> Ram<'_> {
        documented(self.emulator.ram())
    }

    fn tile(&self, row: u8, column: u8) -> Option<Tile> {
        self.ram().tile(Cell::new(row, column))
    }

    /// Every test also checks that no frame overruns, which would make movies depend on the emulator.
    #[track_caller]
    fn hold(&mut self, buttons: Buttons, frames: usize) -> &mut Self {
        for _ in 0..frames {
            let before = self.ram().bytes[FRAME_COUNTER];
            self.emulator.run_frame(buttons);
            assert!(self.may_lag || self.ram().bytes[FRAME_COUNTER] == before.wrapping_add(1), "a frame overran");
        }
        self
    }

    fn wait(&mut self, frames: usize) -> &mut Self {
        self.hold(Buttons::NONE, frames)
    }

    fn tap(&mut self, buttons: Buttons) -> &mut Self {
        self.hold(buttons, 1).wait(1)
    }

    /// Holds Left or Right until he has moved so far.
    #[track_caller]
    fn walk(&mut self, direction: Buttons, distance: u8) -> &mut Self {
        let from = self.ram().player_pixels().0;
        let to = if direction == Buttons::LEFT { from.wrapping_sub(distance) } else { from.wrapping_add(distance) };
        if to != from {
            self.until(direction, usize::from(distance) + 10, |ram| ram.player_pixels().0 == to);
        }
        self
    }

    /// Goes right, tapping as the recorded runner does to walk on air.
    fn tap_along(&mut self, taps: usize) -> &mut Self {
        for _ in 0..taps {
            self.hold(Buttons::RIGHT | Buttons::A, 1).hold(Buttons::RIGHT | Buttons::A | Buttons::B, 4);
            self.hold(Buttons::RIGHT, 4);
        }
        self
    }

    fn swing(&mut self) -> &mut Self {
        self.hold(Buttons::A, 1).wait(21)
    }

    /// Holds `buttons` until `is_done`, and returns the frames that it took.
    #[track_caller]
    fn until(&mut self, buttons: Buttons, limit: usize, is_done: impl Fn(Ram) -> bool) -> usize {
        let taken = (1..=limit).find(|_| is_done(self.hold(buttons, 1).ram()));
        taken.unwrap_or_else(|| panic!("not within {limit} frames; he is at {:?}", self.ram().player_pixels()))
    }
}

/// The player's coordinates in the middle of a tile.
const fn pixels(row: u8, column: u8) -> (u8, u8) {
    (column * 16, (row * 32).wrapping_add(32))
}
