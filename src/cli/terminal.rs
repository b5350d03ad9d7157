//! Writing to the user: results on stdout, everything else on stderr.
//!
//! Colour comes from `console::style`, which honours `NO_COLOR` and stays plain in a pipe.

use std::fmt::Display;
use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str, style};
use serde::Serialize;

/// Prints a result and a line break. A reader that has gone away is no error.
pub fn say(text: impl Display) -> anyhow::Result<()> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => anyhow::bail!("cannot write the output: {error}"),
        _ => Ok(()),
    }
}

/// A table's cell for a figure that may be missing.
pub fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or_else(|| "-".into(), |figure| figure.to_string())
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
