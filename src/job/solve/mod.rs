//! From a level to its movies: search, play, tighten, confirm and report.

mod departure;
mod fetch;
mod opening;
mod phase;
mod player;
mod report;
mod runs;
mod settings;
mod solved;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use settings::{FceuxUse, PlayOptions, SolveSettings};
pub use solved::{Movies, OffsetSource, OutputFile, Played, Solved};

use self::opening::Opening;
use self::phase::Phase;
use self::report::PageSet;
use super::error::require;
use super::levels::make_stems_unique;
use super::trust::Trust;
use super::witness::Witness;
use super::{Activity, Error, Event, Job, LevelFile, Result};
use crate::anytime::Verdict;
use crate::console::Core;
use crate::game::rom::Rom;
use crate::host::files::{self, shown};
use crate::host::text::counted;
use crate::level::Level;
use crate::movie::Format;
use crate::picture::report::SetLinks;
use crate::rules::{Problem, Route};
use crate::solve::{self, Solution, SolveOptions, TrickCost};

/// Valid settings, with what they put into the console once for all levels.
pub struct Solver<'a> {
    job: &'a Job,
    settings: SolveSettings,
    /// None if each level gets a practice cartridge of its own.
    rom: Option<Rom>,
    /// None for a practice cartridge that is made here.
    rom_path: Option<PathBuf>,
    opening: Option<Opening>,
    trust: Trust,
    witness: Witness<'a>,
    /// The lines by which FM2 files are shifted.
    offset: (i8, OffsetSource),
}

/// How several levels went.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// Those for which [`Solved::is_success`] holds.
    pub succeeded: usize,
    /// Those that ended in an error.
    pub unusable: usize,
    /// All of them, with any that the job's stop left unsolved.
    pub total: usize,
    /// The page that lists their reports.
    pub index: Option<OutputFile>,
}

impl Job {
    /// Solves one level.
    ///
    /// # Errors
    ///
    /// As [`Job::solver`] and [`Solver::solve`].
    pub fn solve(&self, level: LevelFile, settings: SolveSettings) -> Result<Solved> {
        self.solver(settings)?.solve(Some(level))
    }

    /// Checks the settings, measures FCEUX's offset and plays the opening movie.
    ///
    /// # Errors
    ///
    /// If the settings do not go together, FCEUX is required and fails, or the job is cancelled.
    pub fn solver(&self, settings: SolveSettings) -> Result<Solver<'_>> {
        settings.validate()?;
        let (rom, rom_path) = match (&settings.from, &settings.rom) {
            (Some(from), _) => (Some(from.rom.clone()), from.rom_path.clone()),
            (None, given) => given.clone().map(|given| (given.rom, given.path)).unzip(),
        };
        if settings.enemies && rom.as_ref().and_then(Rom::practice_options).is_some_and(|options| !options.enemies) {
            self.warn("--enemies has no effect: this practice cartridge was made without them");
        }
        let is_fceux_wanted = match settings.fceux {
            FceuxUse::ForOwnRom if rom_path.is_some() && !settings.no_replay => None,
            other => Some(other == FceuxUse::Always),
        };
        let mut witness = Witness::new(self, is_fceux_wanted)?;
        let offset = witness.offset(settings.offset, rom.as_ref(), settings.from.as_ref().map(|from| &from.movie))?;
        let trust = Trust::new(settings.core);
        let mut solver = Solver { job: self, settings, trust, rom, rom_path, opening: None, witness, offset };
        if let Some(from) = solver.settings.from.take() {
            let known = Some(solver.offset.0).filter(|_| solver.offset.1 != OffsetSource::Assumed);
            let playbacks =
                self.play_movie(&from, known.filter(|_| from.is_from_fceux()), &Trust::new(Core::Reference))?;
            if known.is_none() && from.movie.format == Format::Fm2 {
                solver.offset = (playbacks[0].offset, OffsetSource::Opening);
            }
            solver.opening = Some(Opening::of_user(self, from, &playbacks));
        }
        Ok(solver)
    }
}

