//! When the prize bomb yields the golden hammer.

use super::finding::Finding;
use super::lab::{Lab, intro, level};
use crate::game::Game;
use crate::game::profile::Prize;
use crate::level::{Cell, ROWS, SIDE_COLUMNS};
use crate::movie::Buttons;
use crate::play::swing_frames;

/// The phases in which a prize is looked for, and the spare swings that are tried.
const PHASES: u8 = 12;
const MOST_SWINGS: u8 = 17;
const FUSE_WAIT: usize = 120;

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn(lab: &mut Lab) -> Option<()> {
    const SUBJECT: &str = "The golden hammer is in";
    let Some(documented) = lab.rom.profile.prize else { return Some(()) };
    let in_words =
        |it: Prize| format!("bomb {}, at a count of swings that leaves {} of {}", it.bomb, it.remainder, it.period);
    let prized = (1..=PHASES).find_map(|phase| Some((phase, intro(&lab.rom, phase)?.ram().level()?.prize()?)));
    let Some((phase, cell)) = prized.filter(|_| lab.takes_levels) else {
        let why = if prized.is_some() { "no level could be put in to try it" } else { "no early phase has a prize" };
        lab.findings.push(Finding::unchecked(format!("{SUBJECT}: {}", in_words(documented)), why));
        return Some(());
    };
    let found = [3, 2, 1].into_iter().find_map(|bomb| {
        let (mut game, ahead) = set_up(lab, phase, cell, bomb)?;
        let fetched = (0..MOST_SWINGS).map_while(|_| {
            let mut trial = game.clone();
            game.swing()?.hold(Buttons::NONE, 30);
            Some(trial.fetch(ahead, bomb, FUSE_WAIT).map(|count| (count, trial)))
        });
        let mut fetched = fetched.flatten();
        let ((first, golden), second) = (fetched.next()?, fetched.next());
        let period = second.map_or(MOST_SWINGS - 1, |(second, _)| second.wrapping_sub(first).max(1));
        Some((Prize { bomb, period, remainder: first % period, ..documented }, golden))
    });
    let seen = found.as_ref().map_or("it never appeared".into(), |it| in_words(it.0));
    let finding = Finding::compare(SUBJECT, &in_words(documented), &seen);
    lab.findings.push(if found.is_some() { finding } else { finding.giving_up("the golden hammer") });
    lab.profile().costs[4] =
        found.as_ref().map(|(_, golden)| u32::from(swing_frames(golden, golden.profile.swing_button)) + 1);
    lab.profile().prize = found.map(|it| it.0);
    Some(())
}

/// A floor with so many bombs, the prize last, and the direction in which they lie from him.
fn set_up(lab: &Lab, phase: u8, prize: Cell, bombs: u8) -> Option<(Game, i8)> {
    let ahead: i8 = if prize.column() >= 7 { 1 } else { -1 };
    let mark = |column: u8| match (i16::from(prize.column()) - i16::from(column + SIDE_COLUMNS)) * i16::from(ahead) {
        before if before == 2 * i16::from(bombs) - 1 => 'M',
        before if (0..2 * i16::from(bombs)).contains(&before) && before % 2 == 0 => 'B',
        _ => '_',
    };
    let floor: String = (0..12).map(mark).collect();
    // A wall on another row keeps the phase from ending.
    let row = |row: u8| if row == prize.row() { floor.as_str() } else { "1___________" };
    let entry = lab.entry(phase, &level(&(0..ROWS).map(row).collect::<Vec<_>>(), Some(prize)))?;
    let mut game = entry.control().game().clone();
    game.hold(Buttons::NONE, 2);
    Some((game, ahead))
}
