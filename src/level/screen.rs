//! A quick pass over a RON file, before the parser sees it.

use crate::text::Fault;

/// A level nests two deep; the limit keeps a hostile file from exhausting the stack.
const DEEPEST: usize = 16;
/// A level has at most 17 values, and the parser's time for each may grow with the length of the file.
const MOST_VALUES: usize = 200;

/// Refuses what would cost the parser too much or get a poor message from it, and blanks out `#` comments.
///
/// Everything keeps its line and column.
pub fn screen(text: &str) -> Result<String, Fault> {
    let mut screened = text.to_owned();
    let (mut depth, mut values, mut quoted, mut escaped) = (0_usize, 0, false, false);
    let mut rest = past_comments(text);
    while let Some(mark) = rest.chars().next() {
        let offset = text.len() - rest.len();
        let fault = |cause: String| Fault::at(text, offset, cause);
        let mut length = mark.len_utf8();
        match mark {
            '"' if !escaped => quoted = !quoted,
            _ if quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            ',' => values += 1,
            '\'' | '\u{2018}'..='\u{201e}' => {
                return Err(fault(format!("`{mark}` does not quote text")).hint("use the plain double quote, \""));
            }
            // A raw string's `#` follows an `r` or a quote.
            '#' if !text[..offset].ends_with(['r', '"', '#']) => {
                length = rest.find('\n').unwrap_or(rest.len());
                screened.replace_range(offset..offset + length, &" ".repeat(length));
            }
            _ => {}
        }
        if depth > DEEPEST {
            return Err(fault(format!("brackets are nested more than {DEEPEST} deep")));
        }
        if values > MOST_VALUES {
            let hint = "a file holds one level, and each of its 8 rows is one text in double quotes";
            return Err(fault(format!("there are more than {MOST_VALUES} values")).hint(hint));
        }
        escaped = mark == '\\' && !escaped;
        rest = if quoted { &rest[length..] } else { past_comments(&rest[length..]) };
    }
    Ok(screened)
}

/// `part` without the space and the RON comments before it.
pub fn past_comments(mut part: &str) -> &str {
    loop {
        part = part.trim_start();
        part = match part.get(..2) {
            Some("//") => &part[part.find('\n').unwrap_or(part.len())..],
            Some("/*") => &part[part.find("*/").map_or(part.len(), |end| end + 2)..],
            _ => return part,
        };
    }
}
