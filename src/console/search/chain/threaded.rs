//! Threaded code: each opcode has a function, which ends by calling the next instruction's.
//!
//! The optimiser makes jumps of these calls. The host then predicts each from the opcode that it follows, which it
//! cannot do for the one jump of a loop around a `match`.

use seq_macro::seq;

use super::{ChainEnd, step};
use crate::console::search::burst_bus::{BurstBus, Scope, seldom};
use crate::console::search::bus::Hardware;
use crate::console::search::cpu::Cpu;
use crate::console::search::nrom::Nrom;

/// In cycles. It bounds the depth of the stack in a build that is not optimised.
const LONGEST_CHAIN: i32 = 512;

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
    let links: &[Link<S>; 256] = const { &seq!(OPCODE in 0..=255 { [#(link::<OPCODE, S>,)*] }) };
    let BurstBus { hardware, nrom, scope, pc, cycle, .. } = bus;
    links[usize::from(nrom.opcodes[usize::from(pc)])](cpu, hardware, nrom, scope, pc, cycle)
}

fn link<const OPCODE: u8, S: Scope>(
    cpu: &mut Cpu,
    hardware: &mut Hardware,
    nrom: &Nrom,
    scope: &mut S,
    pc: u16,
    cycle: i32,
) -> ChainEnd {
    let mut bus = BurstBus { hardware, nrom, scope, pc, cycle, began: cycle };
    match step::<OPCODE, S>(cpu, &mut bus) {
        Some(end) => stop(bus, end),
        None if bus.cycle >= bus.hardware.cycle => stop(bus, ChainEnd::TimeUp),
        None => next(cpu, bus),
    }
}

#[inline(always)]
fn stop<S>(BurstBus { hardware, pc, cycle, .. }: BurstBus<S>, reason: ChainEnd) -> ChainEnd {
    seldom();
    (hardware.pc, hardware.cycle) = (pc, cycle);
    reason
}
