//! A movie that is played first, for the phase to go on from.

use std::path::PathBuf;

use super::{Solved, Solver};
use crate::console::Console;
use crate::game::ram::Ram;
use crate::host::files::shown;
use crate::job::recorder::TAIL_FRAMES;
use crate::job::{Error, Job, MovieFile, Result, RomFile};
use crate::level::Level;
use crate::movie::{Buttons, Movie};
use crate::replay::{Attempt, Playback, ending};

/// A movie, played to its end.
pub struct Opening {
    pub path: PathBuf,
    /// In step with the console here.
    pub movie: Movie,
    /// The offset at which it was played, which is that of its own emulator.
    pub offset: i8,
    /// The reference core, at its end.
    pub console: Box<dyn Console>,
    pub attempts: Vec<Attempt>,
    /// The levels that it carries for the practice cartridge.
    pub levels: Option<Vec<Level>>,
    /// The state that it reached, in words.
    pub summary: String,
}

impl Solver<'_> {
    /// Makes a run the opening of the next [`solve`](Self::solve), whose movies then hold both phases. The console goes on
    /// from where that run left it.
    ///
    /// # Errors
    ///
    /// If no movie clears that level.
    pub fn go_on_from(&mut self, solved: &Solved) -> Result<()> {
        let cleared = solved.movies.as_ref().and_then(|movies| Some((movies, movies.fastest().console.clone()?)));
        let (movies, mut console) = cleared.ok_or_else(|| Error::Invalid("there is no run to go on from".into()))?;
        let (played, rom) = (movies.fastest(), RomFile { rom: movies.rom.clone(), path: movies.rom_path.clone() });
        (0..TAIL_FRAMES).for_each(|_| console.run_frame(Buttons::NONE));
        // What there is to say about this movie has been said.
        let file = Job::default().open_movie(&played.fm2.path, &played.fm2.contents, Some(&rom), true)?;
        self.opening = Some(Opening::new(file, played.replayed.offset, console, &played.replayed.replay.attempts));
        (self.rom, self.settings.phase) = (Some(rom.rom), None);
        Ok(())
    }
}

impl Opening {
    fn new(file: MovieFile, offset: i8, console: Box<dyn Console>, attempts: &[Attempt]) -> Self {
        let MovieFile { path, movie, label, .. } = file;
        let mut lines = vec![format!("{}, which ends {}", shown(&path), state(Ram(console.ram())))];
        lines.extend(attempts.iter().map(Attempt::to_string));
        if attempts.last().is_some_and(|attempt| !attempt.cleared) {
            lines.push("The emulated times include those frames, and the model's do not.".into());
        }
        let (movie, levels) = (movie.shifted(-offset), label.practice.map(|practice| practice.levels));
        Self { path, movie, offset, console, attempts: attempts.into(), levels, summary: lines.join("\n") }
    }

    /// Takes the first of `playbacks`, and tells of the others.
    pub fn of_user(job: &Job, file: MovieFile, playbacks: &[Playback<Box<dyn Console>>]) -> Self {
        for loss in file.movie.losses() {
            job.warn(format_args!("{}: {loss}", shown(&file.path)));
        }
        let (chosen, others) = (&playbacks[0], &playbacks[1..]);
        let mut opening = Self::new(file, chosen.offset, chosen.emulator.snapshot(), chosen.clock.attempts());
        if !others.is_empty() {
            let why = format!("Played at offset {:+}: the movie states none, and no other got further.", chosen.offset);
            let tried = others.iter().map(|other| format!("At {:+}: {}", other.offset, ending(other.clock.last())));
            opening.summary = [opening.summary, why].into_iter().chain(tried).collect::<Vec<_>>().join("\n");
        }
        let sign = match opening.attempts.as_slice() {
            [] => "starts no phase",
            attempts if attempts.iter().any(|attempt| attempt.lives_lost > 0) => "loses a life",
            _ => return opening,
        };
        let name = shown(&opening.path);
        job.warn(format_args!("{name} {sign} here. If it does not in your emulator, it is out of step: try --offset."));
        opening
    }
}

fn state(ram: Ram) -> String {
    let place = match ram.phase() {
        phase if ram.is_in_intro() => format!("in the intro of phase {phase}"),
        phase if ram.is_in_phase() => format!("in phase {phase} at {}", ram.player_cell()),
        phase if ram.is_cleared() => format!("with phase {phase} cleared"),
        _ if ram.is_bonus_stage() => "in a bonus stage".into(),
        _ => return "outside any phase".into(),
    };
    let hammer = if ram.has_golden_hammer() { "golden" } else { "plain" };
    format!("{place}, with the {hammer} hammer (lives: {})", ram.lives())
}
