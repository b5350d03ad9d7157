//! FCEUX as a second witness: it plays a movie with no display, and its RAM is judged as the emulator's here is.

use std::env;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::console::{Console, RAM_BYTES};
use crate::game::ram::Ram;
use crate::game::rom::Rom;
use crate::host::files::shown;
use crate::host::text::Fault;
use crate::movie::{Buttons, Frame, InitialRam, Movie};
use crate::replay::{Clock, RUN_ON_FRAMES, Replay};

/// The environment variable that gives the program's path.
const PATH_VARIABLE: &str = "WRECK_FCEUX";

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

/// RAM after each frame, in a folder that is removed with it.
struct Trace {
    frames: BufReader<File>,
    _folder: TempDir,
}

impl Iterator for Trace {
    type Item = [u8; RAM_BYTES];

    fn next(&mut self) -> Option<Self::Item> {
        let mut ram = [0; RAM_BYTES];
        self.frames.read_exact(&mut ram).ok().map(|()| ram)
    }
}

impl Fceux {
    /// Looks where the environment says, else on the search path, else where Debian puts games.
    pub fn find() -> Option<Self> {
        if let Some(program) = env::var_os(PATH_VARIABLE).filter(|program| !program.is_empty()) {
            return Some(Self { program: std::path::absolute(program).ok()? });
        }
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&path).chain(["/usr/games".into()]).filter(|folder| folder.is_absolute());
        let mut programs = folders.map(|folder| folder.join("fceux").with_extension(env::consts::EXE_EXTENSION));
        programs.find(|program| program.is_file()).map(|program| Self { program })
    }

    /// Measures the power-on offset: frame `i` here is line `i + offset` of a movie in FCEUX.
    ///
    /// Both emulators idle from power-on. The game's counters tick, so RAM agrees best at the true offset.
    /// FCEUX takes its settings, such as the PPU, from the header of `movie` if there is one.
    pub fn offset(&self, rom: &Rom, movie: Option<&Movie>) -> Result<i8, FceuxError> {
        let usual = Movie { initial_ram: InitialRam::Pattern, ..Movie::default() };
        let frames = vec![Frame::default(); MEASURED_FRAMES];
        let idle = Movie { frames, ..rom.adopt(movie.unwrap_or(&usual), "game") };
        let theirs: Vec<_> = self.trace(rom, &idle.to_fm2(), MEASURED_FRAMES)?.collect();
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
        let mut trace = self.trace(rom, fm2, frames.len() + RUN_ON_FRAMES)?;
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

    fn trace(&self, rom: &Rom, fm2: &[u8], wanted: usize) -> Result<Trace, FceuxError> {
        let unusable = |cause| FceuxError::Unusable { program: self.program.clone(), cause };
        let folder = tempfile::tempdir().map_err(unusable)?;
        let child = self.start(folder.path(), rom, fm2, wanted).map_err(unusable)?;
        let patience = START_PATIENCE + FRAME_PATIENCE * u32::try_from(wanted).unwrap_or(u32::MAX);
        wait_at_most(child, patience).map_err(unusable)?;
        let file = File::open(folder.path().join("ram.bin")).map_err(unusable)?;
        let played = file.metadata().map_err(unusable)?.len() / RAM_BYTES as u64;
        if played < wanted as u64 {
            return Err(FceuxError::CutShort { played, wanted });
        }
        Ok(Trace { frames: BufReader::new(file), _folder: folder })
    }

    /// Starts it in a folder of its own, which is also its home, so that the user's settings and saves stay untouched.
    fn start(&self, folder: &Path, rom: &Rom, fm2: &[u8], frames: usize) -> io::Result<Child> {
        fs::write(folder.join("game.nes"), rom.image())?;
        fs::write(folder.join("run.fm2"), fm2)?;
        fs::write(folder.join("watch.lua"), watching_script(frames))?;
        fs::write(folder.join("ram.bin"), [])?;
        Command::new(&self.program)
            .current_dir(folder)
            .envs(["HOME", "FCEUX_HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, folder)))
            .envs([("QT_QPA_PLATFORM", "offscreen"), ("SDL_AUDIODRIVER", "dummy"), ("SDL_VIDEODRIVER", "dummy")])
            // With its default video driver it crashes where there is no display.
            .args(["--no-config", "1", "--sound", "0", "--videoDriver", "1", "--playmov", "run.fm2", "--loadlua"])
            .args([folder.join("watch.lua"), folder.join("game.nes")])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
    }
}

/// Lua that appends RAM to a file after each frame, then quits.
fn watching_script(frames: usize) -> String {
    format!(
        r#"local file, left = io.open("ram.bin", "wb"), {frames}
emu.speedmode("maximum")
emu.registerafter(function()
  if left == 0 then return end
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

/// Its exit status says nothing: only the frames that it wrote count.
fn wait_at_most(mut child: Child, patience: Duration) -> io::Result<()> {
    let began = Instant::now();
    while child.try_wait()?.is_none() {
        if began.elapsed() > patience {
            child.kill()?;
        }
        thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}
