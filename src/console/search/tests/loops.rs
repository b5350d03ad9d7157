//! Main loops of many kinds, looked up against run.

use std::sync::Arc;

use fastrand::Rng;

use super::assert_agreement;
use super::coverage::{Case, saw};
use super::programs::{ORIGIN, UNSTABLE, cartridge, image_of, random_frames};
use crate::console::search::cpu::usage::{is_jump, registers_used, sets_result};
use crate::console::search::cpu::{NEGATIVE, ZERO, jams};
use crate::console::search::main_loop::Orbits;
use crate::console::search::stepper::CycleStepper;
use crate::console::{Console, SearchCore, Shortcuts, Timing};
use crate::movie::{Buttons, InitialRam};

/// Bytes of the zero page: the first of a loop's own, the buttons, and a sum of what the handler saw.
const SEED: u8 = 0x10;
const HELD: u8 = 0x40;
const SUM: u8 = 0x41;
/// Pages of ROM.
const SUBROUTINE: u8 = 0xC1;
const HANDLER: u8 = 0xC2;
const TABLE: u8 = 0xD0;
const CALL: [u8; 3] = [0x20, 0, SUBROUTINE];

/// A cartridge that runs `lap` for ever. Its NMI reads the pad, takes a time that depends on it, and then runs `meddling`.
fn looping(random: &mut Rng, lap: &[u8], subroutine: &[u8], meddling: &[u8]) -> Vec<u8> {
    let main = [&[0xA9, 0x80, 0x8D, 0, 0x20], lap, &[0x4C, 5, 0xC0]].concat();
    // pha; strobe; lda #1; sta held; lda $4016; lsr; rol held; bcc; lda held; sbc #7; bcs; pla
    let strobe = [0x48, 0xA9, 1, 0x8D, 0x16, 0x40, 0x85, HELD, 0x4A, 0x8D, 0x16, 0x40];
    let read = [0xAD, 0x16, 0x40, 0x4A, 0x26, HELD, 0x90, 0xF8, 0xA5, HELD, 0xE9, 7, 0xB0, 0xFC, 0x68];
    let handler = [&strobe, &read[..], meddling, &[0x40]].concat();
    let mut bank: Vec<u8> = (0..0x4000).map(|_| random.u8(..)).collect();
    for (page, code) in bank.chunks_mut(256).zip([main, [subroutine, &[0x60]].concat(), handler]) {
        page[..code.len()].copy_from_slice(&code);
    }
    let handler = u16::from_le_bytes([0, HANDLER]);
    cartridge(random, bank, [handler, ORIGIN, handler])
}

/// asl seed; rol seed + 1; ...; bcs; lda seed; eor #taps; sta seed
fn shift_register(bytes: u8, taps: u8) -> Vec<u8> {
    let shifts = (0..bytes).flat_map(|byte| [if byte == 0 { 0x06 } else { 0x26 }, SEED + byte]);
    shifts.chain([0xB0, 6, 0xA5, SEED, 0x49, taps, 0x85, SEED]).collect()
}

fn closed_loops() -> Vec<(&'static str, Vec<u8>)> {
    // lda seed; eor seed + 1; eor #2; lsr; lsr; ldx #6; ror seed,x; dex; bpl
    let by_index = [0xA5, SEED + 6, 0x45, SEED + 5, 0x49, 2, 0x4A, 0x4A, 0xA2, 6, 0x76, SEED, 0xCA, 0x10, 0xFB];
    vec![
        ("idle", vec![]),
        ("8 bits", shift_register(1, 0x1D)),
        ("16 bits", shift_register(2, 0x2D)),
        ("24 bits", shift_register(3, 0x1B)),
        ("32 bits", shift_register(4, 0xC5)),
        ("64 bits", shift_register(8, 0x1B)),
        ("56 bits by index", by_index.into()),
        ("16 bits and a count", [&[0xCE, 0, 7], &shift_register(2, 0x2D)[..]].concat()),
        ("counter", vec![0xE6, SEED, 0xD0, 6, 0xE6, SEED + 1, 0xD0, 2, 0xE6, SEED + 2]),
        ("counter in registers", vec![0xE8, 0xD0, 1, 0xC8]),
        // ldy seed; lda table,y; adc seed + 1; sta seed + 1; inc seed
        ("table walk", vec![0xA4, SEED, 0xB9, 0x80, TABLE, 0x65, SEED + 1, 0x85, SEED + 1, 0xE6, SEED]),
    ]
}

