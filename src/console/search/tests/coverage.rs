//! A record of the paths that the core has taken on this thread.

use std::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// Run by the stepper.
    Opcode(u8),
    /// Read from `$2002`, without the open bus.
    Status(u8),
    VblankCancelled,
    NmiCancelled,
    Irq,
    OamDma,
    SampleDma,
    DataWhileRendering,
    SteadyStatus,
    HopsLookedUp,
    LoopLeft,
    FootprintOutgrown,
    OrbitsForgotten,
    FrameRunAgain,
}

thread_local! {
    static OPCODES: RefCell<[bool; 256]> = const { RefCell::new([false; 256]) };
    static OTHERS: RefCell<Vec<Case>> = const { RefCell::new(Vec::new()) };
}

pub fn note(case: Case) {
    match case {
        Case::Opcode(opcode) => OPCODES.with_borrow_mut(|seen| seen[usize::from(opcode)] = true),
        _ if saw(case) => {}
        _ => OTHERS.with_borrow_mut(|seen| seen.push(case)),
    }
}

pub fn saw(case: Case) -> bool {
    match case {
        Case::Opcode(opcode) => OPCODES.with_borrow(|seen| seen[usize::from(opcode)]),
        _ => OTHERS.with_borrow(|seen| seen.contains(&case)),
    }
}
