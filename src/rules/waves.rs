//! When a blast gets where, under timed physics. Each bomb sends a wave both ways, and all waves run at once.

use super::timing::{DECAY, DROP, DUST, Effects, FIRST_WAVE, FUSE, WAVE};
use crate::level::{COLUMNS, Cell};

/// What a hit met.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Met {
    Nothing,
    Bomb,
    Pillar,
    Ladder,
    /// A wall or a door.
    Other,
}

struct Wave {
    /// When it gets to `cell`.
    frame: u32,
    cell: Cell,
    onward: fn(Cell) -> Cell,
}

/// From a bomb's strike until its blast can get to the column of `target`, by any chain of bombs.
pub fn frames_between(bomb: Cell, target: Cell) -> u32 {
    u32::from(bomb.column().abs_diff(target.column())).checked_sub(1).map_or(0, |more| FIRST_WAVE + WAVE * more)
}

/// Calls `strike` with each cell and frame of the blast from `bomb`, in the order of time.
///
/// What it hits goes by the game's timetable, and only the frames that are told by `effects`.
pub fn spread(effects: &Effects, bomb: Cell, mut strike: impl FnMut(Cell, u32) -> Met) {
    let told = |frame: u32| effects.first_wave + effects.wave * ((frame - FIRST_WAVE) / WAVE);
    let from = |bomb: Cell, frame| [Cell::left, Cell::right].map(|onward| Wave { frame, cell: onward(bomb), onward });
    let mut waves = Vec::from(from(bomb, FIRST_WAVE));
    // By column: until when what is left of a tile carries a wave, and until when a pillar's place is empty.
    let (mut dusty_until, mut empty_until) = ([0; COLUMNS as usize], [0; COLUMNS as usize]);
    dusty_until[usize::from(bomb.column())] = FUSE + DUST;
    // The side columns are floor, so every wave ends.
    while let Some(next) = (0..waves.len()).min_by_key(|&index| waves[index].frame) {
        let Wave { frame, cell, onward } = waves.remove(next);
        let column = usize::from(cell.column());
        let met = if frame < empty_until[column] { Met::Nothing } else { strike(cell, told(frame)) };
        match met {
            Met::Nothing if frame >= dusty_until[column] => continue,
            Met::Nothing => {}
            Met::Bomb => {
                dusty_until[column] = frame + FUSE + DUST;
                waves.extend(from(cell, frame + WAVE));
            }
            Met::Pillar => (dusty_until[column], empty_until[column]) = (frame + DROP, frame + DROP),
            Met::Ladder => dusty_until[column] = frame + DECAY,
            Met::Other => dusty_until[column] = frame + DUST,
        }
        waves.push(Wave { frame: frame + WAVE, cell: onward(cell), onward });
    }
}
