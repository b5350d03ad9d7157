//! What a savestate does not say, found by running on from it: whether it is this cartridge's, and where the game is.

use std::collections::HashSet;

use super::Rom;
use crate::console::{Console, SearchCore, Timing};
use crate::game::{Game, Observer, Ram, Stage};
use crate::movie::savestate::Savestate;
use crate::movie::{Buttons, InitialRam, InitialState};

const PROGRAM_START: u16 = 0x8000;
const BRK: u8 = 0x00;
const START_UP_FRAMES: usize = 10;
/// In so many frames after those, with Start tapped now and then, the title and a phase are both seen.
const KNOWN_FRAMES: usize = 900;
const TAP_PERIOD: usize = 150;
/// A state that was saved while the game was busy, as in loading a phase, is back in the main loop within this long.
const BUSY_FRAMES: usize = 60;
/// The results of a phase are shown for no longer.
const RESULT_FRAMES: usize = 900;

impl Rom {
    /// Before the first frame.
    pub(crate) fn observer(&self, state: InitialState) -> Observer {
        let InitialState::Saved(saved) = state else { return Observer::default() };
        let ram = Ram { bytes: &saved.ram, profile: &self.profile };
        let observer = Observer::resumed(ram);
        // The results of a phase may look like the title, but the game goes on from them by itself.
        let goes_on = |core| {
            let has_walls = |game: &Game<SearchCore>| game.stage == Stage::Intro || game.ram().shows_bonus_stage();
            let is_inside = |game: &Game<SearchCore>| has_walls(game) && !game.ram().shows(self.profile.outside);
            Game::new(core, self.profile.clone()).until(Buttons::NONE, RESULT_FRAMES, is_inside).is_some()
        };
        if observer.stage == Stage::Outside && self.on_search_core(state, Timing::Fceux).is_some_and(goes_on) {
            return Observer::resumed_at(Stage::Cleared, ram);
        }
        observer
    }

    /// A state of this program is in its main loop, or gets there without what another's soon comes to: an address
    /// outside the ROM, a `BRK`, or the start-up code with the NMI already on.
    pub(crate) fn may_have_saved(&self, state: &Savestate) -> bool {
        let core = |state| self.on_search_core(state, Timing::Fceux);
        let fresh = || core(InitialRam::Pattern.into());
        let Some((main_loop, start_up)) = fresh().and_then(main_loop).zip(fresh().and_then(|mut it| it.trace_frame()))
        else {
            return true;
        };
        let start_up: HashSet<_> = start_up.into_iter().filter(|_| state.ppu.has_nmi_on()).collect();
        let opcode = |address: u16| address.checked_sub(PROGRAM_START).map(|at| self.program()[usize::from(at)]);
        let is_astray = |address: &u16| opcode(*address).is_none_or(|it| it == BRK) || start_up.contains(address);
        let mut saved = core(InitialState::Saved(state));
        let mut addresses = (0..BUSY_FRAMES).map_while(|_| saved.as_mut()?.trace_frame()).flatten();
        addresses.find(|it| main_loop.contains(it) || is_astray(it)).is_some_and(|it| main_loop.contains(&it))
    }
}

/// The addresses at which frames end after the start-up. None if the core refuses to run them.
fn main_loop(mut core: SearchCore) -> Option<HashSet<u16>> {
    core.run_frames(&[Buttons::NONE; START_UP_FRAMES]);
    let end = |frame: usize| {
        core.run_frame(if frame % TAP_PERIOD >= TAP_PERIOD - 3 { Buttons::START } else { Buttons::NONE });
        core.refusal().is_none().then(|| core.registers().pc)
    };
    (0..KNOWN_FRAMES).map(end).collect()
}
