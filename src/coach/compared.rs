//! All that comparing found out about one phase of a movie.

use std::iter::repeat_n;

use super::account::Account;
use super::hammer_route::HammerRoute;
use super::legs::{Basis, Leg, Loss, LossKind, count};
use super::lesson::Lesson;
use super::review::Review;
use super::trace::{TimedHit, Trace};
use super::watch::{Life, WatchedPhase};
use super::yardstick::Yardstick;
use crate::game::Attempt;
use crate::host::text::counted;
use crate::level::{Cell, Grid, Hammer, Rules};
use crate::movie::Buttons;
use crate::play::{Entry, Fetch, Fetched, PhasePlay, Take, Task};
use crate::replay::RUN_ON_FRAMES;
use crate::rules::Problem;
use crate::solve::Solution;

/// A run that but for its slips is within one frame in so many of the best may become the best.
const REACH_OF_ONE_IN: usize = 20;

/// One phase of a movie against the best that was found. Times are frames of the phase's clock.
#[non_exhaustive]
pub struct ComparedPhase {
    /// What the movie did.
    pub attempt: Attempt,
    /// The cells of the walls, ladders, bombs and pillars that the player's swings removed, in the life that is compared.
    pub order: Vec<Cell>,
    /// In the order of time.
    pub legs: Vec<Leg>,
    /// The same hits steered, and if they do not clear the phase the best way on. None if none was found.
    pub steered_order: Option<u32>,
    /// That is a sum of pieces, and not the time of one run.
    pub is_pieced: bool,
    /// The best route as it was first played. None if no play of it cleared the phase.
    pub steered_best: Option<u32>,
    /// It is proved that the rules have no way on from the last hit.
    pub is_stranded: bool,
    /// What the search found and proved in the tile model.
    pub solution: Solution,
    /// The best play's way to the golden hammer. The solution is then for the rest of the phase.
    pub fetched: Option<Fetched>,
    /// The player picked up the golden hammer, which the best route does not.
    pub finds_hammer: bool,
    /// The second yardstick: the best for a person.
    pub lesson: Lesson,
    /// The attempts at this phase among all that were compared together, this one included.
    pub attempts: usize,
    pub(crate) problem: Problem,
    /// The tiles as the life that is compared begins, and that life.
    pub(crate) grid: Grid,
    pub(crate) own: Trace,
    /// The fastest play that a search found.
    pub(crate) best: Option<Trace>,
    best_frames: Option<u32>,
    pub(super) losses: Vec<Loss>,
}

impl ComparedPhase {
    /// `rules` are the cartridge's own, and `task` is for the best play. That fetches the golden hammer if the player does,
    /// or if the task says that it pays. None if the player does not obey the pad.
    pub(crate) fn new(
        WatchedPhase { attempt, intro, lives }: &WatchedPhase,
        rules: Rules,
        task: &Task,
    ) -> Option<Self> {
        // A lost life brings the targets back, so the last life in which he got anywhere is the run.
        let with_hits = lives.iter().rposition(|life| !life.trace.hits().is_empty());
        let chosen = with_hits.filter(|_| !attempt.cleared).unwrap_or(lives.len().checked_sub(1)?);
        let (life, is_cleared) = (&lives[chosen], attempt.cleared);
        let (hits, entry) = (life.trace.hits(), Entry::new(intro.clone(), None).ok()?);
        let takes_hammer = hits.iter().any(TimedHit::is_pickup);
        let fetching = Task { fetch: Some(&|_: &Problem, _: &Fetch| true), ..*task };
        let play = entry.play(if takes_hammer { &fetching } else { task });
        let fetch = (takes_hammer || play.fetched.is_some()).then(|| HammerRoute::find(&entry, &fetching)).flatten();
        let known = play.fastest().ok().map(|take| (&take.inputs[play.lead_in..], &[][..]));
        let lesson = Lesson::new(&entry, &Task { known, ..*task }, fetch.as_ref());

        let (order, mut account) = (Yardstick { task, rules, life, is_cleared }.same_order(&hits), Account::default());
        for (index, life) in lives.iter().enumerate() {
            if index == chosen {
                account.add_legs(life, &hits, &order, &play.problem.model, is_cleared);
            } else if life.is_lost || index < chosen {
                account.add_wasted(life, 0..life.trace.moments.len());
            }
        }
        let way_on = if is_cleared { Some(0) } else { order.paces.get(hits.len())?.map(|pace| pace.spent.frames) };
        let steered_order = way_on.map(|frames| account.steered + count(frames));
        let steered_best = play.first.as_ref().ok().map(Take::clock);

        let searched = play
            .fastest()
            .ok()
            .filter(|take| take.game.attempt.lives_lost == 0)
            .map(|take| Trace::of(intro.clone(), &take.inputs));
        let is_in_reach =
            |best: &Trace| account.clean <= count(best.moments.len() + best.moments.len() / REACH_OF_ONE_IN);
        let tightened =
            (is_cleared && searched.as_ref().is_none_or(is_in_reach)).then(|| tightened(life, task)).flatten();
        let best = searched.into_iter().chain(tightened).min_by_key(|trace| trace.moments.len());
        let times = [best.as_ref().map(|it| count(it.moments.len())), steered_order.filter(|_| !order.is_pieced)];
        let best_frames = times.into_iter().flatten().chain(is_cleared.then_some(attempt.frames)).min();

        let review = Review::new(life, &hits, task);
        if let Some(review) = &review {
            let steered = steered_order.zip(steered_best).filter(|_| !order.is_pieced && is_steered(&play));
            let for_a_machine = best.as_ref().filter(|_| account.is_tight()).and_then(|it| review.for_a_machine(it));
            let found = for_a_machine
                .unwrap_or_else(|| review.for_a_person(steered.map(|(own, best)| own.saturating_sub(best))));
            for misstep in found.into_iter().chain(review.over_the_hammer(&lesson)) {
                account.add_misstep(life, &hits, misstep);
            }
        }
        let behind = best_frames.filter(|_| is_cleared).map(|best| attempt.frames - best);
        let (legs, losses) = account.settle(behind, &review.map(|it| it.prices()).unwrap_or_default());
        Some(Self {
            attempt: *attempt,
            order: hits.iter().filter(|hit| hit.removes_its_tile()).map(|hit| hit.cell).collect(),
            legs,
            steered_order,
            steered_best,
            is_pieced: order.is_pieced,
            is_stranded: order.is_stranded,
            finds_hammer: takes_hammer && play.fetched.is_none(),
            solution: play.solution,
            fetched: play.fetched,
            lesson,
            attempts: 1,
            problem: play.problem,
            grid: life.start.ram().grid(),
            own: life.trace.clone(),
            best,
            best_frames,
            losses,
        })
    }

