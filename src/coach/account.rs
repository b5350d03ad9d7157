//! Sharing out the frames by which a run is behind the best, so that its losses add up to just those.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::causes::{Cause, Slip, Spent, Timesheet};
use super::legs::{Basis, Leg, Loss, count};
use super::order::Misstep;
use super::trace::TimedHit;
use super::watch::Life;
use super::yardstick::{Pace, SameOrder};
use crate::rules::Model;

/// A player whose moves gain one frame in so many on steering plays as the machine does.
const TIGHT_BY_ONE_IN: u32 = 12;
/// Where the model in pixels has no price for a leg, one frame in so many is taken to be there to gain.
const ROOM_OF_ONE_IN: u32 = 8;
/// A leg's `why` has so many of its losses.
const MOST_CAUSES: usize = 2;
const PRECISION: &str = "could hit sooner, from the tile's edge, and turn without a stop";

#[derive(Default)]
pub struct Account {
    legs: Vec<Leg>,
    /// For each leg, the indices of its hits.
    visits: Vec<Range<usize>>,
    /// Each with whether it is sure. Together they may claim more than was lost.
    claims: Vec<(Loss, bool)>,
    /// The frames of the legs that end in a hit: as steered, and as played but for slips.
    pub steered: u32,
    pub clean: u32,
}

impl Account {
    /// A leg for each tile that he stops at. The last of a cleared phase runs until the clock stops.
    pub fn add_legs(&mut self, life: &Life, hits: &[TimedHit], order: &SameOrder, model: &Model, is_cleared: bool) {
        let (spans, timesheet) = (life.trace.spans(hits), Timesheet::new(&life.trace, model));
        let pace = |index: usize| {
            let own = timesheet.spent(spans[index].clone());
            match order.paces.get(index).copied().flatten() {
                Some(Pace { spent, basis }) => {
                    Pace { spent: Spent { frames: spent.frames + own.fetching, ..spent }, basis }
                }
                None => Pace { spent: Spent { waiting: 0, ..own }, basis: Basis::Own },
            }
        };
        let indices = (0..hits.len() + usize::from(is_cleared)).collect_vec();
        let is_same_tile = |one: &TimedHit, next: &TimedHit| next.cell == one.cell && !next.is_pickup();
        for visit in indices.chunk_by(|&one, &next| hits.get(next).is_none_or(|next| is_same_tile(&hits[one], next))) {
            // The wait for the clock is no slip, and says nothing of how the way to the hit was priced.
            let struck = visit[0]..hits.len().min(visit[0] + visit.len());
            let span = spans[visit[0]].start..spans[visit[visit.len() - 1]].end;
            let steered: usize = visit.iter().map(|&index| pace(index).spent.frames).sum();
            let (cell, tile) = hits.get(visit[0]).map(|hit| (hit.cell, hit.name())).unzip();
            let basis = struck.clone().map(|index| pace(index).basis).max().unwrap_or(Basis::Own);
            let leg = Leg {
                cell,
                tile,
                basis,
                gained: count(steered.saturating_sub(span.len())),
                ..Leg::of(life, span.clone())
            };
            let to_hit = span.start..struck.clone().last().map_or(span.start, |index| spans[index].end);
            let slips = timesheet.slips(to_hit, struck.clone().map(|index| pace(index).spent).sum());
            self.steered += count(steered);
            self.clean += count(span.len().saturating_sub(slips.iter().map(|slip| slip.frames).sum()));
            self.add(life, leg, struck, slips);
        }
        let rest = spans[hits.len()].clone();
        if !is_cleared && order.is_stranded {
            self.add_lost(life, rest, Cause::Order, "had no way on".into());
        } else if !is_cleared && life.is_lost {
            self.add_wasted(life, rest);
        }
    }

    /// The end of a life that came to nothing.
    pub fn add_wasted(&mut self, life: &Life, span: Range<usize>) {
        match life.trace.moments.last().filter(|_| life.is_lost) {
            Some(last) => {
                self.add_lost(life, span, Cause::Life, format!("lost a life at {}", last.place.nearest_cell()));
            }
            None => self.add_lost(life, span, Cause::Restart, "started the phase again".into()),
        }
    }

    fn add_lost(&mut self, life: &Life, span: Range<usize>, cause: Cause, why: String) {
        if !span.is_empty() {
            let leg = Leg::of(life, span.clone());
            self.add(life, leg, 0..0, vec![Slip { frames: span.len(), span, cause, why, is_sure: true }]);
        }
    }

