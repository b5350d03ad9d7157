//! From a level to its movies: search, play, tighten, confirm and report.

mod movies;
mod phase;
mod report;
mod router;
mod settings;
mod solved;
mod takes;
#[cfg(test)]
mod tests;
mod words;

use std::path::{Path, PathBuf};

pub use settings::{FceuxUse, PlayOptions, SolveSettings};
pub use solved::{Movies, Played, Solved};

use self::phase::Phase;
use self::report::PageSet;
use self::router::Router;
use super::core_choice::CoreChoice;
use super::error::require;
use super::fceux_check::FceuxCheck;
use super::levels::make_stems_unique;
use super::movie_maker::Emulators;
use super::opening::Opening;
use super::writing::Folder;
use super::{Error, Job, LevelFile, OutputFile, Result, RomFile};
use crate::game::rom::Rom;
use crate::host::files::shown;
use crate::host::output;
use crate::host::text::counted;
use crate::picture::report::SetLinks;
use crate::rules::Problem;

/// Valid settings, with what they put into the console once for all levels.
pub struct Solver<'a> {
    job: &'a Job,
    settings: SolveSettings,
    /// None if each level gets a practice cartridge of its own.
    rom: Option<Rom>,
    /// None for a practice cartridge that is made here.
    rom_path: Option<PathBuf>,
    opening: Option<Opening>,
    emulators: Emulators<'a>,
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
    pub fn solver(&self, mut settings: SolveSettings) -> Result<Solver<'_>> {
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
        let mut fceux = FceuxCheck::new(self, is_fceux_wanted)?;
        if let Some(rom) = rom.as_ref().filter(|_| settings.offset.is_none()) {
            fceux.measure(rom, settings.from.as_ref().map(|from| &from.movie))?;
        }
        let emulators = Emulators { cores: CoreChoice::new(settings.core), fceux, offset: settings.offset };
        let opening = settings.from.take().map(|from| Opening::of_user(self, from, &emulators)).transpose()?;
        Ok(Solver { job: self, settings, rom, rom_path, opening, emulators })
    }
}

