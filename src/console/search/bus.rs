//! Everything around the processor, and its memory map.

use super::apu::{Apu, FceuxApu};
use super::dma_requests::DmaRequests;
use super::interrupts::Interrupts;
use super::lazy_ram::LazyRam;
use super::nrom::Nrom;
use super::pads::Pads;
use super::ppu::Ppu;
use crate::console::{RAM_BYTES, Timing};

pub const PAD_1: u16 = 0x4016;
pub const PAD_2: u16 = 0x4017;
pub const DOTS_PER_CYCLE: i32 = 3;

/// How many dots the PPU has run when the access of `cycle` takes place.
#[inline(always)]
pub fn dot_of_access(cycle: i32) -> i32 {
    DOTS_PER_CYCLE * cycle - 2
}

/// How many dots the PPU has run when `cycle` ends and the interrupt lines are sampled.
#[inline(always)]
pub fn dot_of_poll(cycle: i32) -> i32 {
    DOTS_PER_CYCLE * cycle - 1
}

/// The first cycle that ends with the PPU at `dot` or past it.
pub fn cycle_that_reaches(dot: i32) -> i32 {
    dot / DOTS_PER_CYCLE + 1
}

/// Whether nothing answers a read of `address`, so that it gives the last byte that was on the bus.
#[inline(always)]
pub fn may_be_open_bus(address: u16) -> bool {
    address >> 8 == 0x40
}

#[derive(Clone, Hash)]
#[repr(C)] // With RAM first, one register of the host points to both.
pub struct Hardware {
    pub ram: [u8; RAM_BYTES],
    pub prg_ram: LazyRam<0x2000>,
    pub pc: u16,
    /// The cycles begun in this frame. The PPU and the APU lag behind it until someone looks at them.
    pub cycle: i32,
    /// The frame began after an odd number of cycles.
    pub began_odd: bool,
    pub open_bus: u8,
    pub interrupts: Interrupts,
    pub dma: DmaRequests,
    pub pads: Pads,
    pub ppu: Ppu,
    pub apu: Apu,
    pub fceux_apu: FceuxApu,
}

impl Hardware {
    pub fn new(timing: Timing) -> Self {
        Self {
            ram: [0; RAM_BYTES],
            prg_ram: LazyRam::default(),
            pc: 0,
            cycle: 0,
            began_odd: false,
            open_bus: 0,
            interrupts: Interrupts::default(),
            dma: DmaRequests::default(),
            pads: Pads::new(timing),
            ppu: Ppu::new(),
            apu: Apu::default(),
            fceux_apu: FceuxApu::default(),
        }
    }

    /// Whether the cycles since reset are odd in number.
    pub fn is_odd_cycle(&self) -> bool {
        self.began_odd != (self.cycle & 1 == 1)
    }

    #[inline(always)]
    pub fn read(&mut self, nrom: &Nrom, address: u16) -> u8 {
        self.open_bus = match address {
            0x8000.. => nrom.prg(address),
            ..0x2000 => self.ram[usize::from(address) % RAM_BYTES],
            _ => self.read_device(nrom, address),
        };
        self.open_bus
    }

    fn read_device(&mut self, nrom: &Nrom, address: u16) -> u8 {
        match address {
            ..0x4000 => self.ppu.read(nrom, dot_of_access(self.cycle), address),
            0x4015 => self.apu.read_status(self.cycle),
            PAD_1 | PAD_2 => self.pads.read(address),
            0x4000..0x4100 => self.open_bus,
            // Open bus on a console, and zeros in the reference core.
            0x4100..0x6000 => 0,
            0x6000.. => self.prg_ram.read(address),
        }
    }

    pub fn write(&mut self, nrom: &Nrom, address: u16, value: u8) {
        match address {
            ..0x2000 => self.ram[usize::from(address) % RAM_BYTES] = value,
            0x2000..0x4000 => self.ppu.write(nrom, dot_of_access(self.cycle), address, value),
            0x4014 => return self.dma.request_oam(value),
            PAD_1 => self.pads.write_strobe(value),
            0x4000..0x4018 => self.apu.write(self.cycle, self.is_odd_cycle(), address, value),
            0x6000..0x8000 => self.prg_ram.write(address, value),
            _ => {}
        }
        self.open_bus = value;
    }

    /// Samples the interrupt lines and the DMC's wish for a byte.
    #[inline(always)]
    pub fn end_cycle(&mut self) {
        self.ppu.vblank.run_to(dot_of_poll(self.cycle));
        if self.cycle >= self.apu.next_event() {
            self.apu.run_to(self.cycle);
            if self.apu.dmc.take_request() {
                self.dma.request_sample();
            }
        }
        self.interrupts.poll(self.ppu.vblank.nmi_line(), self.apu.irq_line());
    }
}
