//! Splits for `LiveSplit`. Our times go in as a comparison of their own, beside whatever the runner has.

use std::time::Duration;

use askama::Template;
use roxmltree::{Document, Node};

const COMPARISON: &str = "wreck";

/// An `.lss` file with no attempt in it. It displays as its text.
#[derive(Template)]
#[template(path = "splits.lss")]
pub struct Splits {
    pub game: String,
    pub category: String,
    pub segments: Vec<Segment>,
}

/// Its times are those of its end, counted from the start of the first.
pub struct Segment {
    pub name: String,
    pub real_time: Duration,
    /// That of the phases' clocks.
    pub game_time: Duration,
}

/// A file that holds a runner's own times.
pub struct RunnersSplits<'a>(Document<'a>);

impl Segment {
    fn comparison(&self) -> String {
        let [real, game] = [self.real_time, self.game_time].map(|time| {
            let (seconds, ticks) = (time.as_secs(), time.subsec_nanos() / 100);
            format!("{:02}:{:02}:{:02}.{ticks:07}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        });
        format!(r#"<SplitTime name="{COMPARISON}"><RealTime>{real}</RealTime><GameTime>{game}</GameTime></SplitTime>"#)
    }
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name(name))
}

fn comparison<'a>(segment: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    child(segment, "SplitTimes")?.children().find(|time| time.attribute("name") == Some(name))
}

impl<'a> RunnersSplits<'a> {
    /// None if it is no file of splits, or has no attempt, best segment or personal best.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let splits = Self(Document::parse(str::from_utf8(bytes).ok()?).ok()?);
        let run = splits.0.root_element();
        let words = |node: Option<Node>| -> String {
            node.iter()
                .flat_map(Node::descendants)
                .filter(Node::is_text)
                .filter_map(|it| it.text())
                .map(str::trim)
                .collect()
        };
        let has_own_time = |segment| {
            let best = words(comparison(segment, "Personal Best"));
            !words(child(segment, "BestSegmentTime")).is_empty()
                || !(best.is_empty() || best == words(comparison(segment, COMPARISON)))
        };
        let has_attempts = !["", "0"].contains(&words(child(run, "AttemptCount")).as_str());
        (has_attempts || splits.segments().any(has_own_time)).then_some(splits)
    }

    fn segments(&self) -> impl Iterator<Item = Node<'_, '_>> {
        child(self.0.root_element(), "Segments").into_iter().flat_map(|all| all.children().filter(Node::is_element))
    }

    /// The same text with our comparison in each segment. None if its segments are not ours: not as many, or unless
    /// they are known to have been `renamed`, not called the same.
    pub fn with(&self, ours: &Splits, renamed: bool) -> Option<String> {
        let (mut text, theirs) = (self.0.input_text().to_owned(), self.segments().collect::<Vec<_>>());
        (theirs.len() == ours.segments.len()).then_some(())?;
        for (their, our) in theirs.into_iter().zip(&ours.segments).rev() {
            (renamed || child(their, "Name")?.text() == Some(&our.name)).then_some(())?;
            let times = child(their, "SplitTimes")?;
            match (comparison(their, COMPARISON), times.last_child()) {
                (Some(old), _) => text.replace_range(old.range(), &our.comparison()),
                (None, Some(last)) => text.insert_str(last.range().end, &our.comparison()),
                (None, None) => {
                    text.replace_range(times.range(), &format!("<SplitTimes>{}</SplitTimes>", our.comparison()));
                }
            }
        }
        Some(text)
    }
}
