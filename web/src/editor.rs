//! Opening and changing a level. The page keeps a level as the text of its file.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;
use wreck::job::{Job, LevelBoard, LevelFile};
use wreck::{Cell, Level, Tile};

use crate::Result;
use crate::catalogue::chosen;
use crate::files::NamedFile;

/// A level as the editor shows it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Sketch {
    text: String,
    file_name: String,
    name: String,
    rules: String,
    hammer: String,
    has_prize: bool,
    /// One for each cell, row by row.
    marks: String,
    svg: String,
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Edit {
    /// With no mark it is the prize bomb.
    Paint {
        row: u8,
        column: u8,
        #[tsify(optional)]
        mark: Option<char>,
    },
    Name {
        name: String,
    },
    Rules {
        word: String,
    },
    Hammer {
        word: String,
    },
}

impl Sketch {
    pub fn new(level: &Level) -> Self {
        Self {
            text: level.to_string(),
            file_name: format!("{}.ron", file_of(level.clone()).stem()),
            name: level.name().into(),
            rules: level.rules().to_string(),
            hammer: level.hammer().to_string(),
            has_prize: level.prize().is_some(),
            marks: Cell::all().map(|cell| level.mark(cell)).collect(),
            svg: LevelBoard::new(level, None).svg,
        }
    }
}

/// Its files are called after its name.
pub fn file_of(level: Level) -> LevelFile {
    LevelFile::named(&level.name().to_lowercase().replace(' ', "-"), level)
}

/// Reads a level file, or a savestate's phase.
#[wasm_bindgen(js_name = openLevel)]
pub fn open_level(file: Ts<NamedFile>) -> Result<Ts<Sketch>> {
    let file = file.to_rust()?;
    let read = Job::default().with_files([file.entry()]).read_level(file.path(), None)?;
    Ok(Sketch::new(&read.level).into_ts()?)
}

/// The built-in level of this name.
#[wasm_bindgen(js_name = builtInLevel)]
pub fn built_in_level(name: &str) -> Result<Ts<Sketch>> {
    Ok(Sketch::new(&Job::default().with_files([]).read_level(name.as_ref(), None)?.level).into_ts()?)
}

/// The level of this `text` after one change.
#[wasm_bindgen]
pub fn edit(text: &str, edit: Ts<Edit>) -> Result<Ts<Sketch>> {
    let level: Level = text.parse()?;
    let level = match edit.to_rust()? {
        Edit::Paint { row, column, mark: Some(mark) } => level.with_mark(Cell::new(row, column), mark)?,
        Edit::Paint { row, column, mark: None } => {
            let cell = Cell::new(row, column);
            level.with_mark(cell, Tile::Bomb.mark())?.with_prize(cell)?
        }
        Edit::Name { name } => level.with_name(&name),
        Edit::Rules { word } => level.with_rules(chosen("rules", &word)?),
        Edit::Hammer { word } => level.with_hammer(chosen("hammer", &word)?),
    };
    Ok(Sketch::new(&level).into_ts()?)
}
