//! Where a player's movies lose time.

use std::time::Duration;

use serde::Deserialize;
use tsify::Tsify;
use wreck::Stop;
use wreck::job::{CompareSettings, Loss};

use crate::Result;
use crate::catalogue::tricks;
use crate::files::{NamedFile, Shelf};
use crate::outcome::{Outcome, Table};

/// The losses of a single phase that are listed above the report, which has all.
const MOST_LOSSES: usize = 5;

#[derive(Deserialize, Tsify)]
pub struct Compare {
    movies: Vec<NamedFile>,
    forbid: Vec<String>,
    effort: f64,
    force: bool,
}

pub fn compare(shelf: &Shelf, request: &Compare) -> Result<Outcome> {
    let rom = shelf.rom()?;
    let files = request.movies.iter().map(|file| shelf.movie(file, rom.as_ref(), request.force));
    let files = files.collect::<Result<Vec<_>>>()?;
    let mut settings = CompareSettings::default();
    (settings.forbid, settings.report) = (tricks(&request.forbid)?, true);
    settings.effort = Duration::try_from_secs_f64(request.effort)?;
    let all = shelf.job(None, Stop::default()).compare_all(&files, &settings)?;

    let phases: Vec<_> = all.iter().flat_map(|compared| &compared.phases).collect();
    let cleared = phases.iter().filter(|phase| phase.attempt.cleared).count();
    let heading = match phases[..] {
        [] => "The movie starts no phase".into(),
        [only] => only.attempt.to_string(),
        _ => format!("{cleared} of {} phases cleared", phases.len()),
    };
    let mut outcome = Outcome::new(heading, cleared > 0 && cleared == phases.len(), &files[0].rom);
    outcome.fact("Replayed", format!("from {}, {}", all[0].replayed.replay.origin, all[0].replayed.emulators()));
    if let [only] = phases[..] {
        for (name, frames) in only.figures().into_iter().filter_map(|(name, frames)| Some((name, frames?))) {
            outcome.fact(name, format!("{frames} frames"));
        }
        let row = |loss: &Loss| [loss.lost.to_string(), loss.goal(), loss.why.clone()];
        let losses = only.losses().iter().take(MOST_LOSSES).map(row);
        outcome.tables.push(Table::new("Where you lost time", ["Frames", "On the way to", "Why"], losses));
    }
    all[0].report.iter().for_each(|page| outcome.show_page(page));
    if let [file] = &request.movies[..] {
        outcome.offer(file.clone(), "The movie that was compared.");
    }
    Ok(outcome)
}
