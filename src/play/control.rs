//! From any state of the console to a player who stands in a phase and obeys the pad.

use super::locator::Locator;
use super::logged_console::LoggedConsole;
use super::report::{self, Failure, Run, TimedStep};
use super::steer::{Halt, Playthrough};
use super::title;
use crate::console::Console;
use crate::game::ram::Ram;
use crate::level::{CostOverrides, Rules, Tricks};
use crate::movie::Buttons;
use crate::rules::{Hammer, Model, Problem, Turn};

/// The longest wait for a phase: it covers the end of one, a bonus stage and the next one's intro.
pub const WAIT_LIMIT: usize = 7200;
/// An intro that lasts longer is paused.
pub const INTRO_LIMIT: usize = 1200;
/// The longest that Start is held to end a pause.
const RESUME_LIMIT: usize = 30;
/// After this long with no sign of a title that listens, Start is tried anyway. A title may turn to a demo later.
const DEAF_TITLE: usize = 480;
/// The map must hold still this long before it is read in the middle of a phase: a blast takes a tile at a time.
const MAP_AT_REST: usize = 12;
const MAP_LIMIT: usize = 300;
/// An enemy moves within this long.
const ENEMY_WAIT: usize = 120;

/// A console whose player is ready for a route.
#[derive(Clone)]
pub struct Control {
    pub(super) play: Playthrough,
    is_at_start: bool,
    has_enemies: bool,
}

/// Steps taken once from a snapshot, to see how the game takes them.
pub struct Trial {
    /// For each step. A walk includes its fall, and a swing ends when its tile changes.
    pub frames: Vec<u32>,
    /// The address that was seen to follow the player across the screen.
    pub across: Option<u16>,
    /// The same for his height.
    pub down: Option<u16>,
}

/// Plays on until the player is in control in `phase`, or in whichever phase comes.
///
/// The console may be anywhere: just switched on, at the title, in an intro, paused, in mid-phase or between phases.
pub fn take_control(console: Box<dyn Console>, phase: Option<u16>) -> Result<Control, Box<Failure>> {
    let mut console = LoggedConsole::new(console);
    let control = reach_phase(&mut console, phase).map_err(|cause| Failure::before_route(&console, cause))?;
    match (phase, control.ram().phase()) {
        (Some(wanted), reached) if wanted != reached => {
            Err(Failure::before_route(&control.play.console, format!("the game is in phase {reached}, not {wanted}"))
                .into())
        }
        _ => Ok(control),
    }
}

fn reach_phase(console: &mut LoggedConsole, phase: Option<u16>) -> Result<Control, String> {
    let mut has_tried_start = false;
    while console.frames() < WAIT_LIMIT {
        let ram = console.ram();
        let is_playing = ram.is_in_phase() && ram.is_clock_running();
        if ram.is_paused() {
            console.press(Buttons::NONE);
            console.hold_until(Buttons::START, RESUME_LIMIT, |ram| !ram.is_paused());
        } else if ram.is_in_intro() {
            if !pass_intro(console) {
                return Err("the phase's intro never ends, with or without Start".into());
            }
            // The intro may give way to another state in which the player is not yet in control.
            let has_begun = |ram: Ram| ram.is_clock_running() || ram.is_cleared();
            if has_begun(console.ram()) || console.hold_until(Buttons::NONE, INTRO_LIMIT, has_begun) {
                return Ok(Control::at_start(console.clone()));
            }
        } else if is_playing && (console.frames() == 0 || !ram.map().grid.is_cleared()) {
            if let Some(control) = in_mid_phase(console) {
                return Ok(control);
            }
        } else if ram.is_in_phase() || ram.is_cleared() || ram.is_bonus_stage() {
            console.press(Buttons::NONE);
        } else if title::is_listening(console) {
            if let Some(phase) = phase.filter(|&phase| !title::select(console, phase)) {
                let shown = console.ram().selected_phase();
                return Err(format!("A and B do not bring the title screen from phase {shown} to phase {phase}"));
            }
            if !title::start(console) {
                return Err("Start on the title screen does not begin a phase".into());
            }
        } else if !has_tried_start && console.frames() >= DEAF_TITLE {
            has_tried_start = true;
            title::start(console);
        }
    }
    let ram = console.ram();
    Err(format!("no phase began in {WAIT_LIMIT} frames (music {}, player state {})", ram.music(), ram.player_state()))
}

/// Waits for the intro to end. The pause flag reads the same in paused and running snapshots, so a trial decides.
fn pass_intro(console: &mut LoggedConsole) -> bool {
    let passed = [false, true].into_iter().find_map(|is_paused| {
        let mut trial = console.clone();
        if is_paused {
            unpause(&mut trial);
        }
        trial.hold_until(Buttons::NONE, INTRO_LIMIT, |ram| !ram.is_in_intro()).then_some(trial)
    });
    passed.map(|passed| *console = passed).is_some()
}

fn unpause(console: &mut LoggedConsole) {
    console.hold(Buttons::NONE, 2);
    console.hold(Buttons::START, 2);
}