impl Solver<'_> {
    /// Solves a level, or with none the phase that the settings' `phase` or `from` leads to.
    ///
    /// # Errors
    ///
    /// If the level is not on the cartridge, a given route does not clear it, or a file cannot be written.
    pub fn solve(&self, level: Option<LevelFile>) -> Result<Solved> {
        self.solve_telling(level, &|_| ())
    }

    /// As [`Solver::solve`], and shows `on_route` the result without its movies as soon as the route is known.
    ///
    /// # Errors
    ///
    /// As [`Solver::solve`].
    pub fn solve_telling(&self, level: Option<LevelFile>, on_route: &dyn Fn(&Solved)) -> Result<Solved> {
        self.solve_linked(level, None, on_route)
    }

    /// Makes a run the opening of the next [`solve`](Self::solve), whose movies then hold both phases. The console goes on
    /// from where that run left it.
    ///
    /// # Errors
    ///
    /// If no movie clears that level.
    pub fn go_on_from(&mut self, solved: &Solved) -> Result<()> {
        let movies = solved.movies.as_ref().filter(|movies| movies.fastest().failure.is_none());
        let movies = movies.ok_or_else(|| Error::Invalid("there is no run to go on from".into()))?;
        let (played, rom) = (movies.fastest(), RomFile { rom: movies.rom.clone(), path: movies.rom_path.clone() });
        // What there is to say about this movie has been said.
        let file = Job::default().open_movie(&played.movie().path, &played.movie().contents, Some(&rom), true)?;
        self.opening = Some(Opening::new(file, played.replayed.clone(), &self.emulators));
        (self.rom, self.settings.phase) = (Some(rom.rom), None);
        Ok(())
    }

    /// `links` lead from its page to the others of a set.
    fn solve_linked(
        &self,
        level: Option<LevelFile>,
        links: Option<&SetLinks>,
        on_route: &dyn Fn(&Solved),
    ) -> Result<Solved> {
        let level_path = level.as_ref().map(|level| level.path.clone());
        let mut solved = self.solve_without_report(level, on_route)?;
        if self.settings.report {
            self.add_report(&mut solved, level_path.as_deref(), links)?;
        }
        Ok(solved)
    }

    /// As [`Solver::solve_telling`], whatever the settings say of a report. A program that calls only this is linked
    /// without the rasteriser, and is 2 MB smaller.
    ///
    /// # Errors
    ///
    /// As [`Solver::solve`].
    pub fn solve_without_report(&self, level: Option<LevelFile>, on_route: &dyn Fn(&Solved)) -> Result<Solved> {
        let Self { job, settings, .. } = self;
        require!(
            level.is_some() || settings.phase.is_some() || self.opening.is_some(),
            "which phase of the ROM is to be solved?\nhint: give --phase N, a level file, or --from MOVIE"
        );
        self.prepare_folder()?;
        let path = level.as_ref().map_or_else(|| self.source(), |level| level.path.clone());
        job.on_sound_core(&self.emulators.cores, move || self.route_and_play(level.clone(), &path, on_route))
    }

    fn route_and_play(&self, level: Option<LevelFile>, path: &Path, on_route: &dyn Fn(&Solved)) -> Result<Solved> {
        let Phase { file, problem, start } = self.prepare(level, path).map_err(Error::about(shown(path)))?;
        self.folder()
            .prepare(start.iter().flat_map(|_| self.movie_paths(&file.stem)).chain(self.report_paths(&file.stem)))?;
        let is_fetching = self.fetches(start.as_ref(), &problem).map_err(Error::about(shown(path)))?;
        let router = Router::new(self.job, &self.settings, &file.level);
        // Where the route sets out after a fetch, only play can tell.
        let found = (!is_fetching).then(|| router.route(&problem)).transpose()?;
        let interrupted = self.job.stop.is_requested();
        let without_movies = |problem: &Problem, (solution, trick_cost)| Solved {
            file: LevelFile {
                level: file.level.clone().with_rules(problem.model.rules).with_hammer(problem.model.hammer),
                ..file.clone()
            },
            solution,
            trick_cost,
            fetched: None,
            play_bound: None,
            movies: None,
            opening: (self.opening.as_ref().map(|it| &it.summary))
                .or(file.saved.as_ref().map(|it| &it.summary))
                .cloned(),
            is_route_given: self.settings.route.is_some(),
            interrupted,
            report: None,
            problem: problem.clone(),
        };
        let found = found.map(|found| without_movies(&problem, found)).inspect(on_route);
        let takes = start
            .as_ref()
            .and_then(|start| self.find_takes(start, &file, &router, found.as_ref().map(|it| &it.solution)));
        let play = takes.as_ref().and_then(|takes| takes.play.as_ref());
        let problem = play.map_or(&problem, |play| &play.problem);
        let mut solved = without_movies(problem, router.route(problem)?);
        if let Some(play) = play {
            (solved.solution, solved.fetched) = (play.solution.clone(), play.fetched.clone());
            solved.play_bound.clone_from(&play.bound);
        }
        if found.is_none() {
            on_route(&solved);
        }
        solved.movies = start.zip(takes).map(|(start, takes)| self.movies(&start, &file, &takes)).transpose()?;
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
        self.folder().prepare(self.index_path())?;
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
            let result = level.and_then(|level| self.solve_linked(level, Some(&set.links), &|_| ()));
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

    fn folder(&self) -> Folder<'_> {
        Folder { job: self.job, path: self.settings.out.as_deref() }
    }

    fn prepare_folder(&self) -> Result<()> {
        Ok(self
            .settings
            .out
            .iter()
            .filter(|_| !self.settings.no_replay)
            .try_for_each(|out| output::prepare_folder(out))?)
    }
}
