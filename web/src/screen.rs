//! The emulated screens: movies that race, and a person who plays beside the last of them.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};
use wreck::job::{Film, Job, LivePlay, MovieFile};
use wreck::{Attempt, Buttons};

use crate::Result;
use crate::files::{NamedFile, Shelf};

/// What one screen shows.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Shot {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pixels: Vec<u8>,
    buttons: u8,
    clock: u32,
    targets_left: u32,
    is_cleared: bool,
}

#[derive(Serialize, Tsify)]
pub struct Lineup {
    /// Each one's name, and the clock at his end.
    runners: Vec<(String, u32)>,
    cartridge: String,
}

/// Movies of one phase on one cartridge, the fastest last.
#[wasm_bindgen]
pub struct Race {
    films: Vec<(String, Film)>,
    fastest: MovieFile,
    /// It is kept, so that another go starts at once.
    start: Option<LivePlay>,
}

/// A person's go at the phase.
#[wasm_bindgen]
pub struct Go(LivePlay, Buttons);

impl Shot {
    fn new(pixels: Vec<u8>, buttons: Buttons, attempt: Attempt) -> Result<Ts<Self>> {
        let Attempt { frames: clock, targets_left, cleared: is_cleared, .. } = attempt;
        Ok(Self { pixels, buttons: buttons.0, clock, targets_left, is_cleared }.into_ts()?)
    }
}

#[wasm_bindgen]
impl Race {
    /// Each movie is named after its runner.
    #[wasm_bindgen(constructor)]
    pub fn new(movies: Vec<Ts<NamedFile>>, shelf: Ts<Shelf>) -> Result<Self> {
        let (shelf, mut films, mut last) = (shelf.to_rust()?, Vec::new(), None);
        let rom = shelf.rom()?;
        for movie in movies {
            let movie = movie.to_rust()?;
            let file = last.insert(shelf.movie(&movie, rom.as_ref(), false)?);
            films.push((movie.name, Job::default().film(file)?));
        }
        Ok(Self { films, fastest: last.ok_or_else(|| JsError::new("there is no movie to show"))?, start: None })
    }

    /// Who runs, and on what.
    pub fn lineup(&self) -> Result<Ts<Lineup>> {
        let runners = self.films.iter().map(|(name, film)| (name.clone(), film.frames())).collect();
        Ok(Lineup { runners, cartridge: self.fastest.rom.description() }.into_ts()?)
    }

    /// The clock that the films from the `first` on have all been emulated up to. None once they are whole.
    #[must_use]
    pub fn reached(&self, first: usize) -> Option<u32> {
        self.films.iter().skip(first).filter_map(|(_, film)| film.reached()).min()
    }

    /// Emulates one more frame of whichever of those is furthest behind.
    pub fn advance(&mut self, first: usize) {
        let open = self.films.iter_mut().skip(first).map(|(_, film)| film).filter(|film| film.reached().is_some());
        open.min_by_key(|film| film.reached()).into_iter().for_each(Film::advance);
    }

    /// One runner's screen at this clock.
    pub fn shot(&self, runner: usize, clock: u32) -> Result<Ts<Shot>> {
        let still = self.films[runner].1.still(clock);
        Shot::new(still.pixels, still.buttons, still.attempt)
    }

    /// Hands the pad over, where the fastest movie is about to start.
    pub fn go(&mut self) -> Result<Go> {
        let start = self.start.take().map_or_else(|| Job::default().take_over(&self.fastest), Ok)?;
        Ok(Go(self.start.insert(start).clone(), Buttons::NONE))
    }
}

#[wasm_bindgen]
impl Go {
    /// Runs a frame, and gives its sound.
    pub fn press(&mut self, buttons: u8) -> Vec<f32> {
        self.1 = Buttons(buttons);
        self.0.press(self.1);
        self.0.sound().into()
    }

    /// The latest frame.
    pub fn shot(&mut self) -> Result<Ts<Shot>> {
        Shot::new(self.0.screen().into(), self.1, self.0.attempt())
    }

    /// Whether the phase is cleared or given up, or the life is lost.
    #[must_use]
    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The movie of it so far.
    #[must_use]
    pub fn bk2(&self) -> Vec<u8> {
        self.0.bk2()
    }
}
