//! Fetching the golden hammer: the same search, with the hammer as its goal.

use std::sync::Arc;

use serde::Serialize;

use super::Search;
use super::fetch_goal::FetchGoal;
use super::fetch_plan::Fetch;
use super::line::End;
use super::rounds::{Order, Rounds};
use crate::anytime::Verdict;
use crate::host::text::counted;
use crate::play::control::Control;
use crate::play::outcome::Take;
use crate::play::steer::Steering;

/// The beams that each way is tried with.
const WIDTHS: [usize; 6] = [16, 32, 48, 72, 128, 256];
/// So many more rounds look for a faster fetch, once there is one.
const TIGHTENING_ROUNDS: usize = 2;
/// The ways that are tried, the model's best first.
const MOST_WAYS: usize = 6;

/// How the golden hammer was fetched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, derive_more::Display)]
#[display("{}", self.in_words())]
#[non_exhaustive]
pub struct Fetched {
    /// The row and the column of each swing at a bomb's cell, the prize last.
    pub bombs: Vec<(u8, u8)>,
    /// The swings at anything else that bring the count right.
    pub other_swings: u8,
    /// In the model.
    pub model_frames: u32,
    /// What is proved of the rest of the phase. Of the whole nothing is, since another fetch, or none, may be faster.
    pub rest_verdict: Verdict,
    /// No route for that rest takes fewer frames.
    pub rest_lower_bound: u32,
}

impl Fetched {
    fn in_words(&self) -> String {
        let bombs: Vec<_> = self.bombs.iter().map(|(row, column)| format!("({row}, {column})")).collect();
        let others = counted(self.other_swings, "other swing");
        format!("swings at the bombs at {}, with {others} before the last", bombs.join(", "))
    }
}

impl Search<'_> {
    /// Plays one of `ways` until he has the golden hammer. The problem's hammer is the plain one.
    pub fn fetch(&self, ways: &[Fetch]) -> Option<Take> {
        let rounds = |way| Rounds::new(self, vec![self.fetch_order(way)], None);
        let (mut searches, mut emulated) = (ways.iter().take(MOST_WAYS).map(rounds).collect::<Vec<_>>(), 0);
        // The better a way, the sooner it gets the wider beams.
        for (turn, rank) in (0..WIDTHS.len() + MOST_WAYS).flat_map(|turn| (0..=turn).map(move |rank| (turn, rank))) {
            let (Some(rounds), Some(&width)) = (searches.get_mut(rank), WIDTHS.get(turn - rank)) else { continue };
            rounds.summary.emulated_frames = emulated;
            if rounds.is_over() {
                break;
            }
            rounds.run(width.min(self.most_width()), true);
            emulated = rounds.summary.emulated_frames;
            if rounds.fastest.is_some() {
                (0..TIGHTENING_ROUNDS).for_each(|_| rounds.run((2 * width).min(self.most_width()), true));
                return rounds.fastest.take();
            }
        }
        None
    }

    /// Follows `take` until he has the golden hammer, and says how he got it. None if he never does.
    pub fn after_fetch(&self, take: &Take, ways: &[Fetch]) -> Option<(Control, Fetched)> {
        let (mut line, context) = self.start(&self.fetch_order(ways.first()?), None);
        let mut bombs = Vec::new();
        let end = loop {
            let left = line.ram().bombs_to_prize();
            match line.tick(*take.inputs.get(line.console.frames())?, &context) {
                Err(End::Reached(end)) => break end,
                ticked => ticked.ok()?,
            }
            if left > Some(0) && line.ram().bombs_to_prize() != left {
                let is_bomb = |cell: &_| self.problem.start.grid[*cell] == crate::level::Tile::Bomb;
                bombs.extend(line.cells_in_reach().find(is_bomb));
            }
        };
        let way = ways.iter().find(|way| way.bombs == bombs);
        let fetched = Fetched {
            bombs: bombs.iter().map(|cell| (cell.row(), cell.column())).collect(),
            other_swings: ways[0].other_swings,
            model_frames: way.map_or(end.console.clock() - self.control.game().attempt.frames, |way| way.frames),
            rest_verdict: Verdict::Unknown,
            rest_lower_bound: 0,
        };
        let steps = take.steps.iter().copied().filter(|timed| timed.frame < end.console.frames()).collect();
        Some((self.control.going_on(Steering::resumed(end.console.clone(), end.state(), steps)), fetched))
    }

    fn fetch_order(&self, way: &Fetch) -> Order {
        let model = self.problem.model;
        Order { model, hits: way.bombs.clone(), fetch: Some(Arc::new(FetchGoal::new(&model, way))) }
    }
}
