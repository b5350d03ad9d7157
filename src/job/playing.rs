//! Playing a movie file as the emulator that it is for would.

use std::cmp::Reverse;

use super::core_choice::CoreChoice;
use super::error::require;
use super::event::share;
use super::{Activity, Job, MovieFile, Replayed, Result};
use crate::console::{Console, Core, Timing};
use crate::game::Game;
use crate::host::files::shown;
use crate::host::threads;
use crate::movie::{Format, Origin};
use crate::replay::{Playback, Replay, USUAL_OFFSETS, modelled_offset};

impl Replayed {
    /// The file's line that is the first frame of a console with its timing.
    pub(super) fn first_line(&self) -> i8 {
        if self.timing == Timing::Fceux { 0 } else { self.offset }
    }
}

impl MovieFile {
    /// At its start: just switched on, or with its savestate loaded.
    pub(super) fn game(&self, cores: &CoreChoice, timing: Timing) -> Game {
        cores.start(&self.rom, self.movie.initial_state(), timing)
    }

    pub(super) fn check_offset(&self, offset: Option<i8>) -> Result<()> {
        require!(
            self.movie.origin() == Origin::PowerOn || offset.unwrap_or(0) == 0,
            "{}: --offset allows for a power-on, and this starts from a savestate",
            shown(&self.path)
        );
        Ok(())
    }
}

impl Job {
    /// With `confirms`, the reference core plays it too wherever the hardware's timing gives the same result.
    pub(super) fn play_movie(
        &self,
        file: &MovieFile,
        offset: Option<i8>,
        cores: &CoreChoice,
        confirms: bool,
    ) -> Result<Replayed> {
        file.check_offset(offset)?;
        let is_saved = file.movie.origin() == Origin::Savestate;
        self.on_sound_core(cores, || {
            let played =
                if is_saved { self.after_savestate(file, cores) } else { self.with_own_timing(file, offset, cores) }?;
            let on_hardware = || Playback::new(file.game(cores, Timing::Hardware), &file.movie, played.offset).finish();
            let may_be_same =
                || is_saved || played.timing == Timing::Hardware || on_hardware().agrees_with(&played.replay);
            if !(confirms && played.core == Core::Search && may_be_same()) {
                return Ok(played);
            }
            let busy = self.begin(Activity::Replaying);
            let playback = Playback::on_reference(&file.rom, &file.movie, played.offset);
            let playback = self.played_out(playback, &|share| busy.reach(0, share))?;
            cores.verify(&file.rom, file.movie.initial_state(), playback.played(), &playback.game.console)?;
            let replay = playback.result().of_run(file.label.run.clone());
            let is_same = !is_saved || replay.agrees_with(&played.replay);
            Ok(if is_same { Replayed { replay, core: Core::Reference, ..played } } else { played })
        })
    }

    /// Every emulator's first frame is the movie's, so there is no offset to find.
    fn after_savestate(&self, file: &MovieFile, cores: &CoreChoice) -> Result<Replayed> {
        let timing = if cores.core() == Core::Search { Timing::Fceux } else { Timing::Hardware };
        let busy = self.begin(Activity::Replaying);
        let playback = Playback::new(file.game(cores, timing), &file.movie, 0);
        let replay = self.played_out(playback, &|share| busy.reach(0, share))?.result().of_run(file.label.run.clone());
        Ok(Replayed::new(replay, file.movie.emulator(), cores.core(), timing, 0))
    }

    /// An FM2 is played with FCEUX's timing. Any other movie is played with the hardware's: at `given`, or at the
    /// offset that it states, or else at the one of the usual ones at which it gets furthest.
    fn with_own_timing(&self, file: &MovieFile, given: Option<i8>, cores: &CoreChoice) -> Result<Replayed> {
        let (movie, emulator) = (&file.movie, file.movie.emulator());
        let judged = |playback: &Playback| playback.result().of_run(file.label.run.clone());
        let may_model = movie.format == Format::Fm2 && cores.core() == Core::Search;
        let modelled = may_model.then(|| modelled_offset(&file.rom, movie.initial_ram)).flatten();
        let own = modelled.filter(|&modelled| given.is_none_or(|given| given == modelled)).map(|offset| {
            let playback = self.played_out(Playback::new(file.game(cores, Timing::Fceux), movie, 0), &|_| ());
            playback.map(|it| Replayed::new(judged(&it), emulator, Core::Search, Timing::Fceux, offset))
        });
        let own = own.transpose()?;
        if let Some(own) = own.clone().filter(Replayed::is_success) {
            return Ok(own);
        }

        let mut offsets = given.or(file.label.offset).map_or(USUAL_OFFSETS.into(), |offset| vec![offset]);
        // Its emulator's own offset wins a tie.
        offsets.sort_by_key(|&offset| offset != emulator.usual_offset());
        let busy = self.begin_parts(Activity::Replaying, offsets.len());
        let played = threads::map(offsets.len(), offsets.into_iter().enumerate(), |(part, offset)| {
            let playback = Playback::new(file.game(cores, Timing::Hardware), movie, offset);
            self.played_out(playback, &|share| busy.reach(part, share)).map(|playback| (offset, playback))
        });
        let mut played = played.into_iter().collect::<Result<Vec<_>>>()?;
        played.sort_by_key(|(_, playback)| Reverse(playback.merit()));
        let mut other_offsets: Vec<_> = played.iter().map(|(offset, playback)| (*offset, judged(playback))).collect();
        let (offset, replay) = other_offsets.remove(0);
        let clears = |replay: &Replay| replay.attempts.iter().filter(|attempt| attempt.cleared).count();
        if let Some(own) = own {
            if clears(&own.replay) >= clears(&replay) {
                return Ok(own);
            }
            let (name, outcome) = (shown(&file.path), own.replay.outcome());
            self.warn(format_args!(
                "{name} is played with the hardware's timing, for which it was made. With FCEUX's: {outcome}"
            ));
        }
        Ok(Replayed { other_offsets, ..Replayed::new(replay, emulator, cores.core(), Timing::Hardware, offset) })
    }

    fn played_out<Emulator: Console + Clone>(
        &self,
        playback: Playback<Emulator>,
        progress: &dyn Fn(f64),
    ) -> Result<Playback<Emulator>> {
        let playback = playback.play_while(|played, left| {
            progress(share(played, played + left));
            !self.stop.is_due()
        });
        self.unless_cancelled().map(|()| playback)
    }
}
