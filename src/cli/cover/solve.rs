//! `wreck cover solve`

use std::path::PathBuf;
use std::time::Duration;

use console::style;
use itertools::Itertools;

use super::inputs::BoardArgs;
use crate::anytime::Verdict;
use crate::cli::Answer;
use crate::cli::arguments::{choice, parse_seconds};
use crate::cli::terminal::{labelled, note, say, say_json};
use crate::cover::{Board, Decision, Method, Options, Range, Solution};
use crate::host::files;
use crate::host::text::counted;
use crate::job::Job;

/// A longer clearing is only printed as JSON.
const MOST_LISTED: usize = 200;

/// Find the fewest bombs that clear a board, and prove it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck cover solve boards/courtyard.txt --range 2 --picture courtyard.png
  wreck cover solve boards/courtyard.txt --range inf --bombs 12
  wreck cover solve boards/crossfire.txt --range 1 --method brute --json

Exit status: 0 a clearing (within --bombs, if given), 1 none found or none possible, 2 bad input.")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// How many cells each arm of a blast covers
    #[arg(long, value_name = "N|inf", allow_negative_numbers = true)]
    range: Range,
    /// How to search
    #[arg(long, value_parser = choice::<Method>(), ignore_case = true, default_value = "exact")]
    method: Method,
    /// Only decide whether this many bombs are enough: yes, no or unknown
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    bombs: Option<usize>,
    /// Stop searching after this long, with the best clearing so far
    #[arg(long, value_name = "SECONDS", default_value = "10", allow_negative_numbers = true, value_parser = parse_seconds)]
    time_limit: Duration,
    /// Draw the clearing: .svg or .png with numbered bombs, .gif animated; may be repeated
    #[arg(long, value_name = "FILE")]
    picture: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let board = args.board.load(job)?;
    args.picture.iter().try_for_each(|path| job.prepare_cover_picture(path, &board).map(drop))?;
    let options = Options { method: args.method, budget: args.bombs, ..Options::default() };
    let solution = job.solve_cover(&board, args.range, &options, args.time_limit);
    match &solution.reason {
        _ if args.json => say_json(&solution)?,
        None => say(summary(args, &board, &solution))?,
        Some(reason) => {
            say(labelled(&[("Verdict", format!("{}: {reason}", style(solution.verdict).red().bold()))]))?;
            note("hint: --reachable-only leaves such crates out");
        }
    }
    if let Some(bombs) = &solution.bombs {
        for path in &args.picture {
            job.draw_cover(path, &args.board.title(), &board, Some((bombs, args.range)))??;
            note(format_args!("Wrote {}", files::shown(path)));
        }
    }
    Ok(Answer::from(solution.answer.map_or(solution.bombs.is_some(), |answer| answer == Decision::Yes)))
}

fn summary(args: &Args, board: &Board, solution: &Solution) -> String {
    let crates = counted(board.crate_count(), "crate");
    let name = files::shown(&args.board.path);
    let mut lines =
        vec![("Board", format!("{name}: {} by {}, {crates}, range {}", board.rows(), board.columns(), args.range))];
    if let Some((greedy, count)) = solution.greedy.zip(solution.count) {
        lines.push(("Greedy", counted(greedy, "bomb")));
        if args.method != Method::Greedy {
            let saving = if count < greedy { format!(", {} fewer", greedy - count) } else { String::new() };
            lines.push(("Best", format!("{}{saving}", style(counted(count, "bomb")).bold())));
        }
    }
    let (verdict, seconds) = (solution.verdict, solution.seconds);
    let proof = match verdict {
        Verdict::Optimal => format!("{}, proved in {seconds:.2} s", style(verdict).green().bold()),
        _ => format!(
            "{} after {seconds:.2} s; the lower bound is {}",
            style(verdict).yellow().bold(),
            solution.lower_bound.unwrap_or(0)
        ),
    };
    lines.push(("Verdict", proof));
    if let Some((budget, answer)) = solution.budget.zip(solution.answer) {
        lines.push(("Answer", format!("within {}: {}", counted(budget, "bomb"), style(answer).bold())));
    }
    match solution.bombs.as_deref().filter(|bombs| bombs.len() <= args.bombs.unwrap_or(usize::MAX)) {
        None | Some([]) => {}
        Some(bombs) if bombs.len() > MOST_LISTED => {
            lines.push(("Bombs", "too many to list; --json prints them".into()));
        }
        Some(bombs) => lines.push(("Bombs", bombs.chunks(8).map(|row| row.iter().join(" ")).join("\n"))),
    }
    labelled(&lines)
}
