//! The memory map with FCEUX's timing. An access takes a cycle, but no device looks at the time in between.

use super::bus::{Hardware, PAD_1, PAD_2};
use super::nrom::Nrom;

impl Hardware {
    pub fn read_as_fceux(&mut self, nrom: &Nrom, address: u16) -> u8 {
        self.cycle += 1;
        self.open_bus = match address {
            ..0x2000 | 0x6000.. => self.read(nrom, address),
            0x2000..0x4000 => self.ppu.fceux(nrom).read(self.cycle, address),
            0x4015 => self.fceux_apu.read_status(),
            PAD_1 | PAD_2 => self.pads.read(address) & 1 | self.open_bus & 0xC0,
            _ => self.open_bus,
        };
        self.open_bus
    }

    pub fn write_as_fceux(&mut self, nrom: &Nrom, address: u16, value: u8) {
        self.cycle += 1;
        match address {
            0x2000..0x4000 => self.interrupts.nmi.latest |= self.ppu.fceux(nrom).write(self.cycle, address, value),
            0x4014 => self.copy_to_oam(nrom, value),
            0x4000..=0x4015 | PAD_2 => self.fceux_apu.write(address, value),
            _ => self.write(nrom, address, value),
        }
    }

    /// It takes 512 cycles, with none to halt the processor or to align with.
    fn copy_to_oam(&mut self, nrom: &Nrom, page: u8) {
        if page < 0x20 {
            self.cycle += 512;
            return self.ppu.fceux(nrom).write_oam(&self.ram.as_chunks::<256>().0[usize::from(page % 8)]);
        }
        for low in 0..=u8::MAX {
            let byte = self.read_as_fceux(nrom, u16::from_le_bytes([low, page]));
            self.write_as_fceux(nrom, 0x2004, byte);
        }
    }
}
