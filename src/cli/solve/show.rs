//! One level's outcome, for people.

use console::style;

use super::outcome::Outcome;
use super::play::Played;
use super::{map, show_play};
use crate::anytime::Verdict;
use crate::cli::terminal::{labelled, table};
use crate::files::shown;
use crate::game::rom::Cartridge;
use crate::game::seconds;
use crate::rules::{PricedRoute, hit_order};
use crate::text::{counted, printable};

pub fn outcome(outcome: &Outcome) -> String {
    let parts = [
        Some(heading(outcome)),
        Some(level_map(outcome)),
        comparison(outcome),
        tightening(outcome),
        top(outcome),
        Some(facts(outcome)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

fn heading(outcome: &Outcome) -> String {
    let name = style(printable(outcome.named.level.name())).bold();
    let nearest =
        outcome.nearest_target_frames().map(|frames| format!(", the nearest {} away", counted(frames, "frame")));
    let (rules, targets) = (outcome.problem.model.rules, counted(outcome.problem.targets().len(), "target"));
    format!("{name}, {rules} rules: {targets}{}", nearest.unwrap_or_default())
}

fn level_map(outcome: &Outcome) -> String {
    let turns = outcome.solution.best.as_ref().and_then(|best| outcome.problem.turns(&best.route).ok());
    map::draw(&outcome.problem.start, outcome.named.level.enemies(), &hit_order(&turns.unwrap_or_default()))
}

/// Nearest neighbour beside the best route.
fn comparison(outcome: &Outcome) -> Option<String> {
    let (nearest, best) = (outcome.solution.nearest.as_ref(), outcome.solution.best.as_ref()?);
    let title = match outcome.solution.verdict {
        _ if outcome.is_route_given => "Your route",
        Verdict::Optimal => "Optimal",
        _ => "Best found",
    };
    let modelled = |label, frames: fn(&PricedRoute) -> u32| frames_row(label, nearest.map(frames), Some(frames(best)));
    let mut rows = vec![
        ["Frames", "Nearest neighbour", title, "Saving"].map(String::from).to_vec(),
        modelled("Moving", |route| route.move_frames),
        modelled("Swinging", |route| route.swing_frames),
    ];
    rows.extend(total_rows("Total", nearest.map(|route| route.frames), Some(best.frames)));
    if nearest.is_none() {
        rows[3][1] = "gets stranded".into();
    }
    if let Some(play) = &outcome.play {
        let [mut frames, seconds] = total_rows(
            emulated_on(play.rom.cartridge),
            play.nearest.as_ref().and_then(Played::frames),
            play.best.frames(),
        );
        for (cell, played) in frames[1..].iter_mut().zip([play.nearest.as_ref(), Some(&play.best)]) {
            if played.is_some_and(|played| played.frames().is_none()) {
                *cell = "not cleared".into();
            }
        }
        rows.extend([frames, seconds]);
    }
    Some(table(&rows, &[0]))
}

/// The model, the plain replay and the tightened one side by side, and what that search proved.
fn tightening(outcome: &Outcome) -> Option<String> {
    let (model, play) = (outcome.solution.best.as_ref()?.frames, outcome.play.as_ref()?);
    let (tightened, account) = play.tightened.as_ref()?;
    let [mut frames, mut in_seconds] = total_rows("Frames", play.best.frames(), tightened.frames());
    frames.insert(1, model.to_string());
    in_seconds.insert(1, format!("{:.2}", seconds(model)));
    let header = [emulated_on(play.rom.cartridge), "Model", "Plain replay", "Tightened", "Saving"];
    let rows = [header.map(String::from).to_vec(), frames, in_seconds];
    Some(format!("{}\n\n{}", table(&rows, &[0]), account.claims().join("\n")))
}

/// The label of an emulator's time, which always names the cartridge.
pub fn emulated_on(cartridge: Cartridge) -> &'static str {
    match cartridge {
        Cartridge::Real => "Emulated, real game",
        Cartridge::Practice => "Emulated, practice",
        Cartridge::Unknown => "Emulated, unknown ROM",
    }
}

fn row(label: &str, pair: [Option<u32>; 2], show: impl Fn(f64) -> String) -> Vec<String> {
    let [nearest, best] = pair.map(|frames| frames.map(f64::from));
    let saving = nearest.zip(best).map(|(nearest, best)| nearest - best);
    let cells = [nearest, best, saving].map(|frames| frames.map_or_else(|| "-".into(), &show));
    [label.into()].into_iter().chain(cells).collect()
}

fn frames_row(label: &str, nearest: Option<u32>, best: Option<u32>) -> Vec<String> {
    row(label, [nearest, best], |frames| frames.to_string())
}

/// A row of frames with the saving's share, and the same in seconds.
fn total_rows(label: &str, nearest: Option<u32>, best: Option<u32>) -> [Vec<String>; 2] {
    let mut frames = frames_row(label, nearest, best);
    let share = |(nearest, best): (u32, u32)| format!("{:.1}%", 100.0 - 100.0 * f64::from(best) / f64::from(nearest));
    frames.extend(nearest.filter(|&frames| frames > 0).zip(best).map(share));
    [frames, row("  in seconds", [nearest, best], |frames| format!("{:.2}", seconds(frames)))]
}

fn top(outcome: &Outcome) -> Option<String> {
    let (asked, solution) = (outcome.top_asked?, &outcome.solution);
    let fastest = solution.top.first()?.frames;
    let mut rows = vec![["Rank", "Frames", "Behind", "Steps"].map(String::from).to_vec()];
    rows.extend(solution.top.iter().zip(1..).map(|(route, rank): (_, u32)| {
        vec![
            rank.to_string(),
            route.frames.to_string(),
            format!("+{}", route.frames - fastest),
            route.route.to_string(),
        ]
    }));
    let claim = match (solution.top_proved, solution.top.len() < asked) {
        (true, true) => "Proved: there is no other order of targets.",
        (true, false) => "Proved: no other order of targets beats one of these.",
        (false, _) => "These are the best orders found; a faster one may be missing.",
    };
    Some(format!("{}\n{claim}", table(&rows, &[3])))
}

fn facts(outcome: &Outcome) -> String {
    let solution = &outcome.solution;
    let mut facts: Vec<_> = outcome.opening.iter().map(|account| ("From", account.clone())).collect();
    if let Some(best) = solution.best.as_ref().filter(|best| best.frames > 0) {
        facts.push(("Route", best.route.to_string()));
    }
    facts.push(("Verdict", verdict(outcome)));
    let ending = if outcome.interrupted { ", until Ctrl-C" } else { "" };
    if !outcome.is_route_given {
        facts
            .push(("Search", format!("{} in {}{ending}", counted(solution.nodes, "node"), duration(solution.seconds))));
    }
    facts.extend(outcome.play.iter().flat_map(|play| show_play::facts(outcome, play)));
    facts.extend(outcome.report.iter().map(|page| ("Report", shown(page))));
    labelled(&facts)
}

fn verdict(outcome: &Outcome) -> String {
    let solution = &outcome.solution;
    let (word, bound) = (style(solution.verdict).bold(), counted(solution.lower_bound, "frame"));
    let advice = if outcome.interrupted { "" } else { "; a longer --time-limit may settle it" };
    match solution.verdict {
        Verdict::Optimal => format!("{}: proved, under these rules and costs", word.green()),
        Verdict::Feasible if outcome.is_route_given => {
            format!("{}: your route; no better one was sought", word.yellow())
        }
        Verdict::Feasible => {
            let gap = 100.0 * solution.gap().unwrap_or(0.0);
            format!("{}: no route is under {bound}, a gap of {gap:.1}%{advice}", word.yellow())
        }
        Verdict::Unclearable => format!("{}: {}", word.red(), solution.reason.as_deref().unwrap_or("proved")),
        Verdict::Unknown => format!("{}: no route was found, and none is under {bound}{advice}", word.red()),
    }
}

pub fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", 1000.0 * seconds) } else { format!("{seconds:.2} s") }
}
