//! Passages on practice cartridges that they are told nothing about, against plain ways through.

use strum::VariantArray;

use super::*;
use crate::game::practice::{Alteration, CartridgeVersion, PracticeOptions};
use crate::game::rom::Rom;
use crate::level::random::from_bottom_rows;
use crate::level::{Level, Rules};
use crate::play::tests::{control_after, start};
use crate::rules::Problem;

fn level() -> Level {
    from_bottom_rows(Rules::Game, &["Or______O___", "M1__________"])
}

fn cartridge(alteration: Option<Alteration>) -> Rom {
    Rom::practice(&level(), PracticeOptions { enemies: true, alteration, ..PracticeOptions::default() })
}

/// The last frame of `phase`, after a run that idles for a while, with its buttons since power-on.
fn last_frame(rom: &Rom, phase: u16, idle: usize) -> LoggedConsole {
    let mut inputs = control_after(rom, &[], Some(phase)).unwrap().so_far().inputs;
    inputs.extend(vec![Buttons::NONE; idle + 1]);
    inputs.extend(
        control_after(rom, &inputs, None)
            .unwrap()
            .steer(&Problem::new(&level()), &"RS".parse().unwrap())
            .unwrap()
            .inputs,
    );
    let mut console = LoggedConsole::new(start(rom));
    for &buttons in &inputs[..inputs.len() - 1] {
        console.press(buttons);
    }
    console
}

#[test]
fn the_intro_is_cut_short_and_the_clock_starts_in_the_next_frame_on_every_cartridge() {
    let first_version = PracticeOptions { version: CartridgeVersion::One, ..PracticeOptions::default() };
    let altered = Alteration::VARIANTS.iter().map(|&alteration| (cartridge(Some(alteration)), 120));
    for (rom, saving) in altered.chain([(cartridge(None), 125), (Rom::practice(&level(), first_version), 0)]) {
        let plain =
            waited(title::start(&LoggedConsole::new(start(&rom)), Some(3)).unwrap(), |game| game.is_timed()).unwrap();
        let mut game = control_after(&rom, &[], Some(3)).unwrap().steering.console;
        assert!(game.frames() + saving < plain.frames() && !game.is_timed());
        game.press(Buttons::NONE);
        assert_eq!((game.attempt.frames, game.attempt.phase), (1, 3));
    }
}

#[test]
fn later_entries_are_kept_only_where_the_enemies_do_otherwise() {
    let lengths = |alteration| {
        entries(start(&cartridge(alteration)), Some(1)).unwrap().iter().map(Control::frames).collect::<Vec<_>>()
    };
    assert_eq!(lengths(None).len(), 1);
    // Here the enemies stand still in every seventh frame since power-on.
    let lengths = lengths(Some(Alteration::Lag));
    assert!(lengths.len() > 2 && lengths.is_sorted(), "{lengths:?}");
}

#[test]
fn the_frame_rule_foretells_what_a_faster_run_gains() {
    let rom = cartridge(None);
    let arrival = |idle| past_the_end(&last_frame(&rom, 1, idle)).unwrap().frames();
    for slowest in [24, 25, 26, 31] {
        let (rule, gain) =
            (FrameRule::measure(&last_frame(&rom, 1, slowest)), |saved| arrival(slowest) - arrival(slowest - saved));
        let shortfall = rule.shortfall(0);
        assert_eq!((rule.period, gain(shortfall - 1), gain(shortfall)), (11, 0, 11));
        assert_eq!(gain(15), rule.gain(15));
    }
}

/// Tries every wait, each direction, and a swing from every frame.
fn plain_bonus_frames(last_frame: &LoggedConsole) -> usize {
    let is_found = |game: &Game| game.ram().bytes[0x38] == 16;
    let after = |(delay, heading): (usize, Buttons)| {
        let (mut walker, mut found) = (last_frame.clone(), Vec::new());
        walker.pause(delay);
        walker = bonus::next_stage(walker).unwrap();
        while found.iter().all(|other: &LoggedConsole| other.frames() > walker.frames()) && !is_found(&walker) {
            let mut trial = walker.clone();
            found.extend(trial.hold_until(Buttons::A, 16, is_found).then_some(trial));
            walker.press(heading);
        }
        bonus::until_intro(found.into_iter().min_by_key(LoggedConsole::frames).unwrap_or(walker), 300).unwrap().frames()
    };
    (0..12)
        .flat_map(|wait| [Buttons::LEFT, Buttons::RIGHT].map(|heading| (11 * wait, heading)))
        .map(after)
        .min()
        .unwrap()
}

#[test]
fn a_bonus_stage_ends_as_soon_as_a_plain_search_can_end_it() {
    let (rom, mut waits) = (cartridge(None), 0);
    for idle in [0, 40, 75, 130, 190] {
        let last_frame = last_frame(&rom, 4, idle);
        let next = past_the_end(&last_frame).unwrap();
        assert_eq!((next.frames(), next.attempt.phase), (plain_bonus_frames(&last_frame), 5));
        waits += usize::from(next.inputs().to_vec()[last_frame.frames()] == Buttons::START);
    }
    assert!((1..5).contains(&waits), "some coins are worth a wait, and some are not");
}
