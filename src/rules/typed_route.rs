//! A route as people type it, and as the subtitles and the report print it.

use std::str::FromStr;

use super::{Route, Step};
use crate::host::paste::{is_blank, unfenced};
use crate::host::text::Fault;

/// Far more of one step than any level takes, and a bound on the route that a short text can ask for.
const LARGEST_COUNT: usize = 1000;
const MOST_COUNTED_STEPS: usize = 1 << 20;
const STEPS: &str =
    "the steps are L R walk, U D climb, S swing, K ride a blast, and l r air-walk; the game rules add Z C H E";
const COUNTS: &str = "a count follows its step, as in R3 or Rx3";

impl FromStr for Route {
    type Err = Fault;

    /// Blanks and commas may group the steps, and a count may follow each: `R3, U, Sx2`.
    fn from_str(text: &str) -> Result<Self, Fault> {
        let text = &*unfenced(text)?;
        let fault = |part, cause: String| Fault::at_part(text, part, cause);
        let (mut steps, mut rest) = (Vec::new(), text);
        loop {
            rest = rest.trim_start_matches(|mark| is_blank(mark) || mark == ',');
            let Some(mark) = rest.chars().next() else { return Ok(Self(steps)) };
            if let Some(after) = past_remark(rest) {
                rest = after;
                continue;
            }
            let (step, after) = step(rest).ok_or_else(|| match mark {
                '0'..='9' => fault(rest, "this count is joined to no step before it".into()).hint(COUNTS),
                _ => fault(rest, format!("unknown step `{mark}`")).hint(STEPS),
            })?;
            let digits;
            (digits, rest) = count(after);
            let room = LARGEST_COUNT.min(MOST_COUNTED_STEPS.saturating_sub(steps.len()));
            let times =
                if digits.is_empty() { Some(1) } else { digits.parse().ok().filter(|n| (1..=room).contains(n)) };
            let times = times.ok_or_else(|| {
                let cause =
                    format!("a count is from 1 to {LARGEST_COUNT}, in a route of at most {MOST_COUNTED_STEPS} steps");
                fault(digits, cause)
            })?;
            steps.extend(std::iter::repeat_n(step, times));
        }
    }
}

/// The step that `text` opens with, and what follows. No word consists of steps' letters, so the two cannot clash.
fn step(text: &str) -> Option<(Step, &str)> {
    let by_word = Step::ALL.into_iter().find_map(|step| Some((step, past_word(text, step.word())?)));
    by_word.or_else(|| Step::ALL.into_iter().find_map(|step| Some((step, text.strip_prefix(step.letter())?))))
}

/// The digits of a count, if there is one, and what follows. In `R 3 L` a count could be either step's, so it is none.
fn count(text: &str) -> (&str, &str) {
    let signed = text.trim_start_matches(is_blank).strip_prefix(['x', 'X', '×', '*']);
    let (digits, rest) = split_digits(signed.map_or(text, |count| count.trim_start_matches(is_blank)));
    if digits.is_empty() { ("", text) } else { (digits, rest) }
}

/// What follows the report's `fall`, which is no step of its own, or a subtitle's number, such as `4/45`.
fn past_remark(text: &str) -> Option<&str> {
    past_word(text, "fall").or_else(|| {
        let (number, rest) = split_digits(text);
        let (total, rest) = split_digits(rest.strip_prefix('/')?);
        (!number.is_empty() && !total.is_empty()).then_some(rest)
    })
}

fn past_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|parts| parts.0.eq_ignore_ascii_case(word)).map(|parts| parts.1)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_steps() {
        for typed in [
            "RRR U SS K lr",
            "R,R,R, U, S,S,\nK, l, r,",
            "R3US2Klr",
            "Rx3 U1 S x 2 K l*1 rX1",
            "```\nR3 U S2 K l r\n```",
            "Right\u{a0}×3, up, fall, swing\u{a0}×2, ride the blast, air-walk left, air-walk right",
            "1/9 right x3\n4/9 up\n5/9 swing x2\n7/9 ride the blast\n8/9 air-walk left\n9/9 air-walk right",
        ] {
            assert_eq!(typed.parse::<Route>().unwrap().to_string(), "RRRUSSKlr", "{typed}");
        }
    }

    #[test]
    fn what_is_unclear_or_huge_is_refused_at_its_place() {
        for (typed, column, cause) in [
            ("3R", 1, "joined to no step"),
            ("R 3 L", 3, "joined to no step"),
            ("Rs", 2, "unknown step `s`"),
            ("Rx", 2, "unknown step `x`"),
            ("R0", 2, "from 1 to 1000"),
            ("Lx99999999999999999999999", 3, "from 1 to 1000"),
            (&"R1000".repeat(2000), 5242, "at most 1048576 steps"),
        ] {
            crate::host::text::assert_fault(typed.parse::<Route>(), (1, column), cause);
        }
    }
}
