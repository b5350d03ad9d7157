//! Finding the buttons for each movie of a level, with each timing.

use std::sync::{Mutex, PoisonError};

use super::Solver;
use super::phase::Start;
use super::router::Router;
use super::settings::PlayOptions;
use crate::console::{Core, Timing};
use crate::game::{Attempt, Game};
use crate::host::Stop;
use crate::job::{Activity, Event, LevelFile};
use crate::movie::InitialRam;
use crate::play::{Attempted, Effort, Entry, PhasePlay, PlayEvent, Take, Task};
use crate::rules::Problem;
use crate::solve::Solution;

/// The greedy player is only there for comparison, so a way past the enemies gets no more frames than this, on the
/// search core and on the reference core.
const BRIEF_FRAMES: [u64; 2] = [600_000, 200_000];
/// The search without the enemies gets this share of the limits.
const CALM_SHARE: u32 = 8;

/// Unconfirmed as yet.
pub struct Takes {
    /// None if the phase did not start.
    pub play: Option<PhasePlay>,
    /// Nearest neighbour's, or where it strands itself the backtracking player's. None if there is no such route.
    pub greedy: Option<Paired>,
    pub best: Paired,
    pub tightened: Option<Paired>,
    /// The fastest on the same cartridge without its enemies.
    pub calm_frames: Option<u32>,
}

/// The buttons for the first timing, and any for the other.
#[derive(Clone)]
pub struct Paired {
    pub first: Attempted,
    pub other: Option<Take>,
}

impl Takes {
    pub fn is_stranded(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.solution.nearest.is_none())
    }
}

impl Paired {
    pub fn take(&self) -> &Take {
        self.first.as_ref().unwrap_or_else(|failure| &failure.take)
    }
}

