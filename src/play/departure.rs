//! The searches from the ways into a phase: for a first clear, and for a faster one.

use super::bound::PixelRoute;
use super::control::Control;
use super::logged_console::LoggedConsole;
use super::outcome::{Attempted, Failure, Take};
use super::passage::FrameRule;
use super::search::{Limits, Search, TightenSummary, Tightening};
use super::task::{PlayEvent, Task};
use crate::host::Stop;
use crate::rules::{PricedRoute, Problem, Route};
use crate::solve::Solution;

/// The entries that are tried at first. The others are for when those fail.
pub const FIRST_ENTRIES: usize = 3;

/// Where a search sets out on a route. The user's own first steps are steered as they stand, and it changes none.
#[derive(Clone)]
pub struct Departure {
    pub lead_in: usize,
    pub control: Control,
    pub problem: Problem,
    pub route: Option<PricedRoute>,
}

impl Departure {
    pub fn new(control: &Control, problem: &Problem, Solution { best, begin, .. }: &Solution) -> Attempted<Self> {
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
pub fn first_clears(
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
pub fn tighten<'a>(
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
