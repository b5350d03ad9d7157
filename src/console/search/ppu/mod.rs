//! What a program can observe of the PPU. Times are in dots.
//!
//! [`Vblank`] knows when vblank and the frame's end come, and costs next to nothing to keep up to date. The
//! [`Renderer`] is run only when a register is touched and when the frame ends.

mod background;
mod evaluation;
mod fceux;
mod fceux_lines;
mod fetches;
mod lines;
mod raster;
mod renderer;
mod scroll;
mod sprites;
mod steady_status;
#[cfg(test)]
mod tests;
mod vblank;
mod vram;

use std::ops::Range;

use raster::Raster;
use renderer::Renderer;
use steady_status::SteadyStatus;
use vblank::Vblank;
use vram::{PALETTE_START, Video, Vram};

use super::nrom::Nrom;

const LINE_DOTS: u16 = 341;
const VISIBLE_LINES: u16 = 240;
const PRE_RENDER_LINE: u16 = 261;

#[derive(Clone, Hash)]
pub struct Ppu {
    pub vblank: Vblank,
    /// Takes the place of `vblank`, and of the renderer's own time, with FCEUX's timing.
    pub raster: Raster,
    renderer: Renderer,
    vram: Vram,
    read_buffer: u8,
    steady_status: SteadyStatus,
}

impl Ppu {
    pub fn new() -> Self {
        let (vblank, raster, steady_status) = Default::default();
        Self { vblank, raster, renderer: Renderer::new(), vram: Vram::new(), read_buffer: 0, steady_status }
    }

    #[inline]
    pub fn run_to(&mut self, nrom: &Nrom, now: i32) {
        self.vblank.run_to(now);
        self.renderer.run_to(Video { nrom, vram: &self.vram }, now);
    }

    /// What reads of `$2002` give before a certain time, if that is known and they change nothing.
    #[inline(always)]
    pub fn steady_status(&self) -> Option<(u8, i32)> {
        self.steady_status.get()
    }

    pub fn read(&mut self, nrom: &Nrom, now: i32, address: u16) -> u8 {
        self.run_to(nrom, now);
        match address % 8 {
            2 => return self.read_status(nrom, now),
            4 => self.renderer.open_bus = self.renderer.read_oam(),
            7 => self.renderer.open_bus = self.read_data(nrom),
            _ => {}
        }
        self.steady_status = SteadyStatus::default();
        self.renderer.open_bus
    }

    pub fn write(&mut self, nrom: &Nrom, now: i32, address: u16, value: u8) {
        self.run_to(nrom, now);
        self.steady_status = SteadyStatus::default();
        let renderer = &mut self.renderer;
        renderer.open_bus = value;
        match address % 8 {
            0 => {
                renderer.write_control(value);
                self.vblank.enable_nmi(value & 0x80 != 0);
            }
            1 => {
                renderer.write_mask(value);
                if now < self.vblank.frame_end() {
                    self.vblank.move_frame_end(renderer.next_frame_end());
                }
            }
            3 => renderer.sprites.address = value,
            4 => renderer.write_oam(value),
            5 => renderer.scroll.write_scroll(value),
            6 => renderer.scroll.write_address(value),
            7 => self.vram.write(nrom, renderer.take_data_address(), value),
            _ => {}
        }
    }

    /// Does what writes of `bytes` to `$2004` do to OAM, unless the PPU renders at some time `during` them.
    pub fn fill_oam(&mut self, nrom: &Nrom, during: Range<i32>, bytes: &[u8]) -> bool {
        self.run_to(nrom, during.start);
        let is_idle = self.renderer.is_idle_until(during.end);
        if is_idle {
            self.renderer.sprites.store(bytes);
        }
        is_idle
    }

    /// Runs to `now`, which becomes dot 0.
    pub fn end_frame(&mut self, nrom: &Nrom, now: i32) {
        self.run_to(nrom, now);
        self.renderer.now = 0;
        self.vblank.begin_frame(now, self.renderer.next_frame_end());
        self.steady_status = SteadyStatus::default();
    }

    pub fn reset(&mut self) {
        self.renderer.reset();
        self.vblank.reset(self.renderer.next_frame_end());
        self.read_buffer = 0;
    }

    pub fn power_cycle(&mut self, nrom: &Nrom) {
        self.vblank = Vblank::default();
        self.renderer.lose_power();
        if !nrom.battery {
            self.vram.clear_chr_ram();
        }
        self.reset();
    }

    /// As `ReferenceCore::internals`.
    #[cfg(test)]
    pub fn internals(&self, pc: u16) -> ([u16; 6], [u8; 256]) {
        let Renderer { line, dot, scroll, open_bus, ref sprites, .. } = self.renderer;
        ([pc, line, dot, scroll.current, sprites.address.into(), open_bus.into()], sprites.oam)
    }

    fn read_status(&mut self, nrom: &Nrom, now: i32) -> u8 {
        let status = u8::from(self.vblank.take_vblank(now)) << 7 | self.renderer.status();
        reached!(Status(status & 0xE0));
        self.renderer.open_bus |= status;
        self.renderer.scroll.second_write = false;
        self.steady_status.note_read(&self.renderer, &self.vblank, Video { nrom, vram: &self.vram });
        status
    }

    fn read_data(&mut self, nrom: &Nrom) -> u8 {
        let address = self.renderer.take_data_address();
        let buffered = std::mem::replace(&mut self.read_buffer, Video { nrom, vram: &self.vram }.read(address));
        if address < PALETTE_START { buffered } else { self.vram.colour(address) | self.renderer.open_bus & 0xC0 }
    }
}
