//! FCEUX's savestate: the console between two frames. It is a file of its own, or a line in the header of an FM2.

mod chunks;
mod devices;
#[cfg(test)]
mod tests;

pub use chunks::{damaged, is_savestate};
pub use devices::{SavedApu, SavedPpu, SavedProcessor, SavedRegisters};

use self::chunks::Chunks;
use crate::host::text::Fault;

/// What the board of an NROM cartridge with its tiles in ROM saves.
const CARTRIDGE_RAM: &str = "WRAM";

/// All of it that a program can observe.
#[derive(Debug, PartialEq, Eq)]
pub struct Savestate {
    pub ram: [u8; 2048],
    pub cartridge_ram: Option<[u8; 0x2000]>,
    pub processor: SavedProcessor,
    pub ppu: SavedPpu,
    pub apu: SavedApu,
    /// The reads of the first pad since it was strobed, and whether it is being strobed.
    pub pad: (u8, bool),
    chunks: Chunks,
}

impl Savestate {
    pub fn parse(file: &[u8]) -> Result<Self, Fault> {
        let chunks = Chunks::unpack(file)?;
        let (cpu, pads, board) =
            (chunks.fields(chunks::CPU)?, chunks.fields(chunks::PADS)?, chunks.fields(chunks::BOARD)?);
        if board.names().any(|name| name != CARTRIDGE_RAM.as_bytes()) {
            return Err(Fault::new("the savestate is of another game: its cartridge has another board than NROM"));
        }
        Ok(Self {
            ram: cpu.bytes("RAM")?,
            cartridge_ram: board.bytes(CARTRIDGE_RAM).ok(),
            processor: SavedProcessor::read(&cpu, &chunks.fields(chunks::CPU_TIMING)?)?,
            ppu: SavedPpu::read(&chunks.fields(chunks::PPU)?)?,
            apu: SavedApu::read(&chunks.fields(chunks::APU)?)?,
            pad: (pads.bytes::<2>("JYRB")?[0], pads.byte("LSTS")? & 1 != 0),
            chunks,
        })
    }

    /// The movie that was playing or being recorded when it was saved, as an FM2 file.
    pub(super) fn movie(&self) -> Option<&[u8]> {
        self.chunks.get(chunks::MOVIE)
    }

    /// As a file, without that movie.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.chunks.pack_without(&[chunks::MOVIE_POSITION, chunks::MOVIE])
    }
}
