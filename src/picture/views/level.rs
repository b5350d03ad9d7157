//! The tiles, the start and the enemies.

use crate::host::text::counted;
use crate::level::{Level, Tile};
use crate::picture::art;
use crate::picture::canvas::{Legend, Picture};
use crate::picture::viewport::{Viewport, explain, explain_tiles};

pub fn level(level: &Level) -> Picture {
    let viewport = Viewport::WHOLE;
    let mut svg = viewport.with_tiles(level.grid());
    let mut legend = Legend::default();
    explain(&mut legend, "start", art::player);
    explain_tiles(&mut legend, level.grid());
    viewport.figures(&mut svg, level, &mut legend);
    let count = |wanted: fn(Tile) -> bool, noun| counted(level.grid().cells_where(wanted).len(), noun);
    let walls = count(|tile| matches!(tile, Tile::Wall(_)), "wall");
    let ladders = count(|tile| tile == Tile::BreakableLadder, "tile");
    let subtitle = format!("To break: {walls} and {ladders} of breakable ladder. Column 15 joins column 0.");
    viewport.page(level.name(), "the level", subtitle, legend).picture(&svg)
}
