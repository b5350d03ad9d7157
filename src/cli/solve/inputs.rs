//! From the paths on the command line to levels.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Args;
use crate::cli::arguments::{NamedLevel, load_level};
use crate::files;

/// One level to solve, or why it cannot be read.
pub struct Input {
    /// Where it came from.
    pub file: String,
    /// None stands for the phase that `--phase` or `--from` leads to.
    pub level: anyhow::Result<Option<NamedLevel>>,
}

/// Reads every level before any work starts, so that no output can overwrite a later input.
pub fn load(args: &Args) -> Vec<Input> {
    let input = |path: &Path, level| Input { file: path.to_string_lossy().into(), level };
    if args.levels.is_empty() {
        return args.play.rom.iter().chain(&args.play.from).take(1).map(|path| input(path, Ok(None))).collect();
    }
    let mut inputs = Vec::new();
    for path in &args.levels {
        match if path.is_dir() { level_files(path) } else { Ok(vec![path.clone()]) } {
            Ok(found) => {
                inputs.extend(found.iter().map(|file| input(file, load_level(file, args.rules.rules).map(Some))));
            }
            Err(error) => inputs.push(input(path, Err(error))),
        }
    }
    make_stems_unique(inputs.iter_mut().filter_map(|input| input.level.as_mut().ok()?.as_mut()));
    inputs
}

/// The `.ron` files of a folder, or its `.txt` files if it has none, by name.
fn level_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut found: Vec<PathBuf> = entries.with_context(|| format!("{}: cannot list it", files::shown(folder)))?;
    // Hidden files include the `._name.ron` that macOS leaves beside each copy.
    found.retain(|path| !path.is_dir() && !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.'));
    let wanted = if found.iter().any(|path| files::extension(path) == "ron") { "ron" } else { "txt" };
    found.retain(|path| files::extension(path) == wanted);
    ensure!(!found.is_empty(), "{}: the folder has no .ron or .txt level", files::shown(folder));
    found.sort();
    Ok(found)
}

/// Levels of one name in different folders must not write the same files, on a disk that ignores case either.
fn make_stems_unique<'a>(levels: impl Iterator<Item = &'a mut NamedLevel>) {
    let mut taken = HashSet::new();
    for named in levels {
        let wanted = named.stem.clone();
        let mut copy = 1;
        while !taken.insert(named.stem.to_lowercase()) {
            copy += 1;
            named.stem = format!("{wanted}-{copy}");
        }
    }
}
