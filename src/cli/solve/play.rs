//! Playing the routes: drive each, write its movie, and replay what was written.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use image::RgbaImage;
use indicatif::ProgressBar;

use super::Args;
use super::setup::{OffsetSource, Setup};
use super::share::Share;
use super::stage::Stage;
use crate::cli::replayed::Replayed;
use crate::cli::terminal::{self, warn};
use crate::drive::{self, Account, Control, Difference, DriveOptions, Failure, Run, TightenOptions, Tightened};
use crate::emulator::{SCREEN_HEIGHT, SCREEN_WIDTH};
use crate::files;
use crate::game::rom::Rom;
use crate::picture::canvas::png;
use crate::record::MovieFiles;
use crate::replay::{Attempt, Replay, in_parallel};
use crate::rules::{PricedRoute, Problem, Route};
use crate::solve::Solution;

/// The routes of one level as they were played.
pub struct Play {
    pub rom: Rom,
    pub rom_path: PathBuf,
    pub offset_source: OffsetSource,
    pub nearest: Option<Played>,
    pub best: Played,
    /// What `--tighten` made of the best route, and how.
    pub tightened: Option<(Played, Account)>,
    /// Every file that was written.
    pub written: Vec<PathBuf>,
}

/// One route's movie, and what replays of its files showed.
#[derive(Clone)]
pub struct Played {
    pub fm2_path: PathBuf,
    pub bk2_path: PathBuf,
    pub files: MovieFiles,
    pub replayed: Replayed,
    pub is_ram_independent: bool,
    /// The steps as they were taken, which a surprise can change.
    pub route: Route,
    pub differences: Vec<Difference>,
    /// Why the driver gave up, and the screenshot of that moment.
    pub failure: Option<(String, PathBuf)>,
}

struct Player<'a> {
    args: &'a Args,
    setup: &'a Setup,
    stage: &'a Stage,
    problem: &'a Problem,
    stem: &'a str,
}

/// Proves before the search that the files can be written, and that none of them is an input.
pub fn check_outputs(args: &Args, stage: &Stage, stem: &str) -> anyhow::Result<()> {
    let names = ["nearest", "best"].into_iter().chain(args.play.tighten.then_some("tightened"));
    let movies = names.flat_map(|name| ["fm2", "bk2"].map(|ending| file(&args.out, stem, name, ending)));
    let cartridge = args.play.rom.is_none().then(|| stage.rom_path.clone());
    Ok(movies.chain(cartridge).try_for_each(|path| files::prepare_file(&path))?)
}

fn file(out: &Path, stem: &str, name: &str, ending: &str) -> PathBuf {
    out.join(format!("{stem}-{name}.{ending}"))
}

/// Plays nearest neighbour and the best route side by side. With no route there is nothing to play.
pub fn play(
    args: &Args,
    setup: &Setup,
    stage: Stage,
    (stem, problem, solution): (&str, &Problem, &Solution),
) -> anyhow::Result<Option<Play>> {
    let Some(best_route) = &solution.best else { return Ok(None) };
    let mut written = Vec::new();
    // A user's ROM is never copied.
    if args.play.rom.is_none() {
        files::write(&stage.rom_path, stage.recorder.rom.image())?;
        written.push(stage.rom_path.clone());
    }
    let player = Player { args, setup, stage: &stage, problem, stem };
    let nearest_route = solution.nearest.as_ref().filter(|_| stage.control.is_ok() && args.steps.is_none());
    let other_route = nearest_route.filter(|nearest| nearest.route != best_route.route);
    let routes: Vec<_> =
        [("best", best_route)].into_iter().chain(other_route.map(|route| ("nearest", route))).collect();
    let bar = Share::bar("Emulating", routes.len());
    let results = in_parallel(&routes, |&(name, route)| {
        let progress = Share::of(&bar);
        let run = player.drive(route, &progress);
        player.record(name, &run, &progress).map(|played| (played, run))
    });
    drop(bar);
    let mut results = results.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
    let (best, plain) = results.remove(0);
    let nearest = match results.pop() {
        Some((nearest, _)) => Some(nearest),
        // The same route gives the same bytes, which have been replayed already.
        None if nearest_route.is_some() && plain.is_ok() => {
            let [fm2_path, bk2_path] = player.write_movie("nearest", &best.files)?;
            Some(Played { fm2_path, bk2_path, ..best.clone() })
        }
        None => None,
    };
    let tightened = match (&stage.control, &plain) {
        (Ok(control), Ok(plain)) if args.play.tighten => Some(player.tighten(control, best_route, plain)?),
        _ => None,
    };

    let all = nearest.iter().chain([&best]).chain(tightened.iter().map(|tightened| &tightened.0));
    written.extend(all.flat_map(Played::paths).cloned());
    let Stage { recorder, rom_path, .. } = stage;
    Ok(Some(Play { rom: recorder.rom, rom_path, offset_source: setup.offset.1, nearest, best, tightened, written }))
}

