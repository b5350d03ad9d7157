//! The short way from a route to its movie.

use crate::job::{Job, LevelFile, SolveSettings};
use crate::level::Level;
use crate::rules::{Route, RouteError};

/// A route played on the practice cartridge, as movie files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// The movie for FCEUX.
    pub fm2: String,
    /// The same movie for `BizHawk`.
    pub bk2: Vec<u8>,
    /// The practice cartridge with the level in it, as a `.nes` file. The movies play on this.
    pub cartridge: Vec<u8>,
    /// The time in frames, as a replay of `fm2` on a fresh emulator measured it. It is no time on the real game.
    pub frames: u32,
}

/// Why a route could not be recorded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The route does not clear the level under its rules.
    #[error(transparent)]
    Route(#[from] RouteError),
    /// The route could not be played on the cartridge; the text names the step.
    #[error("the practice cartridge did not play the route: {0}")]
    NotPlayed(String),
}

/// Plays a route on the practice cartridge, with no enemies, and returns its movie.
///
/// It emulates the run to find the buttons and again to confirm the files. [`Job::solve`] does this and more.
///
/// # Errors
///
/// If the route is illegal or leaves a target standing, or the cartridge does not play it.
pub fn record(level: &Level, route: &Route) -> Result<Recording, RecordError> {
    crate::check(level, route)?;
    let not_played = |cause: &str| RecordError::NotPlayed(cause.into());
    let settings = SolveSettings { route: Some(route.clone()), ..SolveSettings::default() };
    let solved = Job::default()
        .solve(LevelFile::named("practice", level.clone()), settings)
        .map_err(|error| not_played(&error.to_string()))?;
    let movies = solved.movies.ok_or_else(|| not_played("no movie was made"))?;
    let played = movies.best;
    let cause = played.failure.as_ref().map_or("a replay of the movie does not clear the level", |failure| &failure.0);
    let frames = played.frames().ok_or_else(|| not_played(cause))?;
    let fm2 = String::from_utf8_lossy(&played.fm2.contents).into();
    Ok(Recording { fm2, bk2: played.bk2.contents, cartridge: movies.rom.image().into(), frames })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Rules;
    use crate::level::random::from_bottom_rows;
    use crate::movie::Movie;
    use crate::replay::{Label, Playback};

    #[test]
    fn a_recording_holds_all_that_it_takes_to_replay_it() {
        let level = from_bottom_rows(Rules::Golden, &["M_3_________"]);
        let recording = record(&level, &"RRS".parse().unwrap()).unwrap();
        let movie = Movie::parse(&recording.bk2).unwrap();
        let label = Label::read(&movie).unwrap().practice.unwrap();
        let rom = label.rom();
        assert!(label.options.golden && rom.image() == recording.cartridge);
        let replay = Playback::on_reference(&rom, &movie, 0).finish();
        assert_eq!((replay.is_cleared(), replay.frames(), replay.run_on), (true, recording.frames, 0));
        let shown: Vec<_> = movie.subtitles.iter().map(|subtitle| subtitle.text.as_str()).collect();
        assert_eq!(shown, ["1/3 right x2", "3/3 swing"]);
    }

    #[test]
    fn a_route_that_does_not_clear_is_not_recorded() {
        let level = from_bottom_rows(Rules::Full, &["M_3_________"]);
        let error = record(&level, &"RRS".parse().unwrap()).unwrap_err();
        assert!(matches!(error, RecordError::Route(RouteError::Unfinished { .. })));
    }
}
