//! The one way to play a phase: the hammer, a route, a first clear and a faster one.

use super::bound::{PixelRoute, PlayBound};
use super::control::Control;
use super::departure::{Departure, FIRST_ENTRIES, first_clears, tighten};
use super::effort::Effort;
use super::outcome::{Attempted, Failure, Take, TimedStep};
use super::passage;
use super::search::{Fetch, Fetched, TightenSummary};
use super::task::{PlayEvent, Task};
use crate::anytime::Verdict;
use crate::game::Game;
use crate::host::threads;
use crate::level::{Hammer, Rules};
use crate::movie::Buttons;
use crate::rules::Problem;
use crate::solve::{self, Solution};

/// A phase that is ready to be played.
#[derive(Clone)]
pub struct Entry {
    /// The game that it was given, from which the buttons of its takes count.
    start: Game,
    /// They differ only in what the enemies do, and the soonest is first.
    controls: Vec<Control>,
}

/// All that play found.
#[derive(Clone)]
pub struct PhasePlay {
    /// Where the route sets out: at the phase's start, or after the fetch.
    pub entry: Entry,
    pub problem: Problem,
    pub solution: Solution,
    pub fetched: Option<Fetched>,
    /// There is a way to the hammer, and whether it was wanted.
    pub missed_hammer: Option<bool>,
    /// The frames before the clock starts.
    pub lead_in: usize,
    /// The route as it was steered, or the first clear that the search found.
    pub first: Attempted,
    pub tightened: Option<(Take, TightenSummary)>,
    pub bound: Option<PlayBound>,
}

impl PhasePlay {
    /// The proof is for the rest of the phase, so the whole has no bound but 0.
    fn after(self, fetched: Fetched) -> Self {
        let Solution { verdict: rest_verdict, lower_bound: rest_lower_bound, .. } = self.solution;
        let verdict = if self.solution.best.is_some() { Verdict::Feasible } else { Verdict::Unknown };
        let solution = Solution { verdict, lower_bound: 0, top_proved: false, ..self.solution };
        Self { fetched: Some(Fetched { rest_verdict, rest_lower_bound, ..fetched }), solution, ..self }
    }

    pub fn fastest(&self) -> Result<&Take, &Failure> {
        self.tightened.as_ref().map_or(self.first.as_ref().map_err(|failure| &**failure), |(take, _)| Ok(take))
    }
}

impl Entry {
    /// Plays on until the player is in control in `phase`, or in whichever phase comes.
    ///
    /// The game may be anywhere: just switched on, at the title, in an intro, paused, in mid-phase or between phases.
    pub fn new(game: Game, phase: Option<u16>) -> Attempted<Self> {
        passage::entries(game.clone(), phase).map(|controls| Self { start: game, controls })
    }

    pub fn start(&self) -> &Game {
        &self.start
    }

    pub fn control(&self) -> &Control {
        &self.controls[0]
    }

    pub fn problem(&self, task: &Task) -> Problem {
        self.control().problem(task.rules, task.costs, task.forbid)
    }

    /// The ways to the golden hammer in the model, the best first.
    pub fn ways_to_hammer(&self, problem: &Problem) -> Vec<Fetch> {
        if problem.model.hammer == Hammer::Plain { Fetch::all(problem, self.control().game()) } else { Vec::new() }
    }

    /// The clear that `buttons` make from the clock's start by the soonest way in, with the frames before that start.
    pub fn replay(&self, buttons: &[Buttons], steps: &[TimedStep]) -> Option<(usize, Take)> {
        self.first_to_clear(buttons, steps).map(|(index, take)| (self.controls[index].frames(), take))
    }

    fn first_to_clear(&self, buttons: &[Buttons], steps: &[TimedStep]) -> Option<(usize, Take)> {
        self.controls.iter().enumerate().find_map(|(index, control)| Some((index, control.replay(buttons, steps)?)))
    }

