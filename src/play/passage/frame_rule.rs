//! The game moves on to the next stage only on every so many frames. Trials show how many.

use super::bonus::next_stage;
use crate::play::logged_console::LoggedConsole;

/// The longest delay that is tried. It spans two periods of twice the documented one.
const LONGEST_DELAY: usize = 48;

/// How the end of one run lies among the frames on which the game moves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRule {
    /// 1 if the game moves on at any frame.
    pub period: usize,
    /// The run could have been this much slower at no cost.
    pub slack: usize,
}

impl FrameRule {
    /// Every frame counts.
    pub const NONE: Self = Self { period: 1, slack: 0 };

    /// From the last frame of a phase.
    pub fn measure(last_frame: &LoggedConsole) -> Self {
        let arrival = |delay| {
            let mut trial = last_frame.clone();
            trial.pause(delay);
            Some(next_stage(trial)?.frames())
        };
        let measured = || {
            let shortest = last_frame.profile.pause?.shortest;
            let first = arrival(shortest)?;
            let later = (shortest + 1..=shortest + LONGEST_DELAY).map_while(|delay| Some((delay, arrival(delay)?)));
            let (delay, second) = later.into_iter().find(|&(_, frames)| frames > first)?;
            let period = second - first;
            Some(Self { period, slack: (delay - 1) % period })
        };
        measured().unwrap_or(Self::NONE)
    }

    /// The frames that a run which is `saved` frames faster gains on the next stage.
    pub fn gain(self, saved: usize) -> usize {
        (saved + self.slack) / self.period * self.period
    }

    /// The further frames that such a run must save to gain more.
    pub fn shortfall(self, saved: usize) -> usize {
        self.period - (saved + self.slack) % self.period
    }
}
