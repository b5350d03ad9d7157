//! What a user may ask of solving.

use std::path::PathBuf;
use std::time::Duration;

use crate::console::Core;
use crate::game::level_table::PHASES;
use crate::game::practice::CartridgeVersion;
use crate::job::error::{check_offset, require};
use crate::job::{MovieFile, Result, RomFile};
use crate::level::{Hammer, Rules, Tricks};
use crate::rules::Route;
use crate::solve::SolveOptions;

/// How to solve and play. Start from [`SolveSettings::default`] and set fields.
///
/// By default the routes are played on the practice cartridge without enemies, and no file is written.
#[derive(Clone, Default)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag on the command line")]
pub struct SolveSettings {
    /// The search's limits. The job's own [`Stop`](crate::Stop) takes the place of the one in here.
    pub search: SolveOptions,
    /// The rules for a phase that is taken from a ROM, by default the [ROM's](crate::Rom::rules). A level has its own.
    pub rules: Option<Rules>,
    /// The hammer for such a phase. RAM has the last word, if the phase is started.
    pub hammer: Option<Hammer>,
    /// Take the golden hammer from the phase's prize bomb first, and solve what is then left.
    pub fetch: bool,
    /// Play this route, and search for none.
    pub route: Option<Route>,
    /// Search only among the routes that begin with these steps.
    pub begin: Route,
    /// The tricks that routes must do without.
    pub forbid: Tricks,
    /// Only search: play no route and make no movie.
    pub no_replay: bool,
    /// Play on this ROM, not on the practice cartridge.
    pub rom: Option<RomFile>,
    /// Solve this phase of the ROM, from 1 to 100.
    pub phase: Option<u8>,
    /// Play this movie first, on its own cartridge, and go on from where it ends.
    pub from: Option<MovieFile>,
    /// Switch the practice cartridge's enemies on.
    pub enemies: bool,
    /// The search on the console. It has the threads and the memory of the route search.
    pub play: PlayOptions,
    /// The version of the practice cartridge, where one is made; the newest by default.
    pub cartridge_version: CartridgeVersion,
    /// The core that looks for the buttons. The reference core confirms the movies either way.
    pub core: Core,
    /// Whether FCEUX confirms the movies too.
    pub fceux: FceuxUse,
    /// The frames by which FCEUX runs behind at power-on. By default it is measured, or else modelled.
    pub offset: Option<i8>,
    /// Write the movies, the practice cartridge and the report into this folder.
    pub out: Option<PathBuf>,
    /// Make an HTML page for each level.
    pub report: bool,
}

/// The search on the console, which finds a run where steering does not, and tightens it. Start from
/// [`PlayOptions::default`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Go on from the first run to a faster one.
    pub tighten: bool,
    /// Route and tighten as a [run](crate::job::RunSettings::effort) with this effort does, and so to the same time. It
    /// takes the place of the time limits.
    pub effort: Option<Duration>,
    /// Tightening is led to orders that cost up to this much more in the model than the best route; 5 by default.
    pub margin_percent: f64,
    /// When tightening stops with the fastest run so far; a minute by default. A shorter one also ends the search for a
    /// first run, which is otherwise as patient as that of a whole run.
    pub time_limit: Duration,
    /// The same in emulated frames. A search that ends by this, and not by the time, gives the same movie every time.
    pub frame_budget: Option<u64>,
    /// For the search's random choices.
    pub seed: u64,
}

impl PlayOptions {
    pub(super) const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self {
            tighten: false,
            effort: None,
            margin_percent: 5.0,
            time_limit: Self::USUAL_TIME_LIMIT,
            frame_budget: None,
            seed: 0,
        }
    }
}

/// When FCEUX is run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FceuxUse {
    /// For a user's ROM, if it is installed. Its failure is then only a warning.
    #[default]
    ForOwnRom,
    /// For every movie. Its absence or failure is an error.
    Always,
    /// For none.
    Never,
}

impl SolveSettings {
    pub(super) fn validate(&self) -> Result<()> {
        require!(self.search.threads > 0 && self.search.top > 0, "--threads and --top are at least 1");
        require!(self.route.is_none() || self.search.top == 1, "--steps does not go with --top");
        require!(self.route.is_none() || self.begin.steps().is_empty(), "--steps does not go with --begin");
        require!(self.phase.is_none_or(|phase| (1..=PHASES).contains(&phase)), "--phase is not in 1..={PHASES}");
        require!(self.phase.is_none() || self.rom.is_some() || self.from.is_some(), "--phase needs --rom or --from");
        let needs_replay = self.play.tighten || self.play.effort.is_some() || self.fceux == FceuxUse::Always;
        require!(!(self.no_replay && needs_replay), "--tighten, --effort and --fceux do not go with --no-replay");
        let is_own_route = self.route.is_some() || !self.begin.steps().is_empty();
        require!(
            !(self.fetch && (self.no_replay || is_own_route)),
            "--hammer fetch does not go with --no-replay, --steps or --begin: the console finds the way to the hammer"
        );
        let margin = self.play.margin_percent;
        require!((0.0..=100.0).contains(&margin), "--tighten-margin is a percentage from 0 to 100");
        check_offset(self.offset)
    }
}
