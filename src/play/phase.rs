//! The one way to play a phase: the hammer, a route, a first clear and a faster one.

use super::bound::{PixelRoute, PlayBound};
use super::control::Control;
use super::effort::Effort;
use super::logged_console::LoggedConsole;
use super::outcome::{Attempted, Failure, Take, TimedStep};
use super::passage::{self, FrameRule};
use super::search::{Fetch, Fetched, Limits, PlayProgress, Search, TightenSummary, Tightening};
use crate::anytime::Verdict;
use crate::game::Game;
use crate::host::{Stop, threads};
use crate::level::{CostOverrides, Hammer, Rules, Tricks};
use crate::movie::Buttons;
use crate::rules::{PricedRoute, Problem, Route};
use crate::solve::{self, Solution};

/// The entries that are tried at first. The others are for when those fail.
const FIRST_ENTRIES: usize = 3;

/// A phase that is ready to be played.
#[derive(Clone)]
pub struct Entry {
    /// They differ only in what the enemies do, and the soonest is first.
    controls: Vec<Control>,
}

type HammerPays<'a> = dyn Fn(&Problem, &Fetch) -> bool + Sync + 'a;

/// What to make of a phase.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub rules: Rules,
    pub costs: CostOverrides,
    pub forbid: Tricks,
    /// Whether this way to the golden hammer is worth it. With none it is not fetched, even as a last resort.
    pub fetch: Option<&'a HammerPays<'a>>,
    /// Finds the route, in place of the effort's own search.
    pub router: Option<&'a (dyn Fn(&Problem) -> Solution + Sync)>,
    /// Buttons and steps from the clock's start that may clear it already.
    pub known: Option<(&'a [Buttons], &'a [TimedStep])>,
    /// Another phase follows, so the frame rule may swallow a saving.
    pub has_next: bool,
    /// The play bound is worked out even if tightening has no use for it.
    pub wants_bound: bool,
    pub effort: &'a Effort,
    pub observer: &'a (dyn Fn(PlayEvent) + Sync),
}

/// What play is busy with.
#[derive(Clone, Copy)]
pub enum PlayEvent {
    Fetching,
    Routing,
    /// Looking for a first clear, by the try of this number.
    Trying(usize),
    Tightening,
    Searched(PlayProgress),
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

impl<'a> Task<'a> {
    pub fn new(rules: Rules, forbid: Tricks, effort: &'a Effort) -> Self {
        let costs = CostOverrides::default();
        Self {
            rules,
            costs,
            forbid,
            fetch: None,
            router: None,
            known: None,
            has_next: false,
            wants_bound: false,
            effort,
            observer: &|_| (),
        }
    }

    fn search<T>(
        &self,
        control: &Control,
        problem: &Problem,
        route: Option<&PricedRoute>,
        limits: &Limits,
        work: impl FnOnce(Search) -> T,
    ) -> T {
        work(Search { control, problem, route, limits, observer: &|now| (self.observer)(PlayEvent::Searched(now)) })
    }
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
        passage::entries(game, phase).map(|controls| Self { controls })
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
            let played = Self { controls: vec![rest] }.clear(task, known.map(|take| (0, take.clone())));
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

/// Where a search sets out on a route. The user's own first steps are steered as they stand, and it changes none.
#[derive(Clone)]
struct Departure {
    lead_in: usize,
    control: Control,
    problem: Problem,
    route: Option<PricedRoute>,
}

impl Departure {
    fn new(control: &Control, problem: &Problem, Solution { best, begin, .. }: &Solution) -> Attempted<Self> {
        let lead_in = control.frames();
        let Some(whole) = best.as_ref().filter(|_| !begin.steps().is_empty()) else {
            return Ok(Self { lead_in, control: control.clone(), problem: problem.clone(), route: best.clone() });
        };
        let turns = problem.turns(&whole.route).expect("the route has passed the checker");
        // No search sets out in the middle of a run from a hit.
        let running = turns[begin.steps().len() - 1..].iter().take_while(|turn| turn.after.run.is_some());
        let (kept, rest) = turns.split_at(begin.steps().len() + running.count());
        let (control, problem) = (control.steered(&problem.model, kept)?.0, problem.after(kept));
        let route = problem.check(&Route(rest.iter().map(|turn| turn.step).collect())).ok();
        Ok(Self { lead_in, control, problem, route })
    }

