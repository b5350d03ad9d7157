//! One level made ready to play: its cartridge, its phase, and the problem as RAM shows it.

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};

use super::Args;
use super::setup::Setup;
use crate::cli::arguments::NamedLevel;
use crate::cli::terminal::{self, note, warn};
use crate::drive::{self, Control, Failure};
use crate::files::{self, shown};
use crate::game::level_table::PHASES;
use crate::game::practice::PracticeOptions;
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::level::{Level, Rules};
use crate::movie::Format;
use crate::record::Recorder;
use crate::rules::Problem;

pub struct Stage {
    pub recorder: Recorder,
    /// The user's file, or where the practice cartridge is to be written.
    pub rom_path: PathBuf,
    pub control: Result<Control, Box<Failure>>,
}

/// A level, what is left of it to clear, and the console ready to play it unless no emulator is needed.
pub struct Task {
    pub named: NamedLevel,
    pub problem: Problem,
    pub stage: Option<Stage>,
}

/// Prepares a level file, or with none the phase that `--phase` or `--from` leads to.
pub fn prepare(args: &Args, setup: &Setup, given: Option<NamedLevel>) -> anyhow::Result<Task> {
    match (&setup.rom, given) {
        (Some(rom), given) => in_rom(args, setup, rom, given),
        (None, given) => Ok(on_practice_cartridge(args, setup, given.context("no level was given")?)),
    }
}

fn on_practice_cartridge(args: &Args, setup: &Setup, named: NamedLevel) -> Task {
    let stage = (!args.play.no_replay).then(|| {
        let golden = named.level.rules() == Rules::Golden;
        let options = PracticeOptions { golden, enemies: args.play.enemies, alteration: None };
        let rom = Rom::practice(&named.level, options);
        let control = take_control(setup, &rom, None);
        Stage::new(args, setup, rom, &named, control)
    });
    Task { problem: Problem::new(&named.level), named, stage }
}

fn in_rom(args: &Args, setup: &Setup, rom: &Rom, given: Option<NamedLevel>) -> anyhow::Result<Task> {
    let wanted = wanted_phase(args, setup, rom, given.as_ref())?;
    let listed = wanted.and_then(|phase| rom.phase(phase).ok());
    let listed = listed.is_some_and(|listed| given.as_ref().is_none_or(|given| listed.has_tiles_of(&given.level)));
    let needs_emulator = !args.play.no_replay || setup.opening.is_some() || !listed;
    let control = needs_emulator.then(|| take_control(setup, rom, wanted));
    let in_control = control.as_ref().and_then(|control| control.as_ref().ok());

    let opening_end = setup.opening.as_ref().map(|opening| Ram(opening.emulator.ram()));
    let reached = in_control.map(Control::ram).or(opening_end).and_then(|ram| u8::try_from(ram.phase()).ok());
    let phase = wanted.or(reached.filter(|&phase| phase <= PHASES)).unwrap_or(1);
    let mut named = match given {
        Some(given) => {
            let layouts = [rom.phase(phase).ok(), in_control.and_then(|control| control.ram().level())];
            let fits = layouts.iter().flatten().any(|layout| layout.has_tiles_of(&given.level));
            ensure!(fits, "phase {phase}, which is the one to be played, has another layout than this level");
            given
        }
        None => phase_as_level(args, rom, phase, in_control)?,
    };
    if let Some(opening) = &setup.opening {
        named.stem = files::safe_stem(&opening.path.file_stem().unwrap_or_default().to_string_lossy()) + "-continued";
    }
    let problem = match in_control {
        Some(control) => problem_in_ram(control, &mut named.level)?,
        None => Problem::new(&named.level),
    };
    let control = control.filter(|_| !args.play.no_replay);
    let stage = control.map(|control| Stage::new(args, setup, rom.clone(), &named, control));
    Ok(Task { named, problem, stage })
}

/// The phase to select on the title screen. An opening movie leads where it will, unless `--phase` insists.
fn wanted_phase(args: &Args, setup: &Setup, rom: &Rom, given: Option<&NamedLevel>) -> anyhow::Result<Option<u8>> {
    match (args.play.phase, given, &setup.opening) {
        (None, Some(given), None) => rom.find(&given.level).map(Some).ok_or_else(|| {
            anyhow!(
                "its layout is not among the phases of {}\n\
                 hint: without --rom it is played on the practice cartridge; --phase N compares it with what RAM shows",
                shown(args.play.rom.as_deref().unwrap_or("the ROM".as_ref()))
            )
        }),
        (phase, ..) => Ok(phase),
    }
}

fn phase_as_level(args: &Args, rom: &Rom, phase: u8, control: Option<&Control>) -> anyhow::Result<NamedLevel> {
    let level = rom.phase(phase).or_else(|fault| control.and_then(|control| control.ram().level()).ok_or(fault));
    let level = level.with_context(|| format!("phase {phase} of the ROM's level table does not decode"))?;
    Ok(NamedLevel { level: level.with_rules(args.rules.rules.unwrap_or_default()), stem: format!("phase{phase:03}") })
}

/// RAM has the last word on the tiles and on the hammer, and `level` is brought into line with it.
fn problem_in_ram(control: &Control, level: &mut Level) -> anyhow::Result<Problem> {
    let problem = control.problem(level.rules(), level.costs).map_err(|cause| {
        anyhow!(
            "{cause}\nhint: record a movie from power-on in which he picks it up, and give it with --from MOVIE; \
             or use --no-replay for the route alone"
        )
    })?;
    if problem.model.rules != level.rules() {
        note(format_args!("RAM shows the golden hammer, so the golden rules apply, not {}.", level.rules()));
        level.rules = problem.model.rules;
    }
    if control.is_at_start() && problem.start != Problem::new(level).start {
        warn("the map in RAM is not the one in the level table; the route is for what RAM shows");
    }
    Ok(problem)
}

fn take_control(setup: &Setup, rom: &Rom, phase: Option<u8>) -> Result<Control, Box<Failure>> {
    let _spinner = terminal::spinner("Starting the phase");
    let fresh = || rom.power_on(Recorder::INITIAL_RAM);
    let emulator = setup.opening.as_ref().map_or_else(fresh, |opening| opening.emulator.clone());
    drive::take_control(emulator, phase.map(u16::from))
}

impl Stage {
    fn new(args: &Args, setup: &Setup, rom: Rom, named: &NamedLevel, control: Result<Control, Box<Failure>>) -> Self {
        let rom_path = args.play.rom.clone().unwrap_or_else(|| args.out.join(format!("{}.nes", named.stem)));
        let carried = setup.opening.as_ref().and_then(|opening| opening.level.as_ref());
        let rom_name = rom_path.file_stem().unwrap_or_default().to_string_lossy();
        let mut recorder = Recorder::new(rom, &rom_name, carried.or(Some(&named.level)));
        recorder.offset = setup.offset.0;
        if let Some(opening) = &setup.opening {
            recorder.opening = opening.movie.clone();
            recorder.bk2_offset = if opening.movie.format == Format::Bk2 { opening.offset } else { 0 };
        }
        Self { recorder, rom_path, control }
    }
}
