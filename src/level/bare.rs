//! A level that is nothing but its rows, a line each.

use super::{Layout, Level};
use crate::text::Fault;

pub fn parse(text: &str, name: &str) -> Result<Level, Fault> {
    let lines: Vec<(usize, &str)> = text
        .lines()
        .enumerate()
        .map(|(index, line)| (index + 1, without_comment(line)))
        .filter(|(_, line)| !line.trim().is_empty())
        .collect();
    if lines.is_empty() {
        return Err(Fault::new("there is no level in it").hint("`wreck levels level01` prints one to start from"));
    }
    let rows: Vec<&str> = lines.iter().map(|(_, line)| line.trim()).collect();
    let layout = Layout::from_rows(&rows).map_err(|fault| {
        let (row, character) = fault.place;
        let (number, line) = lines[row];
        let indent = line.chars().take_while(|mark| mark.is_whitespace()).count();
        Fault::on_line(text, number, indent + character + 1, fault.cause).hint(fault.hint)
    })?;
    Ok(Level::new(name, layout))
}

pub fn without_comment(line: &str) -> &str {
    let start = [line.find("//"), line.find(['#', ';'])].into_iter().flatten().min();
    &line[..start.unwrap_or(line.len())]
}
