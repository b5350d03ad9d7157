use crate::cover::Board;
use crate::host::text::{assert_fault, decode};
use crate::level::random::mutated;
use crate::level::{BuiltIn, Level};

const BOARD: &str = "P.x#x\nxx..x\n#.x.#\n";

fn level() -> Level {
    Level::parse(&BuiltIn::find("level01").unwrap().level().rows().join("\n"), "stem").unwrap()
}

fn rows() -> String {
    level().rows().join("\n") + "\n"
}

/// Each line as `start`, its marks with `between` them, and `end`.
fn spread(grid: &str, start: &str, between: &str, end: &str) -> String {
    let line =
        |line: &str| [start, &line.chars().map(String::from).collect::<Vec<_>>().join(between), end, "\n"].concat();
    grid.lines().map(line).collect()
}

fn pasted_forms(grid: &str) -> Vec<String> {
    let mut forms: Vec<_> =
        [",", ";", "\t", " ", "  ", "\u{a0}", ", ", "; ", " \t"].map(|between| spread(grid, "", between, "")).into();
    forms.extend([
        spread(grid, "\"", "\",\"", "\""),
        spread(grid, "\"", ",", "\""),
        spread(grid, "'", "\t'", ""),
        spread(grid, "\"", "", "\","),
        spread(grid, "\u{a0}\u{a0}", "", "\u{200b}"),
        format!(",,,\n{},,,\n", spread(grid, ",,", ",", ",")),
        format!("sep=;\n; a note\n{};;;\n", spread(grid, ";", ";", ";;")),
        spread(grid, "\t", "\t", "\t; a note"),
        grid.to_lowercase(),
        grid.to_uppercase(),
    ]);
    let fenced =
        forms.iter().flat_map(|form| [format!("```text\n{form}```\nThanks!"), format!("```{}```", form.trim_end())]);
    fenced.collect::<Vec<_>>().into_iter().chain(forms).collect()
}

#[test]
fn every_pasted_form_is_the_same_level_or_board() {
    for form in pasted_forms(&rows()) {
        assert_eq!(Level::parse(&form, "stem"), Ok(level()), "{form}");
    }
    for form in pasted_forms(BOARD) {
        assert_eq!(form.parse::<Board>().map(|board| board.to_string()).as_deref(), Ok(BOARD), "{form}");
    }
}

#[test]
fn a_title_names_a_level_even_if_it_consists_of_marks() {
    for title in ["Phase 1", "Bombs", "1", "The \"hard\" one (v2)", "Bottom Street", "倉庫", "=== Mine ==="] {
        for text in [
            format!("{title}\n{}", rows()),
            format!("{title}\n=======\nby me\n\n```\n{}```", rows()),
            format!("{title}\n{}", spread(&rows(), "", " ", "")),
        ] {
            assert_eq!(Level::parse(&text, "stem").map(|level| level.name).as_deref(), Ok(title), "{text}");
        }
    }
    for (title, between) in [("Bombs;;;", ";"), ("\"Bombs\",,,", ","), ("\tBombs\t", "\t")] {
        let text = format!("{title}\n{}", spread(&rows(), "", between, ""));
        assert_eq!(Level::parse(&text, "stem").unwrap().name(), "Bombs");
    }
    for title in ["Depot", "# My yard", "Box", "Map 2\n-----"] {
        assert_eq!(format!("{title}\n{BOARD}").parse::<Board>().unwrap().to_string(), BOARD);
    }
}

#[test]
fn ron_may_be_pasted_too() {
    let (level, ron) = (level(), level().to_string());
    for text in [
        format!("Here is mine (it's \"hard\"):\n```ron\n{ron}```\nAny good?"),
        format!("My level\n\n{ron}"),
        format!("```{}```", ron.replace('\n', "")),
        ron.replace(' ', "\u{a0}"),
        ron.replace("rows", "ROWS").replace("name", "Name").replace("HM_", "hm_"),
        ron.replace("==___H_DHM_H__==", "= = _ _ _ H _ D H M _ H _ _ = ="),
        format!("/*\n```\n*/{ron}"),
    ] {
        assert_eq!(text.parse(), Ok(level.clone()), "{text}");
    }
}

