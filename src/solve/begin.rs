//! The best way on from steps that the player wants to keep.

use itertools::{Itertools, chain};

use super::strikes::run_ends;
use super::{Solution, SolveOptions, is_dead_end, priced, search};
use crate::anytime::{Observer, Progress, Verdict};
use crate::graph::TileGraph;
use crate::host::Timer;
use crate::level::Cells;
use crate::rules::{PricedRoute, Problem, Route, RouteError, State, Turn};

/// The given steps, and if they stop in a run one way to end it. A search can set out from here.
struct Prefix {
    steps: Route,
    frames: u32,
    state: State,
}

/// Searches among the routes that begin with `begin`. The solution has them whole.
pub fn search_after(
    problem: &Problem,
    begin: &Route,
    options: &SolveOptions,
    observer: Observer,
) -> Result<Solution, RouteError> {
    let turns = problem.turns(begin)?;
    if turns.is_empty() {
        return Ok(search(problem, options, observer));
    }
    let (prefixes, started, mut whole) = (prefixes(problem, begin, &turns), Timer::start(), no_route(begin));
    for (left, prefix) in (1..=u32::try_from(prefixes.len()).unwrap_or(1)).rev().zip(&prefixes) {
        let time_limit = options.time_limit.saturating_sub(started.elapsed()) / left;
        let overall = |now: Progress| Progress {
            seconds: whole.seconds + now.seconds,
            best: chain(now.best.map(|best| prefix.frames + best), whole.best.as_ref().map(|it| it.frames)).min(),
            // While there are other prefixes, only the earliest of them is a bound on all.
            lower_bound: prefixes[0].frames + if prefixes.len() == 1 { now.lower_bound } else { 0 },
            nodes: whole.nodes + now.nodes,
        };
        let rest = Problem { start: prefix.state.clone(), ..*problem };
        let found = search(&rest, &SolveOptions { time_limit, ..options.clone() }, &|now| observer(overall(now)));
        let history: Vec<_> = found.history.iter().copied().map(overall).collect();
        whole.history.extend(history);
        add(&mut whole, problem, prefix, found);
    }
    whole.top = whole.top.drain(..).unique_by(|it| problem.target_order(&it.route)).take(options.top).collect();
    if whole.verdict == Verdict::Unclearable {
        let reason = whole.reason.take().unwrap_or_else(|| "its run can end nowhere".into());
        whole.reason = Some(format!("{}: {reason}", blame(problem, &turns)));
    } else {
        (whole.reason, whole.reason_cells) = (None, Cells::NONE);
    }
    Ok(whole)
}

/// The earliest comes first. An end of a run is left out if he can walk there as soon from an earlier one.
fn prefixes(problem: &Problem, begin: &Route, turns: &[Turn]) -> Vec<Prefix> {
    let frames = turns.iter().map(|turn| turn.frames).fold(0, u32::saturating_add).min(crate::anytime::NEVER);
    let Problem { model, start: state } = problem.after(turns);
    if state.run.is_none() {
        return vec![Prefix { steps: begin.clone(), frames, state }];
    }
    let mut prefixes: Vec<Prefix> = Vec::new();
    for (steps, more, state) in run_ends(&model, &state).into_iter().sorted_by_key(|&(_, frames, _)| frames) {
        let graph = TileGraph::new(&model, &state.grid);
        let is_as_soon = |other: &Prefix| {
            let walk = graph.paths_from(other.state.player).frames_to(state.player);
            walk.is_some_and(|walk| other.frames + walk <= frames + more)
        };
        if !prefixes.iter().any(is_as_soon) {
            prefixes.push(Prefix { steps: begin.then(&steps), frames: frames + more, state });
        }
    }
    prefixes
}

fn no_route(begin: &Route) -> Solution {
    Solution {
        begin: begin.clone(),
        verdict: Verdict::Unclearable,
        lower_bound: 0,
        reason: None,
        reason_cells: Cells::NONE,
        leaves_out_spike: false,
        nodes: 0,
        seconds: 0.0,
        nearest: None,
        best: None,
        top: Vec::new(),
        top_proved: true,
        history: Vec::new(),
    }
}

/// Takes in the routes from one more prefix. Every route passes through one, so the least of their bounds is a bound.
fn add(whole: &mut Solution, problem: &Problem, prefix: &Prefix, found: Solution) {
    let joined = |rest: &PricedRoute| priced(problem, &prefix.steps.then(rest.route.steps()));
    (whole.nodes, whole.seconds) = (whole.nodes + found.nodes, whole.seconds + found.seconds);
    if found.verdict == Verdict::Unclearable {
        (whole.reason, whole.reason_cells) = (found.reason, found.reason_cells);
        return;
    }
    let bound = prefix.frames + found.lower_bound;
    whole.lower_bound = if whole.verdict == Verdict::Unclearable { bound } else { bound.min(whole.lower_bound) };
    whole.nearest = whole.nearest.take().or(found.nearest.as_ref().map(joined));
    whole.top.extend(found.top.iter().map(joined));
    whole.top.sort_by_key(|route| route.frames);
    (whole.best, whole.top_proved) = (whole.top.first().cloned(), whole.top_proved && found.top_proved);
    whole.verdict = whole.verdict_by_bound();
}

/// Names the first step after which the bounds alone show that there is no way on.
fn blame(problem: &Problem, turns: &[Turn]) -> String {
    let is_lost = |state: &State| state.run.is_none() && is_dead_end(problem.model, state);
    match turns.iter().zip(1..).find(|(turn, _)| is_lost(&turn.after)).filter(|_| !is_lost(&problem.start)) {
        Some((turn, number)) => format!("step {number} of the opening, {}, leaves no way on", turn.step),
        None => "there is no way on after the opening".into(),
    }
}
