//! Playing a movie from power-on, and filming it.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::error::require;
use super::event::share;
use super::trust::Trust;
use super::{Activity, Event, Job, MovieFile, Result};
use crate::console::{Console, Core};
use crate::host::files::shown;
use crate::host::threads;
use crate::movie::Format;
use crate::picture::canvas::PictureFormat;
use crate::picture::screen::{self, ReplayedMovie};
use crate::replay::{Fceux, FceuxError, Playback, Replay, USUAL_OFFSETS};

/// A trace is built in memory, 2 KiB to a frame.
const TRACE_LIMIT: usize = 100_000;

/// How to replay a movie. Start from [`ReplaySettings::default`] and set fields.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct ReplaySettings {
    /// The movie's line that is the first frame here. By default as the movie states, else the best of 0, 1 and -1.
    pub offset: Option<i8>,
    /// Play it on this core, not on the reference core. What the search core shows is not confirmed.
    pub core: Option<Core>,
    /// Play it in FCEUX too, which must be installed.
    pub fceux: bool,
    /// Record the screen to this GIF.
    pub gif: Option<PathBuf>,
    /// Show this movie beside it in the GIF.
    pub race: Option<MovieFile>,
    /// Save one frame to this PNG.
    pub screenshot: Option<PathBuf>,
    /// That frame, counted from 1 at power-on; the last by default.
    pub frame: Option<usize>,
    /// Save the console's RAM after each of the movie's frames to this file.
    pub trace: Option<PathBuf>,
}

/// A movie file's replay here, and in FCEUX if that was run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replayed {
    /// What it did here.
    pub replay: Replay,
    /// The core that showed that.
    pub core: Core,
    /// The power-on offset that it was played at.
    pub offset: i8,
    /// The other offsets that were tried, none of which got further.
    pub other_offsets: Vec<(i8, Replay)>,
    /// In FCEUX.
    pub fceux: Option<Replay>,
}

impl Replayed {
    /// Whether FCEUX played it, and to another result.
    #[must_use]
    pub fn fceux_disagrees(&self) -> bool {
        self.fceux.as_ref().is_some_and(|theirs| !theirs.agrees_with(&self.replay))
    }

    /// Whether it clears, on every emulator that played it.
    #[must_use]
    pub fn is_success(&self) -> bool {
        self.replay.is_cleared() && !self.fceux_disagrees()
    }
}

impl Job {
    /// The power-on offsets that may be given.
    pub const OFFSETS: RangeInclusive<i8> = -9..=9;

    /// Plays a movie from power-on on a fresh console, and writes the pictures that are asked for.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, a picture cannot be written, FCEUX fails, or the job is cancelled.
    pub fn replay(&self, file: &MovieFile, settings: &ReplaySettings) -> Result<Replayed> {
        check_offset(settings.offset)?;
        for (path, option, format) in [
            (&settings.gif, "--gif", &[PictureFormat::Gif]),
            (&settings.screenshot, "--screenshot", &[PictureFormat::Png]),
        ] {
            if let Some(path) = path {
                self.prepare_picture(path, option, format)?;
            }
        }
        let MovieFile { movie, rom, .. } = file;
        require!(
            settings.trace.is_none() || movie.frames.len() <= TRACE_LIMIT,
            "--trace takes a movie of at most {TRACE_LIMIT} frames, and {} has {}",
            shown(&file.path),
            movie.frames.len()
        );
        let witness = settings.fceux.then(|| Fceux::find().ok_or(FceuxError::NotInstalled)).transpose()?;
        let needs_offset = movie.format == Format::Bk2 || (file.is_from_fceux() && settings.offset.is_none());
        let measured =
            witness.as_ref().filter(|_| needs_offset).map(|fceux| fceux.offset(rom, Some(movie))).transpose()?;
        let trust = Trust::new(settings.core.unwrap_or(Core::Reference));
        let judged = |replay: Replay| replay.of_run(file.label.run.clone());
        let mut replays = self.trusting(&trust, || {
            let playbacks =
                self.play_movie(file, settings.offset.or(measured.filter(|_| file.is_from_fceux())), &trust);
            playbacks
                .map(|them| threads::map(them.len(), &them, |playback| (playback.offset, judged(playback.result()))))
        })?;
        let (offset, replay) = replays.remove(0);

        // An FM2 is tried as it stands; a BK2 has to be put in step with FCEUX first.
        let shift =
            measured.filter(|_| movie.format == Format::Bk2).map_or(0, |measured| measured.saturating_sub(offset));
        let fceux =
            witness.map(|fceux| fceux.replay(rom, &rom.adopt(movie, "game").shifted(shift).to_fm2())).transpose()?;
        let fceux = fceux.map(judged);
        self.take_pictures(file, offset, &replay, settings)?;
        if let Some(path) = &settings.trace {
            self.write_trace(path, Playback::on(trust.power_on(rom, movie.initial_ram), movie, offset))?;
        }
        Ok(Replayed { replay, core: trust.core(), offset, other_offsets: replays, fceux })
    }

