//! Hits as RAM shows them, against the routes that were played.

use fastrand::Rng;

use super::*;
use crate::game::practice::{Alteration, PracticeOptions};
use crate::game::rom::Rom;
use crate::level::random::tangled_level;
use crate::level::{Hammer, Level, Rules};
use crate::play::Entry;
use crate::play::tests::start;
use crate::rules::Problem;
use crate::solve::SolveOptions;

/// Whether there was a route that could be steered.
fn assert_hits_are_read(level: &Level, alteration: Option<Alteration>) -> bool {
    let problem = Problem::new(level);
    let Some(best) = crate::solve(level, &SolveOptions::default()).best.filter(|best| best.frames > 0) else {
        return false;
    };
    let rom = Rom::practice(level, PracticeOptions { alteration, ..PracticeOptions::default() }.for_level(level));
    let Ok(run) = Entry::new(start(&rom), None).unwrap().control().steer(&problem, &best.route) else { return false };
    let mut watcher = Watcher::new(start(&rom));
    assert!(run.inputs.iter().all(|&buttons| watcher.play(buttons.into()).is_none()));
    let WatchedPhase { attempt, lives, .. } = watcher.finish().unwrap();
    let swings = problem.turns(&best.route).unwrap().into_iter().filter(|turn| turn.step.is_swing());
    let seen: Vec<_> = lives[0].trace.hits().iter().map(|hit| hit.cell).collect();
    assert_eq!(seen, swings.map(|turn| turn.entered).collect::<Vec<_>>(), "{level}{} {alteration:?}", best.route);
    assert_eq!((attempt.frames, lives[0].trace.moments.len()), (run.clock(), run.clock() as usize));
    true
}

#[test]
fn the_hits_that_are_read_are_those_of_the_route_among_blasts_and_on_altered_cartridges() {
    use Alteration::{Fast, Lag, RestlessMap, Shifted, Slow};
    let (mut rng, mut steered) = (Rng::with_seed(1), 0);
    for alteration in [None, None, Some(Slow), Some(Fast), Some(Lag), Some(Shifted), Some(RestlessMap)].repeat(12) {
        for hammer in [Hammer::Plain, Hammer::Golden] {
            let mut level = tangled_level(&mut rng, Rules::Game, 10).with_hammer(hammer);
            level.costs = crate::CostOverrides::default();
            steered += u32::from(assert_hits_are_read(&level, alteration));
        }
    }
    assert!(steered > 60, "{steered}");
}
