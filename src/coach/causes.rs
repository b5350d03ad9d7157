//! What the frames of a leg went on, and which of them were slips.

use std::iter::Sum;
use std::ops::Range;

use derive_more::Add;
use itertools::Itertools;
use serde::Serialize;

use super::trace::{Moment, Trace};
use crate::level::Hammer;
use crate::rules::Model;

/// A player who holds a direction and stands for longer than this is stuck. Gripping a ladder or tipping over takes less.
const STUCK_FRAMES: usize = 16;
/// A shorter slip is not named.
const LEAST_SLIP: usize = 4;
/// A longer way is a detour from a tile's walk on.
const LEAST_DETOUR: usize = 16;
/// He must wait about this long for the golden hammer to come out of its bomb.
const PRIZE_WAIT: usize = 48;

/// Why frames were lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// Another hit should have come next.
    Order,
    /// He stood still.
    Wait,
    /// He swung at nothing.
    Miss,
    /// He took a longer way to the same hit.
    Detour,
    /// He did one of those three with an enemy near.
    Enemy,
    /// He lost a life.
    Life,
    /// He started the phase again.
    Restart,
    /// What is left: a frame or two at each hit and each turn.
    Precision,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Doing {
    Moving,
    Waiting,
    Hitting,
    /// Swinging for the golden hammer's count, or waiting for it to come out.
    Fetching,
    /// In the first frame of a swing at nothing, or in a later one.
    Missing {
        is_first: bool,
    },
}

/// Frames by what they went on.
#[derive(Clone, Copy, Default, Add)]
pub struct Spent {
    pub frames: usize,
    pub moving: usize,
    pub waiting: usize,
    pub fetching: usize,
}

impl Sum for Spent {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| sum + part)
    }
}

/// One thing that a player did and need not have.
pub struct Slip {
    pub span: Range<usize>,
    pub frames: usize,
    pub cause: Cause,
    pub why: String,
    /// It cannot have been needed, as a wait for an enemy or a blast may have been.
    pub is_sure: bool,
}

/// What each moment of a trace went on.
pub struct Timesheet<'a> {
    moments: &'a [Moment],
    doings: Vec<Doing>,
}

impl<'a> Timesheet<'a> {
    pub fn new(trace: &'a Trace, model: &Model) -> Self {
        let moments = &trace.moments[..];
        let is_still = |now: usize| now == 0 || moments[now].place == moments[now - 1].place;
        let mut doings: Vec<_> =
            (0..moments.len()).map(|now| if is_still(now) { Doing::Waiting } else { Doing::Moving }).collect();
        let counted = trace.counted_swings();
        for (swing, hit) in trace.swings() {
            let hammer = if swing.is_golden { Hammer::Golden } else { Hammer::Plain };
            let length = model.rules.default_costs(hammer).swing as usize;
            for now in (swing.began..moments.len()).take(length).take_while(|&now| now == swing.began || is_still(now))
            {
                doings[now] = match hit {
                    Some(_) => Doing::Hitting,
                    None if counted.contains(&swing.began) => Doing::Fetching,
                    None if swing.is_golden && swing.is_over_gap => Doing::Moving,
                    None => Doing::Missing { is_first: now == swing.began },
                };
            }
        }
        let for_prize = trace.wait_for_prize().take(PRIZE_WAIT).filter(|&now| doings[now] == Doing::Waiting);
        for_prize.collect_vec().into_iter().for_each(|now| doings[now] = Doing::Fetching);
        let mut timesheet = Self { moments, doings };
        let is_pushing = |now: usize| timesheet.doings[now] == Doing::Waiting && moments[now].is_steering();
        for push in runs(0..moments.len(), is_pushing).into_iter().filter(|push| push.len() <= STUCK_FRAMES) {
            timesheet.doings[push].fill(Doing::Moving);
        }
        timesheet
    }

