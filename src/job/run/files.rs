//! From a run's records to its files, and the replays that confirm them.

use std::path::PathBuf;

use super::checkpoint::Checkpoint;
use super::record::Record;
use super::{Ending, GameRun, PhaseRun, Runner, Stuck};
use crate::console::{Console, Core};
use crate::game::ram::Ram;
use crate::host::threads;
use crate::job::recorder::Recorder;
use crate::job::splits::{Segment, Splits};
use crate::job::{Activity, Replayed, Result, subtitles};
use crate::level::{CostOverrides, Hammer};
use crate::movie::{Buttons, Subtitle};
use crate::picture::report::{RunPage, RunRow};
use crate::replay::Attempt;
use crate::rules::{Model, Problem};

const STEM: &str = "run";
/// A phase's name is shown for this long before its clock starts.
const TITLE_FRAMES: usize = 200;

impl Runner<'_> {
    fn path(&self, ending: &str) -> PathBuf {
        self.settings.out.clone().unwrap_or_default().join(STEM).with_extension(ending)
    }

    /// Proves before the work that the files can be written, and that none of them is an input.
    pub(super) fn prepare_files(&self) -> Result<()> {
        let Some(out) = &self.settings.out else { return Ok(()) };
        let endings = ["fm2", "bk2", "lss", "html"].into_iter().chain(self.settings.rom.is_none().then_some("nes"));
        let mut paths = endings.map(|ending| self.path(ending)).chain(self.checkpoint_path());
        crate::host::files::prepare_folder(out)?;
        paths.try_for_each(|path| self.job.prepare_file(&path))
    }

    /// Confirms the checkpoint's best run and writes it.
    pub(super) fn finish(&self, checkpoint: &Checkpoint, ending: &Ending) -> Result<GameRun> {
        let Self { job, settings, rom, trust, .. } = self;
        let records = checkpoint.best();
        let failure = ending.failure.as_ref().filter(|_| records.len() < self.phases.len());
        let attempt = failure.filter(|_| checkpoint.is_current_best()).map(|it| &it.inputs[..]);
        let (inputs, subtitles) = self.movie(records, attempt);

        let output = |ending: &str, contents: Vec<u8>| job.output(self.path(ending), contents, settings.out.is_some());
        let rom_name = settings.rom.as_ref().and_then(|given| given.path.file_stem()).unwrap_or(STEM.as_ref());
        let mut recorder = Recorder::new(rom.clone(), &rom_name.to_string_lossy(), &settings.levels);
        (recorder.offset, recorder.run) =
            (self.offset.0, Some(u16::from(*self.phases.start())..=(*self.phases.end()).into()));
        let movie = recorder.subtitled_files(&inputs, subtitles);
        let busy = job.begin(Activity::Confirming);
        let (confirmation, fceux) = threads::join(
            || recorder.confirm(&movie, trust, &|share| busy.reach(0, share)),
            || self.witness.replay(rom, &movie.fm2),
        );
        drop(busy);
        let mut searched = trust.power_on(rom, Recorder::INITIAL_RAM);
        searched.run_frames(&inputs);
        trust.verify(
            rom,
            &recorder.after_opening(&inputs),
            Ram(searched.ram()),
            Ram(confirmation.at_last_input.ram()),
        )?;

        let fceux = fceux?.map(|it| it.of_run(recorder.run.clone()));
        let (replay, offset) = (confirmation.replay, self.offset.0);
        let attempts = replay.attempts.iter().take(replay.cleared_phases());
        let phases: Vec<_> =
            records.iter().zip(attempts).map(|(record, &attempt)| self.phase_run(record, attempt)).collect();
        let replayed = Replayed { replay, core: Core::Reference, offset, other_offsets: Vec::new(), fceux };
        let stuck = failure.map(|failure| Stuck {
            phase: u16::from(*self.phases.start()) + u16::from(checkpoint.current.len().to_le_bytes()[0]),
            cause: failure.to_string(),
        });

        // A user's ROM is never copied.
        let cartridge =
            settings.rom.is_none().then(|| output("nes", rom.image().to_vec())).transpose()?.map(|it| it.path);
        let (fm2, bk2) = (output("fm2", movie.fm2)?, output("bk2", movie.bk2)?);
        let splits = output("lss", self.splits(&phases).to_string().into())?;
        let report = output("html", self.page(&phases, &replayed, stuck.as_ref()).html().into())?;
        Ok(GameRun {
            rom: rom.clone(),
            rom_path: cartridge.clone().or_else(|| Some(settings.rom.as_ref()?.path.clone())).unwrap_or_default(),
            core: trust.core(),
            offset_source: self.offset.1,
            is_ram_independent: confirmation.is_ram_independent,
            resumed: ending.resumed,
            interrupted: checkpoint.current.len() < self.phases.len() && ending.failure.is_none(),
            checkpoint: self.checkpoint_path().filter(|path| path.exists()),
            paths: [&fm2, &bk2, &splits, &report].into_iter().map(|file| file.path.clone()).chain(cartridge).collect(),
            phases,
            replayed,
            stuck,
            fm2,
            bk2,
            splits,
            report,
        })
    }

    /// It ends with the `attempt` at the next phase, or else with the frame that shows the last one cleared.
    fn movie(&self, records: &[Record], attempt: Option<&[Buttons]>) -> (Vec<Buttons>, Vec<Subtitle>) {
        let (mut inputs, mut subtitles) = (Vec::new(), Vec::new());
        for (record, phase) in records.iter().zip(self.phases.clone()) {
            let start = inputs.len() + record.lead_in.0.len();
            subtitles.push(Subtitle::new(start.saturating_sub(TITLE_FRAMES), self.name(phase.into())));
            subtitles.extend(subtitles::of_steps(&record.timed_steps(), start));
            inputs.extend(record.inputs());
        }
        let last_frame = records.last().and_then(|record| record.play.0.last_chunk::<1>()).map(|it| &it[..]);
        inputs.extend(attempt.filter(|inputs| !inputs.is_empty()).or(last_frame).unwrap_or_default());
        (inputs, subtitles)
    }

    fn name(&self, phase: u16) -> String {
        let level = self.settings.levels.get(usize::from(phase) - 1).filter(|level| !level.name().trim().is_empty());
        level.map_or_else(|| format!("Phase {phase}"), |level| format!("{:.200}", level.name()))
    }

    fn phase_run(&self, record: &Record, attempt: Attempt) -> PhaseRun {
        let modelled = &record.modelled;
        let hammer = if modelled.is_golden { Hammer::Golden } else { Hammer::Plain };
        let model =
            Model::with_hammer(self.rom.rules(), hammer, CostOverrides::default()).forbidding(self.settings.forbid);
        let problem = Problem { model, start: modelled.start() };
        PhaseRun {
            name: self.name(attempt.phase),
            attempt,
            movie_frames: attempt.cleared_at.unwrap_or_default(),
            hammer,
            fetched: record.fetched.clone(),
            verdict: modelled.verdict,
            route: modelled.route.as_ref().and_then(|route| problem.check(&route.parse().ok()?).ok()),
            lower_bound: modelled.lower_bound,
            steps: record.steps.parse().unwrap_or_default(),
            slack: record.slack,
            problem,
        }
    }

    fn title(&self) -> String {
        self.settings.forbid.qualify(match (self.phases.start(), self.phases.end()) {
            (first, last) if first == last => format!("Phase {first}"),
            (first, last) => format!("Phases {first} to {last}"),
        })
    }

    fn splits(&self, phases: &[PhaseRun]) -> Splits {
        let segments = phases.iter().scan(0, |game_frames, phase| {
            *game_frames += phase.attempt.frames as usize;
            Some(Segment { name: phase.name.clone(), real_frames: phase.movie_frames, game_frames: *game_frames })
        });
        Splits::new(&self.rom, &self.title(), segments.collect())
    }

    fn page<'a>(&self, phases: &'a [PhaseRun], replayed: &Replayed, stuck: Option<&Stuck>) -> RunPage<'a> {
        let row = |phase: &'a PhaseRun| RunRow {
            attempt: phase.attempt,
            name: &phase.name,
            problem: &phase.problem,
            route: phase.route.as_ref().map(|best| &best.route),
            fetch: phase.fetched.as_ref().map(ToString::to_string),
            model_frames: phase.model_frames(),
            verdict: phase.verdict,
            proof: phase.proof(),
            slack: phase.slack,
        };
        let trouble = match stuck {
            Some(Stuck { phase, cause }) => Some(format!("The run ends in phase {phase}: {cause}.")),
            None if replayed.fceux_disagrees() => Some("FCEUX plays this movie to another result.".into()),
            None => (phases.len() < self.phases.len()).then(|| "The run is not complete.".into()),
        };
        RunPage {
            title: self.title(),
            cartridge: self.rom.description(),
            is_confirmed_by_fceux: replayed.fceux.is_some() && !replayed.fceux_disagrees(),
            trouble,
            stem: STEM,
            rows: phases.iter().map(row).collect(),
        }
    }
}
