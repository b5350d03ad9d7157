//! `wreck check`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;

use super::Answer;
use super::arguments::{ForbidArg, RulesArg};
use super::terminal::{note, say, say_json};
use crate::host::files;
use crate::job::Job;
use crate::rules::Problem;
use crate::{Limit, RouteError};

/// Price a route, or name its first illegal step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck check level01.ron RRUSSS
  wreck check my-level.ron - --rules golden --json < route.txt")]
pub struct Args {
    /// A level file, a built-in level's name, or - for standard input
    level: PathBuf,
    /// The route: L R walk, U D climb, S swing, K ride a blast, l r air-walk, Z C H E under game rules, with counts such as R3; or - for standard input
    steps: String,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    forbid: ForbidArg,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(job: &Job, args: &Args) -> anyhow::Result<Answer> {
    let steps_piped = files::is_standard_input(Path::new(&args.steps));
    ensure!(!(steps_piped && files::is_standard_input(&args.level)), "only one of LEVEL and STEPS can be -");
    let level = args.rules.read_level(job, &args.level)?.level.forbidding(args.forbid.tricks());
    let route = if steps_piped {
        job.read_text(Path::new("-"), Limit::ROUTE, str::parse)?
    } else {
        args.steps.parse().context("STEPS")?
    };
    let (rules, hammer, in_words) = (level.rules(), level.hammer(), level.rules_in_words());
    let checked = crate::check(&level, &route);
    match (&checked, args.json) {
        (Ok(priced), true) => say_json(&json!({
            "level": level.name(), "rules": rules, "hammer": hammer, "cleared": true, "frames": priced.frames,
            "move_frames": priced.move_frames, "swing_frames": priced.swing_frames, "steps": route,
            "words": Problem::new(&level).in_words(&route),
        }))?,
        (Ok(priced), false) => say(format_args!(
            "Cleared under {in_words}: {} moving + {} swinging = {} frames",
            priced.move_frames, priced.swing_frames, priced.frames
        ))?,
        (Err(error), true) => {
            let step = if let RouteError::IllegalStep { number, .. } = error { Some(number) } else { None };
            say_json(&json!({
                "level": level.name(), "rules": rules, "hammer": hammer, "cleared": false, "steps": route,
                "illegal_step": step, "reason": error.to_string(),
            }))?;
        }
        (Err(error), false) => note(format_args!("Not cleared under {in_words}: {error}")),
    }
    Ok(Answer::from(checked.is_ok()))
}
