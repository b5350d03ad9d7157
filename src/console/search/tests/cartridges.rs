//! Whole programs: the practice cartridges, and the free NROM programs of the reference data.

use std::fs;

use fastrand::Rng;
use strum::VariantArray;

use super::assert_agreement;
use super::fceux::RealFceux;
use super::programs::random_frames;
use crate::console::Timing;
use crate::game::Stage;
use crate::game::practice::{Alteration, PracticeOptions, practice_cartridge};
use crate::game::rom::Rom;
use crate::level::{BuiltIn, Level};
use crate::movie::{Buttons, Frame, InitialRam};
use crate::optional::reference_data;

/// Random buttons, with Start only where it begins a phase, which takes looking at RAM.
fn playing(image: &[u8], random: &mut Rng, count: usize) -> Vec<Frame> {
    let mut core = Rom::parse(image).unwrap().start(InitialRam::Zeros, Timing::Hardware);
    let (mut frames, mut played) = (random_frames(random, count, 6000), 0);
    for frame in &mut frames {
        frame.buttons.0 &= !(Buttons::START | Buttons::SELECT).0;
        if core.stage != Stage::Outside {
            played += 1;
        } else if random.u8(..4) == 0 {
            frame.buttons = Buttons::START;
        }
        core.play(*frame);
    }
    assert!(played > count / 3, "{played} of {count} frames are in play");
    frames
}

/// Asserts that the search core agrees with an emulator, and gives the number of frames before a refusal.
type Comparison<'a> = &'a dyn Fn(&[u8], InitialRam, &[Frame], &str) -> usize;

fn with_fceux(test: impl Fn(Comparison)) {
    if let Some(fceux) = RealFceux::find() {
        test(&|image, initial_ram, frames, name| fceux.assert_agreement(image, initial_ram, frames, name));
    }
}

fn practice_cartridges_agree(compare: Comparison, alterations: &[Alteration], count: usize) {
    let levels: Vec<Level> = BuiltIn::ALL.iter().map(|level| level.level()).collect();
    let plain = PracticeOptions::default();
    let hostile = PracticeOptions { enemies: true, ..plain };
    let altered = alterations.iter().map(|&alteration| PracticeOptions { alteration: Some(alteration), ..hostile });
    let random = &mut Rng::with_seed(1);
    for options in [plain, PracticeOptions { golden: true, ..hostile }].into_iter().chain(altered) {
        let image = practice_cartridge(&levels, options);
        let frames = playing(&image, random, count);
        assert_eq!(compare(&image, InitialRam::Zeros, &frames, &format!("{options:?}")), count);
    }
}

const TIMED_ALTERATIONS: [Alteration; 3] = [Alteration::Lag, Alteration::Busy, Alteration::PollVblank];

#[test]
fn practice_cartridges_agree_with_the_reference_and_with_fceux() {
    practice_cartridges_agree(&assert_agreement, &[Alteration::Lag, Alteration::Busy], 150);
    with_fceux(|compare| practice_cartridges_agree(compare, &TIMED_ALTERATIONS, 500));
}

#[test]
#[ignore = "takes half an hour"]
fn a_million_frames_of_the_practice_cartridges_agree() {
    let count = 1_000_000_usize.div_ceil(Alteration::VARIANTS.len() + 2);
    practice_cartridges_agree(&assert_agreement, Alteration::VARIANTS, count);
}

fn free_programs_agree(compare: Comparison, count: usize) {
    let Some(root) = reference_data("nrom") else { return };
    let folders = fs::read_dir(root).unwrap().filter_map(|entry| fs::read_dir(entry.unwrap().path()).ok());
    let files = folders.flatten().map(|entry| entry.unwrap().path());
    let frames = random_frames(&mut Rng::with_seed(1), count, u32::MAX);
    let (agreed, refused): (Vec<_>, Vec<_>) =
        files.filter(|file| file.extension().is_some_and(|extension| extension == "nes")).partition(|file| {
            compare(&fs::read(file).unwrap(), InitialRam::Zeros, &frames, &file.to_string_lossy()) == count
        });
    assert!(!agreed.is_empty() && refused.len() <= 2, "refused: {refused:?}");
}

#[test]
fn free_programs_start_as_on_the_reference() {
    free_programs_agree(&assert_agreement, 40);
}

#[test]
#[ignore = "takes five minutes"]
fn free_programs_run_to_their_end_as_on_the_reference() {
    free_programs_agree(&assert_agreement, 3000);
}

#[test]
#[ignore = "takes a quarter of an hour; WRECK_TEST_ROM adds a cartridge"]
fn long_runs_agree_with_fceux() {
    const FRAMES: usize = 20_000;
    with_fceux(|compare| {
        if let Ok(file) = std::env::var("WRECK_TEST_ROM") {
            let frames = random_frames(&mut Rng::with_seed(1), FRAMES, 6000);
            assert_eq!(compare(&fs::read(&file).unwrap(), InitialRam::Zeros, &frames, &file), FRAMES);
        }
        practice_cartridges_agree(compare, &TIMED_ALTERATIONS, FRAMES);
        free_programs_agree(compare, FRAMES);
    });
}
