//! The page of a run, with a row and a lesson for each phase.

use askama::Template;

use super::book::LessonSections;
use crate::anytime::Verdict;
use crate::coach::Lesson;
use crate::game::Attempt;
use crate::game::stopwatch;
use crate::host::text::counted;
use crate::movie::Origin;
use crate::play::PlayBound;

pub struct RunPage<'a> {
    pub title: String,
    pub origin: Origin,
    /// As in "the practice cartridge".
    pub cartridge: String,
    /// Who played each movie, as in "on FCEUX".
    pub confirmation: String,
    pub trouble: Option<String>,
    /// The name of the user's ROM, which the page never holds.
    pub own_rom: Option<String>,
    /// Each file's name and contents. A page that is opened from disk cannot download the files beside it.
    pub downloads: Vec<(String, &'a [u8])>,
    pub rows: Vec<RunRow<'a>>,
}

pub struct RunRow<'a> {
    pub attempt: Attempt,
    pub name: &'a str,
    pub lesson: &'a Lesson,
    pub is_fetched: bool,
    pub verdict: Verdict,
    pub proof: String,
    pub play_bound: Option<&'a PlayBound>,
    pub gained: Option<i64>,
    pub slack: usize,
}

#[derive(Template)]
#[template(path = "run.html")]
struct RunTemplate<'a> {
    title: &'a str,
    page: &'a RunPage<'a>,
}

impl RunPage<'_> {
    pub fn html(&self) -> String {
        RunTemplate { title: &self.title, page: self }.to_string()
    }

    fn sections(&self) -> LessonSections<'_> {
        LessonSections::new(self.rows.iter().map(|row| (row.name, row.lesson)))
    }

    /// The figures at the top of the page, each with its name.
    fn figures(&self) -> [(&'static str, String); 4] {
        let sum = |frames: fn(&RunRow) -> usize| self.rows.iter().map(frames).sum::<usize>();
        let above = sum(|row| row.bound().map_or(0, |bound| row.attempt.frames.saturating_sub(bound) as usize));
        let bounded = counted(sum(|row| row.bound().is_some().into()), "phase");
        let whole = if self.origin == Origin::PowerOn { "From power-on" } else { "From the savestate" };
        [
            (whole, self.rows.last().map_or_else(|| stopwatch(0), RunRow::split)),
            ("The phases' clocks", stopwatch(sum(|row| row.attempt.frames as usize))),
            ("Given to the frame rule", format!("{} frames", sum(|row| row.slack))),
            ("Above the play bounds", format!("{} in {bounded}", counted(above, "frame"))),
        ]
    }
}

impl RunRow<'_> {
    fn bound(&self) -> Option<u32> {
        self.play_bound?.frames()
    }

    fn above(&self) -> Option<String> {
        Some(format!("{:.1}%", 100.0 * self.play_bound?.distance(self.attempt.frames)?))
    }

    fn withdrawn(&self) -> Option<&str> {
        self.play_bound?.withdrawn.as_deref()
    }

    fn split(&self) -> String {
        stopwatch(self.attempt.cleared_at.unwrap_or_default())
    }
}
