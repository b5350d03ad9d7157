//! The search core: an NES with no picture and no sound, whose RAM after every frame equals the reference core's, or
//! FCEUX's. `docs/internals/cores.md` says what it models and how it is fast.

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
mod fceux;
mod fceux_bus;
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
use super::{Console, RAM_BYTES, Timing, Unmodelled};
use crate::movie::{Buttons, InitialRam, Switch};

/// What a frame adds to [`Console::work`] besides its cycles.
const FRAME_WORK: u64 = 2000;

/// An NTSC console with an NROM cartridge in it. Clones share the ROM.
#[derive(Clone)]
pub struct SearchCore {
    nrom: Arc<Nrom>,
    ram_after_power: InitialRam,
    state: Snapshot,
    work: u64,
}

/// The state of a [`SearchCore`] between two frames, without its ROM.
#[derive(Clone)]
pub struct Snapshot {
    machine: Machine,
    lag_frames: u32,
    refusal: Option<Unmodelled>,
}

impl SearchCore {
    /// Switches on with an iNES image, and the hardware's timing.
    ///
    /// # Errors
    /// If the image is not that of an NROM cartridge.
    pub fn power_on(image: &[u8], initial_ram: InitialRam) -> Result<Self, Unmodelled> {
        Self::with_timing(image, initial_ram, Timing::Hardware)
    }

    /// Switches on with an iNES image. With FCEUX's timing, each frame is one line of an FM2 movie, from its first.
    ///
    /// # Errors
    /// If the image is not that of an NROM cartridge.
    pub fn with_timing(image: &[u8], initial_ram: InitialRam, timing: Timing) -> Result<Self, Unmodelled> {
        let nrom = Arc::new(Nrom::new(&NromImage::parse(image)?, timing));
        let state = Snapshot { machine: Machine::power_on(&nrom, initial_ram), lag_frames: 0, refusal: None };
        // FCEUX heeds a movie's choice of RAM only at its start.
        let ram_after_power = if timing == Timing::Fceux { InitialRam::Pattern } else { initial_ram };
        Ok(Self { nrom, ram_after_power, state, work: 0 })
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

    /// Goes back to a state that was saved with the same cartridge, its lag frames and refusal included. The work
    /// that was done since stays counted.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.clone_from(snapshot);
    }
}

impl Console for SearchCore {
    fn run_frame(&mut self, buttons: Buttons) {
        if self.state.refusal.is_none() {
            match self.state.machine.run_frame(&self.nrom, buttons) {
                Ok(frame) => {
                    self.state.lag_frames += u32::from(!frame.polled);
                    self.work += FRAME_WORK + u64::from(frame.cycles_run.unsigned_abs());
                }
                Err(feature) => self.state.refusal = Some(feature),
            }
        }
    }

    fn switch(&mut self, switch: Switch) {
        match switch {
            _ if self.state.refusal.is_some() => {}
            Switch::Reset => self.state.machine.reset(&self.nrom),
            Switch::Power => self.state.machine.power_cycle(&self.nrom, self.ram_after_power),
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

    fn work(&self) -> u64 {
        self.work
    }

    /// It is the same for equal machines however many frames it took to reach them. It leaves out the count of lag
    /// frames, and each of the APU's two free-running clocks until the program first depends on it.
    fn state_hash(&self) -> u64 {
        FxBuildHasher.hash_one((&self.state.machine, self.state.refusal))
    }
}
