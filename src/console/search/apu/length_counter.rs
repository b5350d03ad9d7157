//! The time that each channel has left to sound.

use crate::movie::savestate::SavedApu;

/// In half frames, by the upper five bits of a channel's last register.
const LENGTHS: [u8; 32] = [
    10, 254, 20, 2, 40, 4, 80, 6, 160, 8, 60, 10, 14, 12, 26, 14, 12, 16, 24, 18, 48, 20, 96, 22, 192, 24, 72, 26, 16,
    28, 32, 30,
];

const TRIANGLE: usize = 2;

#[derive(Clone, Copy, Default, Hash)]
pub struct LengthCounters([LengthCounter; 4]);

#[derive(Clone, Copy, Default, Hash)]
struct LengthCounter {
    enabled: bool,
    left: u8,
    halted: bool,
    /// Writes take effect a cycle late.
    written_halt: bool,
    written_length: Option<u8>,
}

impl LengthCounters {
    /// Their four bits of `$4015`.
    pub fn status(&self) -> u8 {
        self.0.iter().rev().fold(0, |bits, counter| bits << 1 | u8::from(counter.left > 0))
    }

    /// Takes what concerns them of a write to any register of the APU.
    pub fn write(&mut self, address: u16, value: u8) {
        let counter = &mut self.0[usize::from(address / 4 % 4)];
        match address {
            0x4008 => counter.written_halt = value & 0x80 != 0,
            0x4000 | 0x4004 | 0x400C => counter.written_halt = value & 0x20 != 0,
            0x4003 | 0x4007 | 0x400B | 0x400F => {
                counter.written_length = counter.enabled.then_some(LENGTHS[usize::from(value >> 3)]);
            }
            0x4015 => {
                for (bit, counter) in self.0.iter_mut().enumerate() {
                    counter.enabled = value >> bit & 1 != 0;
                    counter.left *= u8::from(counter.enabled);
                }
            }
            _ => {}
        }
    }

    pub fn load(&mut self, saved: &SavedApu) {
        for (address, value) in (0x4000..).zip(saved.channels).step_by(4).chain([(0x4015, saved.enabled)]) {
            self.write(address, value);
        }
        for (counter, left) in self.0.iter_mut().zip(saved.lengths) {
            (counter.left, counter.halted) = (left, counter.written_halt);
        }
    }

    /// The triangle's is disabled, but runs on.
    pub fn reset(&mut self) {
        let triangle = LengthCounter { enabled: false, ..self.0[TRIANGLE] };
        *self = Self::default();
        self.0[TRIANGLE] = triangle;
    }

    /// A length that is written just as its counter counts is lost.
    pub fn advance(&mut self, half_frame: bool) {
        for counter in &mut self.0 {
            let written = counter.written_length.take();
            if half_frame && counter.left > 0 && !counter.halted {
                counter.left -= 1;
            } else if let Some(length) = written {
                counter.left = length;
            }
            counter.halted = counter.written_halt;
        }
    }
}
