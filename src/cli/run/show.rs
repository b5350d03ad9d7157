//! A run's result, for people.

use itertools::Itertools;

use crate::cli::phrases::in_lines;
use crate::cli::replayed::{about_offset, against_bound, confirmations, suggest_doctor};
use crate::cli::terminal::{self, labelled, note, or_dash, table, warn};
use crate::game::stopwatch;
use crate::host::files::shown;
use crate::host::text::{counted, listed, printable};
use crate::job::{DEPENDS_ON_RAM, GameRun, PhaseRun, Stuck};

/// A level's name is cut to this many characters.
const NAME_WIDTH: usize = 24;

pub fn run(run: &GameRun) -> String {
    let has_gains = run.phases.iter().any(|phase| phase.before.is_some());
    let header =
        ["Phase", "Level", "Hammer", "In play", "Play bound", "Above", "Frame rule", "Split", "Before", "Gained"];
    let mut rows: Vec<_> = [header.map(String::from).to_vec()].into_iter().chain(run.phases.iter().map(row)).collect();
    rows.iter_mut().filter(|_| !has_gains).for_each(|row| row.truncate(header.len() - 2));
    let fetches =
        run.phases.iter().filter_map(|it| Some(format!("phase {}: {}", it.attempt.phase, it.fetched.as_ref()?)));
    let about_offset = about_offset(&run.rom, &run.replayed, run.offset_source);
    let origin = run.replayed.replay.origin;
    let mut facts = vec![("Run", run.replayed.replay.totals())];
    facts.extend(gain(run).map(|gain| ("Gained", gain)));
    facts.extend(fetches.map(|fetch| ("Hammer", fetch)));
    facts.extend([
        ("Proved", proved(run)),
        ("Cartridge", run.rom.description()),
        (
            "Replayed",
            format!("from {origin}: {}{about_offset}", confirmations(&run.replayed, run.bk2_replayed.as_ref())),
        ),
        ("Files", run.paths.iter().chain(&run.checkpoint).map(|path| shown(path)).collect::<Vec<_>>().join("\n")),
    ]);
    if run.phases.is_empty() { labelled(&facts) } else { format!("{}\n\n{}", table(&rows, &[1, 2]), labelled(&facts)) }
}

fn row(phase: &PhaseRun) -> Vec<String> {
    let [played, bound, above] = against_bound(Some(phase.attempt.frames), phase.play_bound.as_ref());
    vec![
        phase.attempt.phase.to_string(),
        console::truncate_str(&printable(&phase.name), NAME_WIDTH, "…").into(),
        if phase.fetched.is_some() { "fetched".into() } else { phase.hammer.to_string() },
        played,
        bound,
        above,
        phase.slack.to_string(),
        stopwatch(phase.movie_frames),
        or_dash(phase.before.map(|before| before.frames)),
        or_dash(phase.gained()),
    ]
}

fn gain(run: &GameRun) -> Option<String> {
    let (before, now) = (run.movie_frames_before()?, run.phases.last()?.movie_frames);
    let (gained, origin) = (counted(before.saturating_sub(now), "frame"), run.replayed.replay.origin);
    Some(format!("{gained} from {origin}; the run took {}", stopwatch(before)))
}

/// The phases that have a play bound against it, and each one that was withdrawn.
fn proved(run: &GameRun) -> String {
    let bounds = run.phases.iter().filter_map(|phase| Some((phase.attempt, phase.play_bound.as_ref()?)));
    let held = bounds
        .clone()
        .filter_map(|(attempt, bound)| Some((attempt.frames, bound.frames()?, &bound.leaves_out)))
        .collect_vec();
    let [played, least] = [held.iter().map(|it| it.0).sum::<u32>(), held.iter().map(|it| it.1).sum()];
    let left_out = held.iter().flat_map(|it| it.2).unique().collect_vec();
    let mut claim = match held.len() {
        0 => "nothing about these times, which are the best found".into(),
        count => format!(
            "{} ({:.1}%) above the play bound in {}, which no play beats if no move is faster than the fastest measured",
            counted(played - least, "frame"),
            100.0 * f64::from(played - least) / f64::from(least.max(1)),
            counted(count, "phase"),
        ),
    };
    claim.extend((!left_out.is_empty()).then(|| format!(", and which leaves out {}", listed(left_out, "and"))));
    let withdrawn = bounds
        .filter(|it| it.1.withdrawn.is_some())
        .map(|(it, bound)| format!("Phase {}: {}", it.phase, bound.claim()));
    [claim].into_iter().chain(withdrawn).map(|text| in_lines(&text)).join("\n")
}

/// Says on stderr what went wrong, whatever form the results take.
pub fn complain(run: &GameRun) {
    let movie = shown(&run.fm2.path);
    if let Some(Stuck { phase, cause }) = &run.stuck {
        terminal::error(format_args!("phase {phase} was not cleared: {cause}\n  the movie so far: {movie}"));
        note("hint: another --seed or a higher --effort tries it again");
        suggest_doctor(run.rom.cartridge);
    } else if run.interrupted {
        let kept = counted(run.phases.len(), "phase");
        warn(format_args!("interrupted: {movie} clears {kept}, and the same command goes on with the work"));
    }
    if let Some(disagreement) = run.replayed.disagreement(&movie) {
        terminal::error(disagreement);
    } else if !run.is_ram_independent {
        warn(DEPENDS_ON_RAM);
    }
}
