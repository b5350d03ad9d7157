//! One phase of a run: the ways into it, the hammer, a route, a first run and a faster one.

use std::time::Duration;

use super::record::{Modelled, Presses, Record};
use super::{Fetched, HammerUse, Runner};
use crate::anytime::Verdict;
use crate::console::{Console, Core};
use crate::host::Stop;
use crate::level::{Cell, CostOverrides, Hammer};
use crate::play::{Control, Failure, Fetch, FrameRule, Intro, Limits, Run, Search};
use crate::rules::{Problem, Route};
use crate::solve::{self, Solution, SolveOptions};

/// The entries that are tried at first, and when those fail.
const FIRST_ENTRIES: usize = 3;
const MOST_ENTRIES: usize = 8;
/// The frames for each try at a first run, at the usual effort. Each has a seed of its own.
const FIRST_RUN_FRAMES: [u64; 5] = [300_000, 1_000_000, 2_000_000, 4_000_000, 8_000_000];
const FETCH_FRAMES: u64 = 3_000_000;
const USUAL_EFFORT_SECONDS: u64 = 3;
/// The reference core is too slow for more than this share of those.
const REFERENCE_SHARE: u64 = 50;
/// The route search gets a quarter of the effort, but at least the first, and the second if it has found no route.
const LEAST_SEARCH: Duration = Duration::from_millis(200);
const LONG_SEARCH: Duration = Duration::from_secs(10);
const MARGIN_PERCENT: f64 = 5.0;

pub struct PhaseJob<'a> {
    pub runner: &'a Runner<'a>,
    pub number: u8,
    /// Switched on, or at the brink of the phase before.
    pub before: &'a dyn Console,
    /// What an earlier pass made of it.
    pub earlier: Option<&'a Record>,
    /// A later phase could not be cleared without the hammer, or an earlier pass fetched it here.
    pub needs_hammer: bool,
}

/// A run through the phase, and what it was made from.
struct Cleared {
    /// The frames before the clock starts.
    lead_in: usize,
    run: Run,
    modelled: Modelled,
    fetched: Option<Fetched>,
}

type Attempted = Result<Cleared, Box<Failure>>;

