//! The route as a table to practise from: a row for each place where he swings.

use itertools::Itertools;

use crate::game::seconds;
use crate::rules::Turn;

/// Each row's last step, counted from 1, and its cells.
pub fn splits(turns: &[Turn]) -> Vec<(usize, [String; 5])> {
    let (mut rows, mut done, mut total) = (Vec::new(), 0, 0_u32);
    for leg in legs(turns) {
        let Some(swing) = leg.iter().find(|turn| turn.step.is_swing()) else { continue };
        let (cell, frames) = (swing.entered, leg.iter().map(|turn| turn.frames).fold(0, u32::saturating_add));
        (done, total) = (done + leg.len(), total.saturating_add(frames));
        let figures = [
            format!("{} at {},{}", swing.before.grid[cell], cell.row(), cell.column()),
            directions(leg),
            frames.to_string(),
            total.to_string(),
            format!("{:.2}", seconds(total)),
        ];
        rows.push((done, figures));
    }
    rows
}

/// Each leg is a way to a cell and the swings there. They match the numbers in the route's picture.
fn legs(turns: &[Turn]) -> impl Iterator<Item = &[Turn]> {
    let mut ends: Vec<usize> = (0..turns.len()).filter(|&index| turns[index].step.is_swing()).collect();
    ends.reverse();
    ends.dedup_by_key(|index| turns[*index].entered);
    // A route that ends with a run has steps after its last swing.
    ends.iter_mut().take(1).for_each(|last| *last = turns.len() - 1);
    ends.into_iter().rev().scan(0, |start, last| Some(&turns[std::mem::replace(start, last + 1)..=last]))
}

/// As in "right ×2, up, swing ×3".
fn directions(leg: &[Turn]) -> String {
    let mut runs = leg.chunk_by(|one, next| one.step == next.step && one.fallen_rows() == 0).map(|run| {
        let count = if run.len() > 1 { format!("\u{a0}×{}", run.len()) } else { String::new() };
        let fall = if run.last().is_some_and(|turn| turn.fallen_rows() > 0) { ", fall" } else { "" };
        format!("{}{count}{fall}", run[0].step.word())
    });
    runs.join(", ")
}
