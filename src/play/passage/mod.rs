//! From any state of a game to a player in control: the title, results, a bonus stage and the intro.
//!
//! A pause in the *last frame* of a phase, just before the game says that it is cleared, delays all that follows and
//! costs nothing on the phase's clock.

pub mod bonus;
mod frame_rule;
mod intro;
#[cfg(test)]
mod tests;
pub mod title;

pub use frame_rule::FrameRule;

use super::control::{Control, resume};
use super::logged_console::{CUTSCENE_LIMIT, LoggedConsole, WAIT_LIMIT};
use super::outcome::{Attempted, Failure};
use crate::game::{Game, Stage};
use crate::movie::Buttons;

/// A wait for a nearer coin is tried in steps of at least this many frames.
const COIN_STEP: usize = 8;
/// A game goes through no more stages than this on its way to a phase.
const MOST_STAGES: usize = 12;

/// The ways into `phase`, or into whichever phase comes. They differ only in what the enemies do, and the soonest is
/// first.
pub fn entries(game: Game, phase: Option<u16>) -> Attempted<Vec<Control>> {
    let mut console = LoggedConsole::new(game);
    for _ in 0..MOST_STAGES {
        let stuck = || Failure::at(&console, "the next phase does not begin");
        let entries = match console.stage {
            // A phase with no target is cleared straight from its intro.
            Stage::Intro if console.attempt.targets_left > 0 || phase.is_none_or(|it| it == console.attempt.phase) => {
                intro::entries(&console)?
            }
            Stage::Playing if console.attempt.targets_left > 0 => Vec::from_iter(Control::in_mid_phase(&mut console)),
            stage => {
                console = match stage {
                    Stage::Outside => title::start(&console, phase)?,
                    Stage::Playing | Stage::Intro => past_the_end(&console).ok_or_else(stuck)?,
                    Stage::Cleared => past_any_bonus(unpaused(console.clone())).ok_or_else(stuck)?.0,
                    Stage::Dying => waited(console.clone(), |game| game.stage != Stage::Dying).ok_or_else(stuck)?,
                };
                continue;
            }
        };
        match (phase, entries.first().map(|entry| &entry.steering.console)) {
            (_, None) => {}
            (Some(wanted), Some(reached)) if wanted != reached.attempt.phase => {
                return Err(Failure::at(
                    reached,
                    format!("the game is in phase {}, not {wanted}", reached.attempt.phase),
                ));
            }
            _ => return Ok(entries),
        }
    }
    Err(Failure::at(&console, "the player never gets control"))
}

fn unpaused(mut console: LoggedConsole) -> LoggedConsole {
    if console.ram().is_paused() {
        resume(&mut console);
    }
    console
}

fn waited(mut console: LoggedConsole, happens: impl Fn(&Game) -> bool) -> Option<LoggedConsole> {
    console.hold_until(Buttons::NONE, WAIT_LIMIT, happens).then_some(console)
}

/// To the next intro. With a bonus stage on the way, it comes with the frames of the race for the coin.
fn past_any_bonus(console: LoggedConsole) -> Option<(LoggedConsole, usize)> {
    let stage = bonus::next_stage(console)?;
    if stage.stage == Stage::Intro { Some((stage, 0)) } else { bonus::play(&stage) }
}

/// From a phase with no target left to whatever follows, after any wait for a nearer coin.
fn past_the_end(console: &LoggedConsole) -> Option<LoggedConsole> {
    let goes_on = |game: &Game| game.stage != console.stage || game.attempt.targets_left > 0;
    let mut last_frame = console.clone().just_before(CUTSCENE_LIMIT, goes_on).or_else(|| {
        let mut resumed = console.clone();
        resume(&mut resumed);
        resumed.just_before(CUTSCENE_LIMIT, goes_on)
    })?;
    let after = |last_frame: &LoggedConsole, delay| {
        let mut trial = last_frame.clone();
        trial.pause(delay);
        past_any_bonus(trial)
    };
    if Game::clone(&last_frame).hold(Buttons::NONE, 1).stage != Stage::Cleared {
        last_frame.press(Buttons::NONE);
        return Some(last_frame);
    }
    let ((mut fastest, race_frames), profile) = (after(&last_frame, 0)?, &console.profile);
    let step = profile.frame_rule.max(COIN_STEP);
    let is_worth_a_wait = |delay: &usize| profile.coin.and(profile.pause).is_some_and(|it| *delay >= it.shortest);
    // No coin can save more than the whole race.
    for delay in (step..race_frames).step_by(step).filter(is_worth_a_wait) {
        fastest =
            after(&last_frame, delay).map(|it| it.0).filter(|it| it.frames() < fastest.frames()).unwrap_or(fastest);
    }
    Some(fastest)
}
