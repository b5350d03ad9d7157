//! `wreck draw`, the pictures of `wreck replay`, and `wreck solve --report`.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};
use resvg::usvg::roxmltree::Document;

use crate::harness::Folder;
use crate::solve::LEDGE;

/// Every tile and every enemy.
const SAMPLER: &str = r#"(name: "Sampler", rules: Golden, rows: [
    "............", "............", "............", "............",
    "..1.....rpeS", "_.B2D_..L_O_", "_HT_.._.L___", "_HM_____3__1",
])"#;
/// A blast and the ride down on it, a pillar, air-walks, a fall and a wrap.
const SAMPLER_STEPS: &str = "LUURSKLURSLURRSRRrrRSLLLLLLLLLLLLLS";
const TINY: &str = r#"(rules: Full, rows: [
    "____________", "____________", "____________", "____________",
    "____________", "____________", "_1H_________", "_MH12_______",
])"#;
const ODD_NAME: &str = r#"</title><script>&amp;"' \N"#;

fn named(name: &str) -> String {
    TINY.replacen('(', &format!("(name: {name:?}, "), 1)
}

fn frames(gif: &[u8]) -> Vec<RgbaImage> {
    let decoded = GifDecoder::new(Cursor::new(gif)).unwrap().into_frames();
    decoded.map(|frame| frame.unwrap().into_buffer()).collect()
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| Some(node.text()?.into()))
        .collect()
}

/// What lies between `before` and the next `after`.
fn part<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    text.split_once(before).and_then(|(_, rest)| rest.split_once(after)).expect(before).0
}

#[test]
fn a_route_and_a_graph_match_their_snapshots() {
    let folder = Folder::new();
    folder.write("sampler.ron", SAMPLER);
    folder.wreck(&format!("draw sampler.ron --view route --steps {SAMPLER_STEPS} --out route.svg")).exits(0);
    insta::assert_binary_snapshot!("route.svg", folder.read("route.svg"));
    folder.wreck("draw level01 --view graph --out graph.dot").exits(0);
    insta::assert_snapshot!("graph", folder.text("graph.dot"));
}

/// After a change that is meant, look at the pictures before accepting the new checksums.
#[test]
fn every_view_matches_its_checksum() {
    let folder = Folder::new();
    folder.write("sampler.ron", SAMPLER);
    folder.write("tiny.txt", TINY);
    let commands = [
        "sampler.ron --view level --out a.svg",
        "sampler.ron --view level --out a.png",
        "sampler.ron --view graph --out a.svg",
        "level01 --view graph --unreachable --out a.svg",
        "level01 --view graph --layout force --out a.svg",
        "level01 --view distances --out a.svg",
        "tiny.txt --view morph --out a.gif",
        "tiny.txt --view nearest --out a.gif",
    ];
    let lines = commands.map(|command| {
        let run = folder.wreck(&format!("draw {command}")).exits(0);
        format!("{:08x} {command}", crc32fast::hash(&folder.read(run.stdout.trim())))
    });
    insta::assert_snapshot!("checksums", lines.join("\n"));
}

#[test]
fn views_that_search_are_the_same_every_time() {
    let folder = Folder::new();
    folder.write("tiny.txt", TINY);
    for (command, ending) in [("level01 --view route", "svg"), ("tiny.txt --view search", "gif")] {
        let [first, second] = ["first", "second"].map(|name| {
            folder.wreck(&format!("draw {command} --out {name}.{ending}")).exits(0);
            folder.read(&format!("{name}.{ending}"))
        });
        assert!(first == second, "{command}");
    }
    assert!(frames(&folder.read("first.gif")).len() > 3);
    let words = texts(&folder.text("first.svg"));
    assert!(
        ["Nearest neighbour: 1111 frames", "Optimal: 926 frames"].iter().all(|line| words.contains(&(*line).into()))
    );
}

#[test]
fn distances_name_the_nearest_target() {
    let folder = Folder::new();
    folder.wreck("draw level01 --view distances --out D.SVG").exits(0);
    let words = texts(&folder.text("D.SVG"));
    assert!(words.contains(&"69".into()) && words.iter().any(|line| line.contains("69 frames away")), "{words:?}");
}

