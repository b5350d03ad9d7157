//! What a core refuses to run.

use std::fmt;

/// A feature that the search core does not model. The reference core takes any program, but no other board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unmodelled {
    /// The file has no iNES header, or is shorter than its header says.
    BrokenImage,
    /// A mapper other than NROM, by its iNES number.
    Mapper(u16),
    /// A trainer: 512 bytes of program for a copier's RAM.
    Trainer,
    /// More or less ROM than an NROM board holds.
    RomSize,
    /// An opcode whose result differs from one console to the next.
    UnstableOpcode {
        /// The instruction's first byte.
        opcode: u8,
        /// Where it stands.
        address: u16,
    },
    /// With FCEUX's timing: a jam, or `LAS`.
    OpcodeInFceux(u8),
    /// With FCEUX's timing: a program that runs from this address, where there is no memory.
    CodeOutsideMemory(u16),
}

impl fmt::Display for Unmodelled {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BrokenImage => out.write_str("no iNES header, or less ROM than its header says"),
            Self::Mapper(number) => write!(out, "mapper {number}"),
            Self::Trainer => out.write_str("a trainer"),
            Self::RomSize => out.write_str("a ROM size that no NROM board has"),
            Self::UnstableOpcode { opcode, address } => {
                write!(out, "the unstable opcode ${opcode:02X} at ${address:04X}")
            }
            Self::OpcodeInFceux(opcode) => write!(out, "the opcode ${opcode:02X} as FCEUX runs it"),
            Self::CodeOutsideMemory(address) => write!(out, "code at ${address:04X} as FCEUX runs it"),
        }
    }
}

impl std::error::Error for Unmodelled {}