    pub fn spent(&self, span: Range<usize>) -> Spent {
        let count = |wanted: Doing| self.doings[span.clone()].iter().filter(|&&doing| doing == wanted).count();
        let [moving, waiting, fetching] = [Doing::Moving, Doing::Waiting, Doing::Fetching].map(count);
        Spent { frames: span.len(), moving, waiting, fetching }
    }

    /// What he did in `span` that play which spends `best` on it does not.
    pub fn slips(&self, span: Range<usize>, best: Spent) -> Vec<Slip> {
        let waits = runs(span.clone(), |now| self.doings[now] == Doing::Waiting).into_iter().map(|it| self.wait(it));
        let mut slips = waits.sorted_by_key(|wait| (wait.is_sure, wait.frames)).collect_vec();
        let (moving, mut needed) = (self.spent(span.clone()).moving, best.waiting);
        // One who moves faster than steering may have no need of its waits either.
        for wait in slips.iter_mut().filter(|wait| !wait.is_sure || moving + LEAST_SLIP > best.moving) {
            let excused = needed.min(wait.frames);
            (wait.frames, needed) = (wait.frames - excused, needed - excused);
        }
        let misses = runs(span.clone(), |now| matches!(self.doings[now], Doing::Missing { .. }));
        slips.extend(misses.into_iter().map(|miss| self.miss(miss)));
        slips.retain(|slip| slip.frames >= LEAST_SLIP);
        let further = moving.saturating_sub(best.moving);
        if further >= LEAST_DETOUR {
            slips.push(self.detour(span, further));
        } else if let Some(worst) = slips.iter_mut().max_by_key(|slip| slip.frames) {
            // Setting off again takes a few frames too.
            worst.frames += further;
        }
        slips
    }

    fn mostly(&self, span: &Range<usize>, holds: fn(&Moment) -> bool) -> bool {
        2 * self.moments[span.clone()].iter().filter(|moment| holds(moment)).count() > span.len()
    }

    fn wait(&self, span: Range<usize>) -> Slip {
        let cell = self.moments[span.start].place.nearest_cell();
        let (cause, is_sure, why) = if self.mostly(&span, |moment| moment.is_enemy_near) {
            (Cause::Enemy, false, format!("waited with an enemy near, at {cell}"))
        } else if self.mostly(&span, Moment::is_steering) {
            (Cause::Wait, false, format!("was held up at {cell}"))
        } else if self.mostly(&span, |moment| moment.is_map_changing) {
            (Cause::Wait, false, format!("waited at {cell} while tiles fell"))
        } else if self.mostly(&span, |moment| moment.is_at_ladder) {
            (Cause::Wait, true, format!("waited at the ladder at {cell}"))
        } else {
            (Cause::Wait, true, format!("waited at {cell}"))
        };
        Slip { frames: span.len(), span, cause, why, is_sure }
    }

    fn miss(&self, span: Range<usize>) -> Slip {
        let swings = self.doings[span.clone()].iter().filter(|&&it| it == Doing::Missing { is_first: true }).count();
        let (cause, why) = match swings {
            _ if self.mostly(&span, |it| it.is_enemy_near && it.has_golden_hammer) => {
                (Cause::Enemy, "swung at an enemy".into())
            }
            0 | 1 => (Cause::Miss, "missed a swing".into()),
            _ => (Cause::Miss, format!("missed {swings} swings")),
        };
        Slip { frames: span.len(), span, cause, why, is_sure: cause == Cause::Miss }
    }

    fn detour(&self, span: Range<usize>, frames: usize) -> Slip {
        let is_chased = self.moments[span.clone()].iter().any(|moment| moment.is_enemy_near);
        let (cause, near) = if is_chased { (Cause::Enemy, ", with an enemy near") } else { (Cause::Detour, "") };
        Slip { span, frames, cause, why: format!("took a detour of {frames} frames{near}"), is_sure: false }
    }
}

/// The stretches of `span` in which something `holds`.
fn runs(span: Range<usize>, holds: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let moments = span.filter(|&now| holds(now)).collect_vec();
    moments.chunk_by(|one, next| one + 1 == *next).map(|run| run[0]..run[0] + run.len()).collect()
}
