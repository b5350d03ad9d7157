//! The steps that remain, and how to mend them when the player leaves them.

use std::rc::Rc;

use crate::graph::TileGraph;
use crate::level::Cell;
use crate::rules::{Model, State, Step};

#[derive(Clone, Copy)]
struct Planned {
    step: Step,
    from: Cell,
    /// The model's frames from here to the end.
    to_go: u32,
}

/// Steps that clear the level in the model. Clones share them.
#[derive(Clone)]
pub struct Course {
    pub model: Model,
    planned: Rc<[Planned]>,
    next: usize,
}

/// Steps being put together, each checked by the rules.
struct Draft {
    model: Model,
    state: State,
    /// With each step's own frames in `to_go`.
    planned: Vec<Planned>,
}

impl Draft {
    fn new(model: Model, state: &State) -> Self {
        Self { model, state: state.clone(), planned: Vec::new() }
    }

    /// Adds all of `steps`, or none if one is illegal or they do not end at `end`.
    fn extend(&mut self, steps: impl IntoIterator<Item = Step>, end: Option<Cell>) -> Option<()> {
        let (mut state, mut planned) = (self.state.clone(), Vec::new());
        for step in steps {
            let turn = self.model.step(&state, step).ok()?;
            planned.push(Planned { step, from: state.player, to_go: turn.frames });
            state = turn.after;
        }
        end.is_none_or(|end| state.player == end).then(|| {
            self.state = state;
            self.planned.extend(planned);
        })
    }

    /// Takes the shortest way to `cell`, by the blast if there is no other.
    fn go_to(&mut self, cell: Cell) -> Option<()> {
        let graph = TileGraph::new(&self.model, &self.state.grid);
        let from = |start| graph.paths_from(start).edges_to(cell).into_iter().map(|edge| edge.step);
        let here = self.state.player;
        self.extend(from(here), Some(cell))
            .or_else(|| self.extend([Step::Knock].into_iter().chain(from(here.bottom())), Some(cell)))
    }

    fn finish(mut self) -> Option<Course> {
        let mut to_go = 0_u32;
        for planned in self.planned.iter_mut().rev() {
            to_go = to_go.saturating_add(planned.to_go);
            planned.to_go = to_go;
        }
        self.state.grid.is_cleared().then(|| Course { model: self.model, planned: self.planned.into(), next: 0 })
    }
}

impl Course {
    /// None unless `steps` clear the level from `state`.
    pub fn new(model: Model, state: &State, steps: &[Step]) -> Option<Self> {
        let mut draft = Draft::new(model, state);
        draft.extend(steps.iter().copied(), None)?;
        draft.finish()
    }

    /// The same for steps that were planned for a weaker hammer.
    pub fn skipping_spare_swings(model: Model, state: &State, steps: &[Step]) -> Option<Self> {
        let mut draft = Draft::new(model, state);
        for &step in steps {
            draft.extend([step], None).or((step == Step::Swing).then_some(()))?;
        }
        draft.finish()
    }

    pub fn next_step(&self) -> Option<Step> {
        self.planned.get(self.next).map(|planned| planned.step)
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.planned.iter().skip(self.next).map(|planned| planned.step)
    }

    pub fn advanced(&self) -> Self {
        Self { next: self.next + 1, ..self.clone() }
    }

    /// The model's frames to the end.
    pub fn to_go(&self) -> u32 {
        self.planned.get(self.next).map_or(0, |planned| planned.to_go)
    }

    /// The cell of the next swing.
    pub fn next_hit(&self) -> Option<Cell> {
        self.planned.iter().skip(self.next).find(|planned| planned.step == Step::Swing).map(|planned| planned.from)
    }

    /// From `state`, takes `first` and then makes the same hits in the same order, if that still clears the level.
    pub fn mended(&self, state: &State, first: &[Step]) -> Option<Self> {
        let mut draft = Draft::new(self.model, state);
        draft.extend(first.iter().copied(), None)?;
        let remaining = self.planned.get(self.next..).unwrap_or_default();
        for leg in remaining.split_inclusive(|planned| planned.step == Step::Swing) {
            let [way @ .., hit] = leg else { continue };
            if draft.state.grid.is_cleared() || !self.model.is_hittable(&draft.state.grid, hit.from) {
                continue;
            }
            let is_on_course = draft.state.player == leg[0].from;
            let kept = is_on_course.then(|| draft.extend(way.iter().map(|planned| planned.step), Some(hit.from)));
            kept.flatten().or_else(|| draft.go_to(hit.from))?;
            draft.extend([Step::Swing], None)?;
        }
        draft.finish()
    }
}
