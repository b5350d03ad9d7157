//! One step from a state: moving, falling, and what that does to the marks.

use super::{Domain, SearchState};
use crate::level::{Cell, Cells, Costs, Trick};
use crate::rules::Step;

/// The answers to the yes-or-no questions that one step asks about marks, first question in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Answers(pub u32);

impl Answers {
    /// The next way to answer, given how many questions this way led to.
    pub fn next(self, asked: u32) -> Option<Self> {
        let last_no = (0..asked.min(u32::BITS)).rev().find(|question| self.0 >> question & 1 == 0)?;
        Some(Self(self.0 & ((1 << last_no) - 1) | 1 << last_no))
    }
}

/// Hears what happens in each step.
pub trait StepLog {
    fn visit(&mut self, _: Cell) {}
    fn sink(&mut self, _from: Cell, _to: Cell) {}
    fn swing_at_last_visit(&mut self, _: Cell, _swings: u32) {}
}

/// The search keeps no transcript: a route is written out only when it is the best so far.
impl StepLog for () {}

/// A step in progress.
pub struct Transition<'a, R> {
    pub(super) domain: &'a Domain,
    pub(super) log: R,
    pub state: SearchState,
    pub move_frames: u32,
    pub swing_frames: u32,
    was_at_pillar: bool,
    answers: Answers,
    pub asked: u32,
    /// Under timed physics: the frames from the strike to the last hit on a target.
    pub(super) duration: u32,
    /// Under timed physics: the tiles that give way, each with the last frame in which a run can rely on it.
    pub(super) giving_way: Vec<(Cell, u32)>,
    /// The same for the bombs that waves light.
    pub(super) lit: Vec<(Cell, u32)>,
    /// The marked pillars that turned out to have been hit before.
    pub(super) redeemed_pillars: Cells,
}

impl<'a, R: StepLog> Transition<'a, R> {
    pub fn new(domain: &'a Domain, state: SearchState, answers: Answers, log: R) -> Self {
        let was_at_pillar = state.pillars.contains(state.player);
        Self {
            domain,
            log,
            state,
            move_frames: 0,
            swing_frames: 0,
            was_at_pillar,
            answers,
            asked: 0,
            duration: 0,
            giving_way: Vec::new(),
            lit: Vec::new(),
            redeemed_pillars: Cells::NONE,
        }
    }

    /// Asks whether the swing that a mark stands for was made.
    pub(super) fn was_swung(&mut self) -> bool {
        self.asked += 1;
        self.answers.0.checked_shr(self.asked - 1).is_some_and(|bits| bits & 1 == 1)
    }

    /// Takes the step. If it is not legal with these answers it returns `None`, and the state is spoilt.
    pub fn take(&mut self, step: Step) -> Option<()> {
        let Costs { walk, climb, air_walk, .. } = self.domain.costs;
        let here = self.state.player;
        let climbable = self.state.ladders | self.state.breakable;
        let could_ride = std::mem::take(&mut self.state.can_ride);
        match step {
            Step::Knock if could_ride => {
                self.enter(here.bottom(), self.domain.model.knocked(here))?;
            }
            Step::Knock => return None,
            Step::Swing => {
                self.swing(here);
                self.move_frames += self.wait();
            }
            _ if self.domain.physics.fells_whole_ladders => {
                let landing = self.travel(step)?;
                (self.state.player, self.move_frames) = (landing.cell, self.move_frames + landing.frames);
            }
            Step::Left => self.enter(here.left(), walk)?,
            Step::Right => self.enter(here.right(), walk)?,
            Step::AirLeft => self.hover(here.left(), air_walk)?,
            Step::AirRight => self.hover(here.right(), air_walk)?,
            Step::Up => {
                let above = here.above().filter(|_| climbable.contains(here))?;
                self.state.marked -= self.state.run_down_from(here);
                self.enter(above, climb)?;
            }
            Step::Down => {
                let below = here.below().filter(|&below| climbable.contains(below))?;
                self.state.marked -= self.state.run_down_from(below);
                self.enter(below, climb)?;
            }
            Step::DownLeft | Step::DownRight | Step::HitAndRun | Step::EndRun => return None,
        }
        self.arrive();
        Some(())
    }

    /// Hits the player's tile, so as to run from it.
    pub(super) fn hit_to_run(&mut self) {
        let arrived = self.state;
        self.swing(arrived.player);
        self.decide_pillars_ahead(&arrived);
    }

    pub(super) fn end_run(&mut self, end: Cell) {
        (self.state.player, self.state.can_ride) = (end, false);
        self.arrive();
    }

    /// After a swing: the frames that he waits for a tile to come down to him.
    pub(super) fn wait(&self) -> u32 {
        let has_dropped = self.was_at_pillar && !self.giving_way.is_empty();
        if has_dropped && !self.state.drums.contains(self.state.player) { self.domain.delays.drop } else { 0 }
    }

    /// Marks the player's tile, and pays for the marked walls that can no longer matter.
    pub fn arrive(&mut self) {
        let here = self.state.player;
        self.log.visit(here);
        if self.domain.markable(&self.state).contains(here) {
            self.state.marked.insert(here);
            self.state.pinned.remove(here);
        }
        self.state.marked |= self.domain.forgiven & self.state.walls();
        if self
            .domain
            .may_swing_later(&SearchState { settling: self.state.settling.or_until(self.duration), ..self.state })
        {
            return;
        }
        // Paying for one wall can free the wall that bore it.
        while !(self.state.marked & self.state.walls()).is_empty() {
            let free = (self.state.marked & self.state.walls()) - self.domain.entangled(&self.state);
            if free.is_empty() {
                break;
            }
            free.iter().for_each(|wall| self.redeem(wall));
        }
    }

    fn enter(&mut self, entered: Cell, frames: u32) -> Option<()> {
        if self.state.drums.contains(entered) {
            return None;
        }
        let mut cell = entered;
        while !self.holds_him(cell) {
            cell = cell.below()?;
        }
        self.move_frames += frames + self.domain.model.falling(entered, cell.row() - entered.row());
        self.state.player = cell;
        Some(())
    }

    fn hover(&mut self, cell: Cell, frames: u32) -> Option<()> {
        self.move_frames += frames;
        self.state.player = cell;
        (self.domain.allows(Trick::AirWalk) && !self.holds_him(cell)).then_some(())
    }

    /// Whether the player is supported on `cell`, deciding every mark that bears on it.
    fn holds_him(&mut self, cell: Cell) -> bool {
        // With no mark further down, hitting this tile on this visit is as good as on an earlier one.
        if !((self.state.run_down_from(cell) - Cells::only(cell)) & self.state.marked).is_empty() {
            self.decide_ladder(cell);
        }
        if !self.state.gaps.contains(cell) || self.redeem_if_swung(cell) {
            return true;
        }
        self.state.marked.remove(cell);
        let Some(below) = cell.below() else { return true };
        self.decide_ladder(below);
        (self.state.ladders | self.state.breakable | self.state.drums).contains(below)
    }

    /// Decides whether a breakable ladder tile on `cell` still stands: a swing at any mark from it down removes it.
    pub(super) fn decide_ladder(&mut self, cell: Cell) {
        let marks = self.state.run_down_from(cell) & self.state.marked;
        match marks.iter().find(|_| self.was_swung()) {
            Some(mark) => self.redeem(mark),
            None => self.state.marked -= marks,
        }
    }
}
