//! Which button swings, what shows a swing, and how soon.

use super::finding::Finding;
use super::lab::{Lab, record};
use crate::game::Profile;
use crate::game::sign::{Address, Sign};
use crate::movie::Buttons;

const SWINGS: u8 = 3;
/// It outlasts a swing.
const SWING_FRAMES: usize = 44;
/// A count that comes no later than this shows the swing's start.
const AT_ONCE: usize = 2;

pub fn learn(lab: &mut Lab) -> Option<()> {
    let with_a = try_button(lab, Buttons::A)?;
    let finding = if with_a.fails() { try_button(lab, Buttons::B)? } else { with_a };
    if !finding.fails() && lab.profile().swing_button != Buttons::A {
        lab.findings.push(Finding::new("A swings", false, "only B does"));
    }
    lab.findings.push(finding);
    Some(())
}

fn try_button(lab: &mut Lab, button: Buttons) -> Option<Finding> {
    lab.profile().swing_button = button;
    let mut game = lab.yards().next()?.control().game().clone();
    let before = *game.hold(Buttons::NONE, 2).ram().bytes;
    let idle = record(&mut game.clone(), Buttons::NONE, SWING_FRAMES);
    let swing = |_| [record(&mut game, button, 2), record(&mut game, Buttons::NONE, SWING_FRAMES)].concat();
    let swings: Vec<_> = (0..SWINGS).map(swing).collect();

    let counts = |address: &Address| {
        let rise = |ram| address.read(ram).wrapping_sub(address.read(&before));
        idle.iter().all(|ram| rise(ram) == 0)
            && swings.iter().zip(1..).all(|(swing, count)| rise(&swing[SWING_FRAMES]) == count)
    };
    let documented = Profile::default().swing_count;
    let count = documented.into_iter().chain(Address::all()).find(counts);
    let delay = count.and_then(|it| swings[0].iter().position(|ram| it.read(ram) != it.read(&before)));
    let is_prompt = delay.is_some_and(|delay| delay <= AT_ONCE);
    let swinging = if is_prompt { None } else { lab.sign_of(&swings[0][AT_ONCE..][..4], 3) };
    (lab.profile().swing_count, lab.profile().swinging) = (count, swinging.unwrap_or(Sign::NEVER));

    let counted =
        count.zip(delay).map_or("nothing counts them".into(), |(it, delay)| format!("{it} rises after {delay} frames"));
    let seen = swinging.iter().fold(counted, |seen, sign| format!("{seen}; he swings while {sign}"));
    let finding =
        Finding::new(format!("{} rises as a swing begins", documented?), count == documented && is_prompt, seen);
    lab.note(swings.iter().flatten());
    Some(if count.is_none() && swinging.is_none() { finding.vital() } else { finding })
}
