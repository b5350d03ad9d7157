//! The tile graph, on the grid, in a force-directed layout, or anywhere between the two.

use itertools::Itertools;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::force;
use crate::graph::{EdgeKind, TileEdge, TileGraph};
use crate::host::text::counted;
use crate::level::{CELLS, Cell, Cells};
use crate::picture::art::{self, CELL};
use crate::picture::canvas::palette::{BLUE, GREEN, INK, ORANGE, PANEL, PAPER, PURPLE, RED, STEEL};
use crate::picture::canvas::{Legend, Page, Pen, Picture, Point, Rect, Svg, point, towards};
use crate::picture::viewport::{Viewport, WIDTH, cell_width, explain, explain_tiles};
use crate::rules::{Problem, State};

const VIEWPORT: Viewport = Viewport::WHOLE;
/// The side of a tile as a node of the force-directed layout.
const CARD: f64 = 22.0;
const UNREACHABLE_OPACITY: f64 = 0.35;

/// Where a graph's nodes go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum GraphLayout {
    /// Each node on its tile
    #[default]
    Grid,
    /// Force-directed
    Force,
}

/// The nodes and edges to show.
pub struct GraphView<'a> {
    pub(super) name: &'a str,
    rules: String,
    pub(super) start: &'a State,
    pub(super) nodes: Cells,
    pub(super) reachable: Cells,
    pub(super) edges: Vec<TileEdge>,
}

/// The force-directed layout, by cell.
pub(super) struct ForceLayout {
    positions: [Point; CELLS],
    height: f64,
}

/// The name and the pen of a kind of edge.
pub(super) fn look(kind: EdgeKind) -> (&'static str, Pen) {
    match kind {
        EdgeKind::Walk | EdgeKind::Climb => ("walk or climb", Pen::new(RED, 1.5)),
        EdgeKind::Fall => ("fall, one way", Pen::new(RED, 1.5).dashed("5 5")),
        EdgeKind::Wrap => ("wrap", Pen::new(PURPLE, 3.5)),
        EdgeKind::BreakableClimb => ("breakable climb", Pen::new(ORANGE, 2.6).dashed("0 4.5")),
        EdgeKind::AirWalk => ("air-walk", Pen::new(GREEN, 1.5).dashed("7 4 0 4")),
    }
}

impl<'a> GraphView<'a> {
    pub fn new(name: &'a str, Problem { model, start }: &'a Problem, with_unreachable: bool) -> Self {
        let graph = TileGraph::new(model, &start.grid);
        let reachable = graph.paths_from(start.player).reachable();
        let nodes = if with_unreachable { graph.places() } else { reachable };
        let edges = graph.edges().filter(|edge| nodes.contains(edge.from)).collect();
        Self { name, rules: model.in_words(), start, nodes, reachable, edges }
    }

    pub fn picture(&self, layout: GraphLayout) -> Picture {
        match layout {
            GraphLayout::Grid => {
                let (page, svg) = self.on_grid();
                page.picture(&svg)
            }
            GraphLayout::Force => self.morphed(&self.settle(), 1.0),
        }
    }

    pub fn on_grid(&self) -> (Page, Svg) {
        let (mut svg, mut legend) = (Svg::default(), Legend::default());
        VIEWPORT.ground(&mut svg);
        svg.faded(0.45, &Svg::of(|svg| VIEWPORT.tiles(svg, &self.start.grid)));
        self.draw_edges(&mut svg, &|cell| VIEWPORT.centre(cell), 6.0, 0.0);
        let dot = |svg: &mut Svg, cell: Cell, at: Point| match self.reachable.contains(cell) {
            _ if cell == self.start.player => svg.place(at - point(0.0, 2.0), 0.6, &Svg::of(art::player)),
            true => drop(svg.circle(at, 4.0).fill(INK)),
            false => drop(svg.circle(at, 3.5).fill(PAPER).stroke(Pen::new(STEEL, 1.5))),
        };
        for cell in self.nodes {
            dot(&mut svg, cell, VIEWPORT.centre(cell));
        }
        let others = self.nodes - Cells::only(self.start.player);
        for (label, cells) in [("reachable", others & self.reachable), ("unreachable", others - self.reachable)] {
            if let Some(cell) = cells.first() {
                legend.add(label, |svg| dot(svg, cell, Point::default()));
            }
        }
        (self.page(legend), svg)
    }

    pub(super) fn settle(&self) -> ForceLayout {
        let cells: Vec<Cell> = self.nodes.iter().collect();
        let index = |cell: Cell| cells.partition_point(|&other| other < cell);
        let ends = |edge: &TileEdge| (index(edge.from.min(edge.to)), index(edge.from.max(edge.to)));
        let links = self.edges.iter().map(ends).sorted().dedup().collect_vec();
        let height = (76.0 * f64::from(self.nodes.len()).sqrt()).max(VIEWPORT.height()).round();
        let mut positions = [Point::default(); CELLS];
        for (cell, at) in cells.iter().zip(force::settle(&cells, &links, point(WIDTH, height))) {
            positions[cell.index()] = at;
        }
        ForceLayout { positions, height }
    }

