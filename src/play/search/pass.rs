//! One pass of the beam through the phase, all its lines at the same reading of the clock.
//!
//! The front of the beam chooses its buttons every frame or two, and gains the last frames. Scouts choose theirs less
//! often, and spread over the whole level: they are the ones that wait, turn back and lure. The two mix after each stride.

use rustc_hash::{FxHashMap, FxHashSet};

use super::buttons::worth_trying;
use super::context::Context;
use super::elite::Elite;
use super::line::{End, Line, Niches};
use super::pickup::take_prize;
use crate::host::Draw;
use crate::host::threads;
use crate::play::outcome::Take;

/// The sixteenths of a frame that each better line adds to a line's estimate, for each of the [`Niches`] but the first.
type Crowding = [u32; 6];
/// Lines with the same figures differ in little but their random numbers, so the second waits for all others.
const TWIN: u32 = 1 << 16;
const FRONT: Crowding = [TWIN, 192, 8, 8, 0, 2];
const SCOUTS: Crowding = [TWIN, 0, 64, 512, 2048, 8];
/// A pass is given up when its best estimate has not fallen for this long. It outlasts a wait for the foreman.
const STALL_FRAMES: u32 = 1200;
/// An estimate may be too high by so much even near the end, where he leaves a ladder or lands.
const SLACK_FRAMES: u32 = 16;
/// A line counts as so much worse if it only repeats what the front has been through.
const LATE_FRAMES: u32 = 12;
/// The front keeps so many lines that have made more hits than its best.
const HITTERS: usize = 2;

pub struct Pass<'a> {
    /// The lines of the front and the scouts together.
    pub width: usize,
    /// Without any, there are no scouts.
    pub has_enemies: bool,
    /// The run to beat gets no place in the beam.
    pub is_pure: bool,
    pub seed: u64,
    pub threads: usize,
    pub to_beat: Option<&'a Take>,
}

pub struct Passed {
    pub fastest: Option<Line>,
    /// The line with the least to go.
    pub furthest: Line,
    pub lives_lost: u64,
    /// It was not stopped.
    pub is_whole: bool,
}

impl Passed {
    fn finish(&mut self, line: Line) {
        self.fastest = self.fastest.take().into_iter().chain([line]).min_by_key(|line| line.console.clock());
    }
}

type Candidate = (Niches, Line);
/// Each [progress](Line::progress) from which the front has gone on.
type Firsts = FxHashSet<u64>;

