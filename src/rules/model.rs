//! What one step does and costs.

use super::hit::Impact;
use super::travel::Landing;
use super::{Run, State, Step, Turn, is_supported};
use crate::level::{BOTTOM_ROW, Cell, Cells, CostOverrides, Costs, Grid, Hammer, Rules, Tile, Trick, Tricks};

/// A rule set with its hammer and costs, and the tricks that the player does without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub rules: Rules,
    pub hammer: Hammer,
    pub costs: Costs,
    pub forbidden: Tricks,
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("a drum is in the way")]
    Drum,
    #[error("there is no ladder to climb up")]
    NoLadderUp,
    #[error("there is no ladder below")]
    NoLadderDown,
    #[error("there is nothing there that these rules let him hit")]
    NothingToHit,
    #[error("he can ride a blast only right after hitting a bomb above the bottom row")]
    NoBlastToRide,
    #[error("air-walking takes the golden hammer")]
    NoGoldenHammer,
    #[error("air-walking leads only onto a tile with no support")]
    NotAir,
    #[error("the level is already cleared")]
    AlreadyCleared,
    #[error("only the game rules have this step")]
    OnlyInGame,
    #[error("there is no gap above a ladder on that side")]
    NoLadderTop,
    #[error("he can run only from a hit on a bomb or a pillar that fells a ladder or drops a tile")]
    NothingToRunFrom,
    #[error("on a run he can only move, until E ends it")]
    OnRun,
    #[error("he is not on a run")]
    NotOnRun,
    #[error("the hit that he runs from gets there first")]
    Overtaken,
    #[error("a run ends only on a tile that bears him and that its hit leaves alone")]
    NoShelter,
    #[error("the hit that he ran from is over, so E must end the run")]
    RunIsOver,
    #[error("the trick `{0}` is forbidden")]
    Forbidden(Trick),
}

impl Model {
    /// With the hammer that `rules` prescribe, or else the plain one.
    pub fn new(rules: Rules, overrides: CostOverrides) -> Self {
        Self::with_hammer(rules, rules.hammer(), overrides)
    }

    /// Under the nearest rules that allow `hammer`.
    pub fn with_hammer(rules: Rules, hammer: Hammer, overrides: CostOverrides) -> Self {
        let rules = rules.with_hammer(hammer);
        let (given, default) = (overrides.values(), rules.default_costs(hammer).values());
        let costs = Costs::from_values(std::array::from_fn(|kind| given[kind].unwrap_or(default[kind])));
        Self { rules, hammer, costs, forbidden: Tricks::default() }
    }

    /// The same once he has picked up the golden hammer. A cost that is not the default stays.
    pub fn with_golden_hammer(self) -> Self {
        let golden = Self::with_hammer(self.rules, Hammer::Golden, CostOverrides::default());
        let is_default = self.costs.swing == self.rules.default_costs(self.hammer).swing;
        let swing = if is_default { golden.costs.swing } else { self.costs.swing };
        Self { rules: golden.rules, hammer: golden.hammer, costs: Costs { swing, ..self.costs }, ..self }
    }

    /// The same without these tricks too.
    pub fn forbidding(self, tricks: Tricks) -> Self {
        Self { forbidden: self.forbidden | tricks, ..self }
    }

    /// Whether the rules and the hammer have this trick, and it is not forbidden.
    pub fn allows(&self, trick: Trick) -> bool {
        !self.forbidden.contains(trick)
            && match trick {
                Trick::AirWalk => self.hammer.air_walks(),
                Trick::KnockDown => self.allows(Trick::Bombs),
                Trick::Bombs | Trick::Pillars => self.rules.physics().hits_bombs_and_pillars,
                Trick::Wrap => true,
            }
    }

    pub(super) fn unless_forbidden(&self, trick: Option<Trick>) -> Result<(), Illegal> {
        trick.filter(|&trick| self.forbidden.contains(trick)).map_or(Ok(()), |trick| Err(Illegal::Forbidden(trick)))
    }

    /// Its rules, hammer and forbidden tricks, for a sentence.
    pub fn in_words(&self) -> String {
        self.forbidden.qualify(self.rules.in_words(self.hammer))
    }

    pub fn is_hittable(&self, grid: &Grid, cell: Cell) -> bool {
        let physics = self.rules.physics();
        match grid[cell] {
            Tile::Wall(_) => true,
            Tile::BreakableLadder => {
                physics.hits_upper_rungs || cell.below().is_none_or(|below| grid[below] != Tile::BreakableLadder)
            }
            tile => trick_of_hitting(tile).is_some_and(|trick| self.allows(trick)),
        }
    }

