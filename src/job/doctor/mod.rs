//! Tries on a ROM what the rest of the program assumes about the game, and measures its moves.
//!
//! Findings quote RAM and hashes only, never the ROM's bytes, so that a report can be shared.

mod addresses;
mod experiments;
mod lab;
mod probes;

use std::time::Duration;

use serde::Serialize;

use self::addresses::Trace;
use self::probes::Prober;
use super::trust::Trust;
use super::{Activity, Event, Job, Result};
use crate::console::{Console, Core};
use crate::game::level_table::PHASES;
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::host::Stop;
use crate::host::text::counted;
use crate::job::recorder::Recorder;
use crate::level::{CostOverrides, Rules, Tricks};
use crate::play::{Blame, Control, Limits, Run, Search};
use crate::replay::Fceux;
use crate::solve::{self, SolveOptions};

/// For getting past the enemies of phase 1.
const PLAY_FRAMES: u64 = 600_000;
/// Any route will do for the check, so the search gets little time.
const SEARCH_TIME: Duration = Duration::from_secs(2);

const CORES_AGREE: &str = "The search core ends that movie as tetanes-core does";

/// What a ROM showed.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Diagnosis {
    /// One for each assumption.
    pub findings: Vec<Finding>,
    /// The frames that each move took, where it could be measured.
    pub costs: CostOverrides,
}

/// How one assumption fared.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What is assumed, in words.
    pub assumption: &'static str,
    /// Whether it holds.
    pub status: Status,
    /// What was seen.
    pub seen: String,
    /// No movie can be made if it does not hold.
    pub vital: bool,
}

/// Whether an assumption holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Status {
    Holds,
    Differs,
    Unchecked,
}

impl Finding {
    fn new(assumption: &'static str, holds: bool, seen: impl Into<String>) -> Self {
        Self {
            assumption,
            status: if holds { Status::Holds } else { Status::Differs },
            seen: seen.into(),
            vital: false,
        }
    }

    fn unchecked(assumption: &'static str, why: impl Into<String>) -> Self {
        Self { status: Status::Unchecked, ..Self::new(assumption, false, why) }
    }

    fn vital(self) -> Self {
        Self { vital: true, ..self }
    }
}

impl Diagnosis {
    /// Whether everything that a movie rests on holds.
    #[must_use]
    pub fn is_fit(&self) -> bool {
        self.findings.iter().all(|finding| !finding.vital || finding.status == Status::Holds)
    }
}

impl Job {
    /// Tries on a ROM what this crate assumes about the game, and measures its moves; with `fceux`, there too if it is
    /// installed. A ROM is found unfit only on the reference core.
    ///
    /// # Errors
    ///
    /// If the job is cancelled.
    pub fn doctor(&self, rom: &Rom, core: Core, fceux: bool) -> Result<Diagnosis> {
        let (_busy, witness) = (self.begin(Activity::Examining), Fceux::find().filter(|_| fceux));
        let doing = |doing: &str| self.unless_cancelled().inspect(|()| self.emit(Event::Doing(doing)));
        let trust = Trust::new(core);
        let mut diagnosis = self.trusting(&trust, || examine(rom, &trust, witness.as_ref(), &doing))?;
        let agrees = match trust.doubt() {
            Some(doubt) => Finding::new(CORES_AGREE, false, doubt.to_string()),
            None if core == Core::Search && diagnosis.is_fit() => Finding::new(CORES_AGREE, true, "in all of RAM"),
            None if core == Core::Search => {
                diagnosis = examine(rom, &Trust::new(Core::Reference), witness.as_ref(), &doing)?;
                Finding::unchecked(CORES_AGREE, "it made no movie; try --cores")
            }
            None => Finding::unchecked(CORES_AGREE, "it was switched off"),
        };
        diagnosis.findings.push(agrees);
        Ok(diagnosis)
    }
}

fn examine(rom: &Rom, trust: &Trust, witness: Option<&Fceux>, doing: &dyn Fn(&str) -> Result<()>) -> Result<Diagnosis> {
    let decoded = rom.readable_phases();
    let table =
        Finding::new("The level table holds 100 phases", decoded == usize::from(PHASES), format!("{decoded} decode"));
    let mut diagnosis = Diagnosis { findings: vec![table], ..Diagnosis::default() };
    let findings = &mut diagnosis.findings;

    doing("the title screen")?;
    let mut prober = Prober::new(rom, trust);
    let mut begins = |assumption, phase| {
        let control = prober.control(phase);
        let seen = match &control {
            Ok(control) => format!("in control of phase {phase} after {} frames", control.inputs().len()),
            Err(failure) => failure.to_string(),
        };
        findings.push(Finding::new(assumption, control.is_ok(), seen).vital());
        control.ok()
    };
    let Some(control) = begins("Start begins a phase, as $0037, $0038 and $0300 show", 1) else { return Ok(diagnosis) };
    let second = begins("A and B choose the phase, at $0060 and $0092", 2);
    findings.push(map_is_the_table(rom, [Some(&control), second.as_ref()].into_iter().flatten()));

    doing("a run through phase 1")?;
    let run = clear_phase(&control, rom.rules(), findings);
    let opening = control.inputs();
    let (inputs, steps) = run.as_ref().map_or((&opening, &[][..]), |run| (&run.inputs, &run.steps));
    findings.extend(Trace::record(rom, trust, opening.len(), inputs, steps).findings());

    doing("single moves")?;
    diagnosis.costs = prober.measure(findings);

    doing("the movie of that run")?;
    if let Some(run) = &run {
        findings.extend(movie_findings(rom, trust, run, witness)?);
    }
    findings.extend(lab::findings(rom, trust, &|| doing("the assumed rules"))?);
    Ok(diagnosis)
}

