//! Swings, blasts and drops on bitboards, under timed physics.

use super::transition::{StepLog, Transition};
use crate::level::{Cell, Cells};
use crate::rules::timing::{BOMB_GRACE, CRUMBLE, LADDER_GRACE, PILLAR_GRACE};
use crate::rules::waves::{self, Met};

impl<R: StepLog> Transition<'_, R> {
    pub(super) fn spread_waves(&mut self, bomb: Cell) {
        waves::spread(bomb, |cell, frame| {
            // Even a wall that stops nothing of worth may cut the blast short, and the clock with it.
            if self.state.marked.contains(cell) && self.was_swung() {
                self.redeem(cell);
            }
            let met = self.strike(cell, frame);
            self.lit.extend((met == Met::Bomb).then_some((cell, frame + BOMB_GRACE)));
            met
        });
    }

    pub(super) fn fell(&mut self, hit: Cell, frame: u32) {
        let ladder = self.state.run_down_from(hit).spread_up(self.state.breakable);
        self.state.breakable -= ladder;
        self.state.gaps |= ladder & ladder.up();
        for rung in ladder {
            let frame = frame + CRUMBLE * u32::from(rung.row().abs_diff(hit.row()));
            self.duration = self.duration.max(frame);
            self.giving_way.push((rung, frame + LADDER_GRACE));
        }
    }

    pub(super) fn drop_tile(&mut self, pillar: Cell, frame: u32) {
        let above = pillar.above().filter(|&above| self.state.droppable().contains(above));
        let mut tile = Cells::NONE;
        match above {
            Some(above) if self.state.marked.contains(above) && self.was_swung() => self.redeem(above),
            Some(above) => {
                tile.insert(above);
                self.log.sink(above, pillar);
                self.giving_way.extend([pillar, above].map(|cell| (cell, frame + PILLAR_GRACE)));
            }
            None => {}
        }
        self.lower(pillar, tile);
        self.state.gaps |= tile;
    }
}
