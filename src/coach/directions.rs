//! Steps as numbered hits and a player's words. A picture shows the same numbers.

use std::ops::Range;

use itertools::Itertools;

use super::hammer_route::FetchSteps;
use super::trace::{TimedHit, Trace};
use crate::host::text::counted;
use crate::level::{Cell, Tile};
use crate::rules::{Phrase, Problem, State, Turn, phrases};

/// A stretch of a phase, to be read and drawn by itself.
#[derive(Clone, Debug)]
pub struct Directions {
    pub start: State,
    /// Empty where the rules have no route.
    pub turns: Vec<Turn>,
    /// The cell of each numbered hit, from 1, and what stands there.
    pub hits: Vec<(Cell, Tile)>,
    pub instructions: Vec<Instruction>,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub words: String,
    /// Indices of the hits that it makes.
    pub hits: Range<usize>,
    /// An enemy gets here too.
    pub is_threatened: bool,
}

impl Instruction {
    fn new(words: String, hits: Range<usize>) -> Self {
        Self { words, hits, is_threatened: false }
    }
}

/// As in `3` or `4–6`, for indices from 0.
pub fn numbers(hits: &Range<usize>) -> String {
    if hits.len() > 1 { format!("{}–{}", hits.start + 1, hits.end) } else { hits.end.to_string() }
}

impl Directions {
    /// Swings in a row at one cell share a number. An enemy first stops him in the turn of index `threat`.
    pub(super) fn of_route(problem: &Problem, turns: Vec<Turn>, threat: Option<usize>) -> Self {
        let swings = (0..turns.len()).filter(|&index| turns[index].step.is_swing());
        let numbered = swings.dedup_by(|&one, &next| turns[one].entered == turns[next].entered).collect_vec();
        Self::new(problem, turns, &numbered, threat)
    }

    /// Every swing has a number, since that is the count to keep.
    pub(super) fn of_fetch(problem: &Problem, FetchSteps { turns, aside }: &FetchSteps) -> Self {
        let numbered = (0..turns.len()).filter(|&index| turns[index].step.is_swing()).collect_vec();
        let mut directions = Self::new(problem, turns.clone(), &numbered, None);
        let last = numbered.len();
        for Instruction { words, hits, .. } in directions.instructions.iter_mut().filter(|it| !it.hits.is_empty()) {
            let (cell, tile) = directions.hits[hits.start];
            if tile != Tile::Bomb && problem.start.grid[cell] == Tile::Bomb {
                *words = "swing where the bomb stood".into();
            }
            let (plural, prize) =
                (if hits.len() > 1 { "s" } else { "" }, if hits.end == last { ": the prize" } else { "" });
            *words = format!("{words} (swing{plural} {}{prize})", numbers(hits));
        }
        // He has stepped aside from a bomb, and must not be back before it has gone off.
        let is_return = |three: &[Turn]| three[0].after.can_ride && three[2].entered == three[0].entered;
        if let Some(lit) = turns.windows(3).find(|three| is_return(three) && !three[1].step.is_swing()) {
            let hit = directions.hits.iter().position(|&hit| hit == (lit[0].entered, Tile::Bomb)).unwrap_or(0);
            let aside = directions.instructions.iter().position(|it| it.hits.end > hit).unwrap_or(0) + 1;
            directions.instructions.insert(aside + 1, Instruction::new("let it go off".into(), 0..0));
        }
        let clear = aside.as_ref().map(|turn| format!("one tile {} at once", turn.step.word()));
        let pickup =
            if clear.is_some() { "go back and swing at the golden hammer" } else { "swing at the golden hammer" };
        let ending = clear.into_iter().chain(["let it go off without swinging".into(), pickup.into()]);
        directions.instructions.extend(ending.map(|words| Instruction::new(words, last..last)));
        directions
    }

    /// For a play that the rules cannot follow: its hits, and where Spike knocks him down.
    pub(super) fn of_play(problem: &Problem, trace: &Trace) -> Self {
        let mut visits = trace.hits().into_iter().rev().dedup_by(|one, next| one.cell == next.cell).collect_vec();
        visits.reverse();
        let (knocks, mut timed, mut first) = (trace.knocks(), Vec::new(), 0);
        let kind = |hit: &TimedHit| {
            (hit.cell.row(), hit.name(), hit.removes_its_tile(), knocks.partition_point(|&it| it < hit.time))
        };
        for alike in visits.chunk_by(|one, next| kind(one) == kind(next)) {
            let verb = match alike[0].tile {
                Tile::Bomb => "set off",
                Tile::Pillar => "knock out",
                _ if alike[0].removes_its_tile() => "break",
                _ => "weaken",
            };
            let words = format!("{verb} {} in row {}", counted(alike.len(), &alike[0].name()), alike[0].cell.row());
            timed.push((alike[0].time, Instruction::new(words, first..first + alike.len())));
            first += alike.len();
        }
        for time in knocks {
            let cell = trace.moments[time].place.nearest_cell();
            let words = if problem.start.grid[cell] == Tile::Bomb {
                "let the blast knock you down".into()
            } else {
                format!("let Spike knock you down from column {} of row {}", cell.column(), cell.row())
            };
            timed.push((time, Instruction::new(words, 0..0)));
        }
        let instructions = timed.into_iter().sorted_by_key(|&(time, _)| time).map(|(_, it)| it).collect();
        let hits = visits.iter().map(|hit| (hit.cell, hit.tile)).collect();
        Self { start: problem.start.clone(), turns: Vec::new(), hits, instructions }
    }

    /// `numbered` are the indices of the turns that take the next number.
    fn new(problem: &Problem, turns: Vec<Turn>, numbered: &[usize], threat: Option<usize>) -> Self {
        let before = |index: usize| numbered.partition_point(|&turn| turn < index);
        let instruction = |Phrase { words, turns }| Instruction {
            is_threatened: threat.is_some_and(|turn| turns.contains(&turn)),
            ..Instruction::new(words, before(turns.start)..before(turns.end))
        };
        Self {
            start: problem.start.clone(),
            hits: numbered
                .iter()
                .map(|&index| &turns[index])
                .map(|it| (it.entered, it.before.grid[it.entered]))
                .collect(),
            instructions: phrases(&turns).into_iter().map(instruction).collect(),
            turns,
        }
    }

    /// In a row, as `wreck solve` prints a route's words.
    pub fn words(&self) -> String {
        self.instructions.iter().map(|instruction| &instruction.words).join(", ")
    }
}
