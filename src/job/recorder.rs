//! From a run's buttons to movie files, and the replay that confirms them.

use std::ops::RangeInclusive;

use super::event::share;
use super::subtitles;
use super::trust::Trust;
use crate::console::{Core, ReferenceCore};
use crate::game::rom::Rom;
use crate::level::Level;
use crate::movie::{Buttons, Frame, InitialRam, Movie, Subtitle};
use crate::play::TimedStep;
use crate::replay::{Label, Playback, PracticeLabel, Replay};

/// Idle frames after the last input, so that an emulator whose frames end a little later still sees the phase cleared.
pub const TAIL_FRAMES: usize = 8;

/// Makes the movies for one cartridge.
pub struct Recorder {
    pub rom: Rom,
    rom_name: String,
    practice: Option<PracticeLabel>,
    /// The phases that the movies are to clear, if they are those of a run.
    pub run: Option<RangeInclusive<u16>>,
    /// What is played before a run's buttons, in step with the emulator here.
    pub opening: Movie,
    /// The lines by which the FM2 file runs behind the emulator here.
    pub offset: i8,
    /// The same for the BK2 file. Only an opening that was made in `BizHawk` can show it.
    pub bk2_offset: i8,
}

/// One movie in both formats.
pub struct MovieFiles {
    pub fm2: Vec<u8>,
    pub bk2: Vec<u8>,
}

/// What replays of a movie's files showed.
pub struct Confirmation {
    /// Of the FM2 file, as it stands.
    pub replay: Replay,
    /// Whether the BK2 file does the same from other power-on RAM.
    pub is_ram_independent: bool,
    /// The console after the last of the run's buttons.
    pub at_last_input: ReferenceCore,
}

impl Recorder {
    /// Both FCEUX and `BizHawk` start with this RAM unless told otherwise, so one run serves both.
    pub const INITIAL_RAM: InitialRam = InitialRam::Pattern;

    /// The movies carry `levels` if that is all it takes to build `rom` again.
    pub fn new(rom: Rom, rom_name: &str, levels: &[Level]) -> Self {
        let options = rom.practice_options().filter(|_| !levels.is_empty());
        let practice = options.map(|options| PracticeLabel { options, levels: levels.into() });
        let practice = practice.filter(|label| label.rom().image() == rom.image());
        Self {
            rom,
            rom_name: rom_name.into(),
            practice,
            run: None,
            opening: Self::no_opening(),
            offset: 0,
            bk2_offset: 0,
        }
    }

    pub fn no_opening() -> Movie {
        Movie { initial_ram: Self::INITIAL_RAM, ..Movie::default() }
    }

    pub fn files(&self, inputs: &[Buttons], steps: &[TimedStep]) -> MovieFiles {
        self.subtitled_files(inputs, subtitles::of_steps(steps, self.opening.frames.len()))
    }

    pub fn subtitled_files(&self, inputs: &[Buttons], subtitles: Vec<Subtitle>) -> MovieFiles {
        let mut movie = self.rom.adopt(&self.opening, &self.rom_name);
        // Where a movie of ours was cut short, the steps after the cut are not played.
        movie.subtitles.retain(|subtitle| subtitle.frame < movie.frames.len() || !subtitles::is_of_step(subtitle));
        movie.subtitles.extend(subtitles);
        movie.frames.extend(inputs.iter().copied().map(Frame::from).chain([Frame::default(); TAIL_FRAMES]));
        if movie.original.is_none() && movie.comments_on("author").next().is_none() {
            movie.comments.insert(0, "author wreck".into());
        }
        let labelled = |offset: i8| {
            let mut movie = movie.shifted(offset);
            Label { offset: Some(offset), run: self.run.clone(), practice: self.practice.clone() }.write(&mut movie);
            movie
        };
        MovieFiles { fm2: labelled(self.offset).to_fm2(), bk2: labelled(self.bk2_offset).to_bk2() }
    }

    /// The opening and then `inputs`, as the consoles here play them.
    pub fn after_opening(&self, inputs: &[Buttons]) -> Movie {
        let frames = self.opening.frames.iter().copied().chain(inputs.iter().copied().map(Frame::from)).collect();
        Movie { frames, initial_ram: self.opening.initial_ram, ..Movie::default() }
    }

    /// Reads the FM2 file back and plays it on a fresh reference core, telling `progress` the share that is done.
    ///
    /// The BK2 file, which has the same buttons, is played on the core of `trust`.
    pub fn confirm(&self, files: &MovieFiles, trust: &Trust, progress: &(dyn Fn(f64) + Sync)) -> Confirmation {
        let (fm2, mut bk2) = (reread(&files.fm2), reread(&files.bk2));
        bk2.initial_ram = if fm2.initial_ram == InitialRam::Zeros { InitialRam::Pattern } else { InitialRam::Zeros };
        let frames = fm2.shifted(-self.offset).frames.len();
        let playback = Playback::new(&self.rom, &fm2, self.offset).play_while(|played| {
            progress(share(played, frames));
            played + TAIL_FRAMES < frames
        });
        let (at_last_input, replay) = (playback.emulator.clone(), playback.play_while(|_| true).result());
        let replay = replay.of_run(self.run.clone());
        let agrees = |trust: &Trust| {
            let playback = Playback::on(trust.power_on(&self.rom, bk2.initial_ram), &bk2, self.bk2_offset);
            replay.agrees_with(&playback.play_while(|_| true).result())
        };
        let is_ram_independent =
            agrees(trust) || (trust.core() == Core::Search && agrees(&Trust::new(Core::Reference)));
        Confirmation { replay, is_ram_independent, at_last_input }
    }
}

fn reread(file: &[u8]) -> Movie {
    Movie::parse(file).expect("a movie that was just written can be read")
}
