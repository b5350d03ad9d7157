//! The bonus stage, and the byte that gives its coin away.

use super::finding::Finding;
use super::lab::{Lab, level};
use crate::game::sign::Address;
use crate::game::{Game, Stage};
use crate::level::{Cell, Tile};
use crate::movie::Buttons;
use crate::play::LoggedConsole;
use crate::play::passage::bonus::{dash, next_stage, until_intro};

const PHASE_BEFORE: u8 = 4;
/// Pauses of these lengths bring other coins.
const DELAYS: [usize; 5] = [0, 33, 66, 99, 132];
const LONGEST_STAGE: usize = 2400;

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn(lab: &mut Lab) -> Option<()> {
    const SUBJECT: &str = "A bonus stage's coin is at";
    let Some(documented) = lab.rom.profile.coin else { return Some(()) };
    let last_frame = lab.entry(PHASE_BEFORE, &level(&["M1__________"], None)).and_then(|entry| {
        let inputs = lab.clear(&entry)?;
        Some(LoggedConsole::new(entry.control().game().clone().after(inputs.split_last()?.1)))
    });
    let delays = DELAYS.into_iter().filter(|&delay| delay == 0 || lab.rom.profile.pause.is_some());
    let stage = |delay| {
        let mut console = last_frame.clone()?;
        console.pause(delay);
        let mut stage = next_stage(console).filter(|stage| stage.stage == Stage::Cleared)?;
        stage.hold(Buttons::NONE, 4);
        Some(stage)
    };
    let stages: Vec<_> = delays.filter_map(stage).collect();
    if stages.is_empty() {
        let why = if last_frame.is_some() { "none follows phase 4" } else { "phase 4 was not cleared" };
        lab.findings.push(Finding::unchecked(format!("{SUBJECT}: {documented}"), why));
        return Some(());
    }
    let cell = |address: Address, stage: &Game| Cell::from_number(address.read(stage.ram().bytes));
    let names_walls = |&address: &Address| {
        let varies = stages.len() == 1 || stages.iter().any(|stage| cell(address, stage) != cell(address, &stages[0]));
        varies && stages.iter().all(|stage| matches!(stage.ram().tile(cell(address, stage)), Some(Tile::Wall(_))))
    };
    let arrival = |console| until_intro(console, LONGEST_STAGE).map_or(usize::MAX, |intro| intro.frames());
    let unhurried: Vec<_> = stages.iter().cloned().map(arrival).collect();
    // Spike may be sooner in some of them.
    let is_coin = |&address: &Address| {
        let is_sooner = |(stage, idle): &(&LoggedConsole, &usize)| {
            dash(stage, cell(address, stage)).is_some_and(|it| arrival(it) < **idle)
        };
        stages.iter().zip(&unhurried).filter(is_sooner).take(2).count() == stages.len().min(2)
    };
    let coin = [documented].into_iter().chain(Address::all()).filter(names_walls).take(8).find(is_coin);
    let finding =
        Finding::compare(SUBJECT, &documented.to_string(), &coin.map_or("no byte".into(), |it| it.to_string()));
    lab.findings.push(if coin.is_some() { finding } else { finding.giving_up("waits for a nearer coin") });
    lab.profile().coin = coin;
    Some(())
}
