//! Telling from RAM that a line of play has used a trick. A hit that the model forbids is caught where hits are read.

use super::line::Line;
use crate::level::{BOTTOM_ROW, Tile, Trick};
use crate::play::locator::Spot;

/// A player who has fallen this many pixels below a floor has gone through it.
const THROUGH: i16 = 4;

/// The trick of the frame that led from `before` to `line`.
pub fn used(before: Spot, line: &Line) -> Option<Trick> {
    let (cell, grid) = (line.spot.nearest_cell(), line.outlook.grid());
    let is_over_air = grid[cell] == Tile::Gap && cell.below().is_some_and(|below| grid[below] != Tile::Drum);
    let has_floor = grid[cell] != Tile::Gap && !grid[cell].is_ladder() && cell.row() < BOTTOM_ROW;
    if before.nearest_cell().column().abs_diff(cell.column()) > 1 {
        Some(Trick::Wrap)
    } else if line.swing_age == 0 && line.ram().has_golden_hammer() && (is_over_air || line.is_falling) {
        Some(Trick::AirWalk)
    } else {
        // Where only the foreman's knock leads on, it is no trick.
        let is_knocked = line.is_falling && has_floor && line.spot.below(cell) >= THROUGH;
        (is_knocked && !line.outlook.root.has_help).then_some(Trick::KnockDown)
    }
}
