//! Moves for scripted experiments. Each gives None if the game does not make it.

use crate::game::Game;
use crate::level::Cell;
use crate::movie::Buttons;

/// The longest wait for something that should come at once.
pub const SOON: usize = 200;

impl Game {
    /// To the right if positive.
    pub(super) fn walk(&mut self, pixels: i8) -> Option<&mut Self> {
        let (start, heading) = (self.place.x, if pixels < 0 { Buttons::LEFT } else { Buttons::RIGHT });
        let walked =
            |game: &Self| i16::from(game.place.x.wrapping_sub(start).cast_signed()) * i16::from(pixels.signum());
        self.until(heading, SOON, |game| walked(game) >= i16::from(pixels).abs()).map(|_| self)
    }

    /// Taps until a swing begins.
    pub(super) fn swing(&mut self) -> Option<&mut Self> {
        let swing = self.profile.swing_button;
        (0..SOON).find(|_| self.hold(Buttons::NONE, 1).hold(swing, 1).events.has_swung).map(|_| self)
    }

    /// The frames until a tile's byte in the map changes.
    pub(super) fn until_change(&mut self, cell: Cell) -> Option<usize> {
        self.until(Buttons::NONE, SOON, |game| game.events.changed.contains(cell))
    }

    /// Swings at `bombs` bombs that stand two tiles apart, the first of them a tile ahead. He then waits beside the last
    /// one, and takes what appears in its place. It comes with the count of swings at that bomb.
    pub(super) fn fetch(&mut self, ahead: i8, bombs: u8, wait: usize) -> Option<u8> {
        for bomb in 0..bombs {
            self.walk(ahead * if bomb == 0 { 16 } else { 32 })?.swing()?;
        }
        let count = self.swing.number;
        self.walk(ahead * 16)?.hold(Buttons::NONE, wait).walk(ahead * -16)?.swing()?;
        self.until(Buttons::NONE, 40, |game| game.ram().has_golden_hammer())?;
        self.hold(Buttons::NONE, 30);
        Some(count)
    }
}
