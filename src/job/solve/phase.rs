//! One level made ready to play: its cartridge, its phase, and the problem as RAM shows it.

use std::path::{Path, PathBuf};

use super::Solver;
use crate::console::{Console, Core};
use crate::game::level_table::PHASES;
use crate::game::practice::PracticeOptions;
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::host::files::{self, shown};
use crate::job::error::require;
use crate::job::recorder::Recorder;
use crate::job::{Activity, Error, Event, LevelFile, Result};
use crate::level::{Hammer, Level};
use crate::movie::{Buttons, Format};
use crate::play::{self, Control, Failure};
use crate::rules::Problem;

/// A level, what is left of it to clear, and the console ready to play it unless no replay is wanted.
pub struct Phase {
    pub file: LevelFile,
    pub problem: Problem,
    pub start: Option<Start>,
}

/// Where every route of a phase is played from.
pub struct Start {
    pub recorder: Recorder,
    /// The user's file, or where the practice cartridge is to be written.
    pub rom_path: PathBuf,
    /// The phase that was selected on the title screen, if any.
    pub selected: Option<u8>,
    pub control: Result<Control, Box<Failure>>,
}

impl Solver<'_> {
    /// Prepares a level, or with none the phase that the settings lead to. `path` is where either came from.
    pub(super) fn prepare(&self, given: Option<LevelFile>, path: &Path) -> Result<Phase> {
        if let Some(rom) = &self.rom {
            return self.in_rom(rom, given, path);
        }
        let file = given.expect("a phase or an opening comes with a ROM");
        let start = (!self.settings.no_replay).then(|| {
            let options = self.practice_options(&file.level);
            let rom = Rom::practice(&file.level, options);
            self.start(&rom, &file, None, self.take_control(&rom, None))
        });
        Ok(Phase { problem: Problem::new(&file.level), file, start })
    }

    fn practice_options(&self, level: &Level) -> PracticeOptions {
        let (enemies, version) = (self.settings.enemies, self.settings.cartridge_version);
        PracticeOptions { version, enemies, ..PracticeOptions::default() }.for_level(level)
    }

    fn in_rom(&self, rom: &Rom, given: Option<LevelFile>, path: &Path) -> Result<Phase> {
        let wanted = self.wanted_phase(rom, given.as_ref())?;
        let listed = wanted.and_then(|phase| rom.phase(phase).ok());
        let listed = listed.is_some_and(|listed| given.as_ref().is_none_or(|given| listed.has_tiles_of(&given.level)));
        let needs_console = !self.settings.no_replay || self.opening.is_some() || !listed;
        let take = || self.job.trusting(&self.trust, || self.take_verified_control(rom, wanted));
        let control = needs_console.then(take).transpose()?;
        let in_control = control.as_ref().and_then(|control| control.as_ref().ok());

        let opening_end = self.opening.as_ref().map(|opening| Ram(opening.console.ram()));
        let reached = in_control.map(Control::ram).or(opening_end).and_then(|ram| u8::try_from(ram.phase()).ok());
        let phase = wanted.or(reached.filter(|&phase| phase <= PHASES)).unwrap_or(1);
        let (in_table, in_ram) = (rom.phase(phase), in_control.and_then(|control| control.ram().level()));
        let mut file = if let Some(given) = given {
            let fits = in_table.iter().chain(&in_ram).any(|layout| layout.has_tiles_of(&given.level));
            require!(fits, "phase {phase}, which is the one to be played, has another layout than this level");
            given
        } else {
            let level = in_table.or_else(|fault| in_ram.ok_or(fault));
            let level =
                level.map_err(Error::about(format!("phase {phase} of the ROM's level table does not decode")))?;
            let level = level.overridden(self.settings.rules.or(Some(rom.rules())), self.settings.hammer);
            LevelFile { level, path: path.into(), stem: format!("phase{phase:03}") }
        };
        if let Some(opening) = &self.opening {
            file.stem =
                files::safe_stem(&opening.path.file_stem().unwrap_or_default().to_string_lossy()) + "-continued";
        }
        let problem = match in_control {
            Some(control) => self.problem_in_ram(control, &mut file.level)?,
            None => Problem::new(&file.level),
        };
        let start = control.filter(|_| !self.settings.no_replay).map(|control| self.start(rom, &file, wanted, control));
        Ok(Phase { file, problem, start })
    }

    /// The phase to select on the title screen. An opening movie leads where it will, unless the settings insist.
    fn wanted_phase(&self, rom: &Rom, given: Option<&LevelFile>) -> Result<Option<u8>> {
        let (None, Some(given), None) = (self.settings.phase, given, &self.opening) else {
            return Ok(self.settings.phase);
        };
        let found = rom.find(&given.level);
        require!(
            found.is_some(),
            "its layout is not among the phases of {}\n\
             hint: without --rom it is played on the practice cartridge; --phase N compares it with what RAM shows",
            shown(self.rom_path.as_deref().unwrap_or("the ROM".as_ref()))
        );
        Ok(found)
    }

    /// RAM has the last word on the tiles and on the hammer, and `level` is brought into line with it.
    pub(super) fn problem_in_ram(&self, control: &Control, level: &mut Level) -> Result<Problem> {
        let problem = control.problem(level.rules(), level.costs, level.forbidden());
        require!(
            problem.model.hammer == Hammer::Golden || level.hammer() == Hammer::Plain,
            "the {} need the golden hammer, and RAM shows that the player does not have it\n\
             hint: --hammer fetch takes it from the phase's prize bomb; --from MOVIE goes on from a movie in which he \
             has it, such as one of `wreck run`; --no-replay gives the route alone",
            if level.rules().takes_either_hammer() { "route would" } else { "golden rules" }
        );
        let (asked, rules) = (level.rules(), problem.model.rules);
        if level.hammer() != problem.model.hammer {
            let outcome = if rules == asked {
                "the route uses it".into()
            } else {
                format!("the {rules} rules apply, not {asked}")
            };
            self.job.emit(Event::Note(&format!("RAM shows the golden hammer, so {outcome}.")));
            *level = level.clone().with_hammer(problem.model.hammer);
        }
        if control.is_at_start() && problem.start != Problem::new(level).start {
            self.job.warn("the map in RAM is not the one in the level table; the route is for what RAM shows");
        }
        Ok(problem)
    }

    pub(super) fn take_control(&self, rom: &Rom, phase: Option<u8>) -> Result<Control, Box<Failure>> {
        let _busy = self.job.begin(Activity::StartingPhase);
        self.control(rom, phase)
    }

    pub(super) fn control(&self, rom: &Rom, phase: Option<u8>) -> Result<Control, Box<Failure>> {
        play::take_control(self.console(rom), phase.map(u16::from))
    }

    /// Where play's buttons begin: at power-on, or at the end of the opening movie.
    pub(super) fn console(&self, rom: &Rom) -> Box<dyn Console> {
        match &self.opening {
            Some(opening) => self.trust.after(rom, &opening.movie, &opening.console),
            None => self.trust.power_on(rom, Recorder::INITIAL_RAM),
        }
    }

    /// The problem is read from this RAM, and no movie may follow to confirm it, so the reference core has to agree now.
    fn take_verified_control(&self, rom: &Rom, phase: Option<u8>) -> Result<Result<Control, Box<Failure>>> {
        let control = self.take_control(rom, phase);
        let (inputs, ram) =
            control.as_ref().map_or_else(|it| (it.inputs.clone(), Ram(&it.ram)), |it| (it.inputs(), it.ram()));
        self.verify(rom, &inputs, ram).map(|()| control)
    }

    /// Holds the search core to the reference core: `inputs` have led to `ram`.
    pub(super) fn verify(&self, rom: &Rom, inputs: &[Buttons], ram: Ram) -> Result<()> {
        if self.trust.core() == Core::Reference {
            return Ok(());
        }
        let (mut movie, mut reference) = match &self.opening {
            Some(opening) => (opening.movie.clone(), opening.console.clone()),
            None => (Recorder::no_opening(), rom.power_on(Recorder::INITIAL_RAM).snapshot()),
        };
        for &buttons in inputs {
            reference.run_frame(buttons);
            movie.frames.push(buttons.into());
        }
        self.trust.verify(rom, &movie, ram, Ram(reference.ram()))
    }

    fn start(
        &self,
        rom: &Rom,
        file: &LevelFile,
        selected: Option<u8>,
        control: Result<Control, Box<Failure>>,
    ) -> Start {
        let rom_path = self.rom_path.clone().unwrap_or_else(|| self.path(&format!("{}.nes", file.stem)));
        let carried = self.opening.as_ref().and_then(|opening| opening.levels.as_deref());
        let rom_name = rom_path.file_stem().unwrap_or_default().to_string_lossy();
        let mut recorder = Recorder::new(rom.clone(), &rom_name, carried.unwrap_or(std::slice::from_ref(&file.level)));
        recorder.offset = self.offset.0;
        if let Some(opening) = &self.opening {
            recorder.opening = opening.movie.clone();
            recorder.bk2_offset = if opening.movie.format == Format::Bk2 { opening.offset } else { 0 };
        }
        Start { recorder, rom_path, selected, control }
    }
}
