//! Fetching the golden hammer: the same search, with the hammer as its goal.

mod goal;
mod plan;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use goal::FetchGoal;
pub use plan::Fetch;

use super::Search;
use super::rounds::{Order, Rounds};
use crate::play::Control;
use crate::play::steer::Playthrough;

/// The beams that each way is tried with.
const WIDTHS: [usize; 6] = [16, 32, 48, 72, 128, 256];
/// So many more rounds look for a faster fetch, once there is one.
const TIGHTENING_ROUNDS: usize = 2;
/// The ways that are tried, the model's best first.
const MOST_WAYS: usize = 6;

impl Search<'_> {
    /// Plays one of `ways` until he has the golden hammer, and says which. The problem's hammer is the plain one.
    pub fn fetch<'a>(&self, ways: &'a [Fetch]) -> Option<(Control, &'a Fetch)> {
        let (model, mut emulated) = (self.problem.model, 0);
        let order =
            |way: &Fetch| Order { model, hits: way.bombs.clone(), fetch: Some(Arc::new(FetchGoal::new(&model, way))) };
        let mut searches: Vec<_> =
            ways.iter().take(MOST_WAYS).map(|way| (way, Rounds::new(self, vec![order(way)], None))).collect();
        // The better a way, the sooner it gets the wider beams.
        for (turn, rank) in (0..WIDTHS.len() + MOST_WAYS).flat_map(|turn| (0..=turn).map(move |rank| (turn, rank))) {
            let (Some((way, rounds)), Some(&width)) = (searches.get_mut(rank), WIDTHS.get(turn - rank)) else {
                continue;
            };
            rounds.summary.emulated_frames = emulated;
            if rounds.is_over() {
                break;
            }
            rounds.run(width.min(self.most_width()), true);
            emulated = rounds.summary.emulated_frames;
            if rounds.fastest.is_some() {
                (0..TIGHTENING_ROUNDS).for_each(|_| rounds.run((2 * width).min(self.most_width()), true));
                let (line, steps) = (rounds.leader()?, rounds.fastest.as_ref()?.steps.clone());
                let play = Playthrough::resumed(line.console.clone(), self.control.play.locator, line.state(), steps);
                return Some((self.control.going_on(play), *way));
            }
        }
        None
    }
}
