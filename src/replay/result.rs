//! What a movie did, phase by phase, on whichever emulator.

use std::ops::RangeInclusive;

use crate::game::{Attempt, Milestone, Observer, ending, stopwatch};
use crate::host::text::counted;
use crate::movie::Origin;

/// How long the game may run on after the last input. Tool-assisted movies end with their last press, which may be a
/// swing at a chain of bombs.
pub const RUN_ON_FRAMES: usize = 300;

/// Keeps each attempt that an observer sees.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    attempts: Vec<Attempt>,
    origin: Origin,
}

impl Clock {
    /// Before the first frame, when a savestate may have a phase under way.
    pub fn new(observer: &Observer) -> Self {
        let mut clock = Self { attempts: Vec::new(), origin: observer.origin };
        clock.tick(observer);
        clock
    }

    /// Call it after each frame.
    pub fn tick(&mut self, observer: &Observer) {
        if observer.events.milestone == Some(Milestone::PhaseBegan) {
            self.attempts.push(observer.attempt);
        } else if let Some(last) = self.attempts.last_mut() {
            *last = observer.attempt;
        }
    }

    /// The attempts up to the last that the player took part in: a movie may idle on into the next phase.
    pub fn attempts(&self) -> &[Attempt] {
        let last =
            self.attempts.iter().rposition(|attempt| attempt.is_played || (attempt.cleared && attempt.frames == 0));
        self.attempts.get(..=last.unwrap_or(0)).unwrap_or_default()
    }

    /// The attempt that a movie is judged by.
    pub fn last(&self) -> Option<Attempt> {
        self.attempts().last().copied()
    }
}

/// What a whole movie did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// Each phase that it played, in order.
    pub attempts: Vec<Attempt>,
    /// The frames that the game needed after the movie's end to clear the phase.
    pub run_on: usize,
    /// The phases that it is to clear, if it is the movie of a run. Any other movie is judged by its last attempt.
    pub run: Option<RangeInclusive<u16>>,
    /// Where it began.
    pub origin: Origin,
}

impl Replay {
    /// Judges a movie by the clock at its end. `idle` runs one more frame with no buttons.
    pub(super) fn conclude(mut clock: Clock, mut idle: impl FnMut(&mut Clock)) -> Self {
        let origin = clock.origin;
        let at_end = Self { attempts: clock.attempts().into(), run_on: 0, run: None, origin };
        if at_end.attempts.is_empty() || at_end.is_cleared() {
            return at_end;
        }
        let run_on = (1..=RUN_ON_FRAMES).find(|_| {
            idle(&mut clock);
            clock.last().is_some_and(|attempt| attempt.cleared)
        });
        run_on.map_or(at_end, |run_on| Self { attempts: clock.attempts().into(), run_on, run: None, origin })
    }

    /// The same, judged as a run of these phases if there are any.
    pub(crate) fn of_run(self, run: Option<RangeInclusive<u16>>) -> Self {
        let attempts = run.as_ref().map_or(&self.attempts[..], |phases| self.attempts_from(*phases.start())).into();
        Self { attempts, run, ..self }
    }

    /// Those of a run that begins with this phase: a savestate may hold the last moments of the one before.
    pub(crate) fn attempts_from(&self, phase: u16) -> &[Attempt] {
        let is_before = self.attempts.first().is_some_and(|first| first.is_partial && first.phase + 1 == phase);
        &self.attempts[is_before.into()..]
    }

    /// Its last attempt.
    #[must_use]
    pub fn last(&self) -> Option<Attempt> {
        self.attempts.last().copied()
    }

    /// Whether that attempt clears its phase, or a run clears all of its phases in turn.
    #[must_use]
    pub fn is_cleared(&self) -> bool {
        match &self.run {
            Some(phases) => self.cleared_phases() == phases.len(),
            None => self.last().is_some_and(|attempt| attempt.cleared),
        }
    }

    /// How many phases of a run it clears in turn.
    pub(crate) fn cleared_phases(&self) -> usize {
        let pairs = self.attempts.iter().zip(self.run.clone().into_iter().flatten());
        pairs.take_while(|&(attempt, phase)| attempt.cleared && attempt.phase == phase).count()
    }

    /// How it ended, in words.
    pub(crate) fn outcome(&self) -> String {
        match &self.run {
            Some(phases) => format!("{} of {} cleared", self.cleared_phases(), counted(phases.len(), "phase")),
            None => ending(self.last()),
        }
    }

