//! Whole runs of a few small levels, with no effort beyond the first run through each.

use std::time::Duration;

use super::*;
use crate::assembling::{edit, rebuilt};
use crate::game::Profile;
use crate::game::practice::PracticeOptions;
use crate::game::profile::{Enemies, Prize};
use crate::game::sign::{Address, Coordinate, Sign};
use crate::job::RomFile;
use crate::level::random::from_bottom_rows;
use crate::level::{Cell, Hammer, Level, Rules};

fn level(rows: &[&str]) -> Level {
    from_bottom_rows(Rules::Game, rows)
}

fn prize_level() -> Level {
    level(&["MB_B_1______"]).with_prize(Cell::new(7, 5)).unwrap()
}

fn run(levels: &[Level], hammer: HammerUse) -> GameRun {
    let (levels, effort) = (levels.into(), Duration::ZERO);
    Job::default()
        .run(RunSettings { levels, effort, hammer, threads: 2, fceux: Some(false), ..Default::default() })
        .unwrap()
}

fn hammers(run: &GameRun) -> Vec<Hammer> {
    assert!(run.is_success(), "{:?}", run.stuck);
    run.phases.iter().map(|phase| phase.hammer).collect()
}

#[test]
fn the_hammer_is_fetched_only_where_it_pays() {
    let (short, long) = ([prize_level(), level(&["M1__________"])], [prize_level(), level(&["M33333333___"])]);
    assert_eq!(hammers(&run(&short, HammerUse::Fetch)), [Hammer::Plain; 2]);
    let (fetching, plain) = (run(&long, HammerUse::Fetch), run(&long, HammerUse::Plain));
    assert_eq!((hammers(&fetching), hammers(&plain)), (vec![Hammer::Golden; 2], vec![Hammer::Plain; 2]));
    assert!(fetching.replayed.replay.movie_frames() < plain.replayed.replay.movie_frames());
}

#[test]
fn a_run_goes_back_for_the_hammer_when_an_enemy_bars_the_way() {
    let levels = [prize_level(), level(&["M1__________"]), level(&["OMr1O_______"])];
    assert_eq!(hammers(&run(&levels, HammerUse::Fetch)), [Hammer::Golden; 3]);
}

#[test]
fn a_phase_with_no_target_is_part_of_a_run() {
    let (empty, wall) = (level(&["M___________"]), level(&["M1__________"]));
    let run = run(&[empty.clone(), wall, empty], HammerUse::Plain);
    assert!(run.is_success());
    assert_eq!(run.phases.iter().map(|phase| phase.attempt.frames > 0).collect::<Vec<_>>(), [false, true, false]);
}

/// Between two frames the cartridge keeps each of its codes with these bits flipped.
const FLIPPED: u8 = 0x25;

/// Every documented variable of the zero page moves up, pages 3 and 6 change places, and so do 4 and 7, and the halves of 5.
fn moved(Address(address): Address) -> Address {
    Address(match address >> 8 {
        0 => address + 3,
        3 | 4 => address + 0x300,
        6 | 7 => address - 0x300,
        5 => address ^ 0x80,
        _ => address,
    })
}

fn relocating_edits() -> Vec<(String, String)> {
    let definitions = include_str!("../../../cartridge/memory.s").lines().filter_map(|line| {
        let (name, rest) =
            line.strip_prefix("@defn ")?.split_once(", $").filter(|(name, _)| name.starts_with(char::is_lowercase))?;
        let digits = rest.split(' ').next()?;
        let Address(address) = moved(Address(usize::from_str_radix(digits, 16).ok()?));
        Some(edit(&format!("@defn {name}, ${digits}"), format!("@defn {name}, {address}")))
    });
    let flip = |place: &str| format!("lda {place}\neor #{FLIPPED}\nsta {place}\n");
    let states = [0, 0x20, 0x40, 0x58, 0x70, 0x88, 0xA0, 0xB8].map(|slot| format!("state + {slot}"));
    let starts = (0..8).map(|pair| format!("start_pairs + {}", 2 * pair));
    let codes = ["music", "golden_hammer", "outside_phase"].map(String::from).into_iter().chain(states).chain(starts);
    let (codes, map) = (codes.map(|place| flip(&place)).collect::<String>(), flip("map, x"));
    let edits = [
        edit(
            "\nrun_scene:\n",
            format!("\nflip:\n{codes}ldx #CELLS - 1\n.cell:\n{map}dex\nbpl .cell\nrts\nrun_scene:\n"),
        ),
        edit("inc running\n", "inc running\njsr flip\n"),
        edit("jsr present_frame\n", "jsr present_frame\njsr flip\n"),
        edit("jsr tick_clock\n", "jsr tick_clock\njsr flip\n"),
    ];
    definitions.chain(edits).collect()
}

fn relocated_profile() -> Profile {
    let flipped = |sign: Sign| sign.address.holding(sign.codes.iter().map(|code| code ^ FLIPPED));
    let sign = |sign: Sign| flipped(Sign { address: moved(sign.address), ..sign });
    let coordinate = |it: Coordinate| Coordinate { terms: it.terms.map(|(address, by)| (moved(address), by)), ..it };
    let old = Profile::default();
    Profile {
        map: moved(old.map),
        tiles: (0..=u8::MAX).map(|byte| old.tiles[usize::from(byte ^ FLIPPED)]).collect(),
        starts: moved(old.starts),
        figures: old.figures.iter().map(|&(code, mark)| (code ^ FLIPPED, mark)).collect(),
        phase: moved(old.phase),
        lives: old.lives.map(moved),
        golden_hammer: sign(old.golden_hammer),
        intro: old.intro.map(sign),
        outside: sign(old.outside),
        waiting: sign(old.waiting),
        paused: sign(old.paused),
        dying: sign(old.dying),
        cleared: sign(old.cleared),
        across: coordinate(old.across),
        down: coordinate(old.down),
        climbing: sign(old.climbing),
        swing_count: old.swing_count.map(moved),
        enemies: Enemies { slots: old.enemies.slots.map(moved), absent: flipped(old.enemies.absent), ..old.enemies },
        figure_bytes: 0x600..0x6E0,
        prize: old.prize.map(|it| Prize { cell: moved(it.cell), bomb_count: moved(it.bomb_count), ..it }),
        coin: old.coin.map(moved),
        ..old
    }
}

#[test]
fn a_cartridge_with_every_address_and_code_changed_is_run_by_its_profile_alone() {
    let levels =
        [level(&["M33333333___"]), level(&["O_H___H____O", "OMH___H_r_1O"]), prize_level(), level(&["M33333333___"])];
    let usual = Rom::practice_with(&levels, PracticeOptions { enemies: true, ..PracticeOptions::default() });
    let relocated = Rom::parse(&rebuilt(usual.image(), &relocating_edits())).unwrap();
    let run = |rom: Rom| {
        let (rom, phases) = (Some(RomFile { rom, path: "game.nes".into() }), Some(2..=5));
        Job::default()
            .run(RunSettings {
                rom,
                phases,
                effort: Duration::ZERO,
                threads: 2,
                fceux: Some(false),
                ..Default::default()
            })
            .unwrap()
    };
    assert!(!run(relocated.clone()).is_success());
    let (expected, found) = (run(usual), run(relocated.with_profile(relocated_profile())));
    assert_eq!(hammers(&found), [Hammer::Plain, Hammer::Golden, Hammer::Golden, Hammer::Golden]);
    assert_eq!(
        found.replayed.replay.attempts[2..].iter().map(|it| it.frames).sum::<u32>(),
        expected.phases[2..].iter().map(|it| it.attempt.frames).sum::<u32>()
    );
}
