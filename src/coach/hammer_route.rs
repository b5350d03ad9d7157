//! A way to the golden hammer that a person can follow: every swing is counted, and the spare ones are made in one place.

use std::iter::repeat_n;

use itertools::Itertools;

use super::person::Person;
use crate::graph::TileGraph;
use crate::level::{BOTTOM_ROW, Cell, Tile};
use crate::play::{Control, Entry, Fetch, Task, with_golden_hammer};
use crate::rules::{Problem, Route, State, Step, Turn};
use crate::solve;

#[derive(Clone)]
pub struct HammerRoute {
    /// The phase with the plain hammer.
    pub problem: Problem,
    /// Up to and with the swing at the prize bomb.
    pub turns: Vec<Turn>,
    /// Out of its blast. On the bottom row he can stay.
    pub aside: Option<Turn>,
    pub way: Fetch,
    /// The rest of the phase.
    pub rest: Problem,
    /// With the hammer in hand and no enemies.
    pub(super) undisturbed: Person,
    /// The same among the enemies; none if one of them stops him in some trial.
    pub(super) among_enemies: Option<Person>,
}

/// A way's steps, and the step aside.
type Steps = (Vec<Turn>, Option<Turn>);

impl HammerRoute {
    /// The fastest that works in every trial, and that no enemy crosses if there is such a one. None if the task has no use
    /// for the hammer.
    pub fn find(entry: &Entry, task: &Task) -> Option<Self> {
        let (pays, problem, control) = (task.fetch?, entry.problem(task), entry.control());
        let ways =
            Some(entry.ways_to_hammer(&problem)).filter(|ways| ways.first().is_some_and(|it| pays(&problem, it)))?;
        let (calm, real) = (Person::undisturbed(control), Person::at(control));
        let follow = |person: &Person, steps: &Steps| person.after(|control| follow(control, &problem, steps));
        let candidates = || ways.iter().flat_map(|way| all_steps(&problem, way).into_iter().map(move |it| (way, it)));
        let safe = candidates().find_map(|(way, steps)| {
            let among_enemies = follow(&real, &steps)?;
            Some((way, follow(&calm, &steps)?, Some(among_enemies), steps))
        });
        let crossed = || candidates().find_map(|(way, steps)| Some((way, follow(&calm, &steps)?, None, steps)));
        let (way, undisturbed, among_enemies, (turns, aside)) = safe.or_else(crossed)?;
        let State { grid, player, .. } = problem.state_after(&turns).clone();
        let rest =
            Problem { model: with_golden_hammer(&problem.model, control.game()), start: State::new(grid, player) };
        Some(Self { problem, turns, aside, way: way.clone(), rest, undisturbed, among_enemies })
    }

    /// In the model, up to and with the swing at the prize bomb.
    pub fn frames_to_prize(&self) -> u32 {
        self.turns.iter().map(|turn| turn.frames).sum()
    }

    /// The number of that swing.
    pub fn swings(&self) -> usize {
        self.turns.iter().filter(|turn| turn.step.is_swing()).count()
    }
}

fn follow(control: &Control, problem: &Problem, (turns, aside): &Steps) -> Option<Control> {
    let (lit, _) = control.steered(&problem.model, turns).ok()?;
    let (clear, _) = lit.steered(&problem.model, aside.as_slice()).ok()?;
    clear.with_prize(turns.last()?.entered)
}

/// The way with its spare swings in each place that can take them, the safest first, and with each step aside.
fn all_steps(problem: &Problem, way: &Fetch) -> Vec<Steps> {
    let Some(turns) = turns_to_prize(problem, way) else { return Vec::new() };
    let (model, lit) = (&problem.model, problem.state_after(&turns));
    let counts =
        |state: &State, cell: Cell| problem.start.grid[cell] == Tile::Bomb || model.is_hittable(&state.grid, cell);
    let places = (0..turns.len()).filter(|&index| {
        let Turn { before, step, .. } = &turns[index];
        before.grid[before.player] != Tile::Gap && !counts(before, before.player) && *step != Step::Knock
    });
    // A late swing may reach the next tile, and the middle of a walk is hard to find.
    let risk = |&index: &usize| {
        let Turn { before, step, .. } = &turns[index];
        let is_mid_walk = index > 0 && turns[index - 1].step == *step;
        ([before.player.left(), before.player.right()].into_iter().any(|cell| counts(before, cell)), is_mid_walk)
    };
    let places = if way.other_swings == 0 { vec![0] } else { places.sorted_by_key(risk).collect() };
    let sidesteps = [Step::Left, Step::Right].into_iter().filter_map(|step| model.step(lit, step).ok());
    let sidesteps = sidesteps.filter(|turn| turn.fallen_rows() == 0).map(Some);
    let asides = if lit.player.row() == BOTTOM_ROW { vec![None] } else { sidesteps.collect() };
    let with_spares = |index: usize| {
        let spares = repeat_n(model.swing_at_nothing(&turns[index].before), way.other_swings.into());
        turns[..index].iter().cloned().chain(spares).chain(turns[index..].iter().cloned()).collect_vec()
    };
    places.into_iter().map(with_spares).cartesian_product(asides).collect()
}

/// None if the way counts on running ahead of a blast, which leaves a person no time.
fn turns_to_prize(problem: &Problem, way: &Fetch) -> Option<Vec<Turn>> {
    let (model, mut turns) = (&problem.model, Vec::new());
    for &cell in &way.bombs {
        let now = problem.after(&turns);
        if now.start.grid[cell] == Tile::Bomb {
            turns.extend(now.turns(&solve::route_along(&now, &[cell])).ok()?);
        } else {
            let edges = TileGraph::new(model, &now.start.grid).paths_from(now.start.player).edges_to(cell);
            turns.extend(now.turns(&Route(edges.iter().map(|edge| edge.step).collect())).ok()?);
            turns.push(model.swing_at_nothing(problem.state_after(&turns)));
        }
        let last = turns.last().filter(|turn| turn.step == Step::Swing && turn.entered == cell)?;
        // A second swing at a lit bomb leaves no time to get clear.
        if last.is_swing_at_nothing() && last.after.can_ride && cell.row() < BOTTOM_ROW {
            turns.push(model.step(&last.after, Step::Knock).ok()?);
        }
    }
    Some(turns)
}
