//! Prints the frames a second of both cores, on one thread, in play on the practice cartridge with enemies on, and on
//! any NROM files that are named: `cargo bench --bench cores -- game.nes`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use wreck::console::{Console, ReferenceCore, SearchCore, Shortcuts};
use wreck::{Alteration, BuiltIn, Buttons, InitialRam, PracticeOptions, Rom, Timing};

/// Start is pressed once the title is up, and play has begun when the intro is over.
const START_FRAMES: std::ops::Range<u32> = 60..64;
const INTRO_FRAMES: u32 = 700;
/// Play is made of moves, each of which holds random buttons.
const MOVE_FRAMES: u32 = 8;
const MOVES: u32 = 125;
/// A search tries so many moves from each state that it goes on from.
const BRANCHES: u32 = 16;
/// The fastest of some rounds counts, which is the one that the rest of the host disturbed least.
const LEAST_ROUNDS: usize = 3;
const LEAST_TIME: Duration = Duration::from_secs(1);

const SETTINGS: [(&str, Shortcuts); 3] =
    [("All", Shortcuts::ALL), ("No orbits", Shortcuts { orbits: false, ..Shortcuts::ALL }), ("None", Shortcuts::NONE)];

fn start_phase(mut console: Box<dyn Console>) -> Box<dyn Console> {
    for frame in 0..INTRO_FRAMES {
        console.run_frame(if START_FRAMES.contains(&frame) { Buttons::START } else { Buttons::NONE });
    }
    console
}

fn make_move(console: &mut dyn Console, random: &mut Rng) {
    console.run_frames(&[Buttons(random.u8(..) & !(Buttons::START | Buttons::SELECT).0); MOVE_FRAMES as usize]);
}

/// One line from power-on. Gives its frames.
fn play_line(console: Box<dyn Console>, random: &mut Rng) -> u32 {
    let mut console = start_phase(console);
    (0..MOVES).for_each(|_| make_move(&mut console, random));
    black_box(console.ram());
    INTRO_FRAMES + MOVES * MOVE_FRAMES
}

/// Takes a snapshot and a hash for each branch, and goes on from the last. Gives the frames of them all.
fn search(mut console: Box<dyn Console>, random: &mut Rng) -> u32 {
    for _ in 0..MOVES {
        let parent = console.snapshot();
        for _ in 0..BRANCHES {
            console = parent.snapshot();
            make_move(&mut console, random);
            black_box(console.state_hash());
        }
    }
    MOVES * BRANCHES * MOVE_FRAMES
}

/// Each round has a new console, which has nothing to look up from the rounds before.
fn rate(new_console: impl Fn() -> Box<dyn Console>, run: fn(Box<dyn Console>, &mut Rng) -> u32) -> f64 {
    let (began, mut rates) = (Instant::now(), Vec::new());
    while rates.len() < LEAST_ROUNDS || began.elapsed() < LEAST_TIME {
        let (console, round) = (new_console(), Instant::now());
        rates.push(f64::from(run(console, &mut Rng::with_seed(1))) / round.elapsed().as_secs_f64());
    }
    rates.into_iter().fold(0.0, f64::max)
}

fn print_rows(name: &str, image: &[u8]) {
    let reference = ReferenceCore::power_on(image, InitialRam::Zeros).expect("it is NROM");
    let reference = rate(|| reference.snapshot(), play_line);
    println!("| {name} | tetanes-core | | {reference:.0} | 1 | | |");
    for timing in [Timing::Hardware, Timing::Fceux] {
        for (setting, shortcuts) in SETTINGS {
            let new_core = || -> Box<dyn Console> {
                let core = SearchCore::with_timing(image, InitialRam::Zeros, timing).expect("it is NROM");
                Box::new(core.with_shortcuts(shortcuts))
            };
            let rates = [rate(new_core, play_line), rate(|| start_phase(new_core()), search)];
            let [line, branching] = rates.map(|rate| format!("{rate:.0} | {:.0}", rate / reference));
            println!("| {name} | {timing} | {setting} | {line} | {branching} |");
        }
    }
}

fn main() {
    println!(
        "| Cartridge | Timing | Shortcuts | One line | Ratio | Branching | Ratio |\n|---|---|---|--:|--:|--:|--:|"
    );
    for (name, alteration) in [("Practice", None), ("Practice, busy", Some(Alteration::Busy))] {
        let mut options = PracticeOptions::default();
        (options.enemies, options.alteration) = (true, alteration);
        print_rows(name, Rom::practice(&BuiltIn::ALL[0].level(), options).image());
    }
    // Cargo adds a flag of its own.
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        print_rows(&path, &std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}")));
    }
}
