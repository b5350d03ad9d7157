//! The strong bound: the better of the Held-Karp bound on all errands and the exact tour of the key ones.
//!
//! The first is nearly exact where many errands have one stop each, and the second where errands have several.

use super::errands::Selection;
use super::held_karp::{Ascent, Penalties};
use super::matrix::{Tour, Way};
use super::{Bounder, Hints};
use crate::level::Cell;

/// The most states in a row for which the bound that lost is not worked out.
const LONGEST_REST: u8 = 10;

/// How hard to work on a bound.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    /// Improvements of the penalties. With none it is the arborescence bound under the penalties handed down.
    pub rounds: u32,
    /// Other selections of errands to try, each for as many rounds.
    pub trials: usize,
    /// The most vector operations for an exact tour.
    pub tour_budget: usize,
}

impl Bounder {
    /// The bound in frames. It improves the hints, and may stop early at `enough` frames.
    pub fn strong_bound(&mut self, hints: &mut Hints, effort: Effort, enough: u32) -> u32 {
        let may_tour = self.solves_tours && effort.tour_budget > 0;
        let [held_karp_rests, tour_rests] = hints.rests.map(|states| states > 0);
        hints.rests = hints.rests.map(|states| states.saturating_sub(1));
        if may_tour && held_karp_rests {
            return self.key_tour(hints, effort.tour_budget, enough, None);
        }
        let held_karp = self.held_karp(hints, effort, enough);
        if !may_tour || tour_rests || held_karp >= enough {
            return held_karp;
        }
        let tour = self.key_tour(hints, effort.tour_budget, enough, Some(held_karp));
        // The further one falls behind, the longer it rests.
        let rest = 1 + held_karp.abs_diff(tour) * 2 / self.domain.costs.walk;
        hints.rests[usize::from(tour <= held_karp)] = u8::try_from(rest).unwrap_or(u8::MAX).min(LONGEST_REST);
        held_karp.max(tour)
    }

    fn held_karp(&mut self, hints: &mut Hints, effort: Effort, enough: u32) -> u32 {
        let mut best = self.ascend(&mut hints.penalties, effort.rounds, enough);
        for _ in 0..effort.trials.min(2 * self.errands.optional.len()) {
            hints.trials = hints.trials.wrapping_add(1);
            let turn = usize::from(hints.trials).checked_rem(self.errands.optional.len());
            let Some(turn) = turn.filter(|_| best < enough) else { break };
            let selection = hints.selection.flipping(self.errands.optional[turn]);
            self.other_errands.gather(&self.state, &self.relaxation, &self.needs, &hints.landmarks, selection);
            std::mem::swap(&mut self.errands, &mut self.other_errands);
            let (mut penalties, openings) = (hints.penalties, self.openings);
            let bound = self.ascend(&mut penalties, effort.rounds, enough);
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
        let enough = self.scale.to_units(enough.saturating_sub(self.standing_frames() + 1)).saturating_add(1);
        let units = self.workspaces.bound(Tour {
            errands: &self.errands,
            distances: self.cache.current(),
            player: self.state.player,
            swing: self.scale.to_units(self.domain.costs.swing),
            way: Way::HeldKarp(Ascent { rounds, enough, penalties }),
            openings: &mut self.openings,
        });
        self.standing_frames() + self.scale.to_frames(units)
    }

    /// The exact tour of the key errands. If it beats `rival`, they become the errands that the openings are for.
    fn key_tour(&mut self, hints: &Hints, budget: usize, enough: u32, rival: Option<u32>) -> u32 {
        let (standing_frames, player) = (self.standing_frames(), self.state.player);
        let swing = self.scale.to_units(self.domain.costs.swing);
        let (all, key, distances) = (&mut self.other_errands, &mut self.key, self.cache.current());
        // An exact tour has no tunnels, so every errand may help.
        all.gather(&self.state, &self.relaxation, &self.needs, &hints.landmarks, Selection::ALL);
        key.restart(all, player);
        let (mut bound, mut openings, mut order) = (standing_frames, [0; _], Vec::new());
        // Each tour is solved afresh, so errands are added a few at a time.
        let mut batch = 4;
        while bound < enough && key.add(batch, all, distances, swing, budget) {
            let (errands, way) = (&key.chosen, Way::Exact(&mut order));
            let units = self.workspaces.bound(Tour { errands, distances, player, swing, way, openings: &mut openings });
            bound = standing_frames + self.scale.to_frames(units);
            key.follow(&order);
            batch = 2;
        }
        if rival.is_none_or(|rival| bound > rival) {
            self.errands.swap_with(&mut key.chosen);
            self.openings = openings;
        }
        bound
    }

    /// A bound on the routes that first go to `cell` with no errand done on the way, not counting that walk.
    ///
    /// It reuses the last strong bound, which priced every choice of first errand, and so costs almost nothing.
    pub fn by_way_of(&mut self, cell: Cell) -> u32 {
        let units = &self.cache.current().starting_at(cell).units;
        let through = self.errands.stops.iter().zip(&self.openings);
        let least = through.map(|(stop, opening)| i32::from(units[stop.cell.index()]) + opening).min();
        self.standing_frames() + self.scale.to_frames(least.unwrap_or(0))
    }
}
