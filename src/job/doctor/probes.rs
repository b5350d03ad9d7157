//! Single moves, tried in the first phase that has room for them.

use std::collections::BTreeMap;

use super::Finding;
use crate::game::level_table::PHASES;
use crate::game::ram::{PLAYER_X, PLAYER_Y};
use crate::game::rom::Rom;
use crate::graph::TileGraph;
use crate::job::recorder::Recorder;
use crate::job::trust::Trust;
use crate::level::{CostOverrides, MAX_COST, Tile, Tricks};
use crate::play::{self, Control, Failure, Trial};
use crate::rules::{Model, Problem, Route, Step, Turn};

/// An enemy may spoil a trial, so a move gets this many phases.
const MOST_PHASES: usize = 3;

pub struct Prober<'a> {
    rom: &'a Rom,
    trust: &'a Trust,
    controls: BTreeMap<u8, Result<Control, Box<Failure>>>,
}

/// A few steps to take, in either direction, wherever they have the wanted effect.
struct Probe {
    assumption: &'static str,
    steps: &'static [&'static str],
    fits: fn(&[Turn]) -> bool,
}

/// A probe that was played, with its last step and the frames of that step.
struct Probed {
    phase: u8,
    turn: Turn,
    frames: u32,
    trial: Trial,
}

fn tile_hit(turns: &[Turn]) -> Tile {
    turns[0].before.grid[turns[0].entered]
}

// The first of two walks or swings takes up the turning and the wind-up, so that the second shows the steady pace.
const WALK: Probe = Probe {
    assumption: "Walking takes 16 or 17 frames a column",
    steps: &["LL", "RR"],
    fits: |turns| turns.iter().all(|turn| turn.fallen_rows() == 0),
};
const CLIMB: Probe = Probe { assumption: "A ladder takes 37 to 53 frames a row", steps: &["U"], fits: |_| true };
const FALL: Probe = Probe {
    assumption: "Falling takes 10 to 21 frames a row",
    steps: &["L", "R"],
    fits: |turns| turns[0].fallen_rows() > 1,
};
const SWING: Probe = Probe {
    assumption: "A swing takes 22 to 24 frames",
    steps: &["SS"],
    fits: |turns| matches!(tile_hit(turns), Tile::Wall(_)),
};
const RIDE: Probe = Probe { assumption: "A blast knocks him to the bottom row", steps: &["SK"], fits: |_| true };
const PILLAR: Probe = Probe {
    assumption: "A pillar drops what it holds",
    steps: &["S"],
    fits: |turns| tile_hit(turns) == Tile::Pillar && turns[0].after.grid[turns[0].entered] != Tile::Floor,
};

impl<'a> Prober<'a> {
    pub fn new(rom: &'a Rom, trust: &'a Trust) -> Self {
        Self { rom, trust, controls: BTreeMap::new() }
    }

    pub fn control(&mut self, phase: u8) -> Result<Control, Box<Failure>> {
        let take = || play::take_control(self.trust.power_on(self.rom, Recorder::INITIAL_RAM), Some(phase.into()));
        self.controls.entry(phase).or_insert_with(take).clone()
    }

    /// Times each kind of move, and tries the rules that a run through one phase may not meet.
    pub fn measure(&mut self, findings: &mut Vec<Finding>) -> CostOverrides {
        let tipping = Model::new(self.rom.rules(), CostOverrides::default()).delays().fall;
        let mut timed = |probe: &Probe, usual: [u32; 2], cost: &dyn Fn(&Probed) -> u32| {
            let probed = self.play(probe).map_err(|finding| findings.push(finding)).ok()?;
            let cost = cost(&probed).clamp(1, MAX_COST);
            let seen = format!("{cost}, in phase {}", probed.phase);
            findings.push(Finding::new(probe.assumption, (usual[0]..=usual[1]).contains(&cost), seen));
            Some((cost, probed.trial))
        };
        let walk = timed(&WALK, [16, 17], &|probed| probed.frames);
        let climb = timed(&CLIMB, [37, 53], &|probed| probed.frames);
        let fall = walk.as_ref().and_then(|(walk, _)| {
            timed(&FALL, [10, 21], &|probed| {
                probed.frames.saturating_sub(walk + tipping) / u32::from(probed.turn.fallen_rows())
            })
        });
        let swing = timed(&SWING, [22, 24], &|probed| probed.frames);

        let followed = |assumption, documented: usize, address: Option<Option<u16>>| match address {
            None => Finding::unchecked(assumption, "no such move was played"),
            Some(None) => Finding::new(assumption, false, "no address follows him"),
            Some(Some(address)) => {
                Finding::new(assumption, documented == usize::from(address), format!("${address:04X} does"))
            }
        };
        findings.push(followed("$0309 follows him across", PLAYER_X, walk.as_ref().map(|walk| walk.1.across)));
        findings.push(followed("$0315 follows him up and down", PLAYER_Y, climb.as_ref().map(|climb| climb.1.down)));
        for probe in [RIDE, PILLAR] {
            let holds = |probed: Probed| Finding::new(probe.assumption, true, format!("in phase {}", probed.phase));
            findings.push(self.play(&probe).map_or_else(|finding| finding, holds));
        }
        let [walk, climb, fall, swing] = [walk, climb, fall, swing].map(|timed| timed.map(|timed| timed.0));
        CostOverrides { walk, climb, fall, swing, air_walk: None }
    }

    /// Plays a probe, or says why it could not be.
    fn play(&mut self, probe: &Probe) -> Result<Probed, Finding> {
        let rom = self.rom;
        // The table only says where to look. If it does not decode, RAM alone decides.
        let has_room = |&phase: &u8| {
            rom.phase(phase).map_or(true, |level| plan(&Problem::new(&level.with_rules(rom.rules())), probe).is_some())
        };
        let mut trouble = Finding::unchecked(probe.assumption, "no phase has room for it");
        for phase in (1..=PHASES).filter(has_room).take(MOST_PHASES) {
            let Ok(control) = self.control(phase) else { continue };
            let problem = control.problem(rom.rules(), CostOverrides::default(), Tricks::default());
            let Some(mut turns) = plan(&problem, probe) else { continue };
            match control.trial(&problem.model, &turns) {
                Ok(trial) => {
                    if let Some((&frames, turn)) = trial.frames.get(turns.len() - 1).zip(turns.pop()) {
                        return Ok(Probed { phase, turn, frames, trial });
                    }
                }
                Err(failure) => trouble = Finding::new(probe.assumption, false, format!("phase {phase}, {failure}")),
            }
        }
        Err(trouble)
    }
}

/// The way to the nearest place that fits the probe, and then the probe.
fn plan(problem: &Problem, probe: &Probe) -> Option<Vec<Turn>> {
    let graph = TileGraph::new(&problem.model, &problem.start.grid);
    let paths = graph.paths_from(problem.start.player);
    let mut places: Vec<_> = paths.reachable().iter().collect();
    places.sort_by_key(|&cell| paths.frames_to(cell));
    places.into_iter().find_map(|cell| {
        let way: Vec<Step> = paths.edges_to(cell).iter().map(|edge| edge.step).collect();
        probe.steps.iter().find_map(|letters| {
            let turns = problem.turns(&Route([&way, letters.parse::<Route>().ok()?.steps()].concat())).ok()?;
            (probe.fits)(&turns[way.len()..]).then_some(turns)
        })
    })
}
