//! The views of `wreck draw`, a file each.

mod distances;
mod dot;
mod force;
mod graph;
mod level;
mod morph;
mod nearest;
mod route;
mod search;
mod stranding;
mod untangle;

pub use distances::distances;
pub use dot::dot;
pub use graph::{GraphLayout, GraphView};
pub use level::level;
pub use morph::morph;
pub use nearest::nearest;
pub use route::{RoutePanel, blast, blasts, compared, comparison, routes, verdict};
pub use search::search;

/// The most frames that an animation draws, which keeps it to a few seconds' work.
const MOST_FRAMES: usize = 240;
/// How long the last frame stays before an animation starts again, in hundredths of a second.
const LAST_FRAME: u16 = 300;
