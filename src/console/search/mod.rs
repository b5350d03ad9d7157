//! The search core: an NES with no picture and no sound, whose RAM after every frame equals the reference core's, or
//! FCEUX's. `docs/cores.md` says what it models and how it is fast.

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
mod interrupts;
mod lazy_ram;
mod machine;
mod main_loop;
mod nrom;
mod pads;
mod ppu;
mod stepper;
#[cfg(test)]
pub(super) mod tests;

use std::sync::Arc;

use machine::{FrameSummary, Machine};
use main_loop::{LoopFollower, Orbits};
use nrom::Nrom;

use super::ines::NromImage;
use super::{Console, RAM_BYTES, Timing, Unmodelled};
use crate::host::digest;
use crate::movie::savestate::{SavedRegisters, Savestate};
use crate::movie::{Buttons, InitialRam, Switch};

/// What a frame adds to [`Console::work`] besides its cycles.
const FRAME_WORK: u64 = 2000;

/// An NTSC console with an NROM cartridge in it. Clones share the ROM, and the orbits of its main loop.
#[derive(Clone)]
pub struct SearchCore {
    shared: Arc<Shared>,
    shortcuts: Shortcuts,
    follower: LoopFollower,
    ram_after_power: InitialRam,
    state: Snapshot,
    work: u64,
}

struct Shared {
    nrom: Nrom,
    orbits: Orbits,
}

/// The search core's ways to save time. None of them changes the machine's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcuts {
    /// Runs the processor alone while no device can disturb it. The others need this one.
    pub bursts: bool,
    /// Looks up where the main loop will be when the next interrupt comes.
    pub orbits: bool,
}

impl Shortcuts {
    /// As a core has them when it is switched on.
    pub const ALL: Self = Self { bursts: true, orbits: true };
    /// Every instruction is run cycle by cycle.
    pub const NONE: Self = Self { bursts: false, orbits: false };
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
        let nrom = Nrom::new(&NromImage::parse(image)?, timing);
        let state = Snapshot { machine: Machine::power_on(&nrom, initial_ram), lag_frames: 0, refusal: None };
        // FCEUX heeds a movie's choice of RAM only at its start.
        let ram_after_power = if timing == Timing::Fceux { InitialRam::Pattern } else { initial_ram };
        let (shared, follower) = (Arc::new(Shared { nrom, orbits: Orbits::default() }), LoopFollower::default());
        Ok(Self { shared, shortcuts: Shortcuts::ALL, follower, ram_after_power, state, work: 0 })
    }

    /// Loads a savestate of FCEUX, and goes on with its timing.
    pub(crate) fn from_savestate(image: &[u8], state: &Savestate) -> Result<Self, Unmodelled> {
        let mut core = Self::with_timing(image, InitialRam::Pattern, Timing::Fceux)?;
        let Machine { cpu, hardware } = &mut core.state.machine;
        fceux::load(cpu, hardware, &core.shared.nrom, state);
        Ok(core)
    }

    pub(crate) fn registers(&self) -> SavedRegisters {
        let Machine { cpu, hardware } = &self.state.machine;
        let flags = cpu.flags(hardware.interrupts.irq_masked);
        SavedRegisters { pc: hardware.pc, a: cpu.a, x: cpu.x, y: cpu.y, sp: cpu.sp, flags }
    }

    /// Runs a frame with no buttons, and gives the address of each instruction in it. None if it is refused.
    pub(crate) fn trace_frame(&mut self) -> Option<Vec<u16>> {
        let (Self { shared, state, .. }, mut addresses) = (self, Vec::new());
        let frame = state.machine.run_frame(&shared.nrom, Buttons::NONE, |_, hardware, _| addresses.push(hardware.pc));
        state.refusal = frame.err();
        state.refusal.is_none().then_some(addresses)
    }

    /// Goes on with only these shortcuts, to measure the others.
    #[must_use]
    pub fn with_shortcuts(self, shortcuts: Shortcuts) -> Self {
        Self { shortcuts, follower: LoopFollower::default(), ..self }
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
        let Self { shared, shortcuts, follower, state, work, .. } = self;
        if state.refusal.is_some() {
            return;
        }
        let summary = state.machine.run_frame(&shared.nrom, buttons, |cpu, hardware, nrom| {
            if shortcuts.bursts {
                burst::run(cpu, hardware, nrom, follower, &shared.orbits);
            }
        });
        match summary {
            Ok(FrameSummary { polled, cycles }) => {
                let followed = if shortcuts.orbits { follower.end_frame(&state.machine, &shared.nrom) } else { 0 };
                state.lag_frames += u32::from(!polled);
                *work += FRAME_WORK + u64::from((cycles - followed).unsigned_abs());
            }
            Err(feature) => state.refusal = Some(feature),
        }
    }

    fn switch(&mut self, switch: Switch) {
        match switch {
            _ if self.state.refusal.is_some() => {}
            Switch::Reset => self.state.machine.reset(&self.shared.nrom),
            Switch::Power => self.state.machine.power_cycle(&self.shared.nrom, self.ram_after_power),
        }
    }

    fn ram(&self) -> &[u8; RAM_BYTES] {
        &self.state.machine.hardware.ram
    }

    fn poke(&mut self, address: usize, value: u8) {
        self.state.machine.hardware.ram[address % RAM_BYTES] = value;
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
        digest((&self.state.machine, self.state.refusal))
    }
}
