//! What the experiments share: the profile so far, levels to work in, and the values that RAM has had in play.

use std::sync::Arc;
use std::time::Duration;

use super::finding::Finding;
use crate::console::{RAM_BYTES, Timing};
use crate::game::rom::Rom;
use crate::game::sign::{Address, Codes, RamBytes, Sign};
use crate::game::{Game, Profile, with_any_prize};
use crate::host::Stop;
use crate::level::{Cell, Level, ROWS, Tricks};
use crate::movie::{Buttons, InitialRam};
use crate::play::passage::title;
use crate::play::{Effort, Entry, LoggedConsole, Task};

/// A tall ladder, a long fall and one of each thing to break, with no enemy.
const YARD: &[&str] = &["1_._________", ".H..........", ".H..........", ".H..........", ".H......L...", "_H_M3_2_L_B_"];
/// Where no level can be put in, so many of the cartridge's own phases are tried.
const OWN_PHASES: u8 = 3;
/// For getting past their enemies.
const PLAY_FRAMES: u64 = 60_000;

pub struct Lab {
    /// With the profile so far.
    pub rom: Rom,
    pub findings: Vec<Finding>,
    /// A level that is put into a copy of the ROM shows in the game.
    pub takes_levels: bool,
    /// For each address, the values that it has had while the player was in control.
    pub in_play: Vec<Codes>,
}

/// A level of these bottom rows, with gaps above.
pub fn level(rows: &[&str], prize: Option<Cell>) -> Level {
    let air = vec!["............"; usize::from(ROWS) - rows.len()];
    with_any_prize(Level::from_rows("", &[&air, rows].concat()).expect("the rows are fixed"), prize)
}

pub fn yard() -> Level {
    level(YARD, None)
}

pub fn power_on(rom: &Rom) -> Game {
    rom.start(InitialRam::Pattern, Timing::Hardware)
}

/// A few frames into a phase's intro, when its map has surely been laid out.
pub fn intro(rom: &Rom, phase: u8) -> Option<Game> {
    let intro = title::start(&LoggedConsole::new(power_on(rom)), Some(phase.into())).ok()?;
    let mut game = Game::clone(&intro);
    game.hold(Buttons::NONE, 16);
    Some(game)
}

/// RAM after each of so many frames.
pub fn record(game: &mut Game, buttons: Buttons, frames: usize) -> Vec<RamBytes> {
    (0..frames).map(|_| *game.hold(buttons, 1).ram().bytes).collect()
}

/// Whether Left and Right take the player to different places.
pub fn obeys(game: &Game, frames: usize) -> bool {
    game.clone().hold(Buttons::LEFT, frames).place.x != game.clone().hold(Buttons::RIGHT, frames).place.x
}

impl Lab {
    pub fn new(rom: Rom) -> Self {
        Self { rom, findings: Vec::new(), takes_levels: false, in_play: vec![Codes::default(); RAM_BYTES] }
    }

    pub fn profile(&mut self) -> &mut Profile {
        Arc::make_mut(&mut self.rom.profile)
    }

    /// The same game, read through the profile as it is now.
    pub fn renewed(&self, game: &Game) -> Game {
        let mut game = game.clone();
        game.profile = self.rom.profile.clone();
        game
    }

    /// A phase, with `level` in its place if the cartridge takes one.
    pub fn entry(&self, phase: u8, level: &Level) -> Option<Entry> {
        let rom = self.rom.with_level(phase, level).filter(|_| self.takes_levels);
        Entry::new(power_on(rom.as_ref().unwrap_or(&self.rom)), Some(phase.into())).ok()
    }

    /// The phases to try single moves in.
    pub fn yards(&self) -> impl Iterator<Item = Entry> {
        (1..=if self.takes_levels { 1 } else { OWN_PHASES }).filter_map(|phase| self.entry(phase, &yard()))
    }

    /// The buttons from an entry that clear its phase.
    pub fn clear(&self, entry: &Entry) -> Option<Vec<Buttons>> {
        let effort = Effort { frame_budget: Some(PLAY_FRAMES), ..Effort::new(Duration::ZERO, 2, &Stop::default()) };
        let take = entry.play(&Task::new(self.rom.rules(), Tricks::default(), &effort)).first.ok()?;
        Some(take.inputs[entry.control().frames()..].into())
    }

    /// Notes frames in which the player was in control.
    pub fn note<'a>(&mut self, frames: impl IntoIterator<Item = &'a RamBytes>) {
        for ram in frames {
            self.in_play.iter_mut().zip(ram).for_each(|(codes, &code)| codes.insert(code));
        }
    }

    /// A sign that shows in all of `frames` and has not shown in play: at the music or the player's state if there is
    /// one, and else at a byte that has had no more than `values` in play.
    pub fn sign_of(&self, frames: &[RamBytes], values: usize) -> Option<Sign> {
        let at = |address: Address| {
            let code = address.read(frames.first()?);
            let is_steady = frames.iter().all(|ram| address.read(ram) == code);
            (is_steady && !self.in_play[address.0].contains(code)).then(|| address.holding([code]))
        };
        let quiet = Address::all().filter(|address| self.in_play[address.0].iter().count() <= values);
        self.rom.profile.intro.map(|sign| sign.address).into_iter().chain(quiet).find_map(at)
    }

    /// The same sign without the codes that have shown in play.
    pub fn never_in_play(&self, Sign { address, codes }: Sign) -> Sign {
        Sign { address, codes: codes.without(self.in_play[address.0]) }
    }
}