#[test]
fn levels_with_nothing_to_do_or_no_way_to_do_it_are_drawn() {
    let folder = Folder::new();
    folder.write("empty.txt", TINY.replace(['1', '2'], "_"));
    folder.write("caged.txt", TINY.replace("_MH", "OMO"));
    for (level, status) in [("empty.txt", 0), ("caged.txt", 1)] {
        for view in ["graph --layout force -o a.svg", "distances -o a.svg", "nearest -o a.gif", "search -o a.gif"] {
            folder.wreck(&format!("draw {level} --view {view}")).exits(0);
        }
        folder.wreck(&format!("draw {level} --view route -o a.png")).exits(status);
        folder.wreck(&format!("solve {level} --report --no-replay")).exits(status);
    }
    assert!(folder.text("wreck-out/caged.html").contains("cannot be cleared"));
}

#[test]
fn pictures_show_where_nearest_neighbour_goes_wrong_and_the_report_races_the_backtracking_player() {
    let folder = Folder::new();
    folder.write("ledge.txt", LEDGE);
    folder.wreck("draw ledge.txt --view route --out a.svg").exits(0);
    folder.wreck("solve ledge.txt --report").exits(0);
    let html = folder.text("wreck-out/ledge.html");
    for text in [&folder.text("a.svg"), &html] {
        assert_eq!([part(text, "data-fatal=\"", "\""), part(text, "data-missed=\"", "\"")], ["6,10", "6,3"]);
        assert!(
            ["Nearest neighbour: not cleared", "Backtracking greedy: ", "at step 3"].iter().all(|it| text.contains(it))
        );
    }
    assert_eq!(part(part(&html, "racer racer1", "</figure>"), "<h3>", "</h3>"), "Backtracking greedy");

    // The ring around the lost wall is red in the last frame, and not in the first.
    folder.wreck("draw ledge.txt --view nearest --out a.gif").exits(0);
    let shown = frames(&folder.read("a.gif"));
    let is_ringed = |frame: &RgbaImage| matches!(frame.get_pixel(194, 432).0, [180..=255, 0..80, 0..80, _]);
    assert!(!is_ringed(&shown[0]) && is_ringed(shown.last().unwrap()));
}

