//! Finding the buttons for each movie of a level, within the settings' limits.

use super::Solver;
use super::departure::Departure;
use super::phase::Start;
use crate::console::Core;
use crate::game::rom::Rom;
use crate::host::Stop;
use crate::job::{Activity, Event};
use crate::play::{Failure, Limits, Run, TightenSummary};
use crate::rules::{PricedRoute, Problem};
use crate::solve::Solution;

/// Nearest neighbour is only there for comparison, so a way past the enemies gets no more frames than this.
const NEAREST_FRAMES: u64 = 600_000;
/// The reference core would find no way past an enemy in a minute, so for a first run it has frames and not time.
const REFERENCE_FRAMES: u64 = 200_000;
/// The search without the enemies gets this share of the limits.
const CALM_SHARE: u32 = 8;

pub type Attempted = Result<Run, Box<Failure>>;

/// Unconfirmed as yet.
pub struct Runs {
    /// None if there is no such route, or it is the best one.
    pub nearest: Option<Attempted>,
    pub best: Attempted,
    pub tightened: Option<(Run, TightenSummary)>,
    /// The same cartridge without its enemies, and the fastest run on that.
    pub calm: Option<(Rom, Run)>,
}

impl Solver<'_> {
    /// None if the model has no route, and play finds no run either.
    pub(super) fn find_runs(&self, start: &Start, problem: &Problem, solution: &Solution) -> Option<Runs> {
        let (options, route) = (&self.settings.play, solution.best.as_ref());
        let control = match &start.control {
            Ok(control) => control,
            Err(failure) => {
                return route.map(|_| Runs { nearest: None, best: Err(failure.clone()), tightened: None, calm: None });
            }
        };
        let may_find_a_way = (control.has_enemies() || options.tighten) && solution.begin.steps().is_empty();
        if route.is_none() && !may_find_a_way {
            return None;
        }
        let observer = |now| self.job.emit(Event::Played(now));
        let departure = |route| Departure::new(control, problem, route, &solution.begin);
        let playing = self.job.begin(Activity::Playing);
        // A stop that ended the route search is spent, and that route is still to be played.
        let is_late = self.job.stop.is_requested();
        let stop = if is_late { Stop::default() } else { self.job.stop.clone() };
        let is_slow = self.trust.core() == Core::Reference;
        let brief = self.limits(&stop, Some(if is_slow { REFERENCE_FRAMES } else { NEAREST_FRAMES }));
        let nearest = solution
            .nearest
            .as_ref()
            .filter(|&it| self.settings.route.is_none() && route.is_some_and(|best| best.route != it.route));
        let nearest = nearest.map(|nearest| departure(Some(nearest))?.search(&brief, &observer).any_run());

        let limits = self.limits(&self.job.stop.within(options.time_limit), options.frame_budget);
        let first_limits = if is_slow || is_late { &brief } else { &limits };
        let departure = departure(route);
        let best = departure.as_ref().map_err(Clone::clone).and_then(|it| it.search(first_limits, &observer).any_run());
        drop(playing);
        let (Ok(departure), Ok(plain), true) = (&departure, &best, options.tighten) else {
            return (route.is_some() || best.is_ok()).then_some(Runs { nearest, best, tightened: None, calm: None });
        };
        let _busy = self.job.begin(Activity::Tightening);
        let calm = route
            .filter(|_| control.has_enemies())
            .and_then(|route| self.without_enemies(start, problem, route, &limits));
        let tightened = departure.search(&limits, &observer).tighten(plain, options.margin_percent);
        Some(Runs { nearest, best, tightened: Some(tightened), calm })
    }

    /// Only a practice cartridge can have them switched off, and an opening movie or a fetch would lose step there.
    fn without_enemies(
        &self,
        start: &Start,
        problem: &Problem,
        route: &PricedRoute,
        whole: &Limits,
    ) -> Option<(Rom, Run)> {
        let rom = start.recorder.rom.without_enemies().filter(|_| self.opening.is_none() && !self.settings.fetch)?;
        let control = self.control(&rom, start.selected).ok()?;
        let stop = whole.stop.within(whole.stop.time_left()? / CALM_SHARE);
        let frames = whole.frames.map_or(NEAREST_FRAMES, |frames| frames / u64::from(CALM_SHARE));
        let limits = self.limits(if whole.frames.is_some() { &whole.stop } else { &stop }, Some(frames));
        let departure = Departure::new(&control, problem, Some(route), &self.settings.begin).ok()?;
        let search = departure.search(&limits, &|_| ());
        Some((rom, search.tighten(&search.any_run().ok()?, self.settings.play.margin_percent).0))
    }

    pub(super) fn limits(&self, stop: &Stop, frames: Option<u64>) -> Limits {
        let (threads, memory) = (self.settings.search.threads, self.settings.search.memory_limit);
        Limits { threads, memory, frames, seed: self.settings.play.seed, stop: stop.clone() }
    }
}
