//! The grid of a level on the page: where each cell lies, and what stands on it.

use super::art::{self, CELL};
use super::canvas::palette::{MUTED, PANEL, RULE};
use super::canvas::{Font, Legend, Page, Pen, Picture, Point, Rect, Svg, point};
use crate::host::text::counted;
use crate::level::{COLUMNS, Cell, Grid, Level, ROWS, SIDE_COLUMNS, Tile};

/// The side columns hold nothing but floor, so they are drawn narrower.
const SIDE_CELL: f64 = 36.0;
/// Room for the numbers of the rows and columns.
const RULER: f64 = 18.0;

pub const LEFT: f64 = RULER;
pub const RIGHT: f64 = LEFT + 4.0 * SIDE_CELL + 12.0 * CELL;
pub const WIDTH: f64 = RIGHT + 2.0;

/// The rows that are drawn: from `top_row` down.
#[derive(Clone, Copy)]
pub struct Viewport {
    top_row: u8,
}

impl Viewport {
    pub const WHOLE: Self = Self { top_row: 0 };

    /// Without the rows at the top that are empty and that none of `visited` lies in.
    pub fn cropped(grid: &Grid, visited: impl Iterator<Item = Cell>) -> Self {
        let built = Cell::all().filter(|&cell| !cell.is_side() && grid[cell] != Tile::Gap);
        Self { top_row: built.chain(visited).map(Cell::row).min().unwrap_or(0) }
    }

    pub fn height(self) -> f64 {
        RULER + f64::from(ROWS - self.top_row) * CELL
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |cell| cell.row() >= self.top_row)
    }

    pub fn centre(self, cell: Cell) -> Point {
        let rows_above = f64::from(cell.row()) - f64::from(self.top_row);
        point(column_start(cell.column()) + cell_width(cell) / 2.0, RULER + (rows_above + 0.5) * CELL)
    }

    /// The empty grid with its rulers.
    pub fn ground(self, svg: &mut Svg) {
        let (bottom, rule) = (self.height(), Pen::new(RULE, 1.0));
        svg.rect(Rect::new(LEFT, RULER, RIGHT - LEFT, bottom - RULER)).fill(PANEL).stroke(rule);
        let (font, mut ruler) = (Font::new(10.0).color(MUTED).centred(), Svg::default());
        for column in 0..COLUMNS {
            let x = column_start(column);
            svg.line(&[point(x, RULER), point(x, bottom)], rule);
            ruler.text(point(self.centre(Cell::new(0, column)).x, 8.0), &column.to_string(), font);
        }
        for row in self.top_row..ROWS {
            ruler.text(point(6.0, self.centre(Cell::new(row, 0)).y - 12.0), &row.to_string(), font);
        }
        svg.group("class=\"ruler\"", &ruler);
    }

    pub fn tiles(self, svg: &mut Svg, grid: &Grid) {
        for cell in self.cells().filter(|&cell| grid[cell] != Tile::Gap) {
            self.put(svg, cell, |svg| art::tile(svg, grid[cell], cell_width(cell)));
        }
    }

    /// The ground with its tiles, to draw on.
    pub fn with_tiles(self, grid: &Grid) -> Svg {
        Svg::of(|svg| {
            self.ground(svg);
            self.tiles(svg, grid);
        })
    }

    /// The player and the enemies where they start.
    pub fn figures(self, svg: &mut Svg, level: &Level, legend: &mut Legend) {
        self.put(svg, level.start(), art::player);
        for &(cell, enemy) in level.enemies() {
            let (name, figure) = art::enemy(enemy);
            self.put(svg, cell, figure);
            explain(legend, name, figure);
        }
    }

    /// Draws a figure on a cell.
    pub fn put(self, svg: &mut Svg, cell: Cell, figure: impl FnOnce(&mut Svg)) {
        svg.place(self.centre(cell), 1.0, &Svg::of(figure));
    }

    /// A drawing of the grid with no page around it.
    pub fn picture(self, title: &str, drawing: &Svg) -> Picture {
        Picture::new(title, WIDTH, self.height(), drawing)
    }

    /// A page for one board, titled with the level's name and what the view shows.
    pub fn page(self, name: &str, view: &str, subtitle: String, legend: Legend) -> Page {
        let name = Page::TITLE.fit(name, 420.0);
        Page { title: format!("{name}: {view}"), subtitle, legend, width: WIDTH, height: self.height() }
    }
}

pub fn cell_width(cell: Cell) -> f64 {
    if cell.is_side() { SIDE_CELL } else { CELL }
}

fn column_start(column: u8) -> f64 {
    let wide = column.clamp(SIDE_COLUMNS, COLUMNS - SIDE_COLUMNS) - SIDE_COLUMNS;
    LEFT + f64::from(wide) * CELL + f64::from(column - wide) * SIDE_CELL
}

/// Adds a figure, shrunk to the legend's size.
pub fn explain(legend: &mut Legend, label: &str, figure: impl FnOnce(&mut Svg)) {
    legend.add(label, |svg| svg.place(point(0.0, -1.0), 0.44, &Svg::of(figure)));
}

/// Adds the kinds of tile that `grid` holds, but for floor and gap.
pub fn explain_tiles(legend: &mut Legend, grid: &Grid) {
    for piece in "123LHBTOD".chars().filter_map(Tile::from_mark).filter(|&it| Cell::all().any(|cell| grid[cell] == it))
    {
        explain(legend, &tile_label(piece), |svg| art::tile(svg, piece, CELL));
    }
}

pub fn tile_label(tile: Tile) -> String {
    match tile {
        Tile::Wall(hits) => format!("wall, {}", counted(hits, "hit")),
        _ => tile.to_string(),
    }
}
