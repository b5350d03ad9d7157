//! The emulator's screen for a program that shows it as it runs: a movie to scrub through, or a phase to play.

use super::core_choice::CoreChoice;
use super::{Error, Film, Job, LivePlay, MovieFile, Result};
use crate::console::Core;
use crate::host::files::shown;
use crate::replay::Recorder;

impl Job {
    /// The film of a movie's last phase, emulated as far as its first frame.
    ///
    /// # Errors
    ///
    /// If it keeps in step only with FCEUX's timing, or the job is cancelled.
    pub fn film(&self, file: &MovieFile) -> Result<Film> {
        let replayed = self.play_movie(file, None, &CoreChoice::new(Core::Search), false)?;
        Ok(Film::new(&file.on_screen("", &replayed)?))
    }

    /// Hands the pad to a person, where a movie's first phase is about to start.
    ///
    /// # Errors
    ///
    /// If the movie starts none with the hardware's timing.
    pub fn take_over(&self, file: &MovieFile) -> Result<LivePlay> {
        let MovieFile { movie, rom, rom_path, label, path } = file;
        let name = rom_path.as_ref().and_then(|path| path.file_stem()).unwrap_or("practice".as_ref());
        let levels = label.practice.as_ref().map_or(&[][..], |practice| &practice.levels);
        let recorder = Recorder::new(rom.clone(), &name.to_string_lossy(), levels, 0);
        let play = LivePlay::new(recorder, &movie.shifted(-label.offset.unwrap_or(0)));
        play.ok_or_else(|| Error::Invalid(format!("{}: the movie starts no phase", shown(path))))
    }
}