#[test]
fn a_semicolon_stays_a_comment_among_plain_rows() {
    let noted = format!(";.;.;H\n{}", rows().replace('\n', ";1;2\n"));
    assert_eq!(Level::parse(&noted, "stem"), Ok(level()));
    assert_eq!(format!(";x;x\n{}", BOARD.replace('\n', ";x\n")).parse::<Board>().unwrap().to_string(), BOARD);
    assert_eq!("P ; start\nx;x\n.\n".parse::<Board>().unwrap().to_string(), "P\nx\n.\n");
}

#[test]
fn what_could_mean_two_things_is_refused_in_the_users_own_text() {
    let sheet = spread(&rows(), "", ",", "");
    for (text, place, cause) in [
        (sheet.replacen("1,.", "1,", 1), (4, 9), "this cell is empty"),
        (sheet.replacen("=,=,1,1", ",,,", 1), (4, 1), "this cell is empty"),
        (sheet.replacen("1,.", "1,..", 1), (4, 9), "more than one mark"),
        (sheet.replacen("1,.", "\"1,.\"", 1), (4, 8), "more than one mark"),
        (format!("Mine\n```\n{}```", sheet.replacen('B', "?", 1)), (8, 13), "unknown mark `?`"),
        (format!("```{}", rows().replacen('.', "?", 1)), (1, 6), "unknown mark `?`"),
        ("_,_,M,_,_,1,_,_,_,_,_,_,checked\n".repeat(8), (1, 25), "more than one mark"),
        (format!("{}by a friend", rows()), (9, 1), "a note"),
        (format!("Bottomless12\n{}", rows()), (9, 1), "before what is a title"),
        (format!("==......?.....==\n{}", rows()), (1, 1), "has 9 rows"),
        (format!("Mine\nRules: golden\n{}", rows()), (2, 1), "take no rules"),
        (format!("```\n{0}```\n```\n{0}```", rows()), (11, 1), "a second code block"),
        (format!("Mine\n{}", level().to_string().replace("rules", "rulse")), (4, 5), "unknown field"),
    ] {
        assert_fault(Level::parse(&text, "stem"), place, cause);
    }
    for (text, place, cause) in [
        ("P,,x\n.,.,x", (1, 3), "this cell is empty"),
        ("P x  x\n. . x", (1, 4), "not as wide"),
        ("#####\n#P x#\n#####", (2, 3), "a blank inside a row"),
        ("WWWWW\nP...x", (1, 1), "unknown mark `W`"),
        ("xx\nP...x\n.....", (1, 3), "is 2 wide"),
        ("P;.;x\n.;?;x", (2, 3), "unknown mark `?`"),
    ] {
        assert_fault(text.parse::<Board>(), place, cause);
    }
}

#[test]
fn mutated_forms_parse_or_fail_cleanly() {
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(5), 0);
    let ron = BuiltIn::find("level01").unwrap().text;
    let files = [rows(), ron.into(), ron.replace("rows:", "costs: (walk: 17, climb: 53), rows:")];
    let forms = [pasted_forms(&rows()), pasted_forms(BOARD)].concat();
    for form in files.iter().cycle().take(4000).chain(forms.iter().cycle().take(3000)) {
        let text = decode(&mutated(&mut rng, form.as_bytes()));
        let level = Level::parse(&text, "stem");
        accepted += usize::from(level.is_ok() || text.parse::<Board>().is_ok());
        match level {
            Ok(level) => assert_eq!(level.to_string().parse(), Ok(level)),
            Err(fault) => assert!(fault.to_string().lines().count() <= 5),
        }
    }
    assert!((200..4000).contains(&accepted), "{accepted}");
}
