use std::collections::HashSet;
use std::ops::Range;

use az65::assembler::Assembler;
use az65::fileman::RealFileSystem;
use az65::mos6502::Mos6502;

use super::*;
use crate::game::rom::HEADER_BYTES;
use crate::level::BuiltIn;

const SEED: Range<usize> = 0xF0..0xF3;
const TOP_OF_STACK: Range<usize> = 0x1C0..0x200;

#[test]
fn the_patch_of_version_1_is_its_source() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/cartridge/versions");
    let mut code = Vec::new();
    Assembler::new(RealFileSystem::new(), Mos6502).assemble(folder, "1-busy.s").unwrap().link(&mut code).unwrap();
    let image =
        practice_cartridge(&[], PracticeOptions { version: CartridgeVersion::One, ..altered(Alteration::Busy) });
    assert_eq!(image[HEADER_BYTES + 0x7FC0..][..code.len()], code);
}

#[test]
fn the_seed_is_stirred_and_the_game_plays_as_before() {
    for version in [CartridgeVersion::One, CartridgeVersion::Two] {
        play_beside_the_usual_cartridge(version);
    }
}

fn play_beside_the_usual_cartridge(version: CartridgeVersion) {
    let levels: Vec<Level> = BuiltIn::ALL.iter().map(|level| level.level()).collect();
    let mut cores = [None, Some(Alteration::Busy)].map(|alteration| {
        let image = practice_cartridge(&levels, PracticeOptions { version, alteration, ..HOSTILE });
        SearchCore::power_on(&image, InitialRam::Zeros).unwrap()
    });
    let (mut random, mut buttons) = (fastrand::Rng::with_seed(1), Buttons::NONE);
    let (mut seeds, mut played) = (HashSet::new(), 0);
    for frame in 0..5000 {
        if frame % 8 == 0 {
            buttons = Buttons(random.u8(..) & if documented(cores[0].ram()).is_in_phase() { 0xF3 } else { 0xFF });
        }
        let [usual, busy] = cores.each_mut().map(|core| {
            core.run_frame(buttons);
            *core.ram()
        });
        let mut game = (0..usual.len()).filter(|address| !SEED.contains(address) && !TOP_OF_STACK.contains(address));
        assert_eq!(game.find(|&address| usual[address] != busy[address]), None, "frame {frame}");
        seeds.insert(busy[SEED].to_vec());
        played += u32::from(documented(&busy).is_clock_running());
    }
    assert!(seeds.len() > 4900 && played > 1500, "{} seeds, {played} frames in play", seeds.len());
}
