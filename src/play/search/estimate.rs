//! The frames that a line still takes, by the guide and by what the player is in the middle of.

use super::context::Context;
use super::help;
use super::line::{Line, STRIKE_FRAMES, THROUGH};
use super::table::Foothold;
use super::ways::spends_swing;
use crate::game::REACH;
use crate::level::Pixel;
use crate::movie::Buttons;
use crate::rules::is_supported;

/// His place hides no more than this of the progress of a climb or a fall.
const HIDDEN_FRAMES: u32 = 12;

impl Line {
    /// None if the line is stranded.
    pub(super) fn estimate(&mut self, context: &Context) -> Option<()> {
        let (guide, swing) = (&context.guide, context.guide.model.costs.swing);
        let age = u32::from(self.swing_age());
        let recovery = if self.struck.is_some() { swing } else { context.swing_frames.into() }.saturating_sub(age);
        // A swing that is yet to strike has made a start on its hit.
        let (strike_frames, strike_pixels) = context.reach.unwrap_or((context.swing_frames, REACH.unsigned_abs()));
        let is_swinging = self.struck.is_none() && self.swing_age() < strike_frames;
        let (place, in_reach) = (self.place, self.cells_in_reach());
        let off_centre = move |cell| place.right_of(cell).unsigned_abs();
        let is_spent =
            guide.model.pixels.is_some() && spends_swing(&guide.model, self.node.grid(), place.nearest_cell());
        let in_reach = in_reach.take(if is_spent { 1 } else { 2 });
        let striking = in_reach
            .filter(|&cell| is_swinging && off_centre(cell) <= strike_pixels + u16::from(guide.model.pixels.is_none()));
        if let Some(fetch) = &context.fetch {
            return fetch
                .to_go(
                    &self.console,
                    self.node.grid(),
                    self.foothold(),
                    &guide.model,
                    (swing.max(context.swing_frames.into()), recovery),
                    striking.collect(),
                )
                .or(self.is_falling.then_some(self.to_go))
                .map(|frames| self.to_go = frames);
        }
        let moving = match guide.to_go(&self.node, self.place, self.foothold()) {
            Some(frames) if self.is_falling && self.node.needs_help() && !self.pending.is_empty() => {
                frames.min(self.to_go)
            }
            Some(frames) if self.node.needs_help() => {
                frames + help::wait(&self.console, &guide.model, self.node.awaited())
            }
            Some(frames) => frames,
            // He has left the ways of the model. Where he lands will tell.
            None if self.is_falling => self.to_go,
            None => {
                self.node = guide.at_rest(&self.node, self.node.grid().clone(), self.place.nearest_cell());
                self.node.estimate()
            }
        };
        let striking = striking.filter_map(|cell| {
            let frames = guide.to_go_swinging(&self.node, cell, place)?;
            Some(frames.saturating_sub(age + 1))
        });
        self.to_go = striking.fold(moving.saturating_add(recovery), u32::min);
        (self.node.root.has_help || !self.node.is_stranded || !self.pending.is_empty() || self.is_falling).then_some(())
    }

    /// In pixels, a move that is under way takes off the `frames` since `before`, though his place may not show it.
    pub(super) fn credit_hidden_progress(&mut self, before: &Self, frames: u8, context: &Context) {
        if context.guide.model.pixels.is_some() && self.is_under_way(before.place, context) {
            self.to_go =
                before.to_go.saturating_sub(frames.into()).clamp(self.to_go.saturating_sub(HIDDEN_FRAMES), self.to_go);
        }
    }

    /// Whether he is in a climb or a fall that the plan wants. Those begin with frames in which he gains no height, and
    /// which count all the same.
    fn is_under_way(&self, before: Pixel, context: &Context) -> bool {
        let (cell, is_climbing) = (self.place.nearest_cell(), self.ram().is_climbing());
        let downwards = match self.held {
            held if is_climbing && held.0 & Buttons::UP.0 != 0 => -1,
            held if is_climbing && held.0 & Buttons::DOWN.0 != 0 => 1,
            _ if is_climbing => (self.place.y - before.y).signum(),
            Buttons::NONE if self.is_falling || !is_supported(self.node.grid(), cell) => 1,
            _ => 0,
        };
        let further = Pixel { x: Pixel::at(cell).x, y: self.place.y + downwards * THROUGH };
        downwards != 0
            && context
                .guide
                .to_go(&self.node, further, if is_climbing { Foothold::Tiles } else { Foothold::Falling })
                .is_some_and(|to_go| to_go < self.to_go)
    }

    fn foothold(&self) -> Foothold {
        match self.swing_age() {
            _ if self.is_falling => Foothold::Falling,
            ..STRIKE_FRAMES => Foothold::Tapped(self.console.swing.place.nearest_cell()),
            _ => Foothold::Tiles,
        }
    }
}
