//! A route's words, fitted to the terminal.

const WIDTH: usize = 88;

/// Breaks lines only between phrases.
pub fn in_lines(words: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for phrase in words.split_inclusive(", ") {
        match lines.last_mut().filter(|line| line.len() + phrase.len() <= WIDTH) {
            Some(line) => line.push_str(phrase),
            None => lines.push(phrase.into()),
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
