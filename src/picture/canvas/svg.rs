//! Shapes and text, collected as SVG elements.

use std::fmt::Display;

use itertools::Itertools;

use super::markup::{Markup, Rounded, escape};
use super::palette::{Color, PAPER};
use super::{Font, Point, Rect, towards};

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: Color,
    pub width: f64,
    /// The lengths of dashes and gaps, as in SVG. Round ends add the pen's width to each dash.
    pub dashes: Option<&'static str>,
}

impl Pen {
    pub const fn new(color: Color, width: f64) -> Self {
        Self { color, width, dashes: None }
    }

    pub const fn dashed(self, dashes: &'static str) -> Self {
        Self { dashes: Some(dashes), ..self }
    }
}

/// A drawing in progress. Later shapes cover earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Svg(pub(super) String);

/// A shape that can still be styled. It has no fill and no outline until it is given them.
pub struct Shape<'a>(&'a mut String);

impl Shape<'_> {
    fn attribute(self, name: &str, value: impl Display) -> Self {
        self.0.put(format_args!(r#" {name}="{value}""#));
        self
    }

    pub fn fill(self, color: Color) -> Self {
        self.attribute("fill", color)
    }

    pub fn stroke(self, pen: Pen) -> Self {
        let shape = self.attribute("stroke", pen.color).attribute("stroke-width", Rounded(pen.width));
        match pen.dashes {
            Some(dashes) => shape.attribute("stroke-dasharray", dashes),
            None => shape,
        }
    }

    /// Rounds a rectangle's corners.
    pub fn rounded(self, radius: f64) -> Self {
        self.attribute("rx", Rounded(radius))
    }
}

impl Drop for Shape<'_> {
    fn drop(&mut self) {
        self.0.push_str("/>\n");
    }
}

impl Svg {
    /// What `draw` draws.
    pub fn of(draw: impl FnOnce(&mut Self)) -> Self {
        let mut svg = Self::default();
        draw(&mut svg);
        svg
    }

    fn shape(&mut self, element: &str, numbers: &[(&str, f64)]) -> Shape<'_> {
        self.0.put(format_args!("<{element}"));
        numbers.iter().fold(Shape(&mut self.0), |shape, &(name, number)| shape.attribute(name, Rounded(number)))
    }

    pub fn rect(&mut self, rect: Rect) -> Shape<'_> {
        self.shape("rect", &[("x", rect.x), ("y", rect.y), ("width", rect.width), ("height", rect.height)])
    }

    pub fn circle(&mut self, centre: Point, radius: f64) -> Shape<'_> {
        self.shape("circle", &[("cx", centre.x), ("cy", centre.y), ("r", radius)])
    }

    /// A shape from SVG path data, which must not hold a user's text.
    pub fn path(&mut self, data: impl Display) -> Shape<'_> {
        self.shape("path", &[]).attribute("d", data)
    }

    pub fn polygon(&mut self, corners: &[Point]) -> Shape<'_> {
        self.path(path_through(corners) + "Z")
    }

    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.path(path_through(points)).stroke(pen);
    }

    /// A curve from the first point to the last, pulled towards the middle one.
    pub fn curve(&mut self, [from, bend, to]: [Point; 3], pen: Pen) {
        let [from, bend, to] = [from, bend, to].map(|at| format!("{} {}", Rounded(at.x), Rounded(at.y)));
        self.path(format_args!("M{from}Q{bend} {to}")).stroke(pen);
    }

    /// An arrowhead, `size` long, that points along the unit vector `direction`.
    pub fn arrowhead(&mut self, tip: Point, direction: Point, size: f64) -> Shape<'_> {
        let (base, wing) = (tip - direction * size, direction.turn_90() * (size * 0.48));
        self.polygon(&[tip, base + wing, base - wing])
    }

    /// A line with an arrowhead whose tip is the last point.
    pub fn arrow(&mut self, points: &[Point], pen: Pen) {
        let [start @ .., before, tip] = points else { return };
        let (direction, size) = (towards(*before, *tip), 4.0 + 1.7 * pen.width);
        let shaft_end = *tip - direction * (size * 0.8).min((*tip - *before).length());
        self.line(&[start, &[*before, shaft_end]].concat(), pen);
        self.arrowhead(*tip, direction, size).fill(pen.color);
    }

    /// One line of text, with the middle of its digits at the height of `at`. It is escaped here.
    pub fn text(&mut self, at: Point, text: &str, font: Font) {
        let (x, y, size) = (Rounded(at.x), Rounded(at.y + 0.365 * font.size), Rounded(font.size));
        self.0.put(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{}""#, font.color));
        if font.bold {
            self.0.push_str(r#" font-weight="bold""#);
        }
        if let Some(anchor) = font.anchor {
            self.0.put(format_args!(r#" text-anchor="{anchor}""#));
        }
        self.0.put(format_args!(">{}</text>\n", escape(text)));
    }

    /// A short label on a pill of `color`, `height` high and as wide as it needs. A page finds it by its class.
    pub fn badge(&mut self, centre: Point, label: &str, height: f64, color: Color) {
        let font = Font::new(0.64 * height).bold().centred().color(PAPER);
        let pill = Rect::around(centre, (font.width(label) + 0.4 * height).max(height), height);
        let mut badge = Self::default();
        badge.rect(pill).rounded(height / 2.0).fill(color).stroke(Pen::new(PAPER, 1.0));
        badge.text(centre, label, font);
        self.group("class=\"badge\"", &badge);
    }

    /// Adds another drawing as it is.
    pub fn append(&mut self, drawing: &Self) {
        self.0.push_str(&drawing.0);
    }

    /// Adds another drawing, scaled, with its origin at `at`.
    pub fn place(&mut self, at: Point, scale: f64, drawing: &Self) {
        let (x, y, scale) = (Rounded(at.x), Rounded(at.y), Rounded(scale));
        self.group(format_args!(r#"transform="translate({x} {y}) scale({scale})""#), drawing);
    }

    /// Adds another drawing, from invisible at 0 to solid at 1.
    pub fn faded(&mut self, opacity: f64, drawing: &Self) {
        // A group's own `opacity` would cost the rasteriser a layer.
        if opacity >= 1.0 {
            self.append(drawing);
        } else if opacity > 0.0 && !drawing.0.is_empty() {
            self.group(format_args!(r#"fill-opacity="{0}" stroke-opacity="{0}""#, Rounded(opacity)), drawing);
        }
    }

    /// Adds another drawing as a group with `attributes`, which must not hold a user's text.
    pub fn group(&mut self, attributes: impl Display, drawing: &Self) {
        self.0.put(format_args!("<g {attributes}>\n{}</g>\n", drawing.0));
    }
}

fn path_through(points: &[Point]) -> String {
    let pairs = points.iter().map(|at| format!("{} {}", Rounded(at.x), Rounded(at.y)));
    if points.is_empty() { String::new() } else { format!("M{}", pairs.format("L")) }
}
