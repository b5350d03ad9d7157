//! The practice cartridge: our own NES program, whose source is in `cartridge/`, with levels put into it.

mod alteration;
#[cfg(test)]
mod tests;
mod version;
mod version_1;
mod version_2;

pub use alteration::Alteration;
use strum::VariantArray;
pub use version::CartridgeVersion;
// Every version keeps its signature, its number and its options where the first one does.
use version_1::offset;

use super::level_table::{self, LevelTable};
use super::profile::Profile;
use crate::level::{Cell, Level};
use crate::rules::Hammer;

/// The length of an iNES header.
pub const HEADER_BYTES: usize = 16;

/// What a practice cartridge holds besides its levels. Start from [`PracticeOptions::default`] and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PracticeOptions {
    /// The newest by default.
    pub version: CartridgeVersion,
    /// The player starts with the golden hammer.
    pub golden: bool,
    /// The levels' enemies appear, and so do fireballs.
    pub enemies: bool,
    /// A way in which the cartridge differs from the usual one.
    pub alteration: Option<Alteration>,
}

impl PracticeOptions {
    /// The same, with the golden hammer if the level's rules need it.
    pub(crate) fn for_level(self, level: &Level) -> Self {
        Self { golden: self.golden || level.hammer() == Hammer::Golden, ..self }
    }
}

/// An iNES image whose phases are `levels`, repeated to fill all 100. Levels past the hundredth are left out.
#[must_use]
pub fn practice_cartridge(levels: &[Level], options: PracticeOptions) -> Vec<u8> {
    let mut image = options.version.image().to_vec();
    let prg = &mut image[HEADER_BYTES..];
    prg[offset::VERSION] = options.version as u8;
    prg[offset::START_GOLDEN] = options.golden.into();
    prg[offset::ENEMIES_ON] = options.enemies.into();
    if let Some(alteration) = options.alteration {
        prg[offset::ALTERATION] = alteration as u8;
        for (offset, value) in options.version.patch(alteration) {
            prg[offset] = value;
        }
    }
    for (phase, level) in (1..=level_table::PHASES).zip(levels.iter().cycle()) {
        put_level(prg, &LevelTable::default(), phase, level, Some(options.version));
    }
    image
}

/// Into the program of this version of the practice cartridge, or of another ROM. None if its table has no such place.
pub fn put_level(
    program: &mut [u8],
    table: &LevelTable,
    phase: u8,
    level: &Level,
    version: Option<CartridgeVersion>,
) -> Option<()> {
    let layout = table.range(phase)?;
    // Version 2 keeps the prize's cell after the layout. The real game's place for it is not known.
    if version.is_some_and(|version| version != CartridgeVersion::One) {
        *program.get_mut(layout.end)? = level.prize().map_or(0, Cell::number);
    }
    program.get_mut(layout).map(|bytes| bytes.copy_from_slice(&level_table::encode(level)))
}

/// The profile of a program that is a practice cartridge to the last byte, whatever its levels.
pub fn known_profile(program: &[u8]) -> Option<Profile> {
    let (options, mut profile) = (practice_options(program)?, Profile::default());
    let [first, last] = [1, level_table::PHASES].map(|phase| profile.level_table.range(phase).unwrap_or_default());
    let own = &practice_cartridge(&[], options)[HEADER_BYTES..];
    (program[..first.start] == own[..first.start] && program.get(last.end + 1..)? == &own[last.end + 1..])
        .then_some(())?;
    if options.alteration == Some(Alteration::Shifted) {
        for (across, down) in
            [(&mut profile.across, &mut profile.down), (&mut profile.enemies.across, &mut profile.enemies.down)]
        {
            (across.origin, down.origin) = (across.origin + 3, down.origin + 2);
        }
    }
    if options.version == CartridgeVersion::One {
        profile.frame_rule = 1;
    } else if !options.alteration.is_some_and(Alteration::changes_moves) {
        profile.pixel_costs = version_2::PIXEL_COSTS.map(Some);
    }
    Some(profile)
}

/// The options that a practice cartridge was made with, or `None` if this program is not one.
#[must_use]
pub fn practice_options(prg: &[u8]) -> Option<PracticeOptions> {
    let settings = prg.get(..offset::SETTINGS_END)?;
    let version = CartridgeVersion::from_repr(settings[offset::VERSION])?;
    settings.starts_with(&version.image()[HEADER_BYTES..][..offset::VERSION]).then(|| PracticeOptions {
        version,
        golden: settings[offset::START_GOLDEN] != 0,
        enemies: settings[offset::ENEMIES_ON] != 0,
        alteration: Alteration::VARIANTS
            .iter()
            .copied()
            .find(|&alteration| alteration as u8 == settings[offset::ALTERATION]),
    })
}

pub fn switch_enemies_off(prg: &mut [u8]) {
    prg[offset::ENEMIES_ON] = 0;
}
