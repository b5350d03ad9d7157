//! The input log: a `LogKey` that names the columns, then a line a frame.

use super::INPUT_LOG;
use crate::host::text::{Fault, counted};
use crate::movie::original::LogLayout;
use crate::movie::{Buttons, Emulator, Frame, Movie, Quirk, Switch, is_pressed};

const LOG_KEY: &str = "#Power|Reset|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Start|P1 Select|P1 B|P1 A|";
const MODEL: &str = "|..|........|";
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

/// With no key the columns are the core's: its switches, the first pad, and then whatever else is plugged in.
fn columns(key: Option<&str>, core: Emulator) -> Vec<Column> {
    let column = |name: &str| PLAYED.iter().find(|played| played.0 == name).map_or(Column::Other, |played| played.2);
    let names = key.unwrap_or(LOG_KEY).split(['|', '#']).map(str::trim).filter(|name| !name.is_empty());
    let mut columns: Vec<_> = names.map(column).collect();
    if key.is_none() && core == Emulator::QuickNes {
        columns.swap(0, 1);
    }
    columns
}

/// The groups of a frame, each as its axes and its marks. An axis, such as a light gun's, is a number and a comma.
fn groups(frame: &str) -> impl Iterator<Item = (&str, &str)> {
    frame.split('|').map(|group| group.split_at(group.rfind(',').map_or(0, |comma| comma + 1)))
}

/// Adds the frames to `movie`, and returns their layout if more can be written in it.
pub fn read(log: &str, core: Emulator, movie: &mut Movie) -> Result<Option<LogLayout>, Fault> {
    let (mut key, mut model, mut named) = (None, "", columns(None, core));
    let (mut pressed, mut waiting) = (Vec::new(), (false, false));
    let mut lines = log.trim_end().lines().map(str::trim).zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        let fault = |cause: String| Fault::on_line(log, number, 1, format!("in {INPUT_LOG}, {cause}"));
        if let Some(names) = line.strip_prefix("LogKey:").filter(|names| !columns(Some(names), core).is_empty()) {
            (key, model, named) = (Some(names), "", columns(Some(names), core));
            if !named.iter().any(|column| matches!(column, Column::Button(_))) {
                return Err(fault("`LogKey` names no button of the first pad, such as `P1 A`".into()));
            }
        } else if line.starts_with('|') {
            pressed.clear();
            for (axes, marks) in groups(line) {
                pressed.extend(axes.matches(',').map(|_| false).chain(marks.chars().map(is_pressed)));
            }
            if key.is_none() && movie.frames.is_empty() {
                named.resize(pressed.len().max(PLAYED.len()), Column::Other);
            }
            if pressed.len() < named.len() && lines.peek().is_none() && !movie.frames.is_empty() {
                movie.note(Quirk::CutShort);
                break;
            }
            if pressed.len() != named.len() {
                let wanted = if key.is_some() { "`LogKey` names" } else { "with no `LogKey` it needs" };
                let found = counted(pressed.len(), "column");
                return Err(fault(format!("the frame has {found}, and {wanted} {}", named.len())));
            }
            let (mut buttons, mut switches) = (Buttons::NONE, (false, false));
            for (&column, _) in named.iter().zip(&pressed).filter(|(_, is_pressed)| **is_pressed) {
                match column {
                    Column::Button(button) => buttons |= button,
                    Column::Switch(Switch::Reset) => switches.0 = true,
                    Column::Switch(Switch::Power) => switches.1 = true,
                    Column::Other => movie.note(Quirk::OtherPads),
                }
            }
            if core == Emulator::NesHawk {
                std::mem::swap(&mut switches, &mut waiting);
            }
            movie.push_frame(buttons, switches.0, switches.1);
            model = line;
        }
    }
    if waiting.0 || waiting.1 {
        movie.push_frame(Buttons::NONE, waiting.0, waiting.1);
    }
    if movie.frames.is_empty() {
        return Err(Fault::new(format!("{INPUT_LOG} has no frames")));
    }
    // `BizHawk` goes by the names, so any key that has them all will do in place of one that lacks some.
    let is_usable = PLAYED.iter().all(|played| named.contains(&played.2)) && (1..LONGEST_MODEL).contains(&model.len());
    Ok(is_usable.then(|| LogLayout { key: key.map(Into::into), model: model.into() }))
}

pub fn write(movie: &Movie, layout: Option<&LogLayout>) -> String {
    let (key, model) = layout.map_or((Some(LOG_KEY), MODEL), |layout| (layout.key.as_deref(), &layout.model));
    let core = movie.bk2_core();
    let frames = if core == Emulator::NesHawk { &movie.frames_with_earlier_switches() } else { &movie.frames };
    let columns = columns(key, core);
    let lines: String = frames.iter().map(|&frame| line(frame, &columns, model) + "\n").collect();
    format!("[Input]\n{}{lines}[/Input]\n", key.map_or_else(String::new, |key| format!("LogKey:{key}\n")))
}

fn line(frame: Frame, columns: &[Column], model: &str) -> String {
    let mark = |column: &Column| {
        let is_held = match *column {
            Column::Button(button) => frame.buttons.contains(button),
            Column::Switch(switch) => frame.switch == Some(switch),
            Column::Other => false,
        };
        PLAYED.iter().find(|played| is_held && played.2 == *column).map_or('.', |played| played.1)
    };
    let mut columns = columns.iter().chain(std::iter::repeat(&Column::Other));
    let group = |(axes, marks): (&str, &str)| {
        let (skipped, count) = (axes.matches(',').count(), marks.chars().count());
        axes.chars().chain(columns.by_ref().take(skipped + count).skip(skipped).map(mark)).collect::<String>()
    };
    groups(model).map(group).collect::<Vec<_>>().join("|")
}
