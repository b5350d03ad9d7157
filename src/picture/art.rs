//! The tiles and figures, each drawn around the origin to fit a square of [`CELL`] pixels.

use super::canvas::palette::{
    BLUE, DARK_STONE, DARK_TIMBER, GREEN, INK, MUTED, ORANGE, PANEL, PAPER, PURPLE, RED, STEEL, STONE, TIMBER, YELLOW,
};
use super::canvas::{Pen, Rect, Svg, point};
use crate::level::{Enemy, Tile};

pub const CELL: f64 = 56.0;

/// A tile with its floor, which is `width` wide.
pub fn tile(svg: &mut Svg, tile: Tile, width: f64) {
    if tile != Tile::Gap {
        svg.rect(Rect::new(-width / 2.0, 24.0, width, 4.0)).fill(STEEL);
    }
    match tile {
        Tile::Gap | Tile::Floor => {}
        Tile::Ladder => {
            svg.path("M-13-27V23M13-27V23M-13-20h26M-13-8h26M-13 4h26M-13 16h26").stroke(Pen::new(DARK_STONE, 3.0));
        }
        Tile::BreakableLadder => {
            svg.path("M-13-24l26 11l-26 11l26 11l-26 11").stroke(Pen::new(TIMBER, 3.0));
            svg.path("M-13-27V23M13-27V23").stroke(Pen::new(DARK_TIMBER, 2.5));
        }
        Tile::Wall(hits) => wall(svg, hits),
        Tile::Bomb => bomb(svg),
        Tile::Pillar => {
            svg.path("M-17-27h34v6h-8V17h8v6h-34v-6h8V-21h-8Z").fill(STONE).stroke(Pen::new(STEEL, 1.5));
            svg.path("M-3-17V13M3-17V13").stroke(Pen::new(DARK_STONE, 1.5));
        }
        Tile::Drum => {
            svg.rect(Rect::new(-19.0, -26.0, 38.0, 49.0)).rounded(7.0).fill(MUTED);
            svg.path("M-18-11h36M-18 8h36").stroke(Pen::new(STONE, 2.5));
        }
        Tile::Door => {
            svg.path("M-16 23V-7a16 16 0 0 1 32 0V23Z").fill(TIMBER).stroke(Pen::new(DARK_TIMBER, 2.0));
            svg.circle(point(9.0, 8.0), 2.5).fill(DARK_TIMBER);
        }
    }
}

/// A block with a dot for each hit that it takes, and more joints the stronger it is.
fn wall(svg: &mut Svg, hits: u8) {
    let (face, joint, joints) = match hits {
        1 => (STONE, DARK_STONE, ""),
        2 => (STONE, DARK_STONE, "M-25-8h50M-25 8h50M0-24V-8M-12-8V8M12-8V8M0 8V23"),
        _ => (DARK_STONE, STEEL, "M-25-12h50M-25 0h50M-25 12h50M0-24v12M-12-12V0M12-12V0M0 0v12M-12 12v11"),
    };
    svg.rect(Rect::new(-25.0, -24.0, 50.0, 47.0)).rounded(2.0).fill(face).stroke(Pen::new(joint, 1.5));
    if !joints.is_empty() {
        svg.path(joints).stroke(Pen::new(joint, 1.0));
    }
    for dot in 0..hits {
        svg.circle(point(20.0 - 6.0 * f64::from(dot), 17.5), 2.2).fill(INK);
    }
}

pub fn bomb(svg: &mut Svg) {
    svg.path("M5-1q3-11 11-11").stroke(Pen::new(MUTED, 2.5));
    svg.circle(point(0.0, 10.0), 13.0).fill(MUTED);
    svg.path("M-8 8q1-5 6-6").stroke(Pen::new(PANEL, 2.0));
    svg.place(point(17.0, -13.0), 0.36, &Svg::of(burst));
}

pub fn burst(svg: &mut Svg) {
    svg.path("M0-20L5-10L15-14L11-4L21 1L10 5L13 16L3 11L-2 21L-6 10L-17 13L-11 3L-21-4L-10-7L-12-17L-4-11Z")
        .fill(YELLOW)
        .stroke(Pen::new(ORANGE, 1.5));
}

/// The spark of a hit, behind the player's hammer.
pub fn hit(svg: &mut Svg) {
    svg.place(point(18.0, -9.0), 0.75, &Svg::of(burst));
}

/// A demolition robot with a hard hat and a hammer.
pub fn player(svg: &mut Svg) {
    let edge = Pen::new(PAPER, 1.2);
    svg.path("M8 9L18-7").stroke(Pen::new(DARK_TIMBER, 3.0));
    svg.path("M14-16l12 7l-4 7l-12-7Z").fill(INK).stroke(edge);
    svg.rect(Rect::new(-11.0, 16.0, 22.0, 8.0)).rounded(4.0).fill(INK).stroke(edge);
    svg.rect(Rect::new(-10.0, -6.0, 20.0, 23.0)).rounded(4.0).fill(BLUE).stroke(edge);
    svg.rect(Rect::new(-5.0, -1.0, 13.0, 6.0)).rounded(3.0).fill(PAPER);
    svg.circle(point(4.5, 2.0), 1.8).fill(INK);
    svg.path("M-12-4v-3h2a10 10 0 0 1 20 0h3v3Z").fill(YELLOW).stroke(Pen::new(ORANGE, 1.0));
}

/// An enemy's name, and what draws it.
pub fn enemy(enemy: Enemy) -> (&'static str, impl Fn(&mut Svg) + Copy) {
    let (name, outline, color) = match enemy {
        Enemy::RedChaser => ("red chaser", "M-16 23L0-12L16 23Z", RED),
        Enemy::PurpleChaser => ("purple chaser", "M0 23L-16 7L0-12L16 7Z", PURPLE),
        Enemy::Wanderer => ("wanderer", "M-9 23L-17 8L-9-7H9L17 8L9 23Z", GREEN),
        Enemy::Foreman => ("foreman", "M-12 23V-3h-5v-4h7v-8h20v8h7v4h-5V23Z", ORANGE),
    };
    (name, move |svg: &mut Svg| {
        svg.path(outline).fill(color);
        svg.path("M-4 7v3M4 7v3").stroke(Pen::new(PAPER, 3.5));
    })
}

/// Picks out a cell.
pub fn ring(svg: &mut Svg) {
    let square = Rect::around(point(0.0, 0.0), CELL, CELL);
    svg.faded(0.2, &Svg::of(|svg| drop(svg.rect(square).rounded(8.0).fill(RED))));
    svg.rect(square).rounded(8.0).stroke(Pen::new(RED, 4.5));
}
