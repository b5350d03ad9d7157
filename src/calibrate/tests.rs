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
    let levels: [&[&str]; 7] = [
        &["OM_1O_______"],
        &["O1M1O_______"],
        &["O_1O________", "OMHO________"],
        &["OM_O________", "O1HO________"],
        &["OM.O________", "O1_O________"],
        &["OM.1O_______", "O_1_O_______"],
        &["O.LO________", "OMLO________"],
    ];
    let pad = [Buttons::RIGHT, Buttons::NONE, Buttons::LEFT, Buttons::UP, Buttons::DOWN];
    let buttons: Vec<_> = pad.into_iter().chain(pad.map(|it| it | Buttons::A)).collect();
    let mut checked = 0;
    for (rows, golden) in itertools::iproduct!(levels, [false, true]) {
        let rom = Rom::practice(&level(rows, None), PracticeOptions { golden, ..PracticeOptions::default() });
        let entry = Entry::new(power_on(&rom), Some(1)).unwrap();
        let Some(bound) = played(&entry, 0).bound.and_then(|it| it.frames()) else { continue };
        // Once the last target is gone no press matters, so each such state is run out at once.
        let fastest = std::cell::Cell::new(u32::MAX);
        let race = Race { buttons: &buttons, width: usize::MAX };
        race.run(entry.control().game(), |game| {
            if game.attempt.targets_left == 0 {
                let mut idle = game.clone();
                idle.until(Buttons::NONE, 200, |it| it.stage == Stage::Cleared)?;
                fastest.set(fastest.get().min(idle.attempt.frames));
            }
            (game.attempt.targets_left > 0 && game.attempt.frames < fastest.get().min(bound + 10)).then_some(1)
        });
        assert!((bound..bound + 16).contains(&fastest.get()), "{rows:?}, {golden}: {} against {bound}", fastest.get());
        checked += 1;
    }
    assert_eq!(checked, 13);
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
