//! Taking steps from a snapshot in manners that may not work.

use crate::drive::manner::Manner;
use crate::drive::play::{Halt, Play, STEP_LIMIT};
use crate::rules::{Model, Step, Turn};

/// Takes `turns` in `manners`, each within `limit` frames. The phase may end on the way.
pub fn attempt(play: &Play, model: &Model, turns: &[Turn], manners: &[Manner], limit: usize) -> Result<Play, Halt> {
    let mut play = play.clone();
    for (turn, &manner) in turns.iter().zip(manners) {
        if play.ram().is_cleared() {
            break;
        }
        let hurries = manner.hasty && turn.step == Step::Swing && play.must_wait(model, turn);
        match play.take_within(model, turn.step, manner, limit) {
            Err(Halt::Cleared) => return Ok(play),
            result => result?,
        }
        // A swing ahead of a blast may stop that blast short, which would show only much later.
        if hurries && let Err(halt @ (Halt::MapDiffers | Halt::Stuck)) = play.clone().settle() {
            return Err(halt);
        }
    }
    Ok(play)
}

/// Takes each step in its manner, or without haste, or carefully. Failing that, it takes all of them carefully.
pub fn first_that_works(play: &Play, model: &Model, turns: &[Turn], manners: &[Manner]) -> Result<Play, Halt> {
    let step_by_step = turns.chunks(1).zip(manners).try_fold(play.clone(), |play, (turn, &manner)| {
        let patient = play.must_wait(model, &turn[0]).then_some(Manner { hasty: false, ..manner });
        let mut result = attempt(&play, model, turn, &[manner], STEP_LIMIT);
        for fallback in patient.into_iter().chain([Manner::default()]) {
            if result.as_ref().is_err_and(|&halt| halt != Halt::LifeLost) {
                result = attempt(&play, model, turn, &[fallback], STEP_LIMIT);
            }
        }
        result
    });
    match step_by_step {
        Err(halt) if halt != Halt::LifeLost && turns.len() > 1 => {
            attempt(play, model, turns, &vec![Manner::default(); turns.len()], STEP_LIMIT)
        }
        result => result,
    }
}
