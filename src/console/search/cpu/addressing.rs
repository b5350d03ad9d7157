//! The addressing modes, with their dummy accesses, and the ways in which an instruction uses its operand.

use super::{Bus, Cpu};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// `#value`
    Imm,
    /// `zero_page`
    Zp,
    /// `zero_page,x`
    Zpx,
    /// `zero_page,y`
    Zpy,
    /// `absolute`
    Abs,
    /// `absolute,x`
    Abx,
    /// `absolute,y`
    Aby,
    /// `(zero_page,x)`
    Izx,
    /// `(zero_page),y`
    Izy,
}

impl Mode {
    #[inline(always)]
    fn is_zero_page(self) -> bool {
        matches!(self, Self::Zp | Self::Zpx | Self::Zpy)
    }
}

impl Cpu {
    #[inline(always)]
    pub(super) fn load(&self, bus: &mut impl Bus, mode: Mode) -> Option<u8> {
        if matches!(mode, Mode::Imm) {
            return operand_byte(bus);
        }
        let address = self.address(bus, mode, false)?;
        if mode.is_zero_page() { Some(bus.read_ram(address)) } else { bus.read_last(address) }
    }

    #[inline(always)]
    pub(super) fn store(&self, bus: &mut impl Bus, mode: Mode, value: u8) -> Option<()> {
        let address = self.address(bus, mode, true)?;
        write(bus, mode, address, value)
    }

    /// Reads the operand and writes it back unchanged, as the 6502 does before it writes the result.
    #[inline(always)]
    pub(super) fn begin_modify(&self, bus: &mut impl Bus, mode: Mode) -> Option<(u16, u8)> {
        let address = self.address(bus, mode, true)?;
        let value = if mode.is_zero_page() { bus.read_ram(address) } else { bus.read(address)? };
        write(bus, mode, address, value)?;
        Some((address, value))
    }

    #[inline(always)]
    fn address(&self, bus: &mut impl Bus, mode: Mode, writes: bool) -> Option<u16> {
        match mode {
            Mode::Imm | Mode::Zp => Some(operand_byte(bus)?.into()),
            Mode::Zpx => Some(zero_page_indexed(bus, self.x)?.into()),
            Mode::Zpy => Some(zero_page_indexed(bus, self.y)?.into()),
            Mode::Abs => operand_word(bus),
            Mode::Abx | Mode::Aby => {
                let base = operand_word(bus)?;
                indexed(bus, base, if matches!(mode, Mode::Abx) { self.x } else { self.y }, writes)
            }
            Mode::Izx => {
                let at = zero_page_indexed(bus, self.x)?;
                Some(pointer(bus, at))
            }
            Mode::Izy => {
                let at = operand_byte(bus)?;
                let base = pointer(bus, at);
                indexed(bus, base, self.y, writes)
            }
        }
    }
}

/// The second cycle of an instruction that has no operand.
#[inline(always)]
pub fn implied(bus: &mut impl Bus) {
    bus.jump(bus.pc().wrapping_add(1));
    bus.dummy_fetch();
}

#[inline(always)]
pub fn operand_byte(bus: &mut impl Bus) -> Option<u8> {
    let byte = bus.fetch(1)?;
    bus.jump(bus.pc().wrapping_add(2));
    Some(byte)
}

#[inline(always)]
pub fn operand_word(bus: &mut impl Bus) -> Option<u16> {
    let word = u16::from(bus.fetch(1)?) | u16::from(bus.fetch(2)?) << 8;
    bus.jump(bus.pc().wrapping_add(3));
    Some(word)
}

#[inline(always)]
fn zero_page_indexed(bus: &mut impl Bus, index: u8) -> Option<u8> {
    let base = operand_byte(bus)?;
    bus.read_ram(base.into());
    Some(base.wrapping_add(index))
}

#[inline(always)]
pub fn write(bus: &mut impl Bus, mode: Mode, address: u16, value: u8) -> Option<()> {
    if mode.is_zero_page() {
        bus.write_ram(address, value);
        return Some(());
    }
    bus.write(address, value)
}

#[inline(always)]
fn pointer(bus: &mut impl Bus, at: u8) -> u16 {
    u16::from(bus.read_ram(at.into())) | u16::from(bus.read_ram(at.wrapping_add(1).into())) << 8
}

/// The 6502 reads before the carry has reached the high byte. Only a load that needed no carry keeps that byte.
#[inline(always)]
fn indexed(bus: &mut impl Bus, base: u16, index: u8, writes: bool) -> Option<u16> {
    let address = base.wrapping_add(index.into());
    if writes || (base ^ address) > 0xFF {
        bus.dummy_read(base & 0xFF00 | address & 0xFF, writes)?;
    }
    Some(address)
}
