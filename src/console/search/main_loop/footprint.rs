//! All that a loop has been seen to depend on or change.

use std::array::from_fn;

use crate::console::RAM_BYTES;
use crate::console::search::burst_bus::Scope;
use crate::console::search::bus::Hardware;
use crate::console::search::cpu::usage::{length_of_count, registers_used, sets_result};
use crate::console::search::cpu::{Cpu, IRQ_MASK};
use crate::console::search::nrom::Nrom;

const MOST_CELLS: usize = 12;

/// The flags, A, X, Y and a footprint's cells.
pub type LoopState = [u8; 4 + MOST_CELLS];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Footprint {
    /// Where each lap begins, and with what stack pointer.
    pub head: u16,
    pub sp: u8,
    /// Whether the loop uses A, X and Y.
    registers: [bool; 3],
    /// Addresses in RAM. Those from `first_counter` on are only counted up or down, and decide nothing.
    cells: [u16; MOST_CELLS],
    first_counter: u8,
    length: u8,
}

impl Footprint {
    pub fn empty(head: u16, sp: u8) -> Self {
        Self { head, sp, ..Self::default() }
    }

    /// The part of the state that decides what the loop does.
    #[inline(always)]
    pub fn key(&self, cpu: &Cpu, hardware: &Hardware) -> u128 {
        let registers = [cpu.a, cpu.x, cpu.y].into_iter().zip(self.registers);
        let flags = u32::from(cpu.flags(hardware.interrupts.irq_masked));
        let key = registers.fold(flags, |key, (value, is_used)| key << 8 | u32::from(value * u8::from(is_used)));
        let cells = self.cells[..self.first_counter.into()].iter();
        cells.fold(key.into(), |key, &cell| key << 8 | u128::from(hardware.ram[usize::from(cell) % RAM_BYTES]))
    }

    pub fn state(&self, cpu: &Cpu, hardware: &Hardware) -> LoopState {
        let mut state = LoopState::default();
        state[..4].copy_from_slice(&[cpu.flags(hardware.interrupts.irq_masked), cpu.a, cpu.x, cpu.y]);
        state[4..].iter_mut().zip(self.cells()).for_each(|(byte, cell)| *byte = hardware.ram[cell]);
        state
    }

    pub fn set_state(&self, cpu: &mut Cpu, hardware: &mut Hardware, [flags, a, x, y, bytes @ ..]: LoopState) {
        cpu.set_flags(flags);
        (hardware.interrupts.irq_masked, cpu.a, cpu.x, cpu.y) = (flags & IRQ_MASK != 0, a, x, y);
        self.cells().zip(bytes).for_each(|(cell, byte)| hardware.ram[cell] = byte);
    }

    /// With all that `tracer` has seen, which it uses up. `None` if that is too much.
    pub fn grown_by(&self, tracer: &mut Tracer) -> Option<Self> {
        let registers = from_fn(|index| self.registers[index] || tracer.registers[index]);
        for (index, cell) in (0..).zip(self.cells()) {
            tracer.counted[cell] = false;
            tracer.used[cell] &= index >= self.first_counter;
        }
        if tracer.used == [false; _] && tracer.counted == [false; _] {
            return Some(Self { registers, ..*self });
        }
        for (index, cell) in (0..).zip(self.cells()) {
            tracer.counted[cell] = true;
            tracer.used[cell] |= index < self.first_counter;
        }
        let mut grown = Self { registers, ..Self::empty(self.head, self.sp) };
        for is_counter in [false, true] {
            grown.first_counter = grown.length;
            for (cell, (&used, &counted)) in (0..).zip(tracer.used.iter().zip(&tracer.counted)) {
                if if is_counter { counted && !used } else { used } {
                    *grown.cells.get_mut(usize::from(grown.length))? = cell;
                    grown.length += 1;
                }
            }
        }
        Some(grown)
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells[..self.length.into()].iter().map(|&cell| usize::from(cell) % RAM_BYTES)
    }
}

/// Notes what a program uses, and allows it nothing but RAM and ROM.
pub struct Tracer {
    head: u16,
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