    /// What the movie of a run did as a whole, in three lines.
    #[must_use]
    pub fn totals(&self) -> String {
        let (cleared, all) = (self.cleared_phases(), self.run.as_ref().map_or(0, ExactSizeIterator::len));
        let phases =
            if cleared == all { counted(all, "phase") } else { format!("only {cleared} of {}", counted(all, "phase")) };
        let lives = match self.attempts.iter().map(|attempt| attempt.lives_lost).sum() {
            0 => "no life".into(),
            1 => "a life".into(),
            lost @ 2_u32.. => format!("{lost} lives"),
        };
        let time = |frames: usize| format!("{} ({})", stopwatch(frames), counted(frames, "frame"));
        let (whole, clocks) = (time(self.movie_frames().unwrap_or(0)), time(self.frames() as usize));
        let origin = self.origin;
        let partial = self.attempts.iter().find(|attempt| attempt.is_partial);
        let partial =
            partial.map_or_else(String::new, |it| format!(", that of phase {} only from the savestate", it.phase));
        format!(
            "{phases} cleared, {lives} lost\n{whole} from {origin} to the last clear\n{clocks} on the phases' clocks{partial}"
        )
    }

    /// The frames from its start to the last clear.
    #[must_use]
    pub fn movie_frames(&self) -> Option<usize> {
        self.attempts.iter().rev().find_map(|attempt| attempt.cleared_at)
    }

    /// Whether both played the same phases, and cleared the same ones in the same times.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        // The clock of an unfinished phase stops where the movie ends, which an offset moves.
        let outcome =
            |attempt: &Attempt| (attempt.phase, attempt.cleared.then_some(attempt.frames), attempt.targets_left);
        // In a run the frames between the phases count too.
        let span = |replay: &Self| Some(replay.movie_frames()? - replay.attempts.first()?.cleared_at?);
        self.attempts.iter().map(outcome).eq(other.attempts.iter().map(outcome))
            && (self.run.is_none() && other.run.is_none() || span(self) == span(other))
    }

    /// The time of the last attempt, or the sum of a run's.
    #[must_use]
    pub fn frames(&self) -> u32 {
        let counted = if self.run.is_some() { self.attempts.len() } else { 1 };
        self.attempts.iter().rev().take(counted).map(|attempt| attempt.frames).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Profile, Ram};
    use crate::movie::{Buttons, Frame, Switch};

    const INTRO: u8 = 12;
    const DYING: u8 = 14;
    const RESET: u8 = 0xFF;

    /// Runs the clock over stretches of frames, each with a phase, music, player state, lives and walls.
    fn attempts(stretches: &[(usize, [u8; 5])]) -> Vec<(u16, bool, u32, u32)> {
        let (mut clock, mut observer, profile) = (Clock::default(), Observer::default(), &Profile::default());
        let mut bytes = [0; 2048];
        for &(frames, [phase, music, state, lives, walls]) in stretches {
            if phase != RESET {
                (bytes[0x92], bytes[0x38], bytes[0x300], bytes[0x90]) = (phase - 1, music, state, lives);
                (bytes[0x37], bytes[0x70], bytes[0x575]) = ((music == 1).into(), 0xF, 0xC1 * walls);
            }
            for frame in 0..frames {
                let switch = (phase == RESET && frame == 0).then_some(Switch::Reset);
                observer.observe(Ram { bytes: &bytes, profile }, Frame { buttons: Buttons::A, switch });
                clock.tick(&observer);
            }
        }
        clock.attempts().iter().map(|it| (it.phase, it.cleared, it.frames, it.lives_lost)).collect()
    }

    #[test]
    fn a_lost_life_does_not_restart_the_clock_and_a_new_game_does() {
        let life = |lives, frames| [(5, [1, 4, INTRO, lives, 1]), (frames, [1, 4, 0, lives, 1])];
        let (title, cleared) = ((9, [1, 1, 0, 0, 0]), [(2, [1, 4, 0, 5, 0]), (3, [1, 7, 0, 5, 0])]);
        let after = |lives, between: &[_], then| {
            attempts(&[&[title][..], &life(lives, 30), between, &life(then, 20), &cleared].concat())
        };
        assert_eq!(after(6, &[(7, [1, 4, DYING, 5, 1])], 5), [(1, true, 52, 1)]);
        assert_eq!(after(1, &[(7, [1, 4, DYING, 0, 1])], 5), [(1, false, 30, 1), (1, true, 22, 0)]);
        for between in [&[(3, [1, 11, 0, 5, 1]), title][..], &[(2, [RESET; 5]), title]] {
            assert_eq!(after(5, between, 5), [(1, false, 30, 0), (1, true, 22, 0)]);
        }
        assert_eq!(attempts(&[title]), []);
    }

    #[test]
    fn a_phase_is_cleared_only_with_no_target_left_and_no_life_lost() {
        let ending = |walls, stretch| attempts(&[(1, [4, 4, INTRO, 5, 1]), (9, [4, 4, 0, 5, walls]), stretch]);
        assert_eq!(ending(0, (1, [4, 9, 0, 5, 0])), [(4, true, 9, 0)]);
        assert_eq!(ending(0, (1, [5, 4, INTRO, 5, 1])), [(4, true, 9, 0)]);
        assert_eq!(ending(0, (3, [4, 7, 0, 4, 0])), [(4, false, 9, 1)]);
        assert_eq!(ending(1, (3, [4, 7, 0, 5, 1])), [(4, false, 12, 0)]);
        assert_eq!(ending(1, (3, [5, 1, 0, 5, 0])), [(4, false, 9, 0)]);
    }
}
