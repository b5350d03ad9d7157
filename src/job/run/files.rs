//! From a run's records to its files, and the replays that confirm them.

use std::time::Duration;

use super::Runner;
use super::checkpoint::Checkpoint;
use super::passes::Ending;
use super::record::{Record, Routing, inputs};
use super::result::{GameRun, PhaseRun, Stuck};
use crate::coach::HammerRoute;
use crate::console::Timing;
use crate::game::{Attempt, Game, duration};
use crate::host::output::Worth;
use crate::host::text::counted;
use crate::host::{Stop, files, threads};
use crate::job::head_start::HeadStart;
use crate::job::movie_maker::{Confirmed, Script};
use crate::job::{Activity, OutputFile, Replayed, Result};
use crate::movie::splits::Segment;
use crate::movie::{Buttons, Subtitle};
use crate::picture::report::{RunPage, RunRow};
use crate::play::passage::FrameRule;
use crate::play::{Effort, Entry, LoggedConsole, Task};
use crate::replay::subtitles;

impl Runner<'_> {
    /// Confirms the checkpoint's best run and writes it.
    pub(super) fn finish(&self, checkpoint: &Checkpoint, ending: &Ending, head_start: HeadStart) -> Result<GameRun> {
        let (records, folder) = (checkpoint.best(), self.folder);
        let failure = ending.failure.as_ref().filter(|_| records.len() < self.phases.len());
        let attempt = failure.filter(|_| checkpoint.is_current_best()).map(|it| &it.take.inputs[..]);
        let script = self.script(checkpoint.timing, records, attempt);
        let other_timing =
            self.maker.other_timing(checkpoint.timing).filter(|_| inputs(records) != inputs(&ending.other));
        let other = other_timing.map_or_else(|| script.clone(), |timing| self.script(timing, &ending.other, None));
        let busy = self.job.begin(Activity::Confirming);
        let Confirmed { fm2, bk2, replayed, bk2_replayed, is_ram_independent, .. } =
            self.maker.confirm(checkpoint.timing, &script, Some(&other), head_start, &|share| busy.reach(0, share))?;

        // The table is that of the FM2.
        let timing = self.maker.fm2_timing();
        let shown = if timing == checkpoint.timing { records } else { &ending.other };
        let games = self.games(timing, shown);
        let cleared =
            replayed.replay.attempts.iter().take(replayed.replay.cleared_phases()).zip(shown).zip(games.windows(2));
        let phases = threads::map(self.effort.threads, cleared, |((&attempt, record), games)| {
            let before =
                ending.before.iter().find(|it| it.phase == attempt.phase).filter(|_| timing == checkpoint.timing);
            self.phase_run(attempt, before.copied(), record, games)
        });
        let phases: Vec<_> = phases.into_iter().map_while(|phase| phase).collect();
        drop(busy);

        let stuck = failure.map(|failure| Stuck {
            phase: u16::from(*self.phases.start()) + u16::from(checkpoint.current.len().to_le_bytes()[0]),
            cause: failure.to_string(),
        });
        if let Some(other) = self.maker.other_timing(checkpoint.timing).filter(|_| ending.other.len() < records.len()) {
            let (format, cleared) = (if other == timing { "FM2" } else { "BK2" }, counted(ending.other.len(), "phase"));
            self.job.warn(format_args!(
                "with {} timing only {cleared} could be cleared, so the {format} ends there",
                other.owner()
            ));
        }
        let movie = |ending, contents, replayed: Option<&Replayed>| {
            let cleared = replayed.map_or(0, |it| it.replay.cleared_phases());
            let cost = (self.phases.len() - cleared, self.worth(checkpoint).cost.1);
            OutputFile::new(self.path(ending), contents).worth(Worth { cost, ..self.worth(checkpoint) })
        };
        let (fm2, bk2) = (movie("fm2", fm2, Some(&replayed)), movie("bk2", bk2, bk2_replayed.as_ref()));
        let splits = folder.splits(&self.stem, self.rom, &self.settings.title(&self.phases), segments(&phases))?;
        let files: Vec<_> = [&fm2, &bk2, &splits].into_iter().chain(&self.cartridge).collect();
        let report = OutputFile::new(self.path("html"), self.page(&phases, &replayed, stuck.as_ref(), &files).html());
        let paths = folder.write([&fm2, &bk2, &splits, &report].into_iter().chain(&self.cartridge), &[])?;
        let rom_path =
            self.settings.rom.as_ref().map(|given| &given.path).or(self.cartridge.as_ref().map(|file| &file.path));
        Ok(GameRun {
            rom: self.rom.clone(),
            rom_path: rom_path.cloned().unwrap_or_default(),
            core: self.cores.core(),
            offset_source: self.maker.offset_source,
            resumed: ending.resumed,
            emulated_frames: ending.emulated_frames,
            search_seconds: ending.seconds,
            interrupted: ending.failure.is_none()
                && (checkpoint.current.len() < self.phases.len()
                    || (self.job.stop.is_due() && (self.budget.is_some() || phases.len() < records.len()))),
            checkpoint: self.checkpoint_path().filter(|path| self.job.files.has(path)),
            is_ram_independent,
            paths,
            phases,
            replayed,
            bk2_replayed,
            stuck,
            fm2,
            bk2,
            splits,
            report,
        })
    }

    /// It ends with the `attempt` at the next phase, or else with the frame that shows the last one cleared.
    fn script(&self, timing: Timing, records: &[Record], attempt: Option<&[Buttons]>) -> Script {
        let (mut inputs, mut subtitles, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        for record in records {
            let start = inputs.len() + record.lead_in.0.len();
            starts.push(start);
            subtitles.extend(subtitles::of_steps(&record.timed_steps(), start));
            inputs.extend(record.inputs());
        }
        let last_frame = records.last().and_then(|record| record.play.0.last_chunk::<1>()).map(|it| &it[..]);
        inputs.extend(attempt.filter(|inputs| !inputs.is_empty()).or(last_frame).unwrap_or_default());
        subtitles
            .extend(subtitles::markers(self.maker.game(timing), &inputs, |phase| self.settings.name(phase).into()));
        for (index, frames, text) in self.own.iter().flat_map(|own| &own.subtitles) {
            let frame = starts.get(*index).unwrap_or(&0).saturating_add_signed(*frames);
            subtitles.push(Subtitle::new(frame, text));
        }
        subtitles.sort_by_key(|subtitle| subtitle.frame);
        Script { inputs, subtitles }
    }

    /// `games` are those before it and in its last frame.
    fn phase_run(
        &self,
        attempt: Attempt,
        before: Option<Attempt>,
        record: &Record,
        games: &[Game],
    ) -> Option<PhaseRun> {
        // After Ctrl-C routes are sought only briefly.
        let time = if self.job.stop.is_due() { Duration::ZERO } else { self.effort.time };
        let effort = Effort { time, tightens: false, stop: Stop::default(), ..self.effort.clone() };
        let lead_in = if record.kept_frames > 0 { record.kept() } else { &record.lead_in.0 };
        let (entry, task) = (Entry::new(games[0].clone().after(lead_in), None).ok()?, self.task(&effort));
        let Routing { fetched, problem, solution, bound } =
            record.routing.clone().unwrap_or_else(|| Self::routing(record, &entry, &task));
        let fetch =
            fetched.as_ref().and_then(|_| HammerRoute::find(&entry, &Task { fetch: Some(&|_, _| true), ..task }));
        let mut lesson = self.settings.lesson(
            &entry,
            &Task { known: Some((&record.play.0, &record.timed_steps())), ..task },
            fetch.as_ref(),
        );
        let for_a_machine =
            |fetched| format!("The movie fetches the golden hammer: it {fetched}. No way was found for a person.");
        lesson.notes.extend(fetched.as_ref().filter(|_| fetch.is_none()).map(for_a_machine));
        Some(PhaseRun {
            name: self.settings.heading(attempt.phase),
            lesson,
            attempt,
            before,
            play_bound: bound,
            movie_frames: attempt.cleared_at.unwrap_or_default(),
            hammer: problem.model.hammer,
            fetched,
            verdict: solution.verdict,
            route: solution.best,
            lower_bound: solution.lower_bound,
            steps: record.steps.clone(),
            slack: FrameRule::measure(&LoggedConsole::new(games[1].clone())).slack,
        })
    }

    /// Follows saved buttons, and searches for their phase's route again.
    fn routing(record: &Record, entry: &Entry, task: &Task) -> Routing {
        (&entry.play(&Task { known: Some((&record.play.0, &[])), fetch: Some(&|_, _| false), ..*task })).into()
    }

    fn page<'a>(
        &'a self,
        phases: &'a [PhaseRun],
        replayed: &Replayed,
        stuck: Option<&Stuck>,
        files: &[&'a OutputFile],
    ) -> RunPage<'a> {
        let row = |phase: &'a PhaseRun| RunRow {
            attempt: phase.attempt,
            name: &phase.name,
            lesson: &phase.lesson,
            is_fetched: phase.fetched.is_some(),
            verdict: phase.verdict,
            play_bound: phase.play_bound.as_ref(),
            gained: phase.gained(),
            proof: phase.proof(),
            slack: phase.slack,
        };
        let trouble = match stuck {
            Some(Stuck { phase, cause }) => Some(format!("The run ends in phase {phase}: {cause}.")),
            None if replayed.fceux_disagrees() => Some("FCEUX plays this movie to another result.".into()),
            None => (phases.len() < self.phases.len()).then(|| "The run is not complete.".into()),
        };
        RunPage {
            title: self.settings.title(&self.phases),
            origin: replayed.replay.origin,
            cartridge: self.rom.description(),
            confirmation: format!("Its times are those of the FM2, replayed {}.", replayed.emulators()),
            trouble,
            own_rom: self.settings.rom.as_ref().map(|given| files::name_of(&given.path)),
            downloads: files
                .iter()
                .filter_map(|file| Some((files::name_of(file.made()?), &file.contents[..])))
                .collect(),
            rows: phases.iter().map(row).collect(),
        }
    }
}

fn segments(phases: &[PhaseRun]) -> Vec<Segment> {
    let segments = phases.iter().scan(0, |game_frames, phase| {
        *game_frames += phase.attempt.frames as usize;
        Some(Segment {
            name: phase.name.clone(),
            real_time: duration(phase.movie_frames),
            game_time: duration(*game_frames),
        })
    });
    segments.collect()
}