    /// Plays it at `offset`, or at the one that it states, or else at the usual ones; the one that got furthest first.
    pub(super) fn play_movie(
        &self,
        file: &MovieFile,
        offset: Option<i8>,
        trust: &Trust,
    ) -> Result<Vec<Playback<Box<dyn Console>>>> {
        let mut offsets = offset.or(file.label.offset).map_or(USUAL_OFFSETS.into(), |offset| vec![offset]);
        // Its emulator's own offset wins a tie.
        offsets.sort_by_key(|&offset| offset != file.movie.emulator().usual_offset());
        let parts: Vec<_> = offsets.into_iter().enumerate().collect();
        let busy = self.begin_parts(Activity::Replaying, parts.len());
        let mut playbacks = threads::map(parts.len(), &parts, |&(part, offset)| {
            Playback::on(trust.power_on(&file.rom, file.movie.initial_ram), &file.movie, offset).play_while(|played| {
                busy.reach(part, share(played, file.movie.frames.len()));
                !self.stop.is_due()
            })
        });
        playbacks.sort_by_key(|playback| Reverse(playback.merit()));
        self.unless_cancelled().map(|()| playbacks)
    }

    fn take_pictures(&self, file: &MovieFile, offset: i8, replay: &Replay, settings: &ReplaySettings) -> Result<()> {
        let name_of = |file: &MovieFile| shown(file.path.file_stem().map_or(&file.path, Path::new));
        let name = &name_of(file);
        let source = ReplayedMovie { name, rom: &file.rom, movie: &file.movie, offset, replay };
        if let Some(path) = &settings.screenshot {
            let (frame, last) = (settings.frame.unwrap_or(source.frames()), source.frames());
            require!((1..=last).contains(&frame), "--frame {frame}: {} ends at frame {last}", shown(&file.path));
            self.write_picture(path, &screen::screenshot(name, &source, frame))?;
        }
        let Some(path) = &settings.gif else { return Ok(()) };
        let Some(rival) = &settings.race else {
            return self.write_picture(path, &self.film(|progress| screen::record(name, &source, progress)));
        };
        let playback = self.play_movie(rival, None, &Trust::new(Core::Reference))?.swap_remove(0);
        let (name, replay) = (&name_of(rival), &playback.result());
        let sources =
            [source, ReplayedMovie { name, rom: &rival.rom, movie: &rival.movie, offset: playback.offset, replay }];
        self.write_picture(path, &self.film(|progress| screen::race("A race", &sources, progress)))
    }

    fn write_trace(&self, path: &Path, mut playback: Playback<Box<dyn Console>>) -> Result<()> {
        let mut trace = Vec::new();
        while playback.advance().is_some() {
            self.unless_cancelled()?;
            trace.extend(playback.emulator.ram());
        }
        self.write(path, trace).inspect(|()| self.emit(Event::Wrote(path)))
    }

    pub(super) fn film<T>(&self, film: impl FnOnce(&dyn Fn(f64)) -> T) -> T {
        let busy = self.begin(Activity::Recording);
        film(&|share| busy.reach(0, share))
    }

    fn write_picture(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write(path, bytes).inspect(|()| self.emit(Event::Wrote(path)))
    }
}

pub(super) fn check_offset(offset: Option<i8>) -> Result<()> {
    require!(offset.is_none_or(|offset| Job::OFFSETS.contains(&offset)), "--offset is not in {:?}", Job::OFFSETS);
    Ok(())
}
