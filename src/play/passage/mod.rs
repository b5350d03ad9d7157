//! The frames between one phase's last and the next one's first: results, bonus stage and intro.
//!
//! A passage sets out from the *brink* of a phase, which is one frame before the game says that it is cleared. A pause
//! there delays all that follows, and costs nothing on the phase's clock.

mod bonus;
mod frame_rule;
mod intro;
#[cfg(test)]
mod tests;

pub use frame_rule::FrameRule;
pub use intro::Intro;

use super::control::WAIT_LIMIT;
use super::logged_console::LoggedConsole;
use super::{Failure, take_control};
use crate::console::Console;
use crate::game::ram::Ram;
use crate::movie::Buttons;

/// A wait for a nearer coin is tried in steps of at least this many frames.
const COIN_STEP: usize = 8;

impl Intro {
    /// From a console that has just been switched on, by the fewest frames on the title screen.
    pub fn first(console: Box<dyn Console>, phase: u16) -> Result<Self, Box<Failure>> {
        let has_begun = |ram: Ram| has_intro(ram) && ram.phase() == phase;
        let switched_on = LoggedConsole::new(console.clone());
        let to_intro = |inputs: &[Buttons]| {
            let mut trial = switched_on.clone();
            inputs.iter().any(|&buttons| trial.hold_until(buttons, 1, has_begun)).then_some(trial)
        };
        let unhurried = to_intro(&take_control(console, Some(phase))?.inputs());
        let mut fastest =
            unhurried.ok_or_else(|| Failure::before_route(&switched_on, format!("phase {phase} shows no intro")))?;
        // Each frame is left out in turn, and stays out if the phase begins all the same.
        for frame in (0..fastest.frames()).rev() {
            let mut inputs = fastest.inputs().to_vec();
            inputs.remove(frame.min(inputs.len() - 1));
            fastest = to_intro(&inputs).unwrap_or(fastest);
        }
        Ok(Self(fastest))
    }

    /// From the brink of the phase before. A bonus stage is played for the quickest end, after any wait for a nearer coin.
    pub fn next(brink: Box<dyn Console>) -> Result<Self, Box<Failure>> {
        let brink = LoggedConsole::new(brink);
        let stuck = || Failure::before_route(&brink, "the next phase does not begin".into());
        let at_once = next_stage(&brink, 0).ok_or_else(stuck)?;
        if !at_once.ram().is_bonus_stage() {
            return Ok(Self(at_once));
        }
        let (mut fastest, race_frames) = bonus::play(&at_once).ok_or_else(stuck)?;
        let step = FrameRule::measure(&brink).period.max(COIN_STEP);
        // No coin can save more than the whole race.
        for delay in (step..race_frames).step_by(step) {
            let played = next_stage(&brink, delay).and_then(|stage| bonus::play(&stage));
            if let Some((sooner, _)) = played.filter(|(other, _)| other.frames() < fastest.frames()) {
                fastest = sooner;
            }
        }
        Ok(Self(fastest))
    }
}

fn has_intro(ram: Ram) -> bool {
    ram.is_in_intro() && ram.start().is_some()
}

/// The first frame of the bonus stage or the intro that follows, after a pause of `delay` frames.
fn next_stage(brink: &LoggedConsole, delay: usize) -> Option<LoggedConsole> {
    let mut console = brink.clone();
    console.pause(delay);
    console.hold_until(Buttons::NONE, WAIT_LIMIT, |ram| has_intro(ram) || ram.is_bonus_stage()).then_some(console)
}
