//! Both cores side by side on any NROM cartridge.

use std::path::Path;

use super::error::require;
use super::event::share;
use super::{Activity, Error, Job, Result};
use crate::console::{Lockstep, Parting, ReferenceCore, SearchCore, Timing, Unmodelled, lockstep, lockstep_with_trace};
use crate::game::rom::{Rom, SIGNATURE};
use crate::game::{Game, Stage};
use crate::host::files::{Limit, shown};
use crate::host::formats;
use crate::host::text::Fault;
use crate::movie::{Buttons, Frame, InitialRam, Movie};
use crate::replay::{Fceux, FceuxError};

const USUAL_FRAMES: usize = 3000;
/// Random buttons change once in so many frames, on average.
const HOLD_FRAMES: u8 = 8;
/// FCEUX writes its RAM to the disk, 2 KiB to a frame.
const MOST_TRACED_FRAMES: usize = 500_000;

/// How the two cores compared.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CoresCompared {
    /// The frames on which they agree, and their rates.
    pub lockstep: Lockstep,
    /// The frames in which the program did not read the pad, as the search core counted them.
    pub lag_frames: u32,
    /// The cartridge in words.
    pub cartridge: String,
    /// With FCEUX's, the other side was FCEUX and not the reference core.
    pub timing: Timing,
}

impl Job {
    /// The most frames that [`compare_cores`](Self::compare_cores) plays.
    pub const MOST_COMPARED_FRAMES: usize = 10_000_000;

    /// Plays a movie, or else seeded random buttons, on both cores, and compares all of RAM after every frame.
    ///
    /// `frames` cuts the movie short or lets the program run on after it. Without either it is 3,000.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, the ROM is none, or the job is cancelled. Another mapper is a refusal, and no error.
    pub fn compare_cores(&self, rom: &Path, movie: Option<&Path>, frames: Option<usize>) -> Result<CoresCompared> {
        self.compare_timing(rom, movie, frames, Timing::Hardware)
    }

    /// As [`compare_cores`](Self::compare_cores). With FCEUX's timing the search core is held to FCEUX itself.
    ///
    /// # Errors
    ///
    /// Also if FCEUX is needed and fails.
    pub fn compare_timing(
        &self,
        rom: &Path,
        movie: Option<&Path>,
        frames: Option<usize>,
        timing: Timing,
    ) -> Result<CoresCompared> {
        let most = if timing == Timing::Fceux { MOST_TRACED_FRAMES } else { Self::MOST_COMPARED_FRAMES };
        require!(frames.is_none_or(|frames| (1..=most).contains(&frames)), "--frames is not in 1..={most}");
        let (image, game) = self.read_any_rom(rom)?;
        let movie = movie.map(|path| self.parse_movie(path)).transpose()?;
        let frames = frames
            .or(movie.as_ref().map(|movie| movie.frames.len()).filter(|&frames| frames > 0))
            .unwrap_or(USUAL_FRAMES);
        let initial_ram = movie.as_ref().map_or(InitialRam::Pattern, |movie| movie.initial_ram);
        let savestate = movie.as_ref().and_then(|movie| movie.savestate.clone());
        require!(
            savestate.is_none() || timing == Timing::Fceux,
            "the search core loads a savestate only with FCEUX's timing\nhint: add --timing fceux"
        );
        let cartridge = game.as_ref().map_or_else(|| "not Wrecking Crew".into(), Rom::description);

        let search = savestate.as_ref().map_or_else(
            || SearchCore::with_timing(&image, initial_ram, timing),
            |state| SearchCore::from_savestate(&image, state),
        );
        let cores = search.and_then(|search| Ok((search, ReferenceCore::power_on(&image, initial_ram)?)));
        let (mut search, mut reference) = match cores {
            Ok(cores) => cores,
            Err(feature) => {
                let lockstep = Lockstep { parting: Some(Parting::Refusal(feature)), ..Lockstep::default() };
                return Ok(CoresCompared { lockstep, lag_frames: 0, cartridge, timing });
            }
        };
        let inputs: Box<dyn Iterator<Item = Frame>> = match movie {
            Some(movie) => Box::new(movie.frames.into_iter().chain(std::iter::repeat(Frame::default()))),
            None => Box::new(random_buttons(game.map(|rom| rom.start(initial_ram, timing)))),
        };
        let busy = self.begin(Activity::Replaying);
        let inputs = (0..frames).zip(inputs).map_while(|(played, frame)| {
            busy.reach(0, share(played, frames));
            (!self.stop.is_due()).then_some(frame)
        });
        let lockstep = if timing == Timing::Hardware {
            lockstep(&mut search, &mut reference, inputs)
        } else {
            let movie = Movie { frames: inputs.collect(), initial_ram, savestate, ..Movie::default() };
            let fceux = Fceux::find().ok_or(FceuxError::NotInstalled)?;
            lockstep_with_trace(&mut search, &movie.frames, fceux.trace(&image, &movie.to_fm2(), movie.frames.len())?)
        };
        self.unless_cancelled().map(|()| CoresCompared { lockstep, lag_frames: search.lag_frames(), cartridge, timing })
    }

    /// An iNES image, and the ROM if it is one of this game.
    fn read_any_rom(&self, path: &Path) -> Result<(Vec<u8>, Option<Rom>)> {
        let file = self.unpack_rom(path)?;
        if let Ok(rom) = Rom::parse(&file) {
            return Ok((rom.image().into(), Some(rom)));
        }
        if let Err(flaw @ Unmodelled::BrokenImage) = SearchCore::power_on(&file, InitialRam::Zeros) {
            let fault = formats::refuse(&file, Limit::ROM.kind).err().filter(|_| !file.starts_with(SIGNATURE));
            return Err(Error::about(shown(path))(fault.unwrap_or_else(|| Fault::new(format!("it has {flaw}")))));
        }
        Ok((file, None))
    }
}

/// Seeded random buttons. A console with this game in it tells when Start would pause, which would test and time nothing.
fn random_buttons(mut game: Option<Game>) -> impl Iterator<Item = Frame> {
    let (mut random, mut held) = (fastrand::Rng::with_seed(1), Buttons::NONE);
    std::iter::repeat_with(move || {
        if random.u8(..HOLD_FRAMES) == 0 {
            held = Buttons(random.u8(..));
        }
        if let Some(game) = &mut game {
            if game.stage != Stage::Outside {
                held.0 &= !(Buttons::START | Buttons::SELECT).0;
            }
            game.play(held);
        }
        held.into()
    })
}
