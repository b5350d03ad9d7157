//! The input log: a `LogKey` that names the columns, then a line a frame.

use super::INPUT_LOG;
use crate::host::text::{Fault, counted};
use crate::movie::{Buttons, Frame, Movie, Quirk, Switch, is_pressed};

const LOG_KEY: &str = "#Power|Reset|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Start|P1 Select|P1 B|P1 A|";
/// The columns that are played, in the order of `LOG_KEY`, with their marks.
const PLAYED: [(&str, char, Column); 10] = [
    ("Power", 'P', Column::Switch(Switch::Power)),
    ("Reset", 'r', Column::Switch(Switch::Reset)),
    ("P1 Up", 'U', Column::Button(Buttons::UP)),
    ("P1 Down", 'D', Column::Button(Buttons::DOWN)),
    ("P1 Left", 'L', Column::Button(Buttons::LEFT)),
    ("P1 Right", 'R', Column::Button(Buttons::RIGHT)),
    ("P1 Start", 'S', Column::Button(Buttons::START)),
    ("P1 Select", 's', Column::Button(Buttons::SELECT)),
    ("P1 B", 'B', Column::Button(Buttons::B)),
    ("P1 A", 'A', Column::Button(Buttons::A)),
];
/// Far more than four pads take. Every frame that is written is as long as the one that it is modelled on.
const LONGEST_MODEL: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Button(Buttons),
    Switch(Switch),
    Other,
}

/// How a log's frames are laid out.
#[derive(Debug, PartialEq, Eq)]
pub struct LogLayout {
    key: Option<String>,
    columns: Vec<Column>,
    /// One of its frames.
    model: String,
}

impl Default for LogLayout {
    fn default() -> Self {
        Self { key: Some(LOG_KEY.into()), columns: columns(LOG_KEY), model: "|..|........|".into() }
    }
}

fn columns(log_key: &str) -> Vec<Column> {
    let column = |name: &str| PLAYED.iter().find(|played| played.0 == name).map_or(Column::Other, |played| played.2);
    log_key.split(['|', '#']).map(str::trim).filter(|name| !name.is_empty()).map(column).collect()
}

/// The groups of a frame, each as its axes and its marks. An axis, such as a light gun's, is a number and a comma.
fn groups(frame: &str) -> impl Iterator<Item = (&str, &str)> {
    frame.split('|').map(|group| group.split_at(group.rfind(',').map_or(0, |comma| comma + 1)))
}

/// Adds the frames to `movie`, and returns a layout in which more can be written.
pub fn read(log: &str, core: &str, movie: &mut Movie) -> Result<LogLayout, Fault> {
    // With no key the columns are the core's: its switches, the first pad, and then whatever else is plugged in.
    let mut layout = LogLayout { key: None, ..LogLayout::default() };
    if core.to_lowercase().starts_with("quick") {
        layout.columns.swap(0, 1);
    }
    let mut pressed: Vec<bool> = Vec::new();
    for (line, number) in log.lines().map(str::trim).zip(1..) {
        let fault = |cause: String| Fault::on_line(log, number, 1, format!("in {INPUT_LOG}, {cause}"));
        if let Some(names) = line.strip_prefix("LogKey:").filter(|names| !columns(names).is_empty()) {
            layout = LogLayout { key: Some(names.into()), columns: columns(names), model: String::new() };
            if !layout.columns.iter().any(|column| matches!(column, Column::Button(_))) {
                return Err(fault("`LogKey` names no button of the first pad, such as `P1 A`".into()));
            }
        } else if line.starts_with('|') {
            pressed.clear();
            for (axes, marks) in groups(line) {
                pressed.extend(axes.matches(',').map(|_| false).chain(marks.chars().map(is_pressed)));
            }
            if layout.key.is_none() && movie.frames.is_empty() {
                layout.columns.resize(pressed.len().max(PLAYED.len()), Column::Other);
            }
            if pressed.len() != layout.columns.len() {
                let wanted = if layout.key.is_some() { "`LogKey` names" } else { "with no `LogKey` it needs" };
                let found = counted(pressed.len(), "column");
                return Err(fault(format!("the frame has {found}, and {wanted} {}", layout.columns.len())));
            }
            push_frame(movie, layout.columns.iter().zip(&pressed).filter(|pair| *pair.1).map(|pair| *pair.0));
            line.clone_into(&mut layout.model);
        }
    }
    if movie.frames.is_empty() {
        return Err(Fault::new(format!("{INPUT_LOG} has no frames")));
    }
    // `BizHawk` goes by the names, so any key that has them all will do in place of one that lacks some.
    let is_complete = PLAYED.iter().all(|played| layout.columns.contains(&played.2));
    Ok(if is_complete && (1..LONGEST_MODEL).contains(&layout.model.len()) { layout } else { LogLayout::default() })
}

fn push_frame(movie: &mut Movie, pressed: impl Iterator<Item = Column>) {
    let (mut buttons, mut reset, mut power) = (Buttons::NONE, false, false);
    for column in pressed {
        match column {
            Column::Button(button) => buttons |= button,
            Column::Switch(Switch::Reset) => reset = true,
            Column::Switch(Switch::Power) => power = true,
            Column::Other => movie.note(Quirk::OtherPads),
        }
    }
    movie.push_frame(buttons, reset, power);
}

impl LogLayout {
    pub fn write(&self, frames: &[Frame]) -> String {
        let key = self.key.as_ref().map_or_else(String::new, |key| format!("LogKey:{key}\n"));
        let lines: String = frames.iter().map(|&frame| self.line(frame) + "\n").collect();
        format!("[Input]\n{key}{lines}[/Input]\n")
    }

    fn line(&self, frame: Frame) -> String {
        let mark = |column: &Column| {
            let is_held = match *column {
                Column::Button(button) => frame.buttons.contains(button),
                Column::Switch(switch) => frame.switch == Some(switch),
                Column::Other => false,
            };
            PLAYED.iter().find(|played| is_held && played.2 == *column).map_or('.', |played| played.1)
        };
        let mut columns = self.columns.iter();
        let group = |(axes, marks): (&str, &str)| {
            let (skipped, count) = (axes.matches(',').count(), marks.chars().count());
            axes.chars().chain(columns.by_ref().take(skipped + count).skip(skipped).map(mark)).collect::<String>()
        };
        groups(&self.model).map(group).collect::<Vec<_>>().join("|")
    }
}
