//! Random programs.

use std::ops::Range;

use fastrand::Rng;

use super::assert_agreement;
use super::coverage::{Case, saw};
use super::programs::{UNSTABLE, chaotic, random_frames, structured};
use crate::console::search::burst::Burst;
use crate::console::search::bus::Hardware;
use crate::console::search::cpu::{Cpu, jams};
use crate::console::search::nrom::Nrom;
use crate::console::{Console, SearchCore, Timing};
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
    let shortcuts = [Case::SteadyStatus, Case::SkippedIdling, Case::SkippedPolling];
    for case in [&flags[..], &races, &shortcuts, &[Case::OamDma, Case::SampleDma]].concat() {
        assert!(saw(case), "no program reached {case:?}");
    }
    // The same programs again, with every instruction where it is seen.
    (0..80).for_each(|seed| _ = hashes(structured, (seed, Timing::Hardware), 4, |_, _, _| {}));
    for opcode in (0..=u8::MAX).filter(|opcode| !UNSTABLE.contains(opcode) && !jams(*opcode)) {
        assert!(saw(Case::Opcode(opcode)), "no program ran ${opcode:02X}");
    }
}

#[test]
fn chaotic_programs_agree_with_the_reference() {
    assert!(agree_with_the_reference(chaotic, 0..60, 8) > 0.4);
    assert!((0..=u8::MAX).any(|opcode| jams(opcode) && saw(Case::Opcode(opcode))));
}

/// The hash of the whole machine after each frame, when `between_steps` is the only shortcut of the processor.
fn hashes(
    generate: Generator,
    (seed, timing): (u64, Timing),
    frames: usize,
    between_steps: fn(&mut Cpu, &mut Hardware, &Nrom),
) -> Vec<u64> {
    let random = &mut Rng::with_seed(seed);
    let mut core = SearchCore::with_timing(&generate(random), InitialRam::Zeros, timing).unwrap();
    let frames = random_frames(random, frames, 16).into_iter().map_while(|frame| {
        frame.switch.into_iter().for_each(|switch| core.switch(switch));
        core.state.machine.run_frame_with(&core.nrom, frame.buttons, between_steps).ok()?;
        Some(core.state_hash())
    });
    frames.collect()
}

fn shortcuts_change_nothing(generate: Generator, seeds: Range<u64>) {
    for run in seeds.flat_map(|seed| [(seed, Timing::Hardware), (seed, Timing::Fceux)]) {
        let stepped = hashes(generate, run, 12, |_, _, _| {});
        let in_bursts = hashes(generate, run, 12, |cpu, hardware, nrom| {
            if let Some(mut burst) = Burst::begin(hardware, nrom) {
                burst.run(cpu, burst.deadline);
                burst.end();
            }
        });
        assert_eq!(in_bursts, stepped, "bursts, {run:?}");
        assert_eq!(hashes(generate, run, 12, crate::console::search::machine::run_burst), stepped, "{run:?}");
    }
}

#[test]
fn bursts_and_skipped_loops_leave_the_machine_as_single_steps_do() {
    shortcuts_change_nothing(structured, 100..180);
    shortcuts_change_nothing(chaotic, 100..120);
    assert!(saw(Case::SkippedIdling) && saw(Case::SkippedPolling));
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
