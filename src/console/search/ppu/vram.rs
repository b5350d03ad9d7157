//! The PPU's memory map.

use crate::console::ines::{CHR_BYTES, Mirroring};
use crate::console::search::lazy_ram::LazyRam;
use crate::console::search::nrom::Nrom;

pub const NAMETABLE_START: u16 = 0x2000;
pub const PALETTE_START: u16 = 0x3F00;
const NAMETABLE_BYTES: usize = 0x800;

#[derive(Clone, Hash)]
pub struct Vram {
    nametables: [u8; NAMETABLE_BYTES],
    /// The third and fourth, on a board that has them.
    more_nametables: LazyRam<NAMETABLE_BYTES>,
    chr_ram: LazyRam<CHR_BYTES>,
    palette: [u8; 32],
}

impl Vram {
    pub fn new() -> Self {
        Self { nametables: [0; _], more_nametables: LazyRam::default(), chr_ram: LazyRam::default(), palette: [0; _] }
    }

    pub fn write(&mut self, nrom: &Nrom, address: u16, value: u8) {
        match address {
            ..NAMETABLE_START if nrom.chr.is_some() => {}
            ..NAMETABLE_START => self.chr_ram.write(address, value),
            PALETTE_START.. => self.palette[palette_index(address)] = value,
            _ => match nametable_index(nrom, address) {
                Some(index) => self.nametables[index] = value,
                None => self.more_nametables.write(address, value),
            },
        }
    }

    pub fn colour(&self, address: u16) -> u8 {
        self.palette[palette_index(address)]
    }

    pub fn clear_console_ram(&mut self) {
        (self.nametables, self.palette) = ([0; _], [0; _]);
    }

    pub fn clear_chr_ram(&mut self) {
        self.chr_ram = LazyRam::default();
    }
}

/// All that the PPU fetches from.
#[derive(Clone, Copy)]
pub struct Video<'a> {
    pub nrom: &'a Nrom,
    pub vram: &'a Vram,
}

impl Video<'_> {
    /// At the palette's addresses this reads the nametable that lies under it.
    #[inline]
    pub fn read(self, address: u16) -> u8 {
        if address >= NAMETABLE_START {
            let index = nametable_index(self.nrom, address);
            index.map_or_else(|| self.vram.more_nametables.read(address), |index| self.vram.nametables[index])
        } else {
            self.nrom.chr.as_ref().map_or_else(|| self.vram.chr_ram.read(address), |chr| chr[usize::from(address)])
        }
    }
}

/// Where `address` is in the console's own two nametables, if it is there.
#[inline]
fn nametable_index(nrom: &Nrom, address: u16) -> Option<usize> {
    let address = usize::from(address);
    match nrom.mirroring {
        Mirroring::Horizontal => Some(address >> 1 & 0x400 | address & 0x3FF),
        Mirroring::FourScreen if address & 0x800 != 0 => None,
        Mirroring::Vertical | Mirroring::FourScreen => Some(address % NAMETABLE_BYTES),
    }
}

/// The sprites' palettes share their first colours with the background's.
fn palette_index(address: u16) -> usize {
    usize::from(if address.is_multiple_of(4) { address % 16 } else { address % 32 })
}