    /// The rules and the hammer of the best route.
    #[must_use]
    pub fn rules(&self) -> (Rules, Hammer) {
        (self.problem.model.rules, self.problem.model.hammer)
    }

    /// The best route in a player's words, after any fetch.
    #[must_use]
    pub fn best_in_words(&self) -> Option<String> {
        self.solution.best.as_ref().map(|best| self.problem.in_words(&best.route))
    }

    /// The worst first, and those of [precision](super::Cause::Precision) last. If the phase is cleared, they add up to
    /// the frames by which it is behind the best.
    #[must_use]
    pub fn losses(&self) -> &[Loss] {
        &self.losses
    }

    /// The sum of the losses of one kind.
    #[must_use]
    pub fn lost(&self, kind: LossKind) -> u32 {
        self.losses.iter().filter(|loss| loss.kind == kind).map(|loss| loss.lost).sum()
    }

    /// The fastest run that cleared the phase on the emulator: the best route's, his order's, or his own.
    #[must_use]
    pub fn best_frames(&self) -> Option<u32> {
        self.best_frames
    }

    /// The best run, and what the player's order loses on it.
    #[must_use]
    pub fn same_order_frames(&self) -> Option<u32> {
        self.steered_order.and(Some(self.best_frames? + self.lost(LossKind::Order)))
    }

    /// What his order loses. None unless both it and the best route have a time.
    #[must_use]
    pub fn route_loss(&self) -> Option<u32> {
        self.steered_best.and(self.steered_order).map(|_| self.lost(LossKind::Order))
    }

    /// All else that he loses, as far as he got: that to enemies too.
    #[must_use]
    pub fn execution_loss(&self) -> u32 {
        self.lost(LossKind::Execution) + self.lost(LossKind::Enemies)
    }

    /// What the figures leave unsaid, a sentence each.
    #[must_use]
    pub fn notes(&self) -> Vec<String> {
        let legs = |basis: Basis| {
            let count = self.legs.iter().filter(|leg| leg.basis == basis && !leg.is_pickup()).count();
            (count > 0).then(|| format!("{count} of {}", counted(self.legs.len(), "leg")))
        };
        let unfinished = match (self.is_stranded, self.steered_order) {
            (true, _) => "The rules have no way on from your last hit.",
            (false, Some(_)) => "Your order is timed with the best way on from your last hit.",
            (false, None) => "No way on from your last hit was found.",
        };
        let is_fastest = self.attempt.cleared && self.best_frames == Some(self.attempt.frames);
        let notes = [
            (!self.attempt.cleared).then(|| unfinished.into()),
            is_fastest.then(|| {
                "Nothing faster than your run was found, which is no proof. A higher --effort may find something."
                    .into()
            }),
            self.own.miscount().map(|swings| {
                format!(
                    "You hit the prize bomb third, but the golden hammer needed {} before it.",
                    counted(swings, "more swing")
                )
            }),
            legs(Basis::Model)
                .map(|legs| format!("Steering failed on {legs}, so slips there are held against the tile model.")),
            legs(Basis::Own).map(|legs| format!("The rules cannot follow {legs}, so no detour shows there.")),
            self.finds_hammer.then(|| "You pick up the golden hammer, and the best route does not.".into()),
            self.steered_best
                .is_none()
                .then(|| "No route was played to the end, so the loss on the route is not known.".into()),
        ];
        notes.into_iter().flatten().collect()
    }
}

/// Whether its first clear went from tile to tile all the way.
fn is_steered(play: &PhasePlay) -> bool {
    play.fetched.is_none() && play.first.as_ref().is_ok_and(|take| take.differences.is_empty())
}

/// The player's own play made faster, since a search from nothing may not get as far as a good player has.
fn tightened(life: &Life, task: &Task) -> Option<Trace> {
    let entry = Entry::new(life.start.clone(), None).ok().filter(|_| task.effort.tightens)?;
    let pressed = life
        .trace
        .moments
        .iter()
        .skip(entry.control().frames())
        .map(|moment| Buttons(moment.buttons.0 & !Buttons::START.0));
    let buttons: Vec<_> = pressed.chain(repeat_n(Buttons::NONE, RUN_ON_FRAMES)).collect();
    entry.replay(&buttons, &[])?;
    let effort = &task.effort.for_second_movie();
    let play = entry.play(&Task { known: Some((&buttons, &[])), fetch: Some(&|_, _| false), effort, ..*task });
    Some(Trace::of(life.start.clone(), &play.fastest().ok()?.inputs))
}
