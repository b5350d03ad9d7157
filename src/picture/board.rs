//! A level as an editor shows it: every row, always in the same place, with no page around it.

use askama::Template;

use super::art::{self, CELL};
use super::canvas::palette::YELLOW;
use super::canvas::{Legend, Pen, Picture, Svg, point};
use super::viewport::{Viewport, WIDTH, cell_width, tile_label};
use super::views::RoutePanel;
use crate::level::{Cell, Cells, Enemy, Level, PLAYER_MARK, Tile};
use crate::rules::{Problem, Route};

const VIEWPORT: Viewport = Viewport::WHOLE;

/// A level's tiles and figures as SVG, with or without a route. It holds no text of the user's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelBoard {
    /// The drawing.
    pub svg: String,
    /// What each mark of the route means, and its sample as SVG.
    pub legend: Vec<(String, String)>,
}

/// Something that can be put on a cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Brush {
    /// Its character in a level file. None for the prize, which has a field of its own.
    pub mark: Option<char>,
    /// As in "wall, 2 hits".
    pub name: String,
    /// Its picture.
    pub svg: String,
}

#[derive(Template)]
#[template(path = "palette.css", escape = "none")]
struct Palette;

impl LevelBoard {
    /// A route that is not legal on this level is left out.
    #[must_use]
    pub fn new(level: &Level, route: Option<&Route>) -> Self {
        Self::of_problem(level, &Problem::new(level), route, Cells::NONE)
    }

    /// `problem` is what the route is for, and each of the `named` cells gets a ring.
    pub(crate) fn of_problem(level: &Level, problem: &Problem, route: Option<&Route>, named: Cells) -> Self {
        let (mut svg, mut legend) = (VIEWPORT.with_tiles(level.grid()), Legend::default());
        level.prize().into_iter().for_each(|cell| VIEWPORT.put(&mut svg, cell, prize));
        VIEWPORT.figures(&mut svg, level, &mut Legend::default());
        if let Some(panel) = route.and_then(|route| RoutePanel::new("", problem, route).ok()) {
            svg = panel.draw_over(svg, VIEWPORT, &mut legend);
        }
        named.into_iter().for_each(|cell| VIEWPORT.put(&mut svg, cell, art::ring));
        let legend = legend.pictures().map(|(label, sample)| (label.clone(), sample.svg().into())).collect();
        Self { svg: VIEWPORT.picture("", &svg).svg().into(), legend }
    }

    /// A cell's left edge, top edge, width and height, as shares of the drawing's.
    #[must_use]
    pub fn place_of(cell: Cell) -> [f64; 4] {
        let (centre, width, height) = (VIEWPORT.centre(cell), cell_width(cell), VIEWPORT.height());
        [(centre.x - width / 2.0) / WIDTH, (centre.y - CELL / 2.0) / height, width / WIDTH, CELL / height]
    }

    /// Every tile, the prize, the player and every enemy.
    #[must_use]
    pub fn brushes() -> Vec<Brush> {
        let brush = |mark, name: &str, figure: &dyn Fn(&mut Svg)| {
            let centred = Svg::of(|svg| svg.place(point(CELL / 2.0, CELL / 2.0), 1.0, &Svg::of(figure)));
            Brush { mark, name: name.into(), svg: Picture::new("", CELL, CELL, &centred).svg().into() }
        };
        let tile = |tile: Tile| brush(Some(tile.mark()), &tile_label(tile), &|svg| art::tile(svg, tile, CELL));
        let enemy = |&enemy: &Enemy| {
            let (name, figure) = art::enemy(enemy);
            brush(Some(enemy.mark()), name, &figure)
        };
        let prize_bomb = |svg: &mut Svg| {
            art::tile(svg, Tile::Bomb, CELL);
            prize(svg);
        };
        let others = [brush(None, "prize bomb", &prize_bomb), brush(Some(PLAYER_MARK), "player", &art::player)];
        let enemies = <Enemy as strum::VariantArray>::VARIANTS.iter().map(enemy);
        Tile::ALL.map(tile).into_iter().chain(others).chain(enemies).collect()
    }

    /// CSS that names the drawings' colours, as `--ink` and so on, and changes them on a dark page.
    #[must_use]
    pub fn palette() -> String {
        Palette.to_string()
    }
}

/// A small golden hammer, on its bomb.
fn prize(svg: &mut Svg) {
    svg.path("M-5 17L3 6").stroke(Pen::new(YELLOW, 2.5));
    svg.path("M-1 3L7 9").stroke(Pen::new(YELLOW, 5.0));
}