impl PhaseJob<'_> {
    pub fn play(&self) -> Result<Record, Box<Failure>> {
        let (before, is_first) = (self.before.snapshot(), self.number == *self.runner.phases.start());
        let intro = if is_first { Intro::first(before, self.number.into()) } else { Intro::next(before) }?;
        let entries = intro.entries(MOST_ENTRIES)?;
        let problem = self.problem(&entries[0]);
        let may_fetch = self.runner.settings.hammer == HammerUse::Fetch && problem.model.hammer == Hammer::Plain;
        let ways = if may_fetch { Fetch::all(&problem, entries[0].ram()) } else { Vec::new() };
        let pays =
            ways.first().is_some_and(|way| self.needs_hammer || self.runner.hammer_pays(self.number, &problem, way));

        let fetching = || self.fetch_and_clear(&entries, &problem, &ways);
        let Cleared { lead_in, run, modelled, fetched } = match pays.then(fetching).flatten() {
            Some(cleared) => cleared,
            None => {
                self.clear(&entries, &problem).or_else(|failure| (!pays).then(fetching).flatten().ok_or(failure))?
            }
        };
        Ok(Record {
            lead_in: Presses(run.inputs[..lead_in].into()),
            play: Presses(run.inputs[lead_in..].into()),
            steps: Route(run.steps.iter().map(|timed| timed.step).collect()).to_string(),
            step_frames: run.steps.iter().map(|timed| timed.frame.saturating_sub(lead_in)).collect(),
            slack: self.frame_rule(&run).slack,
            leaves_hammer: !ways.is_empty() && fetched.is_none(),
            fetched,
            modelled,
        })
    }

    fn problem(&self, control: &Control) -> Problem {
        control.problem(self.runner.rom.rules(), CostOverrides::default(), self.runner.settings.forbid)
    }

    fn fetch_and_clear(&self, entries: &[Control], problem: &Problem, ways: &[Fetch]) -> Option<Cleared> {
        let limits = self.limits_of_frames(FETCH_FRAMES, 0);
        entries.iter().take(FIRST_ENTRIES).find_map(|entry| {
            self.runner.tell(self.number, "fetching the hammer");
            let search = Search { control: entry, problem, route: None, limits: &limits, observer: &|_| () };
            let (control, way) = search.fetch(ways)?;
            let cleared = self.clear(std::slice::from_ref(&control), &self.problem(&control)).ok()?;
            let cleared = Cleared { lead_in: entry.inputs().len(), fetched: Some(Fetched::new(way)), ..cleared };
            // The fetch was found anew, so the earlier pass's may be the faster one.
            let earlier = self.earlier.filter(|record| record.fetched.is_some()).and_then(|record| {
                let (run, fetched) = (entry.replay(&record.play.0, &record.timed_steps())?, record.fetched.clone());
                Some(Cleared { lead_in: cleared.lead_in, run, modelled: record.modelled.clone(), fetched })
            });
            earlier.into_iter().chain([cleared]).min_by_key(|cleared| cleared.run.inputs.len())
        })
    }

    /// The entries differ only in what the enemies do, so one route serves them all.
    fn clear(&self, entries: &[Control], problem: &Problem) -> Attempted {
        let solution = self.solve(problem);
        let route = solution.best.as_ref();
        let mut runs = self.first_runs(entries, problem, &solution)?;

        self.runner.tell(self.number, "tightening");
        let left = self.runner.settings.effort.saturating_sub(Duration::from_secs_f64(solution.seconds));
        let (whole, count) = (self.runner.job.stop.within(left), runs.len().to_le_bytes()[0]);
        let tightened = |control: &Control, run: &Run, stop: Stop| {
            let limits = Limits { stop, frames: None, ..self.limits_of_frames(0, 0) };
            let search = Search { control, problem, route, limits: &limits, observer: &|_| () };
            search.tighten_for(self.frame_rule(run), run, MARGIN_PERCENT).0
        };
        // Several entries share half of the time, and the most promising one gets the other half.
        for (control, run) in runs.iter_mut().filter(|_| count > 1) {
            *run = tightened(control, run, whole.within(left / 2 / u32::from(count)));
        }
        let (control, run) = runs.into_iter().min_by_key(|(_, run)| run.inputs.len()).expect("there is a first run");
        let modelled = Modelled {
            tiles: Cell::all().map(|cell| problem.start.grid[cell].mark()).collect(),
            player: problem.start.player.number(),
            is_golden: problem.model.hammer == Hammer::Golden,
            route: route.map(|best| best.route.to_string()),
            lower_bound: solution.lower_bound,
            verdict: solution.verdict,
        };
        Ok(Cleared { lead_in: control.inputs().len(), run: tightened(control, &run, whole), modelled, fetched: None })
    }

    fn solve(&self, problem: &Problem) -> Solution {
        self.runner.tell(self.number, "searching for a route");
        let settings = &self.runner.settings;
        let search = |time_limit| {
            let (threads, memory_limit, stop) = (settings.threads, settings.memory_limit, self.runner.job.stop.clone());
            let options = SolveOptions { time_limit, threads, memory_limit, stop, ..SolveOptions::default() };
            solve::search(problem, &options, &|_| ())
        };
        let mut solution = search(LEAST_SEARCH.max(settings.effort / 4));
        if solution.verdict == Verdict::Unknown {
            solution = Solution { seconds: solution.seconds, ..search(LONG_SEARCH.max(settings.effort)) };
        }
        match self.runner.rom.phase(self.number) {
            Ok(level) => solve::for_level(&level, problem, &SolveOptions::default(), solution),
            Err(_) => solution,
        }
    }

    /// At least one, each with its entry.
    fn first_runs<'a>(
        &self,
        entries: &'a [Control],
        problem: &Problem,
        solution: &Solution,
    ) -> Result<Vec<(&'a Control, Run)>, Box<Failure>> {
        let earlier = self.earlier.filter(|record| record.fetched.is_none() && entries[0].is_at_start());
        let replayed = |entry| Some((entry, Control::replay(entry, &earlier?.play.0, &earlier?.timed_steps())?));
        let (mut runs, mut failure): (Vec<_>, _) = (entries.iter().filter_map(replayed).take(1).collect(), None);
        for (&frames, number) in FIRST_RUN_FRAMES.iter().zip(0..) {
            if !runs.is_empty() || (failure.is_some() && self.runner.job.stop.is_due()) {
                break;
            }
            self.runner.tell(self.number, &format!("looking for a way through, try {}", number + 1));
            let limits = self.limits_of_frames(frames, number);
            // A later try takes entries that the first did not, if there are any.
            let skipped = if number == 0 { 0 } else { (FIRST_ENTRIES + usize::from(number) - 1) % entries.len() };
            for control in entries.iter().skip(skipped).take(if number == 0 { FIRST_ENTRIES } else { 1 }) {
                let route = solution.best.as_ref();
                match (Search { control, problem, route, limits: &limits, observer: &|_| () }).any_run() {
                    Ok(run) => runs.push((control, run)),
                    Err(failed) => failure = Some(failed),
                }
            }
        }
        match failure.filter(|_| runs.is_empty()) {
            Some(failure) => Err(failure.because(solution.reason.as_deref()).into()),
            None => Ok(runs),
        }
    }

    fn frame_rule(&self, run: &Run) -> FrameRule {
        if self.number == *self.runner.phases.end() {
            return FrameRule::NONE;
        }
        let mut brink = self.before.snapshot();
        brink.run_frames(&run.inputs[..run.inputs.len() - 1]);
        FrameRule::at(brink)
    }

    fn limits_of_frames(&self, frames: u64, try_number: u8) -> Limits {
        let Runner { settings, job, trust, .. } = self.runner;
        let frames = frames.saturating_mul((settings.effort.as_secs() / USUAL_EFFORT_SECONDS).max(1));
        Limits {
            threads: settings.threads,
            memory: settings.memory_limit,
            frames: Some(if trust.core() == Core::Reference { frames / REFERENCE_SHARE } else { frames }),
            // Another effort is another pass, which should not retrace the last.
            seed: fastrand::Rng::with_seed(settings.seed).u64(..)
                ^ settings.effort.as_secs() << 8
                ^ u64::from(try_number),
            stop: job.stop.clone(),
        }
    }
}
