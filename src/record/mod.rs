//! From the driver's buttons to movie files, and the replay that confirms them.

mod subtitles;

use crate::drive::{self, DriveOptions, TimedStep};
use crate::game::practice::PracticeOptions;
use crate::game::rom::Rom;
use crate::level::{Level, Rules};
use crate::movie::{Buttons, Frame, InitialRam, Movie};
use crate::replay::{Label, Playback, PracticeLabel, Replay, in_parallel};
use crate::rules::{Problem, Route, RouteError};

/// Idle frames after the last input, so that an emulator whose frames end a little later still sees the phase cleared.
const TAIL_FRAMES: usize = 8;

/// A route played on the practice cartridge, as movie files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// The movie for FCEUX.
    pub fm2: String,
    /// The same movie for `BizHawk`.
    pub bk2: Vec<u8>,
    /// The practice cartridge with the level in it, as a `.nes` file. The movies play on this.
    pub cartridge: Vec<u8>,
    /// The time in frames, as a replay of `fm2` on a fresh emulator measured it. It is no time on the real game.
    pub frames: u32,
}

/// Why a route could not be recorded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The route does not clear the level under its rules.
    #[error(transparent)]
    Route(#[from] RouteError),
    /// The route could not be played on the cartridge; the text names the step.
    #[error("the practice cartridge did not play the route: {0}")]
    NotPlayed(String),
}

/// Plays a route on the practice cartridge, with no enemies, and returns its movie.
///
/// It emulates the run twice, to find the buttons and to confirm the file, which takes a few seconds.
///
/// # Errors
///
/// If the route is illegal or leaves a target standing, or the cartridge does not play it.
pub fn record(level: &Level, route: &Route) -> Result<Recording, RecordError> {
    let problem = Problem::new(level);
    problem.check(route)?;
    let options = PracticeOptions { golden: level.rules() == Rules::Golden, ..PracticeOptions::default() };
    let recorder = Recorder::new(Rom::practice(level, options), "practice", Some(level));
    let run = drive::take_control(recorder.rom.power_on(Recorder::INITIAL_RAM), None)
        .and_then(|control| drive::drive(&control, &problem, route, &DriveOptions::default(), &|_| ()))
        .map_err(|failure| RecordError::NotPlayed(failure.to_string()))?;
    let MovieFiles { fm2, bk2 } = recorder.files(&run.inputs, &run.steps);
    let replay = Playback::new(&recorder.rom, &reread(fm2.as_bytes()), 0).play_out(&|| ()).result();
    if !replay.is_cleared() {
        return Err(RecordError::NotPlayed("a replay of the movie does not clear the level".into()));
    }
    Ok(Recording { fm2, bk2, cartridge: recorder.rom.image().into(), frames: replay.frames() })
}

/// Makes the movies for one cartridge.
pub struct Recorder {
    pub rom: Rom,
    rom_name: String,
    practice: Option<PracticeLabel>,
    /// What is played before the driver's buttons, in step with the emulator here.
    pub opening: Movie,
    /// The lines by which the FM2 file runs behind the emulator here.
    pub offset: i8,
    /// The same for the BK2 file. Only an opening that was made in `BizHawk` can show it.
    pub bk2_offset: i8,
}

/// One movie in both formats.
#[derive(Clone)]
pub struct MovieFiles {
    pub fm2: String,
    pub bk2: Vec<u8>,
}

/// What replays of a movie's files showed.
pub struct Confirmation {
    /// Of the FM2 file, as it stands.
    pub replay: Replay,
    /// Whether the BK2 file does the same from other power-on RAM.
    pub is_ram_independent: bool,
}

impl Recorder {
    /// Both FCEUX and `BizHawk` start with this RAM unless told otherwise, so one run serves both.
    pub const INITIAL_RAM: InitialRam = InitialRam::Pattern;

    /// The movies carry `level` if that is all it takes to build `rom` again.
    pub fn new(rom: Rom, rom_name: &str, level: Option<&Level>) -> Self {
        let practice = level.zip(rom.practice_options()).map(|(level, options)| PracticeLabel::new(level, options));
        let practice = practice.filter(|label| label.rom().image() == rom.image());
        let opening = Movie { initial_ram: Self::INITIAL_RAM, ..Movie::default() };
        Self { rom, rom_name: rom_name.into(), practice, opening, offset: 0, bk2_offset: 0 }
    }

    pub fn files(&self, inputs: &[Buttons], steps: &[TimedStep]) -> MovieFiles {
        let mut movie =
            Movie { rom_name: self.rom_name.clone(), rom_hashes: self.rom.hashes(), ..self.opening.clone() };
        movie.subtitles.retain(|subtitle| subtitle.frame < movie.frames.len());
        movie.subtitles.extend(subtitles::of_steps(steps, movie.frames.len()));
        movie.frames.extend(inputs.iter().copied().map(Frame::from).chain([Frame::default(); TAIL_FRAMES]));
        if movie.comments_on("author").next().is_none() {
            movie.comments.insert(0, "author wreck".into());
        }
        let labelled = |offset: i8| {
            let mut movie = movie.shifted(offset);
            Label { offset: Some(offset), practice: self.practice.clone() }.write(&mut movie);
            movie
        };
        MovieFiles { fm2: labelled(self.offset).to_fm2(), bk2: labelled(self.bk2_offset).to_bk2() }
    }

    /// Reads both files back and plays each on a fresh emulator, calling `on_frame` after each frame of either.
    pub fn confirm(&self, files: &MovieFiles, on_frame: &(dyn Fn() + Sync)) -> Confirmation {
        let (fm2, mut bk2) = (reread(files.fm2.as_bytes()), reread(&files.bk2));
        bk2.initial_ram = if fm2.initial_ram == InitialRam::Zeros { InitialRam::Pattern } else { InitialRam::Zeros };
        let mut replays = in_parallel(&[(fm2, self.offset), (bk2, self.bk2_offset)], |(movie, offset)| {
            Playback::new(&self.rom, movie, *offset).play_out(on_frame).result()
        });
        Confirmation { is_ram_independent: replays[0].agrees_with(&replays[1]), replay: replays.swap_remove(0) }
    }
}

fn reread(file: &[u8]) -> Movie {
    Movie::parse(file).expect("a movie that was just written can be read")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::random::from_bottom_rows;

    #[test]
    fn a_recording_holds_all_that_it_takes_to_replay_it() {
        let level = from_bottom_rows(Rules::Golden, &["M_3_________"]);
        let recording = record(&level, &"RRS".parse().unwrap()).unwrap();
        let movie = Movie::parse(&recording.bk2).unwrap();
        let label = Label::read(&movie).unwrap().practice.unwrap();
        let rom = label.rom();
        assert!(label.options.golden && rom.image() == recording.cartridge);
        let replay = Playback::new(&rom, &movie, 0).play_out(&|| ()).result();
        assert_eq!((replay.is_cleared(), replay.frames(), replay.run_on), (true, recording.frames, 0));
        let shown: Vec<_> = movie.subtitles.iter().map(|subtitle| subtitle.text.as_str()).collect();
        assert_eq!(shown, ["1/3 right x2", "3/3 swing"]);
    }

    #[test]
    fn a_route_that_does_not_clear_is_not_recorded() {
        let level = from_bottom_rows(Rules::Full, &["M_3_________"]);
        let error = record(&level, &"RRS".parse().unwrap()).unwrap_err();
        assert!(matches!(error, RecordError::Route(RouteError::Unfinished { .. })));
    }
}
