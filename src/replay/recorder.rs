//! From buttons to movie files.

use std::ops::RangeInclusive;

use super::label::{Label, PracticeLabel};
use super::subtitles;
use crate::game::rom::Rom;
use crate::level::Level;
use crate::movie::{Buttons, Frame, InitialRam, Movie, Subtitle};

/// Idle frames after the last input, so that an emulator whose frames end a little later still sees the phase cleared.
pub const TAIL_FRAMES: usize = 8;

/// Makes the movies for one cartridge.
#[derive(Clone)]
pub struct Recorder {
    pub rom: Rom,
    rom_name: String,
    practice: Option<PracticeLabel>,
    /// The phases that the movies are to clear, if they are those of a run.
    pub run: Option<RangeInclusive<u16>>,
    /// What is played before the buttons, in step with the hardware.
    pub opening: Movie,
    /// The lines by which the FM2 file runs behind the hardware.
    pub offset: i8,
    /// The same for the BK2 file. Only an opening that was made in `BizHawk` can show it.
    pub bk2_offset: i8,
    /// A movie that may be submitted has no tail, since it is timed to its last frame.
    pub is_for_submission: bool,
}

impl Recorder {
    /// The movies carry `levels` if that is all it takes to build `rom` again.
    pub fn new(rom: Rom, rom_name: &str, levels: &[Level], offset: i8) -> Self {
        let options = rom.practice_options().filter(|_| !levels.is_empty());
        let practice = options.map(|options| PracticeLabel { options, levels: levels.into() });
        let practice = practice.filter(|label| label.rom().image() == rom.image());
        // Both FCEUX and BizHawk start with this RAM unless told otherwise. Whichever of them is slower to start idles.
        let opening = Movie { initial_ram: InitialRam::Pattern, ..Movie::default() }.shifted((-offset).max(0));
        Self {
            rom,
            rom_name: rom_name.into(),
            practice,
            run: None,
            opening,
            offset,
            bk2_offset: 0,
            is_for_submission: false,
        }
    }

    pub fn fm2(&self, inputs: &[Buttons], subtitles: &[Subtitle]) -> Vec<u8> {
        self.movie(inputs, subtitles, self.offset).to_fm2()
    }

    pub fn bk2(&self, inputs: &[Buttons], subtitles: &[Subtitle]) -> Vec<u8> {
        self.movie(inputs, subtitles, self.bk2_offset).to_bk2()
    }

    /// The subtitles' frames count from the end of the opening.
    pub fn movie(&self, inputs: &[Buttons], added: &[Subtitle], offset: i8) -> Movie {
        let (mut movie, start) = (self.rom.adopt(&self.opening, &self.rom_name), self.opening.frames.len());
        // Where a movie of ours was cut short, the steps after the cut are not played.
        movie.subtitles.retain(|subtitle| subtitle.frame < start || subtitles::steps(subtitle).is_none());
        movie.subtitles.extend(added.iter().map(|subtitle| Subtitle::new(start + subtitle.frame, &subtitle.text)));
        movie.frames.extend(inputs.iter().copied().map(Frame::from));
        // No file is without frames, at any offset.
        let length = if self.is_for_submission {
            movie.frames.len().max(2 * TAIL_FRAMES)
        } else {
            movie.frames.len() + TAIL_FRAMES
        };
        movie.frames.resize(length, Frame::default());
        if movie.original.is_none() && movie.comments_on("author").next().is_none() {
            movie.comments.insert(0, "author wreck".into());
        }
        let mut movie = movie.shifted(offset);
        Label { offset: Some(offset), run: self.run.clone(), practice: self.practice.clone() }.write(&mut movie);
        movie
    }
}
