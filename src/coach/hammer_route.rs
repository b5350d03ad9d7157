//! A way to the golden hammer that a person can follow: every swing is counted, and the spare ones are made in one place.

use std::iter::repeat_n;

use itertools::Itertools;

use super::person::{Person, is_enemys_doing};
use crate::graph::TileGraph;
use crate::level::{BOTTOM_ROW, Cell, Tile};
use crate::play::{Control, Entry, Fetch, Lateness, Task, with_golden_hammer};
use crate::rules::{Model, Problem, Route, State, Step, Turn};
use crate::solve;

/// The places that are tried for the spare swings of each way.
const MOST_PLACES: usize = 10;
/// A player who reads as he goes is slower still, and enemies may go by luck. A way counts as `RISK` frames longer for each
/// of these that an enemy stops.
const DAWDLING: [Lateness; 8] = [&[8], &[6], &[10], &[5], &[7], &[4, 8, 6], &[9, 3, 6, 0], &[3, 7]];
const RISK: u32 = 200;
/// It counts as so much longer if it fails for a person.
const CROSSED: u32 = 3600;
/// A riskier way is told too if it saves so many frames.
const WORTH_TELLING: u32 = 120;

#[derive(Clone)]
pub struct HammerRoute {
    /// The phase with the plain hammer.
    pub problem: Problem,
    pub steps: FetchSteps,
    /// A way that an enemy is likelier to cross, after the frames that it saves.
    pub riskier: Option<(u32, FetchSteps)>,
    pub way: Fetch,
    /// The rest of the phase.
    pub rest: Problem,
    /// With the hammer in hand and no enemies.
    pub(super) undisturbed: Person,
    /// The same among the enemies; none if one of them stops him in some trial.
    pub(super) among_enemies: Option<Person>,
    /// None of them stops a player who dawdles either.
    pub has_room: bool,
}

#[derive(Clone)]
pub struct FetchSteps {
    /// Up to and with the swing at the prize bomb.
    pub turns: Vec<Turn>,
    /// Out of its blast. On the bottom row he can stay.
    pub aside: Option<Turn>,
}

impl HammerRoute {
    /// The fastest and safest that works in every trial. None if the task has no use for the hammer.
    pub fn find(entry: &Entry, task: &Task) -> Option<Self> {
        let (pays, problem, control) = (task.fetch?, entry.problem(task), entry.control());
        let ways =
            Some(entry.ways_to_hammer(&problem)).filter(|ways| ways.first().is_some_and(|it| pays(&problem, it)))?;
        let (calm, real) = (Person::undisturbed(control), Person::at(control));
        let follow_all =
            |person: &Person, steps: &FetchSteps| person.after(|control| follow(control, &problem, steps).ok());
        let dawdlers = DAWDLING.map(|lateness| control.pressing_late(lateness));
        // None once it is sure to be `most` or more.
        let risk = |steps: &FetchSteps, most: u32| {
            let mut failures = dawdlers.iter().filter(|control| matches!(follow(control, &problem, steps), Err(true)));
            failures.try_fold(0, |risk, _| Some(risk + RISK).filter(|&risk| risk < most))
        };
        let priced = ways.iter().flat_map(|way| {
            let price = move |turns: Vec<Turn>| (frames(&turns) + way.phase_frames - way.frames, way, turns);
            turns_to_prize(&problem, way).into_iter().map(price)
        });
        let (mut least, mut works) = (u32::MAX, Vec::new());
        for (price, way, turns) in priced.sorted_by_key(|it| it.0) {
            for steps in all_steps(&problem, way, &turns) {
                let Some(risk) = least.checked_sub(price + 1).and_then(|most| risk(&steps, most + 1)) else { continue };
                let among_enemies = follow_all(&real, &steps);
                let score = price + if among_enemies.is_some() { risk } else { CROSSED };
                if let Some(undisturbed) = (score < least).then(|| follow_all(&calm, &steps)).flatten() {
                    least = score;
                    works.push((price, steps, way, undisturbed, among_enemies, risk == 0));
                }
            }
        }
        let (price, steps, way, undisturbed, among_enemies, has_room) = works.pop()?;
        let fastest = works.into_iter().next().map(|(fastest, steps, ..)| (price - fastest, steps));
        let riskier = fastest.filter(|&(saved, _)| saved >= WORTH_TELLING);
        let State { grid, player, .. } = problem.state_after(&steps.turns).clone();
        let rest =
            Problem { model: with_golden_hammer(&problem.model, control.game()), start: State::new(grid, player) };
        Some(Self { problem, steps, riskier, way: way.clone(), rest, undisturbed, among_enemies, has_room })
    }

    /// In the model, up to and with the swing at the prize bomb.
    pub fn frames_to_prize(&self) -> u32 {
        frames(&self.steps.turns)
    }

