//! All that comparing found out about a movie.

use std::cmp::Reverse;

use super::legs::{Basis, Leg, TimedLife};
use super::trace::Trace;
use super::watch::WatchedPhase;
use super::yardstick::Yardstick;
use crate::game::Attempt;
use crate::host::text::counted;
use crate::level::{Cell, Hammer, Rules};
use crate::play::{Entry, Take, Task};
use crate::rules::Problem;
use crate::solve::Solution;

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
    /// The player picked up the golden hammer, which the best route does not.
    pub finds_hammer: bool,
    pub(crate) problem: Problem,
    /// The fastest play that the search found.
    tightened_best: Option<u32>,
    /// The life that is compared, and the best play.
    pub(crate) chosen: usize,
    pub(crate) best: Option<Trace>,
}

impl ComparedPhase {
    /// `rules` are the cartridge's own, and `task` is for the best play. None if the player does not obey the pad.
    pub(crate) fn new(
        WatchedPhase { attempt, intro, lives }: &WatchedPhase,
        rules: Rules,
        task: &Task,
    ) -> Option<Self> {
        // A lost life brings the targets back, so the last life in which he got anywhere is the run.
        let with_hits = lives.iter().rposition(|life| !life.trace.hits().is_empty());
        let chosen = with_hits.filter(|_| !attempt.cleared).unwrap_or(lives.len().checked_sub(1)?);
        let (life, is_cleared) = (&lives[chosen], attempt.cleared);
        let hits = life.trace.hits();
        let takes_hammer = !intro.ram().has_golden_hammer() && hits.iter().any(|hit| hit.is_golden);
        let fetch = takes_hammer.then_some(&(|_: &_, _: &_| true) as _);
        let play = Entry::new(intro.clone(), None).ok()?.play(&Task { fetch, ..*task });
        let order = Yardstick { task, rules, life, is_cleared }.same_order(&hits);

        let (mut legs, mut clock) = (Vec::new(), 0);
        for (index, life) in lives.iter().enumerate() {
            let (timed, frames) = (TimedLife { life, clock }, life.trace.moments.len());
            if index == chosen {
                legs.extend(timed.legs(&hits, &order, &play.problem.model, is_cleared));
            } else if frames > 0 && (life.is_lost || index < chosen) {
                legs.push(timed.wasted(0..frames));
            }
            clock += frames;
        }
        let way_on = if is_cleared { Some(0) } else { order.paces.get(hits.len())?.map(|pace| pace.spent.frames) };
        let so_far: u32 = legs.iter().map(|leg| leg.to_clock - leg.from_clock + leg.gained - leg.lost).sum();
        Some(Self {
            attempt: *attempt,
            order: hits.iter().filter(|hit| hit.removes_its_tile()).map(|hit| hit.cell).collect(),
            legs,
            steered_order: way_on.and_then(|frames| u32::try_from(frames).ok()).map(|frames| so_far + frames),
            steered_best: play.first.as_ref().ok().map(Take::clock),
            tightened_best: play.fastest().ok().map(Take::clock),
            best: play.fastest().ok().map(|take| Trace::of(intro.clone(), &take.inputs)),
            is_pieced: order.is_pieced,
            is_stranded: order.is_stranded,
            finds_hammer: takes_hammer && play.fetched.is_none(),
            solution: play.solution,
            problem: play.problem,
            chosen,
        })
    }

    /// The rules and the hammer of the best route.
    #[must_use]
    pub fn rules(&self) -> (Rules, Hammer) {
        (self.problem.model.rules, self.problem.model.hammer)
    }

    /// The best route in a player's words.
    #[must_use]
    pub fn best_in_words(&self) -> Option<String> {
        self.solution.best.as_ref().map(|best| self.problem.in_words(&best.route))
    }

    /// The legs that lost time, the worst first.
    #[must_use]
    pub fn losses(&self) -> Vec<&Leg> {
        let mut losses: Vec<&Leg> = self.legs.iter().filter(|leg| leg.lost > 0).collect();
        losses.sort_by_key(|leg| Reverse(leg.lost));
        losses
    }

    /// The frames lost less those gained. It is negative if the player beats steering.
    fn behind_steering(&self) -> i64 {
        self.legs.iter().map(|leg| i64::from(leg.lost) - i64::from(leg.gained)).sum()
    }