    fn add(&mut self, life: &Life, leg: Leg, hits: Range<usize>, slips: Vec<Slip>) {
        for Slip { span, frames, cause, why, is_sure } in slips {
            self.claims.push((Loss::new(cause, self.legs.len(), leg.part(life, span, count(frames), why)), is_sure));
        }
        self.legs.push(leg);
        self.visits.push(hits);
    }

    /// His slips are then the only frames that he is far from the best in the same order.
    pub fn is_tight(&self) -> bool {
        self.clean + self.steered / TIGHT_BY_ONE_IN < self.steered
    }

    /// The loss runs from where he leaves the better way to the end of that leg. Missteps in legs that follow
    /// each other are one wrong turn.
    pub fn add_misstep(&mut self, life: &Life, hits: &[TimedHit], misstep: Misstep) {
        let Misstep { hit, frames, cause, why, better } = misstep;
        let Some(index) = self.visits.iter().position(|visit| visit.contains(&hit)) else { return };
        let span = life.trace.spans(hits)[hit].clone();
        let Leg { from_frame, to_frame, to_clock, .. } = self.legs[index];
        let goes_on = |loss: &Loss| loss.to_frame >= from_frame && !loss.better.is_empty() && !better.is_empty();
        if let Some((earlier, _)) = self.claims.last_mut().filter(|(loss, _)| goes_on(loss)) {
            earlier.part = Leg { to_frame, to_clock, lost: earlier.lost + frames, ..earlier.part.clone() };
            return;
        }
        let parting = better.first().and_then(|turn| {
            let (fork, place) = (turn.before.player, |now: usize| life.trace.moments[now].place);
            span.clone().min_by_key(|&now| place(now).right_of(fork).abs() + place(now).below(fork).abs())
        });
        let part = Leg {
            to_frame,
            to_clock,
            ..self.legs[index].part(life, parting.unwrap_or(span.start)..span.end, frames, why)
        };
        self.claims.push((Loss { better, ..Loss::new(cause, index, part) }, false));
    }

    /// The legs, and their losses with the worst first. With a `total`, the sure claims are met first and the large ones
    /// next, and what no claim explains goes to the legs that are furthest from their `prices`, which are by the hit.
    pub fn settle(mut self, total: Option<u32>, prices: &[Option<u32>]) -> (Vec<Leg>, Vec<Loss>) {
        self.claims.sort_by_key(|(loss, is_sure)| Reverse((*is_sure, loss.lost)));
        let (mut left, mut losses) = (total.unwrap_or(u32::MAX), Vec::new());
        for (mut loss, _) in self.claims {
            loss.part.lost = loss.lost.min(left);
            left -= loss.lost;
            self.legs[loss.leg].lost += loss.lost;
            losses.push(loss);
        }
        let room = self.legs.iter().zip(&self.visits).map(|(leg, hits)| {
            let frames = (leg.to_clock - leg.from_clock).saturating_sub(leg.lost);
            let price: Option<u32> = hits.clone().map(|hit| *prices.get(hit)?).sum();
            // Never 0 for a leg with a hit, so that there is always one to take the rest.
            price.map_or(frames / ROOM_OF_ONE_IN, |price| frames.saturating_sub(price))
                + u32::from(leg.basis != Basis::Wasted)
        });
        let shares = apportion(total.map_or(0, |_| left), &room.collect_vec());
        for (index, (leg, lost)) in self.legs.iter_mut().zip(shares).enumerate() {
            losses.push(Loss::new(
                Cause::Precision,
                index,
                Leg { lost, gained: 0, why: PRECISION.into(), ..leg.clone() },
            ));
            leg.lost += lost;
        }
        losses.retain(|loss| loss.lost > 0);
        losses.sort_by_key(|loss| (loss.cause == Cause::Precision, Reverse(loss.lost), loss.from_frame));
        for (index, leg) in self.legs.iter_mut().enumerate() {
            leg.why = losses.iter().filter(|loss| loss.leg == index).take(MOST_CAUSES).map(|loss| &loss.why).join("; ");
        }
        (self.legs, losses)
    }
}

/// Whole shares of `total` in the ratio of `weights`. They add up to it, unless every weight is 0.
pub fn apportion(total: u32, weights: &[u32]) -> Vec<u32> {
    let sum = weights.iter().copied().map(u64::from).sum::<u64>().max(1);
    let share = |(so_far, given): &mut (u64, u64), &weight: &u32| {
        *so_far += u64::from(weight);
        let due = u64::from(total) * *so_far / sum;
        u32::try_from(due - std::mem::replace(given, due)).ok()
    };
    weights.iter().scan((0, 0), share).collect()
}
