//! Writing to the user: results on stdout, everything else on stderr.
//!
//! Colour comes from `console::style`, which honours `NO_COLOR` and stays plain in a pipe.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use console::{Alignment, measure_text_width, pad_str, style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::anytime::{Progress, Stop};

/// Prints a result and a line break. A reader that has gone away is no error.
pub fn say(text: impl Display) -> anyhow::Result<()> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => anyhow::bail!("cannot write the output: {error}"),
        _ => Ok(()),
    }
}

/// Prints a result as JSON on one line.
pub fn say_json(value: &impl Serialize) -> anyhow::Result<()> {
    say(serde_json::to_string(value)?)
}

/// Prints a line on stderr.
pub fn note(text: impl Display) {
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{text}");
}

pub fn warn(text: impl Display) {
    note(format_args!("{} {text}", style("warning:").for_stderr().yellow().bold()));
}

pub fn error(text: impl Display) {
    note(format_args!("{} {text}", style("error:").for_stderr().red().bold()));
}

/// Lines up rows under a bold header. Columns listed in `left` align left, the others right.
pub fn table(rows: &[Vec<String>], left: &[usize]) -> String {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| measure_text_width(cell)).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |(index, row): (usize, &Vec<String>)| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            pad_str(cell, width, if left.contains(&column) { Alignment::Left } else { Alignment::Right }, None)
        });
        let line = cells.collect::<Vec<_>>().join("   ").trim_end().to_owned();
        if index == 0 { style(line).bold().to_string() } else { line }
    };
    rows.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// Lines of a bold label and a text. A text's further lines stay under its first.
pub fn labelled(facts: &[(&str, String)]) -> String {
    let line = |(label, text): &(&str, String)| {
        format!("{} {}", style(format!("{label:<10}")).bold(), text.replace('\n', &format!("\n{:11}", "")))
    };
    facts.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A bar from 0 to `length`, drawn only on a terminal and cleared when dropped.
pub fn progress_bar(label: &str, length: u64) -> ProgressBar {
    styled(ProgressBar::new(length), label, "{prefix:.bold} {bar:30.cyan/dim} {percent:>3}% {wide_msg}")
}

/// A spinner with a message, drawn only on a terminal and cleared when dropped.
pub fn spinner(label: &str) -> ProgressBar {
    let spinner = styled(ProgressBar::new_spinner(), label, "{spinner:.cyan} {prefix:.bold} {elapsed:>3} {wide_msg}");
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner
}

fn styled(bar: ProgressBar, label: &str, template: &str) -> ProgressBar {
    bar.with_style(ProgressStyle::with_template(template).expect("the templates are fixed"))
        .with_prefix(label.to_owned())
}

/// The live line of a search: best, bound and gap.
pub fn describe(progress: &Progress) -> String {
    let bound = progress.lower_bound;
    match progress.best.zip(progress.gap()) {
        Some((best, gap)) => format!("best {best}, bound {bound}, gap {:.1}%", 100.0 * gap),
        None => format!("nothing found yet, bound {bound}"),
    }
}

/// The signal that the first Ctrl-C raises. A second one ends the program.
///
/// Until this is first called, Ctrl-C ends the program at once.
pub fn interrupt() -> Stop {
    /// A wrapper such as `timeout` or `cargo run` passes on a signal that has already arrived.
    const ECHO: Duration = Duration::from_millis(500);
    static INTERRUPT: LazyLock<Stop> = LazyLock::new(|| {
        let stop = Stop::default();
        let (signal, mut first) = (stop.clone(), None);
        // Without a handler Ctrl-C keeps its usual meaning, which is no reason to refuse the work.
        let _ = ctrlc::set_handler(move || {
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                std::process::exit(130);
            }
            signal.request();
        });
        stop
    });
    INTERRUPT.clone()
}
