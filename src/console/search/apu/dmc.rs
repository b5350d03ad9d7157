//! The delta modulation channel, as far as it steals cycles and raises an IRQ. What it plays does not matter.

use std::hash::{Hash, Hasher};

use super::NEVER;
use crate::movie::savestate::SavedApu;

/// The cycles that a bit lasts at each rate.
const PERIODS: [i32; 16] = [428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54];
/// The reference core mixes sound in blocks of this many cycles. A sample that is starting waits out a block's last.
const BLOCK_CYCLES: i32 = 9999;

/// The registers.
#[derive(Clone, Copy, Default, Hash)]
struct Settings {
    /// `$4010`: IRQ, loop and rate.
    control: u8,
    start: u8,
    length: u8,
}

#[derive(Clone, Copy, Default, Hash)]
struct Playback {
    /// The cycles until the bit that is playing ends, and the bits left of its byte, itself included.
    bit_cycles: i32,
    bits: i32,
    address: u16,
    bytes: u16,
    buffer_full: bool,
    /// The cycles until a sample that was just started asks for its first byte.
    start_delay: u8,
    request: bool,
}

#[derive(Clone, Default)]
pub struct Dmc {
    cycle: i32,
    block_start: i32,
    settings: Settings,
    playback: Playback,
    pub irq: bool,
    has_played: bool,
}

impl Dmc {
    fn is_playing(&self) -> bool {
        self.playback.bytes > 0
    }

    pub fn lacks_byte(&self) -> bool {
        self.is_playing() && !self.playback.buffer_full
    }

    /// Its two bits of `$4015`.
    pub fn status(&self) -> u8 {
        u8::from(self.is_playing()) << 4 | u8::from(self.irq) << 7
    }

    /// Where the next byte is.
    pub fn address(&self) -> u16 {
        self.playback.address
    }

    /// No byte is asked for before this cycle.
    #[inline(always)]
    pub fn next_request(&self) -> i32 {
        let Playback { bit_cycles, bits, bytes, start_delay, request, .. } = self.playback;
        if request {
            self.cycle
        } else if start_delay > 0 {
            self.cycle + 1
        } else if bytes > 0 {
            self.cycle + bit_cycles + (bits - 1) * self.period()
        } else {
            NEVER
        }
    }

    pub fn take_request(&mut self) -> bool {
        std::mem::take(&mut self.playback.request)
    }

    pub fn run_to(&mut self, cycle: i32) {
        while self.playback.start_delay > 0 && self.cycle < cycle {
            if (self.cycle + 1 - self.block_start) % BLOCK_CYCLES != 0 {
                let playback = &mut self.playback;
                playback.start_delay -= 1;
                playback.request |= playback.start_delay == 0 && !playback.buffer_full && playback.bytes > 0;
            }
            self.play(1);
        }
        self.play(cycle - self.cycle);
    }

    pub fn write(&mut self, address: u16, value: u8) {
        match address {
            0x4010 => {
                self.settings.control = value;
                self.irq &= value & 0x80 != 0;
            }
            0x4012 => self.settings.start = value,
            _ => self.settings.length = value,
        }
    }

    pub fn enable(&mut self, enabled: bool, start_delay: u8) {
        self.irq = false;
        if !enabled {
            self.playback.bytes = 0;
        } else if !self.is_playing() {
            self.rewind();
            self.playback.start_delay = start_delay;
            self.has_played = true;
        }
    }

    pub fn deliver(&mut self) {
        if !self.is_playing() {
            return;
        }
        self.playback.buffer_full = true;
        self.playback.address = self.playback.address.wrapping_add(1) | 0x8000;
        self.playback.bytes -= 1;
        if !self.is_playing() {
            match self.settings.control >> 6 {
                1 | 3 => self.rewind(),
                2 => self.irq = true,
                _ => {}
            }
        }
    }

    /// The reference core begins a block with each frame and each NMI.
    pub fn begin_block(&mut self, cycle: i32) {
        self.block_start = cycle;
    }

    pub fn restart_time(&mut self, cycle: i32) {
        (self.cycle, self.block_start) = (cycle, 0);
    }

    pub fn reset(&mut self) {
        (self.settings.control, self.irq) = (0, false);
        self.playback = Playback { bit_cycles: PERIODS[0] + 1, bits: 8, ..Playback::default() };
    }

    /// Of its registers, FCEUX keeps only the rate.
    pub fn reset_as_fceux(&mut self) {
        (self.settings, self.irq) = (Settings { control: self.settings.control % 16, ..Settings::default() }, false);
        self.playback = Playback { bit_cycles: 1, bits: 8, ..Playback::default() };
    }

    /// It has run to `cycle`.
    pub fn load(&mut self, saved: &SavedApu, cycle: i32) {
        let [control, start, length] = saved.sample_settings;
        (self.settings, self.irq) = (Settings { control, start, length }, saved.irqs & 0x80 != 0);
        self.playback = Playback {
            bit_cycles: saved.bit_cycles,
            bits: 8 - i32::from(saved.played_bits),
            address: saved.sample_address,
            bytes: saved.sample_bytes,
            buffer_full: saved.is_sample_buffered,
            ..Playback::default()
        };
        self.has_played = self.is_playing() || saved.is_sample_buffered;
        self.restart_time(cycle);
    }

    pub fn power_cycle(&mut self) {
        self.settings = Settings::default();
        self.reset();
    }

    #[inline(always)]
    fn period(&self) -> i32 {
        PERIODS[usize::from(self.settings.control % 16)]
    }

    fn rewind(&mut self) {
        self.playback.address = 0xC000 | u16::from(self.settings.start) << 6;
        self.playback.bytes = u16::from(self.settings.length) * 16 + 1;
    }

    fn play(&mut self, cycles: i32) {
        let period = self.period();
        let playback = &mut self.playback;
        self.cycle += cycles;
        playback.bit_cycles -= cycles;
        if playback.bit_cycles > 0 {
            return;
        }
        let ended = 1 - playback.bit_cycles / period;
        playback.bit_cycles += ended * period;
        playback.bits -= ended;
        if playback.bits <= 0 {
            playback.bits = 8 + playback.bits % 8;
            playback.request |= std::mem::take(&mut playback.buffer_full) && playback.bytes > 0;
        }
    }
}

/// The timer runs from power-on, so it would tell every frame from every other. It counts once a sample has played.
impl Hash for Dmc {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.settings, self.irq, self.has_played.then_some(self.playback)).hash(hasher);
    }
}
