//! The title screen: whether Start begins a phase, and which buttons choose one.

use super::finding::Finding;
use super::lab::{Lab, power_on};
use crate::console::Console;
use crate::game::level_table::PHASES;
use crate::movie::Buttons;
use crate::play::LoggedConsole;
use crate::play::passage::title::{listening, started, tapped};

const BEGINS: &str = "Start begins a phase";
const CHOOSES: &str = "A and B choose the phase";
const TAPS: u8 = 4;
const BUTTONS: [(Buttons, &str); 7] = [
    (Buttons::A, "A"),
    (Buttons::B, "B"),
    (Buttons::UP, "Up"),
    (Buttons::DOWN, "Down"),
    (Buttons::RIGHT, "Right"),
    (Buttons::LEFT, "Left"),
    (Buttons::SELECT, "Select"),
];

pub fn learn(lab: &mut Lab) -> Option<()> {
    let mut game = power_on(&lab.rom);
    let Some(title) = listening(&LoggedConsole::new(game.clone())) else {
        let finding = match game.hold(Buttons::NONE, 600).console.refusal() {
            Some(feature) => {
                Finding::unchecked(BEGINS, format!("the search core does not model {feature}")).giving_up("calibration")
            }
            None => Finding::new(BEGINS, false, "RAM never shows a phase's intro, with or without Start").vital(),
        };
        lab.findings.push(finding);
        return None;
    };
    let intro = started(&title)?;
    let frames = intro.frames() - title.frames();
    lab.profile().title.start_frames = 2 * frames + 60;
    lab.findings.push(Finding::new(BEGINS, true, format!("its intro shows after {frames} frames")).vital());

    // A title that looks at the pad only now and then misses short taps, and one that repeats counts long ones twice.
    let mut tries = [3, 8, 16].map(|tap_frames| {
        lab.profile().title.tap_frames = tap_frames;
        let mut title = LoggedConsole::new(lab.renewed(&title));
        title.hold(Buttons::NONE, 30);
        let step = |(button, name): (Buttons, &'static str)| {
            let phase = started(&tapped(&title, button, TAPS.into()))?.attempt.phase;
            let (all, ahead) = (i32::from(PHASES), i32::from(phase) - i32::from(intro.attempt.phase));
            Some(((ahead + all + all / 2) % all - all / 2, button, name))
        };
        let steps: Vec<_> = BUTTONS.into_iter().filter_map(step).collect();
        let nearest =
            |wanted: i32| steps.iter().copied().filter(|it| it.0 * wanted > 0).min_by_key(|it| it.0.abs_diff(wanted));
        (tap_frames, nearest(TAPS.into()), nearest(-i32::from(TAPS)))
    });
    tries.sort_by_key(|(_, next, previous)| next.or(*previous).map_or(u32::MAX, |it| it.0.abs().abs_diff(TAPS.into())));
    let (tap_frames, next, previous) = tries[0];
    let ([next, previous], facts) =
        ([next, previous].map(|it| it.map_or((0, "nothing"), |it| (it.1.0, it.2))), &mut lab.profile().title);
    (facts.tap_frames, facts.next, facts.previous) = (tap_frames, next.0, previous.0);
    let seen = format!("{} the next and {} the one before, in taps of {tap_frames} frames", next.1, previous.1);
    let finding = Finding::new(CHOOSES, (next.1, previous.1) == ("A", "B"), seen);
    lab.findings.push(if next.0 | previous.0 == 0 {
        finding.giving_up("starting at any phase but the first")
    } else {
        finding
    });
    Some(())
}
