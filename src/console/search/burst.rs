//! Runs the processor alone, at full speed, through a stretch in which no interrupt, DMA or frame's end can come.
//! An instruction whose outcome depends on the time ends the burst, and is left to the stepper.

use super::burst_bus::Window;
use super::bus::{Hardware, cycle_that_reaches, dot_of_access};
use super::chain::{self, ChainEnd, LONGEST_CHAIN};
use super::cpu::Cpu;
use super::nrom::{Nrom, PRG_START};
use crate::console::Timing;

const LONGEST_INSTRUCTION: i32 = 8;

pub struct Burst<'a> {
    pub hardware: &'a mut Hardware,
    nrom: &'a Nrom,
    /// No instruction may begin once this many cycles have run.
    pub deadline: i32,
    pub window: Window,
}

impl<'a> Burst<'a> {
    /// `None` if something is about to happen.
    #[inline(always)]
    pub fn begin(hardware: &'a mut Hardware, nrom: &'a Nrom) -> Option<Self> {
        let Hardware { ppu, apu, fceux_apu, .. } = &*hardware;
        let (irq, mut event) = match nrom.timing {
            Timing::Hardware => {
                (apu.next_irq(), cycle_that_reaches(ppu.vblank.next_event()).min(apu.dmc.next_request()))
            }
            Timing::Fceux => (fceux_apu.next_irq(), ppu.raster.next_event().min(fceux_apu.next_fetch())),
        };
        let irq_waits = irq <= event;
        if irq_waits && !hardware.interrupts.irq_masked {
            event = irq;
        }
        let deadline = event - LONGEST_INSTRUCTION;
        if hardware.cycle >= deadline || !hardware.interrupts.is_quiet() || hardware.dma.halts_cpu() {
            return None;
        }
        let (status, until) = hardware.ppu.steady_status().unwrap_or_default();
        let status_until = cycle_that_reaches(until) - 1;
        let window = Window {
            limit: 0,
            watched: None,
            irq_waits,
            status_until,
            status,
            status_read: None,
            status_read_cycles: 0,
            wrote_prg_ram: false,
        };
        Some(Self { hardware, nrom, deadline, window })
    }

    /// Runs for about `cycles`.
    #[inline(always)]
    pub fn run(&mut self, cpu: &mut Cpu, cycles: i32) -> ChainEnd {
        let limit = self.deadline.min(self.hardware.cycle + cycles);
        match self.interpret::<true>(cpu, limit, None) {
            ChainEnd::Declined if self.hardware.pc < PRG_START => self.interpret::<false>(cpu, limit, None),
            stop => stop,
        }
    }

    /// Runs for about `cycles`, or until the registers are again what they are now.
    pub fn run_lap(&mut self, cpu: &mut Cpu, cycles: i32) -> ChainEnd {
        self.interpret::<false>(cpu, self.deadline.min(self.hardware.cycle + cycles), Some((self.hardware.pc, *cpu)))
    }

    /// Of the reads of `$2002`, only the last leaves a trace: its flags stay on the PPU's own bus.
    #[inline(always)]
    pub fn end(self) {
        if let Some(cycle) = self.window.status_read {
            reached!(SteadyStatus);
            let ppu = &mut self.hardware.ppu;
            if self.nrom.timing == Timing::Fceux {
                ppu.raster.instruction = cycle - self.window.status_read_cycles..cycle;
                ppu.fceux(self.nrom).read(cycle, 0x2002);
            } else {
                ppu.read(self.nrom, dot_of_access(cycle), 0x2002);
            }
        }
    }

    /// With `FROM_ROM` it ignores `watched`.
    #[inline(always)]
    fn interpret<const FROM_ROM: bool>(&mut self, cpu: &mut Cpu, limit: i32, watched: Option<(u16, Cpu)>) -> ChainEnd {
        self.window.watched = watched;
        let first = self.hardware.cycle;
        let mut stop = ChainEnd::TimeUp;
        while stop == ChainEnd::TimeUp && self.hardware.cycle < limit {
            self.window.limit = limit.min(self.hardware.cycle + LONGEST_CHAIN);
            stop = chain::run::<FROM_ROM>(cpu, self.hardware, self.nrom, &mut self.window);
        }
        if self.hardware.cycle != first {
            // The next access is a fetch, so this shows only after a jump to open bus, which last read its high byte.
            self.hardware.open_bus = self.hardware.pc.to_le_bytes()[1];
        }
        stop
    }
}
