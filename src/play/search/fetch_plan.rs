//! Ways to the golden hammer in the tile model.
//!
//! The profile has the rule. A swing at a bomb's cell counts even after the bomb is gone.

use super::ways::{AfterHit, PlannedHit, Ways, cell_of};
use crate::game::Game;
use crate::level::{Cell, Cells, CostOverrides, Costs, Grid, Hammer, Level, Tile};
use crate::rules::timing::FUSE;
use crate::rules::{Model, Problem, State};
use crate::solve;

/// The most ways for which the solver is asked about the rest of the phase.
const MOST_PRICED: usize = 12;

/// One way to the hammer.
#[derive(Clone)]
pub struct Fetch {
    /// The cells of the counted swings that are left, the prize last.
    pub bombs: Vec<Cell>,
    /// The swings at anything else that bring the count right.
    pub other_swings: u8,
    /// In the model, until he has the hammer.
    pub frames: u32,
    /// The same until the phase is cleared, by a route that is not proved.
    pub phase_frames: u32,
    /// Before each counted swing: the state, and the frames from the start of that swing until he has the hammer.
    pub(super) stages: Vec<(AfterHit, u32)>,
    end: State,
}

/// The swings to make, besides `counted` ones, for the count to come right.
pub fn other_swings(game: &Game, counted: u8) -> u8 {
    let swings = game.swing.number.wrapping_add(counted);
    game.profile.prize.map_or(0, |prize| {
        let period = u16::from(prize.period.max(1));
        ((u16::from(prize.remainder) + period - u16::from(swings) % period) % period).to_le_bytes()[0]
    })
}

/// The model once he has picked it up.
pub fn with_golden_hammer(model: &Model, game: &Game) -> Model {
    let measured = game.profile.costs(Hammer::Golden, CostOverrides::default()).swing;
    let golden =
        Model::with_hammer(model.rules, Hammer::Golden, CostOverrides { swing: measured, ..CostOverrides::default() });
    Model { costs: Costs { swing: golden.costs.swing, ..model.costs }, forbidden: model.forbidden, ..golden }
}

pub fn bombs(grid: &Grid) -> Cells {
    grid.cells_where(|tile| tile == Tile::Bomb)
}

impl Fetch {
    /// The ways that hit nothing but bombs and leave a phase that can be cleared, the fastest phase first.
    pub fn all(problem: &Problem, game: &Game) -> Vec<Self> {
        let (model, start) = (&problem.model, AfterHit::at_rest(problem.start.clone(), false));
        let Some((prize, left)) = game.ram().prize_bomb().zip(game.ram().bombs_to_prize().filter(|&left| left > 0))
        else {
            return Vec::new();
        };
        let counted = bombs(&start.state.grid) - Cells::only(prize);
        let mut ways: Vec<Vec<PlannedHit>> = vec![Vec::new()];
        for number in 1..=left {
            let cells = if number == left { Cells::only(prize) } else { counted };
            let longer = |hits: &Vec<PlannedHit>| -> Vec<_> {
                let now = hits.last().map_or(&start, |hit| &hit.after);
                let cells = cells.only_if(now.state.grid[prize] == Tile::Bomb).iter();
                cells.filter_map(|cell| Some([&hits[..], &[swing_at(model, now, cell)?]].concat())).collect()
            };
            ways = ways.iter().flat_map(longer).collect();
        }
        let golden = with_golden_hammer(model, game);
        let mut fetches: Vec<_> =
            ways.iter().map(|hits| Self::new(model, &start, hits, other_swings(game, left))).collect();
        fetches.retain(|fetch| !solve::is_dead_end(golden, &fetch.end));
        fetches.sort_by_key(|fetch| {
            fetch.frames + (model.costs.walk + golden.costs.swing) * fetch.end.grid.targets().len()
        });
        fetches.truncate(MOST_PRICED);
        fetches.retain_mut(|fetch| {
            let rest = solve::quick_frames(&Problem { model: golden, start: fetch.end.clone() });
            fetch.phase_frames = fetch.frames + rest.unwrap_or(0);
            rest.is_some()
        });
        fetches.sort_by_key(|fetch| fetch.phase_frames);
        fetches
    }

    /// Whether this phase, which is `problem`, and the `later` ones save more in the model than it costs.
    pub fn pays(&self, problem: &Problem, game: &Game, mut later: impl Iterator<Item = Level>) -> bool {
        let Some(plain) = solve::quick_frames(problem) else { return true };
        let mut balance = i64::from(plain) - i64::from(self.phase_frames);
        let models = [problem.model, with_golden_hammer(&problem.model, game)];
        balance > 0
            || later.any(|level| {
                let start = State::new(level.grid().clone(), level.start());
                match models.map(|model| solve::quick_frames(&Problem { model, start: start.clone() })) {
                    [Some(plain), Some(golden)] => balance += i64::from(plain) - i64::from(golden),
                    [None, Some(_)] => return true,
                    [_, None] => {}
                }
                balance > 0
            })
    }

    fn new(model: &Model, start: &AfterHit, hits: &[PlannedHit], other_swings: u8) -> Self {
        let (swing, last) = (model.costs.swing, &hits[hits.len() - 1]);
        let taking = FUSE - model.delays().follow_through + swing;
        let frames_from = |index: usize| hits[index..].iter().map(|hit| hit.frames).sum::<u32>() + taking;
        let befores = [start].into_iter().chain(hits.iter().map(|hit| &hit.after)).take(hits.len());
        let frames = frames_from(0) + swing * u32::from(other_swings);
        Self {
            bombs: hits.iter().map(|hit| hit.cell).collect(),
            other_swings,
            frames,
            phase_frames: frames,
            stages: befores.zip(1..).map(|(before, next)| (before.clone(), swing + frames_from(next))).collect(),
            end: State::new(last.after.state.grid.clone(), last.cell),
        }
    }
}

/// The way to `cell` and a swing there, whether or not it still holds its bomb.
fn swing_at(model: &Model, now: &AfterHit, cell: Cell) -> Option<PlannedHit> {
    if now.state.grid[cell] != Tile::Floor {
        return now.nearest_hit(model, Cells::only(cell).only_if(now.state.grid[cell] == Tile::Bomb));
    }
    let mut ways = Ways::from(model, now);
    let frames = std::iter::from_fn(|| ways.next(drop)).find(|way| cell_of(way.place) == cell)?.frames;
    // Straight after the swing that lit it, the bomb may still knock him down.
    let state = State { can_ride: now.state.can_ride && frames == 0, ..State::new(now.state.grid.clone(), cell) };
    Some(PlannedHit {
        cell,
        frames: frames + model.costs.swing,
        after: AfterHit::at_rest(state, false),
        first_move: None,
    })
}