#[test]
fn a_name_stays_text() {
    let folder = Folder::new();
    folder.write("levels/a b.ron", named(ODD_NAME));
    folder.write("levels/index.ron", named("\u{1b}[31m\n\u{ffff}"));
    folder.write("levels/broken.ron", "<b>");
    let draw =
        |out: &str| folder.command().args(["draw", "levels/a b.ron", "--view", "graph", "-o", out]).assert().success();
    draw("a.svg");
    assert!(texts(&folder.text("a.svg"))[0].starts_with(ODD_NAME));
    draw("a.dot");
    assert!(folder.text("a.dot").contains(r#"label="</title><script>&amp;amp;\"' \\N","#));
    folder.wreck("draw levels/index.ron --out a.png").exits(0);

    folder.wreck("solve levels --report --no-replay").exits(2);
    let escaped = r"&#60;/title&#62;&#60;script&#62;&#38;amp;&#34;&#39; \N";
    let index = folder.text("wreck-out/index.html");
    assert!(index.contains(&format!(r#"<a href="a%20b.html">{escaped}</a>"#)), "{index}");
    assert!(index.contains("broken.ron") && !index.contains("<b>"));
    assert_eq!(part(&folder.text("wreck-out/a b.html"), "<h1>", "</h1>"), escaped);
    assert!(index.contains("index-report.html") && folder.path("wreck-out/index-report.html").exists());
}

#[test]
fn mistakes_list_the_choices_and_come_before_the_work() {
    let folder = Folder::new();
    folder.wreck("draw level01 --view map --out a.png").exits(2).complains("level, graph, morph, distances");
    folder.wreck("draw level01 --view graph --out a.jpg").exits(2).complains(".svg, .png or .dot");
    folder.wreck("draw level01 --out a.gif").exits(2).complains("--view morph, nearest, search");
    folder.wreck("draw level01 --layout force --out a.png").exits(2).complains("--layout needs --view graph");
    folder.wreck("draw level01 --view route --steps RU --out a.png").exits(2).complains("step 2");
    folder.write("file", "");
    // The steps are illegal too, but that is not reached.
    folder.wreck("draw level01 --view route --steps U --out file/a.png").exits(2).complains("cannot write there");
    folder.wreck("solve level01 --report --no-replay --out file").exits(2).complains("cannot write there");
    assert!(!folder.path("a.png").exists());
}

#[test]
fn the_report_holds_the_splits_the_race_and_the_movies() {
    let folder = Folder::new();
    folder.write("tiny.txt", TINY);
    let result = folder.wreck("solve tiny.txt --report --json").exits(0).json();
    assert!(folder.path(result["report"].as_str().unwrap()).exists());
    let html = folder.text("wreck-out/tiny.html");
    let embedded = |before: &str| BASE64_STANDARD.decode(part(part(&html, before, ">"), "base64,", "\"")).unwrap();
    assert_eq!(embedded("download=\"tiny-best.fm2\""), folder.read("wreck-out/tiny-best.fm2"));
    assert_eq!(embedded("download=\"tiny.lss\""), folder.read("wreck-out/tiny.lss"));
    let (price, replayed) = (&result["best"]["frames"], &result["best"]["replay"]["frames"]);
    let why = part(&html, "id=\"price-gap\"", "</p>");
    assert!(why.contains(&format!("at {price} frames")) && why.contains(&format!("takes {replayed},")), "{why}");
    assert!(html.contains("id=\"race-slider\"") && folder.read("wreck-out/tiny-race.gif").starts_with(b"GIF"));
    assert!(
        html.contains(&format!("wreck check tiny.txt --rules full {}<", result["best"]["steps"].as_str().unwrap()))
    );
    assert!(html.contains("Replayed on the practice cartridge"));
    assert!(html.contains(&format!("<th>Best route</th><td>{}</td></tr>", result["best"]["replay"]["frames"])));
    insta::assert_snapshot!("splits", part(&html, "<div id=\"splits\" class=\"table\">", "</div>"));

    folder.wreck("solve tiny.txt --report --rom wreck-out/tiny.nes --no-fceux --out own").exits(0);
    let own = folder.text("own/tiny.html");
    assert!(html.contains(".nes\"") && !own.contains(".nes\""), "a user's ROM must never be embedded");
}

#[test]
fn a_recording_ends_on_the_screenshot_of_the_last_frame() {
    let folder = Folder::new();
    folder.write("tiny.txt", TINY);
    folder.wreck("solve tiny.txt --out .").exits(0);
    folder.wreck("replay tiny-best.fm2 --gif a.gif --screenshot last.png --json").exits(0).json();
    folder.wreck("replay tiny-best.fm2 --gif b.gif --screenshot early.png --frame 90").exits(0);
    assert!(folder.read("a.gif") == folder.read("b.gif"));
    let screen = |image: &RgbaImage| image::imageops::crop_imm(image, 20, 78, 512, 480).to_image();
    let shot = |name| screen(&image::load_from_memory(&folder.read(name)).unwrap().into_rgba8());
    let recorded = frames(&folder.read("a.gif"));
    assert!(screen(recorded.last().unwrap()) == shot("last.png") && screen(&recorded[29]) == shot("early.png"));
    assert!(shot("early.png") != shot("last.png"));

    folder.wreck("replay tiny-nearest.fm2 --race tiny-best.bk2 --gif race.gif").exits(0);
    assert!(frames(&folder.read("race.gif"))[0].width() > 1024);
    folder.wreck("replay tiny-best.fm2 --gif a.png").exits(2).complains("must end in .gif");
    folder.wreck("replay tiny-best.fm2 --screenshot a.png --frame 99999").exits(2).complains("ends at frame");
}
