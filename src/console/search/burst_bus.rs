//! The bus of a burst: all that the processor can do without anyone looking at the time.

use super::bus::{Hardware, PAD_1, PAD_2, may_be_open_bus};
use super::cpu::{Bus, Cpu};
use super::nrom::{Nrom, PRG_START};
use crate::console::RAM_BYTES;

/// What a burst knows of the devices, and what it has to tell them.
pub struct Window {
    /// A chain of instructions ends once this many cycles have run,
    pub limit: i32,
    /// or when the program counter and the registers are these.
    pub watched: Option<(u16, Cpu)>,
    /// An IRQ would come before the deadline if it were not masked.
    pub irq_waits: bool,
    /// The last cycle in which a read of `$2002` is known to give `status` and to change nothing.
    pub status_until: i32,
    pub status: u8,
    /// The cycle of the last such read, and how many its instruction had taken by then.
    pub status_read: Option<i32>,
    pub status_read_cycles: i32,
    pub wrote_prg_ram: bool,
}

/// Memory, the pads and a steady `$2002`. With `FROM_ROM` it declines to run a program from RAM, and is faster.
pub struct BurstBus<'a, const FROM_ROM: bool> {
    pub hardware: &'a mut Hardware,
    pub nrom: &'a Nrom,
    pub window: &'a mut Window,
    pub pc: u16,
    pub cycle: i32,
    /// The cycles that had run before this instruction.
    pub began: i32,
}

impl<const FROM_ROM: bool> BurstBus<'_, FROM_ROM> {
    #[inline(always)]
    fn tick(&mut self) {
        self.cycle = self.cycle.wrapping_add(1);
    }

    /// The next opcode, which takes no cycle yet. It is `BRK`, which ends the burst, if the instruction might reach
    /// into a register: so the rest of it can always be fetched.
    #[inline(always)]
    pub fn opcode(&self) -> u8 {
        if FROM_ROM || self.pc >= PRG_START {
            self.nrom.opcodes[usize::from(self.pc)]
        } else if matches!(self.pc, 0x1FFD..0x6000) {
            0x00
        } else {
            self.memory(self.pc)
        }
    }

    /// The byte at an address that is not a register's.
    #[inline(always)]
    fn memory(&self, address: u16) -> u8 {
        if address >= PRG_START {
            self.nrom.prg(address)
        } else if address < 0x2000 {
            self.hardware.ram[usize::from(address) % RAM_BYTES]
        } else {
            self.hardware.prg_ram.read(address)
        }
    }
}

impl<const FROM_ROM: bool> Bus for BurstBus<'_, FROM_ROM> {
    #[inline(always)]
    fn pc(&self) -> u16 {
        self.pc
    }

    #[inline(always)]
    fn jump(&mut self, address: u16) {
        self.pc = address;
    }

    #[inline(always)]
    fn fetch(&mut self, offset: u16) -> Option<u8> {
        self.tick();
        Some(if FROM_ROM {
            self.nrom.prg[usize::from(self.pc) + usize::from(offset)]
        } else {
            self.memory(self.pc.wrapping_add(offset))
        })
    }

    #[inline(always)]
    fn dummy_fetch(&mut self) {
        self.tick();
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> Option<u8> {
        self.tick();
        if address < 0x2000 {
            Some(self.hardware.ram[usize::from(address) % RAM_BYTES])
        } else if address >= PRG_START {
            Some(self.nrom.prg(address))
        } else if address >= 0x6000 {
            Some(self.hardware.prg_ram.read(address))
        } else if address & 0xE007 == 0x2002 && self.cycle <= self.window.status_until {
            self.window.status_read = Some(self.cycle);
            self.window.status_read_cycles = self.cycle.wrapping_sub(self.began);
            Some(self.window.status)
        } else {
            None
        }
    }

    #[inline(always)]
    fn read_last(&mut self, address: u16) -> Option<u8> {
        match self.read(address) {
            None if matches!(address, PAD_1 | PAD_2) => {
                self.hardware.pads.polled |= address == PAD_1;
                Some(self.hardware.pads.read(address))
            }
            value => value,
        }
    }

    #[inline(always)]
    fn dummy_read(&mut self, address: u16, _: bool) -> Option<()> {
        self.tick();
        // From page `$1F`, FCEUX's reaches the PPU.
        if matches!(address, 0x1F00..0x4100) { None } else { Some(()) }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) -> Option<()> {
        self.tick();
        if address < 0x2000 {
            self.hardware.ram[usize::from(address) % RAM_BYTES] = value;
        } else if address == PAD_1 {
            self.hardware.pads.write_strobe(value);
        } else if address < 0x6000 {
            return None;
        } else if address < PRG_START {
            let byte = self.hardware.prg_ram.get_mut(address)?;
            self.window.wrote_prg_ram |= *byte != value;
            *byte = value;
        }
        Some(())
    }

    #[inline(always)]
    fn read_ram(&mut self, address: u16) -> u8 {
        self.tick();
        self.hardware.ram[usize::from(address)]
    }

    #[inline(always)]
    fn write_ram(&mut self, address: u16, value: u8) {
        self.tick();
        self.hardware.ram[usize::from(address)] = value;
    }

    #[inline(always)]
    fn irq_masked(&self) -> bool {
        self.hardware.interrupts.irq_masked
    }

    #[inline(always)]
    fn mask_irq(&mut self, masked: bool) {
        self.hardware.interrupts.irq_masked = masked;
    }

    #[inline(always)]
    fn allow_unmasking(&self) -> Option<()> {
        if self.window.irq_waits { None } else { Some(()) }
    }

    #[inline(always)]
    fn allow_return(&self, address: u16) -> Option<()> {
        if may_be_open_bus(address) { None } else { Some(()) }
    }

    #[inline(always)]
    fn delay_irq(&mut self) {}
}
