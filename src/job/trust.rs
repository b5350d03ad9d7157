//! The search core is used until a cartridge gives cause to doubt it. The work is then redone on the reference core.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Error, Job, Result};
use crate::console::{Console, Core, Parting, RAM_BYTES, SearchCore, Unmodelled, lockstep};
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::movie::{Buttons, InitialRam, Movie, Switch};

/// Hands out consoles, and collects the first sign that the search core has gone wrong.
pub struct Trust {
    is_held: AtomicBool,
    doubt: Arc<OnceLock<Parting>>,
    /// Tests put a fault into the search core with this.
    #[cfg(test)]
    pub sabotage: fn(Box<dyn Console>) -> Box<dyn Console>,
}

impl Trust {
    pub fn new(core: Core) -> Self {
        Self {
            is_held: AtomicBool::new(core == Core::Search),
            doubt: Arc::default(),
            #[cfg(test)]
            sabotage: |console| console,
        }
    }

    pub fn core(&self) -> Core {
        if self.is_held.load(Ordering::Relaxed) { Core::Search } else { Core::Reference }
    }

    /// Why the search core was given up, or is about to be.
    pub fn doubt(&self) -> Option<Parting> {
        self.doubt.get().copied()
    }

    /// Whether work that is under way will have to be done again.
    pub fn is_in_new_doubt(&self) -> bool {
        self.core() == Core::Search && self.doubt().is_some()
    }

    pub fn power_on(&self, rom: &Rom, initial_ram: InitialRam) -> Box<dyn Console> {
        if self.core() == Core::Reference {
            return Box::new(rom.power_on(initial_ram));
        }
        let core = SearchCore::power_on(rom.image(), initial_ram).expect("the image is plain NROM");
        let console = Box::new(Watched { core, doubt: Arc::clone(&self.doubt) });
        #[cfg(test)]
        let console = (self.sabotage)(console);
        console
    }

    /// A console that has played `movie`, as `reference` has.
    pub fn after(&self, rom: &Rom, movie: &Movie, reference: &dyn Console) -> Box<dyn Console> {
        if self.core() == Core::Reference {
            return reference.snapshot();
        }
        let mut console = self.power_on(rom, movie.initial_ram);
        movie.frames.iter().for_each(|&frame| console.play(frame));
        console
    }

    /// Compares the RAM that `movie` led to on this trust's console with what it led to on the reference core.
    ///
    /// # Errors
    ///
    /// If the search core is in doubt, now or from before, so that there is no point in going on.
    pub fn verify(&self, rom: &Rom, movie: &Movie, searched: Ram, reference: Ram) -> Result<()> {
        if self.core() == Core::Reference {
            return Ok(());
        }
        if let (None, Some(at_end)) = (self.doubt(), Parting::between(movie.frames.len(), searched.0, reference.0)) {
            let (search, reference) =
                (&mut self.power_on(rom, movie.initial_ram), &mut rom.power_on(movie.initial_ram));
            let first = lockstep(search, reference, movie.frames.iter().copied()).parting;
            self.doubt.get_or_init(|| first.unwrap_or(at_end));
        }
        self.doubt().map_or(Ok(()), |doubt| Err(Error::Invalid(doubt.to_string())))
    }
}

impl Job {
    /// Does `work`. If that casts doubt on the search core, its result is dropped and it is done again without that core.
    pub(super) fn trusting<T>(&self, trust: &Trust, mut work: impl FnMut() -> T) -> T {
        let result = work();
        let Some(doubt) = trust.doubt().filter(|_| trust.is_held.swap(false, Ordering::Relaxed)) else { return result };
        self.warn(format_args!("{doubt}. The work is redone on tetanes-core, which is slower."));
        work()
    }
}

/// The search core, telling its trust of a refusal on any snapshot: a search drops most of them unseen.
#[derive(Clone)]
struct Watched {
    core: SearchCore,
    doubt: Arc<OnceLock<Parting>>,
}

impl Console for Watched {
    fn run_frame(&mut self, buttons: Buttons) {
        self.core.run_frame(buttons);
        if let Some(feature) = self.core.refusal() {
            self.doubt.get_or_init(|| Parting::Refusal(feature));
        }
    }

    fn switch(&mut self, switch: Switch) {
        self.core.switch(switch);
    }

    fn ram(&self) -> &[u8; RAM_BYTES] {
        self.core.ram()
    }

    fn snapshot(&self) -> Box<dyn Console> {
        Box::new(self.clone())
    }

    fn refusal(&self) -> Option<Unmodelled> {
        self.core.refusal()
    }
}