const MEDDLINGS: [&[u8]; 7] = [
    &[],
    // It reads the loop's bytes, writes them, or takes the loop's own step.
    &[0x48, 0xA5, SEED, 0x65, SUM, 0x6D, 0, 7, 0x85, SUM, 0x68],
    &[0x48, 0xA5, HELD, 0x85, SEED + 1, 0x8D, 0, 7, 0x68],
    &[0x48, 0xA5, HELD, 0x45, SEED, 0x85, SEED, 0x68],
    &CALL,
    // It leaves something in the registers, after noting what they held.
    &[0x86, 0x42, 0x84, 0x43, 0xA6, HELD, 0xA4, HELD],
    &[0x85, 0x42, 0xA5, HELD],
];

fn power_on(image: &[u8], timing: Timing) -> SearchCore {
    SearchCore::with_timing(image, InitialRam::Pattern, timing).unwrap()
}

/// Grows a small tree of branches, and gives the hash and the work after each frame.
fn search(root: SearchCore, seed: u64) -> (Vec<u64>, Vec<u64>) {
    let (random, mut cores, mut found) = (&mut Rng::with_seed(seed), vec![root], Vec::new());
    for _ in 0..8 {
        let mut core = cores[cores.len() - random.usize(1..=cores.len().min(2))].clone();
        for _ in 0..3 {
            core.run_frame(Buttons(random.u8(..)));
            found.push((core.state_hash(), core.work()));
        }
        cores.push(core);
    }
    found.into_iter().unzip()
}

/// Gives the work of the last frame.
fn assert_orbits_change_nothing(image: &[u8], name: &str) -> u64 {
    let work = [Timing::Hardware, Timing::Fceux].map(|timing| {
        let core = power_on(image, timing);
        let (plain, _) = search(core.clone().with_shortcuts(Shortcuts { bursts: true, ..Shortcuts::NONE }), 1);
        let (hashes, work) = search(core.clone(), 1);
        assert_eq!(hashes, plain, "{name}, {timing}");

        search(core.clone(), 2);
        let mut cramped = power_on(image, timing);
        Arc::get_mut(&mut cramped.shared).unwrap().orbits = Orbits::with_room(300);
        for other in [core, cramped] {
            assert_eq!(search(other, 1), (plain.clone(), work.clone()), "{name}, {timing}, with other orbits known");
        }
        work[work.len() - 1] - work[work.len() - 2]
    });
    work[0].max(work[1])
}

#[test]
fn closed_loops_are_looked_up_exactly_whatever_the_handler_does_to_them() {
    let random = &mut Rng::with_seed(1);
    for (name, step) in closed_loops() {
        for meddling in MEDDLINGS {
            let lap = if random.bool() { &CALL[..] } else { &step };
            let (image, name) = (looping(random, lap, &step, meddling), format!("{name} with {meddling:02X?}"));
            assert!(assert_orbits_change_nothing(&image, &name) < 10_000, "{name} is run");
        }
        let image = looping(random, &CALL, &step, MEDDLINGS[1]);
        assert_eq!(assert_agreement(&image, InitialRam::Pattern, &random_frames(random, 8, 100), name), 8);
    }
    assert!(saw(Case::HopsLookedUp) && saw(Case::OrbitsForgotten));
}

