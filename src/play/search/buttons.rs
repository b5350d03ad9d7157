//! The buttons that are worth a try. It leaves out only those that have nothing to act on.

use super::context::{Context, HAMMER};
use super::line::Line;
use crate::level::{Cell, Tile};
use crate::movie::Buttons;

/// The golden hammer is tried on an enemy that is this near, in pixels.
const ENEMY_NEAR: u8 = 28;

/// Nearer than this, across and in height, an enemy may be worth a stop or a turn.
const ENEMY_ABOUT: (u8, u8) = (48, 40);

/// With `is_direct`, he neither stops nor turns on an open floor unless there is something to wait for.
pub fn worth_trying(line: &Line, frames: u8, is_direct: bool, context: &Context) -> Vec<Buttons> {
    let (ram, cell) = (line.ram(), line.place.nearest_cell());
    let heading = Buttons(line.held.0 & (Buttons::LEFT | Buttons::RIGHT).0);
    if line.swing_age().saturating_add(frames + 2) < context.swing_frames {
        return vec![heading];
    }
    // A tile that is changing may be anything.
    let is = |cell: Cell, wanted: fn(Tile) -> bool| ram.tile(cell).is_none_or(wanted);
    let near = |wanted: fn(Tile) -> bool| line.cells_in_reach().any(|cell| is(cell, wanted));
    let is_between_floors = line.place.below(cell) != 0 && !line.is_falling;
    let is_over_ladder = line.cells_in_reach().filter_map(Cell::below).any(|below| is(below, Tile::is_ladder));
    let is_golden = ram.has_golden_hammer();
    let may_float =
        is_golden && [cell.left(), cell, cell.right()].into_iter().any(|cell| is(cell, |it| it == Tile::Gap));
    // During a fetch a swing at nothing counts too.
    let has_mark = context.fetch.is_some()
        || near(|tile| !matches!(tile, Tile::Gap | Tile::Floor | Tile::Ladder | Tile::Drum))
        || (is_golden
            && ram.enemies().into_iter().flatten().any(|enemy| line.place.is_near(enemy, ENEMY_NEAR, ENEMY_NEAR)));
    let is_about = |enemy| line.place.is_near(enemy, ENEMY_ABOUT.0, ENEMY_ABOUT.1);
    let is_calm = is_direct && !(context.has_enemies && ram.enemies().into_iter().flatten().any(is_about));
    // What a swing has missed, the next one from there would miss too.
    let has_missed = is_calm && line.struck.is_none() && line.console.swing.place == line.place && !line.awaits_tiles();
    let is_free = (line.held.0 & HAMMER.0 == 0 || frames > 1) && (!has_missed || is(cell, |it| it == Tile::Gap));
    let keeps_on = is_calm && line.is_walking && !line.awaits_tiles();
    if is_calm && line.is_falling && !is_golden {
        return vec![Buttons::NONE];
    }
    let choices = [
        (Buttons::NONE, !keeps_on || is(cell, |it| it == Tile::Gap)),
        (Buttons::LEFT, !keeps_on || heading == Buttons::LEFT),
        (Buttons::RIGHT, !keeps_on || heading == Buttons::RIGHT),
        (Buttons::UP, is_between_floors || near(Tile::is_ladder)),
        (Buttons::DOWN, is_between_floors || is_over_ladder),
        (heading | ram.profile.swing_button, is_free && (has_mark || may_float)),
        (heading | HAMMER, is_free && is_golden && context.both_buttons_differ && (has_mark || may_float)),
    ];
    choices.into_iter().filter_map(|(buttons, is_worth_it)| is_worth_it.then_some(buttons)).collect()
}
