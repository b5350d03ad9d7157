//! The pause: whether there is one, what shows it, and whether it cuts the intro short.

use super::finding::Finding;
use super::lab::{Lab, obeys, record};
use crate::game::Profile;
use crate::game::profile::Pause;
use crate::game::sign::Sign;
use crate::movie::Buttons;
use crate::play::LoggedConsole;

const LONGEST_PAUSE: usize = 90;

pub fn learn(lab: &mut Lab) -> Option<()> {
    let mut game = lab.yards().next()?.control().game().clone();
    game.hold(Buttons::NONE, 2);
    let mut paused = game.clone();
    let frames = record(paused.hold(Buttons::START, 1).hold(Buttons::NONE, 2), Buttons::NONE, 24);
    let resumes = |&frames: &usize| {
        let mut trial = LoggedConsole::new(game.clone());
        trial.pause(frames);
        obeys(&trial, 12)
    };
    let shortest = (2..LONGEST_PAUSE).find(resumes).filter(|_| !obeys(&paused, 12));
    let documented = Profile::default().paused;
    let sign = shortest.and_then(|_| lab.sign_of(&frames, 1)).unwrap_or(Sign::NEVER);
    let outside = lab.rom.profile.outside;
    lab.profile().outside.codes = outside.codes.without(frames.iter().map(|ram| outside.address.read(ram)).collect());
    lab.profile().paused = sign;
    let Some(shortest) = shortest else {
        lab.profile().pause = None;
        lab.findings.push(
            Finding::new("Start pauses", false, "it does not")
                .giving_up("shorter intros, the frame rule and waits for a nearer coin"),
        );
        return Some(());
    };
    lab.findings.push(Finding::compare("Start pauses, and", &documented, &sign));

    let [whole, skipped] = [false, true].map(|shortens_intro| {
        lab.profile().pause = Some(Pause { shortest, shortens_intro });
        lab.yards().next().map_or(0, |entry| entry.control().frames())
    });
    let saved = whole.saturating_sub(skipped);
    lab.profile().pause = Some(Pause { shortest, shortens_intro: saved > 0 });
    let finding = Finding::new("A pause shortens the intro", saved > 0, format!("by {saved} frames"));
    lab.findings.push(if saved > 0 { finding } else { finding.giving_up("shorter intros") });
    Some(())
}
