//! The RON form of a level.
//!
//! Each value is first taken as raw text, which borrows from the file and so tells where it stands in it.

use std::fmt::{self, Write as _};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use ron::error::SpannedError;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use strum::VariantArray;

use super::{COLUMNS, Cell, CostOverrides, Hammer, Level, MAX_COST, ROWS, Rules, bare};
use crate::host::paste::RowText;
use crate::host::text::{self, Fault, listed, offset_in};

const FIELDS: [&str; 6] = ["name", "rules", "hammer", "prize", "rows", "costs"];

/// A `#` comment or a space that RON does not know, as group 1; or else a string or a comment, in which those stay.
static NOT_RON: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r##"(#.*|[\u{a0}\u{2000}-\u{200b}\u{202f}\u{2060}\u{3000}\u{feff}])|//.*|(?s:/\*.*?(?:\*/|$)|\br#+".*?(?:"#+|$)|\br"[^"]*"?|"(?:\\.|[^"])*"?)"##)
        .expect("it is valid")
});

pub fn parse(text: &str, default_name: &str) -> Result<Level, Fault> {
    // Blanks keep everything at its line and column.
    let blank = |found: &Captures| {
        found.get(1).map_or_else(|| found[0].into(), |part| " ".repeat(part.as_str().chars().count()))
    };
    let text = &*NOT_RON.replace_all(text, blank);
    let file = RonText { text };
    let [name, rules, hammer, prize, rows, costs] = file.fields(text, FIELDS)?;
    let rows =
        rows.ok_or_else(|| Fault::new("the level has no `rows`").hint("add `rows: [ ... ]` with 8 quoted rows"))?;
    let name = name.map(|name| file.value::<String>(name, "the name is text in double quotes")).transpose()?;
    let mut level = file.level(name.as_deref().unwrap_or(default_name), rows)?;
    if let Some(word) = rules {
        level = level.with_rules(file.choice::<Rules>(word, "rules")?);
    }
    if let Some(word) = hammer {
        level = level.with_hammer(file.choice::<Hammer>(word, "hammer")?);
    }
    if let Some(place) = prize {
        level = file.with_prize(level, place)?;
    }
    if let Some(costs) = costs {
        let [walk, climb, fall, swing, air_walk] =
            file.fields(costs, CostOverrides::NAMES)?.map(|cost| cost.map(|cost| file.cost(cost)).transpose());
        level.costs = CostOverrides::from_values([walk?, climb?, fall?, swing?, air_walk?]);
    }
    Ok(level)
}

pub fn write(level: &Level) -> String {
    let mut text = format!("(\n    name: {:?},\n    rules: {:?},\n", level.name, level.rules);
    if level.hammer != level.rules.hammer() {
        let _ = writeln!(text, "    hammer: {:?},", level.hammer);
    }
    if let Some(prize) = level.prize {
        let _ = writeln!(text, "    prize: ({}, {}),", prize.row(), prize.column());
    }
    if level.costs != CostOverrides::default() {
        let _ = writeln!(text, "    costs: {},", level.costs);
    }
    text += "    rows: [\n";
    for row in level.rows() {
        let _ = writeln!(text, "        \"{row}\",");
    }
    text + "    ],\n)\n"
}

/// The text with the lines above its opening bracket emptied, or `None` if it is not meant as RON.
pub fn without_title(text: &str) -> Option<String> {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\w*\s*\(\s*($|/\*|\w+\s*:)").expect("it is valid"));
    static ROWS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?i)\brows"?\s*[:=]\s*\["#).expect("it is valid"));
    let lines = || text.lines().map(|line| bare::NOTATION.without_comment(line, None).trim());
    let Some(opening) = lines().find(|line| OPENING.is_match(line)) else {
        return lines().any(|line| ROWS.is_match(line)).then(|| text.into());
    };
    let (above, ron) = text.split_at(text[..offset_in(text, opening)].rfind('\n').map_or(0, |end| end + 1));
    let is_title = !above.contains("/*") && !above.lines().any(|line| bare::is_setting(line) || ROWS.is_match(line));
    Some(if is_title { "\n".repeat(above.lines().count()) + ron } else { text.into() })
}

struct RonText<'a> {
    text: &'a str,
}

impl<'a> RonText<'a> {
    fn fault(&self, part: &str, cause: impl Into<String>) -> Fault {
        Fault::at_part(self.text, part, cause)
    }

