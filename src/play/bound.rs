//! How far a play is from perfect: the route search's bound under the cartridge's costs in pixels, held against the play.

use itertools::Itertools;

use super::control::Control;
use super::effort::Effort;
use super::outcome::Take;
use super::search::quickest_legs;
use crate::anytime::Verdict;
use crate::host::Stop;
use crate::host::text::{counted, listed};
use crate::level::{COLUMN_WIDTH, Cell, Hammer};
use crate::rules::{PricedRoute, Problem};
use crate::solve;

/// No play of a phase is faster, if no move is faster than the fastest that calibration measured.
///
/// It leaves out the enemies, who only cost time, and what [`leaves_out`](Self::leaves_out) names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayBound {
    /// The search for it ran to its end, so that more effort would not raise it.
    pub is_final: bool,
    /// What could make a play faster here, each in a few words.
    pub leaves_out: Vec<&'static str>,
    /// A play has beaten it: by which move, in words.
    pub withdrawn: Option<String>,
    /// On the phase's clock, for the plays that begin as this one does.
    pub(crate) clock: u32,
    /// Nothing was played before it sets out.
    is_whole: bool,
}

/// The phase in pixels from where a search sets out, with the fastest route that was found.
#[derive(Clone)]
pub struct PixelRoute {
    pub problem: Problem,
    pub route: Option<PricedRoute>,
    /// None if it is proved that there is no route.
    bound: Option<u32>,
    is_final: bool,
}

impl PixelRoute {
    /// None if the cartridge's moves have not been measured.
    pub fn new(control: &Control, tiles: &Problem, effort: &Effort) -> Option<Self> {
        let costs = control.ram().profile.pixel_costs[usize::from(tiles.model.hammer == Hammer::Golden)]?;
        let problem = tiles.in_pixels(costs);
        let solution = effort.solve_within(&problem, &effort.bound_options());
        let bound = (solution.verdict != Verdict::Unclearable).then_some(solution.lower_bound);
        Some(Self { problem, is_final: solution.verdict == Verdict::Optimal, route: solution.best, bound })
    }

    /// The same with the order of `hits`, if its own search was cut short before it found a better one.
    pub fn or_along(self, hits: &[Cell], stop: &Stop) -> Self {
        let other = (!self.is_final).then(|| solve::adapted(&self.problem, hits, stop)).flatten();
        Self { route: self.route.into_iter().chain(other).min_by_key(|route| route.frames), ..self }
    }

    /// The bound on the phase's clock. In mid-phase he may stand off the centre of his tile, where the routes begin. That
    /// gains him at most the walk from there.
    pub fn clock(&self, control: &Control) -> Option<u32> {
        let pixels = u32::from(control.game().place.right_of(self.problem.start.player).unsigned_abs());
        let head_start = (pixels * self.problem.model.costs.walk).div_ceil(COLUMN_WIDTH.into());
        Some(control.game().attempt.frames + self.bound?.saturating_sub(head_start))
    }

    /// `fastest` must set out from `control`.
    pub fn judge(&self, control: &Control, fastest: &Take) -> Option<PlayBound> {
        let (clock, start) = (self.clock(control)?, &self.problem.start);
        let may_fetch = self.problem.model.hammer == Hammer::Plain && control.ram().prize_bomb().is_some();
        let has_races = !start.grid.cells_where(|tile| self.problem.model.allows_hitting(tile)).is_empty();
        let leaves_out = [
            (control.has_foreman(), "Spike's help"),
            (may_fetch, "fetching the golden hammer"),
            (has_races, "swings that overtake a blast or a drop"),
        ];
        Some(PlayBound {
            is_final: self.is_final,
            leaves_out: leaves_out.into_iter().filter_map(|(applies, what)| applies.then_some(what)).collect(),
            withdrawn: Some(fastest).filter(|take| take.clock() < clock).map(|take| {
                format!(
                    "a play of {} beat the bound of {clock}: {}",
                    counted(take.clock(), "frame"),
                    self.culprit(control, take)
                )
            }),
            clock,
            is_whole: control.is_at_start,
        })
    }

    /// The leg of `take`, from one hit to the next, that gains most on its price.
    fn culprit(&self, control: &Control, take: &Take) -> String {
        let (mut game, mut hits) = (control.game().clone(), Vec::<(Cell, u32, usize)>::new());
        let (began, mut last_swing) = (game.attempt.frames, None);
        for (frame, &buttons) in take.inputs.iter().enumerate().skip(control.frames()) {
            game.play(buttons);
            if let Some(hit) =
                game.events.hit.filter(|_| last_swing.replace(game.swing.number) != Some(game.swing.number))
            {
                hits.push((hit.cell, game.attempt.frames + self.problem.model.delays().follow_through, frame));
            }
        }
        let prices = quickest_legs(&self.problem, &hits.iter().map(|hit| hit.0).collect_vec());
        if let Some(last) = hits.last_mut().filter(|_| game.attempt.cleared) {
            last.1 = take.clock();
        }
        let befores = [(self.problem.start.player, began, 0)].into_iter().chain(hits.iter().copied());
        let legs = befores.zip(&hits).zip(prices.into_iter().map(Some).chain([None]));
        let gain = |taken: u32, price: Option<u32>| price.map_or(i64::MAX, |price| i64::from(price) - i64::from(taken));
        let worst = legs.max_by_key(|&((from, to), price)| gain(to.1.saturating_sub(from.1), price));
        let Some(((from, to), price)) = worst else { return "the phase ended without a hit of his".into() };
        let steps =
            take.steps.iter().filter(|timed| (from.2..to.2).contains(&timed.frame)).map(|timed| timed.step.word());
        let (steps, taken) = (steps.dedup().join(", "), counted(to.1.saturating_sub(from.1), "frame"));
        let price =
            price.map_or("the rules have no such move".into(), |price| format!("the fastest measured is {price}"));
        let spike = if control.has_foreman() { ", unless Spike helped" } else { "" };
        format!("the move from {} to the hit at {} ({steps}) took {taken}, and {price}{spike}", from.0, to.0)
    }
}

impl PlayBound {
    /// In frames of the phase's clock. None if it is withdrawn, or is only for the rest of a phase that was under way.
    #[must_use]
    pub fn frames(&self) -> Option<u32> {
        (self.is_whole && self.withdrawn.is_none()).then_some(self.clock)
    }

    /// The share by which a time is above it.
    #[must_use]
    pub fn distance(&self, played: u32) -> Option<f64> {
        self.frames().map(|bound| f64::from(played.saturating_sub(bound)) / f64::from(bound.max(1)))
    }

    /// What is proved, in a sentence.
    #[must_use]
    pub fn claim(&self) -> String {
        if let Some(why) = &self.withdrawn {
            return format!("The play bound is withdrawn: {why}.");
        }
        let (plays, frames) =
            (if self.is_whole { "play" } else { "play that begins so" }, counted(self.clock, "frame"));
        let left_out = if self.leaves_out.is_empty() {
            String::new()
        } else {
            format!(". That leaves out {}", listed(&self.leaves_out, "and"))
        };
        format!("Proved: no {plays} takes under {frames}, if no move is faster than the fastest measured{left_out}.")
    }
}
