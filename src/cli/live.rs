//! A job on the terminal: its events as progress bars and messages on stderr, and Ctrl-C as its stop.

use std::fmt;
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use console::style;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::terminal::{note, warn};
use crate::host::files::shown;
use crate::job::{Activity, Event, Job, RomFile};
use crate::{Cartridge, Stop};

const BAR_TICKS: u16 = 10_000;

pub fn job() -> Job {
    let cache = std::env::var_os("WRECK_CACHE").map(Into::into).or_else(|| Some(dirs::cache_dir()?.join("wreck")));
    let (stop, bar) = (Stop::default(), Mutex::new(ProgressBar::hidden()));
    Job::default()
        .with_stop(stop.clone())
        .with_cache(cache)
        .with_observer(move |event| show(event, &mut bar.lock().unwrap_or_else(PoisonError::into_inner), &stop))
}

fn show(event: Event<'_>, bar: &mut ProgressBar, stop: &Stop) {
    match event {
        Event::Began(activity) => {
            // Until there is a result to keep, Ctrl-C ends the program at once.
            if matches!(activity, Activity::Searching | Activity::Playing | Activity::Running) {
                catch_interrupt(stop);
            }
            *bar = bar_for(activity);
        }
        #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a share lies between 0 and 1")]
        Event::Advanced(share) => {
            bar.set_position((f64::from(BAR_TICKS) * share) as u64);
            if stop.is_requested() {
                bar.set_message("finishing; Ctrl-C again quits");
            }
        }
        Event::Doing(doing) => bar.set_message(doing.to_owned()),
        Event::Searched(progress) => bar.set_message(progress.to_string()),
        Event::Played(progress) => bar.set_message(progress.to_string()),
        Event::Ended => *bar = ProgressBar::hidden(),
        Event::Note(text) => bar.suspend(|| note(text)),
        Event::Warning(text) => bar.suspend(|| warn(text)),
        Event::Kept { file, copy } => {
            bar.suspend(|| note(format_args!("Kept the earlier {} as {}", shown(file), shown(copy))));
        }
        Event::OtherRom(file) => warn_of_other_rom(file),
        Event::Wrote(path) => note(format_args!("Wrote {}", shown(path))),
        Event::Routed(_) | Event::Drafted(_) | Event::Stored { .. } => {}
    }
}

/// It is drawn only on a terminal, and cleared when dropped.
fn bar_for(activity: Activity) -> ProgressBar {
    let has_end = matches!(
        activity,
        Activity::Confirming | Activity::Replaying | Activity::Recording | Activity::Importing | Activity::Calibrating
    );
    let template = if activity == Activity::Running {
        "{prefix:.bold} {bar:16.cyan/dim} {elapsed:>3}{left} {wide_msg}"
    } else if has_end {
        "{prefix:.bold} {bar:30.cyan/dim} {percent:>3}%{left} {wide_msg}"
    } else {
        "{spinner:.cyan} {prefix:.bold} {elapsed:>3} {wide_msg}"
    };
    let look = ProgressStyle::with_template(template).expect("the templates are fixed").with_key(
        "left",
        |state: &ProgressState, out: &mut dyn fmt::Write| {
            out.write_str(&time_left(state.elapsed(), state.fraction())).unwrap_or_default();
        },
    );
    let bar = ProgressBar::new(BAR_TICKS.into()).with_style(look).with_prefix(activity.to_string());
    if !has_end && !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// At the pace so far. Nothing for the first second, when the estimate is wild and most work is over before it could be
/// read.
fn time_left(elapsed: Duration, done: f32) -> String {
    let left = Duration::try_from_secs_f32(elapsed.as_secs_f32() * (1.0 - done) / done).ok();
    let seconds = left.filter(|_| elapsed.as_secs() > 0).map(|left| left.as_secs().saturating_add(1));
    seconds.map_or_else(String::new, |seconds| format!(", {}:{:02} left", seconds / 60, seconds % 60))
}

/// A warning that cannot be missed.
fn warn_of_other_rom(RomFile { rom, path }: &RomFile) {
    let what = match rom.cartridge {
        Cartridge::Practice => "It is the practice cartridge.",
        _ => "It may be a level hack or a bad dump.",
    };
    let rule = style("!".repeat(78)).for_stderr().yellow().bold();
    note(&rule);
    warn(format_args!("{} is NOT the known Wrecking Crew ROM ({}).", shown(path), rom.md5()));
    note(format_args!("{what}\nTimes and movies made with it hold for this ROM only.\n{rule}"));
}

/// From now on the first Ctrl-C requests `stop`, and a second one ends the program.
fn catch_interrupt(stop: &Stop) {
    /// A wrapper such as `timeout` or `cargo run` passes on a signal that has already arrived.
    const ECHO: Duration = Duration::from_millis(500);
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let (stop, mut first) = (stop.clone(), None);
        // Without a handler Ctrl-C keeps its usual meaning, which is no reason to refuse the work.
        let _ = ctrlc::set_handler(move || {
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                std::process::exit(130);
            }
            stop.request();
        });
    });
}

#[test]
fn only_long_work_shows_the_time_left() {
    let shown = |elapsed, done| time_left(Duration::from_millis(elapsed), done);
    let times = [shown(900, 0.5), shown(2000, 0.0), shown(1500, 0.25), shown(124_500, 0.5)];
    assert_eq!(times, ["", "", ", 0:05 left", ", 2:05 left"]);
}
