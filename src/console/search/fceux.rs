//! The processor's steps with FCEUX's timing, in which an instruction is never divided: the APU runs to its end before
//! it begins, and the PPU's events come between two instructions.

use std::mem::take;

use super::bus::Hardware;
use super::cpu::{Cpu, IRQ_MASK, LAS, SLOW_NOP, jams};
use super::interrupts::Interrupts;
use super::nrom::{Nrom, RESET_VECTOR};
use super::pads::Pads;
use super::stepper::CycleStepper;
use crate::console::{Timing, Unmodelled};
use crate::movie::InitialRam;
use crate::movie::savestate::{SavedRegisters, Savestate};

const BRK: u8 = 0x00;
const RTI: u8 = 0x40;
/// The cycles of each opcode, without those for a taken branch or a crossed page.
const CYCLES: &[u8; 256] = b"\
    7628335532224466252844662427447766283355422244662528446624274477\
    6628335532223466252844662427447766283355422254662528446624274477\
    2626333322224444262644442525555526263333222244442525444424244444\
    2628335522224466252844662427447726383355222244662528446624274477";

/// Enters an interrupt, or else runs an instruction.
#[inline(never)]
pub fn step(cpu: &mut Cpu, hardware: &mut Hardware, nrom: &Nrom) -> Result<(), Unmodelled> {
    let interrupts = &mut hardware.interrupts;
    interrupts.nmi.earlier |= hardware.ppu.raster.take_nmi(hardware.cycle);
    // An NMI that a write has raised lets one more instruction run, and no interrupt comes before that.
    let nmi_waits = take(&mut interrupts.nmi.latest);
    if interrupts.is_due() && !nmi_waits {
        (interrupts.nmi.latest, interrupts.irq.earlier) = (take(&mut interrupts.nmi.earlier), false);
        hardware.fceux_apu.observed |= !CycleStepper { hardware, nrom }.interrupt(cpu);
        return Ok(());
    }

    if matches!(hardware.pc, 0x1FFE..0x6000) {
        return Err(Unmodelled::CodeOutsideMemory(hardware.pc));
    }
    let opcode = hardware.read(nrom, hardware.pc);
    if opcode == LAS || jams(opcode) {
        return Err(Unmodelled::OpcodeInFceux(opcode));
    }
    let (start, cycles) = (hardware.cycle, i32::from(CYCLES[usize::from(opcode)] - b'0'));
    hardware.cycle += hardware.fceux_apu.run_to(start + cycles);
    hardware.ppu.raster.instruction = start..hardware.cycle + cycles;
    let was_masked = hardware.interrupts.irq_masked;
    CycleStepper { hardware, nrom }.run_instruction(cpu)?;
    hardware.cycle += i32::from(opcode == SLOW_NOP);

    let interrupts = &mut hardware.interrupts;
    let masked = if matches!(opcode, BRK | RTI) { interrupts.irq_masked } else { was_masked };
    interrupts.irq.earlier = hardware.fceux_apu.irq_line() && !masked;
    interrupts.nmi.earlier = nmi_waits;
    Ok(())
}

/// It takes no cycle, and leaves the stack pointer alone.
pub fn reset(cpu: &mut Cpu, hardware: &mut Hardware, nrom: &Nrom) {
    cpu.set_flags(0);
    hardware.interrupts = Interrupts::after_reset();
    hardware.pc = u16::from_le_bytes([nrom.prg(RESET_VECTOR), nrom.prg(RESET_VECTOR + 1)]);
    hardware.ppu.fceux(nrom).reset();
    hardware.fceux_apu.reset();
}

/// Into a console that has just been switched on, as FCEUX does at the start of a movie.
pub fn load(cpu: &mut Cpu, hardware: &mut Hardware, nrom: &Nrom, state: &Savestate) {
    let saved = &state.processor;
    let SavedRegisters { pc, a, x, y, sp, flags } = saved.registers;
    (cpu.a, cpu.x, cpu.y, cpu.sp) = (a, x, y, sp);
    if !saved.awaits_reset {
        cpu.set_flags(flags);
        (hardware.pc, hardware.open_bus) = (pc, saved.open_bus);
        let interrupts = &mut hardware.interrupts;
        (interrupts.nmi.earlier, interrupts.nmi.latest) = (saved.awaits_nmi, saved.awaits_late_nmi);
        (interrupts.irq.earlier, interrupts.irq_masked) = (saved.awaits_irq, flags & IRQ_MASK != 0);
    }
    hardware.ram = state.ram;
    for (address, &byte) in (0..).zip(state.cartridge_ram.iter().flatten()) {
        hardware.prg_ram.write(address, byte);
    }
    hardware.pads.load(state.pad);
    hardware.ppu.fceux(nrom).load(&state.ppu, saved.lead);
    hardware.fceux_apu.load(&state.apu, -saved.apu_lag);
}

pub fn power_cycle(cpu: &mut Cpu, hardware: &mut Hardware, nrom: &Nrom, initial_ram: InitialRam) {
    hardware.pads = Pads::new(Timing::Fceux);
    hardware.ppu.fceux(nrom).lose_power(initial_ram);
    hardware.fceux_apu.lose_power();
    reset(cpu, hardware, nrom);
}
