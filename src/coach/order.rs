//! Where an order of hits loses time: after each hit, the best way on is held against the best before it.

use super::causes::Cause;
use crate::level::Cell;
use crate::play::Effort;
use crate::rules::{Fork, PricedRoute, Problem, Route, Turn};
use crate::solve::{adapted, route_along};

/// A hit after which the best way on is longer than it was.
pub struct Misstep {
    /// Its index.
    pub hit: usize,
    pub frames: u32,
    pub cause: Cause,
    pub why: String,
    /// From where he leaves the better way to its next hit.
    pub better: Vec<Turn>,
}

/// The missteps of `hits` against `best`, in the model. They end where the rules cannot follow, or find no way on.
pub fn missteps(problem: &Problem, hits: &[Cell], best: &PricedRoute, effort: &Effort) -> Vec<Misstep> {
    let turns = problem.turns(&route_along(problem, hits)).unwrap_or_default();
    // No search sets out in the middle of a run from a hit.
    let ends_leg = |turn: &Turn| turn.after.run.is_none() && (turn.step.is_swing() || turn.before.run.is_some());
    let (mut now, mut plan) = (problem.clone(), problem.hits(&best.route));
    // Each misstep has the frames of the whole route that it leaves, at first.
    let (mut found, mut spent) = (Vec::new(), 0);
    for (index, (leg, &cell)) in turns.split_inclusive(ends_leg).zip(hits).enumerate() {
        let next = now.after(leg);
        spent += leg.iter().map(|turn| turn.frames).sum::<u32>();
        if plan.first() == Some(&cell) {
            plan.remove(0);
        } else {
            let better = route_along(&now, &plan);
            let mut kept = plan.clone();
            plan.iter().position(|&planned| planned == cell).map(|early| kept.remove(early));
            let candidates = [effort.solve_briefly(&next).best, adapted(&next, &kept, &effort.stop)];
            let Some(way_on) = candidates.into_iter().flatten().min_by_key(|route| route.frames) else { break };
            let own = Route(leg.iter().map(|turn| turn.step).collect()).then(way_on.route.steps());
            found.extend(
                now.fork(&own, &better).map(|fork| misstep(&now, index, spent + way_on.frames, &fork, &better)),
            );
            plan = next.hits(&way_on.route);
        }
        now = next;
    }
    // A later way on is a way on from an earlier hit too, where a brief search may have missed it.
    let mut whole = u32::MAX;
    for misstep in found.iter_mut().rev() {
        whole = whole.min(misstep.frames).max(best.frames);
        misstep.frames = whole;
    }
    let mut before = best.frames;
    for misstep in &mut found {
        misstep.frames -= std::mem::replace(&mut before, misstep.frames);
    }
    found.retain(|misstep| misstep.frames > 0);
    found
}

fn misstep(now: &Problem, hit: usize, frames: u32, fork: &Fork, better: &Route) -> Misstep {
    let turns = now.turns(better).unwrap_or_default().split_off(fork.after_steps);
    let to_hit = turns.split_inclusive(|turn| turn.step.is_swing()).next().unwrap_or_default();
    let why = format!("at {}, \"{}\" is faster than \"{}\"", fork.at, fork.instead_of, fork.words);
    Misstep { hit, frames, cause: Cause::Order, why, better: to_hit.into() }
}
