//! What one step does and costs.

use super::hit::Impact;
use super::model::trick_of_hitting;
use super::{Illegal, Landing, Model, Run, State, Step, Turn, is_supported};
use crate::level::{BOTTOM_ROW, Cell, Cells, Grid, Tile, Trick};

impl Model {
    pub fn step(&self, before: &State, step: Step) -> Result<Turn, Illegal> {
        let (here, after) = (before.player, State { can_ride: false, ..before.clone() });
        let blasted = Cells::NONE;
        let mut turn = Turn { step, before: before.clone(), after, entered: here, frames: 0, blasted };
        match (step, before.run) {
            (Step::HitAndRun | Step::EndRun, _) if !self.physics().is_timed => return Err(Illegal::OnlyInGame),
            (Step::Swing | Step::HitAndRun | Step::Knock, Some(_)) => return Err(Illegal::OnRun),
            (Step::Swing | Step::HitAndRun, None) => self.swing(&mut turn)?,
            (Step::Knock, None) if before.can_ride && here.row() < BOTTOM_ROW => {
                self.unless_forbidden(Some(Trick::KnockDown))?;
                self.go(&mut turn, self.knock(&before.grid, here)?);
            }
            (Step::Knock, None) => return Err(Illegal::NoBlastToRide),
            (Step::EndRun, None) => return Err(Illegal::NotOnRun),
            (Step::EndRun, Some(run)) => self.end_run(&mut turn, run)?,
            (_, None) => self.go(&mut turn, self.travel(&before.grid, here, step)?),
            (_, Some(run)) => self.run_on(&mut turn, run)?,
        }
        if matches!(step, Step::Swing | Step::EndRun) && turn.after.grid.is_cleared() {
            turn.frames += self.delays().finish + std::mem::take(&mut turn.after.settling).frames();
        }
        Ok(turn)
    }

    /// No route has such a turn, but the count for the golden hammer needs them.
    pub fn swing_at_nothing(&self, state: &State) -> Turn {
        let (before, after) = (state.clone(), state.clone());
        Turn { step: Step::Swing, before, after, entered: state.player, frames: self.costs.swing, blasted: Cells::NONE }
    }

    fn impact(&self, grid: &Grid, cell: Cell) -> Impact {
        let mut grid = grid.clone();
        if self.hammer.breaks_walls_at_once() && matches!(grid[cell], Tile::Wall(_)) {
            grid[cell] = Tile::Wall(1);
        }
        Impact::new(self, grid, cell)
    }

    fn swing(&self, turn: &mut Turn) -> Result<(), Illegal> {
        let State { grid, player: here, .. } = &turn.before;
        let (here, tile) = (*here, grid[*here]);
        self.unless_forbidden(trick_of_hitting(tile))?;
        if !self.is_hittable(grid, here) {
            return Err(Illegal::NothingToHit);
        }
        let impact = self.impact(grid, here);
        (turn.blasted, turn.frames) = (impact.blasted, self.costs.swing);
        turn.after.settling = turn.after.settling.after(self.settled_by_a_swing());
        if turn.step == Step::HitAndRun {
            turn.after.run = Some(Run { hit: here, frames: 0, elapsed: 0 });
            let is_worth_it = matches!(tile, Tile::Bomb | Tile::Pillar) && impact.last_deadline().is_some();
            return if is_worth_it { Ok(()) } else { Err(Illegal::NothingToRunFrom) };
        }
        if self.physics().is_timed {
            turn.after.settling = turn.after.settling.or_until(impact.duration);
        }
        // He waits for what comes down, unless it is a drum.
        if tile == Tile::Pillar && !matches!(impact.grid[here], Tile::Floor | Tile::Drum) {
            turn.spend(self.delays().drop);
        }
        // No fall follows a swing: a ladder that he fells bears him until the next step.
        (turn.after.grid, turn.after.can_ride) = (impact.grid, tile == Tile::Bomb);
        Ok(())
    }

    /// A move over tiles that the hit has yet to change. All of them must last until it ends.
    fn run_on(&self, turn: &mut Turn, run: Run) -> Result<(), Illegal> {
        let State { grid, player: here, .. } = &turn.before;
        let (landing, impact) = (self.travel(grid, *here, turn.step)?, self.impact(grid, run.hit));
        let frames = run.frames + landing.frames;
        let lasts = |cell: Cell| {
            cell != run.hit
                && impact.deadline(grid, cell).is_none_or(|deadline| self.delays().follow_through + frames <= deadline)
        };
        // Past the last deadline there is nothing left to run from.
        let is_in_time = impact.last_deadline() >= Some(run.frames);
        if !(is_in_time && landing.path().chain(Some(*here).filter(|&here| here != run.hit)).all(lasts)) {
            return Err(if is_in_time { Illegal::Overtaken } else { Illegal::RunIsOver });
        }
        self.go(turn, landing);
        turn.after.run = Some(Run { frames, elapsed: run.elapsed + turn.frames, ..run });
        Ok(())
    }

    fn end_run(&self, turn: &mut Turn, run: Run) -> Result<(), Illegal> {
        let State { grid, player: here, .. } = &turn.before;
        let impact = self.impact(grid, run.hit);
        if *here == run.hit || !is_supported(grid, *here) || impact.deadline(grid, *here).is_some() {
            return Err(Illegal::NoShelter);
        }
        turn.after.settling = turn.after.settling.or_until(impact.duration.saturating_sub(run.elapsed));
        (turn.after.grid, turn.after.run) = (impact.grid, None);
        Ok(())
    }

    fn go(&self, turn: &mut Turn, landing: Landing) {
        let (frames, lean) = self.leaning(turn.before.lean, turn.before.player, turn.step, landing);
        (turn.entered, turn.after.player, turn.after.lean) = (landing.entered, landing.cell, lean);
        turn.spend(frames);
    }
}

impl Turn {
    fn spend(&mut self, frames: u32) {
        self.frames += frames;
        self.after.settling = self.after.settling.after(frames);
    }
}
