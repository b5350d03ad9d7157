//! Skips idle loops. Within a burst the registers, memory and the pads are all the state that there is, and nothing
//! depends on the time. So if they are the same after a lap as before it, every later lap is the same too.

use super::burst::Burst;
use super::chain::ChainEnd;
use super::cpu::Cpu;

/// The cycles between two looks for an idle loop double from the first figure to the second: waits that follow a
/// device's event are found at once, and a busy program is seldom disturbed.
const FIRST_LOOK: i32 = 64;
const RAREST_LOOK: i32 = 2048;
/// A look may take this share of the cycles since the last one, but at least `SHORTEST_LOOK`.
const LOOK_SHARE: i32 = 16;
const SHORTEST_LOOK: i32 = 24;

impl Burst<'_> {
    /// Runs to the end of the burst, leaving out the laps of idle loops.
    #[inline(always)]
    pub fn run_skipping_idle_loops(&mut self, cpu: &mut Cpu) {
        let mut cycles = FIRST_LOOK;
        while self.run(cpu, cycles) == ChainEnd::TimeUp && self.hardware.cycle < self.deadline {
            let look = SHORTEST_LOOK.max(cycles / LOOK_SHARE);
            // Memory is only worth comparing once the registers have come round.
            if self.run_lap(cpu, look) == ChainEnd::Reached {
                self.skip_if_idle(cpu, look);
            }
            cycles = RAREST_LOOK.min(2 * cycles);
        }
    }

    #[inline(never)]
    fn skip_if_idle(&mut self, cpu: &mut Cpu, look: i32) {
        let (start, ram, pads) = (self.hardware.cycle, self.hardware.ram, self.hardware.pads);
        let irq_masked = self.hardware.interrupts.irq_masked;
        self.window.wrote_prg_ram = false;
        let is_idle = self.run_lap(cpu, look) == ChainEnd::Reached
            && !self.window.wrote_prg_ram
            && irq_masked == self.hardware.interrupts.irq_masked
            && pads == self.hardware.pads
            && ram == self.hardware.ram;
        if !is_idle {
            return;
        }
        let lap = self.hardware.cycle - start;
        let status_read = self.window.status_read.as_mut().filter(|cycle| **cycle > start);
        let end = if status_read.is_some() { self.deadline.min(self.window.status_until) } else { self.deadline };
        let skipped = (end - self.hardware.cycle).max(0) / lap * lap;
        self.hardware.cycle += skipped;
        self.hardware.skipped_cycles += skipped;
        if let Some(cycle) = status_read {
            reached!(SkippedPolling);
            *cycle += skipped;
        } else {
            reached!(SkippedIdling);
        }
    }
}
