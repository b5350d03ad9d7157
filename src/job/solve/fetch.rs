//! The golden hammer, fetched before the rest of the phase is solved.

use super::Solver;
use super::phase::Phase;
use crate::job::error::require;
use crate::job::{Activity, Error, Event, Fetched, Result};
use crate::level::{Hammer, Trick};
use crate::play::{Fetch, Search};

impl Solver<'_> {
    /// Plays on until he has the hammer, and makes `phase` what is left. None if he has it already, or is not in control.
    pub(super) fn fetch(&self, phase: &mut Phase) -> Result<Option<Fetched>> {
        let Phase { file, problem, start: Some(start) } = phase else { return Ok(None) };
        let Ok(first) = &start.control else { return Ok(None) };
        if problem.model.hammer == Hammer::Golden {
            self.job.emit(Event::Note("The player has the golden hammer already, so there is none to fetch."));
            return Ok(None);
        }
        require!(
            first.ram().prize_bomb().is_some(),
            "--hammer fetch: RAM shows no prize bomb\n\
             hint: a level names its own with `prize: (ROW, COLUMN)`, and practice cartridge 1 has none"
        );
        require!(problem.model.allows(Trick::Bombs), "--hammer fetch: the {} hit no bombs", problem.model.in_words());
        let ways = Fetch::all(problem, first.ram());
        require!(
            !ways.is_empty(),
            "--hammer fetch: no two swings at other bombs lead to the prize and leave a phase that can be cleared"
        );
        let (rom, play) = (&start.recorder.rom, &self.settings.play);
        let fetched = self.job.trusting(&self.trust, || {
            let (_busy, control) = (self.job.begin(Activity::Playing), &first.clone().moved_to(self.console(rom)));
            let limits = &self.limits(&self.job.stop.within(play.time_limit), play.frame_budget);
            let search =
                Search { control, problem, route: None, limits, observer: &|now| self.job.emit(Event::Played(now)) };
            let fetched = search.fetch(&ways);
            fetched
                .iter()
                .try_for_each(|(control, _)| self.verify(rom, &control.inputs(), control.ram()))
                .map(|()| fetched)
        })?;
        let lost = "--hammer fetch: the search on the console did not get to the hammer\nhint: try another --seed";
        let (control, way) =
            fetched.ok_or_else(|| self.job.unless_cancelled().err().unwrap_or(Error::Invalid(lost.into())))?;
        file.level = file.level.clone().with_hammer(Hammer::Golden);
        *problem = self.problem_in_ram(&control, &mut file.level)?;
        start.control = Ok(control);
        Ok(Some(Fetched::new(way)))
    }
}
