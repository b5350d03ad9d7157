//! What a run's legs are held against: its own order of hits, steered.

use serde::Serialize;

use super::causes::{Spent, Timesheet};
use super::trace::{TimedHit, Trace};
use super::watch::Life;
use crate::anytime::Verdict;
use crate::game::Game;
use crate::level::{Cell, Hammer, Rules, Trick};
use crate::play::{Control, Entry, Task};
use crate::rules::{Problem, Route, Turn};
use crate::solve;

/// Steering that has failed is replayed this far into its last step. It may have waited there for much longer.
const LAST_STEP_FRAMES: usize = 150;

/// What a leg was held against, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// Nothing: none of it counts towards clearing the phase.
    Wasted,
    /// The same leg, steered on the emulator.
    Played,
    /// The tile model's price, since steering failed there.
    Model,
    /// Itself, since the rules have no way to make one of its hits.
    Own,
}

/// The way to one hit, or from the last one until the clock stops.
#[derive(Clone, Copy)]
pub struct Pace {
    pub spent: Spent,
    pub basis: Basis,
}

/// A life's hits, played well.
#[derive(Default)]
pub struct SameOrder {
    /// One for each hit, and one for the rest of the phase. None where there is nothing to hold it against.
    pub paces: Vec<Option<Pace>>,
    /// They do not all come from one run.
    pub is_pieced: bool,
    /// It is proved that the rules have no way on from the last hit.
    pub is_stranded: bool,
}

pub struct Yardstick<'a> {
    pub task: &'a Task<'a>,
    /// The cartridge's own.
    pub rules: Rules,
    pub life: &'a Life,
    pub is_cleared: bool,
}

impl Yardstick<'_> {
    /// Steers through `hits`. Where that or the rules fail, it sets out again from the movie's own state at the next hit.
    pub fn same_order(&self, hits: &[TimedHit]) -> SameOrder {
        let mut order = SameOrder::default();
        while order.paces.len() <= hits.len() && !self.task.effort.stop.is_due() {
            let done = order.paces.len();
            let is_over = self.is_cleared && done == hits.len();
            let paces = if is_over { None } else { self.steer(hits, done, &mut order.is_stranded) };
            match paces.filter(|paces| !paces.is_empty()) {
                Some(paces) => order.paces.extend(paces.into_iter().map(Some)),
                None => order.paces.push(None),
            }
            order.is_pieced |=
                done > 0 || order.paces.iter().any(|pace| pace.is_none_or(|it| it.basis != Basis::Played));
        }
        order
    }

    /// The paces from the hit numbered `done` on: those that steering keeps, and the model's for the one that it does not.
    fn steer(&self, hits: &[TimedHit], done: usize, is_stranded: &mut bool) -> Option<Vec<Pace>> {
        let start = hits[..done].last().map_or(Some(&self.life.start), |hit| self.life.at_hits.get(&hit.time))?;
        // A player who is caught while the map comes to rest is next in control at a start.
        let entry = Entry::new(start.clone(), None).ok()?;
        let control = Some(entry.control()).filter(|it| done == 0 || !it.is_at_start)?;
        // The hits are the player's own, so only the ways between them can do without a trick.
        let on_the_way = self.task.forbid.iter().filter(|trick| !matches!(trick, Trick::Bombs | Trick::Pillars));
        let problem = control.problem(self.rules, self.task.costs, on_the_way.collect());
        let has_same_hammer = |hit: &&TimedHit| hit.is_golden == (problem.model.hammer == Hammer::Golden);
        let cells: Vec<_> = hits[done..].iter().take_while(has_same_hammer).map(|hit| hit.cell).collect();
        let mut route = solve::route_along(&problem, &cells);
        let turns = problem.turns(&route).ok()?;
        let mut modelled = modelled(&turns);
        if done + modelled.len() == hits.len() {
            let rest = problem.after(&turns);
            let way_on = if self.is_cleared {
                rest.start.grid.is_cleared().then(Route::default)
            } else {
                let solution = self.task.effort.solve(&rest);
                *is_stranded = solution.verdict == Verdict::Unclearable && !control.has_foreman();
                solution.best.map(|best| best.route)
            };
            if let Some(way_on) = way_on {
                route = route.then(way_on.steps());
                let frames =
                    problem.check(&route).ok()?.frames as usize - modelled.iter().map(|it| it.frames).sum::<usize>();
                modelled.push(Spent { frames, moving: frames, ..Spent::default() });
            }
        }
        let played = played(start, control, &problem, &route, &cells, modelled.len());
        let next = modelled.get(played.len()).map(|&spent| Pace { spent, basis: Basis::Model });
        Some(played.into_iter().map(|spent| Pace { spent, basis: Basis::Played }).chain(next).collect())
    }
}

/// What the rules charge for the way to each hit.
fn modelled(turns: &[Turn]) -> Vec<Spent> {
    let legs = turns.split_inclusive(|turn| turn.step.is_swing());
    let spent = |leg: &[Turn]| {
        let (swing, way) = leg.split_last().filter(|(last, _)| last.step.is_swing())?;
        let moving = way.iter().map(|turn| turn.frames as usize).sum();
        Some(Spent { frames: moving + swing.frames as usize, moving, ..Spent::default() })
    };
    legs.filter_map(spent).collect()
}

/// What steering along `route` spends on each of its first `legs`, for as long as it hits `cells`.
fn played(
    start: &Game,
    control: &Control,
    problem: &Problem,
    route: &Route,
    cells: &[Cell],
    legs: usize,
) -> Vec<Spent> {
    let (inputs, clears) = match (legs > 0).then(|| control.steer(problem, route)) {
        None => return Vec::new(),
        Some(Ok(take)) => (take.inputs, true),
        Some(Err(failure)) => {
            let mut take = failure.take;
            take.inputs.truncate(take.steps.last().map_or(0, |step| step.frame + LAST_STEP_FRAMES));
            (take.inputs, false)
        }
    };
    let trace = Trace::of(start.clone(), &inputs);
    let (mut hits, timesheet) = (trace.hits(), Timesheet::new(&trace, &problem.model));
    hits.truncate(hits.iter().zip(cells).take_while(|&(hit, &cell)| hit.cell == cell).count());
    let kept = hits.len() + usize::from(clears && hits.len() == cells.len());
    trace.spans(&hits).into_iter().take(kept.min(legs)).map(|span| timesheet.spent(span)).collect()
}
