//! How a step went wrong, in words.

use super::Steering;
use crate::host::text::counted;
use crate::level::{Cell, Tile};
use crate::play::logged_console::Halt;
use crate::play::outcome::{Blame, Difference, Failure};
use crate::rules::Turn;

fn tile_name(tile: Tile) -> String {
    match tile {
        Tile::Wall(hits) => format!("a wall with {} left", counted(hits, "hit")),
        Tile::Floor => tile.to_string(),
        _ => format!("a {tile}"),
    }
}

/// Puts into words how `turn`, or a wait if there is none, went from `before` to `halt`.
pub fn failure(before: &Steering, turn: Option<&Turn>, after: &Steering, halt: Halt) -> Box<Failure> {
    let (from, step) = (before.state.player, turn.map(|turn| turn.step));
    let action = step.map_or_else(|| format!("waiting at {from}"), |step| format!("{step} at {from}"));
    // He may move on by a ladder's length while a fuse burns, or fall with a ladder that he breaks.
    let foreman_or_rule = |cell: Cell| {
        let mut places = [before, after].into_iter().filter_map(|play| play.ram().foreman());
        if places.any(|place| place.nearest_cell().row().abs_diff(cell.row()) <= 1) {
            Blame::Enemy
        } else {
            Blame::Rule
        }
    };
    let reached = after.place().nearest_cell();
    let cells = after.contradicted();
    let (blame, what) = match (halt, cells.iter().last()) {
        (Halt::LifeLost, _) => (Blame::LostLife, format!("the player is caught in row {}", from.row())),
        (Halt::MapDiffers | Halt::Displaced, Some(cell)) => {
            let [shown, expected] = [after.shown_grid()[cell], after.state.grid[cell]].map(tile_name);
            let others = match cells.len() - 1 {
                0 => String::new(),
                others => format!(", and {} too", counted(others, "other tile")),
            };
            (foreman_or_rule(cell), format!("{cell} shows {shown}, not {expected}{others}"))
        }
        (Halt::Displaced, _) => (foreman_or_rule(from), format!("{action} takes the player towards {reached}")),
        _ if step.is_none() && after.state.grid.is_cleared() => {
            (Blame::Rule, "no target is left, and the game does not say that the phase is cleared".into())
        }
        _ => (Blame::Handling, format!("{action} shows no effect")),
    };
    after.failure(Difference::new(before.steps.len() + 1, blame, what))
}
