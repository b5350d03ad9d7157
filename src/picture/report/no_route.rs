//! The level with a ring around each tile that the reason for "no route" names.

use crate::level::Cells;
use crate::picture::art;
use crate::picture::canvas::palette::RED;
use crate::picture::canvas::{Legend, Picture, Svg};
use crate::picture::viewport::{Viewport, explain, explain_tiles};
use crate::rules::State;

/// None if no tile is named.
pub fn named_tiles(viewport: Viewport, start: &State, named: Cells) -> Option<(Picture, Legend)> {
    named.first()?;
    let (mut svg, mut legend) = (viewport.with_tiles(&start.grid), Legend::default());
    viewport.put(&mut svg, start.player, art::player);
    for cell in named {
        let place = format!("{},{}", cell.row(), cell.column());
        let mark = Svg::of(|svg| {
            viewport.put(svg, cell, art::ring);
            svg.badge(viewport.centre(cell), &place, 22.0, RED);
        });
        svg.group(format_args!("data-named=\"{place}\""), &mark);
    }
    explain(&mut legend, "named above, as row,column", art::ring);
    explain(&mut legend, "start", art::player);
    explain_tiles(&mut legend, &start.grid);
    Some((viewport.picture("The tiles that stand in the way of a route", &svg), legend))
}
