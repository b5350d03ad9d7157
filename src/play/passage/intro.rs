//! A phase's intro: the pause that cuts it short, and the ways into the phase that it offers.

use crate::movie::Buttons;
use crate::play::control::INTRO_LIMIT;
use crate::play::logged_console::{LoggedConsole, SHORTEST_PAUSE};
use crate::play::{Control, Failure};

/// The frames before the pause, and in it, that are tried.
const RESTS: [usize; 5] = [0, 1, 2, 8, 24];
const PAUSES: [usize; 5] = [SHORTEST_PAUSE, 3, 5, 12, 28];
/// A later entry is tried up to this many frames after the first.
const LONGEST_DELAY: usize = 16;
/// The enemies of two entries are compared for this long.
const WATCHED_FRAMES: usize = 240;

/// A console in the first frame of an intro.
pub struct Intro(pub(super) LoggedConsole);

impl Intro {
    /// The soonest way into the phase, and after it up to `most - 1` later ones in which the enemies do otherwise.
    ///
    /// Each is one frame before the clock starts, so that a button counts from the first frame.
    pub fn entries(&self, most: usize) -> Result<Vec<Control>, Box<Failure>> {
        let unskipped = before_the_clock(self.0.clone());
        let unskipped = unskipped.ok_or_else(|| Failure::before_route(&self.0, "the intro never ends".into()))?;
        let mut skips =
            RESTS.into_iter().flat_map(|rest| PAUSES.map(|pause| (rest, pause))).filter_map(|(rest, pause)| {
                let mut trial = self.0.clone();
                trial.hold(Buttons::NONE, rest);
                trial.pause(pause);
                before_the_clock(trial)
            });
        let soonest = skips.find(|skipped| skipped.frames() < unskipped.frames()).unwrap_or(unskipped);

        // The pause must end within the intro, or its last frame would be the clock's first.
        let (inputs, mut near_the_end) = (soonest.inputs().to_vec(), self.0.clone());
        near_the_end.press_each(inputs.get(self.0.frames()..inputs.len().saturating_sub(2)).unwrap_or_default());
        let later = (SHORTEST_PAUSE..=LONGEST_DELAY).filter_map(|delay| {
            let mut trial = near_the_end.clone();
            trial.pause(delay);
            before_the_clock(trial)
        });
        let mut seen = Vec::new();
        let different = [soonest].into_iter().chain(later).filter(|entry| {
            let paths = enemy_paths(entry.clone());
            let is_new = !seen.contains(&paths);
            seen.push(paths);
            is_new
        });
        Ok(different.take(most).map(Control::at_start).collect())
    }
}

fn before_the_clock(mut console: LoggedConsole) -> Option<LoggedConsole> {
    (0..INTRO_LIMIT).find_map(|_| {
        let before = console.clone();
        console.hold_until(Buttons::NONE, 1, |ram| ram.is_clock_running() || ram.is_cleared()).then_some(before)
    })
}

/// Where they go while the player stands still.
fn enemy_paths(mut console: LoggedConsole) -> Vec<[(u8, u8); 7]> {
    let step = |_| {
        console.press(Buttons::NONE);
        console.ram().is_clock_running().then(|| console.ram().enemy_pixels())
    };
    (0..WATCHED_FRAMES).map_while(step).collect()
}