impl Pass<'_> {
    /// `goes_on` is asked before each stride, and told the frames emulated so far.
    pub fn run(&self, mut start: Line, context: &mut Context, mut goes_on: impl FnMut(u64) -> bool) -> Passed {
        start.console.restart_meter();
        let mut passed = Passed { fastest: None, furthest: start.clone(), lives_lost: 0, is_whole: true };
        let mut elite = self.to_beat.map(|run| Elite::new(&start, &run.inputs, context));
        let mut clock = start.console.clock();
        let (mut pool, mut random) = (vec![(start.niches(self.stride()), start)], fastrand::Rng::with_seed(self.seed));
        // For a first run it is enough to get through, so most lines are scouts.
        let scouts = usize::from(self.has_enemies) * if elite.is_some() { self.width / 4 } else { self.width * 3 / 4 };
        let (stride, hold) = (self.stride(), if self.width - scouts < 4 { 2 } else { 1 });
        let mut firsts = context.guide.model.pixels.map(|_| Firsts::default());
        while !pool.is_empty() && clock < passed.furthest.console.clock() + STALL_FRAMES {
            random.mix(&mut pool);
            let mut scouted =
                self.expand(&select(&pool, scouts, SCOUTS, context, None), stride, false, context, &mut passed);
            for _ in 0..stride / hold {
                let front = select(&pool, self.width - scouts, FRONT, context, firsts.as_mut());
                pool = self.expand(&front, hold, firsts.is_some(), context, &mut passed);
                random.mix(&mut pool);
                if let Some(elite) = &mut elite {
                    for (niches, line) in &pool {
                        elite.compare(niches, line);
                    }
                }
            }
            pool.append(&mut scouted);
            clock += u32::from(stride);
            if let Some(elite) = &mut elite {
                elite.try_shortcut(context).into_iter().for_each(|run| passed.finish(run));
                pool.extend(
                    elite.at(clock, context).filter(|_| !self.is_pure).map(|line| (line.niches(self.stride()), line)),
                );
            }
            let best = pool.iter().map(|(_, line)| line).min_by_key(|line| line.to_go);
            if let Some(best) = best.filter(|best| best.to_go < passed.furthest.to_go) {
                passed.furthest = best.clone();
            }
            if !goes_on(passed.furthest.console.emulated()) {
                return Passed { is_whole: false, ..passed };
            }
        }
        passed
    }

    /// The frames for which a scout holds its buttons, and so the pixels that it walks.
    fn stride(&self) -> u8 {
        if self.to_beat.is_some() && self.has_enemies { 8 } else { 16 }
    }

    fn expand(
        &self,
        beam: &[&Line],
        hold: u8,
        is_direct: bool,
        context: &mut Context,
        passed: &mut Passed,
    ) -> Vec<Candidate> {
        let successors = |line: &&Line| -> Vec<_> {
            let advanced = |buttons| match line.advanced(buttons, hold, context) {
                Err(End::PrizeLit(lit)) => Err(take_prize(&lit, context)),
                advanced => advanced.map(|line| (line.niches(self.stride()), line)),
            };
            worth_trying(line, hold, is_direct, context).into_iter().map(advanced).collect()
        };
        let mut candidates = Vec::new();
        for successor in threads::map(self.threads, beam, successors).into_iter().flatten() {
            match successor {
                Ok(candidate) => {
                    // Only a hit with no blast about it is surely the hammer's.
                    if candidate.1.struck.is_some() && candidate.1.node.root.is_at_rest() {
                        context.learn_reach(candidate.1.reach);
                    }
                    candidates.push(candidate);
                }
                Err(End::Reached(line)) => passed.finish(*line),
                Err(End::LifeLost) => passed.lives_lost += 1,
                Err(End::Dropped | End::PrizeLit(_)) => {}
            }
        }
        let own = passed.fastest.as_ref().map(|line| line.console.clock());
        let too_late = own.into_iter().chain(self.to_beat.map(Take::clock)).min().unwrap_or(u32::MAX);
        // Play beats the tile rules, but not by half, and an estimate in pixels only by finding another order. Lost targets
        // put far more into an estimate than they may take.
        let eighths = if context.guide.model.pixels.is_some() { 7 } else { 4 };
        candidates.retain(|(_, line)| {
            let least = if line.node.is_stranded {
                0
            } else {
                (line.to_go.min(1000) * eighths / 8).saturating_sub(SLACK_FRAMES)
            };
            line.console.clock() + least < too_late
        });
        candidates
    }
}

/// The most promising lines, the best first. Each counts as a little worse for every better one in its niches.
fn select<'a>(
    candidates: &'a [Candidate],
    width: usize,
    crowding: Crowding,
    context: &Context,
    mut firsts: Option<&mut Firsts>,
) -> Vec<&'a Line> {
    let mut candidates: Vec<&Candidate> = candidates.iter().collect();
    // While he grips a ladder only a hidden count moves, and it is furthest on where a direction was held longest.
    candidates.sort_by_key(|(_, line)| (line.to_go, line.held.0 == 0, u8::MAX - line.held_for));
    let (mut seen, mut crowds) = (FxHashSet::default(), FxHashMap::<u64, u32>::default());
    let mut ranked: Vec<(u64, &Line)> = Vec::new();
    for ([state, niches @ ..], line) in candidates {
        if seen.insert(state) {
            let penalties = niches.iter().zip(crowding).map(|(&niche, sixteenths)| {
                let crowd = crowds.entry(niche).or_default();
                u64::from(sixteenths) * u64::from(std::mem::replace(crowd, *crowd + 1))
            });
            let is_late = firsts.as_ref().is_some_and(|firsts| firsts.contains(&line.progress(context)));
            ranked.push((
                16 * u64::from(line.to_go + if is_late { LATE_FRAMES } else { 0 }) + penalties.sum::<u64>(),
                line,
            ));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut ranked = ranked.into_iter().map(|(_, line)| line);
    let mut chosen: Vec<_> = ranked.by_ref().take(width).collect();
    if let Some((firsts, best)) = firsts.as_mut().zip(chosen.first()) {
        // A hit may show that the estimate was too low. Without these, all would put it off for good.
        let left = best.node.hits().len();
        let is_ahead = |line: &&Line| line.node.hits().len() < left;
        let missing = HITTERS.saturating_sub(chosen.iter().copied().filter(is_ahead).count());
        chosen.extend(ranked.filter(is_ahead).take(missing));
        firsts.extend(chosen.iter().map(|line| line.progress(context)));
    }
    chosen
}
