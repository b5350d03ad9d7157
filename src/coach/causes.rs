//! What the frames of a leg went on, and so why it took longer than another.

use std::iter::Sum;
use std::ops::Range;

use derive_more::Add;

use super::trace::{Moment, Trace};
use crate::level::Hammer;
use crate::rules::Model;

/// A player who holds a direction and stands for longer than this is stuck. Gripping a ladder or tipping over takes less.
const STUCK_FRAMES: usize = 16;
/// A cause is named if it has at least this many frames, and a quarter of the loss.
const LEAST_CAUSE: usize = 4;
const MOST_CAUSES: usize = 2;
/// A longer way is a detour from a tile's walk on.
const LEAST_DETOUR: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Doing {
    Moving,
    Waiting,
    Hitting,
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
    pub missing: usize,
    /// The swings of those.
    pub misses: usize,
}

impl Sum for Spent {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| sum + part)
    }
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
        for (swing, hit) in trace.swings() {
            let hammer = if swing.is_golden { Hammer::Golden } else { Hammer::Plain };
            let length = model.rules.default_costs(hammer).swing as usize;
            for now in (swing.began..moments.len()).take(length).take_while(|&now| now == swing.began || is_still(now))
            {
                doings[now] = match hit {
                    Some(_) => Doing::Hitting,
                    None if swing.is_golden && swing.is_over_gap => Doing::Moving,
                    None => Doing::Missing { is_first: now == swing.began },
                };
            }
        }
        let mut timesheet = Self { moments, doings };
        for wait in timesheet.waits(0..moments.len()).into_iter().filter(|wait| wait.len() <= STUCK_FRAMES) {
            wait.filter(|&now| moments[now].is_steering).for_each(|now| timesheet.doings[now] = Doing::Moving);
        }
        timesheet
    }

    fn waits(&self, span: Range<usize>) -> Vec<Range<usize>> {
        let moments: Vec<usize> = span.filter(|&now| self.doings[now] == Doing::Waiting).collect();
        moments.chunk_by(|one, next| one + 1 == *next).map(|wait| wait[0]..wait[0] + wait.len()).collect()
    }

    pub fn spent(&self, span: Range<usize>) -> Spent {
        let count = |wanted: Doing| self.doings[span.clone()].iter().filter(|&&doing| doing == wanted).count();
        let misses = count(Doing::Missing { is_first: true });
        let missing = misses + count(Doing::Missing { is_first: false });
        Spent { frames: span.len(), moving: count(Doing::Moving), waiting: count(Doing::Waiting), missing, misses }
    }

    /// Why `span` took longer than `best`, the largest cause first.
    pub fn why(&self, span: Range<usize>, best: Spent) -> String {
        let own = self.spent(span.clone());
        let further = own.moving.saturating_sub(best.moving);
        let misses = match own.misses.saturating_sub(best.misses) {
            0 | 1 => "missed a swing".into(),
            misses => format!("missed {misses} swings"),
        };
        let mut causes = [
            (own.waiting.saturating_sub(best.waiting), self.wait_in_words(span.clone())),
            (own.missing.saturating_sub(best.missing), misses),
            (further, self.detour_in_words(span, further)),
        ];
        causes.sort_by_key(|&(frames, _)| std::cmp::Reverse(frames));
        let least = (own.frames.saturating_sub(best.frames) / 4).max(LEAST_CAUSE);
        let named: Vec<String> = causes
            .into_iter()
            .filter(|&(frames, _)| frames >= least)
            .map(|(_, cause)| cause)
            .take(MOST_CAUSES)
            .collect();
        if named.is_empty() { "a few frames here and there".into() } else { named.join(", and ") }
    }

    fn wait_in_words(&self, span: Range<usize>) -> String {
        let longest = self.waits(span).into_iter().max_by_key(Range::len).map_or(&[][..], |wait| &self.moments[wait]);
        let mostly =
            |holds: fn(&Moment) -> bool| 2 * longest.iter().filter(|moment| holds(moment)).count() > longest.len();
        let Some(cell) = longest.first().map(|moment| moment.place.nearest_cell()) else { return String::new() };
        if mostly(|moment| moment.is_enemy_near) {
            format!("waited with an enemy near, at {cell}")
        } else if mostly(|moment| moment.is_steering) {
            format!("was held up at {cell}")
        } else if mostly(|moment| moment.is_at_ladder) {
            format!("waited at the ladder at {cell}")
        } else if mostly(|moment| moment.is_map_changing) {
            format!("waited at {cell} while tiles fell")
        } else {
            format!("waited at {cell}")
        }
    }

    fn detour_in_words(&self, span: Range<usize>, frames: usize) -> String {
        if frames < LEAST_DETOUR {
            return "went a few pixels further".into();
        }
        let is_chased = self.moments[span].iter().any(|moment| moment.is_enemy_near);
        format!("took a detour of {frames} frames{}", if is_chased { ", with an enemy near" } else { "" })
    }
}
