//! A player's movie against the best, phase by phase.

use std::mem::take;
use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;

use super::core_choice::CoreChoice;
use super::error::{check_offset, require};
use super::event::share;
use super::writing::Folder;
use super::{Activity, ComparedPhase, Error, Event, Job, MovieFile, OutputFile, Replayed, Result};
use crate::coach::{Overview, WatchedPhase, Watcher, count_recurrences};
use crate::console::Core;
use crate::host::files::{self, shown};
use crate::host::threads;
use crate::level::{Rules, Tricks};
use crate::picture::report::ComparisonPage;
use crate::play::{Effort, Fetch, Task};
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
    /// The best play fetches the golden hammer where that makes its phase faster; it always does where the player does.
    pub fetches: bool,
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
            fetches: true,
            effort: Effort::USUAL,
            search,
            offset: None,
            report: false,
            out: None,
        }
    }
}

impl Job {
    /// Plays a movie, and tells for each of its phases where it loses time.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the report cannot be written, or the job is cancelled.
    pub fn compare(&self, file: &MovieFile, settings: &CompareSettings) -> Result<Compared> {
        Ok(self.compare_all(std::slice::from_ref(file), settings)?.remove(0))
    }

    /// The same for several attempts, with which losses recur. They share one report, named after the first.
    ///
    /// # Errors
    ///
    /// As [`compare`](Self::compare), or if there is no movie.
    pub fn compare_all(&self, files: &[MovieFile], settings: &CompareSettings) -> Result<Vec<Compared>> {
        check_offset(settings.offset)?;
        files.iter().try_for_each(MovieFile::require_frames)?;
        require!(settings.search.threads > 0, "--threads is at least 1");
        require!(!files.is_empty(), "there is no movie to compare");
        let names: Vec<String> = files.iter().map(name).collect();
        let folder = Folder { job: self, path: settings.out.as_deref().filter(|_| settings.report) };
        let path = folder.join(&format!("{}-compare.html", files::safe_stem(&names[0])));
        folder.prepare([path.clone()])?;

        // Attempts at one phase share its routes.
        let effort = Effort::new(settings.effort, settings.search.threads, &self.stop);
        let compare = |file: &MovieFile| {
            let cores = CoreChoice::new(Core::Search);
            self.on_sound_core(&cores, || {
                let replayed = self.play_movie(file, settings.offset, &cores, true)?;
                let phases = self.compare_phases(file, settings, &effort, &cores, &replayed)?;
                Ok(Compared { phases, replayed, report: None })
            })
        };
        let mut all = files.iter().map(compare).collect::<Result<Vec<_>>>()?;
        count_recurrences(all.iter_mut().flat_map(|compared| &mut compared.phases));
        let has_phases = all.iter().any(|compared| !compared.phases.is_empty());
        let report = (settings.report && has_phases).then(|| OutputFile::new(path, page(files, &names, &all)));
        folder.write(&report, &[])?;
        Ok(all.into_iter().map(|compared| Compared { report: report.clone(), ..compared }).collect())
    }

    /// Phases are dealt with as soon as a few are over, since their snapshots are large.
    fn compare_phases(
        &self,
        file: &MovieFile,
        settings: &CompareSettings,
        effort: &Effort,
        cores: &CoreChoice,
        replayed: &Replayed,
    ) -> Result<Vec<ComparedPhase>> {
        let (mut watcher, frames) =
            (Watcher::new(file.game(cores, replayed.timing)), file.movie.shifted(-replayed.first_line()).frames);
        // Searches that go by the clock would take each other's time.
        let is_timed = settings.search.time_limit != Duration::MAX;
        let at_once = if is_timed { 1 } else { settings.search.threads.min(MOST_AT_ONCE) };
        let memory_limit = settings.search.memory_limit / at_once;
        let search = SolveOptions { stop: self.stop.clone(), memory_limit, ..settings.search.clone() };
        let compare = |watched: Vec<WatchedPhase>| -> Result<Vec<_>> {
            let compare = |phase| self.compare_phase(file, settings, &search, effort, &phase);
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
        effort: &Effort,
        watched: &WatchedPhase,
    ) -> Result<ComparedPhase> {
        let (phase, own_rules) = (watched.attempt.phase, file.rom.rules());
        self.emit(Event::Doing(&format!("comparing phase {phase}")));
        let effort = Effort { memory: search.memory_limit, ..effort.clone() };
        let by_the_clock = |problem: &Problem| solve::search(problem, search, &|_| ());
        let router = (search.time_limit != Duration::MAX).then_some(&by_the_clock as _);
        let pays = |problem: &Problem, way: &Fetch| way.pays(problem, &watched.intro, std::iter::empty());
        let fetch = settings.fetches.then_some(&pays as _);
        let task = Task { fetch, router, ..Task::new(settings.rules.unwrap_or(own_rules), settings.forbid, &effort) };
        let compared = ComparedPhase::new(watched, own_rules, &task);
        self.unless_cancelled()?;
        let cause = format!("phase {phase}: the player does not obey the pad where the clock starts");
        compared.ok_or_else(|| Error::about(shown(&file.path))(Error::Invalid(cause)))
    }
}

fn name(file: &MovieFile) -> String {
    let stem = file.path.file_stem().filter(|_| !files::is_standard_input(&file.path));
    stem.map_or("movie".into(), |stem| stem.to_string_lossy().into())
}

fn page(files: &[MovieFile], names: &[String], all: &[Compared]) -> String {
    let phases = all.iter().zip(names).flat_map(|(compared, name)| {
        compared.phases.iter().map(move |phase| (phase, (names.len() > 1).then_some(name.as_str())))
    });
    let (phases, movies) = phases.unzip();
    let replays =
        files.iter().map(|file| format!("Replayed from {} on {}.", file.movie.origin(), file.rom.description()));
    let title = if names.len() > 1 { format!("{} and {} more", names[0], names.len() - 1) } else { names[0].clone() };
    ComparisonPage { title: &title, replays: replays.unique().collect(), overview: Overview(phases), movies }
        .to_string()
}
