//! Plans for a phase that has no route without the foreman, whose hit knocks the player to the bottom row.

use super::guide::Guide;
use super::plan::Plan;
use super::ways::AfterHit;
use crate::game::Game;
use crate::level::Pixel;
use crate::level::{BOTTOM_ROW, Cell, Cells, Grid, Hammer, ROWS, Tile};
use crate::rules::{Model, State};

/// So many other places for the knock are looked for.
const MOST_OTHERS: usize = 3;
/// What each other enemy adds to the wait: one that may come by, and one that is on the very tile.
const AT_LARGE_FRAMES: u32 = 120;
const OCCUPIED_FRAMES: u32 = 400;

/// Each is the solver's route through all that he can get to, a knock, and its route from there. The fastest is first.
pub fn plans_with_help(guide: &Guide, root: &AfterHit, nodes: u64) -> Vec<Plan> {
    let (model, grid) = (&guide.model, &root.state.grid);
    let is_in_reach = |&target: &Cell| root.nearest_hit(model, Cells::only(target)).is_some();
    let within_reach: Cells = grid.targets().iter().filter(is_in_reach).collect();
    let route_through = |targets: Cells| {
        let start = State::new(only_targets(grid, targets), root.state.player);
        guide.replan(&start, nodes).map(|plan| plan.hits)
    };
    let helped = |hits: &[Cell]| {
        let knocks = Plan::with_knocks(model, root, hits).1.into_iter();
        let plans = knocks.filter_map(|(before, landing)| Some(before.then(&guide.replan(&landing.state, nodes)?)));
        plans.min_by_key(|plan| plan.frames)
    };
    let first = route_through(within_reach).unwrap_or_default();

    // Where he lands may matter, so other targets are left for last.
    let rest = only_targets(grid, !within_reach);
    let is_good_place = |&last: &Cell| guide.replan(&State::new(rest.clone(), last.bottom()), nodes).is_some();
    let others = within_reach
        .iter()
        .filter(is_good_place)
        .filter_map(|last| helped(&[&route_through(within_reach - Cells::only(last))?[..], &[last]].concat()));
    let mut plans: Vec<_> = helped(&first).into_iter().collect();
    plans.extend(others.take(if plans.is_empty() { MOST_OTHERS } else { 0 }));
    plans.sort_by_key(|plan| plan.frames);
    if plans.is_empty() { vec![Plan::with_knocks(model, root, &first).0] } else { plans }
}

/// A guess at the frames until the foreman can be waited for in peace, at the `awaited` tile if that is known.
pub fn wait(game: &Game, model: &Model, awaited: Option<Cell>) -> u32 {
    let rows =
        game.ram().foreman().map_or(ROWS, |it| it.nearest_cell().row().abs_diff(game.place.nearest_cell().row()));
    let others = game.ram().enemies().into_iter().skip(1).flatten().map(Pixel::nearest_cell);
    let in_the_way = others.map(|cell| match cell {
        _ if Some(cell) == awaited => OCCUPIED_FRAMES,
        // The golden hammer can send it to the bottom row.
        _ if model.hammer == Hammer::Golden && cell.row() < BOTTOM_ROW => AT_LARGE_FRAMES,
        _ => 0,
    });
    u32::from(rows) * model.costs.climb + in_the_way.sum::<u32>()
}

/// The other targets need not go, but a ladder among them can still be climbed.
fn only_targets(grid: &Grid, targets: Cells) -> Grid {
    Grid::from_fn(|cell| match grid[cell] {
        tile if targets.contains(cell) || !tile.is_target() => tile,
        Tile::BreakableLadder => Tile::Ladder,
        _ => Tile::Floor,
    })
}
