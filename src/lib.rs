//! A route optimizer for the NES game Wrecking Crew.
//!
//! Parse a [`Level`], [`solve()`] it, and [`record()`] the route as an input movie for the practice cartridge, which is
//! this project's own stand-in for the game.
//!
//! ```
//! use wreck::{Level, SolveOptions, Verdict};
//!
//! let level: Level = "
//!     ............
//!     ............
//!     ............
//!     ............
//!     ............
//!     ..1_H_2.....
//!     ....H.......
//!     ____H_M__1__"
//!     .parse()?;
//!
//! let solution = wreck::solve(&level, &SolveOptions::default());
//! assert_eq!(solution.verdict, Verdict::Optimal);
//! let best = solution.best.expect("an optimal verdict comes with a route");
//! assert_eq!(wreck::check(&level, &best.route)?.frames, solution.lower_bound);
//!
//! let recording = wreck::record(&level, &best.route)?;
//! assert!(recording.fm2.starts_with("version 3"));
//! println!("{}: {} frames on the practice cartridge", best.route, recording.frames);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything else goes through a [`job::Job`]: files, a user's ROM, tightening, replays, pictures and reports. The
//! programs in `examples/` show it. The default feature `cli` is only for the `wreck` command.

mod anytime;
#[cfg(test)]
#[path = "../tests/support/assembling.rs"]
mod assembling;
mod calibrate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod coach;
// Public only for the benchmark of the cores.
#[doc(hidden)]
pub mod console;
pub mod cover;
mod game;
mod graph;
mod host;
pub mod job;
mod level;
mod movie;
#[cfg(test)]
#[path = "../tests/support/optional.rs"]
mod optional;
mod picture;
mod play;
mod replay;
mod rules;
mod solve;

pub use anytime::{Progress, Verdict};
pub use console::{Core, Lockstep, Parting, Timing, Unmodelled};
pub use game::practice::{Alteration, CartridgeVersion, PracticeOptions};
pub use game::rom::{Cartridge, Rom};
pub use game::{Attempt, seconds};
pub use host::Stop;
pub use host::files::{FileError, Limit};
pub use host::text::Fault;
pub use job::record::{RecordError, Recording, record};
pub use level::{BuiltIn, Cell, CostOverrides, Costs, Enemy, Grid, Level, Rules, Tile, Trick, Tricks};
pub use movie::{Buttons, Emulator, Frame, InitialRam, Movie, Origin, Subtitle, Switch};
pub use picture::views::GraphLayout;
pub use play::{Blame, Difference, FastestOrder, PlayProgress, TightenSummary};
pub use replay::{FceuxError, Replay};
pub use rules::{Hammer, PricedRoute, Route, RouteError};
pub use solve::{FatalStep, Method, Solution, SolveOptions, Stranding, Technique, TrickCost};

/// Searches for the fastest route through a level, until it is proved or a limit is reached.
#[must_use]
pub fn solve(level: &Level, options: &SolveOptions) -> Solution {
    solve_with_progress(level, options, |_| {})
}

/// As [`solve()`], calling `observer` from the search's threads whenever the best route or the bound improves.
pub fn solve_with_progress(level: &Level, options: &SolveOptions, observer: impl Fn(Progress) + Sync) -> Solution {
    let problem = rules::Problem::new(level);
    solve::for_level(level, &problem, options, solve::search(&problem, options, &|now| observer(now.progress)))
}

/// Prices a route under the level's rules and costs.
///
/// # Errors
///
/// If a step is illegal, or the route leaves a target standing.
pub fn check(level: &Level, route: &Route) -> Result<PricedRoute, RouteError> {
    rules::Problem::new(level).check(route)
}
