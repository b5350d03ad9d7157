//! Where the player can get to before his next swing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::level::{CELLS, Cell, Cells, Grid, Hammer, Tile};
use crate::rules::{Landing, Model, Run, State, Step};

/// A guess at the wait for each hit of the foreman's.
const HELP_FRAMES: u32 = 150;

/// A cell's index once the last hit has had its effect. While he is running ahead of it, the index plus [`CELLS`].
pub type Place = usize;
pub const PLACES: usize = 2 * CELLS;

/// The model's state after a swing. Play does not choose between staying and running until later, so it holds both.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AfterHit {
    /// With the hit's effects complete.
    pub state: State,
    running: Option<Box<State>>,
    /// The drum from whose edge he made the hit, and which he has therefore not left.
    drum: Option<Cell>,
    /// A plan may count on the foreman to knock the player down.
    pub has_help: bool,
}

/// The way to a tile and one swing at it.
#[derive(Clone)]
pub struct PlannedHit {
    pub cell: Cell,
    pub frames: u32,
    pub after: AfterHit,
    pub first_move: Option<Step>,
}

/// One step between two places.
pub struct Move {
    pub from: Place,
    pub to: Place,
    /// The cell from which he then falls, if he does.
    pub entered: Cell,
    /// From centre to centre.
    pub frames: u32,
    /// The one that it can end with.
    pub lean: i8,
}

/// The quickest way to a place. Its frames are to the centre.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub frames: u32,
    pub place: Place,
    pub lean: i8,
    first_move: Option<Step>,
}

impl AfterHit {
    pub fn at_rest(state: State, has_help: bool) -> Self {
        Self { state, running: None, drum: None, has_help }
    }

    pub fn is_at_rest(&self) -> bool {
        !self.state.can_ride && self.running.is_none() && self.drum.is_none()
    }

    /// A swing at `cell`, wherever he is now.
    pub fn hit(&self, model: &Model, cell: Cell) -> Option<PlannedHit> {
        let there = State::new(self.state.grid.clone(), cell);
        let swing = model.step(&there, Step::Swing).ok()?;
        let running = (!there.grid[cell].is_target()).then(|| model.step(&there, Step::HitAndRun).ok()).flatten();
        let state = State { can_ride: swing.after.can_ride, ..State::new(swing.after.grid, cell) };
        let (running, from) = (running.map(|turn| turn.after.into()), self.drum.unwrap_or(self.state.player));
        let drum = (there.grid[from] == Tile::Drum && [from.left(), from.right()].contains(&cell)).then_some(from);
        Some(PlannedHit {
            cell,
            frames: swing.frames,
            after: Self { state, running, drum, has_help: self.has_help },
            first_move: None,
        })
    }

    /// The same tile broken by the foreman instead, whose last hit knocks the player to the bottom row.
    pub fn helped(&self, model: &Model, PlannedHit { cell, frames, mut after, first_move }: PlannedHit) -> PlannedHit {
        let hits = if let Tile::Wall(hits) = self.state.grid[cell] { hits } else { 1 };
        if hits > 1 {
            after.state.grid[cell] = Tile::Floor;
        }
        let frames = frames + HELP_FRAMES * u32::from(hits) + model.knocked(cell);
        PlannedHit {
            cell,
            frames,
            after: Self::at_rest(State::new(after.state.grid, cell.bottom()), false),
            first_move,
        }
    }

    /// The nearest swing at one of `cells`.
    pub fn nearest_hit(&self, model: &Model, cells: Cells) -> Option<PlannedHit> {
        let mut ways = Ways::from(model, self);
        loop {
            let Way { frames, place, lean, first_move } = ways.next(drop)?;
            let is_wanted = place < CELLS && cells.contains(cell_of(place));
            if let Some(mut hit) = is_wanted.then(|| self.hit(model, cell_of(place))).flatten() {
                hit.after.state.lean = lean;
                return Some(PlannedHit {
                    frames: frames - u32::from(lean.unsigned_abs()) + hit.frames,
                    first_move,
                    ..hit
                });
            }
        }
    }
}

