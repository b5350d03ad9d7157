//! Whole programs: the practice cartridges, and the free NROM programs of the reference data.

use std::fs;

use fastrand::Rng;
use strum::VariantArray;

use super::programs::random_frames;
use super::{assert_agreement, lockstep_from_power_on};
use crate::console::{Console, Parting, SearchCore, Unmodelled};
use crate::game::practice::{Alteration, PracticeOptions, practice_cartridge};
use crate::game::ram::Ram;
use crate::level::{BuiltIn, Level};
use crate::movie::{Buttons, Frame, InitialRam};
use crate::optional::reference_data;

/// Random buttons, with Start only where it begins a phase, which takes looking at RAM.
fn playing(image: &[u8], random: &mut Rng, count: usize) -> Vec<Frame> {
    let mut core = SearchCore::power_on(image, InitialRam::Zeros).unwrap();
    let (mut frames, mut played) = (random_frames(random, count, 6000), 0);
    for frame in &mut frames {
        frame.buttons.0 &= !(Buttons::START | Buttons::SELECT).0;
        if Ram(core.ram()).is_in_phase() {
            played += 1;
        } else if random.u8(..4) == 0 {
            frame.buttons = Buttons::START;
        }
        core.play(*frame);
    }
    assert!(played > count / 3, "{played} of {count} frames are in play");
    frames
}

fn practice_cartridges_agree(alterations: &[Alteration], count: usize) {
    let levels: Vec<Level> = BuiltIn::ALL.iter().map(|level| level.level()).collect();
    let plain = PracticeOptions::default();
    let hostile = PracticeOptions { enemies: true, ..plain };
    let altered = alterations.iter().map(|&alteration| PracticeOptions { alteration: Some(alteration), ..hostile });
    let random = &mut Rng::with_seed(1);
    for options in [plain, PracticeOptions { golden: true, ..hostile }].into_iter().chain(altered) {
        let image = practice_cartridge(&levels, options);
        let frames = playing(&image, random, count);
        assert_eq!(assert_agreement(&image, InitialRam::Zeros, &frames, &format!("{options:?}")), count);
    }
}

#[test]
fn practice_cartridges_agree_with_the_reference() {
    practice_cartridges_agree(&[Alteration::Lag, Alteration::Busy], 150);
}

#[test]
#[ignore = "takes half an hour"]
fn a_million_frames_of_the_practice_cartridges_agree() {
    practice_cartridges_agree(Alteration::VARIANTS, 1_000_000_usize.div_ceil(Alteration::VARIANTS.len() + 2));
}

fn free_programs_agree(count: usize) {
    let Some(root) = reference_data("nrom") else { return };
    let folders = fs::read_dir(root).unwrap().filter_map(|entry| fs::read_dir(entry.unwrap().path()).ok());
    let files = folders.flatten().map(|entry| entry.unwrap().path());
    let frames = random_frames(&mut Rng::with_seed(1), count, u32::MAX);
    let (mut agreed, mut refused) = (0, 0);
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "nes")) {
        match lockstep_from_power_on(&fs::read(&file).unwrap(), &frames).parting {
            None => agreed += 1,
            Some(Parting::Refusal(Unmodelled::UnstableOpcode { .. })) => refused += 1,
            Some(parting) => panic!("{}: {parting:?}", file.display()),
        }
    }
    assert!(agreed > 0 && refused <= 2, "{agreed} agreed and {refused} were refused");
}

#[test]
fn free_programs_start_as_on_the_reference() {
    free_programs_agree(40);
}

#[test]
#[ignore = "takes five minutes"]
fn free_programs_run_to_their_end_as_on_the_reference() {
    free_programs_agree(3000);
}
