//! Runs one instruction cycle by cycle, with every device and interrupt. This is the definition of the machine, and a
//! burst is a shortcut through it.

use super::bus::{Hardware, PAD_1};
use super::cpu::{BREAK, Bus, Cpu, jams};
use super::nrom::Nrom;
use crate::console::{Timing, Unmodelled};

const NMI_VECTOR: u16 = 0xFFFA;
const IRQ_VECTOR: u16 = 0xFFFE;

type Instruction = fn(&mut Cpu, &mut CycleStepper) -> Option<()>;
static INSTRUCTIONS: [Instruction; 256] = seq_macro::seq!(OPCODE in 0..=255 { [#(instruction::<OPCODE>,)*] });

fn instruction<const OPCODE: u8>(cpu: &mut Cpu, stepper: &mut CycleStepper) -> Option<()> {
    cpu.execute::<OPCODE>(stepper)
}

pub struct CycleStepper<'a> {
    pub hardware: &'a mut Hardware,
    pub nrom: &'a Nrom,
}

impl CycleStepper<'_> {
    /// Runs an instruction, and enters the interrupt that follows it, if one does. True if that is an NMI.
    #[inline(never)]
    pub fn step(&mut self, cpu: &mut Cpu) -> Result<bool, Unmodelled> {
        self.run_instruction(cpu)?;
        if !self.hardware.interrupts.is_due() {
            return Ok(false);
        }
        let nmi = self.interrupt(cpu);
        if nmi {
            self.hardware.apu.dmc.begin_block(self.hardware.cycle);
        } else {
            reached!(Irq);
            self.hardware.apu.note_irq();
        }
        Ok(nmi)
    }

    #[inline(always)]
    pub fn run_instruction(&mut self, cpu: &mut Cpu) -> Result<(), Unmodelled> {
        let opcode = self.read_cycle(self.pc());
        reached!(Opcode(opcode));
        if INSTRUCTIONS[usize::from(opcode)](cpu, self).is_none() {
            match opcode {
                0x00 => self.brk(cpu),
                _ if jams(opcode) => self.jam(),
                _ => return Err(Unmodelled::UnstableOpcode { opcode, address: self.pc() }),
            }
        }
        Ok(())
    }

    /// True if the handler is the NMI's.
    pub fn interrupt(&mut self, cpu: &mut Cpu) -> bool {
        self.dummy_fetch();
        self.dummy_fetch();
        self.enter_handler(cpu, 0)
    }

    fn brk(&mut self, cpu: &mut Cpu) {
        self.fetch(1);
        self.jump(self.pc().wrapping_add(2));
        self.enter_handler(cpu, BREAK);
        self.hardware.interrupts.nmi.earlier = false;
    }

    /// A jammed processor stays where it is and takes no interrupt, while the rest of the console runs on.
    fn jam(&mut self) {
        self.fetch(1);
        self.hardware.interrupts.nmi.earlier = false;
        self.hardware.interrupts.irq.earlier = false;
    }

    /// An NMI that comes before the flags are pushed takes over an IRQ or `BRK`. True if the handler is the NMI's.
    fn enter_handler(&mut self, cpu: &mut Cpu, break_flag: u8) -> bool {
        cpu.push_pc(self);
        let nmi = self.hardware.interrupts.nmi.latest;
        cpu.push(self, cpu.flags(self.irq_masked()) | break_flag);
        self.mask_irq(true);
        self.hardware.interrupts.nmi.latest &= !nmi;
        let vector = if nmi { NMI_VECTOR } else { IRQ_VECTOR };
        self.hardware.pc = u16::from_le_bytes([self.read_cycle(vector), self.read_cycle(vector + 1)]);
        nmi
    }

    #[inline(never)]
    fn read_cycle(&mut self, address: u16) -> u8 {
        if self.nrom.timing == Timing::Fceux {
            return self.hardware.read_as_fceux(self.nrom, address);
        }
        if self.hardware.dma.halts_cpu() {
            self.hardware.run_dma(self.nrom, address);
        }
        self.hardware.cycle += 1;
        let value = self.hardware.read(self.nrom, address);
        self.hardware.end_cycle();
        value
    }

    #[inline(never)]
    fn write_cycle(&mut self, address: u16, value: u8) {
        if self.nrom.timing == Timing::Fceux {
            return self.hardware.write_as_fceux(self.nrom, address, value);
        }
        self.hardware.cycle += 1;
        self.hardware.write(self.nrom, address, value);
        self.hardware.end_cycle();
    }
}

impl Bus for CycleStepper<'_> {
    fn pc(&self) -> u16 {
        self.hardware.pc
    }

    fn jump(&mut self, address: u16) {
        self.hardware.pc = address;
    }

    fn fetch(&mut self, offset: u16) -> Option<u8> {
        Some(self.read_cycle(self.pc().wrapping_add(offset)))
    }

    fn dummy_fetch(&mut self) {
        self.read_cycle(self.pc());
    }

    fn read(&mut self, address: u16) -> Option<u8> {
        self.hardware.pads.polled |= address == PAD_1;
        Some(self.read_cycle(address))
    }

    fn read_last(&mut self, address: u16) -> Option<u8> {
        self.read(address)
    }

    fn dummy_read(&mut self, address: u16, writes: bool) -> Option<()> {
        // For a load, FCEUX flips the lowest bit of the right page.
        let is_flipped = self.nrom.timing == Timing::Fceux && !writes;
        self.read_cycle(if is_flipped { address.wrapping_add(0x100) ^ 0x100 } else { address });
        Some(())
    }

    fn write(&mut self, address: u16, value: u8) -> Option<()> {
        self.write_cycle(address, value);
        Some(())
    }

    fn read_ram(&mut self, address: u16) -> u8 {
        self.read_cycle(address)
    }

    fn write_ram(&mut self, address: u16, value: u8) {
        self.write_cycle(address, value);
    }

    fn irq_masked(&self) -> bool {
        self.hardware.interrupts.irq_masked
    }

    fn mask_irq(&mut self, masked: bool) {
        self.hardware.interrupts.irq_masked = masked;
    }

    fn allow_unmasking(&self) -> Option<()> {
        Some(())
    }

    fn allow_return(&self, _: u16) -> Option<()> {
        Some(())
    }

    fn delay_irq(&mut self) {
        let irq = &mut self.hardware.interrupts.irq;
        irq.latest &= irq.earlier;
    }
}
