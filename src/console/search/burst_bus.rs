//! The bus of a burst: all that the processor can do without anyone looking at the time.

use std::ops::Range;

use super::bus::{Hardware, PAD_1, PAD_2, may_be_open_bus};
use super::cpu::Bus;
use super::nrom::{Nrom, PRG_START};
use crate::console::RAM_BYTES;

/// What a program may use besides RAM and ROM, and what is noted of it. By default, nothing.
pub trait Scope {
    const HAS_PADS: bool = false;

    /// A run ends with a jump to this address.
    fn head(&self) -> u16;

    fn note_instruction(&mut self, _opcode: u8, _address: u16, _: &Nrom) {}

    fn note_ram(&mut self, _address: usize) {}

    /// Reads `$2002`, in the last of the `cycles` that an instruction has taken so far.
    fn read_status(&mut self, _cycles: Range<i32>) -> Option<u8> {
        None
    }

    fn may_unmask_irq(&self) -> bool {
        false
    }
}

/// Tells the optimiser that a path is rare.
#[cold]
#[inline(always)]
pub fn seldom() {}

pub struct BurstBus<'a, S> {
    pub hardware: &'a mut Hardware,
    pub nrom: &'a Nrom,
    pub scope: &'a mut S,
    pub pc: u16,
    pub cycle: i32,
    /// The cycles that had run before this instruction.
    pub began: i32,
}

impl<S: Scope> BurstBus<'_, S> {
    #[inline(always)]
    fn tick(&mut self) {
        self.cycle = self.cycle.wrapping_add(1);
    }

    #[inline(always)]
    fn ram(&mut self, address: u16) -> &mut u8 {
        let address = usize::from(address) % RAM_BYTES;
        self.scope.note_ram(address);
        &mut self.hardware.ram[address]
    }
}

impl<S: Scope> Bus for BurstBus<'_, S> {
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
        Some(self.nrom.prg[usize::from(self.pc) + usize::from(offset)])
    }

    #[inline(always)]
    fn dummy_fetch(&mut self) {
        self.tick();
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> Option<u8> {
        self.tick();
        if address < 0x2000 {
            return Some(*self.ram(address));
        }
        seldom();
        if address >= PRG_START {
            Some(self.nrom.prg(address))
        } else if address & 0xE007 == 0x2002 {
            self.scope.read_status(self.began..self.cycle)
        } else {
            None
        }
    }

    #[inline(always)]
    fn read_last(&mut self, address: u16) -> Option<u8> {
        match self.read(address) {
            None if S::HAS_PADS && matches!(address, PAD_1 | PAD_2) => {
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
            *self.ram(address) = value;
            return Some(());
        }
        seldom();
        (S::HAS_PADS && address == PAD_1).then(|| self.hardware.pads.write_strobe(value))
    }

    #[inline(always)]
    fn read_ram(&mut self, address: u16) -> u8 {
        self.tick();
        *self.ram(address)
    }

    #[inline(always)]
    fn write_ram(&mut self, address: u16, value: u8) {
        self.tick();
        *self.ram(address) = value;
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
        self.scope.may_unmask_irq().then_some(())
    }

    #[inline(always)]
    fn allow_return(&self, address: u16) -> Option<()> {
        if may_be_open_bus(address) { None } else { Some(()) }
    }

    #[inline(always)]
    fn delay_irq(&mut self) {}
}
