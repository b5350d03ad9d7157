//! Routes side by side, with their hits numbered.

use rustc_hash::FxHashMap;

use super::stranding::mark_stranding;
use crate::anytime::Verdict;
use crate::host::text::counted;
use crate::level::{Cell, Level, Tile};
use crate::picture::art;
use crate::picture::canvas::palette::{INK, MUTED, ORANGE, PAPER, YELLOW};
use crate::picture::canvas::{Font, Legend, Page, Pen, Picture, Point, Rect, Svg, point, real};
use crate::picture::route_line::RouteLine;
use crate::picture::viewport::{Viewport, WIDTH, explain, explain_tiles};
use crate::rules::{PricedRoute, Problem, Route, RouteError, State, Turn};
use crate::solve::{NEAREST, Solution, Stranding, nearest_route};

const HEADING: f64 = 26.0;
const GUTTER: f64 = 24.0;

/// Where each cell's numbers go, as it is hit again and again.
#[derive(Default)]
struct NumberSlots(FxHashMap<Cell, usize>);

impl NumberSlots {
    /// None once the cell is full.
    fn take(&mut self, viewport: Viewport, cell: Cell) -> Option<Point> {
        let taken = self.0.entry(cell).or_default();
        let (x, y) = ([-14.0, 14.0][*taken % 2], *[-17.0, 19.0, 1.0].get(*taken / 2)?);
        *taken += 1;
        Some(viewport.centre(cell) + point(x, y))
    }
}

/// One board of the picture.
pub struct RoutePanel {
    pub heading: String,
    pub detail: String,
    start: State,
    pub turns: Vec<Turn>,
    stranding: Option<Stranding>,
}

impl RoutePanel {
    /// The steps must be legal, but need not clear the level.
    pub fn new(name: &str, problem: &Problem, route: &Route) -> Result<Self, RouteError> {
        let turns = problem.turns(route)?;
        let left = problem.state_after(&turns).grid.targets().len();
        let (heading, detail) = match problem.check(route) {
            Ok(PricedRoute { frames, move_frames, swing_frames, .. }) => {
                (format!("{name}: {frames} frames"), format!("{move_frames} moving + {swing_frames} swinging"))
            }
            Err(_) => (format!("{name}: not cleared"), format!("{} left", counted(left, "target"))),
        };
        Ok(Self { heading, detail, start: problem.start.clone(), turns, stranding: None })
    }

    /// The least board that holds all of `panels`.
    pub fn viewport_for(problem: &Problem, panels: &[Self]) -> Viewport {
        let visited = panels.iter().flat_map(|panel| &panel.turns).map(|turn| turn.entered);
        Viewport::cropped(&problem.start.grid, visited.chain([problem.start.player]))
    }

    /// The route over the tiles as they start.
    pub fn draw(&self, viewport: Viewport, legend: &mut Legend) -> Svg {
        self.draw_over(viewport.with_tiles(&self.start.grid), viewport, legend)
    }

    pub fn draw_over(&self, mut svg: Svg, viewport: Viewport, legend: &mut Legend) -> Svg {
        explain(legend, "start", art::player);
        blasts(&mut svg, viewport, &self.turns, legend);
        let line = RouteLine::new(viewport, &self.turns);
        line.draw(&mut svg);
        line.explain(legend);
        viewport.put(&mut svg, self.start.player, art::player);
        self.number_hits(&mut svg, viewport, &line, legend);
        if let Some(stranding) = &self.stranding {
            mark_stranding(&mut svg, viewport, legend, stranding);
        }
        svg
    }

    fn number_hits(&self, svg: &mut Svg, viewport: Viewport, line: &RouteLine, legend: &mut Legend) {
        let mut hits: Vec<(usize, &Turn)> =
            self.turns.iter().enumerate().filter(|(_, turn)| turn.step.is_swing()).collect();
        hits.dedup_by_key(|(_, turn)| turn.entered);
        for spot in hits.iter().filter_map(|&(index, _)| line.at_turn(index)) {
            svg.circle(spot, 3.6).fill(INK).stroke(Pen::new(PAPER, 1.0));
        }
        let mut slots = NumberSlots::default();
        for ((_, turn), number) in hits.into_iter().zip(1_u32..) {
            let Some(slot) = slots.take(viewport, turn.entered) else { continue };
            let (meaning, color) = match turn.before.grid[turn.entered] {
                Tile::Bomb => ("bomb set off", ORANGE),
                _ => ("order of hits", INK),
            };
            svg.badge(slot, &number.to_string(), if number < 100 { 20.0 } else { 16.0 }, color);
            legend.add(meaning, |svg| svg.badge(Point::default(), "1", 18.0, color));
        }
    }
}

