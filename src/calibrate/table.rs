//! The level table, held against the maps in RAM.

use super::finding::Finding;
use super::lab::{Lab, intro, power_on, yard};
use crate::game::level_table::{self, LevelTable, PHASES};
use crate::game::rom::Rom;
use crate::game::{Game, Profile};
use crate::level::Level;
use crate::movie::Buttons;
use crate::play::LoggedConsole;
use crate::play::passage::title::{listening, started, tapped};

const SAMPLED: [u8; 4] = [1, 2, 4, PHASES];
/// A cartridge may repeat its layouts, so each may be found in many places.
const MOST_PLACES: usize = 6;

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn(lab: &mut Lab) -> Option<()> {
    let shown = |rom: &Rom, phase| intro(rom, phase)?.ram().level();
    let samples: Vec<_> = SAMPLED.into_iter().filter_map(|phase| Some((phase, shown(&lab.rom, phase)?))).collect();
    let places = |phase: usize| -> Vec<usize> {
        let layout = samples.get(phase).map(|(_, level)| level_table::encode(level));
        let windows = lab.rom.program().windows(level_table::LAYOUT_BYTES).enumerate();
        windows.filter(|(_, bytes)| layout.is_some_and(|it| it == *bytes)).map(|it| it.0).take(MOST_PLACES).collect()
    };
    let (firsts, seconds) = (places(0), places(1));
    let found = firsts.iter().flat_map(|&first| {
        seconds.iter().filter_map(move |second| Some(LevelTable::InRom { first, step: second.checked_sub(first)? }))
    });
    let with = |level_table| lab.rom.clone().with_profile(Profile { level_table, ..Profile::clone(&lab.rom.profile) });
    let is_listed = |rom: &Rom, (phase, level): &(u8, Level)| rom.phase(*phase).is_ok_and(|it| it.has_tiles_of(level));
    let fitting: Vec<Rom> = [LevelTable::default()]
        .into_iter()
        .chain(found)
        .map(with)
        .filter(|rom| samples.iter().all(|it| is_listed(rom, it)))
        .collect();
    let takes_level = |rom: &&Rom| {
        rom.with_level(1, &yard()).and_then(|rom| shown(&rom, 1)).is_some_and(|it| it.has_tiles_of(&yard()))
    };
    let taking = fitting.iter().find(takes_level);
    lab.takes_levels = taking.is_some();
    let table = taking.or(fitting.first()).map_or_else(|| read_all(&lab.rom), |rom| rom.profile.level_table.clone());
    lab.findings.push(Finding::compare(
        "The phases are listed",
        &LevelTable::default().to_string(),
        &table.to_string(),
    ));
    lab.profile().level_table = table;
    Some(())
}

fn read_all(rom: &Rom) -> LevelTable {
    let (mut layouts, buttons) = (vec![Vec::new(); PHASES.into()], rom.profile.title);
    let button = Buttons(if buttons.next == 0 { buttons.previous } else { buttons.next });
    let titles =
        std::iter::successors(listening(&LoggedConsole::new(power_on(rom))), |title| Some(tapped(title, button, 1)));
    // A few more than there are, in case the first taps come too soon.
    for intro in titles.take(usize::from(PHASES) + 20).filter_map(|title| started(&title)) {
        let level = Game::clone(&intro).hold(Buttons::NONE, 16).ram().level();
        if let Some((layout, level)) = layouts.get_mut(usize::from(intro.attempt.phase) - 1).zip(level) {
            *layout = level_table::encode(&level).into();
        }
    }
    LevelTable::Read(layouts)
}
