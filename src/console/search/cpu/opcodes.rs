//! The table of opcodes.

use super::addressing::{self, Mode};
use super::{BREAK, Bus, Cpu, flow};

/// One instruction with an operand: `load` hands it to an operation, `store` writes the AND of some registers, and
/// `modify` changes it by one operation and may hand the result to a second.
macro_rules! instruction {
    ($cpu:ident $bus:ident $mode:ident load []) => {{
        $cpu.load($bus, Mode::$mode)?;
    }};
    ($cpu:ident $bus:ident $mode:ident load [$operation:ident]) => {{
        let value = $cpu.load($bus, Mode::$mode)?;
        $cpu.$operation(value);
    }};
    ($cpu:ident $bus:ident $mode:ident store [$($register:ident)+]) => {
        $cpu.store($bus, Mode::$mode, $($cpu.$register)&+)?
    };
    ($cpu:ident $bus:ident $mode:ident modify [$operation:ident $($second:ident)?]) => {{
        let (address, value) = $cpu.begin_modify($bus, Mode::$mode)?;
        let value = $cpu.$operation(value);
        $($cpu.$second(value);)?
        addressing::write($bus, Mode::$mode, address, value)?;
    }};
}

/// Makes one flat `match` of the table.
macro_rules! dispatch {
    (
        $cpu:ident, $bus:ident, $opcode:ident;
        with_operand { $($kind:ident $operations:tt $($code:literal $mode:ident),+;)+ }
        implied { $($implied_code:pat => $implied:expr,)+ }
        other { $($other_code:pat => $other:expr,)+ }
    ) => {
        match $opcode {
            $($($code => instruction!($cpu $bus $mode $kind $operations),)+)+
            $($implied_code => {
                addressing::implied($bus);
                $implied;
            })+
            $($other_code => $other,)+
        }
    };
}

