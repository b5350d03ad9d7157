//! FCEUX as a second witness: it plays a movie with no display, and its RAM is judged as the emulator's here is.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::console::{Console, RAM_BYTES};
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::host::files::shown;
use crate::host::program::{self, RunFolder};
use crate::host::text::Fault;
use crate::movie::{Buttons, Frame, InitialRam, Movie};
use crate::replay::{Clock, RUN_ON_FRAMES, Replay};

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

/// The frames from power-on that are compared to measure the offset, and the offsets considered.
const MEASURED_FRAMES: usize = 120;
const WIDEST_OFFSET: i8 = 4;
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
    #[error("the start-up looks the same at several offsets, so FCEUX cannot tell which is right")]
    NoClearOffset,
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
    /// Both emulators idle from power-on. The game's counters tick, so RAM agrees best at the true offset.
    /// FCEUX takes its settings, such as the PPU, from the header of `movie` if there is one.
    pub fn offset(&self, rom: &Rom, movie: Option<&Movie>) -> Result<i8, FceuxError> {
        let usual = Movie { initial_ram: InitialRam::Pattern, ..Movie::default() };
        let frames = vec![Frame::default(); MEASURED_FRAMES];
        let idle = Movie { frames, ..rom.adopt(movie.unwrap_or(&usual), "game") };
        let theirs: Vec<_> = self.trace(rom.image(), &idle.to_fm2(), MEASURED_FRAMES)?.collect();
        let mut emulator = rom.power_on(idle.initial_ram);
        let ours: Vec<_> = (0..MEASURED_FRAMES)
            .map(|_| {
                emulator.run_frame(Buttons::NONE);
                *emulator.ram()
            })
            .collect();
        let margin = usize::from(WIDEST_OFFSET.unsigned_abs());
        let differing_bytes = |offset: i8| -> usize {
            let pairs = (margin..MEASURED_FRAMES - margin)
                .flat_map(|frame| ours[frame].iter().zip(&theirs[frame.saturating_add_signed(offset.into())]));
            pairs.filter(|(our, their)| our != their).count()
        };
        let mut ranked: Vec<_> =
            (-WIDEST_OFFSET..=WIDEST_OFFSET).map(|offset| (differing_bytes(offset), offset)).collect();
        ranked.sort_unstable();
        if ranked[0].0 < ranked[1].0 { Ok(ranked[0].1) } else { Err(FceuxError::NoClearOffset) }
    }

    /// Plays an FM2 file.
    pub fn replay(&self, rom: &Rom, fm2: &[u8]) -> Result<Replay, FceuxError> {
        let frames = Movie::parse(fm2)?.frames;
        let mut trace = self.trace(rom.image(), fm2, frames.len() + RUN_ON_FRAMES)?;
        let mut clock = Clock::default();
        for (frame, ram) in frames.into_iter().zip(&mut trace) {
            clock.tick(Ram(&ram), frame);
        }
        Ok(Replay::conclude(clock, |clock| {
            if let Some(ram) = trace.next() {
                clock.tick(Ram(&ram), Frame::default());
            }
        }))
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
