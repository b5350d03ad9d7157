//! The user's own movie as the records of a run, also where an edit has put it out of step.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::record::Record;
use crate::game::{Game, Milestone, Stage};
use crate::host::Stop;
use crate::movie::{Buttons, Subtitle};
use crate::play::Entry;
use crate::replay::{RUN_ON_FRAMES, subtitles};

/// An intro has more frames than this in which only Start is of use.
const QUIET_FRAMES: usize = 100;
/// A phase's play is looked for at so many of the first presses after such a quiet, and so many frames before each.
const MOST_FIRST_PRESSES: usize = 8;
const MOST_HESITATION: usize = 16;
/// Idle frames that put a phase out of step lie within this many frames of the phase before.
const LONGEST_PHASE: usize = 10_000;
/// They are no more than this.
const LONGEST_CUT: usize = 600;
/// A play in which no tile changes for this long has lost step.
const LONGEST_LULL: usize = 1500;

/// What follows the opening of a movie.
pub struct OwnMovie {
    /// The phases that it clears in turn.
    pub records: Vec<Record>,
    /// The buttons after those.
    pub rest: Vec<Buttons>,
    /// How many of them belong to plays that have been found since.
    taken: AtomicUsize,
}

/// One phase among a movie's buttons.
struct Span {
    /// From the clock's first frame to the one that shows the clear.
    play: Range<usize>,
    lives_lost: u32,
    /// In the frame before that one.
    last_frame: Game,
}

impl OwnMovie {
    /// `subtitles` count from the first of the `inputs`.
    pub fn read(start: &Game, inputs: &[Buttons], subtitles: &[Subtitle], phases: RangeInclusive<u8>) -> Self {
        let (mut records, mut next) = (Vec::new(), 0);
        let padded = [inputs, &[Buttons::NONE; RUN_ON_FRAMES]].concat();
        for Span { play, lives_lost, .. } in spans(start, &padded, phases, true) {
            let steps = subtitles::timed_steps(subtitles, next..play.end);
            let last = Buttons(padded[play.end - 1].0 & !Buttons::START.0);
            let buttons = [&padded[next..play.end - 1], &[last]].concat();
            records.push(Record { lives_lost, ..Record::new(&buttons, play.start - next, &steps) });
            next = play.end - 1;
        }
        Self { records, rest: inputs.get(next..).unwrap_or_default().into(), taken: 0.into() }
    }

    /// Finds the play of the phase at `entry` in the rest, which then goes on after it.
    pub fn take_play(&self, entry: &Entry) -> Option<Record> {
        let rest = self.rest.get(self.taken.load(Relaxed)..)?;
        let is_press = |&frame: &usize| rest[frame].0 & !Buttons::START.0 != 0;
        let presses = (0..rest.len()).filter(is_press).tuple_windows();
        let firsts = presses.filter(|(before, press)| press - before > QUIET_FRAMES).map(|(_, press)| press);
        let firsts = (0..rest.len()).find(is_press).into_iter().chain(firsts).take(MOST_FIRST_PRESSES).collect_vec();
        let padded = [rest, &[Buttons::NONE; RUN_ON_FRAMES]].concat();
        let mut starts =
            (0..MOST_HESITATION).cartesian_product(&firsts).filter_map(|(early, first)| first.checked_sub(early));
        let (start, (lead_in, take)) = starts.find_map(|start| {
            let next_pause = padded[start..].iter().position(|buttons| buttons.0 & Buttons::START.0 != 0);
            // Only a pause in the phase's last frame can be part of it.
            let length = next_pause.map_or(LONGEST_PHASE, |pause| pause + 1).min(padded.len() - start);
            Some((start, entry.replay(&padded[start..start + length], &[])?))
        })?;
        self.taken.fetch_add(start + take.inputs.len() - lead_in, Relaxed);
        Some(Record::of_take(lead_in, &take))
    }
}