    /// Finds the buttons that clear the phase.
    pub fn play(&self, task: &Task) -> PhasePlay {
        let problem = self.problem(task);
        let ways = if task.fetch.is_some() { self.ways_to_hammer(&problem) } else { Vec::new() };
        let is_wanted = task.fetch.zip(ways.first()).is_some_and(|(pays, way)| pays(&problem, way));
        let known = task.known.and_then(|(buttons, steps)| self.first_to_clear(buttons, steps));
        let with_hammer = |control: &Control, fetch: &Take, known: Option<&Take>| {
            let limits = task.effort.for_fetch(control);
            let (rest, fetched) = task.search(control, &problem, None, &limits, |it| it.after_fetch(fetch, &ways))?;
            let played = Self { start: self.start.clone(), controls: vec![rest] }
                .clear(task, known.map(|take| (0, take.clone())));
            played.first.is_ok().then(|| PhasePlay { lead_in: control.frames(), ..played.after(fetched) })
        };
        let fetching = || {
            self.controls.iter().take(if ways.is_empty() { 0 } else { FIRST_ENTRIES }).find_map(|control| {
                (task.observer)(PlayEvent::Fetching);
                let limits = task.effort.for_fetch(control);
                with_hammer(control, &task.search(control, &problem, None, &limits, |it| it.fetch(&ways))?, None)
            })
        };
        let kept = known.as_ref().and_then(|(index, take)| with_hammer(&self.controls[*index], take, Some(take)));
        if let Some(played) = kept.or_else(|| is_wanted.then(fetching).flatten()) {
            return played;
        }
        let plain = self.clear(task, known);
        let last_resort = (plain.first.is_err() && !is_wanted).then(fetching).flatten();
        last_resort.unwrap_or(PhasePlay { missed_hammer: ways.first().map(|_| is_wanted), ..plain })
    }

    /// With the hammer that he has. `known` clears it from the entry of that index.
    fn clear(&self, task: &Task, known: Option<(usize, Take)>) -> PhasePlay {
        let (problem, effort) = (self.problem(task), task.effort);
        (task.observer)(PlayEvent::Routing);
        // Under other rules the user has asked for their routes, and not for the cartridge's.
        let leads = effort.tightens && task.rules == Rules::Game;
        let in_pixels = |control: &Control, problem: &Problem| {
            (leads || task.wants_bound).then(|| PixelRoute::new(control, problem, effort))?
        };
        let solution = task.router.map_or_else(
            || {
                // The effort keeps the result in pixels, which is asked for again below.
                let beside = || (effort.threads > 1).then(|| in_pixels(self.control(), &problem));
                threads::join(|| self.own_route(&problem, effort), beside).0
            },
            |router| router(&problem),
        );
        let timed = || effort.time_limit.map_or(effort.stop.clone(), |limit| effort.stop.within(limit));
        let stop = if effort.is_hurried { timed() } else { effort.stop.clone() };
        let departure = |control| Departure::new(control, &problem, &solution);
        let clears = match known {
            Some((index, take)) => departure(&self.controls[index]).map(|departure| vec![(departure, take)]),
            None => departure(self.control()).and_then(|first| {
                let others = self.controls[1..].iter().filter_map(|control| departure(control).ok());
                first_clears(&[first].into_iter().chain(others).collect::<Vec<_>>(), task, &solution, &stop)
            }),
        };
        let in_pixels = clears.as_ref().ok().and_then(|clears| {
            let Departure { control, problem, route, .. } = &clears[0].0;
            let hits = route.as_ref().filter(|_| leads).map(|priced| problem.hits(&priced.route));
            Some(in_pixels(control, problem)?.or_along(&hits.unwrap_or_default(), &effort.stop))
        });
        let tightened = clears.as_ref().ok().filter(|_| effort.tightens).map(|clears| {
            let guide = in_pixels.as_ref().filter(|_| leads);
            tighten(clears, guide, task, &if effort.is_hurried { stop } else { timed() })
        });
        let soonest =
            clears.as_ref().map(|all| all.iter().min_by_key(|(_, take)| take.inputs.len()).expect("there is one"));
        let fastest = tightened.as_ref().map(|it| (it.0, &it.1)).or(soonest.ok().map(|it| (&it.0, &it.1)));
        PhasePlay {
            bound: in_pixels.zip(fastest).and_then(|(route, (from, take))| route.judge(&from.control, take)),
            entry: self.clone(),
            lead_in: fastest.map_or(self.control().frames(), |it| it.0.lead_in),
            first: soonest.map(|(_, take)| take.clone()).map_err(Clone::clone),
            tightened: tightened.map(|(_, take, summary)| (take, summary)),
            fetched: None,
            missed_hammer: None,
            problem,
            solution,
        }
    }

    fn own_route(&self, problem: &Problem, effort: &Effort) -> Solution {
        let solution = effort.solve(problem);
        match self.control().ram().level() {
            Some(level) => solve::for_level(&level, problem, &effort.route_options(), solution),
            None => solution,
        }
    }
}
