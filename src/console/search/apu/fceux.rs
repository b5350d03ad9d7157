//! The APU with FCEUX's timing: writes take effect at once, and the frame counter's steps are all of one length.

use std::hash::{Hash, Hasher};

use super::NEVER;
use super::dmc::Dmc;
use super::length_counter::LengthCounters;
use crate::movie::savestate::SavedApu;

/// In half cycles.
const STEP: i32 = 14915;
const FETCH_CYCLES: i32 = 4;
const FIVE_STEP: u8 = 0x80;

#[derive(Clone, Default)]
pub struct FceuxApu {
    /// The cycle that it has run to.
    cycle: i32,
    /// The frame counter's next step, and the half cycles until then. Step 0 raises the IRQ.
    step: u8,
    to_step: i32,
    /// The upper two bits of `$4017`. Either stops the IRQ.
    mode: u8,
    irq: bool,
    lengths: LengthCounters,
    dmc: Dmc,
    /// The program has read `$4015` or taken an IRQ.
    pub observed: bool,
}

impl FceuxApu {
    pub fn irq_line(&self) -> bool {
        self.irq | self.dmc.irq
    }

    /// The cycle from which the IRQ line is raised, unless a sample ends first.
    pub fn next_irq(&self) -> i32 {
        match self.mode {
            _ if self.irq_line() => self.cycle,
            0 => self.cycle + self.to_step.midpoint(i32::from((4 - self.step) % 4) * STEP),
            _ => NEVER,
        }
    }

    pub fn next_fetch(&self) -> i32 {
        if self.dmc.lacks_byte() { self.cycle } else { self.dmc.next_request() }
    }

    /// Gives the cycles that it takes from the processor, to fetch a byte that the DMC lacked after the last call.
    pub fn run_to(&mut self, cycle: i32) -> i32 {
        self.to_step -= 2 * (cycle - self.cycle);
        self.cycle = cycle;
        while self.to_step <= 0 {
            self.irq |= self.step == 0 && self.mode == 0;
            self.to_step += if self.step == 3 && self.mode & FIVE_STEP != 0 { 2 * STEP } else { STEP };
            self.lengths.advance(self.step.is_multiple_of(2));
            self.step = (self.step + 1) % 4;
        }
        let fetches = self.dmc.lacks_byte();
        if fetches {
            self.dmc.deliver();
        }
        self.dmc.run_to(cycle);
        self.dmc.take_request();
        FETCH_CYCLES * i32::from(fetches)
    }

    pub fn read_status(&mut self) -> u8 {
        self.observed = true;
        self.lengths.status() | self.dmc.status() | u8::from(std::mem::take(&mut self.irq)) << 6
    }

    pub fn write(&mut self, address: u16, value: u8) {
        self.lengths.write(address, value);
        self.lengths.advance(address == 0x4017 && value & FIVE_STEP != 0);
        match address {
            0x4010 | 0x4012 | 0x4013 => self.dmc.write(address, value),
            0x4015 => self.dmc.enable(value & 0x10 != 0, 0),
            0x4017 => (self.step, self.to_step, self.mode, self.irq) = (1, STEP, value & 0xC0, false),
            _ => {}
        }
    }

    /// Makes `cycle` cycle 0.
    pub fn end_frame(&mut self, cycle: i32) {
        self.cycle -= cycle;
        self.dmc.restart_time(self.cycle);
    }

    pub fn reset(&mut self) {
        (self.step, self.to_step, self.mode, self.irq) = (0, STEP, 0, false);
        self.write(0x4015, 0);
        self.dmc.reset_as_fceux();
    }

    /// It has run to `cycle`.
    pub fn load(&mut self, saved: &SavedApu, cycle: i32) {
        (self.cycle, self.step, self.to_step) = (cycle, saved.step, saved.to_step);
        (self.mode, self.irq) = (saved.mode, saved.irqs & 0x40 != 0);
        self.lengths.load(saved);
        self.dmc.load(saved, cycle);
    }

    pub fn lose_power(&mut self) {
        self.lengths = LengthCounters::default();
        self.dmc.power_cycle();
    }
}

/// As with the hardware's timing, the frame counter's phase counts only for a program that has shown that it looks.
impl Hash for FceuxApu {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let frame_counter = (self.step, self.to_step, self.irq, &self.lengths);
        (self.cycle, self.mode, self.observed.then_some(frame_counter), &self.dmc).hash(hasher);
    }
}
