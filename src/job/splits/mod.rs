//! Splits for `LiveSplit`, of a run or of one phase.

use askama::Template;

use crate::console::Console;
use crate::game::duration;
use crate::game::ram::Ram;
use crate::game::rom::{Cartridge, Rom};
use crate::host::text::counted;
use crate::level::Cells;
use crate::movie::Buttons;

/// An `.lss` file. It displays as its text.
#[derive(Template)]
#[template(path = "splits.lss")]
pub struct Splits {
    game: String,
    category: String,
    segments: Vec<Segment>,
}

/// Its times are those of its end, counted from the start of the first.
pub struct Segment {
    pub name: String,
    /// All frames.
    pub real_frames: usize,
    /// Those of the phases' clocks.
    pub game_frames: usize,
}

impl Splits {
    pub fn new(rom: &Rom, category: &str, segments: Vec<Segment>) -> Self {
        let game = if rom.cartridge == Cartridge::Real { "Wrecking Crew".into() } else { rom.description() };
        Self { game, category: category.into(), segments }
    }
}

impl Segment {
    /// For `buttons` that clear a phase from where `console` stands: one for each stretch of targets on one row. A
    /// player cannot split at every wall.
    pub fn of_phase(mut console: Box<dyn Console>, buttons: &[Buttons]) -> Vec<Self> {
        let (mut standing, mut clock, mut broken) = (Cells::NONE, 0, Vec::new());
        for &buttons in buttons {
            console.run_frame(buttons);
            let ram = Ram(console.ram());
            if ram.is_in_intro() {
                (standing, clock, broken) = (Cells::NONE, 0, Vec::new());
            } else if ram.is_clock_running() {
                // A tile that is still changing may be a wall with hits left.
                let map = ram.map();
                let left = map.grid.targets() | (standing & map.changing);
                clock += 1;
                broken.extend((standing - left).iter().map(|_| (ram.player_cell().row(), clock)));
                standing = left;
            }
        }
        let last_row = broken.last().map_or(Ram(console.ram()).player_cell().row(), |&(row, _)| row);
        broken.extend(standing.iter().map(|_| (last_row, clock)));
        let segment = |name, frames| Self { name, real_frames: frames, game_frames: frames };
        let of_stretch = |stretch: &[(u8, usize)]| {
            let (row, frames) = stretch[stretch.len() - 1];
            segment(format!("Row {row}: {}", counted(stretch.len(), "target")), frames)
        };
        let mut segments: Vec<_> = broken.chunk_by(|one, next| one.0 == next.0).map(of_stretch).collect();
        let name = segments.pop().map_or("Clear".into(), |last| format!("{}, and clear", last.name));
        segments.push(segment(name, clock));
        segments
    }
}

/// As .NET writes a span of time.
fn time_span(frames: usize) -> String {
    let time = duration(frames);
    let seconds = time.as_secs();
    format!("{:02}:{:02}:{:02}.{:07}", seconds / 3600, seconds / 60 % 60, seconds % 60, time.subsec_nanos() / 100)
}
