//! One phase as a person should learn it: the way to the hammer, a route that forgives late presses, and its time.

use itertools::Itertools;
use serde::Serialize;

use super::directions::Directions;
use super::hammer_route::HammerRoute;
use super::person::{LATEST_PRESS, Person};
use super::savings::{Saving, without_each_trick};
use super::trace::{GOLDEN_HAMMER, Trace};
use crate::anytime::{Verdict, gap};
use crate::game::Game;
use crate::host::text::counted;
use crate::level::{Cell, CostOverrides, Hammer};
use crate::play::{Effort, Entry, Task, other_swings};
use crate::rules::{Model, PricedRoute, Problem};
use crate::solve::Solution;

/// The frames that are spent on a way with Spike's help. Where tricks are forbidden, many phases have none.
const HELP_FRAMES: u64 = 400_000;

/// A phase for a person to learn. He goes from tile centre to tile centre, and each press may be up to 4 frames late.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// Counted from 1.
    pub phase: u16,
    /// The one that he begins with.
    pub hammer: Hammer,
    /// The way to the golden hammer, if it is taken here.
    pub fetch: Option<FetchLesson>,
    /// The time to aim for, on the phase's clock: with presses 2 frames late, and no enemy in the way. None with no route.
    pub frames: Option<u32>,
    /// All of that was played on the emulator. If not, as when a fireball comes, the tile model prices the end.
    pub is_played: bool,
    /// The route, after any fetch.
    pub route: Option<PricedRoute>,
    /// What is proved of that route.
    pub proof: String,
    /// For the golden hammer and each trick that the route uses, if they were asked for.
    pub savings: Vec<Saving>,
    /// What else a player should know, a sentence each.
    pub notes: Vec<String>,
    pub(crate) directions: Directions,
    /// What the route is for.
    pub(super) problem: Problem,
    is_optimal: bool,
}

/// The swings that bring out the golden hammer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FetchLesson {
    /// The cell of each swing at a bomb, the prize last.
    pub bombs: Vec<Cell>,
    /// The spare swings, at nothing.
    pub other_swings: u8,
    /// Where those are made.
    pub other_swings_at: Option<Cell>,
    /// The count to keep: the number of the swing at the prize bomb.
    pub swings: usize,
    /// The phase's clock once he has the hammer.
    pub frames: u32,
    /// The way, in a player's words.
    pub words: String,
    /// No enemy stopped any trial of it, even with presses up to 10 frames late.
    pub clear_of_enemies: bool,
    /// In the model, up to and with the swing at the prize bomb.
    #[serde(skip)]
    pub(super) frames_to_prize: u32,
    #[serde(skip)]
    pub(crate) directions: Directions,
}

impl FetchLesson {
    fn new(route: &HammerRoute) -> Self {
        let directions = Directions::of_fetch(&route.problem, &route.steps);
        let spare = directions.hits.iter().map(|hit| hit.0).find(|cell| !route.way.bombs.contains(cell));
        Self {
            bombs: route.way.bombs.clone(),
            other_swings: route.way.other_swings,
            other_swings_at: spare,
            swings: route.swings(),
            frames: route.undisturbed.usual().game().attempt.frames,
            words: directions.words(),
            clear_of_enemies: route.among_enemies.is_some() && route.has_room,
            frames_to_prize: route.frames_to_prize(),
            directions,
        }
    }

    /// The count to keep, in a sentence or two.
    #[must_use]
    pub fn count_in_words(&self) -> String {
        let count = format!("Count every swing: the prize bomb must take swing {}.", self.swings);
        match self.other_swings {
            0 => format!("{count} There is none to spare, so do not miss."),
            spare => {
                format!("{count} That needs {}; if you miss one before, make one fewer.", counted(spare, "spare swing"))
            }
        }
    }
}

