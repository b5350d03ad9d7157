//! FCEUX itself: it plays a movie with no display, and its RAM is judged as the emulator's here is.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::playback::{COMPARED_FRAMES, idle_ram, offset_between};
use super::result::{Clock, RUN_ON_FRAMES, Replay};
use crate::console::{RAM_BYTES, Timing};
use crate::game::Ram;
use crate::game::rom::Rom;
use crate::host::files::shown;
use crate::host::program::{self, RunFolder};
use crate::host::text::Fault;
use crate::movie::{Frame, InitialRam, Movie};

/// The environment variable that gives the program's path.
const PATH_VARIABLE: &str = "WRECK_FCEUX";
/// On Windows the first is the Qt build, which comes first as the one that runs elsewhere.
const NAMES: [&str; 3] = ["qfceux", "fceux", "fceux64"];
/// Where it is put by Debian, by Homebrew, on macOS, and on Windows, where it has no installer.
const PLACES: [&str; 10] = [
    "/usr/games",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/Applications/fceux.app/Contents/MacOS",
    "$HOME/Applications/fceux.app/Contents/MacOS",
    "$ProgramFiles/FCEUX",
    "$ProgramFiles/FCEUX/bin",
    "$ProgramFiles(x86)/FCEUX",
    "$LOCALAPPDATA/Programs/FCEUX",
    "$USERPROFILE/scoop/apps/fceux/current",
];
/// Each of these may tell it where to keep its settings and saves.
const HOMES: [&str; 5] = ["HOME", "FCEUX_HOME", "FCEUX_CONFIG_DIR", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"];
/// Qt takes the first platform that it has, and a packaged build may have only its system's.
const NO_DISPLAY: [(&str, &str); 3] =
    [("QT_QPA_PLATFORM", "offscreen;cocoa;windows"), ("SDL_AUDIODRIVER", "dummy"), ("SDL_VIDEODRIVER", "dummy")];

/// Patience for its start, and for each frame: some forty times what they take.
const START_PATIENCE: Duration = Duration::from_secs(30);
const FRAME_PATIENCE: Duration = Duration::from_millis(20);

pub struct Fceux {
    program: PathBuf,
}

/// Why FCEUX gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its message")]
pub enum FceuxError {
    #[error("FCEUX is not installed\nhint: install it, or set {PATH_VARIABLE} to its path")]
    NotInstalled,
    #[error("cannot run FCEUX at {}: {cause}", shown(.program))]
    Unusable { program: PathBuf, cause: io::Error },
    #[error("FCEUX stopped after {played} of {wanted} frames")]
    CutShort { played: u64, wanted: usize },

    #[error("{0}")]
    Movie(#[from] Fault),
}

impl Fceux {
    /// Looks where the environment says, else on the search path, else in the usual places.
    pub fn find() -> Option<Self> {
        program::find(PATH_VARIABLE, &NAMES, &PLACES).map(|program| Self { program })
    }

    /// Measures the power-on offset: frame `i` here is line `i + offset` of a movie in FCEUX.
    ///
    /// FCEUX takes its settings, such as the PPU, from the header of `movie` if there is one. None if the start-up looks
    /// the same at several offsets.
    pub fn offset(&self, rom: &Rom, movie: Option<&Movie>) -> Result<Option<i8>, FceuxError> {
        let usual = Movie { initial_ram: InitialRam::Pattern, ..Movie::default() };
        let idle =
            Movie { frames: vec![Frame::default(); COMPARED_FRAMES], ..rom.adopt(movie.unwrap_or(&usual), "game") };
        let theirs: Vec<_> = self.trace(rom.image(), &idle.to_fm2(), COMPARED_FRAMES)?.collect();
        let ours = idle_ram(rom.start(idle.initial_ram, Timing::Hardware).console)
            .or_else(|| idle_ram(rom.power_on(idle.initial_ram)));
        Ok(ours.and_then(|ours| offset_between(&ours, &theirs)))
    }

    /// Plays an FM2 file.
    pub fn replay(&self, rom: &Rom, fm2: &[u8]) -> Result<Replay, FceuxError> {
        let movie = Movie::parse(fm2)?;
        let mut trace = self.trace(rom.image(), fm2, movie.frames.len() + RUN_ON_FRAMES)?;
        let mut observer = rom.observer(movie.initial_state());
        let mut clock = Clock::new(&observer);
        let mut tick = |clock: &mut Clock, frame| {
            if let Some(bytes) = &trace.next() {
                observer.observe(Ram { bytes, profile: &rom.profile }, frame);
                clock.tick(&observer);
            }
        };
        for frame in movie.frames {
            tick(&mut clock, frame);
        }
        Ok(Replay::conclude(clock, |clock| tick(clock, Frame::default())))
    }

    /// RAM after each of the first `wanted` frames of an FM2 file, played on any iNES image. After the file's end
    /// nothing is pressed.
    ///
    /// FCEUX runs in a folder of its own, which is also its home, so that the user's settings and saves stay untouched.
    pub fn trace(
        &self,
        image: &[u8],
        fm2: &[u8],
        wanted: usize,
    ) -> Result<impl Iterator<Item = [u8; RAM_BYTES]> + use<>, FceuxError> {
        let unusable = |cause| FceuxError::Unusable { program: self.program.clone(), cause };
        let script = watching_script(wanted);
        let files = [("game.nes", image), ("run.fm2", fm2), ("watch.lua", script.as_bytes()), ("ram.bin", &[])];
        let folder = RunFolder::with_files(&files).map_err(unusable)?;
        let (arguments, homes) = (self.arguments(folder.path()), HOMES.map(|name| (name, folder.path().into())));
        let environment = homes.into_iter().chain(NO_DISPLAY.map(|(name, value)| (name, value.into())));
        let patience = START_PATIENCE + FRAME_PATIENCE * u32::try_from(wanted).unwrap_or(u32::MAX);
        let mut written = folder.run(&self.program, arguments, environment, patience, "ram.bin").map_err(unusable)?;
        let played = written.length / RAM_BYTES as u64;
        if played < wanted as u64 {
            return Err(FceuxError::CutShort { played, wanted });
        }
        let mut ram = [0; RAM_BYTES];
        Ok(std::iter::from_fn(move || written.read_exact(&mut ram).ok().map(|()| ram)))
    }

    fn arguments(&self, folder: &Path) -> Vec<PathBuf> {
        let name = self.program.file_name().unwrap_or_default();
        let flags = if ["fceux.exe", "fceux64.exe"].iter().any(|native| name.eq_ignore_ascii_case(native)) {
            // It puts its own folder before the path of its settings. That leads nowhere, so it saves none.
            "-cfg ./fceux.cfg -readonly 1 -playmovie ./run.fm2 -lua ./watch.lua ./game.nes"
        } else {
            // With its default video driver it crashes where there is no display.
            "--no-config 1 --sound 0 --videoDriver 1 --playmov ./run.fm2 --loadlua ./watch.lua ./game.nes"
        };
        flags
            .split(' ')
            .map(|word| word.strip_prefix("./").map_or_else(|| word.into(), |file| folder.join(file)))
            .collect()
    }
}

/// Lua that appends RAM to a file after each frame, then quits.
fn watching_script(frames: usize) -> String {
    format!(
        r#"local file, left = io.open("ram.bin", "wb"), {frames}
emu.speedmode("maximum")
emu.registerafter(function()
  if left == 0 then return emu.exit() end
  file:write(memory.readbyterange(0, {RAM_BYTES}))
  left = left - 1
  if left == 0 then
    file:close()
    emu.exit()
  end
end)
while true do emu.frameadvance() end
"#
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_native_windows_build_gets_its_flags() {
        for (names, flags) in [
            (["fceux.exe", "FCEUX64.EXE"], ["-playmovie", "-lua"]),
            (["qfceux.exe", "fceux"], ["--playmov", "--loadlua"]),
        ] {
            let file = |name| Path::new("a folder").join(name);
            let ending = [flags[0].into(), file("run.fm2"), flags[1].into(), file("watch.lua"), file("game.nes")];
            for name in names {
                assert!(Fceux { program: file(name) }.arguments(Path::new("a folder")).ends_with(&ending), "{name}");
            }
        }
    }
}
