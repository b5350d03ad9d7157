//! One level's result, for people.

use console::style;
use itertools::{Itertools, chain};

use super::{map, show_play};
use crate::anytime::Verdict;
use crate::cli::phrases::in_lines;
use crate::cli::replayed::against_bound;
use crate::cli::terminal::{labelled, or_dash, table};
use crate::game::rom::Cartridge;
use crate::game::seconds;
use crate::host::files::shown;
use crate::host::text::{counted, printable};
use crate::job::{PlayBound, Played, Solved};
use crate::rules::{PricedRoute, hit_order};
use crate::solve::NEAREST;

/// What is known before any button is pressed.
pub fn route(solved: &Solved, top_asked: Option<u16>) -> String {
    let top = top_asked.and_then(|asked| top(solved, asked.into()));
    let parts = [Some(heading(solved)), Some(level_map(solved)), comparison(solved), top, Some(facts(solved))];
    parts.into_iter().flatten().join("\n\n")
}

/// The confirmed times, and the files.
pub fn play(solved: &Solved) -> Option<String> {
    let mut facts: Vec<_> = solved.movies.iter().flat_map(|movies| show_play::facts(solved, movies)).collect();
    facts.extend(solved.report.iter().map(|page| ("Report", shown(&page.path))));
    let parts = [against_the_bound(solved), emulated(solved), (!facts.is_empty()).then(|| labelled(&facts))];
    Some(parts.into_iter().flatten().join("\n\n")).filter(|text| !text.is_empty())
}

fn heading(solved: &Solved) -> String {
    let name = style(printable(solved.file.level.name())).bold();
    let nearest =
        solved.nearest_target_frames().map(|frames| format!(", the nearest {} away", counted(frames, "frame")));
    let (rules, targets) = (solved.file.level.rules_in_words(), counted(solved.targets(), "target"));
    format!("{name}, {rules}: {targets}{}", nearest.unwrap_or_default())
}

fn level_map(solved: &Solved) -> String {
    let turns = solved.solution.best.as_ref().and_then(|best| solved.problem.turns(&best.route).ok());
    map::draw(&solved.problem.start, solved.file.level.enemies(), &hit_order(&turns.unwrap_or_default()))
}

/// The greedy players beside the best route.
fn comparison(solved: &Solved) -> Option<String> {
    let (greedy, best) = (solved.solution.greedy().map(|(_, route)| route), solved.solution.best.as_ref()?);
    let modelled = |label, frames: fn(&PricedRoute) -> u32| frames_row(label, greedy.map(frames), Some(frames(best)));
    let mut rows = vec![
        header(solved),
        modelled("Moving", |route| route.move_frames),
        modelled("Swinging", |route| route.swing_frames),
    ];
    rows.extend(total_rows("Total", greedy.map(|route| route.frames), Some(best.frames)));
    if solved.stranding().is_some() {
        for (row, cell) in rows.iter_mut().zip(chain([NEAREST], std::iter::repeat("-"))) {
            row.insert(1, cell.into());
        }
    }
    if solved.solution.nearest.is_none() {
        rows[3][1] = "gets stranded".into();
    }
    Some(table(&rows, &[0]))
}

fn header(solved: &Solved) -> Vec<String> {
    let title = match solved.solution.verdict {
        _ if solved.is_route_given => "Your route",
        Verdict::Optimal if !solved.solution.begin.steps().is_empty() => "Best way on",
        Verdict::Optimal => "Optimal",
        _ => "Best found",
    };
    ["Frames", solved.solution.greedy().map_or(NEAREST, |(name, _)| name), title, "Saving"].map(String::from).into()
}

/// The same two routes in play, and why the best does not take its price.
fn emulated(solved: &Solved) -> Option<String> {
    let movies = solved.movies.as_ref().filter(|_| solved.solution.best.is_some())?;
    let greedy = movies.greedy().map(|(_, played)| played);
    let [mut frames, seconds] =
        total_rows(emulated_on(movies.rom.cartridge), greedy.and_then(Played::frames), movies.best.frames());
    for (cell, played) in frames[1..].iter_mut().zip([greedy, Some(&movies.best)]) {
        if played.is_some_and(|played| played.frames().is_none()) {
            *cell = "not cleared".into();
        }
    }
    let gap = solved.price_gap(solved.solution.best.as_ref()?, &movies.best).filter(|gap| gap.difference() != 0);
    let why = gap.map(|gap| format!("\n\n{}", in_sentences(&gap.to_string())));
    Some(table(&[header(solved), frames, seconds], &[0]) + &why.unwrap_or_default())
}

