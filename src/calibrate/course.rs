//! A small level for timing one move. He starts two columns before it, and ends two columns beyond it or back at the start.

use super::lab::{Lab, level};
use super::moves::SOON;
use super::race::Race;
use crate::game::Game;
use crate::level::{COLUMN_WIDTH, Cell, Hammer, ROW_HEIGHT, SIDE_COLUMNS};
use crate::movie::Buttons;

/// The column of the move, without the side columns.
const COLUMN: u8 = 3;
/// The most states that a race keeps in one frame.
const WIDTH: usize = 64;

/// The way in which a course is taken.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub lab: &'a Lab,
    pub hammer: Hammer,
    /// 1 to the right, or -1 to the left through the level's mirror image.
    pub way: i8,
}

pub struct Course {
    /// One frame before the clock starts.
    pub start: Game,
    way: i8,
    pub ahead: Buttons,
    pub back: Buttons,
}

impl Trial<'_> {
    /// These are the bottom rows, with the start in the second column. Each goes on to the edge with its last mark.
    pub fn course(self, rows: &[&str]) -> Option<Course> {
        let whole = |row: &&str| {
            let marks = row.chars().chain(row.chars().last().into_iter().cycle()).take(12).collect::<Vec<_>>();
            if self.way > 0 { marks.into_iter().collect() } else { marks.into_iter().rev().collect() }
        };
        let rows: Vec<String> = rows.iter().map(whole).collect();
        let entry = self.lab.entry(1, &level(&rows.iter().map(String::as_str).collect::<Vec<_>>(), None))?;
        let start = entry.control().game().clone().with_hammer(self.hammer)?;
        let [ahead, back] =
            if self.way > 0 { [Buttons::RIGHT, Buttons::LEFT] } else { [Buttons::LEFT, Buttons::RIGHT] };
        Some(Course { start, way: self.way, ahead, back })
    }

    /// The frames of walking so many columns from a standing start.
    pub fn walk(self, columns: u8) -> Option<u32> {
        let course = self.course(&["1...........", "_M_"])?;
        let mut game = course.start.clone();
        let has_come = |game: &Game| course.progress(game) >= i16::from(columns * COLUMN_WIDTH);
        game.until(course.ahead, 2 * SOON, has_come).map(|_| game.attempt.frames)
    }
}

impl Course {
    /// The pixels that he is ahead of the start.
    pub fn progress(&self, game: &Game) -> i16 {
        let ahead = game.place.x.wrapping_sub(self.start.place.x).wrapping_mul(self.way.cast_unsigned());
        i16::from(ahead.wrapping_add(2 * COLUMN_WIDTH)) - i16::from(2 * COLUMN_WIDTH)
    }

    /// The cell of the move on the floor where he starts, or one so many columns beyond it.
    pub fn cell(&self, beyond: u8) -> Cell {
        let column = SIDE_COLUMNS + if self.way > 0 { COLUMN + beyond } else { 11 - COLUMN - beyond };
        Cell::new(self.start.place.nearest_cell().row(), column)
    }

    /// The pixels to the nearer end, which is so many `rows` below the start.
    pub fn to_go(&self, game: &Game, rows: i8) -> u32 {
        let (width, floor) = (i16::from(COLUMN_WIDTH), self.start.place.y + i16::from(rows) * i16::from(ROW_HEIGHT));
        let (aside, height) = ((self.progress(game) - 2 * width).abs(), (game.place.y - floor).abs());
        // Within a tile of the move he is as near as any, since he may be quicker to begin it from there.
        let across = if height == 0 { (2 * width - aside).max(0) } else { width + aside.max(width) };
        (across + height).unsigned_abs().into()
    }

    /// The fewest frames to an end so many `rows` below the start, by every sequence of the two directions, no button and
    /// `others`.
    pub fn race(&self, rows: i8, others: &[Buttons]) -> Option<u32> {
        let buttons = [&[self.ahead, Buttons::NONE, self.back], others].concat();
        let is_near = |game: &&Game| (-1..=4 * i16::from(COLUMN_WIDTH) + 1).contains(&self.progress(game));
        Race { buttons: &buttons, width: WIDTH }
            .run(&self.start, |game| Some(self.to_go(Some(game).filter(is_near)?, rows)))
    }

    /// The fewest frames to a place so many columns ahead, with taps of the hammer to keep him up.
    pub fn race_on_air(&self, columns: u8) -> Option<u32> {
        let buttons = [self.ahead, Buttons::NONE, self.ahead | Buttons::A, self.ahead | Buttons::B];
        Race { buttons: &buttons, width: WIDTH }.run(&self.start, |game| {
            let (left, sunk) =
                (i16::from(columns * COLUMN_WIDTH) - self.progress(game), game.place.y - self.start.place.y);
            (sunk < ROW_HEIGHT.into()).then(|| (left.max(0) + sunk.abs()).unsigned_abs().into())
        })
    }

    /// The game right after the tap, for each frame of the way in which a tap goes on to hit the move's tile.
    pub fn taps(&self) -> Vec<Game> {
        let (mut walker, cell) = (self.start.clone(), self.cell(0));
        let near = (0..SOON).map_while(|_| {
            walker.play(self.ahead);
            (self.progress(&walker) <= 2 * i16::from(COLUMN_WIDTH)).then(|| walker.clone())
        });
        let near = near.filter(|game| self.progress(game) > COLUMN_WIDTH.into());
        let tapped = near.map(|game| game.after(&[self.ahead | self.start.profile.swing_button]));
        tapped
            .filter(|game| game.clone().until(Buttons::NONE, 60, |it| it.events.changed.contains(cell)).is_some())
            .collect()
    }
}
