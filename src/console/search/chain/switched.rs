//! A loop around a `match`, for WebAssembly. A call through a table is checked there, and is not made a jump.

use seq_macro::seq;

use super::{ChainEnd, step};
use crate::console::search::burst_bus::{BurstBus, Scope};
use crate::console::search::bus::Hardware;
use crate::console::search::cpu::Cpu;
use crate::console::search::nrom::Nrom;

/// Begins no instruction once `limit` cycles have run.
#[inline(never)]
pub fn run<S: Scope>(cpu: &mut Cpu, hardware: &mut Hardware, nrom: &Nrom, scope: &mut S, limit: i32) -> ChainEnd {
    let (pc, cycle) = (hardware.pc, hardware.cycle);
    let mut bus = BurstBus { hardware, nrom, scope, pc, cycle, began: cycle };
    let end = loop {
        if bus.cycle >= limit {
            break ChainEnd::TimeUp;
        }
        seq!(OPCODE in 0..=255 {
            match nrom.opcodes[usize::from(bus.pc)] {
                #(OPCODE => if let Some(end) = step::<OPCODE, S>(cpu, &mut bus) {
                    break end;
                },)*
            }
        })
    };
    (bus.hardware.pc, bus.hardware.cycle) = (bus.pc, bus.cycle);
    end
}
