use super::*;

const FRAME_RULE: usize = 0x20;
const RUNNING: usize = 0x31;
const COUNTDOWN: usize = 0x21;

#[test]
fn initial_ram_makes_no_difference() {
    let image = practice_cartridge(&[level(&["M1______r___"])], HOSTILE);
    let [zeros, ones] = [InitialRam::Zeros, InitialRam::Ones].map(|initial_ram| {
        let mut emulator = SearchCore::power_on(&image, initial_ram).unwrap();
        for frame in 0..450 {
            emulator.run_frame(if frame == 5 { Buttons::START } else { Buttons::RIGHT });
        }
        *emulator.ram()
    });
    assert!(documented(&zeros).is_clock_running());
    assert_eq!(zeros, ones);
}

#[test]
fn a_and_b_choose_the_phase_whose_level_then_shows_in_ram() {
    let levels = [level(&["M1__________"]), level(&["H123LBD.TO__", "_rpeS___M___"])];
    let mut game = Game::at_title(&levels, GOLDEN);
    assert_eq!(game.tap(Buttons::B).ram().bytes[0x60] + 1, 100);
    assert_eq!(game.tap(Buttons::A).tap(Buttons::A).ram().bytes[0x60] + 1, 2);

    let ram = game.tap(Buttons::START).ram();
    assert!(ram.shows_intro() && ram.has_golden_hammer() && !ram.is_paused());
    assert_eq!(ram.bytes[RUNNING], 1);
    assert_eq!((ram.phase(), ram.lives().unwrap(), ram.bytes[0x5D], ram.bytes[COUNTDOWN]), (2, 5, 1, 159));
    assert_eq!(ram.level().unwrap().rows(), levels[1].rows());
    assert_eq!((ram.player_pixels(), ram.player_cell()), (pixels(7, 10), Cell::new(0, 0)));
}

#[test]
fn the_intro_is_a_wait_and_then_longer_the_higher_he_starts() {
    for (floors_below, scroll) in [(0, 0), (1, 0), (2, 16), (3, 48), (4, 80), (5, 96), (7, 96)] {
        let mut rows = vec!["M1__________"];
        rows.resize(1 + floors_below, "____________");
        let mut game = Game::at_title(&[level(&rows)], PLAIN);
        let frames = game.tap(Buttons::START).until(Buttons::NONE, INTRO_LIMIT, |ram| ram.is_clock_running());
        assert_eq!(frames, 159 + 238 + scroll);
    }
}

#[test]
fn a_pause_cuts_the_wait_short_and_a_third_press_does_no_harm() {
    for presses in [2, 3] {
        let mut game = Game::at_title(&[level(&["M1__________"])], PLAIN);
        assert!(game.tap(Buttons::START).tap(Buttons::START).ram().is_paused());
        for _ in 1..presses {
            game.tap(Buttons::START);
        }
        let frames = 2 * presses + game.until(Buttons::NONE, INTRO_LIMIT, |ram| ram.is_clock_running());
        assert_eq!(frames, 1 + 29 + 238);
    }
}

#[test]
fn start_pauses_and_select_then_quits() {
    let mut game = Game::new(&["M1__________"], PLAIN);
    let ram = game.tap(Buttons::START).hold(Buttons::RIGHT, 5).ram();
    assert_eq!((ram.is_paused(), ram.bytes[RUNNING], ram.player_pixels()), (true, 0, pixels(7, 2)));
    assert!(!game.clone().tap(Buttons::SELECT).ram().is_in_phase());
    assert_eq!(game.tap(Buttons::START).walk(Buttons::RIGHT, 16).ram().player_pixels(), pixels(7, 3));
}

#[test]
fn the_clock_runs_on_after_the_last_target_and_the_next_phase_waits_for_an_11th_frame() {
    let start = Game::new(&["M1__________"], PLAIN);
    let changes = (0..22).map(|delay| {
        let mut game = start.clone();
        game.wait(delay).walk(Buttons::RIGHT, 16).until(Buttons::A, 22, |ram| ram.grid().is_cleared());
        assert!((35..=40).contains(&game.until(Buttons::NONE, 60, |ram| ram.music() == 6)));
        assert!((168..=178).contains(&game.until(Buttons::NONE, 300, |ram| ram.phase() == 2)));
        assert_eq!(game.ram().bytes[FRAME_RULE], 0);
        game.ram().bytes[FRAME_COUNTER]
    });
    let changes: Vec<u8> = changes.collect();
    let gaps: Vec<u8> = changes.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).filter(|&gap| gap > 0).collect();
    assert!(gaps == [11] || gaps == [11, 11], "{changes:?}");
}

#[test]
fn a_level_without_targets_is_cleared_before_the_clock_starts() {
    let mut game = Game::at_title(&[level(&["M___________"])], PLAIN);
    game.tap(Buttons::START).until(Buttons::NONE, INTRO_LIMIT, |ram| !ram.shows_intro());
    assert!(game.ram().music() == 6);
}

#[test]
fn the_long_intro_ignores_an_early_start() {
    let mut game = Game::at_title(&[level(&["M1__________"])], altered(Alteration::LongIntro));
    assert!(!game.tap(Buttons::START).ram().is_in_phase());
    assert!(game.wait(150).tap(Buttons::START).wait(INTRO_LIMIT).ram().shows_intro());
}