/// Whether a swing from this cell is unlikely to reach the next: it is spent on what is here, or only holds him up.
///
/// The bound does not count on that. But a guide that promised such a hit would lead lines to wait for it.
pub fn spends_swing(model: &Model, grid: &Grid, cell: Cell) -> bool {
    model.is_hittable(grid, cell) || (model.hammer == Hammer::Golden && grid[cell] == Tile::Gap)
}

/// The lean nearest to this one from which a swing is likely to hit `cell`.
pub fn nearest_lean(model: &Model, grid: &Grid, cell: Cell, lean: i8) -> i8 {
    let half = i8::try_from(model.costs.walk / 2).unwrap_or(i8::MAX);
    let within = lean.clamp(-half, (half - 1).max(0));
    if within != lean && spends_swing(model, grid, if lean < 0 { cell.left() } else { cell.right() }) {
        within
    } else {
        lean
    }
}

pub fn cell_of(place: Place) -> Cell {
    Cell::from_number(place.to_le_bytes()[0])
}

/// The places that can be reached without a swing, nearest first, by Dijkstra's algorithm.
pub struct Ways<'a> {
    model: &'a Model,
    start: &'a AfterHit,
    queue: BinaryHeap<Reverse<Way>>,
    is_done: [bool; PLACES],
}

impl<'a> Ways<'a> {
    pub fn from(model: &'a Model, start: &'a AfterHit) -> Self {
        let here = start.state.player.index();
        let places = [Some(here), start.running.as_ref().map(|_| CELLS + here), start.drum.map(Cell::index)];
        let lean = start.state.lean;
        let way = |place| Reverse(Way { frames: lean.unsigned_abs().into(), place, lean, first_move: None });
        let queue = places.into_iter().flatten().map(way).collect();
        Self { model, start, queue, is_done: [false; PLACES] }
    }

    /// The way to the next nearest place. `seen` is shown each move out of it.
    pub fn next(&mut self, mut seen: impl FnMut(Move)) -> Option<Way> {
        let Reverse(way) = std::iter::from_fn(|| self.queue.pop()).find(|next| !self.is_done[next.0.place])?;
        let (Way { frames, place: from, lean, first_move }, model) = (way, self.model);
        self.is_done[from] = true;
        let (AfterHit { state, running, .. }, player) = (self.start, cell_of(from));
        let mut add = |to: Place, step: Step, landing: Landing| {
            let (more, far) =
                if step == Step::EndRun { (landing.frames, lean) } else { model.leaning(lean, player, step, landing) };
            let frames = frames - u32::from(lean.unsigned_abs()) + more + u32::from(far.unsigned_abs());
            let near = |lean| nearest_lean(model, &state.grid, landing.cell, lean);
            self.queue.push(Reverse(Way { frames, place: to, lean: near(far), first_move: first_move.or(Some(step)) }));
            let lean = near(model.leaning(0, player, step, landing).1);
            seen(Move { from, to, entered: landing.entered, frames: landing.frames, lean });
        };
        if let Some(running) = running.as_deref().filter(|_| from >= CELLS) {
            let before = State { player, run: running.run.map(|run| Run { frames, ..run }), ..running.clone() };
            let steps = Step::MOVES.into_iter().chain([Step::EndRun]);
            for turn in steps.filter_map(|step| model.step(&before, step).ok()) {
                let (cell, frames) = (turn.after.player, turn.frames + u32::from(turn.after.lean.unsigned_abs()));
                add(
                    cell.index() + turn.after.run.map_or(0, |_| CELLS),
                    turn.step,
                    Landing { entered: turn.entered, cell, frames },
                );
            }
            return Some(way);
        }
        for step in Step::MOVES {
            if let Ok(landing) = model.travel(&state.grid, player, step) {
                add(landing.cell.index(), step, landing);
            }
        }
        if let Some(Ok(knock)) = (state.can_ride && player == state.player).then(|| model.step(state, Step::Knock)) {
            add(
                knock.after.player.index(),
                Step::Knock,
                Landing { entered: player, cell: knock.after.player, frames: knock.frames },
            );
        }
        Some(way)
    }
}
