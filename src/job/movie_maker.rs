//! From buttons to movie files that an emulator has confirmed, each with the timing of the emulator that it is for.

use super::core_choice::CoreChoice;
use super::event::share;
use super::fceux_check::FceuxCheck;
use super::head_start::HeadStart;
use super::{Replayed, Result};
use crate::console::{Core, ReferenceCore, Timing};
use crate::game::rom::Rom;
use crate::game::{Game, Milestone};
use crate::host::threads;
use crate::level::Level;
use crate::movie::{Buttons, Format, InitialRam, Movie, Origin, Subtitle};
use crate::replay::{Playback, RUN_ON_FRAMES, Recorder, TAIL_FRAMES, modelled_offset, subtitles};

/// How a power-on offset is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OffsetSource {
    /// The settings give it.
    Given,
    /// FCEUX was run.
    Measured,
    /// The search core was run with FCEUX's timing.
    Modelled,
    /// The opening movie states it, or got furthest with it.
    Opening,
    /// The movies start from a savestate, and so have none.
    Savestate,
    /// It is not known.
    Assumed,
}

/// The emulators that a job has, and what its settings say of them.
pub struct Emulators<'a> {
    pub cores: CoreChoice,
    pub fceux: FceuxCheck<'a>,
    pub offset: Option<i8>,
}

/// A movie to go on from, in step with the hardware, and how its file was played.
#[derive(Clone, Copy)]
pub struct Prefix<'a> {
    pub movie: &'a Movie,
    pub played: &'a Replayed,
}

pub struct MovieMaker<'a> {
    emulators: &'a Emulators<'a>,
    pub recorder: Recorder,
    pub offset_source: OffsetSource,
    /// The model of FCEUX holds for these files.
    is_modelled: bool,
}

/// Buttons that follow the opening, with their subtitles.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Script {
    pub inputs: Vec<Buttons>,
    pub subtitles: Vec<Subtitle>,
}

/// One play as files. A file that could not be made is empty.
pub struct Confirmed {
    pub fm2: Vec<u8>,
    pub bk2: Vec<u8>,
    /// Of the FM2, or else of the BK2.
    pub replayed: Replayed,
    pub bk2_replayed: Option<Replayed>,
    pub is_ram_independent: bool,
    /// After the BK2's last button.
    pub console: Option<ReferenceCore>,
}

impl<'a> MovieMaker<'a> {
    pub fn new(
        emulators: &'a Emulators<'a>,
        rom: &Rom,
        rom_name: &str,
        levels: &[Level],
        prefix: Option<Prefix>,
    ) -> Self {
        let saved = prefix.filter(|it| it.movie.origin() == Origin::Savestate).map(|_| 0);
        let modelled =
            saved.or_else(|| modelled_offset(rom, prefix.map_or(InitialRam::Pattern, |it| it.movie.initial_ram)));
        let of_fm2 = prefix.filter(|it| it.movie.format == Format::Fm2).map(|it| it.played);
        let known = [
            (saved, OffsetSource::Savestate),
            (emulators.offset, OffsetSource::Given),
            (emulators.fceux.measured, OffsetSource::Measured),
            (of_fm2.filter(|it| it.timing == Timing::Hardware).map(|it| it.offset), OffsetSource::Opening),
            (modelled, OffsetSource::Modelled),
        ];
        let known = known.into_iter().find_map(|(offset, source)| Some((offset?, source)));
        let (offset, offset_source) = known.unwrap_or((0, OffsetSource::Assumed));
        let mut recorder = Recorder::new(rom.clone(), rom_name, levels, offset);
        if let Some(Prefix { movie, played }) = prefix {
            (recorder.opening, recorder.bk2_offset) = (movie.clone(), if of_fm2.is_some() { 0 } else { played.offset });
            recorder.is_for_submission = true;
        }
        let is_modelled = modelled == Some(offset) && of_fm2.is_none_or(|it| it.timing == Timing::Fceux);
        Self { emulators, recorder, offset_source, is_modelled }
    }

    pub fn fm2_timing(&self) -> Timing {
        if self.is_modelled && self.emulators.cores.core() == Core::Search { Timing::Fceux } else { Timing::Hardware }
    }

    /// No BK2 can start from a savestate of FCEUX.
    pub fn makes_bk2(&self) -> bool {
        self.recorder.opening.origin() == Origin::PowerOn
    }

    /// The timing of the buttons that the reference core is to play: those of the BK2, or else of the FM2.
    pub fn checked_timing(&self) -> Timing {
        if self.makes_bk2() { Timing::Hardware } else { self.fm2_timing() }
    }

    /// The timing to search with first: that of the opening's own format, or else the FM2's.
    pub fn first_timing(&self) -> Timing {
        if self.recorder.opening.format == Format::Bk2 { Timing::Hardware } else { self.fm2_timing() }
    }

    /// The timing of the file that `first` is not for, unless it is for both.
    pub fn other_timing(&self, first: Timing) -> Option<Timing> {
        [self.fm2_timing(), self.checked_timing()].into_iter().find(|&timing| timing != first)
    }

    /// Where the buttons begin: at the end of the opening.
    pub fn game(&self, timing: Timing) -> Game {
        let Recorder { rom, opening, offset, .. } = &self.recorder;
        let frames = opening.shifted(if timing == Timing::Fceux { *offset } else { 0 }).frames;
        self.emulators.cores.start(rom, opening.initial_state(), timing).after(&frames)
    }

