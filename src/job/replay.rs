//! Playing a movie, and filming it.

use std::path::{Path, PathBuf};

use super::core_choice::CoreChoice;
use super::error::{check_offset, require};
use super::{Activity, Event, Job, MovieFile, Replayed, Result};
use crate::console::{Console, Core, Timing};
use crate::host::files::shown;
use crate::movie::{Buttons, Format, Origin};
use crate::picture::canvas::PictureFormat;
use crate::picture::screen::{self, ReplayedMovie};
use crate::replay::{Fceux, FceuxError, Playback};

/// A trace is built in memory, 2 KiB to a frame.
const TRACE_LIMIT: usize = 100_000;

/// How to replay a movie. Start from [`ReplaySettings::default`] and set fields.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct ReplaySettings {
    /// The movie's line that is the hardware's first frame. By default an FM2 is played with FCEUX's timing, and a BK2
    /// as it states, else at the best of 0, 1 and -1.
    pub offset: Option<i8>,
    /// Play it on this core alone. What the search core shows is not confirmed.
    pub core: Option<Core>,
    /// Play it in FCEUX too, which must be installed.
    pub fceux: bool,
    /// Record the screen to this GIF.
    pub gif: Option<PathBuf>,
    /// Show this movie beside it in the GIF.
    pub race: Option<MovieFile>,
    /// Save one frame to this PNG.
    pub screenshot: Option<PathBuf>,
    /// That frame, counted from 1 at the movie's start; the last by default.
    pub frame: Option<usize>,
    /// Save the console's RAM after each of the movie's frames to this file.
    pub trace: Option<PathBuf>,
}

impl Job {
    /// Plays a movie from its start on a fresh console, and writes the pictures that are asked for.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, a picture cannot be written, FCEUX fails, or the job is cancelled.
    pub fn replay(&self, file: &MovieFile, settings: &ReplaySettings) -> Result<Replayed> {
        check_offset(settings.offset)?;
        settings.race.iter().chain([file]).try_for_each(MovieFile::require_frames)?;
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
        let fceux = settings.fceux.then(|| Fceux::find().ok_or(FceuxError::NotInstalled)).transpose()?;
        let cores = CoreChoice::new(settings.core.unwrap_or_default());
        let mut replayed = self.play_movie(file, settings.offset, &cores, settings.core.is_none())?;
        if let Some(fceux) = fceux {
            // An FM2 is tried as it stands; a BK2 has to be put in step with FCEUX first.
            let measured = if movie.format == Format::Bk2 { fceux.offset(rom, Some(movie))? } else { None };
            let fm2 =
                rom.adopt(movie, "game").shifted(measured.map_or(0, |it| it.saturating_sub(replayed.offset))).to_fm2();
            replayed.fceux = Some(fceux.replay(rom, &fm2)?.of_run(file.label.run.clone()));
        }
        self.take_pictures(file, &replayed, settings)?;
        if let Some(path) = &settings.trace {
            let playback = match replayed.core {
                Core::Reference => Playback::new(
                    file.game(&CoreChoice::new(Core::Reference), Timing::Hardware),
                    movie,
                    replayed.offset,
                ),
                Core::Search => Playback::new(file.game(&cores, replayed.timing), movie, replayed.first_line()),
            };
            // A movie of ours leaves out the idle frames before its last clear, which a trace is to show.
            self.write_trace(path, playback, if file.label.offset.is_some() { replayed.replay.run_on } else { 0 })?;
        }
        Ok(replayed)
    }

    fn take_pictures(&self, file: &MovieFile, replayed: &Replayed, settings: &ReplaySettings) -> Result<()> {
        let name = &file.name();
        if let Some(path) = &settings.screenshot {
            let source = file.on_screen(name, replayed)?;
            let (frame, last) = (settings.frame.unwrap_or(source.frames()), source.frames());
            require!((1..=last).contains(&frame), "--frame {frame}: {} ends at frame {last}", shown(&file.path));
            self.write_picture(path, &screen::screenshot(name, &source, frame))?;
        }
        let Some(path) = &settings.gif else { return Ok(()) };
        let source = file.on_screen(name, replayed)?;
        let Some(rival) = &settings.race else {
            return self.write_picture(path, &self.recording(|progress| screen::record(name, &source, progress)));
        };
        let (name, replayed) = (&rival.name(), &self.play_movie(rival, None, &CoreChoice::new(Core::Search), false)?);
        let sources = [source, rival.on_screen(name, replayed)?];
        self.write_picture(path, &self.recording(|progress| screen::race("A race", &sources, progress)))
    }

    fn write_trace(&self, path: &Path, mut playback: Playback, run_on: usize) -> Result<()> {
        let mut trace = Vec::new();
        while playback.advance().is_some() {
            self.unless_cancelled()?;
            trace.extend(playback.game.console.ram());
        }
        for _ in 0..run_on {
            trace.extend(playback.game.hold(Buttons::NONE, 1).console.ram());
        }
        self.write_picture(path, &trace)
    }

    pub(super) fn recording<T>(&self, record: impl FnOnce(&dyn Fn(f64)) -> T) -> T {
        let busy = self.begin(Activity::Recording);
        record(&|share| busy.reach(0, share))
    }

    fn write_picture(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write(path, bytes).inspect(|()| self.emit(Event::Wrote(path)))
    }
}

impl MovieFile {
    /// A savestate by itself is nothing to replay.
    pub(super) fn require_frames(&self) -> Result<()> {
        require!(
            self.movie.origin() == Origin::PowerOn || !self.movie.frames.is_empty(),
            "{}: this is a savestate, with no frames to play\nhint: `wreck solve --from` finds the best way on from it",
            shown(&self.path)
        );
        Ok(())
    }

    fn name(&self) -> String {
        shown(self.path.file_stem().map_or(&self.path, Path::new))
    }

    /// Only the reference core has a screen, so a movie from power-on must do the same with the hardware's timing.
    pub(super) fn on_screen<'a>(&'a self, name: &'a str, replayed: &'a Replayed) -> Result<ReplayedMovie<'a>> {
        let (Self { rom, movie, .. }, Replayed { replay, offset, .. }) = (self, replayed);
        let is_same = || {
            Playback::new(rom.start(movie.initial_ram, Timing::Hardware), movie, *offset).finish().agrees_with(replay)
        };
        require!(
            replayed.core == Core::Reference || movie.origin() == Origin::Savestate || is_same(),
            "{}: it keeps in step only with FCEUX's timing, and pictures are drawn with the hardware's\nhint: give the BK2 that was made with it, or record the screen in FCEUX",
            shown(&self.path)
        );
        Ok(ReplayedMovie { name, rom, movie, offset: *offset, replay })
    }
}
