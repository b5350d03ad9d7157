//! One level made ready to play: its cartridge, its phase, and the problem as RAM shows it.

use std::path::{Path, PathBuf};

use super::Solver;
use crate::game::level_table::PHASES;
use crate::game::practice::PracticeOptions;
use crate::game::rom::Rom;
use crate::host::files::{self, shown};
use crate::job::error::require;
use crate::job::movie_maker::{MovieMaker, Prefix};
use crate::job::{Activity, Error, Event, LevelFile, OutputFile, Result};
use crate::level::{Hammer, Level, Rules, Trick};
use crate::play::{Attempted, Control, Entry, on_cartridge};
use crate::rules::Problem;

/// A level, what is left of it to clear, and the console ready to play it unless no replay is wanted.
pub struct Phase<'a> {
    pub file: LevelFile,
    pub problem: Problem,
    pub start: Option<Start<'a>>,
}

/// Where every route of a phase is played from.
pub struct Start<'a> {
    pub maker: MovieMaker<'a>,
    /// The user's file, or that of the cartridge.
    pub rom_path: PathBuf,
    /// None for a user's ROM, which is never copied.
    pub cartridge: Option<OutputFile>,
    /// The phase that was selected on the title screen, if any.
    pub selected: Option<u8>,
    pub entry: Attempted<Entry>,
}

