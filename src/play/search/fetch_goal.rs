//! What leads a pass whose goal is the golden hammer.

use super::fetch_plan::{Fetch, bombs, other_swings};
use super::table::{Foothold, Table};
use super::ways::AfterHit;
use crate::game::Game;
use crate::level::{Cell, Cells, Grid};
use crate::rules::Model;

pub struct FetchGoal {
    pub prize: Cell,
    /// The first is for the last counted swing.
    stages: Vec<CountedSwing>,
}

/// The way to one counted swing.
struct CountedSwing {
    cell: Cell,
    bombs: Cells,
    table: Table,
}

impl FetchGoal {
    pub fn new(model: &Model, fetch: &Fetch) -> Self {
        let stage = |(&cell, (before, frames)): (&Cell, &(AfterHit, u32))| CountedSwing {
            cell,
            bombs: bombs(&before.state.grid),
            table: Table::towards(model, before, cell, *frames),
        };
        let stages: Vec<_> = fetch.bombs.iter().zip(&fetch.stages).rev().map(stage).collect();
        Self { prize: stages[0].cell, stages }
    }

    /// None if the prize is lost, or the way to it left. `grid` has the hits so far. A swing lasts for `swing` frames,
    /// `recovery` are left of this one, and if it is yet to strike it may hit `striking`.
    pub fn to_go(
        &self,
        game: &Game,
        grid: &Grid,
        foothold: Foothold,
        model: &Model,
        (swing, recovery): (u32, u32),
        striking: Cells,
    ) -> Option<u32> {
        let is_next = |&left: &u8| self.stages.get(usize::from(left) - 1).is_some_and(|it| it.bombs == bombs(grid));
        let left = game.ram().bombs_to_prize().filter(|left| *left > 0 && is_next(left))?;
        let stage = &self.stages[usize::from(left) - 1];
        // A swing must take more off the estimate than it lasts, or no line would begin one.
        let other_swings = |counted| (swing + 2) * u32::from(other_swings(game, counted));
        // A swing that only brings the count right had better break something.
        let targets = model.costs.walk * grid.targets().len();
        let moving = stage.table.to_go(model, grid, game.place, foothold);
        let moving = moving.map(|frames| frames + recovery + other_swings(left) + targets);
        let is_counted = striking.contains(stage.cell) && (left > 1 || other_swings(0) == 0);
        let swinging = stage.table.to_go_swinging(model, grid, stage.cell, game.place).filter(|_| is_counted);
        let swinging =
            swinging.map(|frames| (frames + other_swings(left - 1) + targets).saturating_sub(game.swing.age.into()));
        moving.into_iter().chain(swinging).min()
    }
}