fn map_is_the_table<'a>(rom: &Rom, controls: impl Iterator<Item = &'a Control>) -> Finding {
    let compare = |control: &Control| {
        let ram = control.ram();
        let listed = u8::try_from(ram.phase()).ok().and_then(|phase| rom.phase(phase).ok());
        let word = match (ram.level(), listed) {
            (None, _) => "cannot be read from RAM",
            (Some(shown), Some(listed)) if shown.has_tiles_of(&listed) => "is the same",
            _ => "differs",
        };
        (word == "is the same", format!("phase {} {word}", ram.phase()))
    };
    let (same, seen): (Vec<bool>, Vec<String>) = controls.map(compare).unzip();
    Finding::new("The map at $0500 and the start at $0070 are the table's", !same.contains(&false), seen.join(", "))
}

/// Searches for a route from what RAM shows, and plays it.
fn clear_phase(control: &Control, rules: Rules, findings: &mut Vec<Finding>) -> Option<Run> {
    const CLEARS: &str = "A route clears phase 1";
    let problem = control.problem(rules, CostOverrides::default(), Tricks::default());
    let solution =
        solve::search(&problem, &SolveOptions { time_limit: SEARCH_TIME, ..SolveOptions::default() }, &|_| ());
    let Some(best) = solution.best else {
        findings.push(Finding::unchecked(CLEARS, "no route was found for the map in RAM").vital());
        return None;
    };
    let (frames, memory) = (Some(PLAY_FRAMES), SolveOptions::default().memory_limit);
    let limits = Limits { threads: 1, memory, frames, seed: 0, stop: Stop::default() };
    let run = Search { control, problem: &problem, route: Some(&best), limits: &limits, observer: &|_| () }.any_run();
    let (seen, differences) = match &run {
        Ok(run) => (format!("in {} frames; the model says {}", run.clock, best.frames), &run.differences),
        Err(failure) => (failure.to_string(), &failure.differences),
    };
    findings.push(Finding::new(CLEARS, run.is_ok(), seen).vital());
    let obeyed = differences.iter().all(|difference| difference.blame != Blame::Rule);
    let listed = differences.iter().map(ToString::to_string);
    let seen: Vec<_> = [counted(differences.len() as u64, "difference")].into_iter().chain(listed).collect();
    findings.push(Finding::new("Each step of it does what the rules say", obeyed, seen.join("\n")));
    run.ok()
}

fn movie_findings(rom: &Rom, trust: &Trust, run: &Run, witness: Option<&Fceux>) -> Result<Vec<Finding>> {
    const IN_FCEUX: &str = "FCEUX plays that movie to the same time";
    let mut recorder = Recorder::new(rom.clone(), "game", &[]);
    let measured = witness.map(|fceux| fceux.offset(rom, None).map(|offset| (fceux, offset)));
    if let Some(Ok((_, offset))) = measured {
        recorder.offset = offset;
    }
    let files = recorder.files(&run.inputs, &run.steps);
    let confirmation = recorder.confirm(&files, trust, &|_| ());
    let (searched, reference) = (Ram(run.console.ram()), Ram(confirmation.at_last_input.ram()));
    trust.verify(rom, &recorder.after_opening(&run.inputs), searched, reference)?;
    let ours = &confirmation.replay;
    let theirs = measured.map(|measured| measured.and_then(|(fceux, _)| fceux.replay(rom, &files.fm2)));
    Ok(vec![
        Finding::new("Its movie replays from power-on", ours.is_cleared(), format!("{} frames", ours.frames())).vital(),
        Finding::new(
            "That movie does not depend on power-on RAM",
            confirmation.is_ram_independent,
            "tried with zeros too",
        ),
        match theirs {
            None => Finding::unchecked(IN_FCEUX, "FCEUX was not run"),
            Some(Err(error)) => Finding::unchecked(IN_FCEUX, error.to_string()),
            Some(Ok(theirs)) => {
                let seen = format!("{} frames, at a power-on offset of {:+}", theirs.frames(), recorder.offset);
                Finding::new(IN_FCEUX, theirs.agrees_with(ours), seen)
            }
        },
    ])
}
