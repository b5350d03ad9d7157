//! A life's order of hits in the model: what it loses, and what each hit costs at the least.

use super::account::apportion;
use super::causes::Cause;
use super::lesson::Lesson;
use super::order::{Misstep, missteps};
use super::trace::{TimedHit, Trace};
use super::watch::Life;
use crate::level::{Cell, Hammer, Rules};
use crate::play::{Entry, Task, quickest_legs, with_golden_hammer};
use crate::rules::{Problem, State};
use crate::solve::route_along;

/// The hits that a life makes with its last hammer.
pub struct Review<'a> {
    task: &'a Task<'a>,
    /// From where those begin.
    problem: Problem,
    in_pixels: Option<Problem>,
    cells: Vec<Cell>,
    /// The hits before them, which fetch the golden hammer.
    skipped: usize,
    /// What the model charges for those, up to and with the swing at the prize bomb.
    fetch_frames: Option<u32>,
}

impl<'a> Review<'a> {
    /// None if the rules cannot follow the way to the hammer.
    pub fn new(life: &Life, hits: &[TimedHit], task: &'a Task<'a>) -> Option<Self> {
        let entry = Entry::new(life.start.clone(), None).ok()?;
        let (mut problem, mut cells) = (entry.problem(task), hits.iter().map(|hit| hit.cell).collect::<Vec<_>>());
        let (mut skipped, mut fetch_frames) = (0, None);
        if let Some(pickup) = hits.iter().position(TimedHit::is_pickup) {
            let route = Some(route_along(&problem, &cells[..pickup])).filter(|it| problem.hits(it).len() == pickup)?;
            let turns = problem.turns(&route).ok()?;
            let counting = life.trace.counted_swings().into_iter().map(|_| problem.model.costs.swing);
            fetch_frames = Some(turns.iter().map(|turn| turn.frames).chain(counting).sum());
            let start = State::new(problem.state_after(&turns).grid.clone(), cells[pickup]);
            problem = Problem { model: with_golden_hammer(&problem.model, &life.start), start };
            skipped = pickup + 1;
        }
        let costs = life.start.profile.pixel_costs[usize::from(problem.model.hammer == Hammer::Golden)];
        let in_pixels = costs.map(|costs| problem.in_pixels(costs));
        Some(Self { task, problem, in_pixels, cells: cells.split_off(skipped), skipped, fetch_frames })
    }

    /// For each hit, the frames of the way there and the swing, at the fastest that was measured.
    pub fn prices(&self) -> Vec<Option<u32>> {
        let priced = self.in_pixels.iter().flat_map(|problem| quickest_legs(problem, &self.cells));
        std::iter::repeat_n(None, self.skipped).chain(priced.map(Some)).collect()
    }

    /// What his order loses to a player who steers. `steered` is what it lost when both were played so.
    pub fn for_a_person(&self, steered: Option<u32>) -> Vec<Misstep> {
        let Some(best) = self.task.solve(&self.problem).best else { return Vec::new() };
        let mut found = self.numbered(missteps(&self.problem, &self.cells, &best, self.task.effort));
        if let Some(total) = steered {
            let shares = apportion(total, &found.iter().map(|misstep| misstep.frames).collect::<Vec<_>>());
            found.iter_mut().zip(shares).for_each(|(misstep, frames)| misstep.frames = frames);
        }
        found
    }

    /// What it loses to one who hits from the edges of tiles, for whom another order may be the best: that of `best`.
    pub fn for_a_machine(&self, best: &Trace) -> Option<Vec<Misstep>> {
        let problem = self.in_pixels.as_ref().filter(|_| self.task.rules == Rules::Game)?;
        let hits = best.hits().into_iter().filter(|hit| hit.is_golden == (problem.model.hammer == Hammer::Golden));
        let played = problem.check(&route_along(problem, &hits.map(|hit| hit.cell).collect::<Vec<_>>()));
        let best = played.ok().or_else(|| self.task.effort.solve_briefly(problem).best)?;
        Some(self.numbered(missteps(problem, &self.cells, &best, self.task.effort)))
    }

    fn numbered(&self, missteps: Vec<Misstep>) -> Vec<Misstep> {
        missteps.into_iter().map(|misstep| Misstep { hit: misstep.hit + self.skipped, ..misstep }).collect()
    }

    /// What he loses on the `lesson` by his way to the golden hammer, or by going without.
    pub fn over_the_hammer(&self, lesson: &Lesson) -> Option<Misstep> {
        let is_plain = self.problem.model.hammer == Hammer::Plain;
        let (taught, cause, why) = match (&lesson.fetch, self.fetch_frames) {
            (Some(fetch), Some(_)) => (
                fetch.frames_to_prize + lesson.route.as_ref()?.frames,
                Cause::Order,
                "took a slower way to the golden hammer",
            ),
            (Some(_), None) => (lesson.frames?, Cause::Order, "did not fetch the golden hammer"),
            (None, _) if is_plain && lesson.hammer == Hammer::Golden => {
                (lesson.frames?, Cause::Life, "lost the golden hammer")
            }
            (None, _) => return None,
        };
        let own = self.fetch_frames.unwrap_or(0) + self.task.solve(&self.problem).best?.frames;
        Some(Misstep { hit: 0, frames: own.checked_sub(taught)?, cause, why: why.into(), better: Vec::new() })
    }
}
