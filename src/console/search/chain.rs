//! The hot loop, as threaded code: each opcode has a function, which ends by calling the next instruction's.
//!
//! The optimiser makes jumps of these calls. The host then predicts each from the opcode that it follows, which it
//! cannot do for the one jump of a loop around a `match`.

use super::burst_bus::{BurstBus, Scope, seldom};
use super::bus::Hardware;
use super::cpu::usage::is_jump;
use super::cpu::{Cpu, LAS, SLOW_NOP, for_each_opcode};
use super::nrom::Nrom;

/// In cycles. It bounds the depth of the stack in a build that is not optimised.
const LONGEST_CHAIN: i32 = 512;

/// Why a run stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChainEnd {
    TimeUp,
    Declined,
    /// It has jumped to the scope's head.
    AtHead,
}

/// Its last two arguments are the program counter and the cycles run, which so stay in the host's registers. Meanwhile
/// `Hardware::cycle` holds the cycle at which the chain ends.
type Link<S> = fn(&mut Cpu, &mut Hardware, &Nrom, &mut S, u16, i32) -> ChainEnd;

/// Begins no instruction once `limit` cycles have run.
#[inline(always)]
pub fn run<S: Scope>(cpu: &mut Cpu, hardware: &mut Hardware, nrom: &Nrom, scope: &mut S, limit: i32) -> ChainEnd {
    let mut end = ChainEnd::TimeUp;
    while end == ChainEnd::TimeUp && hardware.cycle < limit {
        let (pc, cycle) = (hardware.pc, hardware.cycle);
        hardware.cycle = limit.min(cycle + LONGEST_CHAIN);
        end = next(cpu, BurstBus { hardware, nrom, scope, pc, cycle, began: cycle });
    }
    end
}

#[inline(always)]
fn next<S: Scope>(cpu: &mut Cpu, bus: BurstBus<S>) -> ChainEnd {
    let links: &[[Link<S>; 16]; 16] = const { &for_each_opcode!(link, S) };
    let BurstBus { hardware, nrom, scope, pc, cycle, .. } = bus;
    links.as_flattened()[usize::from(nrom.opcodes[usize::from(pc)])](cpu, hardware, nrom, scope, pc, cycle)
}

fn link<const OPCODE: u8, S: Scope>(
    cpu: &mut Cpu,
    hardware: &mut Hardware,
    nrom: &Nrom,
    scope: &mut S,
    pc: u16,
    cycle: i32,
) -> ChainEnd {
    scope.note_instruction(OPCODE, pc, nrom);
    // The opcode's fetch is the first cycle.
    let mut bus = BurstBus { hardware, nrom, scope, pc, cycle: cycle.wrapping_add(1), began: cycle };
    if matches!(OPCODE, LAS | SLOW_NOP) || cpu.execute::<OPCODE>(&mut bus).is_none() {
        stop(bus.hardware, pc, cycle, ChainEnd::Declined)
    } else if is_jump(OPCODE) && bus.pc == bus.scope.head() {
        stop(bus.hardware, bus.pc, bus.cycle, ChainEnd::AtHead)
    } else if bus.cycle >= bus.hardware.cycle {
        stop(bus.hardware, bus.pc, bus.cycle, ChainEnd::TimeUp)
    } else {
        next(cpu, bus)
    }
}

#[inline(always)]
fn stop(hardware: &mut Hardware, pc: u16, cycle: i32, reason: ChainEnd) -> ChainEnd {
    seldom();
    (hardware.pc, hardware.cycle) = (pc, cycle);
    reason
}
