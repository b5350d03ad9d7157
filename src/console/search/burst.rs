//! Runs the processor alone, at full speed, through a stretch in which no interrupt, DMA or frame's end can come.
//! An instruction whose outcome depends on the time ends the burst, and is left to the stepper.

use std::ops::Range;

use super::burst_bus::Scope;
use super::bus::{Hardware, cycle_that_reaches, dot_of_access};
use super::chain::{self, ChainEnd};
use super::cpu::Cpu;
use super::main_loop::{LoopFollower, Orbits};
use super::nrom::Nrom;
use crate::console::Timing;

const LONGEST_INSTRUCTION: i32 = 8;

/// What a burst knows of the devices, and what it has to tell them.
struct Window {
    /// No instruction may begin once this many cycles have run.
    deadline: i32,
    head: u16,
    /// An IRQ would come before the deadline if it were not masked.
    irq_waits: bool,
    /// The last cycle in which a read of `$2002` is known to give `status` and to change nothing.
    status_until: i32,
    status: u8,
    /// The cycles of the last instruction that made such a read, up to the read.
    status_read: Option<Range<i32>>,
}

/// Does nothing if something is about to happen.
#[inline(always)]
pub fn run(cpu: &mut Cpu, hardware: &mut Hardware, nrom: &Nrom, follower: &mut LoopFollower, orbits: &Orbits) {
    let Some(mut window) = Window::open(hardware, nrom, follower) else { return };
    let (first, deadline) = (hardware.cycle, window.deadline);
    while chain::run(cpu, hardware, nrom, &mut window, deadline) == ChainEnd::AtHead {
        follower.follow(cpu, hardware, nrom, orbits, deadline);
    }
    if hardware.cycle != first {
        // The next access is a fetch, so this shows only after a jump to open bus, which last read its high byte.
        hardware.open_bus = hardware.pc.to_le_bytes()[1];
    }
    window.close(hardware, nrom);
}

impl Window {
    #[inline(always)]
    fn open(hardware: &Hardware, nrom: &Nrom, follower: &LoopFollower) -> Option<Self> {
        let Hardware { ppu, apu, fceux_apu, .. } = hardware;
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
        let (status, until) = ppu.steady_status().unwrap_or_default();
        let status_until = cycle_that_reaches(until) - 1;
        let head = follower.head_for(deadline - hardware.cycle);
        Some(Self { deadline, head, irq_waits, status_until, status, status_read: None })
    }

    /// Of the reads of `$2002`, only the last leaves a trace: its flags stay on the PPU's own bus.
    #[inline(always)]
    fn close(self, hardware: &mut Hardware, nrom: &Nrom) {
        if let Some(cycles) = self.status_read {
            reached!(SteadyStatus);
            let (ppu, cycle) = (&mut hardware.ppu, cycles.end);
            if nrom.timing == Timing::Fceux {
                ppu.raster.instruction = cycles;
                ppu.fceux(nrom).read(cycle, 0x2002);
            } else {
                ppu.read(nrom, dot_of_access(cycle), 0x2002);
            }
        }
    }
}

impl Scope for Window {
    const HAS_PADS: bool = true;

    #[inline(always)]
    fn head(&self) -> u16 {
        self.head
    }

    #[inline(always)]
    fn read_status(&mut self, cycles: Range<i32>) -> Option<u8> {
        (cycles.end <= self.status_until).then(|| {
            self.status_read = Some(cycles);
            self.status
        })
    }

    #[inline(always)]
    fn may_unmask_irq(&self) -> bool {
        !self.irq_waits
    }
}