    /// The tiles as nodes, `share` of the way from the grid to the settled layout.
    pub(super) fn morphed(&self, settled: &ForceLayout, share: f64) -> Picture {
        let (grid, mut svg) = (&self.start.grid, Svg::default());
        let lowered = point(0.0, ((settled.height - VIEWPORT.height()) / 2.0).round());
        let left_behind = 1.0 - 8.0 * share;
        if left_behind > 0.0 {
            svg.place(lowered, 1.0, &Svg::of(|svg| svg.faded(left_behind, &VIEWPORT.with_tiles(grid))));
        }
        let position = |cell: Cell| (VIEWPORT.centre(cell) + lowered).lerp(settled.positions[cell.index()], share);
        let side = CELL + (CARD - CELL) * (3.0 * share).min(1.0);
        for cell in self.nodes {
            let card = Svg::of(|svg| self.draw_card(svg, cell, side, share));
            let opacity = if self.reachable.contains(cell) { 1.0 } else { 1.0 - share * (1.0 - UNREACHABLE_OPACITY) };
            svg.place(position(cell), side / CELL, &Svg::of(|svg| svg.faded(opacity, &card)));
        }
        self.draw_edges(&mut svg, &position, 6.0 + (CARD / 2.0 - 4.0) * share, share);
        let mut legend = Legend::default();
        if let Some(cell) = (self.nodes - self.reachable).first() {
            let card = Svg::of(|svg| self.draw_card(svg, cell, CARD, 1.0));
            explain(&mut legend, "unreachable", |svg| svg.faded(UNREACHABLE_OPACITY, &card));
        }
        Page { height: settled.height, ..self.page(legend) }.picture(&svg)
    }

    fn draw_card(&self, svg: &mut Svg, cell: Cell, side: f64, share: f64) {
        let width = cell_width(cell) + (CELL - cell_width(cell)) * (CELL - side) / (CELL - CARD);
        let is_start = cell == self.start.player;
        let border = if is_start { Pen::new(BLUE, 5.0 * share) } else { Pen::new(STEEL, 2.2 * share) };
        svg.rect(Rect::around(Point::default(), width, CELL)).rounded(8.0 * share).fill(PANEL).stroke(border);
        art::tile(svg, self.start.grid[cell], width - 8.0 * share);
        if is_start {
            art::player(svg);
        }
    }

    /// Draws arrows that stop `clearance` short of each node. `share` is 0 on the grid and 1 once settled.
    fn draw_edges(&self, svg: &mut Svg, position: &dyn Fn(Cell) -> Point, clearance: f64, share: f64) {
        let [mut reachable, mut unreachable] = [Svg::default(), Svg::default()];
        for edge in &self.edges {
            let svg = if self.reachable.contains(edge.from) { &mut reachable } else { &mut unreachable };
            let (from, to, pen) = (position(edge.from), position(edge.to), look(edge.kind).1);
            let back = self.edges.iter().find(|back| (back.from, back.to) == (edge.to, edge.from));
            let two_way = back.is_some_and(|back| back.kind == edge.kind);
            if two_way && edge.from > edge.to {
                continue;
            }
            // Two different edges between the same nodes each keep to their right.
            let aside = towards(from, to).turn_90() * if back.is_some() && !two_way { 4.0 } else { 0.0 };
            let middle = from.lerp(to, 0.5);
            let bend = if edge.kind == EdgeKind::Fall { point(from.lerp(to, 0.7).x, from.y) } else { middle };
            let direct = |svg: &mut Svg| {
                connect(svg, [from, bend.lerp(middle, share), to].map(|at| at + aside), clearance, pen, two_way);
            };
            if edge.kind == EdgeKind::Wrap {
                svg.faded(1.0 - 4.0 * share, &Svg::of(|svg| wrap_stubs(svg, from, to, pen)));
                svg.faded(share * share, &Svg::of(direct));
            } else {
                direct(svg);
            }
        }
        svg.faded(UNREACHABLE_OPACITY, &unreachable);
        svg.append(&reachable);
    }

    /// The page, with the edges and tiles added to `legend`.
    fn page(&self, mut legend: Legend) -> Page {
        explain(&mut legend, "start", art::player);
        for (label, pen) in self.edges.iter().map(|edge| edge.kind).sorted().map(look) {
            legend.add_arrow(label, pen);
        }
        explain_tiles(&mut legend, &self.start.grid);
        let subtitle = format!(
            "{} and {} under {}, before any hit; {} can be reached.",
            counted(self.nodes.len(), "node"),
            counted(self.edges.len(), "edge"),
            self.rules,
            if self.nodes == self.reachable { "all".into() } else { counted(self.reachable.len(), "node") },
        );
        VIEWPORT.page(self.name, "the tile graph", subtitle, legend)
    }
}

/// An arrow along a curve from the first point to the last, pulled towards the middle one.
fn connect(svg: &mut Svg, [from, bend, to]: [Point; 3], clearance: f64, pen: Pen, two_way: bool) {
    let (leaving, arriving) = (towards(from, bend), towards(bend, to));
    let (start, end) = (from + leaving * clearance, to - arriving * clearance);
    let head = (4.0 + 1.3 * pen.width).min((end - start).length() * 0.45);
    let (first, last) = (if two_way { start + leaving * head } else { start }, end - arriving * head);
    let bend = if two_way { first.lerp(last, 0.5) } else { bend };
    svg.curve([first, bend, last], pen);
    svg.arrowhead(end, arriving, head).fill(pen.color);
    if two_way {
        svg.arrowhead(start, leaving * -1.0, head).fill(pen.color);
    }
}

/// On the grid a wrap leaves by one side and comes back by the other.
fn wrap_stubs(svg: &mut Svg, left: Point, right: Point, pen: Pen) {
    for (node, outwards) in [(left, -1.0), (right, 1.0)] {
        let out = point(outwards * 36.0, 0.0);
        connect(svg, [node, node + out * 0.5, node + out], 6.0, pen, true);
    }
}
