//! A person's hands, tried on the console: he goes from tile centre to tile centre, and his presses come late.

use crate::game::Game;
use crate::play::{Control, Entry, Lateness};

/// A route is for a person if it works however late each press is, up to this many frames.
pub const LATEST_PRESS: u8 = 4;
/// The first is the usual one, by which a route is timed.
const TRIALS: [Lateness; 4] = [&[LATEST_PRESS / 2], &[LATEST_PRESS], &[0], &[4, 0, 1, 4, 3, 0, 2]];

/// Where a person stands, in each trial.
#[derive(Clone)]
pub struct Person([Control; TRIALS.len()]);

impl Person {
    pub fn at(control: &Control) -> Self {
        Self(TRIALS.map(|lateness| control.pressing_late(lateness)))
    }

    /// In the same place with no enemies, as far as the cartridge allows that.
    pub fn undisturbed(control: &Control) -> Self {
        let calm = control.has_enemies.then(|| Entry::new(Game::clone(control.game()).without_enemies(), None).ok());
        Self::at(calm.flatten().as_ref().map_or(control, Entry::control))
    }

    /// The trial by which a route is timed.
    pub fn usual(&self) -> &Control {
        &self.0[0]
    }

    /// Where he stands after a move, if it works in every trial.
    pub fn after(&self, make: impl Fn(&Control) -> Option<Control>) -> Option<Self> {
        self.0.iter().map(make).collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
    }

    pub fn trials(&self) -> impl Iterator<Item = &Control> {
        self.0.iter()
    }
}