/// Nearest neighbour, as far as it gets; the backtracking player if it strands itself; and any best route, called `name`.
pub fn compared(problem: &Problem, solution: &Solution, name: &str) -> Vec<RoutePanel> {
    let stranded = || {
        let rest = problem.after(&problem.turns(&solution.begin).unwrap_or_default());
        solution.begin.then(if rest.start.run.is_none() { nearest_route(&rest) } else { Route::default() }.steps())
    };
    let nearest = solution.nearest.as_ref().map_or_else(stranded, |nearest| nearest.route.clone());
    let panel = |name, route| RoutePanel::new(name, problem, route).expect("searches take only legal steps");
    let backtracking = solution.greedy().filter(|_| solution.nearest.is_none());
    let others = backtracking.into_iter().chain(solution.best.as_ref().map(|best| (name, best)));
    let first = RoutePanel { stranding: solution.stranding.clone(), ..panel(NEAREST, &nearest) };
    [first].into_iter().chain(others.map(|(name, priced)| panel(name, &priced.route))).collect()
}

/// The [`compared`] routes, side by side.
pub fn comparison(level: &Level, solution: &Solution) -> Picture {
    let name = if solution.verdict == Verdict::Optimal { "Optimal" } else { "Best found" };
    let stranding = solution.stranding.as_ref().map(|stranding| format!(" {stranding}")).unwrap_or_default();
    let subtitle = verdict(&level.rules_in_words(), solution) + &stranding;
    routes(level, &compared(&Problem::new(level), solution, name), &subtitle)
}

/// What the search proved, as a sentence.
pub fn verdict(rules: &str, solution: &Solution) -> String {
    let (route, bound, gap) = (solution.scope(), solution.lower_bound, 100.0 * solution.gap().unwrap_or(0.0));
    let finding = match solution.verdict {
        Verdict::Optimal => format!("it is proved that no {route} beats {bound} frames"),
        Verdict::Feasible => format!("no {route} beats {bound} frames, which leaves a gap of {gap:.1}%"),
        Verdict::Unclearable => format!("it cannot be cleared: {}", solution.reason.as_deref().unwrap_or("proved")),
        Verdict::Unknown => solution.reason.as_deref().unwrap_or("no route was found, and none was ruled out").into(),
    };
    let spike_may_help = solution.leaves_out_spike && solution.best.is_some();
    let caveat = if spike_may_help { " A play with Spike's help may be faster." } else { "" };
    format!("In the tile model under {rules}, {finding}.{caveat}")
}

/// The panels side by side.
pub fn routes(level: &Level, panels: &[RoutePanel], subtitle: &str) -> Picture {
    let viewport = RoutePanel::viewport_for(&Problem::new(level), panels);
    let width = real(panels.len()) * (WIDTH + GUTTER) - GUTTER;
    let (mut svg, mut legend, mut top) = (Svg::default(), Legend::default(), 0.0);
    // The reason why a level cannot be cleared may need more than the page's one line.
    let mut lines = Page::SUBTITLE.wrap(subtitle, width).into_iter();
    let subtitle = lines.next().unwrap_or_default();
    for line in lines {
        svg.text(point(0.0, top - 4.0), &line, Page::SUBTITLE);
        top += 18.0;
    }
    for (index, panel) in panels.iter().enumerate() {
        let left = real(index) * (WIDTH + GUTTER);
        svg.text(point(left + 18.0, top + 10.0), &panel.heading, Font::new(19.0).bold());
        svg.text(point(left + WIDTH - 2.0, top + 11.0), &panel.detail, Font::new(15.0).color(MUTED).flush_right());
        svg.place(point(left, top + HEADING), 1.0, &panel.draw(viewport, &mut legend));
    }
    explain_tiles(&mut legend, level.grid());
    let view = if panels.len() == 1 { "the route" } else { "the routes" };
    let height = top + HEADING + viewport.height();
    Page { width, height, ..viewport.page(level.name(), view, subtitle, legend) }.picture(&svg)
}

pub fn blasts(svg: &mut Svg, viewport: Viewport, turns: &[Turn], legend: &mut Legend) {
    for turn in turns.iter().filter(|turn| !turn.blasted.is_empty()) {
        blast(svg, viewport, turn);
        legend.add("blast", |svg| blast_band(svg, Rect::around(Point::default(), 28.0, 18.0)));
    }
}

/// A band over the cells that this turn's blasts covered.
pub fn blast(svg: &mut Svg, viewport: Viewport, turn: &Turn) {
    let cells: Vec<Cell> = turn.blasted.iter().collect();
    for run in cells.chunk_by(|one, next| one.right() == *next) {
        let (first, last) = (viewport.centre(run[0]), viewport.centre(run[run.len() - 1]));
        blast_band(svg, Rect::around(first.lerp(last, 0.5) + point(0.0, -1.0), last.x - first.x + 52.0, 48.0));
    }
}

fn blast_band(svg: &mut Svg, band: Rect) {
    svg.faded(0.33, &Svg::of(|svg| drop(svg.rect(band).rounded(8.0).fill(YELLOW))));
    svg.rect(band).rounded(8.0).stroke(Pen::new(ORANGE, 1.5).dashed("3 4"));
}