#[test]
fn a_loop_that_stops_being_closed_is_run() {
    let random = &mut Rng::with_seed(2);
    let wait_for_buttons = [0xA5, HELD, 0x10];
    let detours: [&[u8]; 6] = [
        // To a byte more, to a whole page, to the pad, to the PPU, to the cartridge's RAM, and for a long time.
        &[0xE6, SUM],
        &[0xA6, SEED, 0xFE, 0, 3],
        &[0xAD, 0x16, 0x40, 0x85, SUM],
        &[0xAD, 2, 0x20, 0x85, SUM],
        &[0xEE, 0, 0x60],
        &[0xA6, SEED, 0xCA, 0xD0, 0xFD, 0x46, HELD],
    ];
    for detour in detours {
        let length = u8::try_from(detour.len()).unwrap();
        // It is taken while a button is held, or in one lap of thousands.
        for condition in [&wait_for_buttons[..], &[0xA5, SEED, 0x29, 0x0F, 0x05, SEED + 1, 0xD0]] {
            let image = looping(random, &[&CALL, condition, &[length], detour].concat(), &shift_register(2, 0x2D), &[]);
            assert_orbits_change_nothing(&image, &format!("{condition:02X?} {detour:02X?}"));
        }
    }
    assert!(saw(Case::HopsLookedUp) && saw(Case::LoopLeft) && saw(Case::FootprintOutgrown));
}

fn stable_opcodes() -> impl Iterator<Item = u8> {
    (1..=u8::MAX).filter(|opcode| !jams(*opcode) && !UNSTABLE.contains(opcode))
}

#[test]
fn random_loops_are_looked_up_exactly() {
    let opcodes: Vec<u8> =
        stable_opcodes().filter(|&opcode| !matches!(opcode, 0x20 | 0x40 | 0x4C | 0x60 | 0x6C)).collect();
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let mut lap = Vec::new();
        for _ in 0..random.u8(1..6) {
            // Where they are no operand, the bytes after it are instructions that do next to nothing.
            let opcode = if random.u8(..4) == 0 { 0xE6 } else { opcodes[random.usize(..opcodes.len())] };
            let operand = if is_jump(opcode) { 1 } else { random.choice([0x18, 0x1A, 0x38]).unwrap() };
            let is_absolute = matches!(opcode & 0x1F, 0x0C..=0x0F | 0x19 | 0x1B..);
            lap.extend([opcode, operand].into_iter().chain((is_absolute || is_jump(opcode)).then_some(0x1A)));
        }
        let meddling = random.choice(MEDDLINGS).unwrap();
        assert_orbits_change_nothing(&looping(random, &lap, &[], meddling), &format!("seed {seed}"));
    }
}

#[test]
fn an_opcode_neither_sees_nor_changes_what_it_is_said_not_to_use() {
    let random = &mut Rng::with_seed(3);
    for opcode in stable_opcodes() {
        let mut core = power_on(&image_of(&[opcode, random.u8(..), 2]), Timing::Hardware);
        core.state.machine.hardware.ram.fill_with(|| random.u8(..));
        let [a, x, y] = registers_used(opcode).map(|is_used| if is_used { 0 } else { u8::MAX });
        let result = if sets_result(opcode) { NEGATIVE | ZERO } else { 0 };
        let outcome = |registers: [u8; 4], noise: u8| {
            let mut machine = core.state.machine.clone();
            let (cpu, hardware) = (&mut machine.cpu, &mut machine.hardware);
            cpu.set_flags(registers[3] ^ noise & result);
            [cpu.a, cpu.x, cpu.y] = [registers[0] ^ noise & a, registers[1] ^ noise & x, registers[2] ^ noise & y];
            CycleStepper { hardware, nrom: &core.shared.nrom }.run_instruction(cpu).unwrap();
            let registers = [cpu.a ^ noise & a, cpu.x ^ noise & x, cpu.y ^ noise & y, cpu.flags(false), cpu.sp];
            (registers, hardware.pc, hardware.cycle, hardware.ram)
        };
        for _ in 0..16 {
            let registers = random.u32(..).to_le_bytes();
            assert!(outcome(registers, 0) == outcome(registers, random.u8(..)), "${opcode:02X}");
        }
    }
}