/// Lets the player and the map come to rest. If the phase ends meanwhile, the console is left there.
fn in_mid_phase(console: &mut LoggedConsole) -> Option<Control> {
    let mut locator = Locator::new();
    let moves = |locator: &mut Locator, console: &LoggedConsole| {
        locator.check_across(console)
            || locator.check_down(console, Buttons::NONE)
            || locator.check_down(console, Buttons::UP)
    };
    if !moves(&mut locator, console) {
        let mut resumed = console.clone();
        unpause(&mut resumed);
        if moves(&mut locator, &resumed) || resumed.ram().map().grid.is_cleared() {
            *console = resumed;
        }
    }
    let mut still = 0;
    for _ in 0..MAP_LIMIT {
        let before = console.ram().map();
        console.press(Buttons::NONE);
        still = if console.ram().map() == before && before.changing.is_empty() { still + 1 } else { 0 };
        if still >= MAP_AT_REST || !console.ram().is_clock_running() {
            break;
        }
    }
    if !console.ram().is_clock_running() || console.ram().map().grid.is_cleared() {
        return None;
    }
    let mut play = Playthrough::new(console.clone(), locator);
    let footing = play.regain_footing();
    play.locator.check_across(&play.console);
    *console = play.console.clone();
    matches!(footing, Ok(()) | Err(Halt::Stuck)).then(|| Control::new(play, false))
}

impl Control {
    fn new(play: Playthrough, is_at_start: bool) -> Self {
        // RAM may list enemies that are switched off, so a trial decides.
        let (mut idle, enemies) = (play.console.clone(), play.ram().enemy_pixels());
        let has_enemies =
            idle.hold_until(Buttons::NONE, ENEMY_WAIT, |ram| ram.enemy_pixels() != enemies || !ram.is_clock_running());
        Self { play, is_at_start, has_enemies }
    }

    /// In the clock's first frame, or the one before it.
    pub(super) fn at_start(console: LoggedConsole) -> Self {
        let mut locator = Locator::new();
        if let Some(start) = console.ram().start() {
            locator.set_column(console.ram(), start);
            locator.set_floor(console.ram(), start);
        }
        if !console.ram().is_cleared() {
            locator.check_across(&console);
        }
        Self::new(Playthrough::new(console, locator), true)
    }

    /// The same phase further on.
    pub(super) fn going_on(&self, play: Playthrough) -> Self {
        Self { play, is_at_start: false, has_enemies: self.has_enemies }
    }

    pub fn has_enemies(&self) -> bool {
        self.has_enemies
    }

    pub fn has_foreman(&self) -> bool {
        self.has_enemies && self.ram().foreman_row().is_some()
    }

    pub fn ram(&self) -> Ram<'_> {
        self.play.ram()
    }

    pub fn snapshot(&self) -> Box<dyn Console> {
        self.play.console.snapshot()
    }

    /// The buttons that led here.
    pub fn inputs(&self) -> Vec<Buttons> {
        self.play.console.inputs().to_vec()
    }

    /// The steps of this phase that led here.
    pub fn steps(&self) -> &[TimedStep] {
        &self.play.steps
    }

    /// The run that `buttons` make from here, if they clear the phase and lose no life. `steps` count from here too.
    pub fn replay(&self, buttons: &[Buttons], steps: &[TimedStep]) -> Option<Run> {
        let (mut console, first) = (self.play.console.clone(), self.play.console.frames());
        let halt = loop {
            if let Err(halt) = console.tick(*buttons.get(console.frames() - first)?, None) {
                break halt;
            }
        };
        let steps = steps.iter().map(|&timed| TimedStep { frame: first + timed.frame, ..timed }).collect();
        (halt == Halt::Cleared).then(|| Run::new(&console, steps))
    }

    /// Whether the phase has only just begun.
    pub fn is_at_start(&self) -> bool {
        self.is_at_start
    }

    /// What is left to clear, as RAM shows it, under the nearest rules that allow the hammer that RAM shows.
    pub fn problem(&self, rules: Rules, costs: CostOverrides, forbidden: Tricks) -> Problem {
        let hammer = if self.ram().has_golden_hammer() { Hammer::Golden } else { Hammer::Plain };
        Problem {
            model: Model::with_hammer(rules, hammer, costs).forbidding(forbidden),
            start: self.play.state.clone(),
        }
    }

    /// Steers through `turns`. They need not clear the phase.
    pub fn trial(&self, model: &Model, turns: &[Turn]) -> Result<Trial, Box<Failure>> {
        let (Self { play, .. }, frames) = self.steered(model, turns)?;
        let [across, down] = play.locator.checked_addresses().map(|address| u16::try_from(address?).ok());
        Ok(Trial { frames, across, down })
    }

    /// The same, for play to go on from there. It comes with the frames of each turn.
    pub fn steered(&self, model: &Model, turns: &[Turn]) -> Result<(Self, Vec<u32>), Box<Failure>> {
        let (mut play, mut frames) = (self.play.clone(), Vec::new());
        for turn in turns {
            let before = play.clone();
            match play.take(model, turn) {
                Ok(()) => frames.push(play.console.clock() - before.console.clock()),
                Err(Halt::Cleared) => break,
                Err(halt) => return Err(Failure::at(&play, report::describe(&before, Some(turn), &play, halt)).into()),
            }
        }
        play.state = turns.last().map_or(play.state, |turn| turn.after.clone());
        Ok((self.going_on(play), frames))
    }

    /// The same on another `console`, which stands where play's first one did.
    pub fn moved_to(mut self, console: Box<dyn Console>) -> Self {
        let inputs = self.inputs();
        self.play.console = LoggedConsole::new(console);
        self.play.console.press_each(&inputs);
        self
    }
}
