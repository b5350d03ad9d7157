//! From takes to movies: all are confirmed, and then written together.

use std::path::PathBuf;

use image::RgbaImage;

use super::Solver;
use super::phase::Start;
use super::solved::{Movies, Played};
use super::takes::{Paired, Takes};
use crate::coach::stretches;
use crate::console::{SCREEN_HEIGHT, SCREEN_WIDTH, Timing};
use crate::game::{Attempt, Milestone, duration};
use crate::host::files::shown;
use crate::host::output::{Worth, fingerprint};
use crate::host::threads;
use crate::job::movie_maker::{Confirmed, Script};
use crate::job::{Activity, Event, LevelFile, OutputFile, Result};
use crate::movie::splits::Segment;
use crate::movie::{Buttons, Movie};
use crate::picture::canvas::png;
use crate::picture::report::{TIGHTENED, route_name};
use crate::play::{Take, TightenSummary};
use crate::replay::{RUN_ON_FRAMES, subtitles};
use crate::rules::Step;
use crate::solve::{BACKTRACKING, NEAREST};

const NAMES: [&str; 7] =
    ["nearest", "backtracking", "best", "tightened", "nearest-failed", "backtracking-failed", "best-failed"];

impl Solver<'_> {
    /// The movies that a level may have.
    pub(super) fn movie_paths(&self, stem: &str) -> Vec<PathBuf> {
        NAMES.into_iter().flat_map(|name| ["fm2", "bk2"].map(|ending| self.movie_path(stem, name, ending))).collect()
    }

    fn movie_path(&self, stem: &str, name: &str, ending: &str) -> PathBuf {
        self.folder().join(&format!("{stem}-{name}.{ending}"))
    }

    pub(super) fn movies(&self, start: &Start, file: &LevelFile, takes: &Takes) -> Result<Movies> {
        let tightened = takes.tightened.as_ref().map(|paired| self.or_earlier(start, file, paired)).transpose()?;
        self.tell_of_drafts(start, takes, tightened.as_ref());
        let is_repeat = takes.greedy.as_ref().is_some_and(|greedy| greedy.take().inputs == takes.best.take().inputs);
        let all = [Some(&takes.best), takes.greedy.as_ref().filter(|_| !is_repeat), tightened.as_ref()];
        let busy = self.job.begin_parts(Activity::Confirming, all.iter().flatten().count());
        let confirmed = threads::map(all.len(), all.into_iter().flatten().enumerate(), |(part, paired)| {
            let (maker, first) = (&start.maker, start.maker.first_timing());
            let script = |take: &Take, timing| {
                let name = |_| file.level.name().into();
                let markers = self.opening.as_ref().map(|_| subtitles::markers(maker.game(timing), &take.inputs, name));
                Script {
                    inputs: take.inputs.clone(),
                    subtitles: [markers.unwrap_or_default(), subtitles::of_steps(&take.steps, 0)].concat(),
                }
            };
            let other = paired.other.as_ref().zip(maker.other_timing(first)).map(|(take, timing)| script(take, timing));
            maker.confirm(first, &script(paired.take(), first), other.as_ref(), None, &|share| {
                busy.reach(part, share);
            })
        });
        drop(busy);
        let confirmed = confirmed.into_iter().collect::<Result<Vec<_>>>()?;
        let played = |name, paired, index: usize| self.played(start, file, name, paired, &confirmed[index]);
        let best = played("best", &takes.best, 0);
        let greedy = |name| takes.greedy.as_ref().map(|it| played(name, it, usize::from(!is_repeat)));
        let (nearest, backtracking) =
            if takes.is_stranded() { (None, greedy("backtracking")) } else { (greedy("nearest"), None) };
        let lacks_file = best.fm2.made().is_none() || (best.bk2.made().is_none() && start.maker.makes_bk2());
        if best.failure.is_none() && lacks_file {
            let format = if best.fm2.made().is_none() { "FM2" } else { "BK2" };
            self.job.warn(format_args!(
                "there is no {format}: with its emulator's timing the opening goes otherwise, or no clear was found"
            ));
        }

        let fastest = tightened.as_ref().unwrap_or(&takes.best).first.as_ref().ok();
        let summary =
            takes.play.as_ref().and_then(|play| play.tightened.clone()).zip(fastest).map(|((_, summary), take)| {
                TightenSummary { without_enemies: takes.calm_frames, tightened_frames: take.clock(), ..summary }
            });
        let tightened = tightened.as_ref().map(|it| played("tightened", it, confirmed.len() - 1)).zip(summary);
        let (rom, folder) = (&start.maker.recorder.rom, self.folder());
        let splits = fastest.map(|take| {
            let segment = |(name, frames): (String, u32)| Segment {
                name,
                real_time: duration(frames as usize),
                game_time: duration(frames as usize),
            };
            let stretches = stretches(start.maker.game(start.maker.first_timing()), &take.inputs);
            folder.splits(&file.stem, rom, file.level.name(), stretches.into_iter().map(segment).collect())
        });
        let (splits, all) = (
            splits.transpose()?,
            nearest.iter().chain(&backtracking).chain([&best]).chain(tightened.iter().map(|it| &it.0)),
        );
        let paths = folder.write(
            start.cartridge.iter().chain(all.flat_map(Played::files)).chain(&splits),
            &self.movie_paths(&file.stem),
        )?;
        let (rom_path, offset_source) = (start.rom_path.clone(), start.maker.offset_source);
        Ok(Movies {
            rom: rom.clone(),
            rom_path,
            core: self.emulators.cores.core(),
            offset_source,
            nearest,
            backtracking,
            best,
            tightened,
            splits,
            paths,
        })
    }

    /// Confirming takes far longer than finding, so whoever shows the movies need not wait for it.
    fn tell_of_drafts(&self, Start { maker, .. }: &Start, takes: &Takes, tightened: Option<&Paired>) {
        let greedy = takes.greedy.as_ref().map(|it| (if takes.is_stranded() { BACKTRACKING } else { NEAREST }, it));
        let best = (route_name(self.settings.route.is_some()), &takes.best);
        let draft = |(name, paired): (_, &Paired)| {
            let take = if maker.first_timing() == Timing::Hardware { paired.take() } else { paired.other.as_ref()? };
            maker.makes_bk2().then(|| (name, maker.recorder.bk2(&take.inputs, &[])))
        };
        let fastest = tightened.map(|it| (TIGHTENED, it)).and_then(draft).or_else(|| draft(best));
        if let Some(fastest) = fastest {
            let drafts: Vec<_> = greedy.and_then(draft).into_iter().chain([fastest]).collect();
            self.job.emit(Event::Drafted(&drafts));
        }
    }

    fn played(&self, start: &Start, file: &LevelFile, name: &str, paired: &Paired, confirmed: &Confirmed) -> Played {
        let (take, name) = (paired.take(), if paired.first.is_ok() { name.into() } else { format!("{name}-failed") });
        // An attempt that failed is only there to be looked at, so any later one may replace it.
        let worth = if paired.first.is_ok() { self.worth(start, file, take) } else { Worth::default() };
        let output = |ending, contents: &[u8]| {
            OutputFile::new(self.movie_path(&file.stem, &name, ending), contents).worth(worth.clone())
        };
        let failure = paired.first.as_ref().err().map(|failure| {
            let screen = confirmed
                .console
                .as_ref()
                .and_then(|it| RgbaImage::from_raw(SCREEN_WIDTH, SCREEN_HEIGHT, it.screenshot()));
            (failure.to_string(), output("png", &screen.map(|screen| png(&screen)).unwrap_or_default()))
        });
        // A phase that the opening movie cleared must not pass for the one that was to follow it.
        let (mut replayed, opening) =
            (confirmed.replayed.clone(), self.opening.as_ref().map_or(&[][..], |it| &it.played.replay.attempts));
        if let Some(last) =
            opening.last().filter(|last| last.cleared && replayed.replay.attempts.len() == opening.len())
        {
            replayed.replay.attempts.push(Attempt::unplayed(last.phase + 1, file.level.grid().targets().len()));
        }
        // The other timing may have buttons of its own.
        let timed = [take].into_iter().chain(&paired.other).find(|take| take.clock() == replayed.replay.frames());
        Played {
            step_clocks: timed.map(step_clocks).unwrap_or_default(),
            fm2: output("fm2", &confirmed.fm2),
            bk2: output("bk2", &confirmed.bk2),
            replayed,
            bk2_replayed: confirmed.bk2_replayed.clone(),
            is_ram_independent: confirmed.is_ram_independent,
            route: take.route(),
            differences: take.differences.clone(),
            failure,
        }
    }

    /// Movies can be compared if they play the same phase after the same opening, and were asked the same.
    fn worth(&self, start: &Start, file: &LevelFile, take: &Take) -> Worth {
        let (settings, recorder) = (&self.settings, &start.maker.recorder);
        let asked = (
            start.selected,
            &recorder.opening.frames,
            recorder.offset,
            settings.fetch,
            &settings.begin,
            &settings.route,
        );
        let state = recorder.opening.savestate_id();
        let subject = fingerprint(format!("{} {} {asked:?}{state}", recorder.rom.md5(), file.level.rules_in_words()));
        Worth { subject, cost: (0, take.clock() as usize), settings: format!("{:?}", settings.play) }
    }

    /// Tightening by the clock does not find the same every time. If the same command once did better, that play stands.
    fn or_earlier(&self, start: &Start, file: &LevelFile, new: &Paired) -> Result<Paired> {
        let (maker, worth) = (&start.maker, self.worth(start, file, new.take()));
        let phase = new.take().game.attempt.phase;
        let read = |timing: Timing| {
            let (ending, offset) = if timing == maker.fm2_timing() {
                ("fm2", maker.recorder.offset)
            } else {
                ("bk2", maker.recorder.bk2_offset)
            };
            let is_better =
                |old: &Worth| old.subject == worth.subject && old.settings == worth.settings && old.cost < worth.cost;
            let old = self.folder().old_file(&self.movie_path(&file.stem, "tightened", ending))?;
            let old = old.filter(|old| old.is_ours && old.worth.as_ref().is_some_and(is_better));
            Result::<_>::Ok(
                old.and_then(|old| take_of(start, &Movie::parse(&old.contents).ok()?.shifted(-offset), timing, phase)),
            )
        };
        let Some(first) = read(maker.first_timing())? else { return Ok(new.clone()) };
        let name = shown(&self.movie_path(&file.stem, "tightened", "fm2"));
        self.job.emit(Event::Note(&format!(
            "{name} is faster than the {} frames found now, and stays.",
            new.take().clock()
        )));
        Ok(Paired {
            first: Ok(first),
            other: maker.other_timing(maker.first_timing()).map(read).transpose()?.flatten(),
        })
    }
}

/// Each step, with the phase's clock as it begins.
fn step_clocks(take: &Take) -> Vec<(Step, u32)> {
    let until_the_end = |frame| u32::try_from(take.inputs.len().saturating_sub(frame)).unwrap_or(u32::MAX);
    take.steps.iter().map(|timed| (timed.step, take.clock().saturating_sub(until_the_end(timed.frame)))).collect()
}

/// The buttons and the steps of a movie that was made from this start, if it clears `phase`.
fn take_of(start: &Start, movie: &Movie, timing: Timing, phase: u16) -> Option<Take> {
    let first = start.maker.recorder.opening.frames.len();
    let (mut game, mut inputs) = (start.maker.game(timing), Vec::new());
    let pressed = movie.frames.get(first..)?.iter().map(|frame| frame.buttons);
    let is_over = |buttons| {
        game.play(buttons);
        inputs.push(buttons);
        game.events.milestone == Some(Milestone::Cleared) && game.attempt.phase == phase
    };
    let clears = pressed.chain([Buttons::NONE; RUN_ON_FRAMES]).any(is_over);
    let steps = subtitles::timed_steps(&movie.subtitles, first..usize::MAX);
    clears.then_some(Take { game, inputs, steps, differences: Vec::new() })
}
