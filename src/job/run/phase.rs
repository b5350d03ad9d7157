//! One phase of a run, and whether to fetch the hammer in it.

use super::Runner;
use super::record::{Prospect, Record};
use super::settings::{HammerUse, later_levels};
use crate::game::Game;
use crate::job::Event;
use crate::movie::Buttons;
use crate::play::passage::FrameRule;
use crate::play::{Attempted, Effort, Entry, Fetch, LoggedConsole, PlayEvent, Task};
use crate::rules::Problem;

pub struct PhaseToPlay<'a> {
    pub number: u8,
    pub before: &'a Game,
    /// The last buttons of the user's movie, which come first.
    pub kept: &'a [Buttons],
    pub known: Option<&'a Record>,
    /// None if the model is to decide.
    pub wants_hammer: Option<bool>,
    pub effort: &'a Effort,
    /// The start of the line of progress.
    pub heading: String,
}

impl Runner<'_> {
    /// Its record, and the game in its last frame.
    pub(super) fn play_phase(
        &self,
        &PhaseToPlay { number, before, kept, known, wants_hammer, effort, ref heading }: &PhaseToPlay,
    ) -> Attempted<(Record, Game)> {
        let tell = |doing: &str| self.job.emit(Event::Doing(&format!("{heading}: {doing}")));
        let observer = |event| match event {
            PlayEvent::Fetching => tell("fetching the hammer"),
            PlayEvent::Routing => tell("searching for the route"),
            PlayEvent::Trying(1) => tell("playing"),
            PlayEvent::Trying(number) => tell(&format!("playing, try {number}")),
            PlayEvent::Tightening => tell("tightening"),
            PlayEvent::Searched(_) => {}
        };
        let pays = |problem: &Problem, way: &Fetch| {
            wants_hammer.unwrap_or_else(|| way.pays(problem, before, later_levels(self.rom, &self.phases, number)))
        };
        let steps = known.map(Record::timed_steps).unwrap_or_default();
        let has_next = number != *self.phases.end();
        let entry = Entry::new(before.clone().after(kept), Some(number.into()))?;
        let play = entry.play(&Task {
            fetch: (self.settings.hammer == HammerUse::Fetch).then_some(&pays),
            known: known.map(|record| (&record.play.0[..], &steps[..])),
            has_next,
            observer: &observer,
            ..self.task(effort)
        });
        let take = play.fastest().map_err(|failure| {
            let mut failure = Box::new(failure.clone());
            failure.take.inputs.splice(..0, kept.iter().copied());
            failure
        })?;
        if play.missed_hammer == Some(true) && !self.is_called_off(effort) {
            self.job.warn(format_args!(
                "phase {number}: the golden hammer would pay, but no play got to it; the run goes on without"
            ));
        }
        let mut record = Record { routing: Some((&play).into()), ..Record::of_take(play.lead_in, take).after(kept) };
        let game = before.clone().after(&record.inputs().collect::<Vec<_>>());
        let rule = if has_next { FrameRule::measure(&LoggedConsole::new(game.clone())) } else { FrameRule::NONE };
        let above = play.bound.as_ref().and_then(|bound| take.clock().checked_sub(bound.clock));
        let fruitless =
            known.filter(|known| known.play.0.len() <= record.play.0.len()).map(|it| it.prospect.fruitless + 1);
        record.prospect =
            Prospect { gain: above.map(|frames| rule.gain(frames as usize)), fruitless: fruitless.unwrap_or(0) };
        record.lives_lost = game.attempt.lives_lost;
        Ok((record, game))
    }

    pub(super) fn task<'a>(&self, effort: &'a Effort) -> Task<'a> {
        Task { wants_bound: true, ..Task::new(self.rom.rules(), self.settings.forbid, effort) }
    }

    pub(super) fn is_called_off(&self, effort: &Effort) -> bool {
        effort.stop.is_due() || self.cores.has_just_parted()
    }
}

pub fn has_hammer(game: &Game) -> bool {
    game.attempt.has_golden_hammer
}
