//! The marks that show where nearest neighbour went wrong, and what it lost.

use crate::picture::art;
use crate::picture::canvas::palette::{PAPER, RED};
use crate::picture::canvas::{Legend, Pen, Point, Svg, point};
use crate::picture::viewport::{Viewport, explain};
use crate::solve::Stranding;

pub fn mark_stranding(svg: &mut Svg, viewport: Viewport, legend: &mut Legend, stranding: &Stranding) {
    let mut mark = |name: &str, cell, figure: fn(&mut Svg)| {
        let drawing = Svg::of(|svg| viewport.put(svg, cell, figure));
        svg.group(format_args!("data-{name}=\"{},{}\"", cell.row(), cell.column()), &drawing);
    };
    for &cell in stranding.missed() {
        mark("missed", cell, art::ring);
    }
    let meaning = match &stranding.fatal {
        None => "out of its reach",
        Some(fatal) => {
            mark("fatal", fatal.at, |svg| svg.place(point(8.0, 8.0), 1.0, &Svg::of(cross)));
            legend.add("where it goes wrong", |svg| svg.place(Point::default(), 0.7, &Svg::of(cross)));
            if fatal.lost.len() > 1 { "one of these is lost" } else { "a target that is lost" }
        }
    };
    explain(legend, meaning, art::ring);
}

fn cross(svg: &mut Svg) {
    svg.circle(Point::default(), 16.0).fill(RED).stroke(Pen::new(PAPER, 2.0));
    for lean in [-6.5, 6.5] {
        svg.line(&[point(-lean, -6.5), point(lean, 6.5)], Pen::new(PAPER, 4.0));
    }
}
