//! A player's movie against the best, phase by phase.

use std::mem::take;
use std::path::PathBuf;
use std::time::Duration;

use super::compare_page::section;
use super::core_choice::CoreChoice;
use super::error::{check_offset, require};
use super::event::share;
use super::writing::Folder;
use super::{Activity, ComparedPhase, Error, Event, Job, MovieFile, OutputFile, Replayed, Result};
use crate::coach::{WatchedPhase, Watcher};
use crate::console::Core;
use crate::host::files::{self, shown};
use crate::host::threads;
use crate::level::{Rules, Tricks};
use crate::picture::report::{ComparisonPage, PhaseSection};
use crate::play::{Effort, Task};
use crate::rules::Problem;
use crate::solve::{self, SolveOptions};

/// Phases that are compared side by side. Each one's search in play spreads over further threads.
const MOST_AT_ONCE: usize = 4;

/// How to compare. Start from [`CompareSettings::default`] and set fields.
#[derive(Clone)]
#[non_exhaustive]
pub struct CompareSettings {
    /// The rules of the best route, by default the [ROM's](crate::Rom::rules). The hammer is the one that RAM shows.
    pub rules: Option<Rules>,
    /// The tricks that the best route, and the ways between the player's hits, do without.
    pub forbid: Tricks,
    /// As in a [run](super::RunSettings::effort).
    pub effort: Duration,
    /// The threads and the memory. With a time limit, which it has not by default, each route is searched for that long.
    pub search: SolveOptions,
    /// As in a [replay](super::ReplaySettings::offset).
    pub offset: Option<i8>,
    /// Make an HTML page.
    pub report: bool,
    /// Write it into this folder.
    pub out: Option<PathBuf>,
}

/// All that comparing found out about a movie.
#[non_exhaustive]
pub struct Compared {
    /// Each phase that it plays, in order.
    pub phases: Vec<ComparedPhase>,
    /// How the movie was played.
    pub replayed: Replayed,
    /// The HTML page.
    pub report: Option<OutputFile>,
}

impl Default for CompareSettings {
    fn default() -> Self {
        let search =
            SolveOptions { time_limit: Duration::MAX, memory_limit: Effort::USUAL_MEMORY, ..SolveOptions::default() };
        Self {
            rules: None,
            forbid: Tricks::default(),
            effort: Effort::USUAL,
            search,
            offset: None,
            report: false,
            out: None,
        }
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
        let folder = Folder { job: self, path: settings.out.as_deref().filter(|_| settings.report) };
        let page = folder.join(&format!("{}-compare.html", files::safe_stem(&name)));
        folder.prepare([page.clone()])?;

        let cores = CoreChoice::new(Core::Search);
        let (replayed, compared) = self.on_sound_core(&cores, || {
            let replayed = self.play_movie(file, settings.offset, &cores, true)?;
            self.compare_phases(file, settings, &cores, &replayed).map(|compared| (replayed, compared))
        })?;
        let (phases, sections): (Vec<_>, Vec<_>) = compared.into_iter().unzip();
        let report = (settings.report && !phases.is_empty()).then(|| {
            OutputFile::new(
                page,
                ComparisonPage { title: &name, cartridge: &file.rom.description(), sections: &sections }.to_string(),
            )
        });
        folder.write(&report, &[])?;
        Ok(Compared { phases, replayed, report })
    }

    /// Phases are dealt with as soon as a few are over, since their snapshots are large.
    fn compare_phases(
        &self,
        file: &MovieFile,
        settings: &CompareSettings,
        cores: &CoreChoice,
        replayed: &Replayed,
    ) -> Result<Vec<(ComparedPhase, PhaseSection)>> {
        let (mut watcher, frames) =
            (Watcher::new(file.game(cores, replayed.timing)), file.movie.shifted(-replayed.first_line()).frames);
        // Searches that go by the clock would take each other's time.
        let is_timed = settings.search.time_limit != Duration::MAX;
        let at_once = if is_timed { 1 } else { settings.search.threads.min(MOST_AT_ONCE) };
        let memory_limit = settings.search.memory_limit / at_once;
        let search = SolveOptions { stop: self.stop.clone(), memory_limit, ..settings.search.clone() };
        let compare = |watched: Vec<WatchedPhase>| -> Result<Vec<_>> {
            let compare = |phase| self.compare_phase(file, settings, &search, &phase);
            threads::map(search.threads, watched, compare).into_iter().collect()
        };
        let (busy, mut phases, mut waiting) = (self.begin(Activity::Replaying), Vec::new(), Vec::new());
        for (played, &frame) in frames.iter().enumerate() {
            self.unless_cancelled()?;
            busy.reach(0, share(played, frames.len()));
            waiting.extend(watcher.play(frame));
            if waiting.len() == at_once {
                phases.extend(compare(take(&mut waiting))?);
            }
        }
        waiting.extend(watcher.finish());
        phases.extend(compare(waiting)?);
        Ok(phases)
    }

    fn compare_phase(
        &self,
        file: &MovieFile,
        settings: &CompareSettings,
        search: &SolveOptions,
        watched: &WatchedPhase,
    ) -> Result<(ComparedPhase, PhaseSection)> {
        let (phase, own_rules) = (watched.attempt.phase, file.rom.rules());
        self.emit(Event::Doing(&format!("comparing phase {phase}")));
        let effort = Effort { memory: search.memory_limit, ..Effort::new(settings.effort, search.threads, &self.stop) };
        let by_the_clock = |problem: &Problem| solve::search(problem, search, &|_| ());
        let router = (search.time_limit != Duration::MAX).then_some(&by_the_clock as _);
        let task = Task { router, ..Task::new(settings.rules.unwrap_or(own_rules), settings.forbid, &effort) };
        let compared = ComparedPhase::new(watched, own_rules, &task);
        self.unless_cancelled()?;
        let cause = format!("phase {phase}: the player does not obey the pad where the clock starts");
        let compared = compared.ok_or_else(|| Error::about(shown(&file.path))(Error::Invalid(cause)))?;
        let section = section(&compared, &watched.lives);
        Ok((compared, section))
    }
}
