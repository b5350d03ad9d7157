//! A scripted player who knows only a lesson's words and what the screen shows. Each change of his buttons comes late,
//! and he holds the old ones until then.

use fastrand::Rng;

use crate::game::{Game, Stage};
use crate::host::Draw;
use crate::level::{COLUMNS, Cell, Tile};
use crate::movie::Buttons;

const NUMBERS: [&str; 7] = ["one", "two", "three", "four", "five", "six", "seven"];
const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];
/// He sees a swing end, and a bomb go off, so long after the swing began.
const SWING: u8 = 22;
const BLAST: u8 = 52;

pub struct Follower {
    pub game: Game,
    held: Buttons,
    /// Gives the frames by which a press is late.
    lateness: Box<dyn FnMut() -> usize>,
    bomb: Cell,
}

impl Follower {
    /// With seed 1 every press is 4 frames late, and else from 0 to 4.
    pub fn new(game: Game, seed: u64) -> Self {
        let (mut rng, bomb) = (Rng::with_seed(seed), game.place.nearest_cell());
        Self { game, held: Buttons::NONE, lateness: Box::new(move || if seed == 1 { 4 } else { rng.below(5) }), bomb }
    }

    fn hold(&mut self, buttons: Buttons, until: impl Fn(&Game) -> bool) -> Option<()> {
        if !until(&self.game) {
            let late = if buttons == self.held { 0 } else { (self.lateness)() };
            self.game.hold(std::mem::replace(&mut self.held, buttons), late);
            (0..600).find(|_| until(&self.game) || self.game.hold(buttons, 1).stage == Stage::Dying)?;
        }
        (self.game.stage != Stage::Dying).then_some(())
    }

    fn cell(&self) -> Cell {
        self.game.place.nearest_cell()
    }

    /// As anyone would, he lets go a little before he is there.
    fn walk_to(&mut self, cell: Cell) -> Option<()> {
        let (way, sign) = if self.game.place.right_of(cell) > 0 { (Buttons::LEFT, 1) } else { (Buttons::RIGHT, -1) };
        self.hold(way, |game| sign * game.place.right_of(cell) <= 2)
    }

    fn swing(&mut self) -> Option<()> {
        self.hold(Buttons::NONE, |game| game.swing.age >= SWING)?;
        let number = self.game.swing.number;
        // A press that comes too soon may be forgotten. He then presses again.
        for _ in 0..3 {
            let clock = self.game.attempt.frames;
            self.hold(self.game.profile.swing_button, |game| {
                game.swing.number != number || game.attempt.frames > clock + 8
            })?;
            if self.game.swing.number != number {
                return Some(());
            }
            self.hold(Buttons::NONE, |game| game.attempt.frames > clock + 14)?;
        }
        None
    }

    /// The cells on his floor to one side, the nearest first.
    fn cells_to(&self, words: &str) -> impl Iterator<Item = Cell> + use<> {
        let next = if words.contains("left") { Cell::left } else { Cell::right };
        std::iter::successors(Some(next(self.cell())), move |&cell| Some(next(cell))).take(COLUMNS.into())
    }

    fn climb(&mut self, words: &str) -> Option<()> {
        let (is_up, grid, row) = (words.starts_with("up"), self.game.ram().grid(), self.cell().row());
        let has_rung =
            |cell: &Cell| if is_up { Some(*cell) } else { cell.below() }.is_some_and(|it| grid[it].is_ladder());
        let mut ladders: Vec<_> = (0..COLUMNS).map(|column| Cell::new(row, column)).filter(has_rung).collect();
        if words.contains("right") {
            ladders.reverse();
        }
        let index = if words.contains("middle") { ladders.len() / 2 } else { position(&ORDINALS, words).unwrap_or(0) };
        let (foot, floors) = (*ladders.get(index)?, u8::try_from(count(words)).ok()?);
        self.walk_to(foot)?;
        let (way, end) = if is_up { (Buttons::UP, row - floors) } else { (Buttons::DOWN, row + floors) };
        let end = Cell::new(end, foot.column());
        self.hold(way, |game| if is_up { game.place.below(end) <= 0 } else { game.place.below(end) >= 0 })?;
        if has_rung(&end) {
            // The ladder goes on, so he lets go too late, and taps his way back to the floor.
            self.game.hold(std::mem::replace(&mut self.held, Buttons::NONE), (self.lateness)());
            for _ in 0..10 {
                let below = self.game.place.below(end);
                if below != 0 {
                    self.game
                        .hold(Buttons::NONE, (self.lateness)())
                        .hold(if below > 0 { Buttons::UP } else { Buttons::DOWN }, 1);
                }
            }
        }
        Some(())
    }

    /// Fails with the phrase in which he is caught or stuck, or that he does not understand.
    pub fn follow<'a>(&mut self, words: &'a str) -> Result<(), &'a str> {
        words.split(", ").try_for_each(|phrase| self.obey(phrase).ok_or(phrase))
    }

    fn obey(&mut self, phrase: &str) -> Option<()> {
        let words = phrase.split(" (").next()?;
        match words.split(' ').collect::<Vec<_>>()[..] {
            ["up" | "down", "the", ..] => self.climb(words)?,
            [_, "tile" | "tiles", ..] => self.walk_to(self.cells_to(words).nth(count(words) - 1)?)?,
            ["swing", "at", "nothing", ..] => (0..count(words)).try_for_each(|_| self.swing())?,
            ["set", "off", ..] => {
                let is_bomb = |cell: &Cell| self.game.ram().tile(*cell) == Some(Tile::Bomb);
                let ahead = self.cells_to(words).filter(is_bomb).nth(position(&ORDINALS, words).unwrap_or(0));
                self.bomb = if words.contains(" to the ") { ahead? } else { self.cell() };
                self.walk_to(self.bomb).and_then(|()| self.swing())?;
            }
            ["let", "it", "go", "off", ..] => self.hold(Buttons::NONE, |game| game.swing.age >= BLAST)?,
            ["let", "the", "blast", ..] => {
                self.hold(Buttons::NONE, |game| game.place.below(game.place.nearest_cell().bottom()) == 0)?;
            }
            ["drop", ..] => {
                let floor = self.cell();
                self.hold(if words.contains("left") { Buttons::LEFT } else { Buttons::RIGHT }, |game| {
                    game.place.below(floor) > 0
                })?;
                let landing = Cell::new(floor.row() + u8::try_from(count(words)).ok()?, floor.column());
                self.hold(Buttons::NONE, |game| game.place.below(landing) == 0)?;
            }
            ["swing", "where", ..] => self.swing()?,
            [.., "golden", "hammer"] => {
                self.walk_to(self.bomb).and_then(|()| self.swing())?;
                self.hold(Buttons::NONE, |game| game.ram().has_golden_hammer())?;
            }
            _ => return None,
        }
        Some(())
    }
}

fn position(names: &[&str], words: &str) -> Option<usize> {
    names.iter().position(|name| words.split(' ').any(|word| word == *name))
}

fn count(words: &str) -> usize {
    position(&NUMBERS, words).map_or(1 + usize::from(words.ends_with("twice")), |index| index + 1)
}
