//! Who is ahead in a race, and by how many frames.
//!
//! Two routes break targets in different orders, so no place on the board is a common checkpoint. The number of targets
//! left is one, and at the finish it gives the difference of the clocks.

use std::cmp::Ordering;

use crate::picture::screen::Racer;

/// The lead of `second` at each tick where it changes its slope. Between those it is a straight line.
///
/// The one with fewer targets left leads, or of equals the one who got there first. He leads by how much sooner he got
/// down to the other's number, or if that is more, by how long he has been below it.
pub fn leads(first: &Racer, second: &Racer) -> Vec<(usize, isize)> {
    let [mut one, mut other] = [first, second].map(|racer| Standing { racer, since: Vec::new(), to_do: usize::MAX });
    let leads: Vec<isize> = (0..=first.frames().max(second.frames()))
        .map(|clock| {
            one.advance(clock);
            other.advance(clock);
            other.lead_over(&one, clock).cast_signed() - one.lead_over(&other, clock).cast_signed()
        })
        .collect();
    let is_bend = |clock: usize| {
        let (before, after) = (clock.checked_sub(1).map(|before| leads[before]), leads.get(clock + 1));
        before.zip(after).is_none_or(|(before, after)| before + after != 2 * leads[clock])
    };
    leads.iter().copied().enumerate().filter(|&(clock, _)| is_bend(clock)).collect()
}

/// How far a racer has come.
struct Standing<'a> {
    racer: &'a Racer,
    /// His targets, and one more for the finish.
    to_do: usize,
    /// For each number from `to_do` up, the tick since which he has had no more than that. Beyond them it is 0.
    since: Vec<usize>,
}

impl Standing<'_> {
    fn advance(&mut self, clock: usize) {
        let Racer { ticks, cleared, .. } = self.racer;
        let left = ticks.get(clock).or(ticks.last()).map_or(0, |tick| tick.targets_left as usize);
        let to_do = if *cleared && clock >= self.racer.frames() { 0 } else { left + 1 };
        if clock > 0 && to_do < self.to_do {
            self.since.resize(self.since.len().max(self.to_do), 0);
            self.since[to_do..self.to_do].fill(clock);
        }
        self.to_do = to_do;
    }

    fn since(&self, to_do: usize) -> usize {
        self.since.get(to_do).copied().unwrap_or(0)
    }

    /// 0 unless he leads.
    fn lead_over(&self, other: &Self, clock: usize) -> usize {
        let sooner = other.since(other.to_do).saturating_sub(self.since(other.to_do));
        match self.to_do.cmp(&other.to_do) {
            Ordering::Less => sooner.max(clock + 1 - self.since(other.to_do - 1)),
            Ordering::Equal => sooner,
            Ordering::Greater => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::movie::Buttons;
    use crate::picture::screen::Tick;

    fn racer(targets: &[u32], cleared: bool) -> Racer {
        let ticks = targets.iter().map(|&targets_left| Tick { buttons: Buttons::NONE, targets_left }).collect();
        Racer { name: String::new(), cleared, ticks, video: Vec::new(), stride: 1 }
    }

    /// At every tick, as the page works it out.
    fn lead_by_tick(first: &Racer, second: &Racer) -> Vec<isize> {
        let bends = leads(first, second);
        let lines = bends.windows(2).flat_map(|pair| {
            let ticks = (pair[1].0 - pair[0].0).cast_signed();
            (0..ticks).map(move |tick| pair[0].1 + tick * (pair[1].1 - pair[0].1) / ticks)
        });
        lines.chain(bends.last().map(|bend| bend.1)).collect()
    }

    #[test]
    fn an_early_lead_is_lost_as_soon_as_the_other_has_fewer_targets() {
        let greedy = racer(&[4, 3, 2, 2, 2, 2, 2, 2, 2, 1, 0], true);
        let patient = racer(&[4, 4, 4, 3, 3, 2, 1, 1, 0], true);
        assert_eq!(lead_by_tick(&greedy, &patient), [0, -1, -2, -2, -3, -3, 1, 2, 3, 3, 2]);
    }

    #[test]
    fn a_lost_life_loses_the_lead() {
        let (failed, clean) = (racer(&[3, 2, 1, 3, 3, 2, 2], false), racer(&[3, 3, 2, 1, 0], true));
        assert_eq!(lead_by_tick(&failed, &clean), [0, -1, -1, 2, 3, 3, 4]);
    }

    #[test]
    fn the_leader_never_has_more_targets_left_and_wins_by_the_difference_of_the_clocks() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let start = rng.u32(..6);
            let [first, second] = [(); 2].map(|()| {
                let rest: Vec<u32> = (0..rng.usize(..12)).map(|_| rng.u32(..=start)).collect();
                racer(&[&[start], &rest[..], &[0]].concat(), true)
            });
            let leads = lead_by_tick(&first, &second);
            assert_eq!(leads.last(), Some(&(first.frames().cast_signed() - second.frames().cast_signed())));
            for (clock, lead) in leads.into_iter().enumerate() {
                let [one, other] = [&first, &second].map(|racer| racer.ticks[clock.min(racer.frames())].targets_left);
                assert!(one == other || lead.cmp(&0) == one.cmp(&other), "{lead} with {one} and {other} left");
            }
        }
    }
}
