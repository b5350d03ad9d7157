//! From runs to movies: each is replayed on the reference core, and then written.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use image::RgbaImage;

use super::phase::Start;
use super::runs::{Attempted, Runs};
use super::{Movies, OutputFile, Played, Solver};
use crate::console::{Console, Core, SCREEN_HEIGHT, SCREEN_WIDTH};
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::host::threads;
use crate::job::recorder::Recorder;
use crate::job::splits::{Segment, Splits};
use crate::job::{Activity, LevelFile, Replayed, Result};
use crate::picture::canvas::png;
use crate::play::Run;
use crate::replay::{Attempt, Replay};
use crate::rules::{Problem, Route};
use crate::solve::Solution;

struct Player<'a> {
    solver: &'a Solver<'a>,
    start: &'a Start,
    problem: &'a Problem,
    file: &'a LevelFile,
}

/// One replay to make.
enum Replaying<'a> {
    Movie(&'static str, Attempted),
    WithoutEnemies(&'a Rom, &'a Run),
}

impl Solver<'_> {
    /// The files that playing writes if all goes well.
    pub(super) fn movie_paths(&self, start: &Start, stem: &str) -> Vec<PathBuf> {
        let names = ["nearest", "best"].into_iter().chain(self.settings.play.tighten.then_some("tightened"));
        let movies = names.flat_map(|name| ["fm2", "bk2"].map(|ending| self.path(&format!("{stem}-{name}.{ending}"))));
        movies.chain([self.splits_path(stem)]).chain(self.rom_path.is_none().then(|| start.rom_path.clone())).collect()
    }

    fn splits_path(&self, stem: &str) -> PathBuf {
        self.path(&format!("{stem}.lss"))
    }

    /// None if the model has no route, and play finds no run either.
    pub(super) fn play(
        &self,
        mut start: Start,
        file: &LevelFile,
        problem: &Problem,
        solution: &Solution,
    ) -> Result<Option<Movies>> {
        let core = self.trust.core();
        self.job.trusting(&self.trust, || {
            if self.trust.core() != core {
                // A fetch has been held to the reference core already, and the problem is what it left.
                start.control = match start.control.clone() {
                    Ok(fetched) if self.settings.fetch => Ok(fetched.moved_to(self.console(&start.recorder.rom))),
                    _ => self.take_control(&start.recorder.rom, start.selected),
                };
            }
            let (runs, player) =
                (self.find_runs(&start, problem, solution), Player { solver: self, start: &start, problem, file });
            let has_nearest = self.settings.route.is_none() && solution.nearest.is_some();
            runs.map(|runs| player.movies(runs, has_nearest)).transpose()
        })
    }
}

