//! `wreck book`

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::Answer;
use super::arguments::{PhasesArgs, ThreadsArg, parse_seconds};
use super::terminal::{labelled, note, or_dash, say, say_json, table};
use crate::game::stopwatch;
use crate::host::files::shown;
use crate::host::text::printable;
use crate::job::{Book, BookSettings, Job, Lesson};

/// Make a route book: one page that teaches a route for each phase, for a phone or for paper
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck book                                  the built-in levels
  wreck book my-levels --forbid air-walk
  wreck book --rom game.nes --phases 1-12
  wreck book --rom game.nes --phases 40-50 --hammer golden")]
pub struct Args {
    #[command(flatten)]
    phases: PhasesArgs,
    /// About the time spent on each phase's route; the same on any machine gives the same book
    #[arg(long, value_name = "SECONDS", default_value = "1", allow_negative_numbers = true, value_parser = parse_seconds)]
    effort: Duration,
    /// The folder for the page
    #[arg(long, value_name = "DIR", default_value = "wreck-out")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsArg,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let (levels, rom) = args.phases.read(job)?;
    let book = job.book(BookSettings {
        levels,
        rom,
        phases: args.phases.phases.clone(),
        hammer: args.phases.hammer,
        forbid: args.phases.forbid.tricks(),
        effort: args.effort,
        threads: args.threads.count(),
        out: Some(args.out.clone()),
    })?;
    if args.json { say_json(&to_json(&book)) } else { say(show(&book)) }?;
    for (_, lesson) in book.lessons.iter().filter(|(_, lesson)| lesson.frames.is_none()) {
        note(format_args!("Phase {}: {}", lesson.phase, lesson.notes.join(" ")));
    }
    Ok(book.lessons.iter().all(|(_, lesson)| lesson.frames.is_some()).into())
}

pub fn lesson_json(lesson: &Lesson) -> Value {
    json!({
        "phase": lesson.phase, "hammer": lesson.hammer, "words": lesson.words(), "frames": lesson.frames,
        "played": lesson.is_played, "fetch": lesson.fetch, "route": lesson.route, "proof": lesson.proof,
        "savings": lesson.savings, "notes": lesson.notes,
    })
}

fn to_json(book: &Book) -> Value {
    let phase = |(name, lesson): &(String, Lesson)| {
        let mut phase = lesson_json(lesson);
        phase["level"] = json!(name);
        phase
    };
    let phases: Value = book.lessons.iter().map(phase).collect();
    json!({ "page": book.page.path.to_string_lossy(), "cartridge": book.rom.cartridge.name(), "phases": phases })
}

fn show(book: &Book) -> String {
    let mut rows = vec![["Phase", "Level", "Hammer", "Aim for", "Frames", "Tile route"].map(String::from).to_vec()];
    rows.extend(book.lessons.iter().map(|(name, lesson)| {
        vec![
            lesson.phase.to_string(),
            format!("{:.30}", printable(name)),
            lesson
                .fetch
                .as_ref()
                .map_or(lesson.hammer.to_string(), |fetch| format!("fetched by swing {}", fetch.swings)),
            or_dash(lesson.frames.map(|frames| stopwatch(frames as usize))),
            or_dash(lesson.frames),
            lesson.proof.clone(),
        ]
    }));
    let facts = [("Cartridge", book.rom.description()), ("Book", shown(&book.page.path))];
    format!("{}\n\n{}", table(&rows, &[1, 2, 5]), labelled(&facts))
}
