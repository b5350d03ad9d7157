//! A page for each level, and an index of them.

use std::path::{Path, PathBuf};

use super::Solver;
use super::solved::{Movies, Played, Solved};
use crate::host::files::{self, shown};
use crate::job::{OutputFile, Result};
use crate::movie::Movie;
use crate::picture::report::{
    self, EmulatedRun, EmulatorResults, IndexRow, LevelArguments, Link, ReportPage, SetLinks,
};
use crate::picture::screen::{self, Racer, ReplayedMovie};

const INDEX: &str = "index.html";

fn page_name(stem: &str) -> String {
    let page = format!("{stem}.html");
    if page.eq_ignore_ascii_case(INDEX) { format!("{stem}-report.html") } else { page }
}

fn race_name(stem: &str) -> String {
    format!("{stem}-race.gif")
}

/// The pages of several levels. Which page comes next is known only once a later level has turned out usable.
pub struct PageSet {
    pub rows: Vec<IndexRow>,
    /// For the page that is made next.
    pub links: SetLinks,
    /// The page made last, with the links that it has so far.
    latest: Option<(OutputFile, SetLinks)>,
}

impl Default for PageSet {
    fn default() -> Self {
        Self { rows: Vec::new(), links: SetLinks { index: INDEX, previous: None, next: None }, latest: None }
    }
}

