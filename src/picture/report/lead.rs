//! Who is ahead in a race, and by how many frames.
//!
//! Two routes break targets in different orders, so no place on the board is a common checkpoint. The number of targets
//! left is one, and at the finish it gives the difference of the clocks.

use crate::picture::screen::Racer;

/// Each tick at which both have got down to a new number of targets, and how many frames sooner `second` got there.
pub fn leads(first: &Racer, second: &Racer) -> Vec<(usize, isize)> {
    let targets = first.ticks.first().map_or(0, |tick| tick.targets_left);
    let mut leads: Vec<(usize, isize)> = (0..targets.max(1))
        .filter_map(|left| arrival_of(first, left).zip(arrival_of(second, left)))
        .map(|(first, second)| (first.max(second), first.cast_signed() - second.cast_signed()))
        .collect();
    // A blast passes several numbers at once, and the lowest counts.
    leads.dedup_by_key(|&mut (clock, _)| clock);
    leads.reverse();
    leads
}

/// The tick from which no more than `left` targets stand, for good: a lost life brings them back.
pub fn arrival(mut targets: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator, left: u32) -> usize {
    targets.rposition(|targets| targets > left).map_or(0, |last| last + 1)
}

/// With 0 `left` it is the finish.
fn arrival_of(racer: &Racer, left: u32) -> Option<usize> {
    let finish = racer.cleared.then_some(racer.frames());
    let arrival = arrival(racer.ticks.iter().map(|tick| tick.targets_left), left);
    if left > 0 && arrival <= racer.frames() { Some(arrival) } else { finish }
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

    #[test]
    fn an_early_lead_can_be_lost() {
        let (greedy, patient) = (racer(&[3, 2, 1, 1, 1, 1, 1, 1, 0], true), racer(&[3, 3, 3, 2, 2, 1, 0], true));
        assert_eq!(leads(&greedy, &patient), [(3, -2), (5, -3), (8, 2)]);
    }

    #[test]
    fn targets_that_come_back_do_not_count_and_a_failed_run_has_no_finish() {
        let (failed, clean) = (racer(&[3, 2, 1, 3, 3, 2, 2], false), racer(&[3, 3, 2, 1, 0], true));
        assert_eq!(leads(&failed, &clean), [(5, 3)]);
    }

    #[test]
    fn the_lead_ends_at_the_difference_of_the_clocks() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let start = rng.u32(..6);
            let [first, second] = [(); 2].map(|()| {
                let rest: Vec<u32> = (0..rng.usize(..12)).map(|_| rng.u32(..=start)).collect();
                racer(&[&[start], &rest[..]].concat(), true)
            });
            let (leads, clocks) = (leads(&first, &second), [first.frames(), second.frames()]);
            let finish = (clocks[0].max(clocks[1]), clocks[0].cast_signed() - clocks[1].cast_signed());
            assert_eq!(leads.last(), Some(&finish));
            assert!(leads.is_sorted_by(|one, next| one.0 < next.0));
        }
    }
}
