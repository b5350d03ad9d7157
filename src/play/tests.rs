//! Taking control and steering, with practice cartridges that it is told nothing about.

use strum::VariantArray;

use super::*;
use crate::console::Timing;
use crate::game::practice::{Alteration, CartridgeVersion, PracticeOptions};
use crate::game::rom::Rom;
use crate::game::{Game, Milestone};
use crate::level::random::{from_bottom_rows, small_level};
use crate::level::{CostOverrides, Level, Rules, Tricks};
use crate::movie::{Buttons, InitialRam};
use crate::rules::{Hammer, Problem, Route};
use crate::solve::{self, SolveOptions};

pub const LEVEL01_ROUTE: &str = "RRUSSSRSLLUULSLSLSRRRURSRSRSRRRRRSRSRSSLSRRSS";

pub fn level01() -> Level {
    include_str!("../../levels/level01.ron").parse().unwrap()
}

/// One blast takes three walls and a ladder. The last wall is a fall away.
pub fn bomb_level() -> Level {
    from_bottom_rows(Rules::Full, &["_M1BL11.____", "________1___"])
}

/// The version that plays by the level's rules.
pub fn options(level: &Level) -> PracticeOptions {
    let version = if level.rules() == Rules::Game { CartridgeVersion::Two } else { CartridgeVersion::One };
    PracticeOptions { version, ..PracticeOptions::default() }.for_level(level)
}

pub fn cartridge(level: &Level, alteration: Option<Alteration>) -> Rom {
    Rom::practice(level, PracticeOptions { alteration, ..options(level) })
}

pub fn start(rom: &Rom) -> Game {
    rom.start(InitialRam::Zeros, Timing::Hardware)
}

pub fn control_after(rom: &Rom, inputs: &[Buttons], phase: Option<u16>) -> Attempted<Control> {
    Entry::new(start(rom).after(inputs), phase).map(|entry| entry.control().clone())
}

pub fn control(rom: &Rom) -> Control {
    control_after(rom, &[], Some(1)).unwrap()
}

pub fn steered(rom: &Rom, level: &Level, steps: &str) -> Attempted {
    control(rom).steer(&Problem::new(level), &steps.parse().unwrap())
}

/// Replays the take from power-on on the other core, with other initial RAM than it was made with.
pub fn assert_holds(rom: &Rom, take: &Take) {
    let game = Game::new(rom.power_on(InitialRam::Pattern), rom.profile.clone()).after(&take.inputs);
    assert_eq!(
        (game.events.milestone, game.attempt.frames, game.attempt.lives_lost),
        (Some(Milestone::Cleared), take.clock(), 0)
    );
}

pub fn blames(run: &Take) -> Vec<Blame> {
    run.differences.iter().map(|difference| difference.blame).collect()
}

pub fn best_route(problem: &Problem) -> Option<Route> {
    solve::search(problem, &SolveOptions::default(), &|_| {}).best.map(|best| best.route)
}

#[test]
fn level01_is_steered_on_every_altered_cartridge() {
    let versions = |&alteration| [CartridgeVersion::One, CartridgeVersion::Two].map(|version| (version, alteration));
    for (version, alteration) in Alteration::VARIANTS.iter().flat_map(versions) {
        let options = PracticeOptions { version, alteration: Some(alteration), ..PracticeOptions::default() };
        let run = steered(&Rom::practice(&level01(), options), &level01(), LEVEL01_ROUTE);
        assert_eq!(run.map(|run| run.differences).map_err(|it| it.to_string()), Ok(vec![]), "{version} {alteration}");
    }
}

#[test]
fn every_kind_of_step_is_steered() {
    let cases: [(Rules, &[&str], &str); 6] = [
        // The blast lights the second bomb just before he gets to it.
        (Rules::Game, &["MB1B_1______", "____________"], "RSRRRRS"),
        (Rules::Full, &["MBB_________", "____________", "_O1_________"], "RRSKS"),
        (Rules::Full, &["_O__________", "MT1_________"], "RSRS"),
        (Rules::Full, &["MH__________", "1HB2________"], "RDRSRSLLLS"),
        (Rules::Full, &["M__________1"], "LLLLLS"),
        (Rules::Golden, &["M..3..._____", "_____1______"], "rrRSrRS"),
    ];
    for (rules, rows, steps) in cases {
        let level = from_bottom_rows(rules, rows);
        let rom = cartridge(&level, None);
        assert_holds(&rom, &steered(&rom, &level, steps).unwrap());
    }
}

#[test]
fn best_routes_of_random_levels_play_as_planned() {
    let mut rng = fastrand::Rng::with_seed(7);
    let kinds = [Rules::Classic, Rules::Full, Rules::Golden, Rules::Game, Rules::Game].into_iter().zip(0..);
    let levels = kinds.cycle().map(|(rules, kind)| {
        let level = small_level(&mut rng, rules, 5);
        if kind == 4 { level.with_hammer(Hammer::Golden) } else { level }
    });
    for (level, route) in
        levels.filter_map(|level| best_route(&Problem::new(&level)).map(|route| (level, route))).take(150)
    {
        let run = steered(&cartridge(&level, None), &level, &route.to_string());
        assert_eq!(run.map(|run| run.differences).map_err(|it| it.to_string()), Ok(vec![]), "{level}{route}");
    }
}

