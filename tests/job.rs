//! The library's jobs, as another program sees them.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use wreck::job::{
    Activity, Error, Event, FceuxUse, Job, LevelBoard, LevelFile, ReplaySettings, RunSettings, SolveSettings,
};
use wreck::{BuiltIn, Buttons, Cell, Level, Stop, Verdict};

fn short_level() -> LevelFile {
    LevelFile::named("short", format!("{}M1_2________", "............\n".repeat(7)).parse().unwrap())
}

#[test]
fn a_job_tells_what_it_does_and_hands_over_files_without_writing_them() {
    let seen = Arc::new(Mutex::new((Vec::new(), 0.0)));
    let log = Arc::clone(&seen);
    let job = Job::default().with_observer(move |event| match event {
        Event::Began(activity) => log.lock().unwrap().0.push(Some(activity)),
        Event::Ended => log.lock().unwrap().0.push(None),
        Event::Advanced(share) => log.lock().unwrap().1 = share,
        _ => {}
    });
    let best = job.solve(short_level(), SolveSettings::default()).unwrap().movies.unwrap().best;
    let (activities, share) = seen.lock().unwrap().clone();
    let expected = [Activity::StartingPhase, Activity::Searching, Activity::Playing, Activity::Confirming];
    assert_eq!(activities, expected.map(|activity| [Some(activity), None]).concat());
    assert!((0.9..=1.0).contains(&share), "{share}");

    assert!(!best.bk2.path.exists());
    let movie = job.open_movie(&best.bk2.path, &best.bk2.contents, None, false).unwrap();
    assert_eq!(Some(job.replay(&movie, &ReplaySettings::default()).unwrap().replay.frames()), best.frames());
}

#[test]
fn a_stopped_job_keeps_a_route_and_gives_up_what_has_no_result_halfway() {
    let stop = Stop::default();
    stop.request();
    let job = Job::default().with_stop(stop);
    let solved = job.solve(short_level(), SolveSettings::default()).unwrap();
    assert!(solved.interrupted && solved.is_success() && solved.solution.verdict != Verdict::Unknown);

    let movies = solved.movies.unwrap();
    let movie = job.open_movie(&movies.best.fm2.path, &movies.best.fm2.contents, None, false).unwrap();
    assert!(matches!(job.replay(&movie, &ReplaySettings::default()), Err(Error::Cancelled)));
    assert!(matches!(job.doctor(&movies.rom, wreck::Core::Search, false), Err(Error::Cancelled)));
    assert!(matches!(job.import(&movies.rom, tempfile::tempdir().unwrap().path()), Err(Error::Cancelled)));
}

#[test]
fn another_phase_follows_on_the_console_that_a_run_hands_back() {
    let job = Job::default();
    let mut solver = job.solver(SolveSettings::default()).unwrap();
    let first = solver.solve(Some(short_level())).unwrap();
    solver.go_on_from(&first).unwrap();
    let both = solver.solve(None).unwrap().movies.unwrap().best.replayed.replay.attempts;
    assert_eq!(both.iter().map(|attempt| (attempt.phase, attempt.cleared)).collect::<Vec<_>>(), [(1, true), (2, true)]);
    assert_eq!(Some(both[0].frames), first.movies.unwrap().best.frames());
}

#[test]
fn settings_that_do_not_go_together_are_refused() {
    let refusal = |change: fn(&mut SolveSettings)| {
        let mut settings = SolveSettings::default();
        change(&mut settings);
        Job::default().solver(settings).err().expect("it is refused").to_string()
    };
    assert!(refusal(|it| it.search.threads = 0).contains("--threads"));
    assert!(refusal(|it| it.phase = Some(101)).contains("1..=100"));
    assert!(refusal(|it| it.phase = Some(1)).contains("needs --rom"));
    assert!(refusal(|it| it.offset = Some(i8::MIN)).contains("--offset"));
    assert!(refusal(|it| (it.no_replay, it.fceux) = (true, FceuxUse::Always)).contains("--no-replay"));
    assert!(refusal(|it| it.play.margin_percent = f64::NAN).contains("margin"));
}

