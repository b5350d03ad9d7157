//! Learning a cartridge by experiment. What is documented is only the first guess.
//!
//! Each experiment branches from a snapshot, presses different buttons, and sees which bytes follow. It relies on what
//! the ones before it found, and on the few facts that snapshots of the real game show.

mod assumed_rules;
mod bonus;
mod course;
mod endings;
mod finding;
mod lab;
mod moves;
mod pause;
mod pillars;
mod pixel_costs;
mod position;
mod prize;
mod probes;
mod race;
mod swing;
mod table;
#[cfg(test)]
mod tests;
mod title;

pub use assumed_rules::try_assumed_rules;
pub use finding::{Finding, Status};
use serde::{Deserialize, Serialize};

use self::lab::Lab;
use crate::game::Profile;
use crate::game::rom::Rom;
use crate::game::sign::Sign;

/// All that the experiments found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calibration {
    pub profile: Profile,
    pub findings: Vec<Finding>,
}

/// Each gives None if the later ones have nothing to go on.
type Step = fn(&mut Lab) -> Option<()>;

const STEPS: [(&str, Step); 14] = [
    ("the title screen", title::learn),
    ("the level table", table::learn),
    ("walking", position::learn_across),
    ("climbing", position::learn_down),
    ("swinging", swing::learn),
    ("broken tiles", probes::learn_tiles),
    ("the cost of each move", probes::learn_costs),
    ("pillars and drums", pillars::learn),
    ("the pause", pause::learn),
    ("the end of a phase", endings::learn_clear),
    ("a lost life", endings::learn_death),
    ("the golden hammer", prize::learn),
    ("the bonus stage", bonus::learn),
    ("the fastest way of each move", pixel_costs::learn),
];

/// `before_each` is told what is tried next and the share that is done, and may call it off.
pub fn calibrate<E>(rom: &Rom, before_each: impl Fn(&str, f64) -> Result<(), E>) -> Result<Calibration, E> {
    // Until they are confirmed, these could end a phase that is still on.
    let unsure = Profile { lives: None, dying: Sign::NEVER, cleared: Sign::NEVER, ..Profile::default() };
    let mut lab = Lab::new(rom.clone().with_profile(unsure));
    for ((topic, step), done) in STEPS.into_iter().zip(0_u8..) {
        before_each(topic, f64::from(done) / f64::from(STEPS.len().to_le_bytes()[0]))?;
        if step(&mut lab).is_none() {
            return Ok(Calibration { profile: Profile::default(), findings: lab.findings });
        }
    }
    Ok(Calibration { profile: Profile::clone(&lab.rom.profile), findings: lab.findings })
}