    /// The number of that swing.
    pub fn swings(&self) -> usize {
        self.steps.turns.iter().filter(|turn| turn.step.is_swing()).count()
    }
}

fn frames(turns: &[Turn]) -> u32 {
    turns.iter().map(|turn| turn.frames).sum()
}

/// Fails with whether an enemy may be to blame.
fn follow(control: &Control, problem: &Problem, FetchSteps { turns, aside }: &FetchSteps) -> Result<Control, bool> {
    let steered = |control: &Control, turns| control.steered(&problem.model, turns).map_err(|it| is_enemys_doing(&it));
    let (clear, _) = steered(&steered(control, turns)?.0, aside.as_slice())?;
    clear.with_prize(problem.state_after(turns).player).ok_or(true)
}

/// The way with its spare swings in each place that can take them, the safest first, and with each step aside.
fn all_steps(problem: &Problem, way: &Fetch, turns: &[Turn]) -> Vec<FetchSteps> {
    let (model, lit) = (&problem.model, problem.state_after(turns));
    let is_bombs = |cell: Cell| problem.start.grid[cell] == Tile::Bomb;
    let places = (0..turns.len()).filter(|&index| {
        let State { grid, player, .. } = &turns[index].before;
        grid[*player] != Tile::Gap && !is_bombs(*player) && !model.is_hittable(grid, *player)
    });
    // A late swing may reach the next tile, which does no harm to a wall. The middle of a walk is hard to find.
    let risk = |&index: &usize| {
        let Turn { before: State { grid, player, .. }, step, .. } = &turns[index];
        let matters = |cell: Cell| is_bombs(cell) || matches!(grid[cell], Tile::Pillar | Tile::BreakableLadder);
        (matters(player.left()) || matters(player.right()), index > 0 && turns[index - 1].step == *step)
    };
    let places = if way.other_swings == 0 { vec![0] } else { places.sorted_by_key(risk).take(MOST_PLACES).collect() };
    let asides = if lit.player.row() == BOTTOM_ROW { vec![None] } else { sidesteps(model, lit).map(Some).collect() };
    let with_spares = |index: usize| {
        let spares = repeat_n(model.swing_at_nothing(&turns[index].before), way.other_swings.into());
        turns[..index].iter().cloned().chain(spares).chain(turns[index..].iter().cloned()).collect_vec()
    };
    places
        .into_iter()
        .map(with_spares)
        .cartesian_product(asides)
        .map(|(turns, aside)| FetchSteps { turns, aside })
        .collect()
}

fn sidesteps(model: &Model, state: &State) -> impl Iterator<Item = Turn> {
    let steps = [Step::Left, Step::Right].into_iter().filter_map(|step| model.step(state, step).ok());
    steps.filter(|turn| turn.fallen_rows() == 0)
}

/// The steps that make the way's counted swings. There are none if it counts on running ahead of a blast.
fn turns_to_prize(problem: &Problem, way: &Fetch) -> Vec<Vec<Turn>> {
    way.bombs.iter().fold(vec![Vec::new()], |beginnings, &cell| {
        let longer = |turns: Vec<Turn>| {
            swings_at(&problem.after(&turns), cell).into_iter().map(move |more| [&turns[..], &more].concat())
        };
        beginnings.into_iter().flat_map(longer).collect()
    })
}

/// The ways to `cell`, each with a swing there, whether or not it still holds its bomb.
fn swings_at(now @ Problem { model, start }: &Problem, cell: Cell) -> Vec<Vec<Turn>> {
    let arrives = |turns: &Vec<Turn>| now.state_after(turns).player == cell;
    if start.grid[cell] == Tile::Bomb {
        let turns = now.turns(&solve::route_along(now, &[cell])).ok().filter(arrives);
        return Vec::from_iter(turns.filter(|turns| turns.last().is_some_and(|last| last.step == Step::Swing)));
    }
    let walk_and_swing = |mut turns: Vec<Turn>| {
        let from = now.after(&turns);
        let edges = TileGraph::new(model, &start.grid).paths_from(from.start.player).edges_to(cell);
        turns.extend(from.turns(&Route(edges.iter().map(|edge| edge.step).collect())).ok()?);
        turns.push(model.swing_at_nothing(now.state_after(&turns)));
        Some(turns).filter(arrives)
    };
    if start.player != cell || !start.can_ride || cell.row() == BOTTOM_ROW {
        return Vec::from_iter(walk_and_swing(Vec::new()));
    }
    // Its fuse burns. He steps aside and comes back, or swings at once and is knocked down.
    let knocked = model.step(start, Step::Knock).ok().map(|knock| vec![model.swing_at_nothing(start), knock]);
    sidesteps(model, start).filter_map(|aside| walk_and_swing(vec![aside])).chain(knocked).collect()
}
