//! Taking up a game from one frame's RAM.

use super::practice::PracticeOptions;
use super::rom::Rom;
use super::{Game, Milestone, Observer, Ram, Stage};
use crate::console::Timing;
use crate::level::Rules;
use crate::level::random::from_bottom_rows;
use crate::movie::{Buttons, InitialRam};
use crate::play::Entry;

/// Each frame of a game that pauses in phase 4 and clears it, idles through the bonus stage, and loses two lives.
fn eventful_game() -> Vec<(Buttons, Game)> {
    let levels = ["M_r________1", "M1__________"].map(|row| from_bottom_rows(Rules::Game, &[row]));
    let rom = Rom::practice_with(&levels, PracticeOptions { enemies: true, ..PracticeOptions::default() });
    let mut game = rom.start(InitialRam::Pattern, Timing::Fceux);
    let way_in = Entry::new(game.clone(), Some(4)).unwrap().control().so_far().inputs;
    let (idle, start) = ((Buttons::NONE, 9), (Buttons::START, 2));
    let held = [idle, start, idle, start, idle, (Buttons::RIGHT, 16), (Buttons::A, 2)];
    let held = held.into_iter().flat_map(|(buttons, frames)| vec![buttons; frames]);
    let play = |buttons| (buttons, game.hold(buttons, 1).clone());
    let frames = way_in.into_iter().chain(held).chain(std::iter::repeat_n(Buttons::NONE, 9000)).map(play);
    frames.take_while(|(_, game)| game.attempt.lives_lost < 2).collect()
}

#[test]
fn an_observer_that_begins_in_any_frame_sees_what_one_from_power_on_sees() {
    let frames = eventful_game();
    let seen = |wanted: fn(&Game) -> bool| frames.iter().any(|(_, game)| wanted(game));
    assert!(seen(|game| game.ram().shows_bonus_stage()) && seen(|game| game.stage == Stage::Dying));
    assert!(seen(|game| game.stage == Stage::Playing && game.ram().is_paused()));

    let ending = |observer: &Observer| {
        observer.events.milestone.filter(|it| matches!(it, Milestone::Cleared | Milestone::LifeLost))
    };
    for (first, (_, start)) in frames.iter().enumerate() {
        let mut observer = Observer::resumed(start.ram());
        assert_eq!(observer.attempt.is_partial, start.stage == Stage::Playing, "from frame {first}");
        for (buttons, game) in &frames[first + 1..] {
            observer.observe(Ram { bytes: game.ram().bytes, profile: &game.profile }, (*buttons).into());
            assert_eq!((observer.is_timed(), ending(&observer)), (game.is_timed(), ending(game)), "from frame {first}");
            if game.is_timed() {
                let [ours, theirs] =
                    [&observer, game].map(|it| (it.attempt.phase, it.attempt.targets_left, it.swing.number));
                assert_eq!(ours, theirs, "from frame {first}");
                // From here on it has nothing left of its start.
                if !observer.attempt.is_partial {
                    break;
                }
            }
        }
    }
}
