//! Tiles, the grid, and the level file format.

mod bare;
mod built_in;
mod cell;
mod layout;
mod pixel;
#[cfg(test)]
pub mod random;
mod ron_file;
mod settings;
mod shifts;
#[cfg(test)]
mod tests;
mod tile;
mod tricks;

use std::str::FromStr;

pub use built_in::BuiltIn;
pub use cell::{BOTTOM_ROW, CELLS, COLUMNS, Cell, Cells, ROWS, SIDE_COLUMNS};
pub use pixel::{COLUMN_WIDTH, Pixel, ROW_HEIGHT};
pub use settings::{CostOverrides, Costs, Hammer, MAX_COST, Rules};
pub use tile::{Enemy, Grid, PLAYER_MARK, Tile};
pub use tricks::{Trick, Tricks};

use crate::host::paste;
use crate::host::text::{self, Fault};

/// A layout of tiles, with a name, a rule set, a hammer and frame costs.
///
/// It parses from a level file's text, and displays as one.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", ron_file::write(self))]
pub struct Level {
    pub(crate) name: String,
    rules: Rules,
    hammer: Hammer,
    prize: Option<Cell>,
    pub(crate) costs: CostOverrides,
    forbidden: Tricks,
    grid: Grid,
    start: Cell,
    enemies: Vec<(Cell, Enemy)>,
}

impl Level {
    /// Reads RON or a bare grid. `default_name` is used if the text gives none.
    pub(crate) fn parse(text: &str, default_name: &str) -> Result<Self, Fault> {
        let text = text::normalise(text);
        if text.contains('\0') {
            return Err(Fault::new("this is a binary file, not a level").hint("a ROM is given with --rom"));
        }
        // RON as it stands comes first, since a name or a comment in it may hold what looks like a fence.
        ron_file::parse(&text, default_name).or_else(|_| {
            let text = paste::unfenced(&text)?;
            match ron_file::without_title(&text) {
                Some(ron) => ron_file::parse(&ron, default_name),
                None => bare::parse(&text, default_name),
            }
        })
    }

    /// The level's name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same level under another name.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The rules that it is played by.
    #[must_use]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same level under other rules. [`Rules::Game`] keeps its hammer; the others bring their own.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, hammer: if rules.takes_either_hammer() { self.hammer } else { rules.hammer() }, ..self }
    }

    /// The hammer that the player starts with.
    #[must_use]
    pub fn hammer(&self) -> Hammer {
        self.hammer
    }

    /// The same level with another hammer. The golden one turns `Classic` and `Full` into `Golden`, and the plain one
    /// turns `Golden` into `Full`.
    #[must_use]
    pub fn with_hammer(self, hammer: Hammer) -> Self {
        Self { rules: self.rules.with_hammer(hammer), hammer, ..self }
    }

    /// The same level with whichever of these are given, the rules first.
    pub(crate) fn overridden(self, rules: Option<Rules>, hammer: Option<Hammer>) -> Self {
        hammer.into_iter().fold(rules.into_iter().fold(self, Self::with_rules), Self::with_hammer)
    }

    /// The tricks that its routes must do without.
    #[must_use]
    pub fn forbidden(&self) -> Tricks {
        self.forbidden
    }

    /// The same level, whose routes must do without these tricks too. That is the player's choice, and no part of its file.
    #[must_use]
    pub fn forbidding(self, tricks: Tricks) -> Self {
        Self { forbidden: self.forbidden | tricks, ..self }
    }

    /// Its rules, hammer and forbidden tricks, for a sentence.
    #[must_use]
    pub fn rules_in_words(&self) -> String {
        self.forbidden.qualify(self.rules.in_words(self.hammer))
    }

    /// The bomb that hides the golden hammer. The tile model takes it for any other bomb.
    #[must_use]
    pub fn prize(&self) -> Option<Cell> {
        self.prize
    }

    /// The same level with the golden hammer hidden in the bomb on `cell`.
    ///
    /// # Errors
    ///
    /// If there is no bomb on it.
    pub fn with_prize(self, cell: Cell) -> Result<Self, Fault> {
        match self.grid()[cell] {
            Tile::Bomb => Ok(Self { prize: Some(cell), ..self }),
            tile => Err(Fault::new(format!("the prize must be in a bomb, not in the {tile} at {cell}"))),
        }
    }

    /// The tiles.
    #[must_use]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where the player starts.
    #[must_use]
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where each enemy starts.
    #[must_use]
    pub fn enemies(&self) -> &[(Cell, Enemy)] {
        &self.enemies
    }

    /// Whether the tiles and the start are the same, whatever the enemies.
    pub(crate) fn has_tiles_of(&self, other: &Self) -> bool {
        (self.grid(), self.start()) == (other.grid(), other.start())
    }
}

impl FromStr for Level {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        Self::parse(text, "level")
    }
}
