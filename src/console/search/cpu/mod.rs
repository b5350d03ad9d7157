//! The 6502. Each instruction is written once, as its accesses in order, and runs on any [`Bus`].

mod addressing;
mod flow;
mod opcodes;
mod operations;
pub mod usage;

pub const CARRY: u8 = 0x01;
pub const ZERO: u8 = 0x02;
pub const IRQ_MASK: u8 = 0x04;
pub const DECIMAL: u8 = 0x08;
pub const BREAK: u8 = 0x10;
pub const ALWAYS_SET: u8 = 0x20;
pub const OVERFLOW: u8 = 0x40;
pub const NEGATIVE: u8 = 0x80;

/// The two stable opcodes that FCEUX runs differently, so that a burst leaves them to the stepper.
pub const LAS: u8 = 0xBB;
pub const SLOW_NOP: u8 = 0xE2;

pub fn jams(opcode: u8) -> bool {
    opcode & 0x0F == 2 && !matches!(opcode, 0x82 | 0xA2 | 0xC2 | 0xE2)
}

/// What the processor is wired to. Every access takes one cycle.
///
/// A bus may decline with `None`. No instruction has changed anything but the program counter by then, so it can be
/// run again on another bus.
pub trait Bus {
    /// The program counter, which the bus keeps so that a burst can hold it in a register of the host.
    fn pc(&self) -> u16;
    fn jump(&mut self, address: u16);

    /// Reads the byte at `offset` from the program counter.
    fn fetch(&mut self, offset: u16) -> Option<u8>;
    /// Reads the byte at the program counter, and drops it.
    fn dummy_fetch(&mut self);
    fn read(&mut self, address: u16) -> Option<u8>;
    /// A read with nothing after it that a bus could decline.
    fn read_last(&mut self, address: u16) -> Option<u8>;
    /// The read at an indexed address that still lacks its carry.
    fn dummy_read(&mut self, address: u16, writes: bool) -> Option<()>;
    fn write(&mut self, address: u16, value: u8) -> Option<()>;
    /// Reads the zero page or the stack.
    fn read_ram(&mut self, address: u16) -> u8;
    fn write_ram(&mut self, address: u16, value: u8);

    /// The I flag, which the bus keeps because it is looked at in every cycle.
    fn irq_masked(&self) -> bool;
    fn mask_irq(&mut self, masked: bool);
    /// Asked before an instruction that can clear the I flag.
    fn allow_unmasking(&self) -> Option<()>;
    /// Asked before `RTS` goes to `address`.
    fn allow_return(&self, address: u16) -> Option<()>;
    /// A taken branch lets an IRQ that has only just come wait for one more instruction.
    fn delay_irq(&mut self);
}

/// The registers, but for the two that the bus keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cpu {
    pub sp: u8,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    /// The last result, for N and Z. Z is set if the low byte is zero, and N if either byte is negative.
    result: u16,
    carry: bool,
    overflow: bool,
    decimal: bool,
}

impl Cpu {
    pub const POWER_ON: Self =
        Self { sp: 0xFD, a: 0, x: 0, y: 0, result: 1, carry: false, overflow: false, decimal: false };

    /// The flags as an interrupt pushes them.
    #[inline(always)]
    pub fn flags(&self, irq_masked: bool) -> u8 {
        let bit = |set: bool, flag: u8| u8::from(set) * flag;
        bit(self.carry, CARRY)
            | bit(self.zero(), ZERO)
            | bit(irq_masked, IRQ_MASK)
            | bit(self.decimal, DECIMAL)
            | ALWAYS_SET
            | bit(self.overflow, OVERFLOW)
            | bit(self.negative(), NEGATIVE)
    }

    /// Forgets all of the last result but N and Z, so that processors with the same flags are equal.
    pub fn normalize(&mut self) {
        self.set_flags(self.flags(false));
    }

    #[inline(always)]
    pub fn push(&mut self, bus: &mut impl Bus, value: u8) {
        bus.write_ram(stack(self.sp), value);
        self.sp = self.sp.wrapping_sub(1);
    }

    #[inline(always)]
    pub fn push_pc(&mut self, bus: &mut impl Bus) {
        let [low, high] = bus.pc().to_le_bytes();
        self.push(bus, high);
        self.push(bus, low);
    }

    #[inline(always)]
    fn pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.sp = self.sp.wrapping_add(1);
        bus.read_ram(stack(self.sp))
    }

    #[inline(always)]
    pub fn set_flags(&mut self, flags: u8) {
        self.carry = flags & CARRY != 0;
        self.decimal = flags & DECIMAL != 0;
        self.overflow = flags & OVERFLOW != 0;
        self.result = u16::from_le_bytes([!flags & ZERO, flags & NEGATIVE]);
    }

    #[inline(always)]
    fn zero(&self) -> bool {
        self.result.to_le_bytes()[0] == 0
    }

    #[inline(always)]
    fn negative(&self) -> bool {
        self.result & 0x8080 != 0
    }

    /// Sets N and Z by `value`, and hands it back.
    #[inline(always)]
    fn test(&mut self, value: u8) -> u8 {
        self.result = value.into();
        value
    }
}

#[inline(always)]
fn stack(pointer: u8) -> u16 {
    0x100 | u16::from(pointer)
}
