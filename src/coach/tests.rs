//! Hits as RAM shows them, the shares of a loss, and lessons as a player would follow them.

use std::time::Duration;

use fastrand::Rng;

use super::account::apportion;
use super::follower::Follower;
use super::*;
use crate::game::practice::{Alteration, PracticeOptions};
use crate::game::rom::Rom;
use crate::host::Stop;
use crate::level::random::tangled_level;
use crate::level::{BuiltIn, Cell, Hammer, Level, Rules, Tricks};
use crate::play::tests::start;
use crate::play::{Effort, Entry, Task};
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

#[test]
fn shares_add_up_and_each_is_within_one_of_its_due() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let (total, weights) = (rng.u32(..3000), (0..rng.usize(1..12)).map(|_| rng.u32(1..200)).collect::<Vec<_>>());
        let (shares, sum) = (apportion(total, &weights), weights.iter().sum::<u32>());
        assert_eq!(shares.iter().sum::<u32>(), total);
        assert!(shares.iter().zip(&weights).all(|(share, weight)| (share * sum).abs_diff(total * weight) < sum));
    }
}

#[test]
fn missteps_add_up_to_what_an_order_costs_and_the_best_order_has_none() {
    let (mut rng, mut worse) = (Rng::with_seed(3), 0);
    let effort = Effort::new(Duration::ZERO, 1, &Stop::default());
    for _ in 0..100 {
        let problem = Problem::new(&tangled_level(&mut rng, Rules::Game, 8));
        let solution = effort.solve(&problem);
        let Some((best, nearest)) = solution.best.zip(solution.nearest) else { continue };
        let lost =
            |hits: &[Cell]| order::missteps(&problem, hits, &best, &effort).iter().map(|it| it.frames).sum::<u32>();
        let hits = problem.hits(&nearest.route);
        let price = problem.check(&crate::solve::route_along(&problem, &hits)).unwrap().frames;
        assert_eq!((lost(&hits), lost(&problem.hits(&best.route))), (price - best.frames, 0), "{problem:?}");
        worse += u32::from(price > best.frames);
    }
    assert!(worse >= 10, "{worse}");
}

/// In `phase` of the cartridge, among its enemies. With `heeds_warning` they are taken away if the lesson warns of them.
fn assert_words_lead_to_the_hammer(rom: &Rom, phase: u16, heeds_warning: bool) -> FetchLesson {
    let (entry, effort) =
        (Entry::new(start(rom), Some(phase)).unwrap(), Effort::new(Duration::ZERO, 1, &Stop::default()));
    let task = Task { fetch: Some(&|_, _| true), ..Task::new(Rules::Game, Tricks::default(), &effort) };
    let fetch = Lesson::new(&entry, &task, HammerRoute::find(&entry, &task).as_ref()).fetch.unwrap();
    let game = entry.control().game().clone();
    let game = if heeds_warning && !fetch.clear_of_enemies { game.without_enemies() } else { game };
    let failure = |seed| {
        let mut player = Follower::new(game.clone(), seed);
        let words =
            player.follow(&fetch.words).err().or((!player.game.ram().has_golden_hammer()).then_some("the end"))?;
        Some(format!("seed {seed}: {:?} at {:?} in {words}", player.game.stage, player.game.place))
    };
    assert_eq!((1..=40).filter_map(failure).collect::<Vec<_>>(), [""; 0], "{}", fetch.words);
    fetch
}

fn with_enemies(levels: &[Level]) -> Rom {
    Rom::practice_with(levels, PracticeOptions { enemies: true, ..PracticeOptions::default() })
}

#[test]
fn a_player_who_follows_the_words_late_gets_the_hammer_whatever_the_count_starts_at() {
    let rom = with_enemies(&vec![BuiltIn::find("third-time-lucky").unwrap().level(); 8]);
    let fetches: Vec<_> = (1..=8).map(|phase| assert_words_lead_to_the_hammer(&rom, phase, true)).collect();
    assert_eq!(fetches.iter().map(|fetch| fetch.other_swings).collect::<Vec<_>>(), [5, 4, 3, 2, 1, 0, 7, 6]);
    assert!(fetches.iter().any(|fetch| fetch.clear_of_enemies));
}

#[test]
fn a_player_who_follows_the_words_late_gets_the_hammer_in_phase_4() {
    let Some(folder) = crate::optional::reference_data("phases") else { return };
    let level: Level = std::fs::read_to_string(folder.join("phase004.ron")).unwrap().parse().unwrap();
    let fetch =
        assert_words_lead_to_the_hammer(&with_enemies(&vec![level.with_prize(Cell::new(4, 11)).unwrap(); 4]), 4, false);
    assert!(fetch.clear_of_enemies && fetch.words.contains("(swing 5: the prize)"), "{}", fetch.words);
}

/// Set `WRECK_ROM` to any cartridge of the game.
#[test]
fn a_player_who_follows_the_words_late_gets_the_hammer_in_phase_4_of_your_rom() {
    let Some(path) = std::env::var_os("WRECK_ROM") else { return crate::optional::skip_aloud("WRECK_ROM is not set") };
    let fetch =
        assert_words_lead_to_the_hammer(&crate::job::Job::default().read_rom(path.as_ref()).unwrap().rom, 4, true);
    assert_eq!(fetch.swings, 5);
}
