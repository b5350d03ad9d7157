//! What a program can observe of the APU: `$4015`, the two IRQs and the DMC's fetches. Times are in cycles.

mod dmc;
mod fceux;
mod frame_counter;
mod length_counter;

use std::hash::{Hash, Hasher};

use dmc::Dmc;
pub use fceux::FceuxApu;
use frame_counter::FrameCounter;
use length_counter::LengthCounters;

/// The time of an event that is not coming.
const NEVER: i32 = i32::MAX;

#[derive(Clone, Default)]
pub struct Apu {
    /// The cycle that it has run to.
    cycle: i32,
    next_event: i32,
    next_irq: i32,
    frame_counter: FrameCounter,
    lengths: LengthCounters,
    /// A length counter has been written, and takes notice in the next cycle.
    lengths_written: bool,
    /// The program has read `$4015` or taken an IRQ.
    observed: bool,
    pub dmc: Dmc,
}

impl Apu {
    /// The next cycle in which an IRQ or a request for a sample may be raised.
    #[inline(always)]
    pub fn next_event(&self) -> i32 {
        self.next_event
    }

    /// The cycle from which the IRQ line is raised, unless a sample ends first.
    #[inline(always)]
    pub fn next_irq(&self) -> i32 {
        self.next_irq
    }

    #[inline(always)]
    pub fn irq_line(&self) -> bool {
        self.frame_counter.irq | self.dmc.irq
    }

    /// Notes that the processor has taken an IRQ.
    pub fn note_irq(&mut self) {
        self.observed = true;
    }

    pub fn run_to(&mut self, cycle: i32) {
        self.dmc.run_to(cycle);
        while self.cycle < cycle {
            let most = if std::mem::take(&mut self.lengths_written) { 1 } else { cycle - self.cycle };
            let (cycles, half_frame) = self.frame_counter.advance(most);
            self.cycle += cycles;
            self.lengths.advance(half_frame);
        }
        self.schedule();
    }

    pub fn read_status(&mut self, cycle: i32) -> u8 {
        self.run_to(cycle);
        self.observed = true;
        let frame_irq = std::mem::take(&mut self.frame_counter.irq);
        self.schedule();
        self.lengths.status() | self.dmc.status() | u8::from(frame_irq) << 6
    }

    pub fn write(&mut self, cycle: i32, is_odd_cycle: bool, address: u16, value: u8) {
        // Pitch, sweep and the DMC's level are only heard.
        if address < 0x4010 && matches!(address % 4, 1 | 2) || address == 0x4011 {
            return;
        }
        self.run_to(cycle);
        self.lengths.write(address, value);
        match address {
            0x4010..=0x4013 => self.dmc.write(address, value),
            0x4015 => self.dmc.enable(value & 0x10 != 0, 2 + u8::from(is_odd_cycle)),
            0x4017 => self.frame_counter.write(value, is_odd_cycle),
            _ => {}
        }
        self.lengths_written = address < 0x4010;
        self.schedule();
    }

    /// DMA has fetched the byte that the DMC asked for.
    pub fn deliver_sample(&mut self, cycle: i32) {
        self.run_to(cycle);
        self.dmc.deliver();
        self.schedule();
    }

    /// Runs to `cycle`, which becomes cycle 0.
    pub fn end_frame(&mut self, cycle: i32) {
        self.run_to(cycle);
        self.restart_time();
    }

    pub fn reset(&mut self) {
        self.lengths.reset();
        self.frame_counter.reset();
        self.dmc.reset();
        self.restart_time();
    }

    pub fn power_cycle(&mut self) {
        self.lengths = LengthCounters::default();
        self.frame_counter = FrameCounter::power_on();
        self.dmc.power_cycle();
        self.restart_time();
    }

    fn restart_time(&mut self) {
        self.cycle = 0;
        self.dmc.restart_time(0);
        self.schedule();
    }

    fn schedule(&mut self) {
        let frame_irq = self.frame_counter.cycles_to_irq().map_or(NEVER, |cycles| self.cycle + cycles);
        self.next_irq = if self.irq_line() { self.cycle } else { frame_irq };
        self.next_event = frame_irq.min(self.dmc.next_request());
    }
}

/// The frame counter is out of step with the picture, so its phase would tell every frame from every other. It counts
/// only for a program that has shown that it looks.
impl Hash for Apu {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.frame_counter.settings().hash(hasher);
        self.observed.then_some((&self.frame_counter, &self.lengths)).hash(hasher);
        self.dmc.hash(hasher);
    }
}
