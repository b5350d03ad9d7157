//! What a job tells its observer.

use std::fmt::Display;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::{Job, RomFile};
use crate::anytime::Progress;
use crate::play::PlayProgress;
use crate::rules::PricedRoute;

/// Something that happens during a job. Progress comes between `Began` and `Ended`, and activities do not overlap.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Work begins that may take a while.
    Began(Activity),
    /// This share of it is done, from 0 to 1.
    Advanced(f64),
    /// What it is busy with, in words.
    Doing(&'a str),
    /// A search has a better answer or bound.
    Searched(Progress),
    /// The route search has this better route. It follows its [`Searched`](Self::Searched).
    Routed(&'a PricedRoute),
    /// The movies of a level have been found, and are yet to be confirmed: the greedy player's if there is one, and the
    /// fastest. Each is its name and its BK2.
    Drafted(&'a [(&'static str, Vec<u8>)]),
    /// The search in play has come this far.
    Played(PlayProgress),
    /// The work that began is over.
    Ended,
    /// Something that the user may want to know.
    Note(&'a str),
    /// Something that may make the result other than the user expects.
    Warning(&'a str),
    /// This ROM is not the real game, so its times hold for it alone.
    OtherRom(&'a RomFile),
    /// A picture was written.
    Wrote(&'a Path),
    /// A job [with files](Job::with_files) in memory has made one that a later job can go on from.
    Stored {
        /// The name to give it then.
        path: &'a Path,
        /// Its bytes, which are text.
        contents: &'a [u8],
    },
    /// A file that was the user's, or better than the new one, has been copied before another took its name.
    Kept {
        /// Its name so far.
        file: &'a Path,
        /// Where it is now.
        copy: &'a Path,
    },
}

/// A stretch of work. It displays as its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named by its label")]
pub enum Activity {
    #[strum(to_string = "Measuring the power-on offset with FCEUX")]
    MeasuringOffset,
    #[strum(to_string = "Starting the phase")]
    StartingPhase,
    Calibrating,
    Searching,
    Playing,
    Tightening,
    Confirming,
    Replaying,
    Recording,
    Drawing,
    Importing,
    Examining,
    Running,
    Teaching,
}

/// An activity under way, in parts that threads work on side by side. It ends when dropped.
pub(super) struct Busy<'a> {
    job: &'a Job,
    shares: Mutex<Vec<f64>>,
}

impl Job {
    pub(super) fn emit(&self, event: Event<'_>) {
        (self.observer)(event);
    }

    pub(super) fn warn(&self, text: impl Display) {
        self.emit(Event::Warning(&text.to_string()));
    }

    pub(super) fn begin(&self, activity: Activity) -> Busy<'_> {
        self.begin_parts(activity, 1)
    }

    pub(super) fn begin_parts(&self, activity: Activity, parts: usize) -> Busy<'_> {
        self.emit(Event::Began(activity));
        Busy { job: self, shares: Mutex::new(vec![0.0; parts]) }
    }
}

impl Busy<'_> {
    /// Progress only moves forwards, though the work may back up.
    pub fn reach(&self, part: usize, share: f64) {
        let mut shares = self.shares.lock().unwrap_or_else(PoisonError::into_inner);
        shares[part] = share.clamp(shares[part], 1.0);
        self.job.emit(Event::Advanced(shares.iter().sum::<f64>() * self::share(1, shares.len())));
    }
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.job.emit(Event::Ended);
    }
}

#[expect(clippy::cast_precision_loss, reason = "a share of the work need not be exact")]
pub(super) fn share(done: usize, total: usize) -> f64 {
    done as f64 / total.max(1) as f64
}