impl Solver<'_> {
    /// Prepares a level, or with none the phase that the settings lead to. `path` is where either came from.
    pub(super) fn prepare(&self, given: Option<LevelFile>, path: &Path) -> Result<Phase<'_>> {
        let given = given.map(|file| LevelFile { level: file.level.forbidding(self.settings.forbid), ..file });
        if let Some(rom) = &self.rom {
            return self.in_rom(rom, given, path);
        }
        let file = given.expect("a phase or an opening comes with a ROM");
        let (enemies, version) = (self.settings.enemies, self.settings.cartridge_version);
        let options = PracticeOptions { version, enemies, ..PracticeOptions::default() }.for_level(&file.level);
        let start = || self.start(&Rom::practice(&file.level, options), &file.stem, Some(&file.level), None);
        let stray_player = file.saved.as_ref().and_then(|saved| saved.stray_player);
        let start = (!self.settings.no_replay && stray_player.is_none()).then(start).transpose()?;
        let mut problem = Problem::new(&file.level);
        problem.start.player = stray_player.unwrap_or(problem.start.player);
        Ok(Phase { file, problem, start })
    }

    fn in_rom(&self, rom: &Rom, given: Option<LevelFile>, path: &Path) -> Result<Phase<'_>> {
        require!(
            given.as_ref().is_none_or(|given| given.saved.is_none()),
            "a savestate is played on its cartridge one at a time\nhint: give it with --from, and no level"
        );
        let wanted = self.wanted_phase(rom, given.as_ref())?;
        let listed = wanted.and_then(|phase| rom.phase(phase).ok());
        let is_listed =
            listed.as_ref().is_some_and(|listed| given.as_ref().is_none_or(|given| listed.has_tiles_of(&given.level)));
        let needs_console = !self.settings.no_replay || self.opening.is_some() || !is_listed;
        let stem = match (&self.opening, &given) {
            (Some(opening), _) => {
                files::safe_stem(&opening.path.file_stem().unwrap_or_default().to_string_lossy()) + "-continued"
            }
            (None, Some(given)) => given.stem.clone(),
            (None, None) => format!("phase{:03}", wanted.unwrap_or(1)),
        };
        let level = given.as_ref().map(|given| &given.level).or(listed.as_ref());
        let start = needs_console.then(|| self.start(rom, &stem, level, wanted)).transpose()?;
        let game =
            start.as_ref().map(|start| start.entry.as_ref().map_or_else(|it| &it.take.game, |it| it.control().game()));
        let control = start.as_ref().and_then(|start| start.entry.as_ref().ok()).map(Entry::control);
        let reached = game.and_then(|game| u8::try_from(game.attempt.phase).ok());
        let phase = wanted.or(reached.filter(|phase| (1..=PHASES).contains(phase))).unwrap_or(1);
        let (in_table, in_ram) = (rom.phase(phase), control.and_then(|control| control.ram().level()));
        let mut file = if let Some(given) = given {
            let fits = in_table.iter().chain(&in_ram).any(|layout| layout.has_tiles_of(&given.level));
            require!(fits, "phase {phase}, which is the one to be played, has another layout than this level");
            LevelFile { stem, ..given }
        } else {
            let level = in_table.or_else(|fault| in_ram.ok_or(fault));
            let level =
                level.map_err(Error::about(format!("phase {phase} of the ROM's level table does not decode")))?;
            let level = level.overridden(self.settings.rules.or(Some(rom.rules())), self.settings.hammer);
            LevelFile { level: level.forbidding(self.settings.forbid), path: path.into(), stem, saved: None }
        };
        let problem = match control {
            Some(control) => self.problem_in_ram(control, &mut file.level)?,
            None => on_cartridge(&rom.profile, Problem::new(&file.level), file.level.costs),
        };
        if file.level.rules() == Rules::Game && problem.model.rules != Rules::Game {
            self.job.emit(Event::Note(&format!(
                "This cartridge's pillars or drums are not the game's, so the {} rules apply.",
                problem.model.rules
            )));
        }
        Ok(Phase { file, problem, start: start.filter(|_| !self.settings.no_replay) })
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
    fn problem_in_ram(&self, control: &Control, level: &mut Level) -> Result<Problem> {
        let problem = control.problem(level.rules(), level.costs, level.forbidden());
        require!(
            problem.model.hammer == Hammer::Golden || level.hammer() == Hammer::Plain,
            "the {} need the golden hammer, and RAM shows that the player does not have it\n\
             hint: --hammer fetch takes it from the phase's prize bomb; --from MOVIE goes on from a movie in which he \
             has it, such as one of `wreck run`; --no-replay gives the route alone",
            if level.rules().takes_either_hammer() { "route would" } else { "golden rules" }
        );
        let (asked, rules) = (level.rules(), level.rules().with_hammer(problem.model.hammer));
        if level.hammer() != problem.model.hammer {
            let outcome = if rules == asked {
                "the route uses it".into()
            } else {
                format!("the {rules} rules apply, not {asked}")
            };
            self.job.emit(Event::Note(&format!("RAM shows the golden hammer, so {outcome}.")));
            *level = level.clone().with_hammer(problem.model.hammer);
        }
        if control.is_at_start && problem.start != Problem::new(level).start {
            self.job.warn("the map in RAM is not the one in the level table; the route is for what RAM shows");
        }
        Ok(problem)
    }

    /// The movies carry `level` if the cartridge can be built from it.
    fn start(&self, rom: &Rom, stem: &str, level: Option<&Level>, selected: Option<u8>) -> Result<Start<'_>> {
        let _busy = self.job.begin(Activity::StartingPhase);
        let cartridge = (self.rom_path.is_none() && !self.settings.no_replay)
            .then(|| self.folder().cartridge(stem, rom))
            .transpose()?;
        let rom_path = self.rom_path.clone().or(cartridge.as_ref().map(|file| file.path.clone())).unwrap_or_default();
        let carried = self.opening.as_ref().and_then(|opening| opening.levels.as_deref());
        let levels = carried.or(level.map(std::slice::from_ref)).unwrap_or_default();
        let prefix = self.opening.as_ref().map(|opening| Prefix { movie: &opening.movie, played: &opening.played });
        let maker = MovieMaker::new(
            &self.emulators,
            rom,
            &rom_path.file_stem().unwrap_or_default().to_string_lossy(),
            levels,
            prefix,
        );
        let entry = Entry::new(maker.game(maker.first_timing()), selected.map(u16::from));
        Ok(Start { maker, rom_path, cartridge, selected, entry })
    }

    /// Whether the golden hammer is to be fetched. It is an error to ask for one that cannot be had.
    pub(super) fn fetches(&self, start: Option<&Start>, problem: &Problem) -> Result<bool> {
        let Some(entry) = start.and_then(|start| start.entry.as_ref().ok()).filter(|_| self.settings.fetch) else {
            return Ok(false);
        };
        if problem.model.hammer == Hammer::Golden {
            self.job.emit(Event::Note("The player has the golden hammer already, so there is none to fetch."));
            return Ok(false);
        }
        require!(
            entry.control().ram().prize_bomb().is_some(),
            "--hammer fetch: RAM shows no prize bomb\n\
             hint: a level names its own with `prize: (ROW, COLUMN)`, and practice cartridge 1 has none"
        );
        require!(problem.model.allows(Trick::Bombs), "--hammer fetch: the {} hit no bombs", problem.model.in_words());
        require!(
            !entry.ways_to_hammer(problem).is_empty(),
            "--hammer fetch: no two swings at other bombs lead to the prize and leave a phase that can be cleared"
        );
        Ok(true)
    }
}
