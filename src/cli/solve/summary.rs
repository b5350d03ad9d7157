//! Several levels' results: a table, JSON lines or CSV.

use serde_json::{Value, json};

use super::show::{duration, emulated_on};
use super::{Args, json};
use crate::anytime::Verdict;
use crate::cli::replayed::against_bound;
use crate::cli::terminal::{or_dash, say, say_json, table};
use crate::host::files::shown;
use crate::host::text::{counted, printable};
use crate::job::{Error, Solved};

/// Each column, and the field of a level's JSON that fills it.
const CSV_COLUMNS: [(&str, &str); 27] = [
    ("file", "/file"),
    ("level", "/level"),
    ("rules", "/rules"),
    ("verdict", "/verdict"),
    ("targets", "/targets"),
    ("nearest_frames", "/nearest/frames"),
    ("frames", "/best/frames"),
    ("move_frames", "/best/move_frames"),
    ("swing_frames", "/best/swing_frames"),
    ("lower_bound", "/lower_bound"),
    ("gap", "/gap"),
    ("nodes", "/nodes"),
    ("seconds", "/seconds"),
    ("steps", "/best/steps"),
    ("cartridge", "/best/replay/cartridge"),
    ("cleared", "/best/replay/cleared"),
    ("replay_frames", "/best/replay/frames"),
    ("movie", "/best/replay/movie"),
    ("reason", "/reason"),
    ("error", "/error"),
    ("hammer", "/hammer"),
    ("forbidden", "/forbidden"),
    ("trick_cost", "/trick_cost/frames"),
    ("begin", "/begin"),
    ("play_bound", "/play_bound"),
    ("backtracking_frames", "/backtracking/frames"),
    ("fatal_step", "/stranding/fatal/step"),
];

const PRICED_AND_PLAYED: &str =
    "Best is the tile model's price, by a fixed cost for each step; the emulated time is at the cartridge's own pace.";
const BOUND_COLUMN: usize = 7;

/// JSON lines and CSV rows are printed as they come; the table waits for its widths.
pub enum Summary {
    Table { rows: Vec<Vec<String>>, verdicts: Vec<Verdict>, notes: Vec<String>, plays: Vec<Option<[String; 3]>> },
    JsonLines { with_top: bool },
    Csv,
}

impl Summary {
    pub fn begin(args: &Args) -> anyhow::Result<Self> {
        if args.csv {
            return say_csv(CSV_COLUMNS.map(|(column, _)| column.into())).map(|()| Self::Csv);
        }
        let header = [
            "Level",
            "Rules",
            "Verdict",
            "Targets",
            "Nearest",
            "Backtracking",
            "Best",
            "Bound",
            "Gap",
            "Nodes",
            "Search",
        ];
        let rows = vec![header.map(String::from).to_vec()];
        Ok(if args.json {
            Self::JsonLines { with_top: args.top.is_some() }
        } else {
            Self::Table { rows, verdicts: Vec::new(), notes: Vec::new(), plays: vec![None] }
        })
    }

    pub fn add(&mut self, solved: &Solved) -> anyhow::Result<()> {
        match self {
            Self::Table { rows, verdicts, notes, plays } => {
                let name = printable(solved.file.level.name());
                notes.extend(solved.solution.reason.iter().map(|reason| format!("{name}: {reason}")));
                if solved.solution.leaves_out_spike && solved.solution.best.is_some() {
                    notes.push(format!("{name}: a play with Spike's help may be faster"));
                }
                notes.extend(solved.fetched.iter().map(|_| format!("{name}: the model's figures are after the fetch")));
                let tricks = solved.file.level.forbidden().in_words();
                notes.extend(
                    solved
                        .trick_cost
                        .iter()
                        .map(|cost| format!("{name}: the cost of doing without {tricks} is {cost}")),
                );
                let bound = solved.play_bound.as_ref();
                notes.extend(bound.filter(|it| it.withdrawn.is_some()).map(|it| format!("{name}: {}", it.claim())));
                if let Some(movies) = solved.movies.as_ref().filter(|_| plays[0].is_none()) {
                    plays[0] = Some([emulated_on(movies.rom.cartridge), "Play bound", "Above"].map(String::from));
                    let folder = movies.best.fm2.path.parent().unwrap_or(".".as_ref());
                    notes.insert(0, PRICED_AND_PLAYED.into());
                    notes.insert(0, format!("Movies are in {}", shown(folder)));
                }
                plays.push(solved.movies.as_ref().map(|movies| against_bound(movies.fastest().frames(), bound)));
                rows.push(table_row(name, solved));
                verdicts.push(solved.solution.verdict);
                Ok(())
            }
            Self::JsonLines { with_top } => say_json(&json::solved(solved, *with_top)),
            Self::Csv => say_csv(csv_row(&json::solved(solved, false))),
        }
    }

