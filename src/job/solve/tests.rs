//! A search core that goes wrong costs time, and changes no answer.

use std::sync::{Arc, Mutex};

use super::*;
use crate::console::{Console, Core, RAM_BYTES};
use crate::game::practice::PracticeOptions;
use crate::job::{Event, RomFile};
use crate::level::Rules;
use crate::level::random::from_bottom_rows;
use crate::movie::{Buttons, Switch};

/// A core that runs one frame twice.
#[derive(Clone)]
struct Stutter {
    core: Box<dyn Console>,
    frames_to_go: i32,
}

impl Console for Stutter {
    fn run_frame(&mut self, buttons: Buttons) {
        self.frames_to_go -= 1;
        (0..=u8::from(self.frames_to_go == 0)).for_each(|_| self.core.run_frame(buttons));
    }

    fn switch(&mut self, switch: Switch) {
        self.core.switch(switch);
    }

    fn ram(&self) -> &[u8; RAM_BYTES] {
        self.core.ram()
    }

    fn snapshot(&self) -> Box<dyn Console> {
        Box::new(self.clone())
    }
}

fn stutter<const FRAME: i32>(core: Box<dyn Console>) -> Box<dyn Console> {
    Box::new(Stutter { core, frames_to_go: FRAME })
}

fn level() -> LevelFile {
    LevelFile::named("yard", from_bottom_rows(Rules::Full, &["1_M__2______"]))
}

/// The movies of `level`, and the warnings.
fn solved(settings: SolveSettings, sabotage: fn(Box<dyn Console>) -> Box<dyn Console>) -> (Movies, Vec<String>) {
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&warnings);
    let job = Job::default().with_observer(move |event| {
        if let Event::Warning(text) = event {
            heard.lock().unwrap().push(text.to_owned());
        }
    });
    let mut solver = job.solver(SolveSettings { fceux: FceuxUse::Never, ..settings }).unwrap();
    solver.emulators.cores.sabotage = sabotage;
    let result = solver.solve(Some(level())).unwrap();
    assert!(result.is_success());
    (result.movies.unwrap(), warnings.lock().unwrap().clone())
}

fn on_rom(image: &[u8]) -> SolveSettings {
    let rom = RomFile { rom: Rom::parse(image).unwrap(), path: "yard.nes".into() };
    SolveSettings { rom: Some(rom), ..SolveSettings::default() }
}

#[test]
fn a_broken_core_is_caught_at_its_first_wrong_frame_and_the_movie_is_the_reference_cores() {
    let (sound, warnings) = solved(SolveSettings { core: Core::Reference, ..SolveSettings::default() }, stutter::<1>);
    assert_eq!((sound.core, warnings.len()), (Core::Reference, 0));
    let (fast, warnings) = solved(SolveSettings::default(), |core| core);
    assert_eq!((fast.core, warnings.len(), &fast.best.fm2.contents), (Core::Search, 0, &sound.best.fm2.contents));

    // In play, and on a user's ROM before the level is read from RAM.
    let cases =
        [(SolveSettings::default(), stutter::<100> as fn(_) -> _, 100), (on_rom(sound.rom.image()), stutter::<9>, 9)];
    for (settings, sabotage, frame) in cases {
        let (movies, warnings) = solved(settings, sabotage);
        assert!(matches!(&warnings[..], [only] if only.contains(&format!("in frame {frame}: $"))), "{warnings:?}");
        assert_eq!((movies.core, &movies.best.fm2.contents), (Core::Reference, &sound.best.fm2.contents));
    }
}

#[test]
fn an_unstable_opcode_is_named_and_the_reference_core_takes_over() {
    const RESET_VECTOR: usize = 16 + 0x7FFC;
    let mut image = Rom::practice(&level().level, PracticeOptions::default()).image().to_vec();
    let start = [image[RESET_VECTOR], image[RESET_VECTOR + 1]];
    image[16 + 0x7FF0..][..5].copy_from_slice(&[0x8B, 0, 0x4C, start[0], start[1]]);
    image[RESET_VECTOR..][..2].copy_from_slice(&[0xF0, 0xFF]);
    let (movies, warnings) = solved(on_rom(&image), |core| core);
    assert!(matches!(&warnings[..], [only] if only.contains("the unstable opcode $8B at $FFF0")), "{warnings:?}");
    assert!(movies.core == Core::Reference && movies.best.frames().is_some());
}
