//! The whole state of a console, and the life of a frame.

use std::mem::take;

use super::bus::{DOTS_PER_CYCLE, Hardware, dot_of_poll, may_be_open_bus};
use super::cpu::Cpu;
use super::fceux;
use super::interrupts::Interrupts;
use super::lazy_ram::LazyRam;
use super::nrom::{Nrom, RESET_VECTOR};
use super::stepper::CycleStepper;
use crate::console::{Timing, Unmodelled};
use crate::movie::{Buttons, InitialRam};

const RESET_CYCLES: i32 = 7;

pub struct FrameSummary {
    /// The program read the first pad.
    pub polled: bool,
    pub cycles: i32,
}

/// Between frames it holds no time but the phases of its clocks, and nothing that is only a cache.
#[derive(Clone, Hash)]
pub struct Machine {
    pub cpu: Cpu,
    pub hardware: Hardware,
}

impl Machine {
    pub fn power_on(nrom: &Nrom, initial_ram: InitialRam) -> Self {
        let mut machine = Self { cpu: Cpu::POWER_ON, hardware: Hardware::new(nrom.timing) };
        machine.power_cycle(nrom, initial_ram);
        machine
    }

    /// Runs a frame in bursts, and again in steps if FCEUX's timing turns out to need that.
    pub fn run_frame(
        &mut self,
        nrom: &Nrom,
        buttons: Buttons,
        burst: impl FnMut(&mut Cpu, &mut Hardware, &Nrom),
    ) -> Result<FrameSummary, Unmodelled> {
        let start = (nrom.timing == Timing::Fceux).then(|| self.clone());
        let mut summary = self.run_frame_with(nrom, buttons, burst);
        if let Some(start) = start.filter(|_| self.hardware.ppu.raster.needs_steps) {
            reached!(FrameRunAgain);
            *self = start;
            summary =
                self.run_frame_with(nrom, buttons, |_, hardware, nrom| hardware.ppu.fceux(nrom).follow(hardware.cycle));
            self.hardware.ppu.raster.needs_steps = false;
        }
        summary
    }

    /// Runs to the end of the instruction in which the picture ends.
    fn run_frame_with(
        &mut self,
        nrom: &Nrom,
        buttons: Buttons,
        mut between_steps: impl FnMut(&mut Cpu, &mut Hardware, &Nrom),
    ) -> Result<FrameSummary, Unmodelled> {
        let Self { cpu, hardware } = self;
        hardware.pads.buttons = buttons.0;
        loop {
            between_steps(cpu, hardware, nrom);
            let has_ended = if nrom.timing == Timing::Fceux {
                fceux::step(cpu, hardware, nrom)?;
                hardware.cycle >= hardware.ppu.raster.frame_end()
            } else {
                let nmi = CycleStepper { hardware, nrom }.step(cpu)?;
                // On entering an NMI the reference core runs the next dot early.
                dot_of_poll(hardware.cycle) + i32::from(nmi) >= hardware.ppu.vblank.frame_end()
            };
            if has_ended {
                break;
            }
        }

        if nrom.timing == Timing::Fceux {
            hardware.ppu.fceux(nrom).end_frame(hardware.cycle);
            hardware.fceux_apu.end_frame(hardware.cycle);
        } else {
            hardware.ppu.end_frame(nrom, DOTS_PER_CYCLE * hardware.cycle);
            hardware.apu.end_frame(hardware.cycle);
            hardware.began_odd = hardware.is_odd_cycle();
        }
        if !may_be_open_bus(hardware.pc) {
            hardware.open_bus = 0;
        }
        cpu.normalize();
        hardware.pads.buttons = 0;
        Ok(FrameSummary { polled: take(&mut hardware.pads.polled), cycles: take(&mut hardware.cycle) })
    }

    pub fn reset(&mut self, nrom: &Nrom) {
        if nrom.timing == Timing::Fceux {
            return fceux::reset(&mut self.cpu, &mut self.hardware, nrom);
        }
        self.cpu.sp = self.cpu.sp.wrapping_sub(3);
        self.hardware.ppu.reset();
        self.hardware.apu.reset();
        self.start(nrom);
    }

    pub fn power_cycle(&mut self, nrom: &Nrom, initial_ram: InitialRam) {
        self.cpu = Cpu::POWER_ON;
        self.hardware.ram = std::array::from_fn(|address| initial_ram.byte(address));
        if nrom.timing == Timing::Fceux {
            return fceux::power_cycle(&mut self.cpu, &mut self.hardware, nrom, initial_ram);
        }
        if !nrom.battery {
            self.hardware.prg_ram = LazyRam::default();
        }
        self.hardware.ppu.power_cycle(nrom);
        self.hardware.apu.power_cycle();
        self.start(nrom);
    }

    fn start(&mut self, nrom: &Nrom) {
        let hardware = &mut self.hardware;
        hardware.interrupts = Interrupts::after_reset();
        hardware.dma.reset();
        hardware.pc = u16::from_le_bytes([hardware.read(nrom, RESET_VECTOR), hardware.read(nrom, RESET_VECTOR + 1)]);
        (hardware.cycle, hardware.began_odd) = (0, false);
        while hardware.cycle < RESET_CYCLES {
            hardware.cycle += 1;
            hardware.end_cycle();
        }
        // A second reset may follow at once.
        hardware.ppu.run_to(nrom, dot_of_poll(RESET_CYCLES));
        hardware.apu.run_to(RESET_CYCLES);
    }
}