impl Solver<'_> {
    /// None if the model has no route, and play finds no run either. There is no `solution` yet if the hammer is fetched.
    pub(super) fn find_takes(
        &self,
        start: &Start,
        file: &LevelFile,
        router: &Router,
        solution: Option<&Solution>,
    ) -> Option<Takes> {
        let other_game = start.other_game();
        let paired = |first: Attempted, again: &dyn Fn(Game) -> Option<Take>| {
            let take = first.as_ref().unwrap_or_else(|failure| &failure.take);
            let other = other_game
                .clone()
                .and_then(|game| take.on(game.clone()).or_else(|| first.as_ref().ok().and_then(|_| again(game))));
            Paired { first, other }
        };
        let entry = match &start.entry {
            Ok(entry) => entry,
            Err(failure) => {
                let best = paired(Err(failure.clone()), &|_| None);
                return solution?.best.as_ref().map(|_| Takes {
                    play: None,
                    greedy: None,
                    best,
                    tightened: None,
                    calm_frames: None,
                });
            }
        };

        let (busy, effort, level) = (Mutex::new(None), self.effort(solution.is_some()), &file.level);
        let begin = |activity: Option<Activity>| {
            let mut busy = busy.lock().unwrap_or_else(PoisonError::into_inner);
            drop(busy.take());
            *busy = activity.map(|activity| self.job.begin(activity));
        };
        let observer = |event| match event {
            PlayEvent::Routing => begin(None),
            PlayEvent::Fetching | PlayEvent::Trying(1) => begin(Some(Activity::Playing)),
            PlayEvent::Trying(_) => {}
            PlayEvent::Tightening => begin(Some(Activity::Tightening)),
            PlayEvent::Searched(progress) => self.job.emit(Event::Played(progress)),
        };
        // The user's own steps fit the first problem. Only one that RAM shows with the other timing may be another.
        let route = |problem: &Problem| router.route(problem).map_or_else(|_| effort.solve(problem), |routed| routed.0);
        let task = Task {
            costs: level.costs,
            fetch: solution.is_none().then_some(&|_, _| true),
            router: Some(&route),
            observer: &observer,
            wants_bound: true,
            ..Task::new(level.rules(), level.forbidden(), &effort)
        };
        let play = entry.play(&task);
        if play.missed_hammer.is_some() {
            self.job
                .warn("no play got to the golden hammer, so the phase is played without it\nhint: try another --seed");
        }
        if play.solution.best.is_none() && play.first.is_err() {
            return None;
        }

        let brief = self.brief_effort();
        let follow_greedy = |problem: &Problem| {
            let solution = route(problem);
            Solution { best: solution.greedy().map(|(_, route)| route.clone()), ..solution }
        };
        let greedy_task = Task { router: Some(&follow_greedy), effort: &brief, wants_bound: false, ..task };
        let again = |game, task: &Task| Some(Entry::new(game, start.selected.map(u16::from)).ok()?.play(task));
        let (second_effort, second) = (effort.for_second_movie(), std::cell::OnceCell::new());
        let second = |game| {
            second.get_or_init(|| again(game, &Task { effort: &second_effort, wants_bound: false, ..task })).as_ref()
        };
        let best = paired(play.first.clone(), &|game| second(game)?.first.clone().ok());
        let tightened = play
            .tightened
            .as_ref()
            .map(|(take, _)| paired(Ok(take.clone()), &|game| second(game)?.fastest().ok().cloned()));
        let pair = play.solution.greedy().zip(play.solution.best.as_ref()).filter(|_| self.settings.route.is_none());
        let greedy = pair.and_then(|((_, greedy), best_route)| {
            if greedy.route == best_route.route {
                return Some(best.clone()).filter(|best| best.first.is_ok());
            }
            let first = play.entry.play(&Task { fetch: None, ..greedy_task }).first;
            Some(paired(first, &|game| again(game, &greedy_task)?.first.ok()))
        });

        // Only a practice cartridge can have them switched off, and an opening movie or a fetch would lose step there.
        let has_calm = tightened.is_some()
            && entry.control().has_enemies
            && self.opening.is_none()
            && solution.is_some_and(|it| it.best.is_some());
        let calm_frames = start.maker.recorder.rom.without_enemies().filter(|_| has_calm).and_then(|rom| {
            let game = self.emulators.cores.start(&rom, InitialRam::Pattern, Timing::Hardware);
            again(game, &Task { effort: &effort.share(CALM_SHARE), ..task })?.fastest().ok().map(Take::clock)
        });
        Some(Takes { play: Some(play), greedy, best, tightened, calm_frames })
    }

    /// A stop that ended the route search is spent, and that route is still to be played.
    fn effort(&self, is_routed: bool) -> Effort {
        if is_routed && self.job.stop.is_requested() {
            return self.brief_effort();
        }
        let (play, search) = (&self.settings.play, &self.settings.search);
        let usual = Effort::new(play.effort.unwrap_or(Effort::USUAL), search.threads, &self.job.stop);
        Effort {
            tightens: play.effort.map_or(play.tighten, |_| usual.tightens),
            margin_percent: play.margin_percent,
            time_limit: play.effort.is_none().then_some(play.time_limit),
            is_hurried: play.time_limit < PlayOptions::USUAL_TIME_LIMIT,
            frame_budget: play.frame_budget,
            memory: search.memory_limit.min(usual.memory),
            seed: play.seed,
            ..usual
        }
    }

    fn brief_effort(&self) -> Effort {
        let stop = if self.job.stop.is_requested() { Stop::default() } else { self.job.stop.clone() };
        let frames = BRIEF_FRAMES[usize::from(self.emulators.cores.core() == Core::Reference)];
        Effort { tightens: false, time_limit: None, frame_budget: Some(frames), stop, ..self.effort(false) }
    }
}

impl Start<'_> {
    /// At the end of the opening with the other timing, unless there is none or the opening goes otherwise with it.
    fn other_game(&self) -> Option<Game> {
        let first = self.maker.first_timing();
        let [own, other] = [first, self.maker.other_timing(first)?].map(|timing| self.maker.game(timing));
        let outcome = |game: &Game| (game.stage, Attempt { cleared_at: None, ..game.attempt });
        (outcome(&own) == outcome(&other)).then_some(other)
    }
}
