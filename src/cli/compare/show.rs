//! A comparison as text: each phase, and then the whole.

use console::style;
use itertools::Itertools;

use crate::cli::phrases::in_lines;
use crate::cli::terminal::{labelled, or_dash, table};
use crate::host::files::shown;
use crate::job::{Compared, ComparedPhase, FetchLesson, Habit, MovieFile, Overview};
use crate::seconds;

/// The losses that are listed for each phase. JSON and the report have all.
const MOST_LOSSES: usize = 5;

pub fn movies(movies: &[(&MovieFile, &Compared)]) -> String {
    let phases = movies.iter().flat_map(|&(file, compared)| {
        let name = if movies.len() > 1 { format!("{}: ", shown(&file.path)) } else { String::new() };
        compared.phases.iter().map(move |phase| (name.clone(), phase))
    });
    let (names, phases): (Vec<_>, Vec<_>) = phases.unzip();
    let mut parts: Vec<String> = names.iter().zip(&phases).map(|(name, it)| phase(name, it)).collect();
    if phases.len() > 1 {
        let overview = Overview(phases);
        parts.push(sums(&names, &overview));
        parts.extend(habits("Recurring", &overview.recurring()));
        parts.extend(habits("Practise first", &overview.to_practise()));
    }
    let replays =
        movies.iter().map(|(_, it)| format!("from {}, {}", it.replayed.replay.origin, it.replayed.emulators()));
    let mut facts = vec![
        ("Cartridge", movies.iter().map(|(file, _)| file.rom.description()).unique().join("\n")),
        ("Replayed", replays.unique().join("\n")),
    ];
    facts.extend(movies[0].1.report.iter().map(|page| ("Report", shown(&page.path))));
    parts.push(labelled(&facts));
    parts.join("\n\n")
}

fn phase(movie: &str, phase: &ComparedPhase) -> String {
    let mut times = vec![["", "Frames", "Seconds"].map(String::from).to_vec()];
    times.extend(phase.figures().map(|(name, frames)| {
        vec![name.into(), or_dash(frames), or_dash(frames.map(|frames| format!("{:.2}", seconds(frames))))]
    }));
    let mut losses = vec![["Lost", "Movie frames", "On the way to", "Why"].map(String::from).to_vec()];
    losses.extend(phase.losses().iter().take(MOST_LOSSES).map(|loss| {
        vec![loss.lost.to_string(), format!("{}-{}", loss.from_frame, loss.to_frame), loss.goal(), loss.why.clone()]
    }));
    let order = phase.order.iter().map(|cell| format!("({},{})", cell.row(), cell.column())).join(", ");
    let facts = [
        ("Your order", in_lines(&order)),
        ("To learn", in_lines(&phase.lesson.words())),
        ("Count", phase.lesson.fetch.iter().map(FetchLesson::count_in_words).collect()),
        ("Verdict", phase.verdict()),
        ("Notes", phase.notes().join("\n")),
    ];
    let facts: Vec<_> = facts.into_iter().filter(|(_, text)| !text.is_empty()).collect();
    let parts = [
        Some(style(format!("{movie}{}", phase.attempt)).bold().to_string()),
        Some(table(&times, &[0])),
        (losses.len() > 1).then(|| table(&losses, &[2, 3])),
        Some(labelled(&facts)),
    ];
    parts.into_iter().flatten().join("\n\n")
}

/// A row for each phase, and the sum of those that are cleared.
fn sums(movies: &[String], overview: &Overview) -> String {
    let row = |label: String, figures: &[(&str, Option<u32>)]| {
        [label].into_iter().chain(figures.iter().map(|figure| or_dash(figure.1))).collect()
    };
    let sums = overview.figures();
    let mut rows = vec![["Phase"].into_iter().chain(sums.iter().map(|sum| sum.0)).map(String::from).collect()];
    rows.extend(movies.iter().zip(&overview.0).map(|(movie, phase)| {
        let outcome = if phase.attempt.cleared { "" } else { ", not cleared" };
        row(format!("{movie}{}{outcome}", phase.attempt.phase), &phase.figures())
    }));
    rows.push(row("All cleared".into(), &sums));
    table(&rows, &[0])
}

fn habits(heading: &str, habits: &[Habit]) -> Option<String> {
    let mut rows = vec![[heading, "Frames", "Why"].map(String::from).to_vec()];
    rows.extend(habits.iter().take(MOST_LOSSES).map(|habit| {
        let why = [habit.loss.why.clone()].into_iter().chain(habit.how_often()).join(", ");
        vec![habit.place(), habit.frames.to_string(), why]
    }));
    (rows.len() > 1).then(|| table(&rows, &[0, 2]))
}
