//! Whether a savestate belongs to a cartridge.

use std::collections::HashSet;

use super::Rom;
use crate::console::{Console, SearchCore, Timing};
use crate::movie::savestate::Savestate;
use crate::movie::{Buttons, InitialRam, InitialState};

/// In so many frames from power-on, with Start tapped now and then, the title and a phase are both seen.
const KNOWN_FRAMES: usize = 900;
const TAP_PERIOD: usize = 150;
/// A state that was saved while the game was busy, as in loading a phase, is back in the main loop within this long.
const BUSY_FRAMES: usize = 60;

impl Rom {
    /// A savestate does not name its ROM. But frames mostly end in the main loop, and with another program's state
    /// they do not end where they do from power-on.
    pub(crate) fn may_have_saved(&self, state: &Savestate) -> bool {
        let ends = |state, frames| frame_ends(self.on_search_core(state, Timing::Fceux)?, frames);
        let Some(known) = ends(InitialRam::Pattern.into(), KNOWN_FRAMES) else { return true };
        ends(InitialState::Saved(state), BUSY_FRAMES).is_some_and(|ends| !ends.is_disjoint(&known))
    }
}

/// The addresses at which the next frames end. None if the core refuses to run them.
fn frame_ends(mut core: SearchCore, frames: usize) -> Option<HashSet<u16>> {
    let end = |frame: usize| {
        core.run_frame(if frame % TAP_PERIOD >= TAP_PERIOD - 3 { Buttons::START } else { Buttons::NONE });
        core.refusal().is_none().then(|| core.registers().pc)
    };
    (0..frames).map(end).collect()
}
