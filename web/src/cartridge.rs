//! What is done with a whole cartridge: the user's, or else the practice cartridge with the built-in levels.

use std::time::Duration;

use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::JsError;
use wreck::job::{BookSettings, DEPENDS_ON_RAM, Finding, RomFile, RunSettings, Status};
use wreck::{Core, Lockstep, Stop};

use crate::Result;
use crate::catalogue::{chosen, tricks};
use crate::files::{NamedFile, Shelf};
use crate::news::News;
use crate::outcome::{Outcome, Table, cartridge_in_words};

/// The phases of a run or a book, and how to go through them.
#[derive(Deserialize, Tsify)]
pub struct Phases {
    first: u8,
    last: u8,
    hammer: String,
    forbid: Vec<String>,
    effort: f64,
}

fn own_rom(shelf: &Shelf) -> Result<RomFile> {
    shelf.rom()?.ok_or_else(|| JsError::new("there is no ROM to examine"))
}

pub fn doctor(shelf: &Shelf) -> Result<Outcome> {
    // One job does both, or it would calibrate twice.
    let (job, file) = (shelf.job(shelf.rom.as_ref(), Stop::default()), shelf.rom.as_ref());
    let rom = job.read_rom(file.map_or("".as_ref(), NamedFile::path))?.rom;
    News::Loaded { cartridge: cartridge_in_words(&rom) }.tell();
    let diagnosis = job.doctor(&rom, Core::Search, false)?;
    let mut outcome = Outcome::new(diagnosis.verdict().into(), diagnosis.is_fit(), &rom);
    let meaning = if diagnosis.is_fit() {
        " What differs may cost frames, but every movie is replayed before you get it."
    } else {
        ""
    };
    outcome.fact("Assumptions", diagnosis.tally() + meaning);
    let row = |finding: &Finding| {
        let status = match finding.status {
            Status::Holds => "holds",
            _ if finding.fails() => "FAILS",
            Status::Differs => "differs",
            Status::Unchecked => "unchecked",
        };
        let given_up = finding.given_up.iter().map(|what| format!("\ngiven up: {what}"));
        [status.into(), finding.assumption.clone(), [finding.seen.clone()].into_iter().chain(given_up).collect()]
    };
    let (header, all) = (["Status", "Assumption", "Seen"], diagnosis.findings.iter());
    let grave = all.clone().filter(|finding| finding.fails() || finding.given_up.is_some());
    outcome.tables = vec![
        Table::new("What fails, or is given up", header, grave.map(row)),
        Table { is_folded: true, ..Table::new("Every assumption", header, all.map(row)) },
    ];
    let report = NamedFile::new("doctor.json", format!("{:#}\n", diagnosis.report(&rom, "browser")));
    outcome.offer(report, "The report, to attach to a bug. It holds none of the ROM's bytes.");
    Ok(outcome)
}

pub fn cores(shelf: &Shelf) -> Result<Outcome> {
    let own = own_rom(shelf)?;
    let compared = shelf.job(shelf.rom.as_ref(), Stop::default()).compare_cores(&own.path, None, None)?;
    let Lockstep { frames, parting, search_fps, branching_fps, reference_fps, .. } = compared.lockstep;
    let heading = match parting {
        None => format!("The two emulators agree on all of RAM after each of {frames} frames."),
        Some(parting) => format!("The two emulators part: {parting}."),
    };
    let mut outcome = Outcome::new(heading, parting.is_none(), &own.rom);
    for (name, rate) in [("Search core", search_fps), ("In branches", branching_fps), ("tetanes-core", reference_fps)] {
        outcome.fact(name, format!("{rate:.0} frames a second"));
    }
    Ok(outcome)
}

pub fn run(shelf: &Shelf, phases: &Phases, is_stopped: bool) -> Result<Outcome> {
    let (mut settings, stop) = (RunSettings::default(), Stop::default());
    (settings.rom, settings.phases) = (shelf.rom()?, Some(phases.first..=phases.last));
    (settings.hammer, settings.forbid) = (chosen("hammer", &phases.hammer)?, tricks(&phases.forbid)?);
    settings.effort = Duration::try_from_secs_f64(phases.effort)?;
    if is_stopped {
        stop.request();
    }
    let run = shelf.job(None, stop).run(settings)?;
    let totals = run.replayed.replay.totals();
    let (heading, times) = totals.split_once('\n').unwrap_or_default();
    let mut outcome = Outcome::new(heading.into(), run.is_success(), &run.rom);
    outcome.fact("The FM2", times);
    if let Some(stuck) = &run.stuck {
        outcome.fact(
            "Trouble",
            format!("phase {} was not cleared: {}; a higher effort tries it again", stuck.phase, stuck.cause),
        );
    } else if run.interrupted {
        outcome.fact("Stopped", "the same run goes on from here when it is started again in this tab");
    }
    if !run.is_ram_independent {
        outcome.fact("Mind", DEPENDS_ON_RAM);
    }
    outcome.offer_movies(&run.rom, [(&run.fm2, Some(&run.replayed)), (&run.bk2, run.bk2_replayed.as_ref())]);
    outcome.offer_splits(Some(&run.splits));
    if shelf.rom.is_none() {
        outcome.offer_practice_cartridge(&run.rom_path, &run.rom);
    }
    outcome.show_page(&run.report);
    Ok(outcome)
}

pub fn book(shelf: &Shelf, phases: &Phases) -> Result<Outcome> {
    let mut settings = BookSettings::default();
    (settings.rom, settings.phases) = (shelf.rom()?, Some(phases.first..=phases.last));
    (settings.hammer, settings.forbid) = (chosen("hammer", &phases.hammer)?, tricks(&phases.forbid)?);
    let book = shelf.job(None, Stop::default()).book(settings)?;
    let taught = book.lessons.iter().filter(|(_, lesson)| lesson.frames.is_some()).count();
    let heading = format!("The route book: {taught} of {} with a route", book.lessons.len());
    let mut outcome = Outcome::new(heading, taught == book.lessons.len(), &book.rom);
    outcome.show_page(&book.page);
    Ok(outcome)
}