    /// Makes the files of a play with the timing `first` and of any with the other, reads them back, and plays them from
    /// their start: the BK2 or else the FM2 on the reference core, and the FM2 on the search core and in FCEUX.
    pub fn confirm(
        &self,
        first: Timing,
        script: &Script,
        other: Option<&Script>,
        head_start: HeadStart,
        progress: &dyn Fn(f64),
    ) -> Result<Confirmed> {
        let (recorder, Emulators { cores, fceux, .. }) = (&self.recorder, self.emulators);
        let script = |timing| if timing == first { Some(script) } else { other };
        let [for_fm2, for_bk2] =
            [self.fm2_timing(), self.checked_timing()].map(|timing| Some(self.ended(script(timing)?, timing)));
        let (for_fm2, for_bk2) = (for_fm2.as_ref(), for_bk2.as_ref());
        let fm2 = for_fm2.map(|it| recorder.fm2(&it.inputs, &it.subtitles));
        let bk2 = for_bk2.filter(|_| self.makes_bk2()).map(|it| recorder.bk2(&it.inputs, &it.subtitles));
        let checked = if self.makes_bk2() { &bk2 } else { &fm2 };
        let (on_reference, in_fceux) = threads::join(
            || checked.as_deref().map(|file| self.on_reference(&reread(file), head_start, progress)).transpose(),
            || fm2.as_deref().map(|file| fceux.replay(&recorder.rom, file)).transpose(),
        );
        let ((on_reference, console), in_fceux) = (on_reference?.unzip(), in_fceux?.flatten());
        let play = |movie: &Movie, timing, offset| {
            let game = recorder.rom.start(movie.initial_state(), timing);
            Playback::new(game, movie, if timing == Timing::Fceux { 0 } else { offset })
                .finish()
                .of_run(recorder.run.clone())
        };
        let fm2_replayed = fm2.as_deref().map(reread).map(|movie| {
            let (timing, offset) = (self.fm2_timing(), recorder.offset);
            let own = play(&movie, timing, offset);
            let same_buttons = on_reference.as_ref().filter(|_| for_fm2 == for_bk2).map(|it| &it.replay);
            let confirmed = same_buttons.filter(|it| timing == Timing::Hardware || it.agrees_with(&own));
            let (replay, core) = confirmed.map_or((own, Core::Search), |it| (it.clone(), Core::Reference));
            let fceux = in_fceux.map(|it| it.of_run(recorder.run.clone()));
            Replayed { fceux, ..Replayed::new(replay, movie.emulator(), core, timing, offset) }
        });
        let bk2_replayed = on_reference.filter(|_| self.makes_bk2());
        let is_ram_independent = bk2.as_deref().map(reread).zip(bk2_replayed.as_ref()).is_none_or(|(movie, usual)| {
            let other = if movie.initial_ram == InitialRam::Zeros { InitialRam::Pattern } else { InitialRam::Zeros };
            let playback =
                Playback::new(cores.start(&recorder.rom, other, Timing::Hardware), &movie, recorder.bk2_offset);
            usual.replay.agrees_with(&playback.finish())
        });
        let replayed =
            fm2_replayed.or_else(|| bk2_replayed.clone()).expect("the first timing is that of one of the files");
        let (fm2, bk2) = (fm2.unwrap_or_default(), bk2.unwrap_or_default());
        Ok(Confirmed { fm2, bk2, replayed, bk2_replayed, is_ram_independent, console })
    }

    /// If it is for submission and ends with a clear, without the last frames that the game does as well without.
    fn ended(&self, script: &Script, timing: Timing) -> Script {
        let (mut script, all) = (script.clone(), &script.inputs[..]);
        if !self.recorder.is_for_submission {
            return script;
        }
        let earliest = all.len().saturating_sub(RUN_ON_FRAMES - TAIL_FRAMES);
        let mut game = self.game(timing).after(&all[..earliest]);
        let end = game.clone().after(&all[earliest..]);
        let needed = (earliest..all.len()).filter(|_| end.events.milestone == Some(Milestone::Cleared)).find(|&kept| {
            // A replay runs on only in a phase that has been played.
            let is_played = game.attempt.is_played && game.attempt.phase == end.attempt.phase;
            let is_after_press = is_played && (kept == earliest || all[kept - 1] != Buttons::NONE);
            let is_enough = is_after_press && game.clone().hold(Buttons::NONE, all.len() - kept).attempt == end.attempt;
            game.play(all[kept]);
            is_enough
        });
        script.inputs.truncate(needed.unwrap_or(all.len()));
        script
            .subtitles
            .retain(|subtitle| subtitle.frame < script.inputs.len() || subtitles::steps(subtitle).is_none());
        script
    }

    fn on_reference(
        &self,
        movie: &Movie,
        head_start: HeadStart,
        progress: &dyn Fn(f64),
    ) -> Result<(Replayed, ReferenceCore)> {
        let Recorder { rom, run, bk2_offset, .. } = &self.recorder;
        let playback =
            Playback::on_reference(rom, movie, *bk2_offset).skipping(head_start).play_while(|played, left| {
                progress(share(played, played + left));
                left > TAIL_FRAMES
            });
        let console = playback.game.console.clone();
        self.emulators.cores.verify(rom, movie.initial_state(), playback.played(), &console)?;
        let replay = playback.finish().of_run(run.clone());
        Ok((Replayed::new(replay, movie.emulator(), Core::Reference, Timing::Hardware, *bk2_offset), console))
    }
}

fn reread(file: &[u8]) -> Movie {
    Movie::parse(file).expect("a movie that was just written can be read")
}
