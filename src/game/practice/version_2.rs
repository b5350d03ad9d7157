//! Practice cartridge 2.

use super::Alteration;
use crate::rules::PixelCosts;

pub const IMAGE: &[u8] = include_bytes!("../../../cartridge/versions/2.nes");

/// Where the labels of its `settings.s` lie in the program.
#[expect(dead_code, reason = "every setting gets a constant, and only some are ever changed")]
pub mod offset {
    include!("../../../cartridge/versions/2.offsets");
}

/// As calibration measures them, with the plain hammer and the golden one. A test measures them again.
pub const PIXEL_COSTS: [PixelCosts; 2] = {
    let plain = PixelCosts {
        walk: 16,
        air_walk: 16,
        reach: 13,
        up: 24,
        down: 33,
        falls: [21, 31, 40, 50, 59, 69, 78],
        off_drum: 11,
        knocks: [60, 76, 92, 109, 125, 142, 158],
        swing: 22,
        follow_through: 9,
        finish: 26,
        first_wave: 11,
        wave: 11,
        crumble: 8,
        fuse: 30,
        drop: 27,
        decay: 49,
        drops_one_tile: true,
        falls_through_ladders: true,
        passes_drums: true,
    };
    let knocks = [64, 80, 96, 113, 129, 146, 162];
    [plain, PixelCosts { air_walk: 20, knocks, swing: 8, follow_through: 4, finish: 31, ..plain }]
};

pub fn patch(alteration: Alteration) -> Vec<(usize, u8)> {
    let settings: &[(usize, u8)] = match alteration {
        Alteration::Slow => &[
            (offset::WALK_SPEED, 48),
            (offset::CLIMB_SPEEDS, 42),
            (offset::CLIMB_SPEEDS + 1, 45),
            (offset::FALL_LIMIT, 100),
            (offset::SWING_FRAMES, 30),
            (offset::STRIKE_FRAME, 18),
            (offset::FUSE_FRAMES, 64),
        ],
        Alteration::Fast => &[
            (offset::WALK_SPEED, 88),
            (offset::CLIMB_SPEEDS, 80),
            (offset::CLIMB_SPEEDS + 1, 88),
            (offset::GRAVITY, 12),
            (offset::SWING_FRAMES, 15),
        ],
        Alteration::LongIntro => &[(offset::TITLE_FRAMES, 150), (offset::INTRO_FRAMES + 1, 1)],
        Alteration::NarrowHit => &[(offset::HIT_WINDOW, 2)],
        Alteration::Lag => &[(offset::LAG_PERIOD, 7)],
        Alteration::Shifted => &[(offset::SHIFT_X, 3), (offset::SHIFT_Y, 2)],
        Alteration::RestlessMap => &[(offset::RESTLESS_MAP, 1)],
        Alteration::PollVblank => &[(offset::POLL_VBLANK, 1)],
        Alteration::ShortBlast => &[(offset::BLAST_REACH, 1)],
        // Whole ladders fall on this version anyway.
        Alteration::WholeLadder => &[],
        Alteration::WildEnemies => &[
            (offset::ENEMY_PACES, 150),
            (offset::ENEMY_PACES + 1, 200),
            (offset::ENEMY_PACES + 2, 240),
            (offset::SAME_FLOOR_HEIGHT, 40),
            (offset::FOREMAN_SPEED, 62),
        ],
        Alteration::Busy => &[(offset::BUSY_LOOP, 1)],
    };
    settings.to_vec()
}
