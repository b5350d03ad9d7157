//! Passages on practice cartridges that they are told nothing about, against plain ways through.

use strum::VariantArray;

use super::*;
use crate::game::practice::{Alteration, CartridgeVersion, PracticeOptions, practice_cartridge};
use crate::level::random::from_bottom_rows;
use crate::level::{Level, Rules};
use crate::play::tests::played;
use crate::play::{Control, steer};
use crate::rules::Problem;

fn level() -> Level {
    from_bottom_rows(Rules::Game, &["Or______O___", "M1__________"])
}

fn image(alteration: Option<Alteration>) -> Vec<u8> {
    practice_cartridge(&[level()], PracticeOptions { enemies: true, alteration, ..PracticeOptions::default() })
}

fn entries(image: &[u8], phase: u16) -> Vec<Control> {
    Intro::first(played(image, &[]), phase).unwrap().entries(3).unwrap()
}

/// The console at the brink of `phase`, after a run that idles for a while, and its frames since power-on.
fn brink(image: &[u8], phase: u16, idle: usize) -> (Box<dyn Console>, usize) {
    let mut inputs = entries(image, phase)[0].inputs();
    inputs.extend(vec![Buttons::NONE; idle + 1]);
    let control = take_control(played(image, &inputs), None).unwrap();
    inputs.extend(steer(&control, &Problem::new(&level()), &"RS".parse().unwrap()).unwrap().inputs);
    inputs.pop();
    (played(image, &inputs), inputs.len())
}

#[test]
fn the_intro_is_cut_short_and_the_clock_starts_in_the_next_frame_on_every_cartridge() {
    let first_version = PracticeOptions { version: CartridgeVersion::One, ..PracticeOptions::default() };
    let altered = Alteration::VARIANTS.iter().map(|&alteration| (image(Some(alteration)), 120));
    for (image, saving) in altered.chain([(image(None), 130), (practice_cartridge(&[level()], first_version), 1)]) {
        let (plain, entry) = (take_control(played(&image, &[]), Some(3)).unwrap(), entries(&image, 3).remove(0));
        assert!(entry.inputs().len() + saving <= plain.inputs().len());
        let mut console = played(&image, &entry.inputs());
        assert!(!Ram(console.ram()).is_clock_running());
        console.run_frame(Buttons::NONE);
        assert_eq!((Ram(console.ram()).is_clock_running(), Ram(console.ram()).phase()), (true, 3));
    }
}

#[test]
fn later_entries_are_kept_only_where_the_enemies_do_otherwise() {
    assert_eq!(entries(&image(None), 1).len(), 1);
    // Here the enemies stand still in every seventh frame since power-on.
    let lengths: Vec<_> = entries(&image(Some(Alteration::Lag)), 1).iter().map(|it| it.inputs().len()).collect();
    assert!(lengths.len() == 3 && lengths.is_sorted(), "{lengths:?}");
}

#[test]
fn the_frame_rule_foretells_what_a_faster_run_gains() {
    let image = image(None);
    let arrival = |(brink, frames): (Box<dyn Console>, usize)| frames + Intro::next(brink).unwrap().0.frames();
    for slowest in [24, 25, 26, 31] {
        let rule = FrameRule::at(brink(&image, 1, slowest).0);
        let gain = |saved| arrival(brink(&image, 1, slowest)) - arrival(brink(&image, 1, slowest - saved));
        let shortfall = rule.shortfall(0);
        assert_eq!((rule.period, gain(shortfall - 1), gain(shortfall)), (11, 0, 11));
        assert_eq!(gain(15), rule.gain(15));
    }
}

/// Tries every wait, each direction, and a swing from every frame.
fn plain_bonus_frames(brink: &LoggedConsole) -> usize {
    let is_found = |ram: Ram| ram.music() == 16;
    let after = |(delay, heading): (usize, Buttons)| {
        let (mut walker, mut found) = (next_stage(brink, delay).unwrap(), Vec::new());
        while found.iter().all(|other: &LoggedConsole| other.frames() > walker.frames()) && !is_found(walker.ram()) {
            let mut trial = walker.clone();
            found.extend(trial.hold_until(Buttons::A, 16, is_found).then_some(trial));
            walker.press(heading);
        }
        let mut soonest = found.into_iter().min_by_key(LoggedConsole::frames).unwrap_or(walker);
        assert!(soonest.hold_until(Buttons::NONE, 300, has_intro));
        soonest.frames()
    };
    (0..12)
        .flat_map(|wait| [Buttons::LEFT, Buttons::RIGHT].map(|heading| (11 * wait, heading)))
        .map(after)
        .min()
        .unwrap()
}

#[test]
fn a_bonus_stage_ends_as_soon_as_a_plain_search_can_end_it() {
    let (image, mut waited) = (image(None), 0);
    for idle in [0, 40, 75, 130, 190] {
        let (brink, _) = brink(&image, 4, idle);
        let Intro(next) = Intro::next(brink.clone()).unwrap();
        assert_eq!((next.frames(), next.ram().phase()), (plain_bonus_frames(&LoggedConsole::new(brink)), 5));
        waited += usize::from(next.inputs().to_vec()[0] == Buttons::START);
    }
    assert!((1..5).contains(&waited), "some coins are worth a wait, and some are not");
}