impl Solver<'_> {
    fn output(&self, path: PathBuf, contents: impl Into<Vec<u8>>) -> Result<OutputFile> {
        let file = OutputFile::new(path, contents);
        self.folder().write([&file], &[]).map(|_| file)
    }

    /// Lists a level's result, and links the page before it to its page.
    pub(super) fn add_to_set(&self, set: &mut PageSet, path: &Path, result: &Result<Solved>) -> Result<()> {
        let Solved { file, solution, report, .. } = match result {
            Ok(solved) => solved,
            Err(error) => {
                set.rows.push(IndexRow::failed(&path.to_string_lossy(), &error.to_string()));
                return Ok(());
            }
        };
        let link = Link::new(file.level.name(), &page_name(&file.stem));
        set.rows.push(IndexRow::solved(link.clone(), &file.level, solution));
        let newest = report.clone().map(|page| (page, set.links.clone()));
        set.links.previous = Some(link.clone());
        if let Some((page, links)) = std::mem::replace(&mut set.latest, newest) {
            self.output(page.path, links.add_next(&String::from_utf8_lossy(&page.contents), link))?;
        }
        Ok(())
    }

    pub(super) fn report_paths(&self, stem: &str) -> impl Iterator<Item = PathBuf> {
        [page_name(stem), race_name(stem)]
            .into_iter()
            .filter(|_| self.settings.report)
            .map(|name| self.folder().join(&name))
    }

    pub(super) fn index_path(&self) -> Option<PathBuf> {
        self.settings.report.then(|| self.folder().join(INDEX))
    }

    pub(super) fn index(&self, rows: &[IndexRow]) -> Result<Option<OutputFile>> {
        self.index_path().map(|path| self.output(path, report::index(rows))).transpose()
    }

    /// Makes the page, and its race as a file of its own. `level_path` is that of the level file, if one was given.
    pub(super) fn add_report(
        &self,
        solved: &mut Solved,
        level_path: Option<&Path>,
        links: Option<&SetLinks>,
    ) -> Result<()> {
        let (race, emulated) = solved.movies.as_ref().map(|movies| self.emulated(solved, movies)).transpose()?.unzip();
        let Solved { file, problem, solution, trick_cost, movies, is_route_given, .. } = solved;
        let (name, is_route_given) = (file.level.name(), *is_route_given);
        if let Some((movies, race)) = movies.as_mut().zip(race) {
            movies.paths.push(self.output(self.folder().join(&race_name(&file.stem)), race)?.path);
        }
        let (arguments, trick_cost) = (self.arguments(level_path), trick_cost.as_ref());
        let page =
            ReportPage { name, problem, solution, trick_cost, is_route_given, emulated, arguments, links }.html();
        solved.report = Some(self.output(self.folder().join(&page_name(&file.stem)), page)?);
        Ok(())
    }

    /// How `wreck check` and `wreck solve` get to the same level. What came through a pipe cannot be named, nor
    /// what a fetch has left.
    fn arguments(&self, level_path: Option<&Path>) -> LevelArguments {
        if self.settings.fetch {
            return LevelArguments::default();
        }
        let word = |path: &Path| {
            let path = path.to_str().filter(|_| !files::is_standard_input(path))?;
            Some(if path.starts_with('-') { format!("./{path}") } else { path.into() })
        };
        let flag = |name: &str, value: Option<String>| [Some(name.to_owned()), value];
        let (level, opening) = (level_path.map(word), self.opening.as_ref());
        let version = Some(self.settings.cartridge_version).filter(|_| self.rom.is_none());
        // Of a movie that is given as a level, only the savestate is used.
        let is_level = opening.is_some_and(|it| !it.has_frames) && level.is_none() && self.rom_path.is_some();
        let solve = (level.clone().into_iter())
            .chain(self.rom_path.iter().flat_map(|path| flag("--rom", word(path))))
            .chain(self.settings.phase.iter().flat_map(|phase| flag("--phase", Some(phase.to_string()))))
            .chain(opening.iter().flat_map(|opening| flag("--from", word(&opening.path))).skip(is_level.into()))
            .chain(version.iter().flat_map(|version| flag("--cartridge-version", Some(version.to_string()))))
            .chain(self.settings.enemies.then(|| Some("--enemies".into())));
        let check = level.flatten().filter(|_| opening.is_none()).map(|level| vec![level]);
        LevelArguments { check, solve: solve.collect() }
    }

    /// The race as a GIF, and all that the page shows of the movies.
    fn emulated(&self, solved: &Solved, movies: &Movies) -> Result<(Vec<u8>, EmulatorResults)> {
        let solution = &solved.solution;
        // The slowest kind comes first. Each has the route that it follows.
        let runs = [
            movies.greedy().map(|greedy| (greedy, solution.greedy().map(|(_, route)| route))),
            Some(((report::route_name(solved.is_route_given), &movies.best), solution.best.as_ref())),
            movies.tightened.as_ref().map(|(played, _)| ((report::TIGHTENED, played), None)),
        ];
        let (runs, routes): (Vec<_>, Vec<_>) = runs.into_iter().flatten().unzip();
        let file = |path: &Path, contents: &[u8]| (shown(path.file_name().map_or(path, Path::new)), contents.to_vec());
        let offered = |output: &OutputFile| Some(file(output.made()?, &output.contents));
        let files = runs.iter().flat_map(|(_, played)| played.files()).filter_map(offered);
        // Only a cartridge that this run made goes into the page; a user's ROM is never copied.
        let cartridge = self.rom_path.is_none().then(|| file(&movies.rom_path, movies.rom.image()));
        let (gif, racers) = self.race(solved.file.level.name(), movies, &runs)?;
        let (downloads, splits) = (files.chain(cartridge).collect(), movies.splits.as_ref().and_then(offered));
        let runs = runs.into_iter().zip(routes).map(|((name, played), route)| EmulatedRun {
            name,
            frames: played.frames(),
            price_gap: route.and_then(|route| solved.price_gap(route, played)),
        });
        let (cartridge, runs) = (movies.rom.description(), runs.collect());
        Ok((gif, EmulatorResults { cartridge, runs, racers, downloads, splits }))
    }

    /// The first run against the last, or the only one alone. Only the hardware's timing has a screen, so BK2 files race.
    fn race(
        &self,
        title: &str,
        Movies { rom, .. }: &Movies,
        runs: &[(&str, &Played)],
    ) -> Result<(Vec<u8>, Vec<Racer>)> {
        let racers = runs.iter().take(1).chain(runs.iter().skip(1).next_back());
        let racers = racers.map(|&(name, played)| {
            let (file, replayed) =
                played.bk2_replayed.as_ref().map_or((&played.fm2, &played.replayed), |it| (&played.bk2, it));
            Movie::parse(&file.contents).map(|movie| (name, movie, replayed))
        });
        let racers: Vec<_> = racers.collect::<Result<_, _>>()?;
        let sources: Vec<_> = racers
            .iter()
            .map(|(name, movie, it)| ReplayedMovie { name, rom, movie, offset: it.offset, replay: &it.replay })
            .collect();
        Ok(self.job.recording(|progress| screen::race_with_racers(title, &sources, progress)))
    }
}
