//! The route search that the settings ask for. It runs once for each problem, however often play asks.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::settings::SolveSettings;
use crate::anytime::{Improvement, Verdict};
use crate::job::{Activity, Error, Event, Job, Result};
use crate::level::Level;
use crate::play::Effort;
use crate::rules::{PricedRoute, Problem, Route};
use crate::solve::{self, Solution, SolveOptions, TrickCost};

type Routed = (Solution, Option<TrickCost>);

pub struct Router<'a> {
    job: &'a Job,
    settings: &'a SolveSettings,
    level: Level,
    known: Mutex<Vec<(Problem, Routed)>>,
}

impl<'a> Router<'a> {
    pub fn new(job: &'a Job, settings: &'a SolveSettings, level: &Level) -> Self {
        Self { job, settings, level: level.clone(), known: Mutex::default() }
    }

    /// Fails if the user's own steps are illegal.
    pub fn route(&self, problem: &Problem) -> Result<Routed> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, routed)) = known.iter().find(|known| known.0 == *problem) {
            return Ok(routed.clone());
        }
        let routed = match &self.settings.route {
            Some(route) => (self.given(problem, route)?, None),
            None => self.search(problem)?,
        };
        known.push((problem.clone(), routed.clone()));
        Ok(routed)
    }

    fn search(&self, problem: &Problem) -> Result<Routed> {
        let (Self { job, settings, .. }, _busy) = (self, self.job.begin(Activity::Searching));
        let mut options = SolveOptions { stop: job.stop.clone(), ..settings.search.clone() };
        let tell = |now: Improvement<PricedRoute>| {
            job.emit(Event::Searched(now.progress));
            now.answer.into_iter().for_each(|route| job.emit(Event::Routed(route)));
        };
        let search = |options: &SolveOptions| {
            solve::search_with_cost(problem, &settings.begin, options, &tell).map_err(Error::about("--begin"))
        };
        let (solution, trick_cost) = match settings.play.effort {
            None => search(&options)?,
            Some(time) => Effort::new(time, 1, &job.stop).route(
                |counted| {
                    (options.node_limit, options.time_limit, options.threads) =
                        (counted.node_limit, counted.time_limit, counted.threads);
                    search(&options)
                },
                |found| found.as_ref().is_ok_and(|found| found.0.verdict == Verdict::Unknown),
            )?,
        };
        let solution = solution.with_stranding(problem, options.top, &job.stop);
        let trick_cost = trick_cost.map(|cost| cost.with_best_of(&solution));
        Ok((solve::for_level(&self.level, problem, &options, solution), trick_cost))
    }

    /// The result of a search that is stopped at once, with the user's route as its best.
    fn given(&self, problem: &Problem, route: &Route) -> Result<Solution> {
        let best = problem.check(route).map_err(Error::about("--steps"))?;
        let options = SolveOptions { time_limit: Duration::ZERO, ..SolveOptions::default() };
        let unsearched = solve::for_level(&self.level, problem, &options, solve::search(problem, &options, &|_| ()));
        let verdict = if best.frames == unsearched.lower_bound { Verdict::Optimal } else { Verdict::Feasible };
        Ok(Solution { verdict, best: Some(best), top: Vec::new(), history: Vec::new(), ..unsearched })
    }
}
