use super::random::small_level;
use super::*;

fn level01() -> &'static str {
    BuiltIn::find("level01").unwrap().text
}

fn error_of(from: &str, to: &str) -> String {
    assert!(level01().contains(from));
    Level::parse(&level01().replacen(from, to, 1), "x").unwrap_err().to_string()
}

#[test]
fn every_built_in_level_parses_and_has_a_lesson() {
    for built_in in BuiltIn::ALL {
        assert!(!built_in.level().grid().is_cleared());
        assert!(!built_in.lesson().is_empty(), "{}", built_in.stem);
    }
}

#[test]
fn spellings_of_one_level_are_equal() {
    let plain: Level = level01().parse().unwrap();
    for (from, to) in [
        ("\n", "\r\n"),
        ("    ", "\t"),
        ("(\n", "Level(\n"),
        ("(\n", "Phase (\n"),
        ("Classic", "classic"),
        ("Classic", "\"classic\""),
        ("Classic", "/* the (post's) */ Classic // see \"docs\"\n"),
        ("==\",", "==\", // a (row)"),
        ("rows:", "costs: (), rows:"),
        ("(\n", "# it's \"mine\n( # é\n"),
        ("\"Phase 1\"", "r##\"Phase 1\"##"),
        ("1\",", "1\"# it's\n,"),
        ("==", ""),
    ] {
        assert_eq!(level01().replace(from, to).parse(), Ok(plain.clone()), "{from} as {to}");
    }
}

#[test]
fn a_level_that_names_no_rules_is_under_those_of_the_game() {
    let rows = level01().parse::<Level>().unwrap().rows();
    let level = Level::parse(&format!("# mine (new)\n\n  {}\n", rows.join(" \n  ")), "stem").unwrap();
    assert_eq!((level.name(), level.rules(), level.rows()), ("stem", Rules::Game, rows));
    let unnamed = |settings| level01().replace("rules: Classic,", settings).parse::<Level>().unwrap();
    for (level, hammer) in [(unnamed(""), Hammer::Plain), (unnamed("hammer: Golden,"), Hammer::Golden)] {
        assert_eq!((level.rules(), level.hammer()), (Rules::Game, hammer));
    }
}

#[test]
fn a_written_level_reads_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut level = small_level(&mut rng, Rules::Golden, 8);
        level.name = format!("\"(((((((((((((((((( # \\ é\n\0\u{7f}\u{301}'{}", rng.char(..));
        assert_eq!(level.to_string().parse(), Ok(level));
    }
}

#[test]
fn the_hammer_and_the_prize_read_back() {
    let level: Level = level01().replace("Classic", "Game, hammer: golden, prize: (5, 6)").parse().unwrap();
    assert_eq!((level.rules(), level.hammer(), level.prize()), (Rules::Game, Hammer::Golden, Some(Cell::new(5, 6))));
    assert!(level.to_string().contains("rules: Game,\n    hammer: Golden,\n    prize: (5, 6),\n"));
    assert_eq!(level.to_string().parse(), Ok(level));
}

#[test]
fn a_bad_setting_is_named() {
    for (setting, cause) in [
        ("prize: (5, 5)", "not in the wall at row 5, column 5"),
        ("prize: (13, 6)", "off the grid"),
        ("prize: 86", "as in `prize: (4, 11)`"),
        ("hammer: Gold", "unknown hammer `Gold`"),
        ("name: “Phase 1”", "plain double quote"),
        ("name: 'Phase 1'", "plain double quote"),
    ] {
        assert!(error_of("name: \"Phase 1\"", setting).contains(cause), "{setting}");
    }
}

#[test]
fn a_hammer_picks_among_the_rules_that_prescribe_one() {
    let level: Level = level01().parse().unwrap();
    let after = |hammer| Rules::ALL.map(|rules| level.clone().with_rules(rules).with_hammer(hammer).rules());
    assert_eq!(after(Hammer::Plain), [Rules::Classic, Rules::Full, Rules::Full, Rules::Game]);
    assert_eq!(after(Hammer::Golden), [Rules::Golden, Rules::Golden, Rules::Golden, Rules::Game]);
    let golden = level.with_rules(Rules::Golden).with_rules(Rules::Game);
    assert_eq!([golden.hammer(), golden.with_rules(Rules::Full).hammer()], [Hammer::Golden, Hammer::Plain]);
}

#[test]
fn errors_show_the_place_and_the_cure() {
    let errors = [
        error_of("HM_", "H__"),
        error_of("==11.", "==1M."),
        error_of("==11.", "==11"),
        error_of("_111==", "__"),
        error_of("        \"==............==\",\n", ""),
        error_of("3L.", "30."),
        error_of("==11", "=111"),
        error_of("rules:", "rulse:"),
        error_of("Classic", "Clasic"),
        error_of("rows:", "costs: (walk: 0), rows:"),
        error_of("rows:", "costs: (fall: 10001), rows:"),
        error_of("rows:", "costs: (airwalk: 3), rows:"),
        error_of("rows:", "name: \"again\", rows:"),
        error_of("111==\",", "111==\""),
        error_of("\"Phase 1\"", "7"),
        error_of("rows: [", &format!("rows: {}", "[".repeat(100_000))),
        Level::parse("", "x").unwrap_err().to_string(),
    ];
    insta::assert_snapshot!(errors.join("\n\n"));
}

#[test]
fn a_megabyte_of_anything_is_refused() {
    for part in ["1,", "\"\",", "(", "[", "{", "Some(", "a:(),", "/*", "r#\"", "\"\\", "1,#\n"] {
        assert!(error_of("rows: [", &format!("rows: [{}", part.repeat(1_000_000 / part.len()))).len() < 700, "{part}");
    }
}
