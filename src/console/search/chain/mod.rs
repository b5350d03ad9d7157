//! The hot loop: one instruction after another, on the bus of a burst. How the next is chosen depends on the host.

#[cfg_attr(target_family = "wasm", path = "switched.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "threaded.rs")]
mod dispatch;

pub use dispatch::run;

use super::burst_bus::{BurstBus, Scope, seldom};
use super::cpu::usage::is_jump;
use super::cpu::{Cpu, LAS, SLOW_NOP};

/// Why a run stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChainEnd {
    TimeUp,
    Declined,
    /// It has jumped to the scope's head.
    AtHead,
}

/// Runs the instruction at the program counter, or leaves the bus as it was if that is declined.
#[inline(always)]
fn step<const OPCODE: u8, S: Scope>(cpu: &mut Cpu, bus: &mut BurstBus<S>) -> Option<ChainEnd> {
    let (pc, cycle) = (bus.pc, bus.cycle);
    bus.scope.note_instruction(OPCODE, pc, bus.nrom);
    // The opcode's fetch is the first cycle.
    (bus.began, bus.cycle) = (cycle, cycle.wrapping_add(1));
    if matches!(OPCODE, LAS | SLOW_NOP) || cpu.execute::<OPCODE>(bus).is_none() {
        seldom();
        (bus.pc, bus.cycle) = (pc, cycle);
        return Some(ChainEnd::Declined);
    }
    (is_jump(OPCODE) && bus.pc == bus.scope.head()).then_some(ChainEnd::AtHead)
}
