//! All that a loop has been seen to depend on or change.

use std::array::from_fn;
use std::mem::take;

use crate::console::RAM_BYTES;
use crate::console::search::burst_bus::Scope;
use crate::console::search::bus::Hardware;
use crate::console::search::cpu::usage::{length_of_count, registers_used, sets_result};
use crate::console::search::cpu::{Cpu, IRQ_MASK};
use crate::console::search::nrom::Nrom;

/// The flags, A, X and Y.
const REGISTERS: usize = 4;
const MOST_CELLS: usize = 12;

/// The registers, and then a footprint's cells.
pub type LoopState = [u8; REGISTERS + MOST_CELLS];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Footprint {
    /// Where each lap begins, and with what stack pointer.
    pub head: u16,
    pub sp: u8,
    /// Addresses in RAM.
    cells: [u16; MOST_CELLS],
    cell_count: u8,
    /// All ones for the bytes that decide what the loop does. The others are unused, or only counted up or down.
    mask: LoopState,
}

impl Footprint {
    pub fn empty(head: u16, sp: u8) -> Self {
        Self { head, sp, mask: from_fn(|index| mask_if(index == 0)), ..Self::default() }
    }

    pub fn state(&self, cpu: &Cpu, hardware: &Hardware) -> LoopState {
        let mut state = LoopState::default();
        state[..REGISTERS].copy_from_slice(&[cpu.flags(hardware.interrupts.irq_masked), cpu.a, cpu.x, cpu.y]);
        state[REGISTERS..].iter_mut().zip(self.cells()).for_each(|(byte, (cell, _))| *byte = hardware.ram[cell]);
        state
    }

    pub fn set_state(&self, cpu: &mut Cpu, hardware: &mut Hardware, [flags, a, x, y, bytes @ ..]: LoopState) {
        cpu.set_flags(flags);
        (hardware.interrupts.irq_masked, cpu.a, cpu.x, cpu.y) = (flags & IRQ_MASK != 0, a, x, y);
        self.cells().zip(bytes).for_each(|((cell, _), byte)| hardware.ram[cell] = byte);
    }

    /// The part of a state that decides what the loop does.
    pub fn key(&self, state: LoopState) -> LoopState {
        from_fn(|index| state[index] & self.mask[index])
    }

    /// A hash of the key, which is quicker to make than the key itself.
    #[inline(always)]
    pub fn digest(&self, cpu: &Cpu, hardware: &Hardware) -> u32 {
        let mix = |hash: u32, bits: u32| (hash ^ bits).wrapping_mul(0x9E37_79B9);
        let registers = u32::from_le_bytes([0, cpu.a & self.mask[1], cpu.x & self.mask[2], cpu.y & self.mask[3]]);
        self.cells().fold(mix(0, registers), |hash, (cell, mask)| mix(hash, (hardware.ram[cell] & mask).into()))
    }

    /// With all that `tracer` has seen, or `None` if that is too much.
    pub fn grown_by(&self, tracer: &mut Tracer) -> Option<Self> {
        let mut grown = *self;
        grown.mask[1..].iter_mut().zip(tracer.registers).for_each(|(mask, is_used)| *mask |= mask_if(is_used));
        for (index, (cell, _)) in (REGISTERS..).zip(self.cells()) {
            tracer.counted[cell] = false;
            grown.mask[index] |= mask_if(take(&mut tracer.used[cell]));
        }
        // A fold is vectorised, where WebAssembly's `==` goes byte by byte.
        if !tracer.used.iter().zip(&tracer.counted).fold(false, |any, (used, counted)| any | used | counted) {
            return Some(grown);
        }
        for (cell, (&used, &counted)) in (0..).zip(tracer.used.iter().zip(&tracer.counted)) {
            if used || counted {
                let index = usize::from(grown.cell_count);
                *grown.cells.get_mut(index)? = cell;
                (grown.mask[REGISTERS + index], grown.cell_count) = (mask_if(used), grown.cell_count + 1);
            }
        }
        Some(grown)
    }

    /// Each with its mask.
    #[inline(always)]
    fn cells(&self) -> impl Iterator<Item = (usize, u8)> {
        let cells = self.cells.iter().zip(&self.mask[REGISTERS..]).take(self.cell_count.into());
        cells.map(|(&cell, &mask)| (usize::from(cell) % RAM_BYTES, mask))
    }
}

fn mask_if(decides: bool) -> u8 {
    if decides { u8::MAX } else { 0 }
}

/// Notes what a program uses, and allows it nothing but RAM and ROM.
pub struct Tracer {
    pub head: u16,
    /// A, X and Y.
    registers: [bool; 3],
    /// The instruction that is running is an `INC` or `DEC` whose flags the next one overwrites.
    only_counts: bool,
    /// The bytes of RAM that such instructions have used, and those that others have.
    counted: [bool; RAM_BYTES],
    used: [bool; RAM_BYTES],
}

impl Tracer {
    pub fn new(head: u16) -> Self {
        Self { head, registers: [false; _], only_counts: false, counted: [false; _], used: [false; _] }
    }
}

impl Scope for Tracer {
    #[inline(always)]
    fn head(&self) -> u16 {
        self.head
    }

    #[inline(always)]
    fn note_instruction(&mut self, opcode: u8, address: u16, nrom: &Nrom) {
        for (noted, is_used) in self.registers.iter_mut().zip(registers_used(opcode)) {
            *noted |= is_used;
        }
        self.only_counts = length_of_count(opcode).is_some_and(|length| sets_result(nrom.prg(address + length)));
    }

    #[inline(always)]
    fn note_ram(&mut self, address: usize) {
        (if self.only_counts { &mut self.counted } else { &mut self.used })[address] = true;
    }
}
