//! Snapshots and hashes.

use std::collections::HashSet;

use fastrand::Rng;

use super::programs::{image_of, random_frames, structured};
use crate::console::search::Snapshot;
use crate::console::{Console, SearchCore};
use crate::movie::{Buttons, Frame, InitialRam};

fn play(core: &mut SearchCore, frames: &[Frame]) -> Vec<(u64, u32, Vec<u8>)> {
    let state = |&frame| {
        core.play(frame);
        (core.state_hash(), core.lag_frames(), core.ram().to_vec())
    };
    frames.iter().map(state).collect()
}

#[test]
fn a_restored_core_and_a_clone_go_on_as_the_first_did() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let mut core = SearchCore::power_on(&structured(random), InitialRam::Pattern).unwrap();
        let [before, after, detour] = [(); 3].map(|()| random_frames(random, 6, 12));
        play(&mut core, &before);
        let (snapshot, mut clone) = (core.save(), core.clone());
        let expected = play(&mut core, &after);
        play(&mut core, &detour);
        core.restore(&snapshot);
        assert!(play(&mut core, &after) == expected && play(&mut clone, &after) == expected, "seed {seed}");
    }
}

#[test]
fn work_leaves_out_closed_loops_and_outlasts_a_restore() {
    let work = |program: &[u8]| {
        let mut core = SearchCore::power_on(&image_of(program), InitialRam::Zeros).unwrap();
        let (start, hash) = (core.save(), core.state_hash());
        core.run_frames(&[Buttons::NONE; 10]);
        core.restore(&start);
        assert_eq!(core.state_hash(), hash);
        core.work()
    };
    // One counts in a byte, and the other in a whole page.
    let (closed, open) = (work(&[0xE6, 0, 0x4C, 0, 0xC0]), work(&[0xF6, 0, 0xE8, 0x4C, 0, 0xC0]));
    assert!(closed > 0 && open > closed + 240_000, "{closed} and {open}");
}

#[test]
fn a_snapshot_is_small() {
    assert!(size_of::<Snapshot>() < 5 * 1024);
}

/// Turns on the NMI, whose handler stores whether A is held in `$00`.
fn button_watcher(more: &[u8]) -> SearchCore {
    let handler = [0xA9, 1, 0x8D, 0x16, 0x40, 0x4A, 0x8D, 0x16, 0x40, 0xAD, 0x16, 0x40, 0x85, 0];
    let program = [&[0xA9, 0x80, 0x8D, 0x00, 0x20, 0x4C, 0x05, 0xC0][..], &handler, more, &[0x40]].concat();
    let mut image = image_of(&program);
    let nmi_vector = image.len() - 6;
    image[nmi_vector] = 8;
    SearchCore::power_on(&image, InitialRam::Zeros).unwrap()
}

#[test]
fn paths_to_one_machine_have_one_hash() {
    let hash_after = |buttons: [Buttons; 4]| {
        let mut core = button_watcher(&[]);
        for held in buttons {
            core.run_frame(held);
        }
        core.state_hash()
    };
    let (none, a) = (Buttons::NONE, Buttons::A);
    assert_eq!(hash_after([none, a, none, Buttons::UP]), hash_after([none, none, a, none]));
    assert_ne!(hash_after([none, none, none, a]), hash_after([none; 4]));
}

#[test]
fn the_hash_holds_no_count_of_frames_until_the_program_looks_at_the_apu() {
    let distinct_hashes = |mut core: SearchCore| {
        let hashes = (0..200).map(|_| {
            core.run_frame(Buttons::NONE);
            core.state_hash()
        });
        hashes.collect::<HashSet<_>>().len()
    };
    // What is left are the phases of the picture, the processor's clock and the loop.
    assert!(distinct_hashes(button_watcher(&[])) < 40);
    assert_eq!(distinct_hashes(button_watcher(&[0x2C, 0x15, 0x40])), 200);
}

#[test]
fn the_hash_sees_memory_beyond_ram() {
    // Each stores a value, and then puts the same thing in every register.
    let prg_ram = |value| vec![0xA9, value, 0x8D, 0x00, 0x60];
    let video = |page, value| vec![0xA9, page, 0x8D, 6, 0x20, 0x8D, 6, 0x20, 0xA9, value, 0x8D, 7, 0x20];
    let oam = |value| vec![0xA9, value, 0x8D, 4, 0x20];
    let stores =
        [0, 1].map(|value| [prg_ram(value), video(0, value), video(0x20, value), video(0x3F, value), oam(value)]);
    let hash = |store: &[u8]| {
        let program = [store, &[0xA9, 0, 0x8D, 2, 0x20, 0xF0, 0xFE]].concat();
        let mut core = SearchCore::power_on(&image_of(&program), InitialRam::Zeros).unwrap();
        core.run_frame(Buttons::NONE);
        core.state_hash()
    };
    for (zero, one) in stores[0].iter().zip(&stores[1]) {
        assert_ne!(hash(zero), hash(one), "{one:02X?}");
    }
}
