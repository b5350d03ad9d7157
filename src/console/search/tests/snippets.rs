//! The pieces of 6502 that structured random programs are made of. All that they read ends up in RAM.

use fastrand::Rng;

use super::programs::{ORIGIN, SPRITES, UNSTABLE};
use crate::console::search::cpu::jams;

const LDA_IMMEDIATE: u8 = 0xA9;
const LDA: u8 = 0xAD;
const STA: u8 = 0x8D;
const JSR: u8 = 0x20;
const RTI: u8 = 0x40;
const RTS: u8 = 0x60;
/// Bytes of the zero page: a sum of all that was read, and a count of interrupts.
const CHECKSUM: u8 = 0x10;
const INTERRUPTS: u8 = 0x11;

pub struct Writer<'a> {
    pub random: &'a mut Rng,
    pub code: Vec<u8>,
    /// Each program leaves out some kinds of snippet, so that the others are not always disturbed.
    kinds: u32,
}

impl<'a> Writer<'a> {
    pub fn new(random: &'a mut Rng) -> Self {
        Self { kinds: random.u32(..) | 1, random, code: Vec::new() }
    }

    pub fn here(&self) -> u16 {
        ORIGIN + u16::try_from(self.code.len()).unwrap()
    }

    pub fn emit(&mut self, bytes: &[u8]) {
        self.code.extend(bytes);
    }

    pub fn absolute(&mut self, opcode: u8, address: u16) {
        self.code.push(opcode);
        self.code.extend(address.to_le_bytes());
    }

    /// Fills some video memory and OAM, and turns on rendering and the NMI.
    pub fn set_up(&mut self) {
        // ldx #0; lda SPRITES,x; sta $0200,x; inx; bne
        self.emit(&[0xA2, 0, 0xBD, 0, SPRITES.to_be_bytes()[0], 0x9D, 0, 2, 0xE8, 0xD0, 0xF7]);
        for page in [0x00, 0x10, 0x20, self.random.u8(0x20..0x30), self.random.u8(0x20..0x40)] {
            self.poke(0x2006, page);
            self.poke(0x2006, 0);
            // lda table,x; sta $2007; inx; bne
            let table = self.random.u8(0xE0..);
            self.emit(&[0xBD, 0, table, STA, 7, 0x20, 0xE8, 0xD0, 0xF7]);
        }
        let (control, frame_counter) = (self.random.u8(0x80..), self.random.u8(..));
        for (address, value) in
            [(0x4014, 2), (0x4015, 0x0F), (0x4017, frame_counter), (0x2000, control), (0x2001, 0x1E)]
        {
            self.poke(address, value);
        }
    }

    pub fn handler(&mut self, acknowledges_irq: bool) -> u16 {
        let start = self.here();
        self.emit(&[0x48, 0xE6, INTERRUPTS]);
        if acknowledges_irq {
            self.peek(0x4015);
            self.poke(0x4015, 0x0F);
        }
        for _ in 0..self.random.u8(..if acknowledges_irq { 2 } else { 10 }) {
            self.snippet();
        }
        self.emit(&[0x68, RTI]);
        start
    }

    /// A loop that ends within a frame or two.
    pub fn wait(&mut self) {
        match self.random.u8(..7) {
            // For vblank, a hit or an overflow: bit $2002 and branch, or lda $2002; and #flags; beq
            0 => self.emit(&[0x2C, 2, 0x20, 0x10, 0xFB]),
            1 => self.emit(&[0x2C, 2, 0x20, 0x30, 2, 0x50, 0xF9]),
            2 => self.emit(&[LDA, 2, 0x20, 0x29, 0xA0, 0xF0, 0xF9]),
            // The same, counting the laps: inx; lda $2002; and #$C0; beq; txa
            3 => self.emit(&[0xE8, LDA, 2, 0x20, 0x29, 0xC0, 0xF0, 0xF8, 0x8A]),
            // For the hit flag to clear: bit $2002; bvs
            4 => self.emit(&[0x2C, 2, 0x20, 0x70, 0xFB]),
            kind => {
                // For an interrupt: lda count; cmp count; beq. Half of these loops change memory as they wait.
                let control = self.random.u8(0x80..);
                self.poke(0x2000, control);
                self.emit(&[0xA5, INTERRUPTS]);
                let (opcode, address) = if kind == 5 { (0xAE, self.address()) } else { (0xEE, self.memory_address()) };
                self.absolute(opcode, address);
                self.emit(&[0xC5, INTERRUPTS, 0xF0, 0xF9]);
            }
        }
        self.log();
    }

    pub fn snippet(&mut self) {
        let kind = self.random.u32(..26);
        let (value, other) = (self.random.u8(..), self.random.u8(..));
        match if self.kinds >> kind & 1 == 1 { kind } else { 0 } {
            1 => self.poke(0x2000, value | other & 0x80),
            2 => self.poke(0x2001, if other < 160 { value | 0x18 } else { value }),
            3 => self.poke(0x2000 + u16::from(other % 6 + 2), value),
            4 => [value, other].into_iter().for_each(|byte| self.poke(0x2005, byte)),
            5 => [value, other].into_iter().for_each(|byte| self.poke(0x2006, byte)),
            6 => self.peek(0x2000 + u16::from(value % 8)),
            7 => self.peek(0x2002),
            8 => self.peek(0x2004),
            9 => (0..2).for_each(|_| self.peek(0x2007)),
            10 => self.poke(0x4014, if other < 200 { 2 } else { value }),
            11 => self.poke(0x0200 + u16::from(other % 8), value),
            12 => self.poke(0x4000 + u16::from(other % 16), value),
            13 => self.poke(0x4017, value),
            14 => self.peek(0x4015),
            15 => {
                self.poke(0x4010, value | other & 0x0F);
                self.poke(0x4011 + u16::from(other % 3), value % 2);
            }
            16 => self.poke(0x4015, value),
            17 => [1, value & other].into_iter().for_each(|byte| self.poke(0x4016, byte)),
            18 => (0..value % 10).for_each(|_| self.peek(0x4016 + u16::from(other % 4 / 3))),
            // ldx #value; dex; bne
            19 | 20 => self.emit(&[0xA2, value, 0xCA, 0xD0, 0xFD]),
            // Rendering is off for a few dots, or for a few lines.
            21 => {
                self.poke(0x2001, 0);
                self.emit(&[0xA2, value >> (other % 8) | 1, 0xCA, 0xD0, 0xFD]);
                self.poke(0x2001, 0x1E);
            }
            22 => self.call_ram(),
            23 => self.call_open_bus(),
            24 => self.emit(&[0x58]),
            _ => (0..4).for_each(|_| self.instruction()),
        }
    }

