//! An order of hits, priced by the tile model.

use super::ways::{AfterHit, PlannedHit};
use crate::level::{Cell, Cells};
use crate::rules::{Model, Problem, Route, Step};

/// What each target adds to a plan that cannot get to it.
const LOST_TARGET_FRAMES: u32 = 3000;
/// The foreman is tried in place of the player on this many of a stranded plan's last hits.
const HELPED_HITS: usize = 4;

/// The cells to swing at, in order, each by the shortest way there.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub hits: Vec<Cell>,
    /// The model's frames for it, with a penalty for each lost target.
    pub frames: u32,
    pub clears: bool,
    /// The first step that is not a swing, on which it depends what a lean is worth.
    pub first_move: Option<Step>,
    /// The one of its hits at which he waits for the foreman to make it.
    pub helped_hit: Option<usize>,
}

impl Plan {
    pub fn of_route(problem: &Problem, route: &Route) -> Self {
        let turns = problem.turns(route).unwrap_or_default();
        let hits: Vec<_> = turns.iter().filter(|turn| turn.step.is_swing()).map(|turn| turn.entered).collect();
        Self::following(&problem.model, &AfterHit::at_rest(problem.start.clone(), false), &hits)
    }

    /// Makes those of `hits` that can still be made, and then goes to the nearest target for as long as there is one.
    /// If that strands him and there is help, the foreman makes one of the last hits.
    pub fn following(model: &Model, start: &AfterHit, hits: &[Cell]) -> Self {
        let (alone, knocks) = Self::with_knocks(model, start, hits);
        let helped = knocks.into_iter().map(|(before, landing)| before.then(&Self::following(model, &landing, hits)));
        helped.chain([alone]).min_by_key(|plan| plan.frames).unwrap_or_default()
    }

    /// The plan without help. If it strands him, also its beginnings that end in a knock, with where each leaves him.
    pub fn with_knocks(model: &Model, start: &AfterHit, hits: &[Cell]) -> (Self, Vec<(Self, AfterHit)>) {
        let (mut now, mut plan, mut hits, mut knocks) =
            (start.clone(), Self::default(), hits.iter().copied(), Vec::new());
        while !now.state.grid.is_cleared() {
            let mut listed = hits.by_ref().filter(|&cell| model.is_hittable(&now.state.grid, cell));
            let next = listed.find_map(|cell| now.nearest_hit(model, Cells::only(cell)));
            let Some(hit) = next.or_else(|| now.nearest_hit(model, now.state.grid.targets())) else { break };
            plan.hits.push(hit.cell);
            plan.first_move = plan.first_move.or(hit.first_move);
            if now.has_help {
                let PlannedHit { frames, after, .. } = now.helped(model, hit.clone());
                let helped_hit = Some(plan.hits.len() - 1);
                knocks.push((Self { frames: plan.frames + frames, helped_hit, ..plan.clone() }, after));
            }
            (plan.frames, now) = (plan.frames.saturating_add(hit.frames), hit.after);
        }
        let lost = now.state.grid.targets().len();
        let kept = knocks.split_off(knocks.len().saturating_sub(if lost == 0 { 0 } else { HELPED_HITS }));
        (Self { frames: plan.frames.saturating_add(lost * LOST_TARGET_FRAMES), clears: lost == 0, ..plan }, kept)
    }

    pub fn then(self, rest: &Self) -> Self {
        Self { hits: [&self.hits[..], &rest.hits].concat(), frames: self.frames.saturating_add(rest.frames), ..self }
    }

    /// What is left of it after `hit`, which need not be its first.
    pub fn after(&self, model: &Model, hit: &PlannedHit) -> Self {
        let around: Vec<&[Cell]> = self.hits.splitn(2, |&cell| cell == hit.cell).collect();
        Self::following(model, &hit.after, &around.concat())
    }
}

/// The model's frames for the way to each of `hits` and the swing there, for as long as it has one.
pub fn quickest_legs(problem: &Problem, hits: &[Cell]) -> Vec<u32> {
    let mut now = AfterHit::at_rest(problem.start.clone(), false);
    let leg = |&cell: &Cell| {
        let hit = now.nearest_hit(&problem.model, Cells::only(cell))?;
        now = hit.after;
        Some(hit.frames)
    };
    hits.iter().map_while(leg).collect()
}