#[test]
fn the_title_screen_is_turned_the_short_way() {
    let rom = cartridge(&bomb_level(), None);
    for phase in [4, 98] {
        let control = control_after(&rom, &[], Some(phase)).unwrap();
        assert_eq!(control.ram().phase(), phase);
        assert!(control.is_at_start && control.frames() < 150);
    }
    let elsewhere = control(&rom).so_far().inputs;
    assert_eq!(control_after(&rom, &elsewhere, Some(2)).err().unwrap().to_string(), "the game is in phase 1, not 2");
}

#[test]
fn control_is_taken_wherever_a_movie_ends() {
    let level = from_bottom_rows(Rules::Full, &["__1.________", "MH__B1______"]);
    let rom = cartridge(&level, None);
    let Take { inputs, steps, .. } = steered(&rom, &level, "RURSRRS").unwrap();
    let (intro, ladder, fall, fuse) = (steps[0].frame - 5, steps[1].frame + 12, steps[5].frame - 6, inputs.len() - 50);
    let (pause, nothing) = (&[Buttons::NONE, Buttons::START][..], &[][..]);
    let endings =
        [(intro, pause), (ladder, nothing), (ladder, pause), (fall, nothing), (fuse, nothing), (inputs.len(), nothing)];
    for (end, extra) in endings {
        let control = control_after(&rom, &[&inputs[..end], extra].concat(), None).unwrap();
        let phase = if end < fuse { 1 } else { 2 };
        assert_eq!((control.ram().phase(), control.is_at_start), (phase, end == intro || phase == 2), "frame {end}");
        let problem = control.problem(Rules::Full, CostOverrides::default(), Tricks::default());
        let rest = control.steer(&problem, &best_route(&problem).unwrap());
        assert_eq!(blames(&rest.unwrap()), [], "frame {end}");
    }
}

#[test]
fn the_hammer_in_ram_decides_the_rules() {
    let rules = |cartridge_rules, asked| {
        let control = control(&cartridge(&bomb_level().with_rules(cartridge_rules), None));
        control.problem(asked, CostOverrides::default(), Tricks::default()).model.rules
    };
    assert_eq!(rules(Rules::Golden, Rules::Full), Rules::Golden);
    assert_eq!(rules(Rules::Full, Rules::Golden), Rules::Full);
}

#[test]
fn a_step_that_the_game_refuses_is_named() {
    let level = from_bottom_rows(Rules::Golden, &["OM...1______", "____________"]);
    let failure = steered(&cartridge(&level.clone().with_rules(Rules::Full), None), &level, "rrrRS").err().unwrap();
    assert!(failure.to_string().contains("step 1, handling: r at row 6, column 3 shows no effect"), "{failure}");
    assert!(failure.take.inputs.len() > failure.take.steps[0].frame);
}

#[test]
fn a_cartridge_that_never_starts_is_given_up() {
    let mut image = cartridge(&bomb_level(), None).image().to_vec();
    // This opcode jams the processor.
    image[16..16 + 0x7FFA].fill(0x02);
    let failure = control_after(&Rom::of_any_game(&image).unwrap(), &[], Some(1)).err().unwrap();
    assert!(failure.to_string().starts_with("no phase begins"), "{failure}");
}

#[test]
fn steering_waits_to_fall_where_a_felled_ladder_still_bears_him() {
    let level = from_bottom_rows(Rules::Game, &["OM_L__O.....", "...L........", "_O_L_1O_____"]);
    let entry = Entry::new(start(&Rom::practice(&level, PracticeOptions::default())), None).unwrap();
    entry.control().steer(&Problem::new(&level), &"RRSRLRRS".parse().unwrap()).unwrap();
}

#[test]
fn an_enemy_at_hand_in_mid_phase_does_not_cost_the_life() {
    let level = from_bottom_rows(Rules::Game, &["O1___M_r___O"]);
    let rom = Rom::practice(&level, PracticeOptions { enemies: true, ..PracticeOptions::default() });
    let mut game = Entry::new(start(&rom), None).unwrap().control().game().clone();
    let caught = game.clone().until(Buttons::NONE, 600, |game| game.attempt.lives_lost > 0).unwrap();
    let entry = Entry::new(game.hold(Buttons::NONE, caught - 8).clone(), None).unwrap();
    let take = entry.control().steer(
        &entry.control().problem(Rules::Game, CostOverrides::default(), Tricks::default()),
        &"LLLLS".parse().unwrap(),
    );
    assert_eq!(take.unwrap().game.attempt.lives_lost, 0);
}
