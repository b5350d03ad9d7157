//! FCEUX's timing against FCEUX itself.

use std::fmt::Write;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;

use fastrand::Rng;

use super::coverage::{Case, saw};
use super::programs::{chaotic, image_of, random_frames, structured};
use crate::console::{Console, RAM_BYTES, SearchCore, Timing, Unmodelled};
use crate::movie::{Frame, InitialRam, Movie, Switch};
use crate::optional::can_test;

const SCRIPT: &str = r#"local file = io.open("out.bin", "wb")
emu.speedmode("maximum")
emu.registerafter(function()
  if left > 0 then file:write(memory.readbyterange(0, 2048)) end
  left = left - 1
  if left == 0 then file:close() emu.exit() end
end)
while true do emu.frameadvance() end"#;

/// Begins a movie, as "record from now" does.
const RECORDING_SCRIPT: &str = r#"emu.speedmode("maximum")
while emu.framecount() < left do emu.frameadvance() end
movie.stop()
movie.record("out.bin", 1)
emu.frameadvance()
movie.stop()
emu.exit()
while true do emu.frameadvance() end"#;

pub struct RealFceux(PathBuf);

impl RealFceux {
    pub fn find() -> Option<Self> {
        let names = std::env::var_os("WRECK_FCEUX").into_iter().chain(["fceux".into(), "/usr/games/fceux".into()]);
        let program = names.into_iter().find_map(|name| which::which(name).ok());
        can_test(program.is_some(), "FCEUX", "WRECK_REQUIRE_FCEUX");
        program.map(Self)
    }

    /// Compares all of RAM after each frame before a refusal, and gives their number.
    pub fn assert_agreement(&self, image: &[u8], initial_ram: InitialRam, frames: &[Frame], name: &str) -> usize {
        let core = SearchCore::with_timing(image, initial_ram, Timing::Fceux).unwrap();
        self.assert_agreement_from(core, image, &power_on(initial_ram), frames, name)
    }

    /// `start` is the line of a movie's header that brings FCEUX to where `core` is.
    fn assert_agreement_from(
        &self,
        mut core: SearchCore,
        image: &[u8],
        start: &str,
        frames: &[Frame],
        name: &str,
    ) -> usize {
        let play = |&frame| {
            core.play(frame);
            core.refusal().is_none().then(|| *core.ram())
        };
        let ours: Vec<_> = frames.iter().map_while(play).collect();
        if !ours.is_empty() {
            let theirs = self.output(SCRIPT, image, start, &frames[..ours.len()]);
            let theirs = theirs.as_chunks::<RAM_BYTES>().0;
            assert_eq!(ours.iter().zip(theirs).take_while(|(our, their)| our == their).count(), ours.len(), "{name}");
        }
        ours.len()
    }

    fn output(&self, script: &str, image: &[u8], start: &str, frames: &[Frame]) -> Vec<u8> {
        let mut fm2 = format!("version 3\nport0 1\nport1 0\nport2 0\nNewPPU 0\n{start}\n");
        for frame in frames {
            let command = frame.switch.map_or(0, |switch| 1 + u8::from(switch == Switch::Power));
            writeln!(fm2, "|{command}|{:?}|||", frame.buttons).unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("game.nes"), image).unwrap();
        fs::write(path("run.fm2"), fm2).unwrap();
        fs::write(path("watch.lua"), format!("local left = {}\n{script}", frames.len())).unwrap();
        let homes = ["HOME", "FCEUX_HOME", "FCEUX_CONFIG_DIR", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"];
        Command::new(&self.0)
            .current_dir(&folder)
            .envs(homes.map(|name| (name, folder.path())))
            .envs([("QT_QPA_PLATFORM", "offscreen"), ("SDL_AUDIODRIVER", "dummy"), ("SDL_VIDEODRIVER", "dummy")])
            .args(["--no-config", "1", "--sound", "0", "--videoDriver", "1", "--playmov", "run.fm2", "--loadlua"])
            .args([path("watch.lua"), path("game.nes")])
            .output()
            .unwrap();
        fs::read(path("out.bin")).unwrap()
    }

    /// Gives the frames that were compared.
    fn run_random_programs(&self, generate: fn(&mut Rng) -> Vec<u8>, seeds: Range<u64>) -> usize {
        let run = |seed| {
            let random = &mut Rng::with_seed(seed);
            let image = generate(random);
            let initial_ram = random.choice([InitialRam::Zeros, InitialRam::Ones, InitialRam::Pattern]).unwrap();
            self.assert_agreement(&image, initial_ram, &random_frames(random, 40, 16), &format!("seed {seed}"))
        };
        seeds.map(run).sum()
    }

    /// As above, from a savestate that FCEUX makes after a few frames. Boards with video RAM and jams are left out.
    fn resume_random_programs(&self, seeds: Range<u64>) -> usize {
        let run = |seed| {
            let random = &mut Rng::with_seed(seed);
            let (image, frames) = (structured(random), random_frames(random, 30, 64));
            let (before, after) = frames.split_at(random.usize(1..12));
            (image[5] == 1 && image[6] & 0x08 == 0).then_some(())?;
            let recording = self.output(RECORDING_SCRIPT, &image, &power_on(InitialRam::Pattern), before);
            let line = str::from_utf8(&recording).unwrap().lines().find(|line| line.starts_with("savestate")).unwrap();
            let movie = Movie::parse(&recording).inspect_err(|fault| assert!(fault.to_string().contains("jammed")));
            let core = SearchCore::from_savestate(&image, movie.ok()?.saved().unwrap()).unwrap();
            Some(self.assert_agreement_from(core, &image, line, after, &format!("seed {seed}")))
        };
        seeds.filter_map(run).sum()
    }
}

fn power_on(initial_ram: InitialRam) -> String {
    let option = [InitialRam::Pattern, InitialRam::Ones].iter().take_while(|&&ram| ram != initial_ram).count();
    format!("RAMInitOption {option}")
}

#[test]
fn random_programs_go_on_from_a_savestate_as_in_fceux() {
    let Some(fceux) = RealFceux::find() else { return };
    assert!(fceux.resume_random_programs(0..20) > 100);
}

#[test]
fn random_programs_agree_with_fceux() {
    let Some(fceux) = RealFceux::find() else { return };
    assert!(fceux.run_random_programs(structured, 0..30) > 400);
    for case in [Case::SteadyStatus, Case::FrameRunAgain] {
        assert!(saw(case), "no program reached {case:?}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn many_more_programs_agree_with_fceux() {
    let Some(fceux) = RealFceux::find() else { return };
    fceux.run_random_programs(structured, 1000..2000);
    fceux.run_random_programs(chaotic, 1000..2000);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_programs_go_on_from_a_savestate() {
    let Some(fceux) = RealFceux::find() else { return };
    assert!(fceux.resume_random_programs(1000..1400) > 2000);
}

#[test]
fn what_fceux_runs_in_a_way_of_its_own_is_refused_by_name() {
    for (program, feature, name) in [
        ([0xBB, 0, 0], Unmodelled::OpcodeInFceux(0xBB), "$BB"),
        ([0x02, 0, 0], Unmodelled::OpcodeInFceux(0x02), "$02"),
        ([0x4C, 0, 0x50], Unmodelled::CodeOutsideMemory(0x5000), "$5000"),
    ] {
        let mut core = SearchCore::with_timing(&image_of(&program), InitialRam::Zeros, Timing::Fceux).unwrap();
        core.play(Frame::default());
        assert_eq!(core.refusal(), Some(feature));
        assert!(feature.to_string().contains(name));
    }
}
