//! A route's steps as subtitles.

use crate::movie::Subtitle;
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
