//! Single moves, steered wherever there is room for them: what they leave in the map, and what they cost.

use super::finding::Finding;
use super::lab::{Lab, record};
use crate::game::Game;
use crate::graph::TileGraph;
use crate::level::{CostOverrides, Hammer, MAX_COST, Tile, Tricks};
use crate::movie::Buttons;
use crate::play::Entry;
use crate::rules::{Model, Problem, Route, Step, Turn};

/// Longer than a fuse burns, or a ladder takes to fall.
const SETTLING_FRAMES: usize = 160;

/// Steps that were played: the game after them, and each with its frames.
struct Probed {
    game: Game,
    turns: Vec<(Turn, u32)>,
}

/// The way to the nearest place where one of `probes` fits, and then that probe.
fn plan(problem: &Problem, probes: &[Vec<Step>], fits: impl Fn(&[Turn]) -> bool) -> Option<(Vec<Turn>, usize)> {
    let graph = TileGraph::new(&problem.model, &problem.start.grid);
    let paths = graph.paths_from(problem.start.player);
    let mut places: Vec<_> = paths.reachable().iter().collect();
    places.sort_by_key(|&cell| paths.frames_to(cell));
    places.into_iter().find_map(|cell| {
        let way: Vec<Step> = paths.edges_to(cell).iter().map(|edge| edge.step).collect();
        let turns = probes.iter().filter_map(|steps| problem.turns(&Route([&way[..], steps].concat())).ok());
        turns.into_iter().find(|turns| fits(&turns[way.len()..])).map(|turns| (turns, way.len()))
    })
}

fn probe(lab: &mut Lab, yards: &[Entry], probes: &[Vec<Step>], fits: impl Fn(&[Turn]) -> bool) -> Option<Probed> {
    yards.iter().map(Entry::control).find_map(|control| {
        let problem = control.problem(lab.rom.rules(), CostOverrides::default(), Tricks::default());
        let (turns, way) = plan(&problem, probes, &fits)?;
        let (after, frames) = control.steered(&problem.model, &turns).ok().filter(|it| it.1.len() == turns.len())?;
        let mut game = control.game().clone();
        for &buttons in &after.so_far().inputs[control.frames()..] {
            lab.note(&record(&mut game, buttons, 1));
        }
        Some(Probed { game, turns: turns.into_iter().zip(frames).skip(way).collect() })
    })
}

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn_tiles(lab: &mut Lab) -> Option<()> {
    let walls = (1..=3).flat_map(|strength| (1..=strength).map(move |swings| (Tile::Wall(strength), swings)));
    let (mut yards, mut learnt) = (lab.yards().collect::<Vec<_>>(), Vec::new());
    for (tile, swings) in walls.chain([(Tile::BreakableLadder, 1), (Tile::Bomb, 1)]) {
        let fits = |turns: &[Turn]| {
            turns[0].before.grid[turns[0].entered] == tile && !turns[turns.len() - 1].after.grid.is_cleared()
        };
        let Some(Probed { mut game, turns }) = probe(lab, &yards, &[vec![Step::Swing; swings.into()]], fits) else {
            continue;
        };
        let frames = record(&mut game, Buttons::NONE, SETTLING_FRAMES);
        let (ram, expected) = (game.ram(), &turns[turns.len() - 1].0.after.grid);
        for cell in ram.changing().iter().filter(|_| game.is_timed()) {
            lab.profile().tiles[usize::from(ram.map_byte(cell))] = expected[cell].mark() as u8;
            learnt.push(format!("${:02X} is {}", ram.map_byte(cell), expected[cell]));
            yards = lab.yards().collect();
        }
        // With enemies about, he may have been caught meanwhile.
        let is_safe = lab.takes_levels;
        lab.note(frames.iter().filter(|_| is_safe));
    }
    learnt.dedup();
    let seen = if learnt.is_empty() { "no others were seen".into() } else { learnt.join(", ") };
    lab.findings.push(Finding::new("Broken tiles leave the documented map bytes", learnt.is_empty(), seen));
    Some(())
}

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn_costs(lab: &mut Lab) -> Option<()> {
    let yards: Vec<_> = lab.yards().collect();
    let mut timed =
        |probes: &[Vec<Step>], fits: fn(&[Turn]) -> bool| probe(lab, &yards, probes, fits).map(|it| it.turns);
    let sideways = |steps| [vec![Step::Left; steps], vec![Step::Right; steps]];
    // The first of two walks or swings takes up the turning and the wind-up, so that the second shows the steady pace.
    let walk = timed(&sideways(2), |turns| turns.iter().all(|turn| turn.fallen_rows() == 0)).map(|turns| turns[1].1);
    let climb = timed(&[vec![Step::Up; 2]], |_| true).map(|turns| u32::midpoint(turns[0].1, turns[1].1));
    let fall = timed(&sideways(1), |turns| turns[0].fallen_rows() > 1);
    let is_wall = |turns: &[Turn]| matches!(turns[0].before.grid[turns[0].entered], Tile::Wall(_));
    let swing = timed(&[vec![Step::Swing; 2]], is_wall).map(|turns| turns[1].1);
    let tipping = Model::with_hammer(lab.rom.rules(), Hammer::Plain, CostOverrides::default()).delays().fall;
    let fall = fall
        .zip(walk)
        .map(|(turns, walk)| turns[0].1.saturating_sub(walk + tipping) / u32::from(turns[0].0.fallen_rows()));

    let costs = [
        ("a column's walk", walk, 16..=17),
        ("a row's climb", climb, 37..=53),
        ("a row's fall", fall, 10..=21),
        ("a swing", swing, 22..=24),
    ];
    for (index, (name, cost, usual)) in costs.into_iter().enumerate() {
        let assumption = format!("The frames of {name}: {} to {}", usual.start(), usual.end());
        lab.profile().costs[index] = cost.map(|cost| cost.clamp(1, MAX_COST));
        lab.findings.push(match cost {
            Some(cost) => Finding::new(assumption, usual.contains(&cost), cost.to_string()),
            None => Finding::unchecked(assumption, "no such move could be played"),
        });
    }
    Some(())
}
