//! A phase cut where a runner would split.

use crate::game::{Game, Milestone};
use crate::host::text::counted;
use crate::movie::Buttons;

/// The name of each stretch of targets on one row in the last phase that `inputs` clear, and the clock at its end. A player cannot
/// split at every wall.
pub fn stretches(mut game: Game, inputs: &[Buttons]) -> Vec<(String, u32)> {
    let (mut broken, mut left, mut last) = (Vec::new(), game.attempt.targets_left, Vec::new());
    for &buttons in inputs {
        game.play(buttons);
        if matches!(game.events.milestone, Some(Milestone::PhaseBegan | Milestone::LifeBegan))
            || game.attempt.frames == 0
        {
            (broken, left) = (Vec::new(), game.attempt.targets_left);
        }
        // A tile that is still changing may turn out to be a wall with hits left.
        broken.resize(
            left.saturating_sub(game.attempt.targets_left) as usize,
            (game.place.nearest_cell().row(), game.attempt.frames),
        );
        if game.events.milestone == Some(Milestone::Cleared) {
            let named = |stretch: &[(u8, u32)]| {
                let (row, frames) = stretch[stretch.len() - 1];
                (format!("Row {row}: {}", counted(stretch.len(), "target")), frames)
            };
            last = broken.chunk_by(|one, next| one.0 == next.0).map(named).collect();
            let name = last.pop().map_or("Clear".into(), |(name, _)| format!("{name}, and clear"));
            last.push((name, game.attempt.frames));
        }
    }
    last
}
