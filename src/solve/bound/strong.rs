//! The strong bound: the better of the Held-Karp bound on all errands and the exact tour of the key ones.
//!
//! The first is nearly exact where many errands have one stop each, and the second where errands have several.

use super::held_karp::{Ascent, Penalties};
use super::tour::Tour;
use super::{Bounder, Hints};
use crate::solve::{Technique, work};

/// The most states in a row for which the bound that lost is not worked out.
const LONGEST_REST: u8 = 20;

/// How hard to work on a bound.
#[derive(Clone, Copy, Default)]
pub struct Strength {
    /// Improvements of the penalties. With none it is the arborescence bound under the penalties handed down.
    pub rounds: u32,
    /// Other selections of errands to try, each for as many rounds.
    pub trials: usize,
    /// The most [`work`] for an exact tour without gates.
    pub tour_budget: u64,
    /// The most gates to add to those that were handed down.
    pub new_gates: u32,
}

impl Bounder {
    /// The bound in frames. It improves the hints, and may stop early at `enough` frames.
    pub fn strong_bound(&mut self, hints: &mut Hints, strength: Strength, enough: u32) -> u32 {
        let may_tour = self.survey.options.uses(Technique::ExactTours) && strength.tour_budget > 0;
        let [held_karp_rests, tour_rests] = hints.rests.map(|states| states > 0);
        hints.rests = hints.rests.map(|states| states.saturating_sub(1));
        // Its arborescence could enter a stop on one side and leave by the other, so in pixels it is too weak to help.
        if (may_tour && held_karp_rests) || self.domain.model.pixels.is_some() {
            return self.key_tour(hints, strength, enough, None);
        }
        let held_karp = self.held_karp(hints, strength, enough);
        if !may_tour || tour_rests || held_karp >= enough {
            return held_karp;
        }
        let tour = self.key_tour(hints, strength, enough, Some(held_karp));
        // The further one falls behind, the longer it rests. But an early loss must not bar it from the whole search.
        let rest = 1 + held_karp.abs_diff(tour) * 3 / self.domain.costs.walk;
        hints.rests[usize::from(tour <= held_karp)] = u8::try_from(rest).unwrap_or(u8::MAX).min(hints.longest_rest);
        hints.longest_rest = (hints.longest_rest + 5).min(LONGEST_REST);
        held_karp.max(tour)
    }

    fn held_karp(&mut self, hints: &mut Hints, strength: Strength, enough: u32) -> u32 {
        let mut best = self.ascend(&mut hints.penalties, strength.rounds, enough);
        for _ in 0..strength.trials.min(2 * self.errands.optional.len()) {
            hints.trials = hints.trials.wrapping_add(1);
            let turn = usize::from(hints.trials).checked_rem(self.errands.optional.len());
            let Some(turn) = turn.filter(|_| best < enough) else { break };
            let selection = hints.selection.flipping(self.errands.optional[turn]);
            self.other_errands.gather(&self.survey, &hints.landmarks, selection);
            std::mem::swap(&mut self.errands, &mut self.other_errands);
            let (mut penalties, openings) = (hints.penalties, self.openings);
            let bound = self.ascend(&mut penalties, strength.rounds, enough);
            // Of equal bounds, the one with fewer stops is the cheaper.
            if (bound, self.other_errands.stops.len()) > (best, self.errands.stops.len()) {
                (best, hints.penalties, hints.selection) = (bound, penalties, selection);
            } else {
                std::mem::swap(&mut self.errands, &mut self.other_errands);
                self.openings = openings;
            }
        }
        best
    }

    fn ascend(&mut self, penalties: &mut Penalties, rounds: u32, enough: u32) -> u32 {
        self.work += u64::from(rounds + 1) * work::ascent(self.errands.stops.len());
        let enough = self.scale.to_units(enough.saturating_sub(self.stationary_frames() + 1)).saturating_add(1);
        let (player, swing) = (self.survey.state.player, self.swing());
        let tour =
            Tour { errands: &self.errands, stages: &mut self.stages, player, swing, openings: &mut self.openings };
        let units = self.workspaces.held_karp(tour, Ascent { rounds, enough, penalties });
        self.stationary_frames() + self.scale.to_frames(units)
    }
}
