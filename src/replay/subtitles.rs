//! A route's steps and the start of each phase as subtitles.

use std::ops::Range;

use crate::game::{Game, Milestone};
use crate::movie::{Buttons, Subtitle};
use crate::play::TimedStep;
use crate::rules::Route;

/// A subtitle for each run of one step, such as `4/45 swing x3`. The steps' frames count from `first_frame`.
pub fn of_steps(steps: &[TimedStep], first_frame: usize) -> Vec<Subtitle> {
    let mut number = 1;
    let subtitle = |run: &[TimedStep]| {
        let repeats = if run.len() > 1 { format!(" x{}", run.len()) } else { String::new() };
        let text = format!("{number}/{} {}{repeats}", steps.len(), run[0].step.word());
        number += run.len();
        Subtitle::new(first_frame + run[0].frame, text)
    };
    steps.chunk_by(|one, next| one.step == next.step).map(subtitle).collect()
}

/// Its steps, if [`of_steps`] wrote it and not the movie's owner.
pub fn steps(subtitle: &Subtitle) -> Option<Route> {
    subtitle.text.parse().ok().filter(|route: &Route| subtitle.text.contains('/') && !route.steps().is_empty())
}

/// The text that marks the start of a phase.
pub fn marker(phase: u16, name: &str) -> String {
    let number = format!("Phase {phase}");
    if name.trim().is_empty() || name == number { number } else { format!("{number}: {name:.200}") }
}

/// A [`marker`] in the first frame of each intro that `inputs` lead to from `game`.
pub fn markers(mut game: Game, inputs: &[Buttons], name: impl Fn(u16) -> String) -> Vec<Subtitle> {
    let marker = |(frame, &buttons): (usize, &Buttons)| {
        game.play(buttons);
        let phase = game.attempt.phase;
        (game.events.milestone == Some(Milestone::PhaseBegan))
            .then(|| Subtitle::new(frame, marker(phase, &name(phase))))
    };
    inputs.iter().enumerate().filter_map(marker).collect()
}

/// The steps of those that [`of_steps`] wrote for these frames, counted from the first of them.
pub fn timed_steps(subtitles: &[Subtitle], frames: Range<usize>) -> Vec<TimedStep> {
    let timed = |subtitle: &Subtitle| {
        let frame = subtitle.frame.checked_sub(frames.start).filter(|_| subtitle.frame < frames.end)?;
        Some(steps(subtitle)?.0.into_iter().map(move |step| TimedStep { step, frame }))
    };
    subtitles.iter().filter_map(timed).flatten().collect()
}
