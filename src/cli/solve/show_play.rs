//! How the routes played, for people.

use crate::cli::replayed::{about_offset, confirmations, suggest_doctor};
use crate::cli::terminal::{self, warn};
use crate::game::ending;
use crate::host::files::shown;
use crate::host::text::printable;
use crate::job::{DEPENDS_ON_RAM, Movies, Solved};

/// Labelled lines on the cartridge, the checks, the surprises and the files.
pub fn facts(solved: &Solved, movies: &Movies) -> Vec<(&'static str, String)> {
    let mut facts = vec![("Cartridge", movies.rom.description()), ("Replayed", replayed(movies))];
    let (solution, mut surprises) = (&solved.solution, Vec::new());
    let greedy = movies.greedy().zip(solution.greedy().map(|(_, route)| route));
    let best = solution.best.as_ref().map(|route| (("Best route", &movies.best), route));
    for ((name, played), planned) in greedy.into_iter().chain(best) {
        surprises.extend(played.differences.iter().map(|difference| format!("{name}, {difference}")));
        if played.failure.is_none() && !played.differences.is_empty() && played.route != planned.route {
            surprises.push(format!("{name}: the search found a way past that, as {}", played.route));
        }
    }
    if solution.best.is_none() {
        let (run, ending) = (movies.fastest(), ending(movies.fastest().replayed.replay.last()));
        facts.insert(0, ("In play", format!("{ending}, by a way that the model does not have:\n{}", run.route)));
    }
    let reordered = movies.tightened.iter().filter(|it| solution.best.is_some() && it.0.route != movies.best.route);
    facts.extend(reordered.map(|(tightened, _)| ("Tightened", tightened.route.to_string())));
    facts.extend((!surprises.is_empty()).then(|| ("Surprises", surprises.join("\n"))));
    facts.push(("Files", movies.paths.iter().map(|path| shown(path)).collect::<Vec<_>>().join("\n")));
    facts
}

fn replayed(movies: &Movies) -> String {
    let replayed = &movies.fastest().replayed;
    format!(
        "from the files: {}{}",
        confirmations(replayed, movies.fastest().bk2_replayed.as_ref()),
        about_offset(&movies.rom, replayed, movies.offset_source)
    )
}

/// Says on stderr what went wrong in play, whatever form the results take.
pub fn complain(solved: &Solved) {
    let Some(movies) = &solved.movies else { return };
    let level = printable(solved.file.level.name());
    if let Some((name, trouble)) = movies.greedy().and_then(|(name, played)| Some((name, played.trouble()?))) {
        warn(format_args!("{level}, {}: {trouble}", name.to_lowercase()));
    }
    if let Some(trouble) = movies.fastest().trouble() {
        terminal::error(format_args!("{level}, best route: {trouble}"));
        suggest_doctor(movies.rom.cartridge);
    } else if !movies.fastest().is_ram_independent {
        warn(format_args!("{level}: {DEPENDS_ON_RAM}"));
    }
}
