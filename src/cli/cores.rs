//! `wreck doctor --cores`

use console::style;
use serde_json::json;

use super::Answer;
use super::terminal::{labelled, say, say_json};
use crate::host::text::counted;
use crate::job::CoresCompared;
use crate::{Lockstep, Parting, Timing};

pub fn tell(compared: &CoresCompared, as_json: bool) -> anyhow::Result<Answer> {
    let Lockstep { frames, parting, search_fps, branching_fps, reference_fps, .. } = compared.lockstep;
    if as_json {
        let (first_difference, difference, refused) = match parting {
            Some(Parting::Difference { frame, address, search, reference }) => {
                (Some(frame), Some(json!({ "address": address, "search": search, "reference": reference })), None)
            }
            Some(Parting::Refusal(feature)) => (None, None, Some(feature.to_string())),
            None => (None, None, None),
        };
        say_json(&json!({
            "frames": frames, "timing": compared.timing,
            "agree": parting.is_none(), "first_difference": first_difference,
            "difference": difference, "refused": refused, "lag_frames": compared.lag_frames,
            "search_fps": search_fps, "branching_fps": branching_fps, "reference_fps": reference_fps,
        }))?;
    } else {
        say(show(compared))?;
    }
    Ok(parting.is_none().into())
}

fn show(CoresCompared { lockstep, lag_frames, cartridge, timing, .. }: &CoresCompared) -> String {
    let Lockstep { frames, parting, search_fps, branching_fps, reference_fps, .. } = *lockstep;
    let agreed = counted(frames as u64, "frame");
    let result = match parting {
        None => format!("{} on all 2,048 bytes of RAM after each of {agreed}", style("The cores agree").green()),
        Some(parting) => {
            let other = if *timing == Timing::Fceux { "FCEUX" } else { "tetanes-core" };
            format!("{} after {agreed}:\n{}", style("The cores part").red().bold(), parting.against(other))
        }
    };
    let mut facts = vec![("Cartridge", cartridge.clone()), ("Timing", timing.owner().into()), ("Result", result)];
    if reference_fps > 0.0 {
        let rate = |fps: f64| format!("{fps:.0} frames a second, {:.0} times as fast", fps / reference_fps);
        facts.extend([
            ("Lag frames", lag_frames.to_string()),
            ("Search core", format!("{}\nin a search's branches, {}", rate(search_fps), rate(branching_fps))),
            ("tetanes-core", format!("{reference_fps:.0} frames a second")),
        ]);
    }
    labelled(&facts)
}