/// The phases that `inputs` clear in turn. Unless it `forgives`, a lost life or a long lull ends them.
fn spans(start: &Game, inputs: &[Buttons], mut phases: RangeInclusive<u8>, forgives: bool) -> Vec<Span> {
    let (mut game, mut spans, mut began, mut changed_at) = (start.clone(), Vec::new(), None, 0);
    // The last frame so far with the clock running and no target left.
    let mut emptied: Option<(usize, Game)> = None;
    for (frame, &buttons) in inputs.iter().enumerate() {
        game.play(buttons);
        if game.is_timed() && game.attempt.targets_left == 0 {
            emptied = Some((frame + 1, game.clone()));
        }
        began = began.or(game.is_timed().then_some(frame));
        changed_at = if game.events.changed.is_empty() { changed_at } else { frame };
        match game.events.milestone {
            Some(Milestone::PhaseBegan) if game.attempt.phase != u16::from(*phases.start()) => break,
            Some(Milestone::PhaseBegan) => began = None,
            Some(Milestone::LifeLost) if !forgives => break,
            // The first frame may show the clear of the phase before.
            Some(Milestone::Cleared) if game.attempt.phase == u16::from(*phases.start()) => {
                // A pause in the last frame waits for a coin, and so belongs to the way to the next phase.
                let clears = |(_, game): &(usize, Game)| game.clone().after(&[Buttons::NONE]).stage == Stage::Cleared;
                let (last, last_frame) =
                    emptied.take().filter(clears).unwrap_or_else(|| (frame, start.clone().after(&inputs[..frame])));
                spans.push(Span {
                    play: began.unwrap_or(last)..last + 1,
                    lives_lost: game.attempt.lives_lost,
                    last_frame,
                });
                if phases.next().is_none() || phases.is_empty() {
                    break;
                }
            }
            // A movie that is out of step soon pauses the game or strands him.
            _ if !forgives && frame > changed_at + LONGEST_LULL => break,
            _ => {}
        }
    }
    spans
}

/// Where a movie loses step in or after the phase `redo`: the idle frames of that phase without which it gets furthest.
pub fn idle_frames_to_cut(
    start: &Game,
    inputs: &[Buttons],
    phases: RangeInclusive<u8>,
    redo: u8,
    stop: &Stop,
) -> Option<Range<usize>> {
    let padded = [inputs, &[Buttons::NONE; RUN_ON_FRAMES]].concat();
    let (cleared, index) = (spans(start, &padded, phases.clone(), true), usize::from(redo - phases.start()));
    let (mut game, first) = match index.checked_sub(1) {
        None => (start.clone(), 0),
        Some(before) => cleared.get(before).map(|span| (span.last_frame.clone(), span.play.end - 1))?,
    };
    let (mut best, mut frame, left) = ((cleared.len() - index, 0..0), first, phases.len() - index);
    // Once the movie is in step, a longer cut is of use only in the last phase, where nothing follows.
    let is_settled = |best: &(usize, Range<usize>)| best.0 == left && left > 1;
    for stretch in inputs.get(first..)?.chunk_by(|one, next| one == next) {
        let is_past = frame > first
            && game.attempt.phase == u16::from(redo)
            && !matches!(game.stage, Stage::Intro | Stage::Playing);
        if is_past || frame > first + LONGEST_PHASE || stop.is_due() {
            break;
        }
        for length in (1..=stretch.len().min(LONGEST_CUT)).rev().filter(|_| stretch[0] == Buttons::NONE) {
            let after = &padded[frame + length..];
            // Most cuts fail in their own phase, so that is tried first.
            let may_do = !is_settled(&best)
                && !spans(&game, &after[..after.len().min(LONGEST_PHASE)], redo..=redo, false).is_empty();
            let reached = if may_do { spans(&game, after, redo..=*phases.end(), false).len() } else { 0 };
            // Later phases' presses may clear this one by luck: only the next clear shows the movie to be in step.
            let is_in_step = reached >= left.min(2);
            if is_in_step && (reached > best.0 || (left == 1 && length > best.1.len())) {
                best = (reached, frame..frame + length);
            }
        }
        game = game.after(stretch);
        frame += stretch.len();
    }
    Some(best.1).filter(|cut| !cut.is_empty())
}
