//! Where a run sets out from the user's own movie: its phases, its opening, and what is kept of it.

use std::ops::RangeInclusive;

use super::RunSettings;
use super::own_movie::{OwnMovie, idle_frames_to_cut};
use super::record::Record;
use crate::game::Attempt;
use crate::host::files::shown;
use crate::host::text::counted;
use crate::job::error::require;
use crate::job::movie_maker::MovieMaker;
use crate::job::opening::Opening;
use crate::job::{Event, Job, Result};
use crate::movie::{Buttons, Origin, Subtitle};
use crate::replay::subtitles;

/// No power-on offset drops more frames than this from an opening.
const LEAST_OPENING: usize = 9;

/// What is kept of the user's movie.
pub struct Kept {
    pub movie: OwnMovie,
    /// As the movie played before anything was changed.
    pub attempts: Vec<Attempt>,
    /// His own subtitles after the opening, each with the index of its record, from whose clock it counts.
    pub subtitles: Vec<(usize, isize, String)>,
}

impl Opening {
    /// The phases of a run that goes on from it, or redoes some, if the settings alone give `usual`.
    pub(super) fn phases(&self, settings: &RunSettings, usual: &RangeInclusive<u8>) -> Result<RangeInclusive<u8>> {
        let (name, replay) = (shown(&self.path), &self.played.replay);
        let number = |phase: u16| u8::try_from(phase).unwrap_or(u8::MAX);
        let first = self.coming_phase.or(replay.attempts.first().map(|attempt| attempt.phase));
        let first = first.map_or(*usual.start(), number);
        let attempts = replay.attempts_from(first.into());
        let in_turn =
            attempts.iter().zip(u16::from(first)..).take_while(|(it, phase)| it.cleared && it.phase == *phase);
        let cleared = in_turn.last().map_or(0, |(_, phase)| number(phase));
        require!(
            !settings.redo.is_empty()
                || attempts.iter().rev().skip(1).all(|it| it.cleared && number(it.phase) <= cleared),
            "{name}: the movie starts the game afresh, and a run is one game\nhint: `wreck solve --from` goes on from any movie"
        );
        let redone = replay.run.as_ref().map_or(0, |run| number(*run.end())).max(cleared);
        let redone =
            settings.redo.iter().copied().max().map(|latest| latest.max(redone).min(cleared.max(*usual.end())));
        let last = settings.phases.as_ref().map(|phases| *phases.end()).or(redone).unwrap_or(cleared.max(*usual.end()));
        require!(
            last >= first.max(cleared),
            "{name}: the movie gets to phase {}, and the run is to end with {last}",
            first.max(cleared)
        );
        Ok(first..=last)
    }
}

impl Kept {
    /// Takes all that follows the last reset out of the maker's opening.
    pub fn take(
        job: &Job,
        opening: &Opening,
        maker: &mut MovieMaker,
        settings: &RunSettings,
        phases: &RangeInclusive<u8>,
    ) -> Self {
        let movie = &mut maker.recorder.opening;
        let first = movie
            .frames
            .iter()
            .rposition(|frame| frame.switch.is_some())
            .map_or(0, |reset| reset + 1)
            .max(if movie.origin() == Origin::PowerOn { LEAST_OPENING } else { 0 });
        movie.frames.resize(movie.frames.len().max(first), Buttons::NONE.into());
        let mut inputs: Vec<_> = movie.frames.drain(first..).map(|frame| frame.buttons).collect();
        let later = movie.subtitles.extract_if(.., |subtitle| subtitle.frame >= first);
        let later: Vec<_> = later.map(|subtitle| Subtitle::new(subtitle.frame - first, subtitle.text)).collect();
        let start = maker.game(maker.first_timing());
        for &phase in settings.redo.iter().filter(|phase| phases.contains(phase)) {
            if let Some(cut) = idle_frames_to_cut(&start, &inputs, phases.clone(), phase, &job.stop) {
                let idle = counted(inputs.drain(cut).len(), "idle frame");
                job.emit(Event::Note(&format!(
                    "Phase {phase}: without {idle}, more of the movie is in step or sooner."
                )));
            }
        }
        let movie = OwnMovie::read(&start, &inputs, &later, phases.clone());
        let is_ours = |subtitle: &Subtitle| {
            let is_marker = |phase: u8| subtitle.text == subtitles::marker(phase.into(), settings.name(phase.into()));
            let is_name = |phase: u8| subtitle.text == settings.name(phase.into());
            subtitles::steps(subtitle).is_some() || phases.clone().any(|phase| is_marker(phase) || is_name(phase))
        };
        let subtitles = later.into_iter().filter(|it| !is_ours(it)).map(|it| anchored(&movie.records, it)).collect();
        Self { movie, attempts: opening.played.replay.attempts.clone(), subtitles }
    }
}

/// A subtitle stays with the play of its phase, wherever that moves.
fn anchored(records: &[Record], Subtitle { mut frame, text, .. }: Subtitle) -> (usize, isize, String) {
    for (index, record) in records.iter().enumerate() {
        let length = record.inputs().count();
        if frame < length || index + 1 == records.len() {
            return (index, frame.cast_signed() - record.lead_in.0.len().cast_signed(), text);
        }
        frame -= length;
    }
    (usize::MAX, frame.cast_signed(), text)
}
