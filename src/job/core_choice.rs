//! The search core is used until it parts from the reference core. The work is then redone on that.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Error, Job, Result};
use crate::console::{Console, Core, Parting, RAM_BYTES, SearchCore, Timing, Unmodelled, lockstep};
use crate::game::Game;
use crate::game::rom::Rom;
use crate::movie::{Buttons, Frame, InitialState, Switch};

/// Hands out consoles, and collects the first sign that the search core has gone wrong.
pub struct CoreChoice {
    is_search: AtomicBool,
    parting: Arc<OnceLock<Parting>>,
    frames: Arc<AtomicU64>,
    /// Tests put a fault into the search core with this.
    #[cfg(test)]
    pub sabotage: fn(Box<dyn Console>) -> Box<dyn Console>,
}

impl CoreChoice {
    pub fn new(core: Core) -> Self {
        Self {
            is_search: AtomicBool::new(core == Core::Search),
            parting: Arc::default(),
            frames: Arc::default(),
            #[cfg(test)]
            sabotage: |console| console,
        }
    }

    pub fn core(&self) -> Core {
        if self.is_search.load(Ordering::Relaxed) { Core::Search } else { Core::Reference }
    }

    /// The frames that the search core has run on all consoles so far.
    pub fn emulated_frames(&self) -> u64 {
        self.frames.load(Ordering::Relaxed)
    }

    /// Whether work that is under way will have to be done again.
    pub fn has_just_parted(&self) -> bool {
        self.core() == Core::Search && self.parting.get().is_some()
    }

    /// The reference core has only the hardware's timing.
    pub fn start<'a>(&self, rom: &Rom, state: impl Into<InitialState<'a>>, timing: Timing) -> Game {
        let state = state.into();
        let Some(core) = (self.core() == Core::Search).then(|| rom.on_search_core(state, timing)).flatten() else {
            return rom.game(rom.on_reference(state).snapshot(), state);
        };
        let console: Box<dyn Console> =
            Box::new(Reporting { core, parting: Arc::clone(&self.parting), frames: Arc::clone(&self.frames) });
        #[cfg(test)]
        let console = (self.sabotage)(console);
        rom.game(console, state)
    }

    /// Holds the search core to a `reference` core that has played `frames`.
    ///
    /// # Errors
    ///
    /// If they have parted, now or before, so that there is no point in going on.
    pub fn verify(&self, rom: &Rom, state: InitialState, frames: &[Frame], reference: &dyn Console) -> Result<()> {
        // From a savestate the two never run with the same timing.
        let (Core::Search, InitialState::Ram(initial_ram)) = (self.core(), state) else { return Ok(()) };
        let search = self.start(rom, initial_ram, Timing::Hardware);
        if let Some(at_end) =
            Parting::between(frames.len(), search.clone().after(frames).console.ram(), reference.ram())
        {
            let first =
                || lockstep(&mut search.console.clone(), &mut rom.power_on(initial_ram), frames.iter().copied());
            self.parting.get_or_init(|| first().parting.unwrap_or(at_end));
        }
        self.parting.get().map_or(Ok(()), |parting| Err(Error::Invalid(parting.to_string())))
    }
}

impl Job {
    /// Does `work`. If the search core goes wrong in it, its result is dropped and it is done again without that core.
    pub(super) fn on_sound_core<T>(&self, cores: &CoreChoice, mut work: impl FnMut() -> T) -> T {
        let result = work();
        let Some(parting) = cores.parting.get().filter(|_| cores.is_search.swap(false, Ordering::Relaxed)) else {
            return result;
        };
        self.warn(format_args!("{parting}. The work is redone on tetanes-core, which is slower."));
        work()
    }
}

/// The search core, reporting a refusal on any snapshot: a search drops most of them unseen.
#[derive(Clone)]
struct Reporting {
    core: SearchCore,
    parting: Arc<OnceLock<Parting>>,
    frames: Arc<AtomicU64>,
}

impl Console for Reporting {
    fn run_frame(&mut self, buttons: Buttons) {
        self.core.run_frame(buttons);
        self.frames.fetch_add(1, Ordering::Relaxed);
        if let Some(feature) = self.core.refusal() {
            self.parting.get_or_init(|| Parting::Refusal(feature));
        }
    }

    fn switch(&mut self, switch: Switch) {
        self.core.switch(switch);
    }

    fn ram(&self) -> &[u8; RAM_BYTES] {
        self.core.ram()
    }

    fn poke(&mut self, address: usize, value: u8) {
        self.core.poke(address, value);
    }

    fn snapshot(&self) -> Box<dyn Console> {
        Box::new(self.clone())
    }

    fn refusal(&self) -> Option<Unmodelled> {
        self.core.refusal()
    }

    fn work(&self) -> u64 {
        self.core.work()
    }

    fn state_hash(&self) -> u64 {
        self.core.state_hash()
    }
}
