//! The vectorised parts of the bounds against plain ones.

use fastrand::Rng;
use fearless_simd::Level;

use super::distances::Distances;
use super::exact_tour::Findings;
use super::relaxed_graph::{NODES, RelaxedGraph};
use super::scale::FAR;
use super::tour::Tour;
use super::*;
use crate::level::Cell;
use crate::solve::tests::levels;

/// A bounder that has taken up the start of each random level that is no dead end.
fn surveyed(seed: u64, count: usize, pieces: usize) -> impl Iterator<Item = Bounder> {
    levels::mixed(seed, count, pieces).into_iter().filter_map(|level| {
        let problem = Problem::new(&level);
        let mut bounder = Bounder::of(&problem, &SolveOptions::default());
        bounder.dead_end(&problem.start).is_none().then_some(bounder)
    })
}

fn bellman_ford(graph: &RelaxedGraph, source: Cell) -> [i16; NODES] {
    let mut units = [FAR; NODES];
    units[source.index()] = 0;
    loop {
        let before = units;
        for node in (0..=u8::MAX).filter(|&node| before[usize::from(node)] < FAR) {
            for edge in graph.edges_from(node) {
                let to = &mut units[usize::from(edge.to)];
                *to = (before[usize::from(node)] + edge.units).min(FAR - 1).min(*to);
            }
        }
        if units == before {
            return units;
        }
    }
}

#[test]
fn distances_both_ways_equal_those_of_bellman_and_ford() {
    for Bounder { domain, scale, survey, .. } in surveyed(1, 200, 14) {
        let (ground, player) = (survey.relaxation.ground, survey.state.player);
        let mut distances = Distances::new(RelaxedGraph::new(&domain, scale, &ground));
        let sources = ground.reach - ground.fixed_ladders;
        distances.prepare(player, sources, Cells::NONE);
        let to_player = distances.graph.towards([(player, 5)].into_iter());
        for source in sources {
            let (plain, row) = (bellman_ford(&distances.graph, source), distances.after_swing_at(source));
            assert_eq!(row.units, plain[..row.units.len()]);
            assert_eq!(row.reach, Cell::all().filter(|cell| plain[cell.index()] < FAR).collect());
            assert_eq!(to_player[source.index()], 5 + i32::from(plain[player.index()]));
        }
    }
}

/// Tries every order and every stop of the errands and gates that are `left`.
fn by_trying_all(tour: &mut Tour, after: Option<Cell>, left: &[usize]) -> i32 {
    let errands = tour.errands;
    let musts = errands.musts_and_gates().0.len();
    if left.iter().all(|&errand| errand >= musts) {
        return 0;
    }
    let shut = left.iter().filter(|&&errand| errand >= musts);
    let stage = tour.stages.with(shut.fold(Cells::NONE, |standing, &gate| standing | errands.list[gate].aims));
    let mut least = i16::MAX.into();
    for &next in left {
        let others: Vec<_> = left.iter().copied().filter(|&other| other != next).collect();
        let possible = tour.stages.hitting(stage, errands.list[next].aims);
        for stop in errands.stops[errands.list[next].stops.clone()].iter().filter(|stop| possible.contains(stop.cell)) {
            let leg = tour.stages.prepared(stage, errands.cells).leaving(tour.player, after).units[stop.cell.index()];
            let onward = by_trying_all(tour, Some(stop.cell), &others).max(tour.wait(*stop).into());
            least = i32::min(least, i32::from(leg) + i32::from(tour.extra(*stop)) + onward);
        }
    }
    least
}

#[test]
fn the_exact_tour_equals_trying_every_order() {
    let (mut rng, mut with_gates, mut with_outer_errands) = (Rng::with_seed(2), 0, 0);
    for mut bounder in surveyed(2, 900, 12) {
        let (swing, Bounder { survey, errands, stages, openings, exact_tour, .. }) = (bounder.swing(), &mut bounder);
        for pillar in
            survey.state.pillars.iter().filter(|&it| !survey.relaxation.striking(Cells::only(it)).is_empty()).take(2)
        {
            errands.add_gate(&survey.relaxation, Cells::only(pillar));
        }
        let gate_stops: usize = errands.musts_and_gates().1.iter().map(|gate| gate.stops.len()).sum();
        for stop in errands.stops.iter_mut().rev().skip(gate_stops) {
            stop.wait = rng.u32(..400).saturating_sub(250);
        }
        let (musts, gates) = errands.musts_and_gates();
        if musts.is_empty() || errands.list.len() > 7 || errands.stops.len() > 10 {
            continue;
        }
        let mut tour = Tour { errands, stages, player: survey.state.player, swing, openings };
        let plain = by_trying_all(&mut tour, None, &(0..errands.list.len()).collect::<Vec<_>>());
        for instructions in [Level::baseline(), Level::new()] {
            let exact = exact_tour.solve(instructions, &mut tour, &mut Findings::default());
            assert_eq!(exact, plain, "{:?}", survey.state);
        }
        with_gates += usize::from(!gates.is_empty());
        with_outer_errands += usize::from(musts.len() > 5);
    }
    assert!(with_gates > 20 && with_outer_errands > 5, "{with_gates} {with_outer_errands}");
}
