//! What leads a pass whose goal is the golden hammer.

use super::plan::{Fetch, bombs, bombs_left, other_swings};
use crate::level::{Cell, Cells, Tile};
use crate::movie::Buttons;
use crate::play::search::line::{End, Line};
use crate::play::search::table::Table;
use crate::play::search::ways::Aftermath;
use crate::play::search::world::World;
use crate::rules::Model;
use crate::rules::timing::FUSE;
use crate::solve;

/// From this many pixels off its centre a bomb does not knock him down, and its hammer is still within reach.
const SAFE_PIXELS: i16 = 10;
/// A swing while the fuse burns would spoil the count. These waits are tried.
const FUSE_WAITS: [u32; 4] = [FUSE + 1, FUSE + 9, 2 * FUSE, 3 * FUSE];
/// He then swings this often, a few times. It outlasts a swing.
const TAP_PERIOD: u32 = 40;
const TAPS: u32 = 4;

pub struct FetchGoal {
    prize: Cell,
    /// The first is for the last counted swing.
    stages: Vec<Stage>,
}

/// The way to one counted swing.
struct Stage {
    cell: Cell,
    bombs: Cells,
    table: Table,
}

impl FetchGoal {
    pub fn new(model: &Model, fetch: &Fetch) -> Self {
        let stage = |(&cell, (before, frames)): (&Cell, &(Aftermath, u32))| Stage {
            cell,
            bombs: bombs(&before.state.grid),
            table: Table::towards(model, before, cell, *frames),
        };
        let stages: Vec<_> = fetch.bombs.iter().zip(&fetch.stages).rev().map(stage).collect();
        Self { prize: stages[0].cell, stages }
    }

    /// None if the line has lost the prize or left the way. A swing that is yet to strike may hit `striking`.
    pub fn to_go(&self, line: &Line, world: &World, recovery: u32, striking: Cells) -> Option<u32> {
        let (left, grid) = (bombs_left(line.ram())?, line.outlook.grid());
        let stage = self.stages.get(left.checked_sub(1)?).filter(|stage| stage.bombs == bombs(grid))?;
        // A swing must take more off the estimate than it lasts, or no line would begin one.
        let model = &world.guide.model;
        let swing = model.costs.swing.max(world.swing_frames.into()) + 2;
        let other_swings = |counted| swing * u32::from(other_swings(line.ram(), counted));
        // A swing that only brings the count right had better break something.
        let targets = model.costs.walk * grid.targets().len();
        let moving = stage.table.to_go(model, grid, line.spot, line.is_falling);
        let moving = moving.map(|frames| frames + recovery + other_swings(left) + targets);
        let is_counted = striking.contains(stage.cell) && (left > 1 || other_swings(0) == 0);
        let swinging = stage.table.to_go_swinging(stage.cell).filter(|_| is_counted);
        let swinging =
            swinging.map(|frames| (frames + other_swings(left - 1) + targets).saturating_sub(line.swing_age.into()));
        moving.into_iter().chain(swinging).min().or(line.is_falling.then_some(line.to_go))
    }

    pub fn is_prize_lit(&self, line: &Line) -> bool {
        line.outlook.grid()[self.prize] != Tile::Bomb
    }

    /// Tries a few ways to stand clear of the bomb that `lit` has just hit, and to pick up the hammer.
    pub fn take_prize(&self, lit: &Line, world: &World) -> End {
        let is_right = lit.struck == Some(self.prize) && other_swings(lit.ram(), 0) == 0;
        let scripts = FUSE_WAITS
            .into_iter()
            .flat_map(|wait| [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT].map(|away| (wait, away)));
        let taken = scripts.filter(|_| is_right).find_map(|(wait, away)| {
            let mut line = lit.clone();
            let end = (0..wait + TAPS * TAP_PERIOD).find_map(|frame| {
                let buttons = match frame.checked_sub(wait) {
                    None if line.spot.right_of(self.prize).abs() < SAFE_PIXELS => away,
                    None => Buttons::NONE,
                    Some(since) if since % TAP_PERIOD == 0 => line.spot.heading_for(self.prize) | Buttons::A,
                    Some(_) => line.spot.heading_for(self.prize),
                };
                line.tick(buttons, world).err()
            });
            end.filter(|end| matches!(end, End::Reached(line) if may_clear(line, world)))
        });
        taken.unwrap_or(End::Dropped)
    }
}

fn may_clear(line: &Line, world: &World) -> bool {
    line.ram().has_golden_hammer() && !solve::is_dead_end(world.guide.model.with_golden_hammer(), &line.state())
}