    /// What the search on the console gains on steering, by swinging on the move and from the edges of tiles.
    fn polish(&self) -> u32 {
        self.steered_best.zip(self.tightened_best).map_or(0, |(steered, tightened)| steered.saturating_sub(tightened))
    }

    /// The player's order as it was steered, less the polish, or less what he gains on steering if that is more.
    fn fastest_in_order(&self) -> Option<u32> {
        let gain = u32::try_from(-self.behind_steering()).unwrap_or(0).max(self.polish());
        self.steered_order.map(|steered| steered.saturating_sub(gain))
    }

    /// The fastest run that cleared the phase on the emulator: the best route's, his order's, or his own.
    #[must_use]
    pub fn best_frames(&self) -> Option<u32> {
        let own = self.attempt.cleared.then_some(self.attempt.frames);
        [self.tightened_best, self.steered_order.filter(|_| !self.is_pieced), own].into_iter().flatten().min()
    }

    /// The player's order played well: as steered and then polished as the best route is, or as he played it if that is
    /// faster. It is not believed to beat the best run.
    #[must_use]
    pub fn same_order_frames(&self) -> Option<u32> {
        self.fastest_in_order().map(|frames| frames.max(self.best_frames().unwrap_or(0)))
    }

    /// The player's order against the best, both played well. None unless both have a time.
    #[must_use]
    pub fn route_loss(&self) -> Option<u32> {
        self.steered_best.and(Some(self.same_order_frames()? - self.best_frames()?))
    }

    /// The player's time against his own order played well, as far as he got.
    #[must_use]
    pub fn execution_loss(&self) -> u32 {
        let whole = self.same_order_frames().filter(|_| self.attempt.cleared).map(|it| self.attempt.frames - it);
        whole.unwrap_or_else(|| u32::try_from(self.behind_steering()).unwrap_or(0))
    }

    /// What the figures leave unsaid, a sentence each.
    #[must_use]
    pub fn notes(&self) -> Vec<String> {
        let (lost, gained) = self.legs.iter().fold((0, 0), |sums, leg| (sums.0 + leg.lost, sums.1 + leg.gained));
        let legs = |basis: Basis| {
            let count = self.legs.iter().filter(|leg| leg.basis == basis).count();
            (count > 0).then(|| format!("{count} of {}", counted(self.legs.len(), "leg")))
        };
        let saving = self.steered_order.zip(self.steered_best).and_then(|(own, best)| own.checked_sub(best));
        let unfinished = match (self.is_stranded, self.steered_order) {
            (true, _) => "The rules have no way on from your last hit.",
            (false, Some(_)) => "Your order is timed with the best way on from your last hit.",
            (false, None) => "No way on from your last hit was found.",
        };
        let notes = [
            (!self.attempt.cleared).then(|| unfinished.into()),
            (self.polish() > 0).then(|| {
                let frames = counted(self.polish(), "frame");
                format!("Legs are held against play from tile to tile. The best run gains {frames} more, by swinging early.")
            }),
            (gained > 0)
                .then(|| format!("Against play from tile to tile, your legs lose {} and gain {gained}.", counted(lost, "frame"))),
            saving.filter(|&saving| saving > 0 && self.behind_steering() < 0).map(|saving| {
                format!(
                    "You beat play from tile to tile; played so, the best route saves {} on your order.",
                    counted(saving, "frame")
                )
            }),
            legs(Basis::Model).map(|legs| format!("Play from tile to tile failed on {legs}, so the tile model's price stands in.")),
            legs(Basis::Own).map(|legs| format!("The rules cannot follow {legs}, so your own time stands in.")),
            self.steered_order.zip(self.steered_best).filter(|(own, best)| own < best && !self.is_pieced).map(
                |(own, best)| {
                    format!(
                        "Played from tile to tile, your order is {} faster than the best route found.",
                        counted(best - own, "frame")
                    )
                },
            ),
            self.fastest_in_order().filter(|&sum| Some(sum) < self.same_order_frames()).map(|sum| {
                format!("Your order's legs add up to {sum} frames at best, but no run bears that out, so the best run's time stands in.")
            }),
            self.finds_hammer.then(|| "You pick up the golden hammer, and the best route does not.".into()),
            self.steered_best
                .is_none()
                .then(|| "No route was played to the end, so the loss on the route is not known.".into()),
        ];
        notes.into_iter().flatten().collect()
    }
}
