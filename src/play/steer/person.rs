//! What a person does that a route has no step for: he presses late, swings at nothing, and picks up the hammer.

use super::{STEP_LIMIT, Steering};
use crate::level::Cell;
use crate::movie::Buttons;
use crate::play::logged_console::Halt;
use crate::rules::Step;

/// The frames by which one press after another comes late. They repeat.
pub type Lateness = &'static [u8];

/// A person sees the bomb go off, which RAM need not show. So these times from the start of its swing are tried.
const FUSE_WAITS: [u8; 3] = [52, 76, 120];
/// A swing has picked up the hammer within this long.
const PICKUP_FRAMES: usize = 40;

impl Steering {
    /// Stands before a step that needs a new press. In the air he must keep tapping.
    ///
    /// A direction may be held during a swing, which lasts for `swing` frames. The next swing is late from its end on.
    pub(super) fn hesitate(&mut self, step: Step, swing: u32) -> Result<(), Halt> {
        let last = self.steps.iter().rev().map(|timed| timed.step).find(|&last| last != Step::EndRun);
        let is_press = !matches!(step, Step::Knock | Step::EndRun) && (step.is_swing() || last != Some(step));
        let Some(&late) = self.lateness.iter().cycle().nth(self.steps.len()).filter(|_| is_press && !self.is_aloft)
        else {
            return Ok(());
        };
        let recovery = if step.is_swing() { swing.saturating_sub(u32::from(self.console.swing.age) + 1) } else { 0 };
        (0..recovery + u32::from(late)).try_for_each(|_| self.tick(Buttons::NONE))
    }

    /// Waits for the bomb at `prize` to go off, goes there, and swings at the golden hammer.
    pub fn pick_up(&self, prize: Cell) -> Option<Self> {
        FUSE_WAITS.into_iter().find_map(|wait| {
            let mut steering = self.clone();
            steering.allow(STEP_LIMIT);
            while steering.console.swing.age < wait {
                steering.tick(Buttons::NONE).ok()?;
            }
            steering.state.player = prize;
            // Both the step back and the swing are late.
            (0..2)
                .try_for_each(|_| steering.hesitate(Step::Swing, 0))
                .and_then(|()| steering.swing_at_nothing())
                .ok()?;
            (0..PICKUP_FRAMES).find(|_| steering.tick(Buttons::NONE).is_ok() && steering.ram().has_golden_hammer())?;
            Some(steering)
        })
    }
}
