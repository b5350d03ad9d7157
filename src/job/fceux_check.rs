//! FCEUX's check of the movies that a job makes.

use super::{Activity, Error, Job, Result};
use crate::game::rom::Rom;
use crate::movie::Movie;
use crate::replay::{Fceux, FceuxError, Replay};

/// Where FCEUX comes unasked, its absence is nothing and its failure is only a warning.
pub struct FceuxCheck<'a> {
    job: &'a Job,
    fceux: Option<Fceux>,
    is_required: bool,
    /// The power-on offset.
    pub measured: Option<i8>,
}

impl<'a> FceuxCheck<'a> {
    /// With no word on whether it `is_wanted`, it is used if it is installed.
    pub fn new(job: &'a Job, is_wanted: Option<bool>) -> Result<Self> {
        let (fceux, is_required) = (Fceux::find().filter(|_| is_wanted != Some(false)), is_wanted == Some(true));
        if is_required && fceux.is_none() {
            Err(FceuxError::NotInstalled.into())
        } else {
            Ok(Self { job, fceux, is_required, measured: None })
        }
    }

    /// Measures the offset with the settings of `movie`, unless a savestate leaves none. If FCEUX does not run, it takes no further part.
    pub fn measure(&mut self, rom: &Rom, movie: Option<&Movie>) -> Result<()> {
        if movie.is_some_and(|movie| movie.savestate.is_some()) {
            return Ok(());
        }
        let _busy = self.takes_part().then(|| self.job.begin(Activity::MeasuringOffset));
        let measured = self.ask(|fceux| fceux.offset(rom, movie)).map_err(Error::about("--fceux"))?;
        self.fceux.take_if(|_| measured.is_none());
        self.measured = measured.flatten();
        Ok(())
    }

    pub fn takes_part(&self) -> bool {
        self.fceux.is_some()
    }

    pub fn replay(&self, rom: &Rom, fm2: &[u8]) -> Result<Option<Replay>> {
        Ok(self.ask(|fceux| fceux.replay(rom, fm2))?)
    }

    fn ask<T>(&self, question: impl FnOnce(&Fceux) -> Result<T, FceuxError>) -> Result<Option<T>, FceuxError> {
        match self.fceux.as_ref().map(question).transpose() {
            Err(error) if !self.is_required => {
                self.job.warn(format_args!("{error}; going on without FCEUX"));
                Ok(None)
            }
            answer => answer,
        }
    }
}
