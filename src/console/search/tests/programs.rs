//! Seeded random cartridges, and buttons to press on them.

use fastrand::Rng;

use super::snippets::Writer;
use crate::console::search::cpu::jams;
use crate::movie::{Buttons, Frame, Switch};

pub const UNSTABLE: [u8; 6] = [0x8B, 0x93, 0x9B, 0x9C, 0x9E, 0x9F];
/// Where a program starts, in the last 16 KiB.
pub const ORIGIN: u16 = 0xC000;
/// A page of sprites in ROM.
pub const SPRITES: u16 = 0xFE00;
const BANK_BYTES: usize = 0x4000;

/// A 16 KiB cartridge with CHR RAM that starts with `code`. Its interrupts go to the last byte of that.
pub fn image_of(code: &[u8]) -> Vec<u8> {
    let handler = ORIGIN + u16::try_from(code.len() - 1).unwrap();
    let mut image = [b"NES\x1A\x01\0\0\0\0\0\0\0\0\0\0\0", code].concat();
    image.resize(16 + BANK_BYTES - 6, 0);
    image.extend([handler, ORIGIN, handler].map(u16::to_le_bytes).as_flattened());
    image
}

/// A program that sets the console up as a game would, and then polls, races and splits the screen for ever.
pub fn structured(random: &mut Rng) -> Vec<u8> {
    let mut writer = Writer::new(random);
    writer.set_up();
    let main = writer.here();
    writer.emit(&[0xA2, 0xFF, 0x9A]);
    for _ in 0..writer.random.usize(2..60) {
        if writer.random.u8(..6) == 0 { writer.wait() } else { writer.snippet() }
    }
    writer.absolute(0x4C, main);
    let (nmi, irq) = (writer.handler(false), writer.handler(true));
    let mut bank = writer.code;
    let used = bank.len();
    bank.extend((used..BANK_BYTES).map(|_| stable_byte(random)));
    bank[usize::from(SPRITES - ORIGIN)..][..256].copy_from_slice(&sprites(random));
    cartridge(random, bank, [nmi, ORIGIN, irq])
}

/// Random bytes, among which the addresses of registers are common. They run from RAM, registers and open bus too.
pub fn chaotic(random: &mut Rng) -> Vec<u8> {
    let mut bank = Vec::new();
    while bank.len() < BANK_BYTES {
        match random.u8(..8) {
            0 | 1 => bank.extend([random.choice([0x8D, 0xAD, 0x9D, 0xEE]).unwrap(), random.u8(..8), 0x20]),
            2 => bank.extend([random.choice([0x8D, 0xAD, 0x7D, 0x0E]).unwrap(), random.u8(..0x18), 0x40]),
            _ => bank.push(stable_byte(random)),
        }
    }
    bank.truncate(BANK_BYTES);
    let vectors = [(); 3].map(|()| random.u16(0x8000..));
    cartridge(random, bank, vectors)
}

/// Buttons that change every few frames, with a reset or a power cycle about once in `switch_period`.
pub fn random_frames(random: &mut Rng, count: usize, switch_period: u32) -> Vec<Frame> {
    let mut buttons = Buttons::NONE;
    let frame = |_| {
        if random.u8(..4) == 0 {
            buttons = Buttons(random.u8(..));
        }
        let switch = random.choice([Switch::Reset, Switch::Power]).filter(|_| random.u32(..switch_period) == 0);
        Frame { buttons, switch }
    };
    (0..count).map(frame).collect()
}

/// OAM with crowds of any size.
pub fn sprites(random: &mut Rng) -> [u8; 256] {
    let (crowd, share, spread) = (random.u8(..), random.u8(..100), random.u8(1..24));
    let mut oam = std::array::from_fn(|_| random.u8(..));
    for sprite in oam.as_chunks_mut::<4>().0 {
        match random.u8(..) {
            luck if luck < share => sprite[0] = crowd.wrapping_add(random.u8(..spread)),
            luck if luck > 2 * share => sprite[0] = 0xFF,
            _ => {}
        }
        if random.u8(..4) == 0 {
            sprite[3] = random.u8(..16).wrapping_sub(8);
        }
    }
    oam[0] = if random.u8(..4) == 0 { random.u8(225..) } else { random.u8(..240) };
    oam
}

/// Any NROM board around the last bank of a program.
pub fn cartridge(random: &mut Rng, mut bank: Vec<u8>, vectors: [u16; 3]) -> Vec<u8> {
    bank[BANK_BYTES - 6..].copy_from_slice(vectors.map(u16::to_le_bytes).as_flattened());
    let (prg_banks, chr_banks, flags) = (random.u8(1..=2), random.u8(..4).min(1), random.u8(..) & 0x0B);
    let mut image = [&b"NES\x1A"[..], &[prg_banks, chr_banks, flags], &[0; 9]].concat();
    if prg_banks == 2 {
        image.extend((0..BANK_BYTES).map(|_| stable_byte(random)));
    }
    image.extend(bank);
    // With sparse tiles, a hit depends on single pixels.
    let sparseness = random.u8(1..=4);
    image.extend(
        (0..0x2000 * usize::from(chr_banks)).map(|_| (0..sparseness).fold(0xFF, |bits, _| bits & random.u8(..))),
    );
    image
}

fn stable_byte(random: &mut Rng) -> u8 {
    Some(random.u8(..)).filter(|byte| !UNSTABLE.contains(byte) && !jams(*byte)).unwrap_or(0xEA)
}
