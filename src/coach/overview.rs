//! Many compared phases as a whole: the sums, which losses recur, and what to practise first.

use std::cmp::Reverse;

use itertools::Itertools;

use super::causes::Cause;
use super::compared::ComparedPhase;
use super::legs::{Loss, LossKind, count};
use crate::level::{Cell, Grid};

const THINGS_TO_PRACTISE: usize = 3;

/// One way of losing time at one place, over all attempts at its phase.
#[non_exhaustive]
pub struct Habit<'a> {
    /// The attempt in which it loses most.
    pub phase: &'a ComparedPhase,
    /// The index of that among all.
    pub index: usize,
    /// Its largest loss.
    pub loss: &'a Loss,
    /// What it loses in an attempt, on average.
    pub frames: u32,
}

/// Phases of one movie, or of several attempts.
pub struct Overview<'a>(pub Vec<&'a ComparedPhase>);

/// Levels on different practice cartridges share a number.
fn layout(phase: &ComparedPhase) -> (u16, Grid) {
    (phase.attempt.phase, phase.grid.clone())
}

fn place(loss: &Loss) -> (Cause, Option<Cell>) {
    (loss.cause, loss.cell)
}

/// Fills in how many attempts there are at each phase, and in how many of them each loss is found.
pub fn count_recurrences<'a>(phases: impl Iterator<Item = &'a mut ComparedPhase>) {
    for mut attempts in phases.into_group_map_by(|phase| layout(phase)).into_values() {
        let places = attempts.iter().flat_map(|phase| phase.losses.iter().map(place).unique()).counts();
        let number = attempts.len();
        for phase in &mut attempts {
            phase.attempts = number;
            phase.losses.iter_mut().for_each(|loss| loss.recurs = places[&place(loss)]);
        }
    }
}

impl<'a> Overview<'a> {
    /// The sum of a figure over the cleared phases that have it.
    pub fn sum(&self, figure: impl Fn(&ComparedPhase) -> Option<u32>) -> Option<u32> {
        self.0.iter().filter(|phase| phase.attempt.cleared).filter_map(|phase| figure(phase)).sum1()
    }

    /// What the cleared phases lose in this way.
    #[must_use]
    pub fn lost(&self, kind: LossKind) -> u32 {
        self.sum(|phase| Some(phase.lost(kind))).unwrap_or(0)
    }

    /// The three costliest habits. Precision comes last, since much of it takes a machine.
    #[must_use]
    pub fn to_practise(&self) -> Vec<Habit<'a>> {
        self.habits().take(THINGS_TO_PRACTISE).collect()
    }

    /// The slips that more than one attempt makes, the costliest first.
    #[must_use]
    pub fn recurring(&self) -> Vec<Habit<'a>> {
        self.habits().filter(|habit| habit.loss.recurs > 1 && habit.loss.cause != Cause::Precision).collect()
    }

    fn habits(&self) -> impl Iterator<Item = Habit<'a>> {
        let losses =
            self.0.iter().enumerate().flat_map(|(index, &it)| it.losses.iter().map(move |loss| (index, it, loss)));
        let groups = losses.into_group_map_by(|&(_, phase, loss)| (layout(phase), place(loss)));
        let habits = groups.into_values().filter_map(|group| {
            let &(index, phase, loss) = group.iter().min_by_key(|(.., loss)| Reverse(loss.lost))?;
            let frames = group.iter().map(|(.., loss)| loss.lost).sum::<u32>().div_ceil(count(phase.attempts));
            Some(Habit { phase, index, loss, frames })
        });
        habits.sorted_by_key(|it| (it.loss.cause == Cause::Precision, Reverse(it.frames), it.index, it.loss.from_frame))
    }
}

impl Habit<'_> {
    /// As in `Phase 3, on the way to the wall at 4,9`.
    #[must_use]
    pub fn place(&self) -> String {
        let way = self.loss.cell.map(|_| format!(", on the way to the {}", self.loss.goal()));
        format!("Phase {}{}", self.phase.attempt.phase, way.unwrap_or_default())
    }

    /// As in `in 2 of 3 attempts`; none if there is only one.
    #[must_use]
    pub fn how_often(&self) -> Option<String> {
        (self.phase.attempts > 1).then(|| format!("in {} of {} attempts", self.loss.recurs, self.phase.attempts))
    }
}
