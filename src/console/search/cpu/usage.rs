//! What an opcode may depend on or change. Its low five bits are its addressing mode, and the others its operation.

/// Whether it may read or change A, X and Y. It errs towards yes.
#[inline(always)]
pub const fn registers_used(opcode: u8) -> [bool; 3] {
    let a = opcode & 1 == 1
        || opcode & 0x9F == 0x0A
        || matches!(opcode, 0x24 | 0x2C | 0x48 | 0x68 | 0x8A | 0x98 | 0xA8 | 0xAA);
    let x = matches!(opcode & 0x1F, 0x01 | 0x03 | 0x14..=0x17 | 0x1C..)
        || opcode & 0xC2 == 0x82
        || matches!(opcode, 0xCA | 0xCB | 0xE0 | 0xE4 | 0xE8 | 0xEC);
    let y = matches!(opcode & 0x1F, 0x11 | 0x13 | 0x19 | 0x1B)
        || opcode & 0xC3 == 0x80 && opcode & 0x1F != 0x10
        || matches!(opcode, 0x96 | 0x97 | 0xB6 | 0xB7 | 0xBE | 0xBF | 0xC0 | 0xC4 | 0xC8 | 0xCC);
    [a, x, y]
}

/// Whether it sets N and Z, and reads neither. It errs towards no.
pub const fn sets_result(opcode: u8) -> bool {
    let is_store = opcode & 0xE0 == 0x80;
    (opcode & 1 == 1 || opcode & 7 == 6 || opcode & 0x9F == 0x0A) && !is_store
        || matches!(opcode, 0x88 | 0x8A | 0x98 | 0xA0 | 0xA2 | 0xA4 | 0xA8 | 0xAA | 0xAC | 0xC8 | 0xCA | 0xE8)
}

/// The length of an `INC` or `DEC` of a fixed address.
#[inline(always)]
pub const fn length_of_count(opcode: u8) -> Option<u16> {
    match opcode {
        0xC6 | 0xE6 => Some(2),
        0xCE | 0xEE => Some(3),
        _ => None,
    }
}

/// A branch or `JMP`.
#[inline(always)]
pub const fn is_jump(opcode: u8) -> bool {
    opcode & 0x1F == 0x10 || matches!(opcode, 0x4C | 0x6C)
}
