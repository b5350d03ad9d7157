use strum::VariantArray;

use super::*;
use crate::game::level_table::{LevelTable, PHASES, decode};
use crate::game::practice::{offset, practice_options};
use crate::game::rom::HEADER_BYTES;

fn layout_range(phase: u8) -> std::ops::Range<usize> {
    LevelTable::default().range(phase).unwrap()
}

fn prg(levels: &[Level], options: PracticeOptions) -> Vec<u8> {
    practice_cartridge(levels, options).split_off(HEADER_BYTES)
}

#[test]
fn the_levels_repeat_to_fill_the_table_and_leave_the_program_alone() {
    let levels = [level(&["M1__________"]), level(&["_M2_________"]), level(&["__M3______eS"])];
    let (filled, empty) = (prg(&levels, PLAIN), prg(&[], PLAIN));
    for (phase, level) in (1..=PHASES).zip(levels.iter().cycle()) {
        assert_eq!(decode("", filled[layout_range(phase)].try_into().unwrap()).unwrap().rows(), level.rows());
        assert!(empty[layout_range(phase)].iter().all(|&byte| byte == 0), "phase {phase} overwrites code");
    }
}

#[test]
fn a_cartridge_tells_the_options_that_it_was_made_with() {
    for options in [PLAIN, GOLDEN, HOSTILE].into_iter().chain(Alteration::VARIANTS.iter().copied().map(altered)) {
        assert_eq!(practice_options(&prg(&[], options)), Some(options));
    }
    assert_eq!(practice_options(&[0; 0x100]), None);
    assert_eq!(practice_options(&prg(&[], PLAIN)[..offset::VERSION]), None);
}

#[test]
fn each_alteration_changes_every_setting_that_it_lists() {
    for version in [CartridgeVersion::One, CartridgeVersion::Two] {
        let usual = prg(&[], PracticeOptions { version, ..PLAIN });
        for &alteration in Alteration::VARIANTS {
            let mut settings = version.patch(alteration).into_iter().filter(|&(at, _)| at < layout_range(1).start);
            assert!(settings.all(|(at, value)| usual[at] != value), "{alteration} of version {version}");
        }
    }
}
