//! The hot loop, as threaded code: each opcode has a function, which ends by calling the next instruction's.
//!
//! The optimiser makes jumps of these calls. The host then predicts each from the opcode that it follows, which it
//! cannot do for the one jump of a loop around a `match`.

use super::burst_bus::{BurstBus, Window};
use super::bus::Hardware;
use super::cpu::{Cpu, LAS, SLOW_NOP, for_each_opcode};
use super::nrom::Nrom;

/// In cycles. It bounds the depth of the stack in a build that is not optimised.
pub const LONGEST_CHAIN: i32 = 512;

/// Why a run stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChainEnd {
    TimeUp,
    Declined,
    /// The registers are those that it was told to watch for.
    Reached,
}

/// Its last two arguments are the program counter and the cycles run, which so stay in the host's registers.
type Link = fn(&mut Cpu, &mut Hardware, &Nrom, &mut Window, u16, i32) -> ChainEnd;

/// Runs until the window's limit, or with `FROM_ROM` until the program leaves ROM.
#[inline(always)]
pub fn run<const FROM_ROM: bool>(cpu: &mut Cpu, hardware: &mut Hardware, nrom: &Nrom, window: &mut Window) -> ChainEnd {
    let (pc, cycle) = (hardware.pc, hardware.cycle);
    next::<FROM_ROM>(cpu, BurstBus { hardware, nrom, window, pc, cycle, began: cycle })
}

#[inline(always)]
fn next<const FROM_ROM: bool>(cpu: &mut Cpu, bus: BurstBus<FROM_ROM>) -> ChainEnd {
    let links: &[[Link; 16]; 16] = const { &for_each_opcode!(link, FROM_ROM) };
    let opcode = bus.opcode();
    let BurstBus { hardware, nrom, window, pc, cycle, .. } = bus;
    links.as_flattened()[usize::from(opcode)](cpu, hardware, nrom, window, pc, cycle)
}

fn link<const OPCODE: u8, const FROM_ROM: bool>(
    cpu: &mut Cpu,
    hardware: &mut Hardware,
    nrom: &Nrom,
    window: &mut Window,
    pc: u16,
    cycle: i32,
) -> ChainEnd {
    // The opcode's fetch is the first cycle.
    let mut bus = BurstBus::<FROM_ROM> { hardware, nrom, window, pc, cycle: cycle.wrapping_add(1), began: cycle };
    if matches!(OPCODE, LAS | SLOW_NOP) || cpu.execute::<OPCODE>(&mut bus).is_none() {
        stop(bus.hardware, pc, cycle, ChainEnd::Declined)
    } else if !FROM_ROM && bus.window.watched.is_some_and(|watched| watched.0 == bus.pc && watched.1 == *cpu) {
        stop(bus.hardware, bus.pc, bus.cycle, ChainEnd::Reached)
    } else if bus.cycle >= bus.window.limit {
        stop(bus.hardware, bus.pc, bus.cycle, ChainEnd::TimeUp)
    } else {
        next(cpu, bus)
    }
}

#[cold]
#[inline(never)]
fn stop(hardware: &mut Hardware, pc: u16, cycle: i32, reason: ChainEnd) -> ChainEnd {
    (hardware.pc, hardware.cycle) = (pc, cycle);
    reason
}
