//! The route book, and the lessons that a run's page shares with it.

use askama::Template;

use crate::coach::{Directions, Lesson, numbers};
use crate::game::stopwatch;
use crate::level::{Cell, Tile};
use crate::picture::art;
use crate::picture::canvas::palette::{INK, ORANGE, PURPLE};
use crate::picture::canvas::{Legend, Picture, Point, point, real};
use crate::picture::route_line::RouteLine;
use crate::picture::viewport::{Viewport, explain, explain_tiles};
use crate::picture::views::blasts;

/// Larger than on other boards, since this one stands beside its words.
pub const BADGE: f64 = 27.0;

pub struct BookPage<'a> {
    pub title: &'a str,
    /// As in "the practice cartridge".
    pub cartridge: &'a str,
    /// Each after its phase's name.
    pub lessons: &'a [(String, Lesson)],
}

#[derive(Template)]
#[template(path = "book.html")]
struct BookTemplate<'a> {
    title: String,
    page: &'a BookPage<'a>,
}

#[derive(Template)]
#[template(path = "lessons.html")]
pub struct LessonSections<'a> {
    lessons: Vec<(&'a str, &'a Lesson, Option<Picture>, Picture)>,
    legend: Legend,
}

impl BookPage<'_> {
    pub fn html(&self) -> String {
        BookTemplate { title: format!("Route book: {}", self.title), page: self }.to_string()
    }

    fn sections(&self) -> LessonSections<'_> {
        LessonSections::new(self.lessons.iter().map(|(name, lesson)| (name.as_str(), lesson)))
    }

    fn total(&self) -> String {
        stopwatch(self.lessons.iter().filter_map(|(_, lesson)| lesson.frames).map(|frames| frames as usize).sum())
    }

    /// Each trick with the frames that it saves in all, and the phases that need it; the largest saving first.
    fn savings(&self) -> Vec<(&'static str, usize, usize)> {
        let mut sums: Vec<(&str, usize, usize)> = Vec::new();
        for saving in self.lessons.iter().flat_map(|(_, lesson)| &lesson.savings) {
            let index = sums.iter().position(|sum| sum.0 == saving.trick).unwrap_or(sums.len());
            sums.resize(sums.len().max(index + 1), (saving.trick, 0, 0));
            sums[index].1 += saving.frames.unwrap_or(0) as usize;
            sums[index].2 += usize::from(saving.frames.is_none());
        }
        sums.sort_by_key(|sum| std::cmp::Reverse(sum.1));
        sums
    }
}

impl<'a> LessonSections<'a> {
    pub fn new(lessons: impl Iterator<Item = (&'a str, &'a Lesson)>) -> Self {
        let mut legend = Legend::default();
        let with_boards = |(name, lesson): (&'a str, &'a Lesson)| {
            let fetch = lesson.fetch.as_ref().map(|it| board("The way to the hammer", &it.directions, &mut legend));
            (name, lesson, fetch, board(name, &lesson.directions, &mut legend))
        };
        let lessons: Vec<_> = lessons.map(with_boards).collect();
        for (_, lesson, ..) in &lessons {
            explain_tiles(&mut legend, &lesson.directions.start.grid);
        }
        Self { lessons, legend }
    }
}

pub fn clock(frames: u32) -> String {
    stopwatch(frames as usize)
}

pub fn board(name: &str, Directions { start, turns, hits, .. }: &Directions, legend: &mut Legend) -> Picture {
    let viewport = Viewport::cropped(&start.grid, turns.iter().map(|turn| turn.entered).chain([start.player]));
    let (mut svg, line) = (viewport.with_tiles(&start.grid), RouteLine::new(viewport, turns));
    explain(legend, "start", art::player);
    blasts(&mut svg, viewport, turns, legend);
    line.draw(&mut svg);
    line.explain(legend);
    viewport.put(&mut svg, start.player, art::player);
    let (mut first, mut taken) = (0, Vec::<Cell>::new());
    for same in hits.chunk_by(|one, next| one.0 == next.0) {
        let (cell, tile) = same[0];
        let (meaning, color) = match tile {
            Tile::Bomb => ("bomb set off", ORANGE),
            _ if tile.is_target() || tile == Tile::Pillar => ("order of hits", INK),
            _ => ("swing at nothing", PURPLE),
        };
        // A later visit stands lower, and the player's own tile is not covered.
        let visits = taken.iter().filter(|&&other| other == cell).count();
        let at = viewport.centre(cell)
            + point(0.0, 1.15 * BADGE * real(visits) - if cell == start.player { 36.0 } else { 18.0 });
        svg.badge(at, &numbers(&(first..first + same.len())), BADGE, color);
        legend.add(meaning, |svg| svg.badge(Point::default(), "1", 18.0, color));
        first += same.len();
        taken.push(cell);
    }
    viewport.picture(name, &svg)
}
