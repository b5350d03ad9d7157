//! A player's movie against the best: what his order of hits loses, and what his hands lose, leg by leg.

mod causes;
mod compared;
mod legs;
mod report;
#[cfg(test)]
mod tests;
mod trace;
mod watch;
mod yardstick;

use std::path::PathBuf;
use std::time::Duration;

pub use compared::{Basis, Compared, ComparedPhase, Leg};

use self::legs::TimedLife;
use self::watch::{Consoles, WatchedPhase, Watcher};
use self::yardstick::{Best, Yardstick};
use super::error::require;
use super::event::share;
use super::replay::check_offset;
use super::trust::Trust;
use super::{Activity, Error, Event, Job, MovieFile, OutputFile, Result};
use crate::console::Core;
use crate::host::files::{self, shown};
use crate::level::{Hammer, Rules, Tricks};
use crate::picture::report::{ComparisonPage, PhaseSection};
use crate::solve::SolveOptions;

/// How to compare. Start from [`CompareSettings::default`] and set fields.
#[derive(Clone)]
#[non_exhaustive]
pub struct CompareSettings {
    /// The rules of the best route, by default the [ROM's](crate::Rom::rules). The hammer is the one that RAM shows.
    pub rules: Option<Rules>,
    /// The tricks that the best route, and the ways between the player's hits, do without.
    pub forbid: Tricks,
    /// The limits of the search for each phase's best route; 2 seconds by default.
    pub search: SolveOptions,
    /// The movie's line that is the first frame here. By default as the movie states, else the best of 0, 1 and -1.
    pub offset: Option<i8>,
    /// Make an HTML page.
    pub report: bool,
    /// Write it into this folder.
    pub out: Option<PathBuf>,
}

impl Default for CompareSettings {
    fn default() -> Self {
        let search = SolveOptions { time_limit: Duration::from_secs(2), ..SolveOptions::default() };
        Self { rules: None, forbid: Tricks::default(), search, offset: None, report: false, out: None }
    }
}

impl Job {
    /// Plays a movie from power-on, and tells for each of its phases where it loses time.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the report cannot be written, or the job is cancelled.
    pub fn compare(&self, file: &MovieFile, settings: &CompareSettings) -> Result<Compared> {
        check_offset(settings.offset)?;
        require!(settings.search.threads > 0, "--threads is at least 1");
        let name = file.path.file_stem().filter(|_| !files::is_standard_input(&file.path));
        let name = name.map_or("movie".into(), |name| name.to_string_lossy());
        let page = settings.out.clone().unwrap_or_default().join(format!("{}-compare.html", files::safe_stem(&name)));
        let is_written = settings.report && settings.out.is_some();
        if is_written {
            self.prepare_file(&page)?;
        }
        let (phases, sections): (Vec<_>, Vec<_>) = self.compare_phases(file, settings)?.into_iter().unzip();
        let report = (settings.report && !phases.is_empty()).then(|| {
            let html =
                ComparisonPage { title: &name, cartridge: &file.rom.description(), sections: &sections }.to_string();
            OutputFile { path: page, contents: html.into() }
        });
        if let Some(report) = report.as_ref().filter(|_| is_written) {
            self.write(&report.path, &report.contents)?;
        }
        Ok(Compared { phases, report })
    }

    /// Each phase is dealt with as soon as it is over, since its snapshots are large.
    fn compare_phases(
        &self,
        file: &MovieFile,
        settings: &CompareSettings,
    ) -> Result<Vec<(ComparedPhase, PhaseSection)>> {
        let MovieFile { movie, rom, .. } = file;
        let trust = Trust::new(Core::Search);
        let offset = match settings.offset.or(file.label.offset) {
            Some(offset) => offset,
            None => self.trusting(&trust, || self.play_movie(file, None, &trust))?[0].offset,
        };
        let [reference, search] = [&Trust::new(Core::Reference), &trust].map(|it| it.power_on(rom, movie.initial_ram));
        let (mut watcher, frames) = (Watcher::new(Consoles { reference, search }), movie.shifted(-offset).frames);
        let (busy, mut phases) = (self.begin(Activity::Replaying), Vec::new());
        for (played, &frame) in frames.iter().enumerate() {
            self.unless_cancelled()?;
            busy.reach(0, share(played, frames.len()));
            phases.extend(watcher.play(frame).map(|phase| self.compare_phase(file, settings, &phase)).transpose()?);
        }
        phases.extend(watcher.finish().map(|phase| self.compare_phase(file, settings, &phase)).transpose()?);
        Ok(phases)
    }

    fn compare_phase(
        &self,
        file: &MovieFile,
        settings: &CompareSettings,
        WatchedPhase { attempt, lives, .. }: &WatchedPhase,
    ) -> Result<(ComparedPhase, PhaseSection)> {
        self.emit(Event::Doing(&format!("comparing phase {}", attempt.phase)));
        // A lost life brings the targets back, so the last life in which he got anywhere is the run.
        let with_hits = lives.iter().rposition(|life| !life.trace.hits().is_empty());
        let chosen = with_hits.filter(|_| !attempt.cleared).unwrap_or(lives.len() - 1);
        let (life, is_cleared) = (&lives[chosen], attempt.cleared);
        let yardstick = Yardstick { settings, rules: file.rom.rules(), stop: &self.stop, life, is_cleared };
        let hits = life.trace.hits();
        let (best, order) = (yardstick.best(), yardstick.same_order(&hits));
        self.unless_cancelled()?;
        let Best { problem, solution, trace: best } = best.ok_or_else(|| {
            let cause = format!("phase {}: the player does not obey the pad where the clock starts", attempt.phase);
            Error::about(shown(&file.path))(Error::Invalid(cause))
        })?;

        let (mut legs, mut clock) = (Vec::new(), 0);
        for (index, life) in lives.iter().enumerate() {
            let (timed, frames) = (TimedLife { life, clock }, life.trace.moments.len());
            if index == chosen {
                legs.extend(timed.legs(&hits, &order, &problem.model, is_cleared));
            } else if life.is_lost || index < chosen {
                legs.push(timed.wasted(0..frames));
            }
            clock += frames;
        }
        let way_on = if is_cleared { Some(0) } else { order.paces[hits.len()].map(|pace| pace.spent.frames) };
        let so_far: u32 = legs.iter().map(|leg| leg.to_clock - leg.from_clock + leg.gained - leg.lost).sum();
        let compared = ComparedPhase {
            attempt: *attempt,
            order: hits.iter().filter(|hit| hit.removes_its_tile()).map(|hit| hit.cell).collect(),
            legs,
            steered_order: way_on.and_then(|frames| u32::try_from(frames).ok()).map(|frames| so_far + frames),
            steered_best: best.as_ref().and_then(|trace| trace.moments.len().try_into().ok()),
            is_pieced: order.is_pieced,
            is_stranded: order.is_stranded,
            solution,
            finds_hammer: hits.iter().any(|hit| hit.is_golden) && problem.model.hammer == Hammer::Plain,
            problem,
        };
        let section = report::section(&compared, lives, chosen, best.as_ref());
        Ok((compared, section))
    }
}
