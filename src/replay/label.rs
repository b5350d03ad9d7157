//! What this program notes in a movie's comments, so that the movie can be replayed with nothing else at hand.

use std::ops::RangeInclusive;

use crate::game::level_table::PHASES;
use crate::game::practice::PracticeOptions;
use crate::game::rom::Rom;
use crate::host::text::Fault;
use crate::level::{Cell, Level};
use crate::movie::Movie;

/// Rises when these comments change their meaning. Version 2 has runs and several levels, and only a movie that needs
/// it says so.
const FORMAT_VERSIONS: RangeInclusive<u32> = 1..=2;

const FORMAT: &str = "wreck-format";
const OFFSET: &str = "wreck-offset";
const RUN: &str = "wreck-run";
const CARTRIDGE: &str = "wreck-practice-cartridge";
const NAME: &str = "wreck-level";
const ROW: &str = "wreck-row";
const PRIZE: &str = "wreck-prize";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// Line `i + offset` is the input of frame `i` here. Movies from elsewhere do not say.
    pub offset: Option<i8>,
    /// The phases of a run, all of which the movie is judged by.
    pub run: Option<RangeInclusive<u16>>,
    pub practice: Option<PracticeLabel>,
}

/// How to build the practice cartridge that a movie was made on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PracticeLabel {
    pub options: PracticeOptions,
    /// Its phases, from the first. There is at least one.
    pub levels: Vec<Level>,
}

impl Label {
    pub fn read(movie: &Movie) -> Result<Self, Fault> {
        let first = |key| movie.comments_on(key).next();
        if let Some(format) =
            first(FORMAT).filter(|format| !format.parse().is_ok_and(|it| FORMAT_VERSIONS.contains(&it)))
        {
            return Err(unreadable(FORMAT, format).hint("a newer wreck may have written this movie"));
        }
        let offset = first(OFFSET).map(|offset| parse_offset(offset).ok_or_else(|| unreadable(OFFSET, offset)));
        let run = first(RUN).map(|phases| parse_run(phases).ok_or_else(|| unreadable(RUN, phases)));
        let is_version_1 = first(FORMAT).is_none_or(|format| format.parse() == Ok(1));
        let practice = first(CARTRIDGE).map(|cartridge| {
            Ok::<_, Fault>(PracticeLabel {
                options: parse_cartridge(cartridge)?,
                levels: parse_levels(movie, is_version_1)?,
            })
        });
        Ok(Self { offset: offset.transpose()?, run: run.transpose()?, practice: practice.transpose()? })
    }

    /// Replaces any label that the movie has.
    pub fn write(&self, movie: &mut Movie) {
        let is_of_one_level = self.run.is_none() && self.practice.as_ref().is_none_or(|it| it.levels.len() == 1);
        let version = if is_of_one_level { FORMAT_VERSIONS.start() } else { FORMAT_VERSIONS.end() };
        let mut comments = vec![format!("{FORMAT} {version}")];
        comments.extend(self.offset.map(|offset| format!("{OFFSET} {offset}")));
        comments.extend(self.run.as_ref().map(|phases| format!("{RUN} {} {}", phases.start(), phases.end())));
        if let Some(PracticeLabel { options, levels }) = &self.practice {
            let flags = [options.golden.then_some("golden"), options.enemies.then_some("enemies")];
            let words = flags.into_iter().chain([options.alteration.map(Into::into)]).flatten();
            comments.push(words.fold(format!("{CARTRIDGE} {}", options.version), |comment, word| comment + " " + word));
            for level in levels {
                comments.push(format!("{NAME} {:.200}", level.name()));
                comments.extend(level.rows().iter().map(|row| format!("{ROW} {row}")));
                comments.extend(level.prize().map(|cell| format!("{PRIZE} {} {}", cell.row(), cell.column())));
            }
        }
        let is_ours = |comment: &String| {
            comment
                .split_whitespace()
                .next()
                .is_some_and(|key| [FORMAT, OFFSET, RUN, CARTRIDGE, NAME, ROW, PRIZE].contains(&key))
        };
        // A label that still holds keeps its place among the owner's comments.
        if !movie.comments.iter().filter(|comment| is_ours(comment)).eq(&comments) {
            movie.comments.retain(|comment| !is_ours(comment));
            movie.comments.extend(comments);
        }
    }
}

impl PracticeLabel {
    pub fn rom(&self) -> Rom {
        Rom::practice_with(&self.levels, self.options)
    }
}

fn unreadable(key: &str, value: &str) -> Fault {
    Fault::new(format!("the comment `{key} {value:.60}` is not understood"))
}

/// An offset that can be negated.
fn parse_offset(text: &str) -> Option<i8> {
    text.parse().ok().filter(|&offset| offset != i8::MIN)
}

fn parse_pair(text: &str) -> Option<(u8, u8)> {
    let (first, second) = text.split_once(' ')?;
    first.parse().ok().zip(second.trim().parse().ok())
}

fn parse_run(text: &str) -> Option<RangeInclusive<u16>> {
    let (first, last) = parse_pair(text).filter(|&(first, last)| (1..=last).contains(&first) && last <= PHASES)?;
    Some(first.into()..=last.into())
}

/// In version 1 there is one level, whatever the order of the comments. Later, each name begins a level.
fn parse_levels(movie: &Movie, is_version_1: bool) -> Result<Vec<Level>, Fault> {
    let is_name = |comment: &str| comment.split_whitespace().next() == Some(NAME);
    let first = movie.comments.iter().position(|comment| is_name(comment)).filter(|_| !is_version_1).unwrap_or(0);
    let groups: Vec<_> = movie.comments[first..].chunk_by(|_, next| is_version_1 || !is_name(next)).collect();
    if groups.len() > PHASES.into() {
        return Err(Fault::new(format!("the comments hold {} levels, and a cartridge holds {PHASES}", groups.len())));
    }
    let level = |(comments, number): (&&[String], u8)| {
        let group = Movie { comments: comments.to_vec(), ..Movie::default() };
        let (name, rows) = (group.comments_on(NAME).next(), group.comments_on(ROW).collect::<Vec<_>>());
        let which = if groups.len() > 1 { format!(" of level {number}") } else { String::new() };
        let level = Level::from_rows(name.unwrap_or("level"), &rows)
            .map_err(|fault| Fault::new(format!("in the comments `{ROW}`{which}: {fault}")))?;
        let Some(prize) = group.comments_on(PRIZE).next() else { return Ok(level) };
        let with_prize = parse_pair(prize).and_then(|(row, column)| level.with_prize(Cell::new(row, column)).ok());
        with_prize.ok_or_else(|| unreadable(PRIZE, prize))
    };
    groups.iter().zip(1..).map(level).collect()
}

fn parse_cartridge(comment: &str) -> Result<PracticeOptions, Fault> {
    let mut words = comment.split_whitespace();
    let version = words.next().ok_or_else(|| unreadable(CARTRIDGE, comment))?.parse()?;
    let mut options = PracticeOptions { version, ..PracticeOptions::default() };
    for word in words {
        match word {
            "golden" => options.golden = true,
            "enemies" => options.enemies = true,
            _ => options.alteration = Some(word.parse().map_err(|_| unreadable(CARTRIDGE, comment))?),
        }
    }
    Ok(options)
}
