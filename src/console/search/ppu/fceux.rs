//! The PPU's registers with FCEUX's timing. An instruction finds the stage of the frame in which it began, and the line
//! drawn up to its end.

use super::Ppu;
use super::fceux_lines::VBLANK;
use super::raster::Raster;
use super::scroll::Scroll;
use super::steady_status::SteadyStatus;
use super::vram::{NAMETABLE_START, PALETTE_START, Video};
use crate::console::search::nrom::Nrom;
use crate::movie::InitialRam;
use crate::movie::savestate::SavedPpu;

const GREY: u8 = 0x01;
/// The bits of `$2001` that a program can observe.
const OBSERVABLE_MASK: u8 = 0x1B;

pub struct FceuxPpu<'a> {
    ppu: &'a mut Ppu,
    nrom: &'a Nrom,
}

impl Ppu {
    pub fn fceux<'a>(&'a mut self, nrom: &'a Nrom) -> FceuxPpu<'a> {
        FceuxPpu { ppu: self, nrom }
    }
}

impl FceuxPpu<'_> {
    pub fn read(&mut self, cycle: i32, address: u16) -> u8 {
        self.run_to_access(address);
        // `$2007` takes its address before the line is drawn any further.
        let data_address = self.ppu.renderer.scroll.current & 0x3FFF;
        self.draw_to(cycle);
        let Ppu { raster, renderer, steady_status, .. } = self.ppu;
        match address % 8 {
            2 => {
                renderer.open_bus = renderer.status();
                (renderer.flags, renderer.scroll.second_write) = (renderer.flags & !VBLANK, false);
                if steady_status.needs_look_ahead(raster.dot(cycle) - raster.lead) {
                    steady_status.status = Some(renderer.status());
                    steady_status.until = raster.steady_until(renderer).min(raster.frame_dots()) - raster.lead - 1;
                }
            }
            7 => return self.read_data(data_address),
            _ => {}
        }
        renderer.open_bus
    }

    /// True if it raises an NMI.
    pub fn write(&mut self, cycle: i32, address: u16, value: u8) -> bool {
        self.run_to_access(address);
        if matches!(address % 8, 0 | 1 | 5 | 6) {
            self.draw_to(cycle);
        }
        let Ppu { raster, renderer, vram, steady_status, .. } = self.ppu;
        (renderer.open_bus, *steady_status) = (value, SteadyStatus::default());
        let was_enabled = raster.nmi_enabled;
        match address % 8 {
            0 => {
                renderer.write_control(value);
                raster.nmi_enabled = value & 0x80 != 0;
            }
            1 => raster.mask = value & OBSERVABLE_MASK,
            3 => (renderer.sprites.address, raster.low_oam_address) = (value, value % 8),
            4 => self.write_oam(&[value]),
            5 => renderer.scroll.write_scroll(value),
            6 => {
                renderer.scroll.write_address(value);
                (0..2).for_each(|_| renderer.scroll.settle_for_a_dot());
            }
            7 => {
                vram.write(self.nrom, renderer.scroll.current & 0x3FFF, value);
                renderer.scroll.current = renderer.scroll.current.wrapping_add(renderer.data_step);
            }
            _ => {}
        }
        self.ppu.raster.nmi_enabled && !was_enabled && self.ppu.renderer.flags & VBLANK != 0
    }

    /// Writes each of `bytes` to `$2004`.
    pub fn write_oam(&mut self, bytes: &[u8]) {
        self.run_to_access(0x2004);
        let Ppu { raster: Raster { low_oam_address: low, .. }, renderer, steady_status, .. } = self.ppu;
        (renderer.open_bus, *steady_status) = (bytes[bytes.len() - 1], SteadyStatus::default());
        let sprites = &mut renderer.sprites;
        if (*low, sprites.address, bytes.len()) == (0, 0, sprites.oam.len()) {
            return sprites.oam.copy_from_slice(bytes);
        }
        for &byte in bytes {
            if *low < 8 || sprites.address >= 8 {
                sprites.oam[usize::from(if *low < 8 { *low } else { sprites.address })] = byte;
            }
            (*low, sprites.address) = (low.wrapping_add(1), sprites.address.wrapping_add(1));
        }
    }

    /// A line begins by being drawn up to the end of the step that ran into it, which a burst does not know. Any access
    /// but one to `$2007` draws further, or cannot tell. To get that one right, call this after every step.
    pub fn follow(&mut self, cycle: i32) {
        let Ppu { raster, renderer, vram, .. } = self.ppu;
        let (video, now, line_time) = (Video { nrom: self.nrom, vram }, raster.dot(cycle), raster.line_time);
        raster.run_to(renderer, video, now);
        if raster.line_time != line_time {
            raster.draw_to(renderer, video, now);
        }
    }

    /// Makes `cycle` cycle 0.
    pub fn end_frame(&mut self, cycle: i32) {
        let Ppu { raster, renderer, vram, steady_status, .. } = self.ppu;
        raster.run_to(renderer, Video { nrom: self.nrom, vram }, raster.frame_dots());
        raster.lead = raster.dot(cycle) - raster.frame_dots();
        raster.is_short ^= raster.dead_frames == 0;
        raster.dead_frames = raster.dead_frames.saturating_sub(1);
        // `shown` stays: a sprite that the last line found before any hit is shown in the next picture's first.
        (raster.found, *steady_status) = (None, SteadyStatus::default());
        // The tile past the picture's edge depends on when `$2002` was polled, which a burst does not keep.
        renderer.background.shifter &= 0xFF00;
        raster.begin_frame();
    }

    pub fn reset(&mut self) {
        let Ppu { raster, renderer, read_buffer, .. } = self.ppu;
        *raster = Raster {
            lead: raster.lead,
            is_past_picture: raster.is_past_picture,
            shown: raster.shown,
            dead_frames: 2,
            ..Raster::default()
        };
        raster.begin_frame();
        renderer.write_control(0);
        (renderer.flags, renderer.open_bus, renderer.sprites.address, *read_buffer) = (0, 0, 0, 0);
        let fine_x = std::mem::take(&mut renderer.scroll).fine_x;
        renderer.scroll.fine_x = fine_x;
    }

    /// The frame begins `lead` dots late.
    pub fn load(&mut self, saved: &SavedPpu, lead: i32) {
        let Ppu { raster, renderer, vram, read_buffer, .. } = self.ppu;
        *raster = Raster {
            lead,
            dead_frames: saved.dead_frames,
            is_short: saved.is_short,
            nmi_enabled: saved.has_nmi_on(),
            mask: saved.mask & OBSERVABLE_MASK,
            low_oam_address: saved.low_oam_address,
            ..Raster::default()
        };
        raster.begin_frame();
        renderer.write_control(saved.control);
        (renderer.scroll, renderer.flags, renderer.open_bus) = (Scroll::of(saved), saved.status & 0xE0, saved.open_bus);
        (renderer.sprites.oam, renderer.sprites.address, *read_buffer) =
            (saved.oam, saved.oam_address, saved.read_buffer);
        saved.memory().for_each(|(address, byte)| vram.write(self.nrom, address, byte));
    }

    pub fn lose_power(&mut self, initial_ram: InitialRam) {
        (self.ppu.raster.lead, self.ppu.renderer.sprites.oam) = (0, [0; _]);
        self.ppu.vram.clear_console_ram();
        (0..NAMETABLE_START)
            .for_each(|address| self.ppu.vram.write(self.nrom, address, initial_ram.byte(address.into())));
    }

    /// Runs to the start of the instruction that accesses `address`.
    fn run_to_access(&mut self, address: u16) {
        let Ppu { raster, renderer, vram, .. } = self.ppu;
        raster.run_to(renderer, Video { nrom: self.nrom, vram }, raster.dot(raster.instruction.start));
        raster.needs_steps |= address % 8 == 7 && raster.is_rendering() && raster.is_in_line() && raster.tiles == 0;
    }

    fn draw_to(&mut self, cycle: i32) {
        let Ppu { raster, renderer, vram, .. } = self.ppu;
        raster.draw_to(renderer, Video { nrom: self.nrom, vram }, raster.dot(cycle.max(raster.instruction.end)));
    }

    fn read_data(&mut self, address: u16) -> u8 {
        let Ppu { raster, renderer, vram, read_buffer, steady_status, .. } = self.ppu;
        *steady_status = SteadyStatus::default();
        let buffered = std::mem::replace(read_buffer, Video { nrom: self.nrom, vram }.read(address));
        if raster.is_rendering() && !raster.is_past_picture {
            renderer.scroll.move_down(1);
        } else {
            renderer.scroll.current = renderer.scroll.current.wrapping_add(renderer.data_step);
        }
        if address >= PALETTE_START {
            return vram.colour(address) & if raster.mask & GREY == 0 { 0x3F } else { 0x30 };
        }
        renderer.open_bus = buffered;
        buffered
    }
}