impl Player<'_> {
    /// Ctrl-C does not stop this: it ends the search, and the files are still to be written.
    fn drive(&self, priced: &PricedRoute, progress: &Share) -> Result<Run, Box<Failure>> {
        let control = self.stage.control.as_ref().map_err(Clone::clone)?;
        drive::drive(control, self.problem, &priced.route, &DriveOptions::default(), &|done| {
            progress.reach_in_first_half(done);
        })
    }

    fn tighten(&self, control: &Control, best: &PricedRoute, plain: &Run) -> anyhow::Result<(Played, Account)> {
        let options = TightenOptions {
            margin_percent: self.args.play.tighten_margin,
            time_limit: self.args.play.tighten_time_limit,
            threads: self.args.search.threads.count(),
            stop: terminal::interrupt(),
        };
        let spinner = terminal::spinner("Tightening");
        let Tightened { run, account } = drive::tighten(control, self.problem, best, plain, &options, &|now| {
            spinner.set_message(format!(
                "{}: {} down to {}, {} frames emulated",
                now.stage, plain.clock, now.best, now.emulated
            ));
        });
        spinner.set_message("replaying the movie");
        Ok((self.record("tightened", &Ok(run), &Share::of(&ProgressBar::hidden()))?, account))
    }

    /// Writes a run's movie, or the movie so far and a screenshot, and replays it.
    fn record(&self, name: &str, run: &Result<Run, Box<Failure>>, progress: &Share) -> anyhow::Result<Played> {
        let (name, inputs, steps, differences) = match run {
            Ok(run) => (name.into(), &run.inputs, &run.steps, &run.differences),
            Err(failure) => (format!("{name}-failed"), &failure.inputs, &failure.steps, &failure.differences),
        };
        let recorder = &self.stage.recorder;
        let files = recorder.files(inputs, steps);
        let [fm2_path, bk2_path] = self.write_movie(&name, &files)?;
        let screenshot = file(&self.args.out, self.stem, &name, "png");
        if let Err(failure) = run {
            let screen = RgbaImage::from_raw(SCREEN_WIDTH, SCREEN_HEIGHT, failure.screen.clone());
            files::write(&screenshot, png(&screen.expect("a screenshot is one screen")))?;
        }

        let (frames, replayed) = (2 * (recorder.opening.frames.len() + inputs.len()), AtomicUsize::new(0));
        let confirmation = recorder.confirm(&files, &|| {
            progress.reach_in_second_half(replayed.fetch_add(1, Ordering::Relaxed), frames);
        });
        let fceux = if run.is_ok() { self.ask_fceux(&files)? } else { None };
        Ok(Played {
            fm2_path,
            bk2_path,
            files,
            replayed: Replayed { replay: self.with_own_phase(confirmation.replay), offset: recorder.offset, fceux },
            is_ram_independent: confirmation.is_ram_independent,
            route: Route(steps.iter().map(|timed| timed.step).collect()),
            differences: differences.clone(),
            failure: run.as_ref().err().map(|failure| (failure.to_string(), screenshot)),
        })
    }

    fn write_movie(&self, name: &str, movie: &MovieFiles) -> anyhow::Result<[PathBuf; 2]> {
        let paths = ["fm2", "bk2"].map(|ending| file(&self.args.out, self.stem, name, ending));
        files::write(&paths[0], &movie.fm2)?;
        files::write(&paths[1], &movie.bk2)?;
        Ok(paths)
    }

    fn ask_fceux(&self, files: &MovieFiles) -> anyhow::Result<Option<Replay>> {
        match self.setup.witness.as_ref().map(|fceux| fceux.replay(&self.stage.recorder.rom, &files.fm2)).transpose() {
            Err(error) if !self.args.play.fceux => {
                warn(format_args!("{error}; going on without FCEUX"));
                Ok(None)
            }
            answer => Ok(answer?),
        }
    }

    /// A phase that the opening movie cleared must not pass for the one that was to follow it.
    fn with_own_phase(&self, mut replay: Replay) -> Replay {
        let opening = self.setup.opening.as_ref().map_or(&[][..], |opening| &opening.attempts);
        if let Some(last) = opening.last().filter(|last| last.cleared && replay.attempts == opening) {
            replay.attempts.push(Attempt::unplayed(last.phase + 1, self.problem.start.grid.targets().len()));
        }
        replay
    }
}

impl Play {
    /// The movie that is the command's result.
    pub fn fastest(&self) -> &Played {
        self.tightened.as_ref().map_or(&self.best, |tightened| &tightened.0)
    }
}

impl Played {
    /// Its time, if it clears.
    pub fn frames(&self) -> Option<u32> {
        Some(&self.replayed.replay).filter(|replay| replay.is_cleared()).map(Replay::frames)
    }

    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.fm2_path, &self.bk2_path].into_iter().chain(self.failure.iter().map(|failure| &failure.1))
    }
}
