//! Choosing the few errands that decide a tour's length, so that it can be solved exactly.
//!
//! Most errands lie on the way to others. So start with none, and keep adding those that the shortest tour so far would
//! have to go furthest out of its way for. The tour of any choice is a true bound; a good choice makes it a strong one.

use super::distances::Distances;
use super::errands::Errands;
use super::exact_tour::work;
use crate::level::Cell;

#[derive(Default)]
pub struct KeyErrands {
    pub chosen: Errands,
    /// The errands not chosen, by their place among all.
    others: Vec<usize>,
    /// For each stop of the chosen errands, its place among all.
    origins: Vec<usize>,
    player: Cell,
    /// A stop of each chosen errand, by its place among all, in the order of a short tour.
    path: Vec<usize>,
    /// For each leg of the path, the detour to each stop of all errands; and the least of them for each stop.
    detours: Vec<i16>,
    least: Vec<i16>,
}

impl KeyErrands {
    pub fn restart(&mut self, all: &Errands, player: Cell) {
        self.chosen.start_subset_of(all);
        self.others.clear();
        self.others.extend(0..all.list.len());
        self.origins.clear();
        self.path.clear();
        self.player = player;
    }

    /// Takes the shortest tour of the chosen errands as the path.
    pub fn follow(&mut self, order: &[usize]) {
        self.path.clear();
        self.path.extend(order.iter().map(|&stop| self.origins[stop]));
    }

    /// Adds up to `count` errands, each the one with the longest detour that keeps the work within `budget`. Returns
    /// false if there is none.
    pub fn add(&mut self, count: usize, all: &Errands, distances: &mut Distances, swing: i32, budget: usize) -> bool {
        let known = self.chosen.list.len();
        let (from_player, from_stops) = distances.along(self.player, all.stops.iter().map(|stop| stop.cell));
        // A leg begins at the player or at a stop, and the last one has no end.
        let detours = |from: Option<usize>, to: Option<usize>| {
            let (from, to) =
                (from.map_or(from_player, |stop| from_stops[stop]), to.map(|stop| all.stops[stop].cell.index()));
            all.stops
                .iter()
                .zip(&from_stops)
                .map(move |(stop, onward)| (from[stop.cell.index()] + to.map_or(0, |to| onward[to] - from[to])).max(0))
        };
        let (path, legs, stops) = (&mut self.path, &mut self.detours, all.stops.len());
        let before = |path: &[usize], leg: usize| leg.checked_sub(1).map(|last| path[last]);
        legs.clear();
        for leg in 0..=path.len() {
            legs.extend(detours(before(path, leg), path.get(leg).copied()));
        }
        for _ in 0..count {
            self.least.clear();
            self.least.resize(stops, i16::MAX);
            for leg in legs.chunks_exact(stops.max(1)) {
                self.least.iter_mut().zip(leg).for_each(|(least, &detour)| *least = detour.min(*least));
            }
            let (errands, chosen_stops) = (self.chosen.list.len() + 1, self.chosen.stops.len());
            let price = |stop: usize| i32::from(self.least[stop]) + all.stops[stop].extra_swings.cast_signed() * swing;
            let cheapest_stops = self.others.iter().enumerate().filter_map(|(position, &errand)| {
                let ways = all.list[errand].stops.clone();
                let is_affordable = work(errands, chosen_stops + ways.len()) <= budget;
                ways.filter(|_| is_affordable).map(|stop| (price(stop), stop, position)).min()
            });
            let Some((_, stop, position)) = cheapest_stops.max().filter(|&(detour, ..)| detour > 0) else { break };
            let errand = self.others.swap_remove(position);
            self.chosen.copy_errand(all, errand);
            self.origins.extend(all.list[errand].stops.clone());
            let leg = (0..=path.len()).rfind(|leg| legs[leg * stops + stop] == self.least[stop]).unwrap_or(0);
            let halves = detours(before(path, leg), Some(stop)).chain(detours(Some(stop), path.get(leg).copied()));
            legs.splice(leg * stops..(leg + 1) * stops, halves);
            path.insert(leg, stop);
        }
        self.chosen.list.len() > known
    }
}