impl Player<'_> {
    /// Confirms the runs side by side. `has_nearest` says that nearest neighbour gets files even if it is the best route.
    fn movies(&self, Runs { nearest, best, tightened, calm }: Runs, has_nearest: bool) -> Result<Movies> {
        let Self { solver, start, .. } = self;
        // A user's ROM is never copied.
        let cartridge =
            solver.rom_path.is_none().then(|| solver.output(start.rom_path.clone(), start.recorder.rom.image()));
        let cartridge = cartridge.transpose()?.map(|file| file.path);
        let (tightened, summary) = tightened.unzip();
        let fastest = tightened.as_ref().or(best.as_ref().ok());
        let segments = fastest.map(|run| Segment::of_phase(solver.console(&start.recorder.rom), &run.inputs));
        let replays = [
            nearest.map(|run| Replaying::Movie("nearest", run)),
            Some(Replaying::Movie("best", best)),
            tightened.map(|run| Replaying::Movie("tightened", Ok(run))),
            calm.as_ref().map(|(rom, run)| Replaying::WithoutEnemies(rom, run)),
        ];
        let replays: Vec<_> = replays.into_iter().flatten().enumerate().collect();
        let (busy, calm_frames) = (solver.job.begin_parts(Activity::Confirming, replays.len()), OnceLock::new());
        let confirmed = threads::map(replays.len(), &replays, |(part, replay)| match replay {
            Replaying::Movie(name, run) => {
                Some(self.record(name, run, &|share| busy.reach(*part, share)).map(|played| (*name, played)))
            }
            Replaying::WithoutEnemies(rom, run) => {
                let recorder = Recorder::new((*rom).clone(), "", &[]);
                let replay = recorder
                    .confirm(&recorder.files(&run.inputs, &[]), &solver.trust, &|share| busy.reach(*part, share))
                    .replay;
                calm_frames.get_or_init(|| replay.is_cleared().then(|| replay.frames()));
                None
            }
        });
        let mut confirmed = confirmed.into_iter().flatten().collect::<Result<HashMap<_, _>>>()?;
        let best = confirmed.remove("best").expect("the best route is always played");
        let nearest = match confirmed.remove("nearest") {
            // The same route gives the same bytes, which have been replayed already.
            None if has_nearest && best.failure.is_none() => Some(Played {
                fm2: self.output("nearest", "fm2", &best.fm2.contents)?,
                bk2: self.output("nearest", "bk2", &best.bk2.contents)?,
                ..best.clone()
            }),
            nearest => nearest,
        };
        let mut tightened = confirmed.remove("tightened").zip(summary);
        if let Some((_, summary)) = &mut tightened {
            summary.without_enemies = calm_frames.into_inner().flatten();
        }
        let all = nearest.iter().chain([&best]).chain(tightened.iter().map(|tightened| &tightened.0));
        let splits = segments.map(|it| Splits::new(&start.recorder.rom, self.file.level.name(), it).to_string());
        let splits = splits.map(|text| solver.output(solver.splits_path(&self.file.stem), text)).transpose()?;
        let movies = all.flat_map(Played::files).map(|file| file.path.clone());
        let paths = cartridge.into_iter().chain(movies).chain(splits.clone().map(|file| file.path)).collect();
        let (rom, rom_path, core) = (start.recorder.rom.clone(), start.rom_path.clone(), solver.trust.core());
        Ok(Movies { rom, rom_path, core, offset_source: solver.offset.1, nearest, best, tightened, splits, paths })
    }

    /// Replays a run's movie and writes it, or the movie so far and a screenshot.
    fn record(&self, name: &str, run: &Attempted, progress: &(dyn Fn(f64) + Sync)) -> Result<Played> {
        let (name, inputs, ram, steps, differences) = match run {
            Ok(run) => (name.into(), &run.inputs, run.console.ram(), &run.steps, &run.differences),
            Err(it) => (format!("{name}-failed"), &it.inputs, &it.ram, &it.steps, &it.differences),
        };
        let (recorder, trust) = (&self.start.recorder, &self.solver.trust);
        let files = recorder.files(inputs, steps);
        let confirmation = recorder.confirm(&files, trust, progress);
        trust.verify(
            &recorder.rom,
            &recorder.after_opening(inputs),
            Ram(ram),
            Ram(confirmation.at_last_input.ram()),
        )?;
        let (fm2, bk2) = (self.output(&name, "fm2", &files.fm2)?, self.output(&name, "bk2", &files.bk2)?);
        let failure = run.as_ref().err().map(|failure| {
            let screen = RgbaImage::from_raw(SCREEN_WIDTH, SCREEN_HEIGHT, confirmation.at_last_input.screenshot());
            self.output(&name, "png", &png(&screen.expect("a screenshot is one screen")))
                .map(|file| (failure.to_string(), file))
        });
        let fceux = run.is_ok().then(|| self.solver.witness.replay(&recorder.rom, &files.fm2));
        let (replay, fceux) = (self.with_own_phase(confirmation.replay), fceux.transpose()?.flatten());
        Ok(Played {
            fm2,
            bk2,
            replayed: Replayed {
                replay,
                core: Core::Reference,
                offset: recorder.offset,
                other_offsets: Vec::new(),
                fceux,
            },
            is_ram_independent: confirmation.is_ram_independent,
            route: Route(steps.iter().map(|timed| timed.step).collect()),
            differences: differences.clone(),
            failure: failure.transpose()?,
            console: run.is_ok().then(|| confirmation.at_last_input.snapshot()),
        })
    }

    fn output(&self, name: &str, ending: &str, contents: &[u8]) -> Result<OutputFile> {
        self.solver.output(self.solver.path(&format!("{}-{name}.{ending}", self.file.stem)), contents)
    }

    /// A phase that the opening movie cleared must not pass for the one that was to follow it.
    fn with_own_phase(&self, mut replay: Replay) -> Replay {
        let opening = self.solver.opening.as_ref().map_or(&[][..], |opening| &opening.attempts);
        if let Some(last) = opening.last().filter(|last| last.cleared && replay.attempts == opening) {
            replay.attempts.push(Attempt::unplayed(last.phase + 1, self.problem.start.grid.targets().len()));
        }
        replay
    }
}