impl Cpu {
    /// Runs the instruction at the program counter, whose opcode has been fetched. `None` if the bus declines, and for `BRK`, a jam
    /// and an unstable opcode, which are the caller's business.
    #[inline(always)]
    pub fn execute<const OPCODE: u8>(&mut self, bus: &mut impl Bus) -> Option<()> {
        dispatch! {
            self, bus, OPCODE;
            with_operand {
                load [ora] 0x09 Imm, 0x05 Zp, 0x15 Zpx, 0x0D Abs, 0x1D Abx, 0x19 Aby, 0x01 Izx, 0x11 Izy;
                load [and] 0x29 Imm, 0x25 Zp, 0x35 Zpx, 0x2D Abs, 0x3D Abx, 0x39 Aby, 0x21 Izx, 0x31 Izy;
                load [eor] 0x49 Imm, 0x45 Zp, 0x55 Zpx, 0x4D Abs, 0x5D Abx, 0x59 Aby, 0x41 Izx, 0x51 Izy;
                load [adc] 0x69 Imm, 0x65 Zp, 0x75 Zpx, 0x6D Abs, 0x7D Abx, 0x79 Aby, 0x61 Izx, 0x71 Izy;
                load [lda] 0xA9 Imm, 0xA5 Zp, 0xB5 Zpx, 0xAD Abs, 0xBD Abx, 0xB9 Aby, 0xA1 Izx, 0xB1 Izy;
                load [cmp] 0xC9 Imm, 0xC5 Zp, 0xD5 Zpx, 0xCD Abs, 0xDD Abx, 0xD9 Aby, 0xC1 Izx, 0xD1 Izy;
                load [sbc] 0xE9 Imm, 0xE5 Zp, 0xF5 Zpx, 0xED Abs, 0xFD Abx, 0xF9 Aby, 0xE1 Izx, 0xF1 Izy;
                load [ldx] 0xA2 Imm, 0xA6 Zp, 0xB6 Zpy, 0xAE Abs, 0xBE Aby;
                load [ldy] 0xA0 Imm, 0xA4 Zp, 0xB4 Zpx, 0xAC Abs, 0xBC Abx;
                load [cpx] 0xE0 Imm, 0xE4 Zp, 0xEC Abs;
                load [cpy] 0xC0 Imm, 0xC4 Zp, 0xCC Abs;
                load [bit] 0x24 Zp, 0x2C Abs;
                store [a] 0x85 Zp, 0x95 Zpx, 0x8D Abs, 0x9D Abx, 0x99 Aby, 0x81 Izx, 0x91 Izy;
                store [x] 0x86 Zp, 0x96 Zpy, 0x8E Abs;
                store [y] 0x84 Zp, 0x94 Zpx, 0x8C Abs;
                modify [asl] 0x06 Zp, 0x16 Zpx, 0x0E Abs, 0x1E Abx;
                modify [rol] 0x26 Zp, 0x36 Zpx, 0x2E Abs, 0x3E Abx;
                modify [lsr] 0x46 Zp, 0x56 Zpx, 0x4E Abs, 0x5E Abx;
                modify [ror] 0x66 Zp, 0x76 Zpx, 0x6E Abs, 0x7E Abx;
                modify [dec] 0xC6 Zp, 0xD6 Zpx, 0xCE Abs, 0xDE Abx;
                modify [inc] 0xE6 Zp, 0xF6 Zpx, 0xEE Abs, 0xFE Abx;
                // The unofficial opcodes that every 6502 runs alike.
                modify [asl ora] 0x07 Zp, 0x17 Zpx, 0x0F Abs, 0x1F Abx, 0x1B Aby, 0x03 Izx, 0x13 Izy;
                modify [rol and] 0x27 Zp, 0x37 Zpx, 0x2F Abs, 0x3F Abx, 0x3B Aby, 0x23 Izx, 0x33 Izy;
                modify [lsr eor] 0x47 Zp, 0x57 Zpx, 0x4F Abs, 0x5F Abx, 0x5B Aby, 0x43 Izx, 0x53 Izy;
                modify [ror adc] 0x67 Zp, 0x77 Zpx, 0x6F Abs, 0x7F Abx, 0x7B Aby, 0x63 Izx, 0x73 Izy;
                modify [dec cmp] 0xC7 Zp, 0xD7 Zpx, 0xCF Abs, 0xDF Abx, 0xDB Aby, 0xC3 Izx, 0xD3 Izy;
                modify [inc sbc] 0xE7 Zp, 0xF7 Zpx, 0xEF Abs, 0xFF Abx, 0xFB Aby, 0xE3 Izx, 0xF3 Izy;
                load [lax] 0xAB Imm, 0xA7 Zp, 0xB7 Zpy, 0xAF Abs, 0xBF Aby, 0xA3 Izx, 0xB3 Izy;
                store [a x] 0x87 Zp, 0x97 Zpy, 0x8F Abs, 0x83 Izx;
                load [las] 0xBB Aby;
                load [anc] 0x0B Imm, 0x2B Imm;
                load [alr] 0x4B Imm;
                load [arr] 0x6B Imm;
                load [axs] 0xCB Imm;
                load [sbc] 0xEB Imm;
                load [] 0x80 Imm, 0x82 Imm, 0x89 Imm, 0xC2 Imm, 0xE2 Imm, 0x04 Zp, 0x44 Zp, 0x64 Zp, 0x0C Abs;
                load [] 0x14 Zpx, 0x34 Zpx, 0x54 Zpx, 0x74 Zpx, 0xD4 Zpx, 0xF4 Zpx;
                load [] 0x1C Abx, 0x3C Abx, 0x5C Abx, 0x7C Abx, 0xDC Abx, 0xFC Abx;
            }
            implied {
                0x0A => self.a = self.asl(self.a),
                0x2A => self.a = self.rol(self.a),
                0x4A => self.a = self.lsr(self.a),
                0x6A => self.a = self.ror(self.a),
                0xE8 => self.x = self.inc(self.x),
                0xC8 => self.y = self.inc(self.y),
                0xCA => self.x = self.dec(self.x),
                0x88 => self.y = self.dec(self.y),
                0xAA => self.ldx(self.a),
                0xA8 => self.ldy(self.a),
                0x8A => self.lda(self.x),
                0x98 => self.lda(self.y),
                0xBA => self.ldx(self.sp),
                0x9A => self.sp = self.x,
                0x18 => self.carry = false,
                0x38 => self.carry = true,
                0xB8 => self.overflow = false,
                0xD8 => self.decimal = false,
                0xF8 => self.decimal = true,
                0x78 => bus.mask_irq(true),
                0x58 => flow::cli(bus)?,
                0x48 => self.push(bus, self.a),
                0x08 => self.push(bus, self.flags(bus.irq_masked()) | BREAK),
                0x68 => self.pla(bus),
                0x28 => self.plp(bus)?,
                0x40 => self.rti(bus)?,
                0x60 => self.rts(bus)?,
            }
            other {
                0xEA | 0x1A | 0x3A | 0x5A | 0x7A | 0xDA | 0xFA => addressing::implied(bus),
                0x10 => flow::branch(bus, !self.negative())?,
                0x30 => flow::branch(bus, self.negative())?,
                0x50 => flow::branch(bus, !self.overflow)?,
                0x70 => flow::branch(bus, self.overflow)?,
                0x90 => flow::branch(bus, !self.carry)?,
                0xB0 => flow::branch(bus, self.carry)?,
                0xD0 => flow::branch(bus, !self.zero())?,
                0xF0 => flow::branch(bus, self.zero())?,
                0x20 => self.jsr(bus)?,
                0x4C => flow::jmp(bus)?,
                0x6C => flow::jmp_indirect(bus)?,
                0x00 | 0x8B | 0x93 | 0x9B | 0x9C | 0x9E | 0x9F => return None,
                0x02 | 0x12 | 0x22 | 0x32 | 0x42 | 0x52 | 0x62 | 0x72 | 0x92 | 0xB2 | 0xD2 | 0xF2 => return None,
            }
        }
        Some(())
    }
}
