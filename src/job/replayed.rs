//! What a movie file did, and which emulators say so.

use crate::console::{Core, Timing};
use crate::movie::{Emulator, Origin};
use crate::replay::Replay;

/// What to tell the user of a movie that other power-on RAM puts out of step.
pub const DEPENDS_ON_RAM: &str = "the movie depends on the console's power-on RAM, so keep the setting that it states";

/// A movie file's replay here, and in FCEUX if that was run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replayed {
    /// What it did here.
    pub replay: Replay,
    /// The emulator that the file is for.
    pub emulator: Emulator,
    /// The core that showed that. It is the reference core wherever the hardware's timing gives the same result.
    pub core: Core,
    /// The timing that it was played with.
    pub timing: Timing,
    /// The file's power-on offset.
    pub offset: i8,
    /// The other offsets that were tried, none of which got further.
    pub other_offsets: Vec<(i8, Replay)>,
    /// In FCEUX.
    pub fceux: Option<Replay>,
}

impl Replayed {
    pub(super) fn new(replay: Replay, emulator: Emulator, core: Core, timing: Timing, offset: i8) -> Self {
        Self { replay, emulator, core, timing, offset, other_offsets: Vec::new(), fceux: None }
    }

    /// Whether FCEUX played it, and to another result.
    #[must_use]
    pub fn fceux_disagrees(&self) -> bool {
        self.fceux.as_ref().is_some_and(|theirs| !theirs.agrees_with(&self.replay))
    }

    /// That FCEUX disagrees about a new `movie`, and what may mend that.
    pub(crate) fn disagreement(&self, movie: &str) -> Option<String> {
        let cure = if self.replay.origin == Origin::PowerOn { "; try another --offset" } else { "" };
        self.fceux_disagrees().then(|| format!("{movie} plays differently in FCEUX{cure}"))
    }

    /// Whether it clears, on every emulator that played it.
    #[must_use]
    pub fn is_success(&self) -> bool {
        self.replay.is_cleared() && !self.fceux_disagrees()
    }

    /// The surest emulator that gave this result: `fceux`, `tetanes-core` or `search-core`. None if FCEUX gave another.
    #[must_use]
    pub fn confirmed_on(&self) -> Option<&'static str> {
        let here = if self.core == Core::Reference { "tetanes-core" } else { "search-core" };
        (!self.fceux_disagrees()).then_some(if self.fceux.is_some() { "fceux" } else { here })
    }

    /// Which emulators played it, as in "on tetanes-core only".
    #[must_use]
    pub fn emulators(&self) -> String {
        let here = match (self.core, self.timing) {
            (Core::Reference, _) => "tetanes-core",
            (Core::Search, Timing::Hardware) => "the search core",
            (Core::Search, Timing::Fceux) => "the search core with FCEUX's timing",
        };
        match &self.fceux {
            None => format!("on {here} only"),
            Some(theirs) if self.fceux_disagrees() => format!("on {here}, but FCEUX disagrees: {}", theirs.outcome()),
            Some(_) => format!("on {here} and on FCEUX, to the same time"),
        }
    }
}