    pub fn add_error(&mut self, file: &str, error: &Error) -> anyhow::Result<()> {
        let error = error.to_string();
        match self {
            Self::Table { rows, plays, .. } => {
                plays.push(None);
                rows.push(vec![printable(file), "-".into(), "error".into()]);
                Ok(())
            }
            Self::JsonLines { .. } => say_json(&json!({"file": file, "error": error})),
            Self::Csv => say_csv(csv_row(&json!({"file": file, "error": error.lines().next()}))),
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let Self::Table { mut rows, verdicts, mut notes, plays } = self else { return Ok(()) };
        // Play leads, and the tile rules' bound gives way to its own, since play can beat that one.
        let is_played = plays[0].is_some();
        for (row, play) in rows.iter_mut().zip(plays).filter(|_| is_played) {
            row.drain(BOUND_COLUMN.min(row.len())..(BOUND_COLUMN + 1).min(row.len()));
            row.splice(2..2, play.unwrap_or_else(|| ["-"; 3].map(String::from)));
        }
        let tally = [Verdict::Optimal, Verdict::Feasible, Verdict::Unclearable, Verdict::Unknown]
            .into_iter()
            .map(|kind| (verdicts.iter().filter(|&&verdict| verdict == kind).count(), kind))
            .filter(|&(count, _)| count > 0)
            .map(|(count, kind)| format!(", {count} {kind}"));
        notes.insert(0, [counted(rows.len() - 1, "level")].into_iter().chain(tally).collect());
        say(format_args!("{}\n\n{}", table(&rows, &[0, 1, if is_played { 5 } else { 2 }]), notes.join("\n")))
    }
}

fn table_row(name: String, solved: &Solved) -> Vec<String> {
    let solution = &solved.solution;
    vec![
        name,
        solved.file.level.rules().label(solved.file.level.hammer()),
        solution.verdict.to_string(),
        solved.targets().to_string(),
        or_dash(solution.nearest.as_ref().map(|route| route.frames)),
        or_dash(solved.stranding().map(|stranding| stranding.backtracking.frames)),
        or_dash(solution.best.as_ref().map(|route| route.frames)),
        or_dash((solution.reason.is_none() && solved.fetched.is_none()).then_some(solution.lower_bound)),
        solution
            .gap()
            .filter(|_| solved.fetched.is_none())
            .map_or_else(|| "-".into(), |gap| format!("{:.1}%", 100.0 * gap)),
        solution.nodes.to_string(),
        duration(solution.seconds),
    ]
}

fn csv_row(result: &Value) -> [String; CSV_COLUMNS.len()] {
    // A run for which the model has no route stands at the top.
    let at_top = |field: &str| result.pointer(field.strip_prefix("/best").filter(|rest| rest.starts_with("/replay"))?);
    let value = |field: &str| result.pointer(field).or_else(|| at_top(field)).unwrap_or(&Value::Null);
    let is_cleared = value("/best/replay/cleared") == true;
    CSV_COLUMNS.map(|(column, field)| match (column, value(field)) {
        (_, Value::Null) => String::new(),
        ("replay_frames", _) if !is_cleared => String::new(),
        (_, Value::String(text)) => as_text(text),
        (_, Value::Array(names)) => names.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(","),
        ("gap", share) => format!("{:.4}", share.as_f64().unwrap_or_default()),
        ("seconds", time) => format!("{:.6}", time.as_f64().unwrap_or_default()),
        (_, other) => other.to_string(),
    })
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
