//! The two ways in which play ends: a cleared phase with its frame rule, and a lost life.

use super::finding::Finding;
use super::lab::{Lab, level, obeys};
use crate::game::sign::{Address, RamBytes, Sign};
use crate::game::{Game, Profile, Stage};
use crate::movie::Buttons;
use crate::play::LoggedConsole;
use crate::play::passage::FrameRule;

/// A fireball comes within this long, even where no enemy does.
const LONGEST_LIFE: usize = 4000;
const LONGEST_RESULT: usize = 1500;
/// A sign comes within this long of his last move, and lasts for this long.
const SIGN_DELAY: usize = 90;
const SIGN_FRAMES: usize = 8;

/// The game in each frame without buttons, up to the first in which something `happens`.
fn until(mut game: Game, limit: usize, happens: impl Fn(&Game) -> bool) -> Option<Vec<Game>> {
    let frames = game.clone().until(Buttons::NONE, limit, happens)?;
    Some((0..frames).map(|_| game.hold(Buttons::NONE, 1).clone()).collect())
}

fn bytes(games: &[Game]) -> Vec<RamBytes> {
    games.iter().map(|game| *game.ram().bytes).collect()
}

/// Notes the frames in which he still obeys, and finds the first sign after them, with the frame that shows it.
fn sign_of_the_end(lab: &mut Lab, games: &[Game], is_over: impl Fn(&Game) -> bool) -> Option<(Sign, usize)> {
    let latest = games.iter().position(is_over).unwrap_or(games.len());
    let end = games[..latest].iter().rposition(|game| obeys(game, 4)).map_or(0, |last| last + 1);
    let (frames, outside) = (bytes(games), lab.rom.profile.outside);
    lab.note(&frames[..end]);
    // All of this is part of the game, whatever RAM says of the title.
    lab.profile().outside.codes =
        outside.codes.without(frames[..end].iter().map(|ram| outside.address.read(ram)).collect());
    let first = |values| {
        let mut windows = frames.windows(SIGN_FRAMES).enumerate().skip(end).take(SIGN_DELAY);
        windows.find_map(|(frame, window)| Some((lab.sign_of(window, values)?, frame)))
    };
    first(0).or_else(|| first(1))
}

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn_clear(lab: &mut Lab) -> Option<()> {
    const ASSUMPTION: &str = "A phase is cleared once";
    let (documented, fanfare) = (Profile::default(), Profile::fanfare());
    let results = (1..=3).find_map(|phase| {
        // To find the buttons, it is enough that no target is left.
        lab.profile().cleared = fanfare.address.holding(0..=u8::MAX);
        let played =
            lab.entry(phase, &level(&["M1__________"], None)).and_then(|entry| Some((lab.clear(&entry)?, entry)));
        lab.profile().cleared = Sign::NEVER;
        let (inputs, mut game) = played.map(|(inputs, entry)| (inputs, lab.renewed(entry.control().game())))?;
        inputs.iter().find(|&&buttons| game.hold(buttons, 1).attempt.targets_left == 0)?;
        until(game, LONGEST_RESULT, |game| game.attempt.targets_left > 0 || game.stage != Stage::Playing)
    });
    let found = results.as_ref().and_then(|games| {
        let sign = sign_of_the_end(lab, games, |game| game.ram().shows(fanfare));
        games
            .iter()
            .position(|game| game.ram().shows(fanfare))
            .filter(|&frame| sign.is_none_or(|it| frame < it.1 + SIGN_DELAY))
            .map(|frame| (fanfare, frame))
            .or(sign)
    });
    // Any other music will do as well, since it counts only with no target left.
    let cleared = found.map(|it| it.0).filter(|sign| sign.address != fanfare.address).unwrap_or(documented.cleared);
    let (cleared, paused) = (lab.never_in_play(cleared), lab.rom.profile.paused);
    lab.profile().cleared = if paused.address == cleared.address {
        Sign { codes: cleared.codes.without(paused.codes), ..cleared }
    } else {
        cleared
    };
    let Some(((sign, frame), games)) = found.zip(results) else {
        lab.findings.push(
            Finding::unchecked(format!("{ASSUMPTION} {fanfare}"), "no phase was cleared")
                .giving_up("knowing the frame rule"),
        );
        return Some(());
    };
    lab.findings.push(Finding::compare(ASSUMPTION, &fanfare, &sign));

    let period = FrameRule::measure(&LoggedConsole::new(lab.renewed(&games[frame.saturating_sub(1)]))).period;
    let finding = Finding::compare("The game moves on every so many frames", &documented.frame_rule, &period);
    lab.findings.push(if period > 1 {
        finding
    } else {
        finding.giving_up("the frame rule, so every frame is taken to count")
    });
    lab.profile().frame_rule = period;
    // What shows a clear cannot be what shows a lost life.
    lab.profile().waiting = lab.never_in_play(documented.waiting);
    lab.note(&bytes(&games[frame..][..SIGN_FRAMES.min(games.len() - frame)]));
    Some(())
}

#[expect(clippy::unnecessary_wraps, reason = "it stands beside experiments that can fail")]
pub fn learn_death(lab: &mut Lab) -> Option<()> {
    const ASSUMPTION: &str = "He is caught once";
    let documented = Profile::default();
    let life = |game: &Game| {
        let mut game = game.clone();
        game.until(Buttons::NONE, LONGEST_RESULT, |game| game.is_timed())?;
        until(game, LONGEST_LIFE, |game| game.ram().shows_intro())
    };
    let entry = lab.entry(1, &level(&["OM___r____1O"], None));
    let Some(first) = entry.and_then(|entry| life(entry.control().game())) else {
        (lab.profile().lives, lab.profile().dying) = (documented.lives, lab.never_in_play(documented.dying));
        lab.findings.push(Finding::unchecked(format!("{ASSUMPTION} {}", documented.dying), "nothing caught him"));
        return Some(());
    };
    let second = life(&first[first.len() - 1]).unwrap_or_default();
    let found = sign_of_the_end(lab, &first, |game| game.ram().shows(documented.dying) && !obeys(game, 40));
    let is_documented = lab.never_in_play(documented.dying) == documented.dying
        && first.iter().any(|it| it.ram().shows(documented.dying));
    let dying = if is_documented { documented.dying } else { found.map_or(Sign::NEVER, |it| it.0) };
    lab.findings.push(Finding::compare(ASSUMPTION, &documented.dying, &dying));

    let (frames, deaths) = (bytes(&[&first[..], &second].concat()), 1 + usize::from(!second.is_empty()));
    let counts_lives = |address: &Address| {
        let steps = frames.windows(2).map(|pair| address.read(&pair[0]).wrapping_sub(address.read(&pair[1])));
        steps.filter(|&step| step != 0).eq(std::iter::repeat_n(1, deaths))
    };
    let lives = documented.lives.into_iter().chain(Address::all()).find(counts_lives);
    let [assumed, seen] = [documented.lives, lives].map(|it| it.map_or("nowhere".into(), |it| it.to_string()));
    lab.findings.push(Finding::compare("His lives are counted down at", &assumed, &seen));
    (lab.profile().lives, lab.profile().dying) = (lives, dying);
    Some(())
}
