//! All that comparing found out about a movie.

use std::cmp::Reverse;

use serde::Serialize;

use crate::host::text::counted;
use crate::job::OutputFile;
use crate::level::{Cell, Hammer, Rules};
use crate::picture::views;
use crate::replay::Attempt;
use crate::rules::Problem;
use crate::solve::Solution;

/// A movie against the best that was found.
#[non_exhaustive]
pub struct Compared {
    /// Each phase that the player took part in, in order.
    pub phases: Vec<ComparedPhase>,
    /// The HTML page.
    pub report: Option<OutputFile>,
}

/// One phase of it. Times are frames of the phase's clock.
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
    /// The best route played. None if no play of it cleared the phase.
    pub steered_best: Option<u32>,
    /// It is proved that the rules have no way on from the last hit.
    pub is_stranded: bool,
    /// What the search found and proved in the tile model.
    pub solution: Solution,
    /// The player picked up the golden hammer, which the best route does not.
    pub finds_hammer: bool,
    pub(super) problem: Problem,
}

/// From one hit to the last of those on the next tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Leg {
    /// The frames from power-on before it.
    pub from_frame: usize,
    /// The frames from power-on to its end.
    pub to_frame: usize,
    /// The phase's clock at its start.
    pub from_clock: u32,
    /// The phase's clock at its end.
    pub to_clock: u32,
    /// Where its hits fall; none if it ends in none.
    pub cell: Option<Cell>,
    /// What stood there.
    pub tile: Option<String>,
    /// Its frames less the best found for it.
    pub lost: u32,
    /// The frames by which it beat steering.
    pub gained: u32,
    /// What it was held against.
    pub basis: Basis,
    /// Where the lost frames went; empty if there are none.
    pub why: String,
}

/// What a leg was held against, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// Nothing: none of it counts towards clearing the phase.
    Wasted,
    /// The same leg, steered on the emulator.
    Played,
    /// The tile model's price, since steering failed there.
    Model,
    /// Itself, since the rules have no way to make one of its hits.
    Own,
}

impl Leg {
    /// Its goal, as in `wall at 6,11`.
    #[must_use]
    pub fn goal(&self) -> String {
        let hit = self.tile.as_ref().zip(self.cell);
        hit.map_or_else(|| "-".into(), |(tile, cell)| format!("{tile} at {},{}", cell.row(), cell.column()))
    }
}

impl ComparedPhase {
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

    /// What the search proved in the tile model, as a sentence.
    #[must_use]
    pub fn verdict(&self) -> String {
        views::verdict(&self.problem.model.in_words(), &self.solution)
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

    /// The player's order as it was steered, less what he gains on that.
    fn fastest_in_order(&self) -> Option<u32> {
        self.steered_order.map(|steered| steered.saturating_sub(u32::try_from(-self.behind_steering()).unwrap_or(0)))
    }

    /// The fastest run that cleared the phase on the emulator: the best route's, his order's, or his own.
    #[must_use]
    pub fn best_frames(&self) -> Option<u32> {
        let own = self.attempt.cleared.then_some(self.attempt.frames);
        [self.steered_best, self.steered_order.filter(|_| !self.is_pieced), own].into_iter().flatten().min()
    }

    /// The player's order played well: as it was steered, or as he played it if that is faster. A sum of pieces is not
    /// believed to beat the best run.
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
            (gained > 0)
                .then(|| format!("Against steering, your legs lose {} and gain {gained}.", counted(lost, "frame"))),
            saving.filter(|&saving| saving > 0 && self.behind_steering() < 0).map(|saving| {
                format!(
                    "You beat steering; steered alike, the best route saves {} on your order.",
                    counted(saving, "frame")
                )
            }),
            legs(Basis::Model).map(|legs| format!("Steering failed on {legs}, so the tile model's price stands in.")),
            legs(Basis::Own).map(|legs| format!("The rules cannot follow {legs}, so your own time stands in.")),
            self.steered_order.zip(self.steered_best).filter(|(own, best)| own < best && !self.is_pieced).map(
                |(own, best)| {
                    format!(
                        "Steered alike, your order is {} faster than the best route found.",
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
