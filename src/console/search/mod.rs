//! The search core: an NES with no picture and no sound, whose RAM equals the reference core's after every frame.
//! `docs/cores.md` says what it models and how it is fast.

#![expect(
    clippy::inline_always,
    reason = "each opcode has to compile to one piece, whatever the level of optimisation"
)]

/// Lets the tests see that their random programs reach a path.
macro_rules! reached {
    ($($case:tt)+) => {
        #[cfg(test)]
        {
            use $crate::console::search::tests::coverage;
            coverage::note(coverage::Case::$($case)+);
        }
    };
}

mod apu;
mod burst;
mod burst_bus;
mod bus;
mod chain;
mod cpu;
mod dma;
mod dma_requests;
mod idle;
mod interrupts;
mod lazy_ram;
mod machine;
mod nrom;
mod pads;
mod ppu;
mod stepper;
#[cfg(test)]
pub(super) mod tests;

use std::hash::BuildHasher;
use std::sync::Arc;

use machine::Machine;
use nrom::Nrom;
use rustc_hash::FxBuildHasher;

use super::ines::NromImage;
use super::{Console, RAM_BYTES, Unmodelled};
use crate::movie::{Buttons, InitialRam, Switch};

/// An NTSC console with an NROM cartridge in it. Clones share the ROM.
#[derive(Clone)]
pub struct SearchCore {
    nrom: Arc<Nrom>,
    initial_ram: InitialRam,
    state: Snapshot,
}

/// The state of a [`SearchCore`] between two frames, without its ROM.
#[derive(Clone)]
pub struct Snapshot {
    machine: Machine,
    lag_frames: u32,
    refusal: Option<Unmodelled>,
}

impl SearchCore {
    /// Switches on with an iNES image.
    ///
    /// # Errors
    /// If the image is not that of an NROM cartridge.
    pub fn power_on(image: &[u8], initial_ram: InitialRam) -> Result<Self, Unmodelled> {
        let nrom = Arc::new(Nrom::new(&NromImage::parse(image)?));
        let state = Snapshot { machine: Machine::power_on(&nrom, initial_ram), lag_frames: 0, refusal: None };
        Ok(Self { nrom, initial_ram, state })
    }

    /// Presses the console's reset button.
    pub fn reset(&mut self) {
        if self.state.refusal.is_none() {
            self.state.machine.reset(&self.nrom);
        }
    }

    /// Switches off and on again.
    pub fn power_cycle(&mut self) {
        if self.state.refusal.is_none() {
            self.state.machine.power_cycle(&self.nrom, self.initial_ram);
        }
    }

    /// How many of all the frames run had no read of `$4016`.
    #[must_use]
    pub fn lag_frames(&self) -> u32 {
        self.state.lag_frames
    }

    /// The state as it is now.
    #[must_use]
    pub fn save(&self) -> Snapshot {
        self.state.clone()
    }

    /// Goes back to a state that was saved with the same cartridge, its lag frames and refusal included.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.clone_from(snapshot);
    }

    /// A hash of the machine, the same for equal machines however many frames it took to reach them. It leaves out
    /// the count of lag frames, and each of the APU's two free-running clocks until the program first depends on it.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        FxBuildHasher.hash_one((&self.state.machine, self.state.refusal))
    }
}

impl Console for SearchCore {
    fn run_frame(&mut self, buttons: Buttons) {
        if self.state.refusal.is_none() {
            match self.state.machine.run_frame(&self.nrom, buttons, machine::run_burst) {
                Ok(polled) => self.state.lag_frames += u32::from(!polled),
                Err(feature) => self.state.refusal = Some(feature),
            }
        }
    }

    fn switch(&mut self, switch: Switch) {
        match switch {
            Switch::Reset => self.reset(),
            Switch::Power => self.power_cycle(),
        }
    }

    fn ram(&self) -> &[u8; RAM_BYTES] {
        &self.state.machine.hardware.ram
    }

    fn snapshot(&self) -> Box<dyn Console> {
        Box::new(self.clone())
    }

    fn refusal(&self) -> Option<Unmodelled> {
        self.state.refusal
    }
}
