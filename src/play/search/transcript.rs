//! From the buttons that a search found back to steps, for people to read.

use super::context::Context;
use super::line::Line;
use crate::level::Cell;
use crate::movie::Buttons;
use crate::play::outcome::TimedStep;
use crate::rules::{Step, is_supported};

/// What a run did, as near as the tile model's steps can say it.
#[derive(Default)]
pub struct Transcript {
    pub steps: Vec<TimedStep>,
    pub hits: Vec<Cell>,
}

/// Plays `inputs`, which count from where the console's log begins, from where `line` stands.
pub fn transcribe(mut line: Line, inputs: &[Buttons], context: &Context) -> Transcript {
    let (mut transcript, mut place) = (Transcript::default(), line.place.nearest_cell());
    // Where the last step was over the air, and it is yet to be seen whether he falls.
    let mut over_air = None;
    while let Some(&buttons) = inputs.get(line.console.frames()) {
        let (frame, struck, was_falling) = (line.console.frames(), line.struck, line.is_falling);
        let grid = line.node.grid().clone();
        if line.tick(buttons, context).is_err() {
            break;
        }
        let hit = line.struck.filter(|_| struck.is_none() || line.swing_age() == 0);
        // A hit from the next tile's edge is a step there, and he has not left until it is out of reach.
        let last_hit = hit.or(transcript.hits.last().copied()).filter(|_| !line.is_falling);
        let cell = line.cells_in_reach().find(|&near| Some(near) == last_hit).unwrap_or(line.place.nearest_cell());
        let steps = &mut transcript.steps;
        if line.is_falling && !was_falling && over_air.take().is_none() && is_supported(&grid, place) {
            steps.extend(
                steps
                    .last()
                    .is_some_and(|last| last.step == Step::Swing)
                    .then_some(TimedStep { step: Step::Knock, frame }),
            );
        }
        if cell.column() != place.column() && !line.is_falling {
            if let Some(index) = over_air {
                let taken: &mut TimedStep = &mut steps[index];
                taken.step = if taken.step == Step::Left { Step::AirLeft } else { Step::AirRight };
            }
            over_air = (!is_supported(&grid, cell)).then_some(steps.len());
            steps.push(TimedStep {
                step: if cell.column() == place.left().column() { Step::Left } else { Step::Right },
                frame,
            });
        }
        if cell.row() != place.row() && !line.is_falling && !was_falling {
            over_air = None;
            steps.push(TimedStep { step: if cell.row() < place.row() { Step::Up } else { Step::Down }, frame });
        }
        place = cell;
        if let Some(hit) = hit {
            steps.push(TimedStep { step: Step::Swing, frame: frame - usize::from(line.swing_age()) });
            transcript.hits.push(hit);
        }
    }
    // A swing begins before the hit shows it.
    for index in (1..transcript.steps.len()).rev() {
        transcript.steps[index - 1].frame = transcript.steps[index - 1].frame.min(transcript.steps[index].frame);
    }
    transcript
}