    /// Any stable instruction, with what it takes to carry on after it.
    fn instruction(&mut self) {
        let (opcode, byte, address) = (self.random.u8(..), self.random.u8(..), self.address());
        let next = |writer: &Self, bytes: u16| (writer.here() + bytes).to_le_bytes();
        match (opcode, opcode & 0x1F) {
            _ if jams(opcode) || UNSTABLE.contains(&opcode) => {}
            // Seldom, since an IRQ handler that breaks never returns.
            (0x00, _) => self.emit(if byte < 64 { &[0x00, 0x00] } else { &[] }),
            (0x08 | 0x68, _) => self.emit(&[0x08, 0x68]),
            (0x48 | 0x28, _) => self.emit(&[0x48, 0x28]),
            (0x9A, _) => self.emit(&[0xBA, 0x9A]),
            // tsx; stx $12; las; ldx $12; txs
            (0xBB, _) => self.emit(&[0xBA, 0x86, 0x12, 0xBB, byte, 4, 0xA6, 0x12, 0x9A]),
            (0x4C, _) => self.absolute(0x4C, self.here() + 3),
            (0x6C, _) => {
                let [low, high] = next(self, 13);
                self.poke(0x07FF, low);
                self.poke(0x0700, high);
                self.absolute(0x6C, 0x07FF);
            }
            (JSR | RTS | RTI, _) => self.call_ram(),
            (_, 0x10) => self.emit(&[opcode, 2, 0xE6, CHECKSUM]),
            (_, 0x01 | 0x03 | 0x11 | 0x13) => {
                let [low, high] = address.to_le_bytes();
                self.emit(&[0xA2, low, 0x86, 0x14, 0xA2, high, 0x86, 0x15, 0xA2, byte]);
                self.emit(&[opcode, if opcode & 0x10 == 0 { 0x14_u8.wrapping_sub(byte) } else { 0x14 }]);
            }
            (_, 0x08 | 0x0A | 0x18 | 0x1A) => self.emit(&[opcode]),
            (_, 0x0C..=0x0F | 0x19 | 0x1B..) => self.absolute(opcode, address),
            _ => self.emit(&[opcode, byte]),
        }
        // php; log; pla; log
        self.emit(&[0x08]);
        self.log();
        self.emit(&[0x68]);
        self.log();
    }

    /// Writes a loop that changes its own operand into RAM or PRG RAM, and calls it.
    fn call_ram(&mut self) {
        let start = self.random.choice([0x0710, 0x1F20, 0x6100, 0x7EF6]).unwrap();
        let [low, high] = (start + 3_u16).to_le_bytes();
        let laps = self.random.u8(..);
        // ldx #laps; adc #operand; inc operand; dex; bne; rts
        for (address, byte) in (start..).zip([0xA2, laps, 0x69, 0, 0xEE, low, high, 0xCA, 0xD0, 0xF8, RTS]) {
            self.poke(address, byte);
        }
        self.absolute(JSR, start);
        self.log();
    }

    /// Open bus holds the last byte read: `$40`, which is `RTI`, after a jump there, and after `RTS` the next byte.
    fn call_open_bus(&mut self) {
        let by_rts = self.random.bool();
        let [low, high] = (self.here() + if by_rts { 13 } else { 10 }).to_le_bytes();
        self.emit(&[LDA_IMMEDIATE, high, 0x48, LDA_IMMEDIATE, low, 0x48]);
        if by_rts {
            self.emit(&[LDA_IMMEDIATE, 0x40, 0x48, 0x48, 0xEA, 0xEA, RTS, RTS]);
        } else {
            self.emit(&[0x08, 0x4C, 0x80, 0x40]);
        }
    }

    fn memory_address(&mut self) -> u16 {
        if self.random.u8(..4) == 0 { self.random.u16(0x6200..0x6400) } else { self.random.u16(0x0400..0x0600) }
    }

    fn address(&mut self) -> u16 {
        match self.random.u8(..24) {
            0 if self.kinds >> 31 == 1 => self.random.u16(0x1FF0..0x4020),
            1 if self.kinds >> 31 == 1 => self.random.u16(0x3F80..0x4180),
            2..6 => self.random.u16(0x7F00..0xFE00),
            _ => self.memory_address(),
        }
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.emit(&[LDA_IMMEDIATE, value]);
        self.absolute(STA, address);
    }

    fn peek(&mut self, address: u16) {
        self.absolute(LDA, address);
        self.log();
    }

    /// sta somewhere; adc checksum; sta checksum
    fn log(&mut self) {
        let place = self.random.u8(..);
        self.emit(&[STA, place, 3, 0x65, CHECKSUM, 0x85, CHECKSUM]);
    }
}
