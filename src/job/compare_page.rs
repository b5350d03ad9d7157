//! What the page of a comparison shows of one phase.

use super::ComparedPhase;
use crate::coach::{Life, Trace};
use crate::host::text::counted;
use crate::picture::report::{LegRow, PhaseSection, Track};

use crate::picture::views;

impl ComparedPhase {
    /// What is proved of the best route, as a sentence.
    #[must_use]
    pub fn verdict(&self) -> String {
        views::verdict(&self.problem.model.in_words(), &self.solution)
    }
}

pub fn section(phase: &ComparedPhase, lives: &[Life]) -> PhaseSection {
    let chosen = phase.chosen;
    let frames = |count: Option<u32>| count.map(|count| counted(count, "frame"));
    let figures = [
        ("Your run", frames(Some(phase.attempt.frames))),
        ("Your order, played well", frames(phase.same_order_frames())),
        ("Best found", frames(phase.best_frames())),
        ("Lost on the route", frames(phase.route_loss())),
        ("Lost in execution", frames(Some(phase.execution_loss()))),
    ];
    let legs = phase.legs.iter().map(|leg| LegRow {
        cell: leg.cell,
        goal: leg.goal(),
        clock: leg.from_clock..leg.to_clock,
        movie_frames: leg.from_frame..leg.to_frame,
        behind: f64::from(leg.lost) - f64::from(leg.gained),
        why: leg.why.clone(),
    });
    let start = lives[..chosen].iter().map(|life| life.trace.moments.len()).sum();
    PhaseSection {
        attempt: phase.attempt,
        figures: figures.into_iter().filter_map(|(name, figure)| Some((name, figure?))).collect(),
        notes: phase.notes(),
        legs: legs.collect(),
        own: track(&lives[chosen].trace, start),
        best: phase.best.as_ref().map(|trace| track(trace, 0)),
        problem: phase.problem.clone(),
        route: phase.solution.best.as_ref().map(|best| best.route.clone()),
        verdict: phase.verdict(),
    }
}

fn track(trace: &Trace, start: usize) -> Track {
    let (places, targets) = trace.moments.iter().map(|moment| (moment.place, moment.targets)).unzip();
    Track { start, places, targets }
}
