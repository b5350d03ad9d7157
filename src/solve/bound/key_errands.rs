//! Choosing the few errands that decide a tour's length, so that it can be solved exactly.
//!
//! Most errands lie on the way to others. So start with none, and keep adding those that the shortest tour so far would
//! have to go furthest out of its way for. The tour of any choice is a true bound; a good choice makes it a strong one.

use super::distances::Distances;
use super::errands::{Errands, MOST_STOPS};
use super::gates::TourArc;
use super::sides::Sided;
use crate::level::{Cell, Cells};
use crate::solve::work;

#[derive(Default)]
pub struct KeyErrands {
    pub chosen: Errands,
    /// The errands that are chosen and those that are not, by their place among all.
    taken: Vec<usize>,
    others: Vec<usize>,
    /// For each stop of the chosen errands, the places of its errand and of itself among all.
    origins: Vec<(usize, usize)>,
    player: Cell,
    /// The cells at which he may stop on each side.
    sides: Sided<Cells>,
    /// The stops that this gives each errand.
    stop_counts: Vec<usize>,
    /// The same for the stops of a short tour, in its order.
    path: Vec<(usize, usize)>,
    /// The legs of the path in any order, each with the detour to every stop. One has no start, and one no end.
    legs: Vec<(Option<usize>, Option<usize>, [i16; MOST_STOPS])>,
    /// The longest detour of the errands that the budget left out.
    pub left_out: i32,
}

impl KeyErrands {
    pub fn restart(&mut self, all: &Errands, player: Cell, sides: Sided<Cells>) {
        self.taken.clear();
        self.others.clear();
        self.others.extend(0..all.musts_and_gates().0.len());
        self.path.clear();
        (self.player, self.sides) = (player, sides);
        self.stop_counts.clear();
        self.stop_counts.extend(self.others.iter().map(|&errand| all.sided_stops(errand, &sides).count()));
        self.renew(all);
    }

    /// Makes `chosen` of the errands taken and of every gate.
    pub fn renew(&mut self, all: &Errands) {
        self.taken.sort_by_key(|&errand| all.sided_stops(errand, &self.sides).count());
        let places = self.taken.iter().copied().chain(all.musts_and_gates().0.len()..all.list.len());
        self.chosen.copy_some_of(all, places.clone(), &self.sides);
        self.origins.clear();
        self.origins.extend(
            places.flat_map(|errand| all.sided_stops(errand, &self.sides).map(move |(stop, _)| (errand, stop))),
        );
    }

    /// Whether a tour can take these cells as stops too.
    pub fn has_room_for(&self, cells: Cells) -> bool {
        let stops: u32 = self.sides.0.iter().map(|&side| (side & cells).len()).sum();
        self.chosen.stops.len() + stops as usize <= MOST_STOPS
    }

    /// Takes the shortest tour of the chosen errands as the path.
    pub fn follow(&mut self, order: &[usize]) {
        self.path.clear();
        self.path.extend(order.iter().map(|&stop| self.origins[stop]));
    }

    /// The legs of the last tour that was followed.
    pub fn tour(&self, all: &Errands) -> Vec<TourArc> {
        let musts = all.musts_and_gates().0;
        let (mut after, mut standing) = (None, all.gated());
        let leg = |&(errand, stop): &(usize, usize)| {
            let leg = TourArc { after, to: all.stops[stop].cell, aims: all.list[errand].aims, standing };
            (after, standing) = (Some(leg.to), standing - leg.aims.only_if(errand >= musts.len()));
            leg
        };
        self.path.iter().map(leg).collect()
    }

    /// Adds up to `count` errands, each the one with the longest detour that keeps the work within `budget`. Returns
    /// false if there is none.
    pub fn add(&mut self, count: usize, all: &Errands, distances: &Distances, swing: i32, budget: u64) -> bool {
        let (known, mut size) = (self.taken.len(), (self.chosen.list.len(), self.chosen.stops.len()));
        let from_player = &distances.leaving(self.player, None).units;
        let from_stops: Vec<_> = all.stops.iter().map(|stop| &distances.after_swing_at(stop.cell).units).collect();
        let leg = |from: Option<usize>, to: Option<usize>| {
            let (start, mut detours) = (from.map_or(from_player, |stop| from_stops[stop]), [0; MOST_STOPS]);
            let end = to.map(|stop| all.stops[stop].cell.index());
            for ((detour, stop), onward) in detours.iter_mut().zip(&all.stops).zip(&from_stops) {
                *detour = (start[stop.cell.index()] + end.map_or(0, |end| onward[end] - start[end])).max(0);
            }
            (from, to, detours)
        };
        let stops = || self.path.iter().map(|&(_, stop)| Some(stop));
        self.legs.clear();
        self.legs.extend([None].into_iter().chain(stops()).zip(stops().chain([None])).map(|(from, to)| leg(from, to)));
        self.left_out = 0;
        for _ in 0..count {
            let mut least = [i16::MAX; MOST_STOPS];
            for (.., detours) in &self.legs {
                least[..all.stops.len().next_multiple_of(16)]
                    .iter_mut()
                    .zip(detours)
                    .for_each(|(least, &detour)| *least = detour.min(*least));
            }
            let price = |stop: usize| i32::from(least[stop]) + all.stops[stop].extra_swings.cast_signed() * swing;
            let mut longest = (0, 0, 0);
            for (position, &errand) in self.others.iter().enumerate() {
                let ways = all.list[errand].stops.clone();
                let stops = size.1 + self.stop_counts[errand];
                let is_affordable = work::exact_tour(size.0 + 1, stops) <= budget && stops <= MOST_STOPS;
                let Some((detour, stop)) = ways.map(|stop| (price(stop), stop)).min() else { continue };
                if is_affordable {
                    longest = longest.max((detour, stop, position));
                } else {
                    self.left_out = self.left_out.max(detour);
                }
            }
            let (1.., stop, position) = longest else { break };
            let errand = self.others.swap_remove(position);
            self.taken.push(errand);
            size = (size.0 + 1, size.1 + self.stop_counts[errand]);
            let split = self.legs.iter().rposition(|(.., detours)| detours[stop] == least[stop]).unwrap_or(0);
            let (from, to, _) = self.legs[split];
            self.legs[split] = leg(from, Some(stop));
            self.legs.push(leg(Some(stop), to));
        }
        let has_grown = self.taken.len() > known;
        if has_grown {
            self.renew(all);
        }
        has_grown
    }
}