    /// The values of a struct's fields, in the order of `known`.
    fn fields<const N: usize>(&self, part: &'a str, known: [&str; N]) -> Result<[Option<&'a str>; N], Fault> {
        let hint = format!("write `(field: value, ...)`, with the fields {}", known.join(", "));
        let Fields(fields) = self.value(part, &hint)?;
        let mut values = [None; N];
        for (name, value) in fields {
            let before = &self.text[..offset_in(self.text, value)];
            let place = &before[before.rfind(name.as_str()).unwrap_or(before.len())..];
            let Some(index) = known.iter().position(|field| field.eq_ignore_ascii_case(&name)) else {
                let hint = text::closest(&name, &known).map_or_else(
                    || format!("the fields are {}", known.join(", ")),
                    |field| format!("did you mean `{field}`?"),
                );
                return Err(self.fault(place, format!("unknown field `{name}`")).hint(hint));
            };
            if values[index].replace(value).is_some() {
                return Err(self.fault(place, format!("`{name}` is given twice")).hint("remove one of them"));
            }
        }
        Ok(values)
    }

    fn value<T: Deserialize<'a>>(&self, part: &'a str, hint: &str) -> Result<T, Fault> {
        ron::from_str(part).map_err(|error: SpannedError| {
            let end = error.span.end;
            let line: usize = part.split_inclusive('\n').take(end.line.saturating_sub(1)).map(str::len).sum();
            let column: usize = part[line..].chars().take(end.col.saturating_sub(1)).map(char::len_utf8).sum();
            let rest = &part[line + column..];
            if error.code == ron::Error::ExceededRecursionLimit {
                return self.fault(rest, "brackets are nested too deep");
            }
            // The parser takes `'` for the start of one character, and stops after that.
            let mut near = part[..line + column].chars().rev().take(2).chain(rest.chars().take(1));
            if let Some(quote) = near.find(|mark| matches!(mark, '\'' | '\u{2018}'..='\u{201e}')) {
                return self
                    .fault(rest, format!("`{quote}` does not quote text"))
                    .hint("use the plain double quote, \"");
            }
            let mut cause = error.code.to_string();
            cause.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            self.fault(rest, cause).hint(hint)
        })
    }

    fn cost(&self, part: &'a str) -> Result<u32, Fault> {
        ron::from_str(part).ok().filter(|frames| (1..=MAX_COST).contains(frames)).ok_or_else(|| {
            self.fault(part, format!("a cost of {part} is not allowed"))
                .hint("a cost is a whole number of frames from 1 to 10,000")
        })
    }

    /// A variant by its name, in any case.
    fn choice<T: VariantArray + Copy + fmt::Debug>(&self, word: &'a str, field: &str) -> Result<T, Fault> {
        let names = T::VARIANTS.iter().map(|variant| format!("{variant:?}"));
        let meant = names.clone().position(|name| name.eq_ignore_ascii_case(word.trim_matches('"').trim()));
        let fault =
            || self.fault(word, format!("unknown {field} `{word}`")).hint(format!("write {}", listed(names, "or")));
        meant.map(|index| T::VARIANTS[index]).ok_or_else(fault)
    }

    fn with_prize(&self, level: Level, place: &'a str) -> Result<Level, Fault> {
        let hint = "write a bomb's row and column, as in `prize: (4, 11)`; both count from 0, side columns included";
        let (row, column): (u8, u8) = self.value(place, hint)?;
        if row >= ROWS || column >= COLUMNS {
            return Err(self.fault(place, format!("row {row}, column {column} is off the grid")).hint(hint));
        }
        level.with_prize(Cell::new(row, column)).map_err(|fault| self.fault(place, fault.to_string()).hint(hint))
    }

    fn level(&self, name: &str, list: &'a str) -> Result<Level, Fault> {
        let hint = "`rows` is a list in square brackets of 8 rows, each in double quotes, with commas between";
        let parts: Vec<&str> = self.value::<Vec<&RawValue>>(list, hint)?.into_iter().map(trimmed).collect();
        let rows = parts.iter().map(|part| self.value(part, hint)).collect::<Result<Vec<String>, _>>()?;
        let marks: Vec<_> = rows.iter().map(|row| RowText::single(row).marks).collect();
        Level::from_placed_rows(name, &marks, &|(row, index), cause| {
            let part = parts.get(row).unwrap_or(&list);
            let after_quote = part.find('"').map_or(0, |quote| quote + 1);
            let within = rows.get(row).map_or(0, |row| RowText::single(row).offset(row, index));
            Fault::at(self.text, offset_in(self.text, part) + after_quote + within, cause)
        })
    }
}

fn trimmed(value: &RawValue) -> &str {
    value.trim().get_ron()
}

/// A struct of any name, as its fields' names and raw values.
struct Fields<'a>(Vec<(String, &'a str)>);

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Fields(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("named fields in round brackets")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = fields.next_entry::<String, &RawValue>()? {
            self.0.push((name, trimmed(value)));
        }
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: serde::de::SeqAccess<'a>>(self, mut values: A) -> Result<Self, A::Error> {
        match values.next_element::<&RawValue>()? {
            None => Ok(self),
            Some(_) => Err(serde::de::Error::custom("the values have no field names")),
        }
    }
}
