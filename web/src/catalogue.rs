//! All that there is to choose from. The build writes it into the page.

use serde::Serialize;
use strum::{EnumMessage, VariantArray};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};
use wreck::job::{HammerUse, LevelBoard};
use wreck::{BuiltIn, Cell, Rules, Trick, Tricks};

use crate::Result;

#[derive(Serialize, Tsify)]
pub struct Catalogue {
    levels: Vec<Choice>,
    rules: Vec<Choice>,
    hammers: Vec<Choice>,
    tricks: Vec<Choice>,
    brushes: Vec<Brush>,
    /// For each row, each cell's left edge, top edge, width and height, as shares of the board's.
    places: Vec<Vec<[f64; 4]>>,
    /// As CSS.
    palette: String,
}

#[derive(Serialize, Tsify)]
pub struct Choice {
    /// As the command line has it.
    word: String,
    label: String,
    help: String,
}

#[derive(Serialize, Tsify)]
pub struct Brush {
    #[tsify(optional)]
    mark: Option<char>,
    name: String,
    svg: String,
}

/// The built-in levels, the settings and the editor's brushes.
#[wasm_bindgen]
pub fn catalogue() -> Result<Ts<Catalogue>> {
    let level =
        |it: &BuiltIn| Choice { word: it.stem.into(), label: it.level().name().into(), help: it.lesson().into() };
    let cells: Vec<_> = Cell::all().collect();
    let rows = cells.chunk_by(|one, next| one.row() == next.row());
    let catalogue = Catalogue {
        levels: BuiltIn::ALL.iter().map(level).collect(),
        rules: choices::<Rules>(),
        hammers: choices::<HammerUse>(),
        tricks: choices::<Trick>(),
        brushes: LevelBoard::brushes()
            .into_iter()
            .map(|it| Brush { mark: it.mark, name: it.name, svg: it.svg })
            .collect(),
        places: rows.map(|row| row.iter().copied().map(LevelBoard::place_of).collect()).collect(),
        palette: LevelBoard::palette(),
    };
    Ok(catalogue.into_ts()?)
}

fn choices<T: Copy + EnumMessage + VariantArray + Into<&'static str>>() -> Vec<Choice> {
    let choice = |&it: &T| {
        let (word, help): (&str, _) = (it.into(), it.get_documentation().unwrap_or_default());
        Choice { word: word.into(), label: word.into(), help: help.replace('`', "") }
    };
    T::VARIANTS.iter().map(choice).collect()
}

/// The one that a link or a control names.
pub fn chosen<T: Copy + VariantArray + Into<&'static str>>(kind: &str, word: &str) -> Result<T> {
    let found = T::VARIANTS.iter().copied().find(|&it| it.into().eq_ignore_ascii_case(word.trim()));
    let words = || T::VARIANTS.iter().map(|&it| it.into()).collect::<Vec<_>>().join(", ");
    found.ok_or_else(|| JsError::new(&format!("unknown {kind} `{word:.40}`; there are {}", words())))
}

pub fn tricks(words: &[String]) -> Result<Tricks> {
    words.iter().map(|word| chosen::<Trick>("trick", word)).collect()
}
