//! What a pillar lets down, and whether a drum lets him through. The rule sets differ most in these.

use super::finding::Finding;
use super::lab::{Lab, level};
use super::moves::SOON;
use crate::game::Game;
use crate::level::{Cell, Tile};
use crate::movie::Buttons;

/// Whether a pillar lets only one tile down, and whether he walks from drum to drum.
pub fn behaviour(lab: &Lab) -> Option<(bool, bool)> {
    let after_hit = |rows: &[&str]| -> Option<Game> {
        let mut game = lab.entry(1, &level(rows, None)).filter(|_| lab.takes_levels)?.control().game().clone();
        game.hold(Buttons::NONE, 1)
            .walk(16)?
            .swing()?
            .until(Buttons::NONE, SOON, |it| it.ram().tile(Cell::new(7, 3)).is_some_and(|it| it != Tile::Pillar))?;
        Some(game)
    };
    let is_one_tile = after_hit(&["_1__________", "_2__________", "MT__________"])
        .map(|mut game| game.hold(Buttons::NONE, 60).ram().tile(Cell::new(5, 3)) == Some(Tile::Wall(1)));
    let passes = after_hit(&["_O__________", "MTO________1"]).map(|mut game| game.walk(32).is_some());
    is_one_tile.zip(passes)
}

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn(lab: &mut Lab) -> Option<()> {
    const ASSUMPTION: &str = "A pillar lets one tile down, and he walks from drum to drum";
    let Some(both) = behaviour(lab) else {
        lab.findings.push(Finding::unchecked(ASSUMPTION, "no pillar could be knocked out"));
        return Some(());
    };
    let (tiles, drums) =
        (if both.0 { "one tile" } else { "the whole stack" }, if both.1 { "lets him through" } else { "stops him" });
    lab.profile().has_game_pillars = both == (true, true);
    lab.findings.push(Finding::new(ASSUMPTION, both == (true, true), format!("{tiles}; a drum {drums}")));
    Some(())
}