impl Lesson {
    /// `fetch` must set out from `entry`. The task's known buttons spare a search where the rules have no route.
    pub(crate) fn new(entry: &Entry, task: &Task, fetch: Option<&HammerRoute>) -> Self {
        let (control, whole) = (entry.control(), entry.problem(task));
        let (problem, calm, real) = match fetch {
            Some(fetch) => (fetch.rest.clone(), fetch.undisturbed.clone(), fetch.among_enemies.clone()),
            None => (whole.clone(), Person::undisturbed(control), Some(Person::at(control))),
        };
        let (solution, mut notes) = (task.solve(&problem), Vec::new());
        let mut route = solution.best.clone();
        if let Some((best, trouble)) =
            solution.best.as_ref().and_then(|best| Some((best, calm.trouble(&problem, best)?)))
        {
            let failed = format!("failed in a trial with presses up to {LATEST_PRESS} frames late: {trouble}");
            let easier = calm.easier(&problem, best, task.effort);
            notes.push(easier.as_ref().map_or_else(
                || format!("This route {failed}. No easier one was found."),
                |easier| {
                    format!(
                        "A route that is {} faster {failed}.",
                        counted(easier.frames.saturating_sub(best.frames), "frame")
                    )
                },
            ));
            route = easier.or(route);
        }
        let turns = route.as_ref().and_then(|it| problem.turns(&it.route).ok()).unwrap_or_default();
        let (frames, is_played) = route.as_ref().map(|route| calm.time(&problem, route)).unzip();
        let threat = real.as_ref().zip(route.as_ref()).and_then(|(real, route)| real.threat(&problem, route));
        if real.is_none() {
            notes.push("An enemy crosses the way to the hammer. Dodge him, but do not swing.".into());
        } else if fetch.is_some_and(|fetch| !fetch.has_room) {
            notes.push("The way to the hammer leaves little time: do not dawdle.".into());
        }
        if let Some((saved, steps)) = fetch.and_then(|fetch| fetch.riskier.as_ref()) {
            let words = Directions::of_fetch(&whole, steps).words();
            notes.push(format!("If you can dodge without swinging, this fetch saves about {saved} frames: {words}."));
        }
        let lesson = Self {
            phase: control.game().attempt.phase,
            hammer: whole.model.hammer,
            fetch: fetch.map(FetchLesson::new),
            frames,
            is_played: is_played == Some(true),
            proof: proof(route.as_ref(), &solution),
            is_optimal: solution.verdict == Verdict::Optimal && route == solution.best,
            savings: Vec::new(),
            notes,
            directions: Directions::of_route(&problem, turns, threat),
            problem,
            route,
        };
        if lesson.route.is_none() && fetch.is_none() { lesson.by_search(entry, task, &solution) } else { lesson }
    }

    /// The rules have no route, but play may find one with Spike's help.
    fn by_search(mut self, entry: &Entry, task: &Task, solution: &Solution) -> Self {
        let effort = Effort { tightens: false, frame_budget: Some(HELP_FRAMES), ..task.effort.clone() };
        let Ok(take) = entry.play(&Task { effort: &effort, fetch: None, wants_bound: false, ..*task }).first else {
            let reason = solution.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
            self.notes.push(format!("No way through was found{reason}."));
            return self;
        };
        self.notes
            .push("This needs an enemy's help, so the time is that of one play, and yours will depend on him.".into());
        let directions = Directions::of_play(&self.problem, &Trace::of(entry.start().clone(), &take.inputs));
        Self { frames: Some(take.clock()), is_played: true, directions, ..self }
    }

    /// With what the golden hammer and each trick save. `entry` and `task` are those that it was made with.
    pub(crate) fn with_savings(mut self, entry: &Entry, task: &Task) -> Self {
        let Some(route) = &self.route else { return self };
        let fetching = self.fetch.as_ref().map(|fetch| fetch.frames - entry.control().game().attempt.frames);
        let hammer = (self.problem.model.hammer == Hammer::Golden).then(|| {
            let Problem { model, start } = entry.problem(task);
            let costs = entry.control().game().profile.costs(Hammer::Plain, CostOverrides::default());
            let model = Model::with_hammer(model.rules, Hammer::Plain, costs).forbidding(model.forbidden);
            task.effort.solve_briefly(&Problem { model, start })
        });
        let frames = fetching.unwrap_or(0) + route.frames;
        let cost = fetching.and(hammer.as_ref()).and_then(|plain| frames.checked_sub(plain.best.as_ref()?.frames));
        self.notes
            .extend(cost.map(|cost| format!("The fetch makes this phase about {} longer.", counted(cost, "frame"))));
        // Nothing proves a fetch.
        let is_optimal = self.is_optimal && fetching.is_none();
        let hammer =
            hammer.filter(|_| cost.is_none()).map(|plain| Saving::new(GOLDEN_HAMMER, frames, is_optimal, &plain));
        let tricks = without_each_trick(&self.problem, route).map(|(trick, without)| {
            Saving::new(trick.into(), route.frames, self.is_optimal, &task.effort.solve_briefly(&without))
        });
        self.savings = hammer.into_iter().chain(tricks).collect();
        self
    }

    /// The count of swings starts from the phase's number, so a level that stands elsewhere in the game has another.
    pub(crate) fn note_count_as(&mut self, phase: u16, start: &Game) {
        let Some(fetch) = &self.fetch else { return };
        let [bombs, ..] = fetch.bombs.len().to_le_bytes();
        let spare = other_swings(start, bombs.wrapping_add(phase.wrapping_sub(self.phase).to_le_bytes()[0]));
        if spare != fetch.other_swings {
            let (here, swings, spare) = (self.phase, bombs + spare, counted(spare, "spare swing"));
            self.notes.push(format!(
                "The count is for phase {here} of a cartridge. As phase {phase}, make {spare}: the prize bomb takes swing {swings}."
            ));
        }
    }

    /// The whole phase in a player's words, any fetch first.
    #[must_use]
    pub fn words(&self) -> String {
        self.fetch.iter().map(|fetch| fetch.words.clone()).chain([self.directions.words()]).join(", ")
    }
}

fn proof(route: Option<&PricedRoute>, solution: &Solution) -> String {
    match route {
        None => "no route".into(),
        Some(route) if route.frames <= solution.lower_bound => "optimal".into(),
        Some(route) => format!("gap {:.1}%", 100.0 * gap(route.frames, solution.lower_bound)),
    }
}
