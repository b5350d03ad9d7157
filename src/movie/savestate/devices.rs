//! What a savestate holds of each device, in the console's own units.

use super::chunks::Fields;
use crate::host::text::Fault;

/// FCEUX counts time in 48ths of a cycle. A dot takes 16 of them, and 15 on a PAL console.
const TICKS_PER_CYCLE: i32 = 48;
const TICKS_PER_DOT: i32 = 16;
/// No instruction takes longer, with a copy to OAM included.
const LONGEST_INSTRUCTION: i32 = 1000;
/// The cycles of the frame counter's longest step, that of PAL in five steps.
const LONGEST_STEP: i32 = 16626;

/// The bits of `IQLB`, for what the processor has yet to act on.
const RESET: u32 = 0x20;
const LATE_NMI: u32 = 0x40;
const NMI: u32 = 0x80;
const IRQS: u32 = 0x300;
const IRQ_MASK: u8 = 0x04;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedRegisters {
    pub pc: u16,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub sp: u8,
    pub flags: u8,
}

#[derive(Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a latch of its own")]
pub struct SavedProcessor {
    pub registers: SavedRegisters,
    pub open_bus: u8,
    /// What comes before the next instruction, and an NMI that comes after it.
    pub awaits_reset: bool,
    pub awaits_nmi: bool,
    pub awaits_irq: bool,
    pub awaits_late_nmi: bool,
    /// The dots by which the last instruction ran past the frame's end.
    pub lead: i32,
    /// The cycles that the APU has yet to run.
    pub apu_lag: i32,
    /// A savestate names no region, but only a PAL console stops between two of NTSC's dots, as it mostly does.
    pub is_pal: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SavedPpu {
    pub nametables: [u8; 0x800],
    palette: [u8; 32],
    pub oam: [u8; 256],
    /// `$2000` to `$2003`.
    pub control: u8,
    pub mask: u8,
    pub status: u8,
    pub oam_address: u8,
    pub low_oam_address: u8,
    /// `v` and `t` in the usual notation.
    pub address: u16,
    pub temporary_address: u16,
    pub fine_x: u8,
    pub second_write: bool,
    pub read_buffer: u8,
    pub open_bus: u8,
    /// The next frame lacks a dot.
    pub is_short: bool,
    pub dead_frames: u8,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SavedApu {
    /// The last writes to `$4000` to `$400F`, to `$4015` and to `$4017`.
    pub channels: [u8; 16],
    pub enabled: u8,
    pub mode: u8,
    pub lengths: [u8; 4],
    /// The frame counter's next step, and the half cycles until then.
    pub step: u8,
    pub to_step: i32,
    /// The two IRQs, as `$4015` shows them.
    pub irqs: u8,
    /// The last writes to `$4010`, `$4012` and `$4013`.
    pub sample_settings: [u8; 3],
    pub sample_address: u16,
    pub sample_bytes: u16,
    pub is_sample_buffered: bool,
    /// The bits of its byte that have been played, and the cycles until the next has.
    pub played_bits: u8,
    pub bit_cycles: i32,
}

impl SavedProcessor {
    pub(super) fn read(cpu: &Fields, timing: &Fields) -> Result<Self, Fault> {
        if timing.byte("JAMM")? != 0 {
            return Err(Fault::new("the game had crashed when the savestate was made: its processor is jammed"));
        }
        let requests = u32::from_le_bytes(timing.bytes("IQLB")?);
        let overrun = -timing.number::<i32>("ICou", -LONGEST_INSTRUCTION * TICKS_PER_CYCLE..=0)?;
        Ok(Self {
            registers: SavedRegisters {
                pc: cpu.word("PC")?,
                a: cpu.byte("A")?,
                x: cpu.byte("X")?,
                y: cpu.byte("Y")?,
                sp: cpu.byte("S")?,
                flags: cpu.byte("P")?,
            },
            open_bus: cpu.byte("DB")?,
            awaits_reset: requests & RESET != 0,
            awaits_nmi: requests & NMI != 0,
            // An IRQ goes by the flags from before the last instruction.
            awaits_irq: requests & IRQS != 0 && timing.byte("MooP")? & IRQ_MASK == 0,
            awaits_late_nmi: requests & LATE_NMI != 0,
            lead: overrun / TICKS_PER_DOT,
            apu_lag: timing.number("ICoa", 0..=LONGEST_INSTRUCTION)?,
            is_pal: overrun % TICKS_PER_DOT != 0,
        })
    }
}

impl SavedPpu {
    /// The new PPU keeps these fields too, so its own chunk is not needed.
    pub(super) fn read(fields: &Fields) -> Result<Self, Fault> {
        let [control, mask, status, oam_address] = fields.bytes("PPUR")?;
        Ok(Self {
            nametables: fields.bytes("NTAR")?,
            palette: fields.bytes("PRAM")?,
            oam: fields.bytes("SPRA")?,
            control,
            mask,
            status,
            oam_address,
            low_oam_address: fields.byte("PSPL")?,
            address: fields.word("RADD")? & 0x7FFF,
            temporary_address: fields.word("TADD")? & 0x7FFF,
            fine_x: fields.byte_up_to("XOFF", 7)?,
            second_write: fields.byte("VTGL")? != 0,
            read_buffer: fields.byte("VBUF")?,
            open_bus: fields.byte("PGEN")?,
            is_short: fields.byte_up_to("KOOK", 1)? != 0,
            dead_frames: fields.byte_up_to("DEAD", 2)?,
        })
    }

    pub fn has_nmi_on(&self) -> bool {
        self.control & 0x80 != 0
    }

    /// The writes that fill the nametables and the palette, each an address and a byte.
    pub fn memory(&self) -> impl Iterator<Item = (u16, u8)> {
        // With either mirroring, the console's second nametable is the last of the four.
        let nametables = (0x2000..0x2400).chain(0x2C00..0x3000).zip(self.nametables);
        // The sprites' first colours are the background's, and FCEUX keeps nothing in their place.
        let colours = (0x3F00_u16..).zip(self.palette).filter(|(address, _)| address & 0x13 != 0x10);
        nametables.chain(colours.map(|(address, colour)| (address, colour & 0x3F)))
    }
}

impl SavedApu {
    pub(super) fn read(fields: &Fields) -> Result<Self, Fault> {
        let length = |name| fields.number(name, 0..=0xFF);
        Ok(Self {
            channels: fields.bytes("PSG")?,
            enabled: fields.byte("ENCH")?,
            mode: fields.byte_up_to("IQFM", 3)? << 6,
            lengths: [length("LEN0")?, length("LEN1")?, length("LEN2")?, length("LEN3")?],
            step: fields.byte_up_to("FCNT", 3)?,
            to_step: fields.number::<i32>("FHCN", 0..=LONGEST_STEP * TICKS_PER_CYCLE)? / (TICKS_PER_CYCLE / 2),
            irqs: fields.byte("SIRQ")?,
            sample_settings: [fields.byte("5FMT")?, fields.byte("5ADL")?, fields.byte("5SZL")?],
            sample_address: fields.number::<u16>("5ADD", 0..=0x7FFF)? | 0x8000,
            sample_bytes: fields.number("5SIZ", 0..=0xFF1)?,
            is_sample_buffered: fields.byte("5HVD")? != 0,
            played_bits: fields.byte_up_to("5BIT", 7)?,
            bit_cycles: fields.number("5ACC", 0..=428)?,
        })
    }
}
