//! Swings, blasts and drops, on bitboards.

use super::Drops;
use super::transition::{StepLog, Transition};
use crate::level::{BOTTOM_ROW, COLUMNS, Cell, Cells, Trick};
use crate::rules::waves::{self, Met};

impl<R: StepLog> Transition<'_, R> {
    /// Puts in the swings that a mark stands for.
    pub fn redeem(&mut self, cell: Cell) {
        let swings = self.domain.swings_at(&self.state, cell);
        self.log.swing_at_last_visit(cell, swings);
        self.swing_frames += swings * self.domain.costs.swing;
        if self.state.pillars.contains(cell) {
            self.redeemed_pillars.insert(cell);
            self.state = self.state.with_drums_down(Cells::only(cell));
        } else {
            self.raze(cell);
        }
    }

    /// Asks about the mark on `cell`, if it has one. Returns whether its swings were made.
    pub(super) fn redeem_if_swung(&mut self, cell: Cell) -> bool {
        let was_swung = self.state.marked.contains(cell) && self.was_swung();
        if was_swung {
            self.redeem(cell);
        }
        was_swung
    }

    /// Makes floor of a wall, a ladder tile or a marked gap.
    fn raze(&mut self, cell: Cell) {
        let (state, only) = (&mut self.state, Cells::only(cell));
        let run = (only & state.breakable).spread_up(state.breakable);
        state.breakable -= run;
        state.gaps = (state.gaps | run) - only;
        for plane in [&mut state.hits_low, &mut state.hits_high, &mut state.marked, &mut state.pinned] {
            *plane -= only;
        }
    }

    pub(super) fn swing(&mut self, cell: Cell) {
        self.swing_frames += self.domain.costs.swing;
        self.state.can_ride = self.state.bombs.contains(cell)
            && cell.row() < BOTTOM_ROW
            && !self.state.drums.contains(cell.bottom())
            && self.domain.allows(Trick::KnockDown);
        if self.domain.hammer.breaks_walls_at_once() && self.state.walls().contains(cell) {
            return self.raze(cell);
        }
        if self.strike(cell, 0) == Met::Bomb {
            if self.domain.physics.is_timed { self.spread_waves(cell) } else { self.go_off_in_turn(cell) }
        }
    }

    fn spread_waves(&mut self, bomb: Cell) {
        let effects = &self.domain.delays.effects;
        waves::spread(effects, bomb, |cell, frame| {
            // Even a wall that stops nothing of worth may cut the blast short, and the clock with it.
            self.redeem_if_swung(cell);
            let met = self.strike(cell, frame);
            self.lit.extend((met == Met::Bomb).then_some((cell, frame + effects.bomb_grace)));
            met
        });
    }

    fn go_off_in_turn(&mut self, first: Cell) {
        // A chain stays in one row, and a bomb leaves floor, so each column lights at most once.
        let (mut lit, mut count, mut waiting) = ([first; COLUMNS as usize], 1, Cells::NONE);
        let mut next = 0;
        while let Some(&bomb) = lit[..count].get(next) {
            next += 1;
            waiting.remove(bomb);
            for onward in [Cell::left, Cell::right] {
                let mut cell = onward(bomb);
                while self.carries_blast(cell, onward, waiting) {
                    if self.strike(cell, 0) == Met::Bomb {
                        (lit[count], count) = (cell, count + 1);
                        waiting.insert(cell);
                    }
                    cell = onward(cell);
                }
            }
        }
    }

    /// Whether a blast goes on over `cell`, deciding the marks that could have stopped it there.
    fn carries_blast(&mut self, cell: Cell, onward: fn(Cell) -> Cell, lit: Cells) -> bool {
        self.decide_ladder(cell);
        let is_marked_wall = (self.state.marked & self.state.walls()).contains(cell);
        if is_marked_wall && self.stopping_may_pay(cell, onward, lit) {
            self.redeem_if_swung(cell);
        }
        self.domain.carriers(&self.state).contains(cell)
    }

    /// If only walls and doors lie ahead, and nothing else will ever reach or move them, the blast can only help.
    fn stopping_may_pay(&self, wall: Cell, onward: fn(Cell) -> Cell, lit: Cells) -> bool {
        let state = &self.state;
        // The golden hammer cannot weaken a wall beforehand, so one that outlasts the blast needs another visit.
        if self.domain.hammer.breaks_walls_at_once() && state.hits(wall) > 1 {
            return true;
        }
        let movable = Drops::new(self.domain.physics, state, state.pillars).movable();
        let delicate = state.bombs | lit | state.pillars | state.breakable | movable;
        let mut cell = wall;
        while !delicate.contains(cell) && (state.walls() | self.domain.doors).contains(cell) {
            cell = onward(cell);
        }
        delicate.contains(cell)
    }

    /// Takes one hit off a wall.
    fn strike_wall(&mut self, cell: Cell) {
        let (state, only) = (&mut self.state, Cells::only(cell));
        if state.hits(cell) == 1 {
            return self.raze(cell);
        }
        // Binary subtraction: a low bit of 0 borrows from the high one.
        state.hits_high -= only - state.hits_low;
        state.hits_low.0 ^= only.0;
        state.marked = (state.marked | (state.pinned & only)) - only.only_if(self.domain.hammer.breaks_walls_at_once());
        state.pinned -= only;
    }

    /// Hits one tile, `frame` frames after the swing. The blast of a bomb is left to the caller.
    fn strike(&mut self, cell: Cell, frame: u32) -> Met {
        if self.state.walls().contains(cell) {
            self.strike_wall(cell);
            self.duration = self.duration.max(frame);
            Met::Other
        } else if self.state.breakable.contains(cell) {
            self.fell(cell, frame);
            Met::Ladder
        } else if self.state.bombs.contains(cell) {
            self.state.bombs.remove(cell);
            Met::Bomb
        } else if self.state.pillars.contains(cell) {
            self.let_down(cell, frame);
            Met::Pillar
        } else if self.domain.doors.contains(cell) {
            Met::Other
        } else {
            Met::Nothing
        }
    }

    fn fell(&mut self, hit: Cell, frame: u32) {
        if !self.domain.physics.fells_whole_ladders {
            return self.raze(hit);
        }
        let ladder = self.state.run_down_from(hit).spread_up(self.state.breakable);
        self.state.breakable -= ladder;
        self.state.gaps |= ladder & ladder.up();
        for rung in ladder {
            let frame = frame + self.domain.delays.effects.crumble * u32::from(rung.row().abs_diff(hit.row()));
            self.duration = self.duration.max(frame);
            self.giving_way.push((rung, frame + self.domain.delays.effects.ladder_grace));
        }
    }

    /// Removes `pillar`, and moves what it bore down a row.
    fn let_down(&mut self, pillar: Cell, frame: u32) {
        let (mut stack, mut top) = (Cells::NONE, pillar);
        while let Some(cell) = top.above().filter(|&cell| self.state.droppable().contains(cell)) {
            if self.redeem_if_swung(cell) {
                break;
            }
            stack.insert(cell);
            self.log.sink(cell, top);
            if self.domain.physics.is_timed {
                self.giving_way.extend([top, cell].map(|cell| (cell, frame + self.domain.delays.effects.pillar_grace)));
            }
            if self.domain.physics.drops_one_tile {
                self.state.gaps.insert(cell);
                break;
            }
            top = cell;
        }
        // A ladder that lands on another joins it, and a swing made earlier would have missed the new part.
        if let Some(below) = pillar.below().filter(|_| (stack & self.state.breakable).down().contains(pillar)) {
            self.decide_ladder(below);
        }
        let state = &mut self.state;
        state.pinned |= (state.marked & state.hits_high & stack).only_if(!self.domain.hammer.breaks_walls_at_once());
        state.marked -= stack | Cells::only(pillar);
        state.pillars.remove(pillar);
        let super::SearchState { ladders, breakable, hits_low, hits_high, bombs, drums, pinned, .. } = state;
        for plane in [ladders, breakable, hits_low, hits_high, bombs, drums, pinned] {
            *plane = (*plane - stack) | (*plane & stack).down();
        }
    }
}