    fn search<T>(&self, task: &Task, limits: &Limits, work: impl FnOnce(Search) -> T) -> T {
        task.search(&self.control, &self.problem, self.route.as_ref(), limits, work)
    }
}

/// At least one, each with where it set out.
fn first_clears(
    departures: &[Departure],
    task: &Task,
    solution: &Solution,
    stop: &Stop,
) -> Attempted<Vec<(Departure, Take)>> {
    let control = &departures[0].control;
    // Without a route, only an enemy's help or a rule that the model lacks can lead on.
    let may_find_a_way = (control.has_enemies || task.effort.tightens) && solution.begin.steps().is_empty();
    let mut failure = Failure::at(&control.steering.console, "there is no way through");
    for (limits, number) in
        task.effort.tries(control).into_iter().zip(0..).filter(|_| solution.best.is_some() || may_find_a_way)
    {
        (task.observer)(PlayEvent::Trying(number + 1));
        // A later try takes an entry that the first did not, if there is one.
        let skipped = if number == 0 { 0 } else { (FIRST_ENTRIES + number - 1) % departures.len() };
        let count = if number == 0 && task.effort.tightens { FIRST_ENTRIES } else { 1 };
        let (limits, mut clears) = (Limits { stop: stop.clone(), ..limits }, Vec::new());
        for departure in departures.iter().skip(skipped).take(count) {
            // Once there is a clear, another entry is only worth it if the route can be steered from there.
            let limits = Limits { frames: if clears.is_empty() { limits.frames } else { Some(0) }, ..limits.clone() };
            match departure.search(task, &limits, |search| search.any_run()) {
                Ok(take) => clears.push((departure.clone(), take)),
                Err(failed) => failure = failed,
            }
        }
        if !clears.is_empty() {
            return Ok(clears);
        } else if stop.is_due() {
            break;
        }
    }
    failure.cause.extend(solution.reason.iter().map(|reason| format!("; in the model, {reason}")));
    Err(failure)
}

/// Several entries share half of the frames, and the most promising one gets the other half.
fn tighten<'a>(
    clears: &'a [(Departure, Take)],
    in_pixels: Option<&PixelRoute>,
    task: &Task,
    stop: &Stop,
) -> (&'a Departure, Take, TightenSummary) {
    (task.observer)(PlayEvent::Tightening);
    let (whole, count) = (task.effort.for_tightening(&clears[0].0.control), clears.len().to_le_bytes()[0]);
    let tightened = |departure: &Departure, take: &Take, parts: u8| {
        let stop = stop
            .time_left()
            .map_or(stop.clone(), |left| stop.within(left / if parts > 2 { parts.into() } else { 1_u32 }));
        let limits = Limits { frames: whole.frames.map(|frames| frames / u64::from(parts)), stop, ..whole.clone() };
        let rule = if task.has_next { frame_rule(&departure.control, take) } else { FrameRule::NONE };
        let Departure { control, problem, route, .. } = departure;
        let by_tiles = route.as_ref().map(|priced| problem.hits(&priced.route));
        let (problem, route, by_tiles) = match in_pixels {
            Some(PixelRoute { problem, route: Some(route), .. }) => (problem, Some(route), by_tiles),
            _ => (problem, route.as_ref(), None),
        };
        let (bound, margin_percent) = (in_pixels.and_then(|it| it.clock(control)), task.effort.margin_percent);
        let aim = Tightening { rule, bound, margin_percent, by_tiles };
        task.search(control, problem, route, &limits, |search| search.tighten(take, aim))
    };
    let surveyed = clears.iter().map(|(departure, take)| {
        (departure, take.clock(), if count > 1 { tightened(departure, take, 2 * count).0 } else { take.clone() })
    });
    let (departure, plain_frames, take) =
        surveyed.min_by_key(|(.., take)| take.inputs.len()).expect("there is a first clear");
    let (take, summary) = tightened(departure, &take, if count > 1 { 2 } else { 1 });
    (departure, take, TightenSummary { plain_frames, ..summary })
}

/// How the end of `take`, which sets out from `control`, lies among the frames on which the game moves on.
fn frame_rule(control: &Control, take: &Take) -> FrameRule {
    let rest = take.inputs.get(control.frames()..take.inputs.len().saturating_sub(1)).unwrap_or_default();
    FrameRule::measure(&LoggedConsole::new(control.game().clone().after(rest)))
}
