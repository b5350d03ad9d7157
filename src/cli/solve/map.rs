//! A level in text, beside a copy with the order of the hits written on it.

use console::{Style, style};

use crate::level::{COLUMNS, Cell, Enemy, PLAYER_MARK, ROWS, Tile};
use crate::rules::State;

/// Characters a cell on the numbered copy.
const CELL_WIDTH: usize = 3;

/// The level's marks; with an order of hits, the numbered copy and its legend too.
pub fn draw(start: &State, enemies: &[(Cell, Enemy)], order: &[Cell]) -> String {
    let mut lines: Vec<String> = (0..ROWS)
        .map(|row| {
            let cells = (0..COLUMNS).map(|column| Cell::new(row, column));
            let plain: String = cells
                .clone()
                .map(|cell| colour(start, cell).apply_to(mark(start, enemies, cell)).to_string())
                .collect();
            let numbered: String =
                cells.filter(|_| !order.is_empty()).map(|cell| numbered(start, cell, order)).collect();
            format!("  {plain}    {numbered}").trim_end().to_owned()
        })
        .collect();
    if !order.is_empty() {
        lines.push(format!("\n  {}", style(legend(start, order)).dim()));
    }
    lines.join("\n")
}

/// As in a level file, but a start in mid-phase may be on any tile.
fn mark(start: &State, enemies: &[(Cell, Enemy)], cell: Cell) -> char {
    match (start.grid[cell], enemies.iter().find(|(place, _)| *place == cell)) {
        _ if cell == start.player => PLAYER_MARK,
        (Tile::Floor, Some((_, enemy))) => enemy.mark(),
        _ if cell.is_side() => '=',
        (tile, _) => tile.mark(),
    }
}

fn number_of(cell: Cell, order: &[Cell]) -> Option<usize> {
    order.iter().position(|&hit| hit == cell).map(|index| index + 1)
}

fn numbered(start: &State, cell: Cell, order: &[Cell]) -> String {
    let tile = start.grid[cell];
    if let Some(number) = number_of(cell, order) {
        return colour(start, cell).bold().apply_to(format!("{number:^CELL_WIDTH$}")).to_string();
    }
    let text = match tile {
        _ if cell == start.player => format!("_{PLAYER_MARK}_"),
        Tile::Gap => " ".repeat(CELL_WIDTH),
        _ if tile.is_target() => " * ".into(),
        _ => format!("_{}_", tile.mark()),
    };
    colour(start, cell).apply_to(text).to_string()
}

fn legend(start: &State, order: &[Cell]) -> String {
    let mut legend = String::from("Numbers give the order of the hits, from M.");
    if start.grid.targets().iter().any(|cell| !order.contains(&cell)) {
        legend += " A * goes with another hit.";
    }
    let returns: Vec<String> = (1..)
        .zip(order)
        .filter_map(|(number, &cell)| {
            number_of(cell, order).filter(|&first| first < number).map(|first| format!("{number} is at {first}"))
        })
        .collect();
    if returns.is_empty() { legend } else { format!("{legend}\n  Places hit again: {}.", returns.join(", ")) }
}

fn colour(start: &State, cell: Cell) -> Style {
    let plain = Style::new();
    match start.grid[cell] {
        _ if cell == start.player => plain.green().bold(),
        Tile::Wall(_) | Tile::BreakableLadder => plain.yellow(),
        Tile::Bomb | Tile::Pillar => plain.red(),
        Tile::Ladder => plain.cyan(),
        Tile::Drum | Tile::Door => plain,
        Tile::Gap | Tile::Floor => plain.dim(),
    }
}