#[test]
fn a_job_in_memory_reads_no_disk_and_hands_on_its_checkpoint() {
    let level = short_level().level;
    let job = Job::default().with_files([("mine.ron".into(), level.to_string().into_bytes())]);
    assert_eq!(job.read_level("mine.ron".as_ref(), None).unwrap().level, level);
    assert!(job.read_level("levels/level01.ron".as_ref(), None).is_err());

    let stored = Arc::new(Mutex::new(Vec::new()));
    let run = |files: Vec<_>| {
        let (mut settings, log) = (RunSettings::default(), Arc::clone(&stored));
        (settings.levels, settings.effort, settings.fceux) = (vec![level.clone(); 2], Duration::ZERO, Some(false));
        let job = Job::default().with_files(files).with_observer(move |event| {
            if let Event::Stored { path, contents } = event {
                log.lock().unwrap().push((path.to_owned(), contents.to_vec()));
            }
        });
        job.run(settings).unwrap()
    };
    let whole = run(Vec::new());
    let after_one_phase = stored.lock().unwrap()[0].clone();
    assert!(!after_one_phase.0.exists());
    let resumed = run(vec![after_one_phase]);
    assert_eq!((whole.resumed, resumed.resumed), (0, 1));
    assert_eq!(resumed.fm2.contents, whole.fm2.contents);
}

#[test]
fn each_route_that_is_told_is_whole_and_the_drafts_take_the_confirmed_times() {
    let told = Arc::new(Mutex::new((Vec::new(), Vec::new())));
    let log = Arc::clone(&told);
    let job = Job::default().with_observer(move |event| match event {
        Event::Routed(route) => log.lock().unwrap().0.push(route.clone()),
        Event::Drafted(movies) => log.lock().unwrap().1 = movies.to_vec(),
        _ => {}
    });
    let (file, mut settings) = (job.read_level("level01".as_ref(), None).unwrap(), SolveSettings::default());
    settings.begin = "RR".parse().unwrap();
    let solved = job.solve(file.clone(), settings).unwrap();
    let (routes, drafts) = told.lock().unwrap().clone();
    assert!(routes.len() > 1 && routes.last() == solved.solution.best.as_ref());
    assert!(routes.iter().all(|told| wreck::check(&file.level, &told.route).as_ref() == Ok(told)));

    let filmed =
        |(_, bk2): &(_, Vec<u8>)| job.film(&job.open_movie("draft".as_ref(), bk2, None, false).unwrap()).unwrap();
    let confirmed = solved.movies.unwrap();
    let times: Vec<_> = drafts.iter().map(|draft| Some(filmed(draft).frames())).collect();
    assert_eq!(times, [confirmed.nearest.unwrap().frames(), confirmed.best.frames()]);
}

#[test]
fn a_film_shows_what_a_player_sees_who_presses_its_buttons() {
    let job = Job::default();
    let best = job.solve(short_level(), SolveSettings::default()).unwrap().movies.unwrap().best;
    let movie = job.open_movie(&best.bk2.path, &best.bk2.contents, None, false).unwrap();
    let (mut film, mut play) = (job.film(&movie).unwrap(), job.take_over(&movie).unwrap());
    while film.reached().is_some() {
        film.advance();
    }
    assert!(film.still(u32::MAX).attempt.cleared && !film.still(film.frames() - 1).attempt.cleared);
    while !play.is_over() {
        let (clock, next) = (play.attempt().frames, film.still(play.attempt().frames + 1));
        // Two opposite ways are as good as neither.
        play.press(next.buttons | Buttons::UP | Buttons::DOWN);
        assert!(!(2..film.frames() - 1).contains(&clock) || play.screen() == next.pixels, "at {clock}");
        assert!(!play.sound().is_empty() && clock <= film.frames());
    }
    let own = job.open_movie("own".as_ref(), &play.bk2(), None, false).unwrap();
    let replay = job.replay(&own, &ReplaySettings::default()).unwrap().replay;
    assert_eq!((replay.is_cleared(), Some(replay.frames())), (true, best.frames()));
}

#[test]
fn any_painted_level_is_a_level_file_with_that_one_mark_changed() {
    let (mut random, brushes) = (fastrand::Rng::with_seed(1), LevelBoard::brushes());
    let mut level = BuiltIn::find("third-time-lucky").unwrap().level();
    for _ in 0..2000 {
        let (cell, mark) =
            (Cell::new(random.u8(..), random.u8(..)), random.choice(&brushes).unwrap().mark.unwrap_or('B'));
        let is_inside = (2..14).contains(&cell.column());
        let Ok(painted) = level.with_mark(cell, mark) else {
            assert!(!is_inside || cell == level.start());
            continue;
        };
        let has_moved = |other| mark == 'M' && other == level.start();
        assert!(Cell::all().all(|it| it == cell || has_moved(it) || painted.mark(it) == level.mark(it)));
        assert!(painted.mark(cell) == mark || !is_inside);
        assert_eq!(painted.to_string().parse::<Level>().unwrap(), painted);
        level = painted;
    }
    assert_eq!(level.prize(), None);
}
