//! The costs in pixels, and the bound that rests on them, against the cartridge itself.

use std::sync::Arc;
use std::time::Duration;

use super::lab::{Lab, level, power_on, yard};
use super::pixel_costs::measure;
use super::race::Race;
use crate::game::Stage;
use crate::game::practice::PracticeOptions;
use crate::game::rom::Rom;
use crate::host::Stop;
use crate::level::{Rules, Tricks};
use crate::movie::Buttons;
use crate::play::{Effort, Entry, PhasePlay, Task};

fn played(entry: &Entry, seconds: u64) -> PhasePlay {
    let effort = Effort::new(Duration::from_secs(seconds), 1, &Stop::default());
    entry.play(&Task { wants_bound: true, ..Task::new(Rules::Game, Tricks::default(), &effort) })
}

#[test]
fn the_practice_cartridges_pixel_costs_are_the_measured_ones() {
    let rom = Rom::practice(&yard(), PracticeOptions::default());
    let known = rom.profile.pixel_costs;
    assert_eq!(measure(&Lab { takes_levels: true, ..Lab::new(rom) }), known);
}

#[test]
fn no_sequence_of_presses_beats_the_play_bound_of_a_tiny_level() {
    assert_bounds_hold(&[
        (&["O1M1O_______"], true),
        (&["O_1O________", "OMHO________"], false),
        (&["OMB1O_______"], true),
    ]);
}

#[test]
#[ignore = "takes over a minute"]
fn nor_does_any_with_falls_and_gaps() {
    assert_bounds_hold(&[
        (&["O1M1O_______"], false),
        (&["OM_O________", "O1HO________"], true),
        (&["OM.O________", "O1_O________"], false),
        (&["OM.1O_______", "O___O_______"], true),
        (&["O.LO________", "OMLO________"], false),
    ]);
}

/// Tries every sequence of presses on each level, with the golden hammer or not.
fn assert_bounds_hold(cases: &[(&[&str], bool)]) {
    const CLOCK_STOP: u32 = 36;
    let pad = [Buttons::RIGHT, Buttons::NONE, Buttons::LEFT, Buttons::UP, Buttons::DOWN];
    let buttons: Vec<_> = pad.into_iter().chain(pad.map(|it| it | Buttons::A)).collect();
    for &(rows, golden) in cases {
        let rom = Rom::practice(&level(rows, None), PracticeOptions { golden, ..PracticeOptions::default() });
        let entry = Entry::new(power_on(&rom), Some(1)).unwrap();
        let play = played(&entry, 1);
        let (bound, best) = (play.bound.as_ref().unwrap().frames().unwrap(), play.fastest().unwrap().clock());
        // Once the last target is gone no press matters. Only states that may yet equal the search's play are tried.
        let fastest = std::cell::Cell::new(u32::MAX);
        Race { buttons: &buttons, width: usize::MAX }.run(entry.control().game(), |game| {
            if game.attempt.targets_left == 0 {
                let mut idle = game.clone();
                idle.until(Buttons::NONE, 200, |it| it.stage == Stage::Cleared)?;
                fastest.set(fastest.get().min(idle.attempt.frames));
            }
            (game.attempt.targets_left > 0 && game.attempt.frames + CLOCK_STOP <= best).then_some(1)
        });
        assert!((bound..=best).contains(&fastest.get()), "{rows:?}: {bound}, {}, {best}", fastest.get());
        assert!(best < bound + 16, "{rows:?}: {best} against {bound}");
    }
}

#[test]
fn a_bound_that_play_beats_is_withdrawn_and_the_move_is_named() {
    let mut rom = Rom::practice(&level(&["_1H_________", "M_H___1_____"], None), PracticeOptions::default());
    Arc::make_mut(&mut rom.profile).pixel_costs[0].as_mut().unwrap().up += 60;
    let bound = played(&Entry::new(power_on(&rom), Some(1)).unwrap(), 1).bound.unwrap();
    assert_eq!(bound.frames(), None);
    let claim = bound.claim();
    assert!(["withdrawn", "to the hit at row 6, column 3", "up"].iter().all(|words| claim.contains(words)), "{claim}");
}
