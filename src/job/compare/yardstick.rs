//! What a run is held against: its own order of hits, steered, and the best route, played.

use super::causes::{Ledger, Spent};
use super::trace::{Hit, Trace};
use super::watch::{Consoles, Life};
use super::{Basis, CompareSettings};
use crate::anytime::Verdict;
use crate::game::ram::Ram;
use crate::host::Stop;
use crate::level::{Cell, CostOverrides, Hammer, Rules, Trick};
use crate::movie::Buttons;
use crate::play::{self, Control, Limits, Search};
use crate::rules::{Problem, Route, Turn};
use crate::solve::{self, Solution, SolveOptions};

/// The frames that may be emulated to get the best route past enemies, on the search core and on the reference core.
const SEARCH_FRAMES: [u64; 2] = [600_000, 20_000];
/// Steering that has failed is replayed this far into its last step. It may have waited there for much longer.
const LAST_STEP_FRAMES: usize = 150;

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

pub struct Best {
    pub problem: Problem,
    pub solution: Solution,
    /// None if no play cleared the phase.
    pub trace: Option<Trace>,
}

pub struct Yardstick<'a> {
    pub settings: &'a CompareSettings,
    /// The cartridge's own.
    pub rules: Rules,
    pub stop: &'a Stop,
    pub life: &'a Life,
    pub is_cleared: bool,
}

impl Yardstick<'_> {
    /// None if the player cannot be brought under control.
    pub fn best(&self) -> Option<Best> {
        let start = &self.life.start;
        let control = play::take_control(start.fastest(), None).ok()?;
        let rules = self.settings.rules.unwrap_or(self.rules);
        let problem = control.problem(rules, CostOverrides::default(), self.settings.forbid);
        let (solution, SolveOptions { threads, memory_limit, .. }) = (self.search(&problem), &self.settings.search);
        let frames = Some(SEARCH_FRAMES[usize::from(!start.agree())]);
        let limits = Limits { threads: *threads, memory: *memory_limit, frames, seed: 0, stop: self.stop.clone() };
        let search = Search {
            control: &control,
            problem: &problem,
            route: solution.best.as_ref(),
            limits: &limits,
            observer: &|_| (),
        };
        let run = (solution.best.is_some() || control.has_foreman()).then(|| search.any_run().ok()).flatten();
        let trace = run.map(|run| replay(start, &run.inputs)).and_then(|(trace, clears)| clears.then_some(trace));
        Some(Best { problem, solution, trace })
    }

    /// Steers through `hits`. Where that or the rules fail, it sets out again from the movie's own state at the next hit.
    pub fn same_order(&self, hits: &[Hit]) -> SameOrder {
        let mut order = SameOrder::default();
        while order.paces.len() <= hits.len() && !self.stop.is_due() {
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
    fn steer(&self, hits: &[Hit], done: usize, is_stranded: &mut bool) -> Option<Vec<Pace>> {
        let start = hits[..done].last().map_or(Some(&self.life.start), |hit| self.life.at_hits.get(&hit.time))?;
        // A player who is caught while the map comes to rest is next in control at a start.
        let control = play::take_control(start.fastest(), None).ok().filter(|it| done == 0 || !it.is_at_start())?;
        // The hits are the player's own, so only the ways between them can do without a trick.
        let on_the_way = self.settings.forbid.iter().filter(|trick| !matches!(trick, Trick::Bombs | Trick::Pillars));
        let problem = control.problem(self.rules, CostOverrides::default(), on_the_way.collect());
        let has_same_hammer = |hit: &&Hit| hit.is_golden == (problem.model.hammer == Hammer::Golden);
        let cells: Vec<_> = hits[done..].iter().take_while(has_same_hammer).map(|hit| hit.cell).collect();
        let mut route = solve::route_along(&problem, &cells);
        let turns = problem.turns(&route).ok()?;
        let mut modelled = modelled(&turns);
        if done + modelled.len() == hits.len() {
            let rest = problem.after(&turns);
            let way_on = if self.is_cleared {
                rest.start.grid.is_cleared().then(Route::default)
            } else {
                let solution = self.search(&rest);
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
        let played = played(start, &control, &problem, &route, &cells, modelled.len());
        let next = modelled.get(played.len()).map(|&spent| Pace { spent, basis: Basis::Model });
        Some(played.into_iter().map(|spent| Pace { spent, basis: Basis::Played }).chain(next).collect())
    }

    fn search(&self, problem: &Problem) -> Solution {
        solve::search(
            problem,
            &SolveOptions { stop: self.stop.clone(), top: 1, ..self.settings.search.clone() },
            &|_| (),
        )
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
    start: &Consoles,
    control: &Control,
    problem: &Problem,
    route: &Route,
    cells: &[Cell],
    legs: usize,
) -> Vec<Spent> {
    let inputs = match (legs > 0).then(|| play::steer(control, problem, route)) {
        None => return Vec::new(),
        Some(Ok(run)) => run.inputs,
        Some(Err(mut failure)) => {
            failure.inputs.truncate(failure.steps.last().map_or(0, |step| step.frame + LAST_STEP_FRAMES));
            failure.inputs
        }
    };
    let (trace, clears) = replay(start, &inputs);
    let (mut hits, ledger) = (trace.hits(), Ledger::new(&trace, &problem.model));
    hits.truncate(hits.iter().zip(cells).take_while(|&(hit, &cell)| hit.cell == cell).count());
    let kept = hits.len() + usize::from(clears && hits.len() == cells.len());
    trace.spans(&hits).into_iter().take(kept.min(legs)).map(|span| ledger.spent(span)).collect()
}

/// Plays `inputs` on the reference core, up to a lost life. Returns also whether they clear the phase.
fn replay(start: &Consoles, inputs: &[Buttons]) -> (Trace, bool) {
    let (mut console, first) = (start.reference.snapshot(), Ram(start.reference.ram()));
    let mut trace = Trace::new(first);
    for (&buttons, frame) in inputs.iter().zip(1..) {
        console.run_frame(buttons);
        let ram = Ram(console.ram());
        if ram.is_clock_running() {
            trace.observe(ram, frame, buttons);
        }
        if ram.has_cleared(first.phase(), first.lives()) || ram.lives() < first.lives() {
            return (trace, ram.lives() >= first.lives());
        }
    }
    (trace, false)
}
