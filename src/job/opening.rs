//! A movie that is played first, for play to go on from.

use std::path::PathBuf;

use crate::game::{Attempt, Game, Observer, Ram, Stage, ending};
use crate::host::files::shown;
use crate::job::movie_maker::Emulators;
use crate::job::{Job, MovieFile, Replayed, Result};
use crate::level::Level;
use crate::movie::{Buttons, Format, Frame, Movie, Origin};
use crate::play::Entry;
use crate::replay::{Playback, RUN_ON_FRAMES, Replay};

/// A movie, played to its end.
pub struct Opening {
    pub path: PathBuf,
    /// In step with the hardware. If it clears a phase only after its end, it has the idle frames up to the last before that.
    pub movie: Movie,
    /// Otherwise it is a savestate alone.
    pub has_frames: bool,
    pub played: Replayed,
    /// The levels that it carries for the practice cartridge.
    pub levels: Option<Vec<Level>>,
    /// The state that it reached, in words.
    pub summary: String,
    /// The first phase with something to play, where its savestate is past one or between two.
    pub coming_phase: Option<u16>,
}

impl Opening {
    pub fn new(file: MovieFile, mut played: Replayed, emulators: &Emulators) -> Self {
        let start = file.game(&emulators.cores, played.timing);
        let after_start = is_as_good_as_over(start.clone()).then_some(start.attempt.phase + 1);
        let mut playback = Playback::new(start, &file.movie, played.first_line()).play_while(|_, _| true);
        let Replay { attempts, run_on, .. } = playback.result();
        played.replay.attempts = attempts;
        playback.game.hold(Buttons::NONE, run_on);
        let (MovieFile { path, mut movie, label, .. }, attempts) = (file, &played.replay.attempts);
        let (game, has_frames) = (&playback.game, !movie.frames.is_empty());
        let entered = || Some(Entry::new(game.clone(), None).ok()?.control().game().attempt.phase);
        let coming_phase = if attempts.is_empty() && game.stage != Stage::Outside { entered() } else { after_start };
        movie.frames.extend(std::iter::repeat_n(Frame::default(), run_on.saturating_sub(1)));
        let ends = if has_frames || run_on > 0 { "which ends" } else { "saved" };
        let mut lines = vec![format!("{}, {ends} {}", shown(&path), situation(game, game.ram()))];
        lines.extend(attempts.iter().filter(|_| has_frames).map(Attempt::to_string));
        if let Some(attempt) = attempts.last().filter(|attempt| !attempt.cleared && game.stage != Stage::Outside) {
            lines.extend(has_frames.then(|| "The emulated times include those frames, and the model's do not.".into()));
            lines.extend(attempt.is_partial.then(|| "Times count from the savestate, which has no clock.".into()));
        }
        if !played.other_offsets.is_empty() {
            lines.push(format!(
                "Played at offset {:+}: the movie states none, and no other got further.",
                played.offset
            ));
            lines.extend(
                played.other_offsets.iter().map(|(offset, other)| format!("At {offset:+}: {}", ending(other.last()))),
            );
        }
        let (movie, levels) = (movie.shifted(-played.offset), label.practice.map(|practice| practice.levels));
        Self { path, movie, has_frames, played, levels, summary: lines.join("\n"), coming_phase }
    }

    pub fn of_user(job: &Job, file: MovieFile, emulators: &Emulators) -> Result<Self> {
        let name = shown(&file.path);
        for loss in file.movie.losses() {
            job.warn(format_args!("{name}: {loss}"));
        }
        file.check_offset(emulators.offset)?;
        let is_from_fceux = file.movie.format == Format::Fm2 && file.label.offset.is_none();
        let offset = emulators.offset.or(emulators.fceux.measured).filter(|_| is_from_fceux);
        let played = job.play_movie(&file, offset, &emulators.cores, false)?;
        let opening = Self::new(file, played, emulators);
        let sign = match opening.played.replay.attempts.as_slice() {
            _ if opening.movie.origin() == Origin::Savestate => return Ok(opening),
            [] => "starts no phase",
            attempts if attempts.iter().any(|attempt| attempt.lives_lost > 0) => "loses a life",
            _ => return Ok(opening),
        };
        job.warn(format_args!("{name} {sign} here. If it does not in your emulator, it is out of step: try --offset."));
        Ok(opening)
    }
}

/// Whether a savestate's phase is under way, but needs no further hit.
fn is_as_good_as_over(mut start: Game) -> bool {
    start.attempt.is_partial
        && (start.until(Buttons::NONE, RUN_ON_FRAMES, |game| game.attempt.cleared).is_some()
            || start.attempt.targets_left == 0)
}

/// Where the game is, as in "in the intro of phase 1, with the plain hammer".
pub fn situation(game: &Observer, ram: Ram) -> String {
    let phase = game.attempt.phase;
    let place = match game.stage {
        Stage::Intro => format!("in the intro of phase {phase}"),
        Stage::Playing => format!("in phase {phase} at {}", game.place.nearest_cell()),
        Stage::Dying => format!("with a life lost in phase {phase}"),
        Stage::Cleared if !game.attempt.cleared => "between two phases".into(),
        Stage::Cleared => format!("with phase {phase} cleared"),
        Stage::Outside => return "outside any phase".into(),
    };
    let hammer = if ram.has_golden_hammer() { "golden" } else { "plain" };
    format!(
        "{place}, with the {hammer} hammer{}",
        ram.lives().map_or_else(String::new, |lives| format!(" (lives: {lives})"))
    )
}
