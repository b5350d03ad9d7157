//! Several levels' outcomes: a table, JSON lines or CSV.

use serde_json::json;

use super::Args;
use super::outcome::Outcome;
use super::play::{Play, Played};
use super::show::{duration, emulated_on};
use crate::anytime::Verdict;
use crate::cli::terminal::{say, say_json, table};
use crate::files::shown;
use crate::text::{counted, printable};

const CSV_COLUMNS: [&str; 20] = [
    "file",
    "level",
    "rules",
    "verdict",
    "targets",
    "nearest_frames",
    "frames",
    "move_frames",
    "swing_frames",
    "lower_bound",
    "gap",
    "nodes",
    "seconds",
    "steps",
    "cartridge",
    "cleared",
    "replay_frames",
    "movie",
    "reason",
    "error",
];

/// JSON lines and CSV rows are printed as they come; the table waits for its widths.
pub enum Summary {
    Table { rows: Vec<Vec<String>>, verdicts: Vec<Verdict>, notes: Vec<String> },
    JsonLines,
    Csv,
}

impl Summary {
    pub fn begin(args: &Args) -> anyhow::Result<Self> {
        if args.csv {
            return say_csv(CSV_COLUMNS.map(String::from)).map(|()| Self::Csv);
        }
        let header = ["Level", "Rules", "Verdict", "Targets", "Nearest", "Best", "Bound", "Gap", "Nodes", "Search"];
        let rows = vec![header.map(String::from).to_vec()];
        Ok(if args.json { Self::JsonLines } else { Self::Table { rows, verdicts: Vec::new(), notes: Vec::new() } })
    }

    pub fn add(&mut self, outcome: &Outcome) -> anyhow::Result<()> {
        match self {
            Self::Table { rows, verdicts, notes } => {
                let name = printable(outcome.named.level.name());
                notes.extend(outcome.solution.reason.iter().map(|reason| format!("{name}: {reason}")));
                let mut row = table_row(name, outcome);
                if let Some(play) = &outcome.play {
                    row.push(play.fastest().frames().map_or_else(|| "not cleared".into(), |frames| frames.to_string()));
                    if rows[0].len() < row.len() {
                        rows[0].push(emulated_on(play.rom.cartridge).into());
                        notes.insert(
                            0,
                            format!("Movies are in {}", shown(play.best.fm2_path.parent().unwrap_or(".".as_ref()))),
                        );
                    }
                }
                rows.push(row);
                verdicts.push(outcome.solution.verdict);
                Ok(())
            }
            Self::JsonLines => say_json(&outcome.json()),
            Self::Csv => say_csv(csv_row(outcome)),
        }
    }

    pub fn add_error(&mut self, file: &str, error: &anyhow::Error) -> anyhow::Result<()> {
        let error = format!("{error:#}");
        match self {
            Self::Table { rows, .. } => {
                rows.push(vec![printable(file), "-".into(), "error".into()]);
                Ok(())
            }
            Self::JsonLines => say_json(&json!({"file": file, "error": error})),
            Self::Csv => say_csv(CSV_COLUMNS.map(|column| match column {
                "file" => as_text(file),
                "error" => as_text(error.lines().next().unwrap_or_default()),
                _ => String::new(),
            })),
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let Self::Table { rows, verdicts, mut notes } = self else { return Ok(()) };
        let tally = [Verdict::Optimal, Verdict::Feasible, Verdict::Unclearable, Verdict::Unknown]
            .into_iter()
            .map(|kind| (verdicts.iter().filter(|&&verdict| verdict == kind).count(), kind))
            .filter(|&(count, _)| count > 0)
            .map(|(count, kind)| format!(", {count} {kind}"));
        notes.insert(0, [counted(rows.len() - 1, "level")].into_iter().chain(tally).collect());
        say(format_args!("{}\n\n{}", table(&rows, &[0, 1, 2]), notes.join("\n")))
    }
}

fn table_row(name: String, outcome: &Outcome) -> Vec<String> {
    let solution = &outcome.solution;
    let or_dash = |frames: Option<u32>| frames.map_or_else(|| "-".into(), |frames| frames.to_string());
    vec![
        name,
        outcome.problem.model.rules.to_string(),
        solution.verdict.to_string(),
        outcome.problem.targets().len().to_string(),
        or_dash(solution.nearest.as_ref().map(|route| route.frames)),
        or_dash(solution.best.as_ref().map(|route| route.frames)),
        or_dash((solution.verdict != Verdict::Unclearable).then_some(solution.lower_bound)),
        solution.gap().map_or_else(|| "-".into(), |gap| format!("{:.1}%", 100.0 * gap)),
        solution.nodes.to_string(),
        duration(solution.seconds),
    ]
}

fn csv_row(outcome: &Outcome) -> [String; CSV_COLUMNS.len()] {
    fn field(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let (solution, best) = (&outcome.solution, outcome.solution.best.as_ref());
    let (play, played) = (outcome.play.as_ref(), outcome.play.as_ref().map(Play::fastest));
    [
        as_text(&outcome.file),
        as_text(outcome.named.level.name()),
        outcome.problem.model.rules.to_string(),
        solution.verdict.to_string(),
        outcome.problem.targets().len().to_string(),
        field(solution.nearest.as_ref().map(|route| route.frames)),
        field(best.map(|route| route.frames)),
        field(best.map(|route| route.move_frames)),
        field(best.map(|route| route.swing_frames)),
        solution.lower_bound.to_string(),
        field(solution.gap().map(|gap| format!("{gap:.4}"))),
        solution.nodes.to_string(),
        format!("{:.6}", solution.seconds),
        field(best.map(|route| &route.route)),
        field(play.map(|play| play.rom.cartridge.name())),
        field(played.map(|played| played.frames().is_some())),
        field(played.and_then(Played::frames)),
        field(played.map(|played| as_text(&played.fm2_path.to_string_lossy()))),
        field(solution.reason.as_ref()),
        String::new(),
    ]
}

/// A spreadsheet runs a field that opens like a formula, unless an apostrophe marks it as text.
fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

fn say_csv(fields: [String; CSV_COLUMNS.len()]) -> anyhow::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields)?;
    say(String::from_utf8(writer.into_inner()?)?.trim_end_matches('\n'))
}
