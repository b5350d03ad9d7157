//! Where the player can get to before his next swing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::level::{BOTTOM_ROW, CELLS, Cell, Cells, Tile};
use crate::rules::{Model, Run, State, Step};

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
}

/// One step between two places.
pub struct Move {
    pub from: Place,
    pub to: Place,
    /// The cell from which he then falls, if he does.
    pub entered: Cell,
    pub frames: u32,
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
        Some(PlannedHit { cell, frames: swing.frames, after: Self { state, running, drum, has_help: self.has_help } })
    }

    /// The same tile broken by the foreman instead, whose last hit knocks the player to the bottom row.
    pub fn helped(&self, model: &Model, PlannedHit { cell, frames, mut after }: PlannedHit) -> PlannedHit {
        let hits = if let Tile::Wall(hits) = self.state.grid[cell] { hits } else { 1 };
        if hits > 1 {
            after.state.grid[cell] = Tile::Floor;
        }
        let frames =
            frames + HELP_FRAMES * u32::from(hits) + model.delays().knocked(&model.costs, BOTTOM_ROW - cell.row());
        PlannedHit { cell, frames, after: Self::at_rest(State::new(after.state.grid, cell.bottom()), false) }
    }

    /// The nearest swing at one of `cells`.
    pub fn nearest_hit(&self, model: &Model, cells: Cells) -> Option<PlannedHit> {
        let mut ways = Ways::from(model, self);
        loop {
            let (frames, place) = ways.next(drop)?;
            let is_wanted = place < CELLS && cells.contains(cell_of(place));
            if let Some(hit) = is_wanted.then(|| self.hit(model, cell_of(place))).flatten() {
                return Some(PlannedHit { frames: frames + hit.frames, ..hit });
            }
        }
    }
}

pub fn cell_of(place: Place) -> Cell {
    Cell::from_number(place.to_le_bytes()[0])
}

/// The places that can be reached without a swing, nearest first, by Dijkstra's algorithm.
pub struct Ways<'a> {
    model: &'a Model,
    start: &'a AfterHit,
    queue: BinaryHeap<Reverse<(u32, Place)>>,
    is_done: [bool; PLACES],
}

impl<'a> Ways<'a> {
    pub fn from(model: &'a Model, start: &'a AfterHit) -> Self {
        let here = start.state.player.index();
        let places = [Some(here), start.running.as_ref().map(|_| CELLS + here), start.drum.map(Cell::index)];
        let queue = places.into_iter().flatten().map(|place| Reverse((0, place))).collect();
        Self { model, start, queue, is_done: [false; PLACES] }
    }

    /// The next nearest place and its distance. `seen` is shown each move out of it.
    pub fn next(&mut self, mut seen: impl FnMut(Move)) -> Option<(u32, Place)> {
        let Reverse((frames, from)) = std::iter::from_fn(|| self.queue.pop()).find(|next| !self.is_done[next.0.1])?;
        self.is_done[from] = true;
        let (AfterHit { state, running, .. }, player) = (self.start, cell_of(from));
        let mut add = |to: Place, entered: Cell, more: u32| {
            self.queue.push(Reverse((frames + more, to)));
            seen(Move { from, to, entered, frames: more });
        };
        if let Some(running) = running.as_deref().filter(|_| from >= CELLS) {
            let before = State { player, run: running.run.map(|run| Run { frames, ..run }), ..running.clone() };
            let steps = Step::MOVES.into_iter().chain([Step::EndRun]);
            for turn in steps.filter_map(|step| self.model.step(&before, step).ok()) {
                add(turn.after.player.index() + turn.after.run.map_or(0, |_| CELLS), turn.entered, turn.frames);
            }
            return Some((frames, from));
        }
        for landing in Step::MOVES.into_iter().filter_map(|step| self.model.travel(&state.grid, player, step).ok()) {
            add(landing.cell.index(), landing.entered, landing.frames);
        }
        if let Some(Ok(knock)) = (state.can_ride && player == state.player).then(|| self.model.step(state, Step::Knock))
        {
            add(knock.after.player.index(), player, knock.frames);
        }
        Some((frames, from))
    }
}
