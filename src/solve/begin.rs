//! The best way on from steps that the player wants to keep.

use itertools::{Itertools, chain};

use super::strikes::PartialRoute;
use super::{Solution, SolveOptions, is_dead_end, priced, search};
use crate::anytime::{Improvement, NEVER, OnProgress, Progress, Verdict};
use crate::graph::TileGraph;
use crate::host::Timer;
use crate::level::Cells;
use crate::rules::{PricedRoute, Problem, Route, RouteError, State, Turn};

/// Searches among the routes that begin with `begin`. The solution has them whole.
pub fn search_after(
    problem: &Problem,
    begin: &Route,
    options: &SolveOptions,
    observer: OnProgress<PricedRoute>,
) -> Result<Solution, RouteError> {
    let turns = problem.turns(begin)?;
    if turns.is_empty() {
        return Ok(search(problem, options, observer));
    }
    let (prefixes, started) = (prefixes(problem, begin, &turns), Timer::start());
    let mut whole =
        Solution { begin: begin.clone(), verdict: Verdict::Unclearable, top_proved: true, ..Solution::default() };
    for (left, prefix) in (1..=u32::try_from(prefixes.len()).unwrap_or(1)).rev().zip(&prefixes) {
        let time_limit = options.time_limit.saturating_sub(started.elapsed()) / left;
        let overall = |now: Progress| Progress {
            seconds: whole.seconds + now.seconds,
            best: chain(now.best.map(|best| prefix.frames + best), whole.best.as_ref().map(|it| it.frames)).min(),
            // While there are other prefixes, only the earliest of them is a bound on all.
            lower_bound: prefixes[0].frames + if prefixes.len() == 1 { now.lower_bound } else { 0 },
            nodes: whole.nodes + now.nodes,
        };
        let rest = Problem { start: prefix.after.clone(), ..*problem };
        let tell = |now: Improvement<PricedRoute>| {
            let (progress, route) = (overall(now.progress), now.answer.map(|rest| joined(problem, prefix, rest)));
            observer(Improvement {
                progress,
                answer: route.as_ref().filter(|route| progress.best == Some(route.frames)),
            });
        };
        let found = search(&rest, &SolveOptions { time_limit, ..options.clone() }, &tell);
        let history: Vec<_> = found.history.iter().copied().map(overall).collect();
        whole.history.extend(history);
        add(&mut whole, problem, prefix, found, options.top);
    }
    if whole.verdict == Verdict::Unclearable {
        let reason = whole.reason.take().unwrap_or_else(|| "its run can end nowhere".into());
        whole.reason = Some(format!("{}: {reason}", blame(problem, &turns)));
    } else {
        (whole.reason, whole.reason_cells) = (None, Cells::NONE);
    }
    Ok(whole)
}

/// The given steps, and if they stop in a run each way to end it, the earliest first. A search can set out from these.
///
/// An end is left out if he can walk there as soon from an earlier one.
fn prefixes(problem: &Problem, begin: &Route, turns: &[Turn]) -> Vec<PartialRoute> {
    let frames = turns.iter().map(|turn| turn.frames).fold(0, u32::saturating_add).min(NEVER);
    let given = PartialRoute { steps: begin.clone(), frames, ..PartialRoute::new(problem.state_after(turns)) };
    if given.after.run.is_none() {
        return vec![given];
    }
    let mut prefixes: Vec<PartialRoute> = Vec::new();
    for end in given.run_ends(&problem.model).into_iter().sorted_by_key(|end| end.frames) {
        let graph = TileGraph::new(&problem.model, &end.after.grid);
        let walk_from = |other: &PartialRoute| graph.paths_from(other.after.player).frames_to(end.after.player);
        if !prefixes.iter().any(|other| walk_from(other).is_some_and(|walk| other.frames + walk <= end.frames)) {
            prefixes.push(end);
        }
    }
    prefixes
}

fn joined(problem: &Problem, prefix: &PartialRoute, rest: &PricedRoute) -> PricedRoute {
    priced(problem, &prefix.steps.then(rest.route.steps()))
}

/// Takes in the routes from one more prefix. Every route passes through one, so the least of their bounds is a bound.
fn add(whole: &mut Solution, problem: &Problem, prefix: &PartialRoute, found: Solution, top: usize) {
    let joined = |rest| joined(problem, prefix, rest);
    (whole.nodes, whole.seconds) = (whole.nodes + found.nodes, whole.seconds + found.seconds);
    if found.verdict == Verdict::Unclearable {
        (whole.reason, whole.reason_cells) = (found.reason, found.reason_cells);
        return;
    }
    let bound = prefix.frames + found.lower_bound;
    whole.lower_bound = if whole.verdict == Verdict::Unclearable { bound } else { bound.min(whole.lower_bound) };
    whole.nearest = whole.nearest.take().or(found.nearest.as_ref().map(joined));
    whole.top_proved &= found.top_proved;
    whole.take_in(problem, found.top.iter().map(joined), top);
}

/// Names the first step after which the bounds alone show that there is no way on.
fn blame(problem: &Problem, turns: &[Turn]) -> String {
    let is_lost = |state: &State| state.run.is_none() && is_dead_end(problem.model, state);
    match turns.iter().zip(1..).find(|(turn, _)| is_lost(&turn.after)).filter(|_| !is_lost(&problem.start)) {
        Some((turn, number)) => format!("step {number} of the opening, {}, leaves no way on", turn.step),
        None => "there is no way on after the opening".into(),
    }
}
