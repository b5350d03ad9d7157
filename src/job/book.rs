//! A route book: a lesson for each phase, with the hammer carried from one to the next.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::core_choice::CoreChoice;
use super::event::share;
use super::run::later_levels;
use super::writing::Folder;
use super::{Activity, Error, Event, HammerUse, Job, Lesson, OutputFile, Result, RomFile, RunSettings};
use crate::coach::HammerRoute;
use crate::console::{Core, Timing};
use crate::game::rom::Rom;
use crate::host::threads;
use crate::level::{Hammer, Level, Tricks};
use crate::movie::InitialRam;
use crate::picture::report::BookPage;
use crate::play::{Effort, Entry, Fetch, Task};
use crate::rules::Problem;

/// How to make a route book. Start from [`BookSettings::default`] and set fields.
///
/// By default it is of the built-in levels on the practice cartridge, and no file is written.
#[derive(Clone)]
#[non_exhaustive]
pub struct BookSettings {
    /// The phases of a practice cartridge, as in a [run](RunSettings::levels).
    pub levels: Vec<Level>,
    /// Teach this ROM's phases instead.
    pub rom: Option<RomFile>,
    /// By default all the levels, or the ROM's 100.
    pub phases: Option<RangeInclusive<u8>>,
    /// What to do about the golden hammer. A book may start with it on any cartridge.
    pub hammer: HammerUse,
    /// The tricks that the routes do without.
    pub forbid: Tricks,
    /// About the time spent on each phase's route; a second by default. It is counted in work, as a run's is.
    pub effort: Duration,
    /// One by default.
    pub threads: usize,
    /// The folder for the page.
    pub out: Option<PathBuf>,
}

/// A route book.
#[non_exhaustive]
pub struct Book {
    /// The cartridge on which its routes were tried.
    pub rom: Rom,
    /// Each phase's name, and its lesson.
    pub lessons: Vec<(String, Lesson)>,
    /// The HTML page.
    pub page: OutputFile,
}

impl Default for BookSettings {
    fn default() -> Self {
        let RunSettings { levels, rom, phases, hammer, forbid, threads, out, .. } = RunSettings::default();
        Self { levels, rom, phases, hammer, forbid, effort: Duration::from_secs(1), threads, out }
    }
}

impl Job {
    /// Makes one page that teaches a route for each phase.
    ///
    /// # Errors
    ///
    /// If the settings do not go together, a phase cannot be started, the page cannot be written, or the job is cancelled.
    pub fn book(&self, settings: BookSettings) -> Result<Book> {
        let BookSettings { levels, rom, phases, hammer, forbid, effort, threads, out } = settings;
        let mut run = RunSettings { levels, rom, phases, forbid, threads, ..RunSettings::default() };
        // The hammer is put into RAM, which a run could not do.
        run.hammer = if hammer == HammerUse::Golden { HammerUse::Plain } else { hammer };
        let (rom, phases) = run.cartridge()?;
        let folder = Folder { job: self, path: out.as_deref() };
        folder.prepare([folder.join("book.html")])?;

        let effort = Effort { memory: Effort::USUAL_MEMORY / threads, ..Effort::new(effort, threads, &self.stop) };
        let (cores, task) = (CoreChoice::new(Core::Search), Task::new(rom.rules(), forbid, &effort));
        let teacher = Teacher { job: self, rom: &rom, run: &run, phases: phases.clone(), hammer, task };
        let lessons = self.on_sound_core(&cores, || teacher.lessons(&cores))?;
        let (title, cartridge) = (&run.title(&phases), &rom.description());
        let page = OutputFile::new(folder.join("book.html"), BookPage { title, cartridge, lessons: &lessons }.html());
        folder.write([&page], &[])?;
        Ok(Book { rom, lessons, page })
    }
}

struct Teacher<'a> {
    job: &'a Job,
    rom: &'a Rom,
    run: &'a RunSettings,
    phases: RangeInclusive<u8>,
    hammer: HammerUse,
    task: Task<'a>,
}

impl Teacher<'_> {
    /// Each phase is started from the title, so that they can be worked on side by side.
    fn lessons(&self, cores: &CoreChoice) -> Result<Vec<(String, Lesson)>> {
        let (busy, threads) = (self.job.begin(Activity::Teaching), self.task.effort.threads);
        let start = cores.start(self.rom, InitialRam::Pattern, Timing::Hardware);
        let enter = |phase: u8| {
            self.job.unless_cancelled()?;
            Entry::new(start.clone(), Some(phase.into()))
                .map_err(|failure| Error::Invalid(format!("phase {phase} cannot be started: {failure}")))
        };
        let entries = threads::map(threads, self.phases.clone(), enter).into_iter().collect::<Result<Vec<_>>>()?;
        let (mut has_hammer, mut phases) = (self.hammer == HammerUse::Golden, Vec::new());
        for (phase, entry) in self.phases.clone().zip(entries) {
            let entry = if has_hammer { with_golden_hammer(&entry).unwrap_or(entry) } else { entry };
            let pays = |problem: &Problem, way: &Fetch| {
                way.pays(problem, entry.start(), later_levels(self.rom, &self.phases, phase))
            };
            let fetch = (self.hammer == HammerUse::Fetch).then_some(&pays as _);
            let fetch = HammerRoute::find(&entry, &Task { fetch, ..self.task });
            has_hammer |= fetch.is_some() || entry.control().ram().has_golden_hammer();
            phases.push((entry, fetch));
        }
        let done = AtomicUsize::new(0);
        let lessons = threads::map(threads, &phases, |(entry, fetch)| {
            self.job.unless_cancelled()?;
            let phase = entry.control().game().attempt.phase;
            self.job.emit(Event::Doing(&format!("phase {phase}")));
            let lesson = self.run.lesson(entry, &self.task, fetch.as_ref());
            busy.reach(0, share(done.fetch_add(1, Ordering::Relaxed) + 1, phases.len()));
            Ok((self.run.heading(phase), lesson))
        });
        self.job.unless_cancelled()?;
        lessons.into_iter().collect()
    }
}

fn with_golden_hammer(entry: &Entry) -> Option<Entry> {
    Entry::new(entry.control().game().clone().with_hammer(Hammer::Golden)?, None).ok()
}

impl RunSettings {
    /// A phase of these levels as a page teaches it.
    pub(super) fn lesson(&self, entry: &Entry, task: &Task, fetch: Option<&HammerRoute>) -> Lesson {
        let mut lesson = Lesson::new(entry, task, fetch).with_savings(entry, task);
        if let Some(phase) = self.name(lesson.phase).strip_prefix("Phase ").and_then(|number| number.parse().ok()) {
            lesson.note_count_as(phase, entry.control().game());
        }
        lesson
    }
}
