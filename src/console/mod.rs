//! An NES, as the rest of the program sees it.

mod ines;
mod lockstep;
mod mirror;
mod reference;
mod search;
mod unmodelled;

pub use lockstep::{Lockstep, Parting, lockstep, lockstep_with_trace};
pub(crate) use mirror::Mirror;
pub use reference::{ReferenceCore, SCREEN_HEIGHT, SCREEN_WIDTH};
pub use search::{SearchCore, Shortcuts};
pub use unmodelled::Unmodelled;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::host::digest;
use crate::movie::{Buttons, Frame, Switch};

pub const RAM_BYTES: usize = 2048;

/// Which emulator runs a cartridge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Core {
    /// The fast core, which has no picture and no sound
    #[default]
    Search,
    /// tetanes-core
    Reference,
}

/// Whose timing the search core keeps. Emulators differ by a few cycles, which is enough to change a game's luck.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Timing {
    /// A console's, as tetanes-core has it
    #[default]
    Hardware,
    /// That of FCEUX with its default PPU
    Fceux,
}

impl Timing {
    /// As in "FCEUX's timing".
    pub(crate) fn owner(self) -> &'static str {
        if self == Self::Fceux { "FCEUX's" } else { "the hardware's" }
    }
}

/// An NTSC console with a cartridge in it.
pub trait Console: Send + Sync {
    /// Runs one frame. A program that has jammed the processor stays as it is.
    fn run_frame(&mut self, buttons: Buttons);

    /// Presses reset, or switches off and on again.
    fn switch(&mut self, switch: Switch);

    fn ram(&self) -> &[u8; RAM_BYTES];

    /// Changes a byte of RAM, for an experiment. By default a console does not allow it, and stays as it is.
    fn poke(&mut self, _address: usize, _value: u8) {}

    /// The machine's state and nothing else, as a console to go on from. It costs far less than a frame.
    fn snapshot(&self) -> Box<dyn Console>;

    /// About how much memory a snapshot takes. The default is the search core's.
    fn snapshot_bytes(&self) -> usize {
        size_of::<SearchCore>()
    }

    /// What the program did that this core does not model. The console stopped there, in the middle of a frame, and
    /// nothing moves it again.
    fn refusal(&self) -> Option<Unmodelled> {
        None
    }

    /// The host's work on this console and those that it is a snapshot of, the same on every host. A unit is about the
    /// time that the search core takes for one cycle. A console that wraps another must pass this on.
    fn work(&self) -> u64 {
        0
    }

    /// Two consoles with one hash do the same from here on. The default knows only RAM.
    fn state_hash(&self) -> u64 {
        digest(self.ram())
    }

    /// Runs a frame for each of `inputs`.
    fn run_frames(&mut self, inputs: &[Buttons]) {
        for &buttons in inputs {
            self.run_frame(buttons);
        }
    }

    /// Runs a frame of a movie.
    fn play(&mut self, frame: Frame) {
        if let Some(switch) = frame.switch {
            self.switch(switch);
        }
        self.run_frame(frame.buttons);
    }
}

impl Console for Box<dyn Console> {
    fn run_frame(&mut self, buttons: Buttons) {
        (**self).run_frame(buttons);
    }

    fn switch(&mut self, switch: Switch) {
        (**self).switch(switch);
    }

    fn ram(&self) -> &[u8; RAM_BYTES] {
        (**self).ram()
    }

    fn poke(&mut self, address: usize, value: u8) {
        (**self).poke(address, value);
    }

    fn snapshot(&self) -> Box<dyn Console> {
        (**self).snapshot()
    }

    fn snapshot_bytes(&self) -> usize {
        (**self).snapshot_bytes()
    }

    fn refusal(&self) -> Option<Unmodelled> {
        (**self).refusal()
    }

    fn work(&self) -> u64 {
        (**self).work()
    }

    fn state_hash(&self) -> u64 {
        (**self).state_hash()
    }
}

impl Clone for Box<dyn Console> {
    fn clone(&self) -> Self {
        self.snapshot()
    }
}
