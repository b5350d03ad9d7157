//! The best way on from steps that the player wants to keep.

use rustc_hash::FxHashSet;

use super::strikes::run_ends;
use super::{Solution, SolveOptions, is_dead_end, priced, search};
use crate::anytime::{Observer, Progress, Verdict};
use crate::graph::TileGraph;
use crate::host::Timer;
use crate::level::Cells;
use crate::rules::{PricedRoute, Problem, Route, RouteError, State, Turn};

/// The given steps, and if they stop in a run one way to end it. A search can set out from here.
struct Outset {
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
    let (outsets, started, mut whole) = (outsets(problem, begin, &turns), Timer::start(), no_route(begin));
    for (left, outset) in (1..=u32::try_from(outsets.len()).unwrap_or(1)).rev().zip(&outsets) {
        let time_limit = options.time_limit.saturating_sub(started.elapsed()) / left;
        let overall = |now: Progress| Progress {
            seconds: whole.seconds + now.seconds,
            best: now
                .best
                .map(|best| outset.frames + best)
                .into_iter()
                .chain(whole.best.as_ref().map(|it| it.frames))
                .min(),
            // While there are other outsets, only the earliest of them is a bound on all.
            lower_bound: outsets[0].frames + if outsets.len() == 1 { now.lower_bound } else { 0 },
            nodes: whole.nodes + now.nodes,
        };
        let rest = Problem { start: outset.state.clone(), ..*problem };
        let found = search(&rest, &SolveOptions { time_limit, ..options.clone() }, &|now| observer(overall(now)));
        let history: Vec<_> = found.history.iter().copied().map(overall).collect();
        whole.history.extend(history);
        add(&mut whole, problem, outset, found);
    }
    let mut orders = FxHashSet::default();
    whole.top.retain(|route| orders.insert(problem.target_order(&route.route)));
    whole.top.truncate(options.top);
    if whole.verdict == Verdict::Unclearable {
        let reason = whole.reason.take().unwrap_or_else(|| "its run can end nowhere".into());
        whole.reason = Some(format!("{}: {reason}", blame(problem, &turns)));
    } else {
        (whole.reason, whole.reason_cells) = (None, Cells::NONE);
    }
    Ok(whole)
}

/// The earliest comes first. An end of a run is left out if he can walk there as soon from an earlier one.
fn outsets(problem: &Problem, begin: &Route, turns: &[Turn]) -> Vec<Outset> {
    let frames = turns.iter().map(|turn| turn.frames).fold(0, u32::saturating_add).min(crate::anytime::NEVER);
    let Problem { model, start: state } = problem.after(turns);
    if state.run.is_none() {
        return vec![Outset { steps: begin.clone(), frames, state }];
    }
    let mut ends = run_ends(&model, &state);
    ends.sort_by_key(|&(_, frames, _)| frames);
    let mut outsets: Vec<Outset> = Vec::new();
    for (steps, more, state) in ends {
        let graph = TileGraph::new(&model, &state.grid);
        let is_as_soon = |other: &Outset| {
            graph
                .paths_from(other.state.player)
                .frames_to(state.player)
                .is_some_and(|walk| other.frames + walk <= frames + more)
        };
        if !outsets.iter().any(is_as_soon) {
            outsets.push(Outset { steps: begin.then(&steps), frames: frames + more, state });
        }
    }
    outsets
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

/// Takes in the routes from one more outset. Every route passes through one, so the least of their bounds is a bound.
fn add(whole: &mut Solution, problem: &Problem, outset: &Outset, found: Solution) {
    let joined = |rest: &PricedRoute| priced(problem, &outset.steps.then(rest.route.steps()));
    (whole.nodes, whole.seconds) = (whole.nodes + found.nodes, whole.seconds + found.seconds);
    if found.verdict == Verdict::Unclearable {
        (whole.reason, whole.reason_cells) = (found.reason, found.reason_cells);
        return;
    }
    let bound = outset.frames + found.lower_bound;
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
