//! A run's result, for people.

use crate::cli::replayed::{DEPENDS_ON_RAM, about_offset, confirmations, suggest_doctor, totals};
use crate::cli::terminal::{self, labelled, note, or_dash, table, warn};
use crate::game::stopwatch;
use crate::host::files::shown;
use crate::host::text::{counted, printable};
use crate::job::{GameRun, PhaseRun, Stuck};

/// A level's name is cut to this many characters.
const NAME_WIDTH: usize = 24;

pub fn run(run: &GameRun) -> String {
    let header = ["Phase", "Level", "Hammer", "Model", "Bound", "Proof", "In play", "Frame rule", "Split"];
    let rows: Vec<_> = [header.map(String::from).to_vec()].into_iter().chain(run.phases.iter().map(row)).collect();
    let fetches =
        run.phases.iter().filter_map(|it| Some(format!("phase {}: {}", it.attempt.phase, it.fetched.as_ref()?)));
    let about_offset = about_offset(&run.rom, &run.replayed, run.offset_source);
    let mut facts = vec![("Run", totals(&run.replayed.replay))];
    facts.extend(fetches.map(|fetch| ("Hammer", fetch)));
    facts.extend([
        ("Proved", "only the model's bounds, which play can beat; the times in play are the best found".into()),
        ("Cartridge", run.rom.description()),
        (
            "Replayed",
            format!("from power-on: {}{about_offset}", confirmations(&run.replayed, run.bk2_replayed.as_ref())),
        ),
        ("Files", run.paths.iter().chain(&run.checkpoint).map(|path| shown(path)).collect::<Vec<_>>().join("\n")),
    ]);
    if run.phases.is_empty() {
        labelled(&facts)
    } else {
        format!("{}\n\n{}", table(&rows, &[1, 2, 5]), labelled(&facts))
    }
}

fn row(phase: &PhaseRun) -> Vec<String> {
    let (model, bound) = phase.model_frames().unzip();
    vec![
        phase.attempt.phase.to_string(),
        console::truncate_str(&printable(&phase.name), NAME_WIDTH, "…").into(),
        if phase.fetched.is_some() { "fetched".into() } else { phase.hammer.to_string() },
        or_dash(model),
        or_dash(bound.filter(|_| phase.fetched.is_none())),
        phase.proof(),
        phase.attempt.frames.to_string(),
        phase.slack.to_string(),
        stopwatch(phase.movie_frames),
    ]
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
    if run.replayed.fceux_disagrees() {
        terminal::error(format_args!("{movie} plays differently in FCEUX; try another --offset"));
    } else if !run.is_ram_independent {
        warn(DEPENDS_ON_RAM);
    }
}
