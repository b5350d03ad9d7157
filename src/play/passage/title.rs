//! The title screen: choosing a phase and starting it.
//!
//! Only an intro surely shows which phase was chosen, so every choice is tried on a snapshot.

use crate::game::level_table::PHASES;
use crate::game::{Game, Stage};
use crate::movie::Buttons;
use crate::play::logged_console::{LoggedConsole, WAIT_LIMIT};
use crate::play::outcome::{Attempted, Failure};

/// The frames until the title is first tried, and the most between two tries.
const FIRST_WAIT: usize = 16;
const LONGEST_WAIT: usize = 200;
/// A title may miss taps or repeat them, so the choice is put right this many times.
const MOST_CORRECTIONS: usize = 40;

/// Plays on to the first frame of an intro, that of `phase` if one is given, by the fewest frames.
pub fn start(console: &LoggedConsole, phase: Option<u16>) -> Attempted<LoggedConsole> {
    let mut title = listening(console).ok_or_else(|| Failure::at(console, "no phase begins, with or without Start"))?;
    for _ in 0..MOST_CORRECTIONS {
        let Some(intro) = started(&title) else { break };
        let (shown, all) = (usize::from(intro.attempt.phase), usize::from(PHASES));
        let Some(wanted) = phase.map(usize::from).filter(|&wanted| wanted != shown) else {
            return Ok(shortened(console, intro));
        };
        let buttons = title.profile.title;
        let ways = [
            (buttons.next, (all + wanted - shown % all) % all),
            (buttons.previous, (all + shown - wanted % all) % all),
        ];
        let mut tried: Vec<_> = ways.into_iter().filter(|way| way.0 != 0).collect();
        tried.sort_by_key(|way| way.1);
        // The selection may stop at its ends, and then only the long way leads there.
        let moved = tried.into_iter().map(|(button, taps)| tapped(&title, Buttons(button), taps));
        let Some(moved) =
            moved.into_iter().find(|it| started(it).is_some_and(|it| usize::from(it.attempt.phase) != shown))
        else {
            break;
        };
        title = moved;
    }
    Err(Failure::at(&title, format!("the title screen cannot be brought to phase {}", phase.unwrap_or(1))))
}

/// Waits until Start would begin a phase. It is also pressed now and then, to get out of a demo or past a menu.
pub fn listening(console: &LoggedConsole) -> Option<LoggedConsole> {
    let (mut title, mut wait) = (console.clone(), FIRST_WAIT);
    for tries in 1.. {
        title.hold(Buttons::NONE, wait);
        if started(&title).is_some() || title.frames() > console.frames() + WAIT_LIMIT / 2 {
            break;
        } else if tries % 4 == 0 {
            (title, wait) = (tapped(&title, Buttons::START, 1), FIRST_WAIT / 2);
        }
        wait = (2 * wait).min(LONGEST_WAIT);
    }
    started(&title).map(|_| title)
}

pub fn tapped(title: &LoggedConsole, button: Buttons, taps: usize) -> LoggedConsole {
    let (mut title, frames) = (title.clone(), title.profile.title.tap_frames);
    for _ in 0..taps {
        title.hold(button, frames);
        title.hold(Buttons::NONE, frames);
    }
    title
}

/// Taps Start once, because a second tap might pause.
pub fn started(title: &LoggedConsole) -> Option<LoggedConsole> {
    let (mut trial, facts) = (title.clone(), title.profile.title);
    let has_begun = |game: &Game| game.stage == Stage::Intro;
    let is_started = has_begun(&trial) || trial.hold_until(Buttons::START, facts.tap_frames, has_begun);
    (is_started || trial.hold_until(Buttons::NONE, facts.start_frames, has_begun)).then_some(trial)
}

/// Cuts each stretch of equal buttons as short as it can be, if the same phase is to begin.
fn shortened(from: &LoggedConsole, intro: LoggedConsole) -> LoggedConsole {
    let phase = intro.attempt.phase;
    let to_intro = |mut trial: LoggedConsole, inputs: &[Buttons]| {
        let has_begun = inputs.iter().any(|&buttons| trial.hold_until(buttons, 1, |game| game.stage == Stage::Intro));
        Some(trial).filter(|trial| has_begun && trial.attempt.phase == phase)
    };
    let (mut fastest, mut settled) = (intro, from.clone());
    loop {
        let rest = fastest.inputs().to_vec().split_off(settled.frames());
        let stretch = rest.chunk_by(|one, next| one == next).next().map_or(0, <[_]>::len);
        if stretch == rest.len() {
            return fastest;
        }
        let (mut cut, mut step) = (0, stretch);
        while step > 0 {
            match (cut + step <= stretch).then(|| to_intro(settled.clone(), &rest[cut + step..])).flatten() {
                Some(faster) => (fastest, cut) = (faster, cut + step),
                None => step /= 2,
            }
        }
        settled.hold(rest[0], (stretch - cut).min(fastest.frames() - settled.frames()));
    }
}