    /// The swings that remove this tile.
    pub fn swings_to_break(&self, tile: Tile) -> u8 {
        match tile {
            Tile::Wall(hits) if !self.hammer.breaks_walls_at_once() => hits,
            _ => 1,
        }
    }

    pub fn step(&self, before: &State, step: Step) -> Result<Turn, Illegal> {
        let (here, after) = (before.player, State { can_ride: false, ..before.clone() });
        let blasted = Cells::NONE;
        let mut turn = Turn { step, before: before.clone(), after, entered: here, frames: 0, blasted };
        match (step, before.run) {
            (Step::HitAndRun | Step::EndRun, _) if !self.rules.physics().is_timed => return Err(Illegal::OnlyInGame),
            (Step::Swing | Step::HitAndRun | Step::Knock, Some(_)) => return Err(Illegal::OnRun),
            (Step::Swing | Step::HitAndRun, None) => self.swing(&mut turn)?,
            (Step::Knock, None) if before.can_ride && here.row() < BOTTOM_ROW => {
                self.unless_forbidden(Some(Trick::KnockDown))?;
                turn.go(self.knock(&before.grid, here)?);
            }
            (Step::Knock, None) => return Err(Illegal::NoBlastToRide),
            (Step::EndRun, None) => return Err(Illegal::NotOnRun),
            (Step::EndRun, Some(run)) => self.end_run(&mut turn, run)?,
            (_, None) => turn.go(self.travel(&before.grid, here, step)?),
            (_, Some(run)) => self.run_on(&mut turn, run)?,
        }
        if matches!(step, Step::Swing | Step::EndRun) && turn.after.grid.is_cleared() {
            turn.frames += self.delays().finish + std::mem::take(&mut turn.after.settling).frames();
        }
        Ok(turn)
    }

    fn impact(&self, grid: &Grid, cell: Cell) -> Impact {
        let mut grid = grid.clone();
        if self.hammer.breaks_walls_at_once() && matches!(grid[cell], Tile::Wall(_)) {
            grid[cell] = Tile::Wall(1);
        }
        Impact::new(self.rules.physics(), grid, cell)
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
        if turn.step == Step::HitAndRun {
            turn.after.run = Some(Run { hit: here, frames: 0 });
            let is_worth_it = matches!(tile, Tile::Bomb | Tile::Pillar) && impact.last_deadline().is_some();
            return if is_worth_it { Ok(()) } else { Err(Illegal::NothingToRunFrom) };
        }
        if self.rules.physics().is_timed {
            turn.after.settling = turn.after.settling.or_until(impact.duration);
        }
        // He waits for what comes down, unless it is a drum.
        if tile == Tile::Pillar && !matches!(impact.grid[here], Tile::Floor | Tile::Drum) {
            turn.go(Landing::on(here, self.delays().drop));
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
        let path = (landing.entered.row()..=landing.cell.row()).map(|row| Cell::new(row, landing.cell.column()));
        let lasts = |cell: Cell| {
            cell != run.hit
                && impact.deadline(grid, cell).is_none_or(|deadline| self.delays().follow_through + frames <= deadline)
        };
        // Past the last deadline there is nothing left to run from.
        let is_in_time = impact.last_deadline() >= Some(run.frames);
        if !(is_in_time && path.chain(Some(*here).filter(|&here| here != run.hit)).all(lasts)) {
            return Err(if is_in_time { Illegal::Overtaken } else { Illegal::RunIsOver });
        }
        turn.after.run = Some(Run { frames, ..run });
        turn.go(landing);
        Ok(())
    }

    fn end_run(&self, turn: &mut Turn, run: Run) -> Result<(), Illegal> {
        let State { grid, player: here, .. } = &turn.before;
        let impact = self.impact(grid, run.hit);
        if *here == run.hit || !is_supported(grid, *here) || impact.deadline(grid, *here).is_some() {
            return Err(Illegal::NoShelter);
        }
        turn.after.settling = turn.after.settling.or_until(impact.duration.saturating_sub(run.frames));
        (turn.after.grid, turn.after.run) = (impact.grid, None);
        Ok(())
    }
}

fn trick_of_hitting(tile: Tile) -> Option<Trick> {
    match tile {
        Tile::Bomb => Some(Trick::Bombs),
        Tile::Pillar => Some(Trick::Pillars),
        _ => None,
    }
}

impl Turn {
    fn go(&mut self, landing: Landing) {
        (self.entered, self.after.player) = (landing.entered, landing.cell);
        self.frames += landing.frames;
        self.after.settling = self.after.settling.after(landing.frames);
    }
}
