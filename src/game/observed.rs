//! A console together with its observer.

use std::ops::Deref;
use std::sync::Arc;

use super::observer::Observer;
use super::profile::Profile;
use super::ram::Ram;
use crate::console::Console;
use crate::movie::{Buttons, Frame};

/// A cartridge in a console, followed from power-on or a savestate. It has the fields of its [`Observer`], and a clone is a snapshot.
#[derive(Clone)]
pub struct Game<Emulator = Box<dyn Console>> {
    pub console: Emulator,
    pub profile: Arc<Profile>,
    observer: Observer,
}

impl<Emulator: Console> Game<Emulator> {
    /// In a console that has just been switched on.
    pub fn new(console: Emulator, profile: Arc<Profile>) -> Self {
        Self { console, profile, observer: Observer::default() }
    }

    /// With an observer that knows where the console is.
    pub(super) fn observed_by(self, observer: Observer) -> Self {
        Self { observer, ..self }
    }

    /// Runs one frame.
    pub fn play(&mut self, frame: impl Into<Frame>) {
        let frame = frame.into();
        self.console.play(frame);
        self.observer.observe(Ram { bytes: self.console.ram(), profile: &self.profile }, frame);
    }

    #[must_use]
    pub fn after<Input: Into<Frame> + Copy>(mut self, inputs: &[Input]) -> Self {
        for &input in inputs {
            self.play(input);
        }
        self
    }

    pub fn hold(&mut self, buttons: Buttons, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| self.play(buttons));
        self
    }

    /// Holds `buttons` until something `happens`, and returns the frames that it took if they are within `limit`.
    pub fn until(&mut self, buttons: Buttons, limit: usize, happens: impl Fn(&Self) -> bool) -> Option<usize> {
        (1..=limit).find(|_| happens(self.hold(buttons, 1)))
    }

    pub fn ram(&self) -> Ram<'_> {
        Ram { bytes: self.console.ram(), profile: &self.profile }
    }
}

impl<Emulator> Deref for Game<Emulator> {
    type Target = Observer;

    fn deref(&self) -> &Observer {
        &self.observer
    }
}
