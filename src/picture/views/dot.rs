//! The tile graph in Graphviz's DOT language.

use super::graph::{GraphLayout, GraphView, look};
use crate::graph::EdgeKind;
use crate::host::text::printable;
use crate::level::Cell;
use crate::picture::canvas::Markup;
use crate::picture::canvas::palette::{BLUE, INK, STEEL};

/// With [`GraphLayout::Grid`] the nodes are pinned to their tiles; otherwise Graphviz lays them out.
pub fn dot(graph: &GraphView<'_>, layout: GraphLayout) -> String {
    let mut dot = String::from("digraph tiles {\n");
    let name = quoted(graph.name);
    dot.put(format_args!("  graph [label={name}, labelloc=t, layout=neato, splines=true];\n"));
    if layout == GraphLayout::Force {
        dot.push_str("  graph [overlap=false, sep=\"+10\"];\n");
    }
    dot.push_str("  edge [len=1.2, arrowsize=0.6];\n");
    dot.push_str("  node [shape=box, style=rounded, fontsize=10, width=0.5, height=0.4];\n");
    for cell in graph.nodes {
        let (row, column, mark) = (cell.row(), cell.column(), graph.start.grid[cell].mark());
        let color = match graph.reachable.contains(cell) {
            _ if cell == graph.start.player => BLUE,
            true => INK,
            false => STEEL,
        };
        let pin = if layout == GraphLayout::Grid {
            format!(", pos=\"{column},{}!\"", -i16::from(row))
        } else {
            String::new()
        };
        let label = format!("{mark}\\n{row},{column}");
        dot.put(format_args!("  {} [label=\"{label}\", color=\"{color}\", fontcolor=\"{color}\"{pin}];\n", id(cell)));
    }
    for edge in &graph.edges {
        let (kind, style) = match edge.kind {
            EdgeKind::Walk => ("walk", "solid"),
            EdgeKind::Climb => ("climb", "solid"),
            EdgeKind::Wrap => ("wrap", "bold"),
            EdgeKind::BreakableClimb => ("breakable", "dotted"),
            EdgeKind::Fall => ("fall", "dashed"),
            EdgeKind::AirWalk => ("air", "tapered"),
        };
        let (from, to, color, frames) = (id(edge.from), id(edge.to), look(edge.kind).1.color, edge.frames);
        dot.put(format_args!("  {from} -> {to} [kind={kind}, frames={frames}, style={style}, color=\"{color}\"];\n"));
    }
    dot + "}\n"
}

fn id(cell: Cell) -> String {
    format!("r{}c{}", cell.row(), cell.column())
}

/// In a label Graphviz reads backslash escapes and HTML entities, even between quotes.
fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}