/// The times in play beside the play bound, and what is proved of them.
fn against_the_bound(solved: &Solved) -> Option<String> {
    let (bound, movies) = (solved.play_bound.as_ref(), solved.movies.as_ref()?);
    let tightened = movies.tightened.as_ref().map(|(played, _)| ("Tightened", played));
    let row = |(label, played): (&str, &Played)| {
        let in_seconds = played.frames().map(|frames| format!("{:.2}", seconds(frames)));
        chain!([label.into()], against_bound(played.frames(), bound), [or_dash(in_seconds)]).collect()
    };
    let header = [emulated_on(movies.rom.cartridge), "In play", "Play bound", "Above", "Seconds"];
    let plays = chain(tightened, [("Plain replay", &movies.best)]).map(row);
    let hint = || "The plain replay walks from centre to centre; --tighten goes by pixels.".into();
    let claims = solved.claims().or_else(|| Some([bound.map(PlayBound::claim)?, hint()]))?;
    let rows = chain([header.map(String::from).to_vec()], plays).collect_vec();
    Some(format!("{}\n\n{}", table(&rows, &[0]), claims.iter().map(|claim| in_lines(claim)).join("\n")))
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
    let [greedy, best] = pair.map(|frames| frames.map(f64::from));
    let saving = greedy.zip(best).map(|(greedy, best)| greedy - best);
    let cells = [greedy, best, saving].map(|frames| frames.map_or_else(|| "-".into(), &show));
    [label.into()].into_iter().chain(cells).collect()
}

fn frames_row(label: &str, greedy: Option<u32>, best: Option<u32>) -> Vec<String> {
    row(label, [greedy, best], |frames| frames.to_string())
}

/// A row of frames with the saving's share, and the same in seconds.
fn total_rows(label: &str, greedy: Option<u32>, best: Option<u32>) -> [Vec<String>; 2] {
    let mut frames = frames_row(label, greedy, best);
    let share = |(greedy, best): (u32, u32)| format!("{:.1}%", 100.0 - 100.0 * f64::from(best) / f64::from(greedy));
    frames.extend(greedy.filter(|&frames| frames > 0).zip(best).map(share));
    [frames, row("  in seconds", [greedy, best], |frames| format!("{:.2}", seconds(frames)))]
}

fn top(Solved { solution, problem, .. }: &Solved, asked: usize) -> Option<String> {
    let PricedRoute { frames: fastest, route: best, .. } = solution.top.first()?;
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
    let fork = |(other, rank): (&PricedRoute, u32)| {
        Some(format!("\n{rank} parts from the best {}", problem.fork(&other.route, best)?))
    };
    let forks: String = solution.top.iter().zip(1..).filter_map(fork).collect();
    Some(format!("{}\n{claim}{forks}", table(&rows, &[3])))
}

fn facts(solved: &Solved) -> String {
    let solution = &solved.solution;
    let mut facts: Vec<_> = solved.opening.iter().map(|summary| ("From", summary.clone())).collect();
    facts.extend(solved.fetched.iter().map(|fetched| {
        let model = counted(fetched.model_frames, "frame");
        let scope = "The map and the route are for what is left. The emulated times hold both.";
        ("Fetch", format!("{fetched}: {model} in the model\n{scope}"))
    }));
    if !solution.begin.steps().is_empty() {
        let whole = solution.best.as_ref().is_some_and(|best| best.route == solution.begin);
        facts.push(("Opening", format!("{}{}", solution.begin, if whole { ", which clears the level" } else { "" })));
    }
    if let Some(best) = solution.best.as_ref().filter(|best| best.frames > 0) {
        facts.extend([("Route", best.route.to_string()), ("In words", in_lines(&solved.in_words(&best.route)))]);
    }
    facts.push(("Verdict", verdict(solved)));
    if let Some(stranding) = solved.stranding() {
        let caveat = if stranding.dead_ends_proved { "" } else { ", and of choices that are not proved to be" };
        let route = format!(
            "{}\nIt chooses as nearest neighbour does, but backs out of dead ends{caveat}.",
            stranding.backtracking.route
        );
        facts.extend([("Stranded", in_sentences(&stranding.to_string())), ("Greedy", route)]);
    }
    facts.extend(solved.caveats());
    let ending = if solved.interrupted { ", until Ctrl-C" } else { "" };
    if !solved.is_route_given {
        facts
            .push(("Search", format!("{} in {}{ending}", counted(solution.nodes, "node"), duration(solution.seconds))));
    }
    labelled(&facts)
}

fn verdict(solved: &Solved) -> String {
    let word = style(solved.solution.verdict).bold();
    let word = match (solved.solution.verdict, &solved.solution.reason) {
        (Verdict::Optimal, _) => word.green(),
        (Verdict::Feasible, _) | (Verdict::Unknown, Some(_)) => word.yellow(),
        (Verdict::Unclearable | Verdict::Unknown, _) => word.red(),
    };
    let advice =
        if solved.is_unsettled() && !solved.interrupted { "; a longer --time-limit may settle it" } else { "" };
    format!("{word}: {}{advice}", solved.proof())
}

/// Each sentence begins a line.
fn in_sentences(text: &str) -> String {
    text.split_inclusive(". ").map(|sentence| in_lines(sentence.trim_end())).join("\n")
}

pub fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", 1000.0 * seconds) } else { format!("{seconds:.2} s") }
}