impl Solver<'_> {
    /// The search that the settings ask for.
    fn search(&self, level: &Level, problem: &Problem) -> Result<(Solution, Option<TrickCost>)> {
        let Self { job, settings, .. } = self;
        if let Some(route) = &settings.route {
            return Ok((given_route(level, problem, route)?, None));
        }
        let _busy = job.begin(Activity::Searching);
        let options = SolveOptions { stop: job.stop.clone(), ..settings.search.clone() };
        let found = solve::search_with_cost(problem, &settings.begin, &options, &|now| job.emit(Event::Searched(now)));
        let (solution, trick_cost) = found.map_err(Error::about("--begin"))?;
        Ok((solve::for_level(level, problem, &options, solution), trick_cost))
    }

    /// Solves a level, or with none the phase that the settings' `phase` or `from` leads to.
    ///
    /// # Errors
    ///
    /// If the level is not on the cartridge, a given route does not clear it, or a file cannot be written.
    pub fn solve(&self, level: Option<LevelFile>) -> Result<Solved> {
        self.solve_linked(level, None)
    }

    /// `links` lead from its page to the others of a set.
    fn solve_linked(&self, level: Option<LevelFile>, links: Option<&SetLinks>) -> Result<Solved> {
        let Self { job, settings, .. } = self;
        require!(
            level.is_some() || settings.phase.is_some() || self.opening.is_some(),
            "which phase of the ROM is to be solved?\nhint: give --phase N, a level file, or --from MOVIE"
        );
        self.prepare_folder()?;
        let level_path = level.as_ref().map(|level| level.path.clone());
        let path = level_path.clone().unwrap_or_else(|| self.source());
        let mut phase = self.prepare(level, &path).map_err(Error::about(shown(&path)))?;
        phase.file.level = phase.file.level.forbidding(settings.forbid);
        phase.problem.model = phase.problem.model.forbidding(phase.file.level.forbidden());
        let movies = phase.start.iter().flat_map(|start| self.movie_paths(start, &phase.file.stem));
        self.prepare_files(movies.chain(self.report_paths(&phase.file.stem)))?;
        let fetched = settings.fetch.then(|| self.fetch(&mut phase)).transpose().map_err(Error::about(shown(&path)))?;
        let (Phase { file, problem, start }, fetched) = (phase, fetched.flatten());

        let (solution, trick_cost) = self.search(&file.level, &problem)?;
        let interrupted = job.stop.is_requested();
        let movies = start.map(|start| self.play(start, &file, &problem, &solution)).transpose()?.flatten();
        let (opening, is_route_given) = (self.opening.as_ref().map(|it| it.summary.clone()), settings.route.is_some());
        let mut solved = Solved {
            file,
            solution,
            trick_cost,
            fetched,
            movies,
            opening,
            is_route_given,
            interrupted,
            report: None,
            problem,
        };
        if settings.report {
            self.add_report(&mut solved, level_path.as_deref(), links)?;
        }
        Ok(solved)
    }

    /// Solves level after level, as [`Job::read_levels`] gives them, and hands each result to `each`. A bad level does not
    /// stop the rest; the job's stop does. With no levels, it solves the phase that the settings lead to.
    ///
    /// # Errors
    ///
    /// If the settings are for one level only, the folder or the index cannot be written, or `each` fails.
    pub fn solve_all<E: From<Error>>(
        &self,
        mut levels: Vec<(PathBuf, Result<LevelFile>)>,
        mut each: impl FnMut(&Path, Result<Solved>) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let is_for_one = self.settings.phase.is_some()
            || self.settings.route.is_some()
            || self.opening.is_some()
            || !self.settings.begin.steps().is_empty();
        if is_for_one && levels.len() > 1 {
            return Err(Error::Invalid(
                "--phase, --from, --begin and --steps go with one level, not with several".into(),
            )
            .into());
        }
        if levels.iter().any(|(_, level)| level.is_ok()) {
            self.prepare_folder()?;
        }
        self.prepare_files(self.index_path())?;
        make_stems_unique(levels.iter_mut().filter_map(|(_, level)| level.as_mut().ok()));
        let mut levels: Vec<_> = levels.into_iter().map(|(path, level)| (path, level.map(Some))).collect();
        if levels.is_empty() && self.rom.is_some() {
            levels.push((self.source(), Ok(None)));
        }
        let (mut tally, mut set) = (Tally { total: levels.len(), ..Tally::default() }, PageSet::default());
        for (path, level) in levels {
            if self.job.stop.is_requested() {
                let left = counted(tally.total - set.rows.len(), "level");
                self.job.warn(format_args!("interrupted with {left} left unsolved"));
                break;
            }
            let result = level.and_then(|level| self.solve_linked(level, Some(&set.links)));
            tally.succeeded += usize::from(result.as_ref().is_ok_and(Solved::is_success));
            tally.unusable += usize::from(result.is_err());
            self.add_to_set(&mut set, &path, &result)?;
            each(&path, result)?;
        }
        Ok(Tally { index: self.index(&set.rows)?, ..tally })
    }

    /// Where a phase comes from that no level file gives.
    fn source(&self) -> PathBuf {
        self.rom_path.clone().or_else(|| Some(self.opening.as_ref()?.path.clone())).unwrap_or_default()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.settings.out.clone().unwrap_or_default().join(name)
    }

    fn prepare_folder(&self) -> Result<()> {
        Ok(self
            .settings
            .out
            .iter()
            .filter(|_| !self.settings.no_replay)
            .try_for_each(|out| files::prepare_folder(out))?)
    }

    /// Proves before the search that the files can be written, and that none of them is an input.
    fn prepare_files(&self, paths: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        let mut written = paths.into_iter().filter(|_| self.settings.out.is_some());
        Ok(written.try_for_each(|path| self.job.files.prepare_file(&path))?)
    }

    fn output(&self, path: PathBuf, contents: impl Into<Vec<u8>>) -> Result<OutputFile> {
        self.job.output(path, contents, self.settings.out.is_some())
    }
}

/// The result of a search that is stopped at once, with the user's route as its best.
fn given_route(level: &Level, problem: &Problem, route: &Route) -> Result<Solution> {
    let best = problem.check(route).map_err(Error::about("--steps"))?;
    let options = SolveOptions { time_limit: Duration::ZERO, ..SolveOptions::default() };
    let unsearched = solve::for_level(level, problem, &options, solve::search(problem, &options, &|_| ()));
    let verdict = if best.frames == unsearched.lower_bound { Verdict::Optimal } else { Verdict::Feasible };
    Ok(Solution { verdict, best: Some(best), top: Vec::new(), history: Vec::new(), ..unsearched })
}
