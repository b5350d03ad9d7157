//! All that never changes while a program runs: the cartridge, and whose timing it runs with.

use crate::console::Timing;
use crate::console::ines::{CHR_BYTES, Mirroring, NromImage};

pub const PRG_START: u16 = 0x8000;
pub const RESET_VECTOR: u16 = 0xFFFC;
/// The last address from which an instruction cannot run on past the end of ROM.
const LAST_INSTRUCTION: usize = 0xFFFC;
const ADDRESSES: usize = 0x1_0000;

#[repr(C)] // With the tables first, one register of the host points to both.
pub struct Nrom {
    /// The opcode at each address, so that a burst fetches with no check of the region. Outside ROM it is all `BRK`,
    /// which ends the burst.
    pub opcodes: [u8; ADDRESSES],
    /// The byte at each address in ROM, with room to fetch an operand anywhere with no check of bounds.
    pub prg: [u8; ADDRESSES + 2],
    /// `None` on a board with CHR RAM.
    pub chr: Option<[u8; CHR_BYTES]>,
    pub mirroring: Mirroring,
    /// The board's RAM outlasts a power cycle.
    pub battery: bool,
    pub timing: Timing,
}

impl Nrom {
    #[expect(clippy::large_stack_arrays, reason = "boxed one by one, each table would take a register")]
    pub fn new(image: &NromImage, timing: Timing) -> Self {
        let (chr, mirroring, battery) = (image.chr.copied(), image.mirroring(), image.has_battery());
        let mut nrom = Self { opcodes: [0; _], prg: [0; _], chr, mirroring, battery, timing };
        for mirror in nrom.prg[usize::from(PRG_START)..ADDRESSES].chunks_mut(image.prg.len()) {
            mirror.copy_from_slice(image.prg);
        }
        nrom.opcodes[..=LAST_INSTRUCTION].copy_from_slice(&nrom.prg[..=LAST_INSTRUCTION]);
        nrom
    }

    #[inline(always)]
    pub fn prg(&self, address: u16) -> u8 {
        self.prg[usize::from(address)]
    }
}
