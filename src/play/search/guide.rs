//! A plan for each state of the tiles that the search meets.
//!
//! Each is a pure function of the hits made, worked out once and shared, so threads cannot change a result.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::plan::Plan;
use super::table::{Foothold, Table};
use super::ways::AfterHit;
use crate::level::Pixel;
use crate::level::{Cell, Grid, Tile, Trick};
use crate::rules::{Model, Problem, State, is_supported};
use crate::solve::{self, SolveOptions};

/// The solver's nodes for a new plan. Counting nodes and not seconds makes the same game give the same movie.
const REPLANNING_NODES: u64 = 100;
/// What a hit out of turn costs a search that is to keep to its route.
const STRAYING_FRAMES: u32 = 64;

pub struct Guide {
    pub model: Model,
    /// Other orders are followed if they cost up to this much more. With none, the plan's own order is kept to.
    pub margin: Option<u32>,
    /// For the solver.
    pub memory_limit: usize,
}

/// One state of the tiles, with the plan from there. It is freed with the last line that has yet to leave it behind.
pub struct PlanNode {
    pub root: AfterHit,
    /// The model proves that the phase cannot be cleared from here.
    pub is_stranded: bool,
    /// That of the node before, mended.
    plan: Plan,
    strayed: u32,
    table: OnceLock<Table>,
    next: Mutex<FxHashMap<Change, Arc<PlanNode>>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Change {
    Hit(Cell),
    Seen(Box<State>),
}

impl Guide {
    pub fn node(&self, root: AfterHit, plan: Plan, strayed: u32) -> Arc<PlanNode> {
        let is_stranded = !plan.clears && root.is_at_rest() && solve::is_dead_end(self.model, &root.state);
        Arc::new(PlanNode { root, is_stranded, plan, strayed, table: OnceLock::new(), next: Mutex::default() })
    }

    /// After the player has hit `cell`, which the rules must allow.
    pub fn after_hit(&self, before: &PlanNode, cell: Cell) -> Arc<PlanNode> {
        before.successor(Change::Hit(cell), || {
            let (plan, hit) = (&self.table(before).plan, before.root.hit(&self.model, cell).expect("it can be hit"));
            let strays = self.margin.is_none() && plan.hits.first() != Some(&cell);
            let plan = plan.after(&self.model, &hit);
            self.node(hit.after, plan, before.strayed + STRAYING_FRAMES * u32::from(strays))
        })
    }

    /// With these tiles at rest, and the player at `cell` or falling from it.
    pub fn at_rest(&self, before: &PlanNode, grid: Grid, cell: Cell) -> Arc<PlanNode> {
        let mut downwards = std::iter::successors(Some(cell), |cell| cell.below());
        let landing = downwards.find(|&cell| self.model.allows(Trick::AirWalk) || is_supported(&grid, cell));
        let state = State::new(grid, landing.unwrap_or(cell));
        before.successor(Change::Seen(state.clone().into()), || {
            let root = AfterHit::at_rest(state, before.root.has_help);
            let plan = Plan::following(&self.model, &root, &self.table(before).plan.hits);
            self.node(root, plan, before.strayed)
        })
    }

    pub fn to_go(&self, node: &PlanNode, place: Pixel, foothold: Foothold) -> Option<u32> {
        Some(self.table(node).to_go(&self.model, node.grid(), place, foothold)? + node.strayed)
    }

    pub fn to_go_swinging(&self, node: &PlanNode, cell: Cell, place: Pixel) -> Option<u32> {
        let table = self.table(node);
        // The tile rules know no reach. Going to the centre is charged in part, which favours swings from the edge.
        let more = match self.model.pixels {
            None => u32::from(place.right_of(cell).unsigned_abs()) * 3 / 4,
            // Setting off takes a frame.
            Some(_) => u32::from(!table.spares_a_stop(&self.model, cell, place)),
        };
        Some(table.to_go_swinging(&self.model, node.grid(), cell, place)? + more + node.strayed)
    }

    fn table<'a>(&self, node: &'a PlanNode) -> &'a Table {
        node.table.get_or_init(|| {
            let needs_solver = !node.plan.clears && !node.is_stranded && node.root.is_at_rest();
            let plan = needs_solver.then(|| self.replan(&node.root.state, REPLANNING_NODES)).flatten();
            Table::new(&self.model, &node.root, plan.unwrap_or_else(|| node.plan.clone()), self.margin)
        })
    }

    /// The solver's route. From inside a drum, he may first hit a tile on the side that he does not leave by.
    pub fn replan(&self, start: &State, nodes: u64) -> Option<Plan> {
        let (root, here) = (AfterHit::at_rest(start.clone(), false), start.player);
        let mut sides = [here.left(), here.right()].into_iter().filter(|_| start.grid[here] == Tile::Drum);
        self.solve(start, nodes).or_else(|| {
            sides.find_map(|side| {
                let rest = self.solve(&State::new(root.hit(&self.model, side)?.after.state.grid, here), nodes)?;
                Some(Plan::following(&self.model, &root, &[&[side], &rest.hits[..]].concat()))
            })
        })
    }

    fn solve(&self, start: &State, nodes: u64) -> Option<Plan> {
        let problem = &Problem { model: self.model, start: start.clone() };
        let options =
            SolveOptions { node_limit: Some(nodes), memory_limit: self.memory_limit, ..SolveOptions::default() };
        solve::any_route(problem, &options).map(|route| Plan::of_route(problem, &route))
    }
}

impl PlanNode {
    /// The tiles once every hit so far has had its effect.
    pub fn grid(&self) -> &Grid {
        &self.root.state.grid
    }

    /// Its plan counts on the foreman.
    pub fn needs_help(&self) -> bool {
        self.root.has_help && self.is_stranded
    }

    /// The tile at which he is to wait for the foreman.
    pub fn awaited(&self) -> Option<Cell> {
        self.plan.helped_hit.map(|index| self.plan.hits[index])
    }

    pub fn hits(&self) -> &[Cell] {
        &self.plan.hits
    }

    /// The frames to go from the root, without the work of a table.
    pub fn estimate(&self) -> u32 {
        self.plan.frames.saturating_add(self.strayed)
    }

    fn successor(&self, change: Change, make: impl FnOnce() -> Arc<Self>) -> Arc<Self> {
        Arc::clone(self.next.lock().unwrap_or_else(PoisonError::into_inner).entry(change).or_insert_with(make))
    }
}
