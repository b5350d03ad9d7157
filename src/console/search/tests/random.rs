//! Random programs.

use std::ops::Range;

use fastrand::Rng;

use super::assert_agreement;
use super::coverage::{Case, saw};
use super::programs::{UNSTABLE, chaotic, random_frames, structured};
use crate::console::search::cpu::jams;
use crate::console::{Console, SearchCore, Shortcuts, Timing};
use crate::movie::InitialRam;

type Generator = fn(&mut Rng) -> Vec<u8>;

/// The share of the frames that were run before a refusal.
fn agree_with_the_reference(generate: Generator, seeds: Range<u64>, frames: usize) -> f64 {
    let (mut run, mut all) = (0, 0);
    for seed in seeds {
        let random = &mut Rng::with_seed(seed);
        let image = generate(random);
        let initial_ram = random.choice([InitialRam::Zeros, InitialRam::Ones, InitialRam::Pattern]).unwrap();
        run += assert_agreement(&image, initial_ram, &random_frames(random, frames, 16), &format!("seed {seed}"));
        all += frames;
    }
    let count = |frames| f64::from(u32::try_from(frames).unwrap());
    count(run) / count(all)
}

#[test]
fn structured_programs_agree_with_the_reference() {
    assert!(agree_with_the_reference(structured, 0..80, 20) > 0.9);
    let flags = [0x80, 0x40, 0x20].map(Case::Status);
    let races = [Case::VblankCancelled, Case::NmiCancelled, Case::Irq, Case::DataWhileRendering];
    for case in [&flags[..], &races, &[Case::SteadyStatus, Case::OamDma, Case::SampleDma]].concat() {
        assert!(saw(case), "no program reached {case:?}");
    }
    // The same programs again, with every instruction where it is seen.
    (0..80).for_each(|seed| _ = hashes(structured, (seed, Timing::Hardware), 4, Shortcuts::NONE));
    for opcode in (0..=u8::MAX).filter(|opcode| !UNSTABLE.contains(opcode) && !jams(*opcode)) {
        assert!(saw(Case::Opcode(opcode)), "no program ran ${opcode:02X}");
    }
}

#[test]
fn chaotic_programs_agree_with_the_reference() {
    assert!(agree_with_the_reference(chaotic, 0..60, 8) > 0.4);
    assert!((0..=u8::MAX).any(|opcode| jams(opcode) && saw(Case::Opcode(opcode))));
}

/// The hash of the whole machine after each frame.
fn hashes(generate: Generator, (seed, timing): (u64, Timing), frames: usize, shortcuts: Shortcuts) -> Vec<u64> {
    let random = &mut Rng::with_seed(seed);
    let mut core =
        SearchCore::with_timing(&generate(random), InitialRam::Zeros, timing).unwrap().with_shortcuts(shortcuts);
    let frames = random_frames(random, frames, 16).into_iter().map_while(|frame| {
        core.play(frame);
        core.refusal().is_none().then(|| core.state_hash())
    });
    frames.collect()
}

fn shortcuts_change_nothing(generate: Generator, seeds: Range<u64>) {
    for run in seeds.flat_map(|seed| [(seed, Timing::Hardware), (seed, Timing::Fceux)]) {
        let stepped = hashes(generate, run, 12, Shortcuts::NONE);
        for shortcuts in [Shortcuts { bursts: true, ..Shortcuts::NONE }, Shortcuts::ALL] {
            assert_eq!(hashes(generate, run, 12, shortcuts), stepped, "{shortcuts:?}, {run:?}");
        }
    }
}

#[test]
fn shortcuts_leave_the_machine_as_single_steps_do() {
    shortcuts_change_nothing(structured, 100..180);
    shortcuts_change_nothing(chaotic, 100..120);
}

#[test]
#[ignore = "takes minutes; WRECK_FIRST_SEED chooses the programs"]
fn many_more_programs_agree() {
    let first = std::env::var("WRECK_FIRST_SEED").map_or(1000, |seed| seed.parse().unwrap());
    for generate in [structured, chaotic] {
        agree_with_the_reference(generate, first..first + 1000, 24);
        shortcuts_change_nothing(generate, first..first + 1000);
    }
}
