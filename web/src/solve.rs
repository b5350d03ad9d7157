//! Solving the editor's level, or a phase of the user's ROM.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::JsError;
use wreck::job::{LevelBoard, Movies, Played, SolveSettings, Solved};
use wreck::{Level, PricedRoute, Progress, Stop, Verdict};

use crate::Result;
use crate::catalogue::tricks;
use crate::editor::{Sketch, file_of};
use crate::files::Shelf;
use crate::news::{self, News};
use crate::outcome::{Outcome, in_frames};

/// A tab has 4 GB at most, and a phone's far less.
const SEARCH_MEMORY: usize = 1 << 30;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Solve {
    /// A level's text, or a phase of the shelf's ROM.
    subject: Subject,
    forbid: Vec<String>,
    fetch: bool,
    enemies: bool,
    /// For the route search.
    seconds: f64,
    /// Only the route is wanted, and all work ends with those seconds.
    is_glance: bool,
    /// Tighten with this effort.
    #[tsify(optional)]
    effort: Option<f64>,
    /// Play this route, and search for none.
    #[tsify(optional)]
    steps: Option<String>,
}

#[derive(Deserialize, Tsify)]
#[serde(untagged)]
pub enum Subject {
    Level(String),
    Phase(u8),
}

/// A route and its proof.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Routing {
    /// None while the search goes on.
    #[tsify(optional)]
    level: Option<Sketch>,
    svg: String,
    legend: Vec<(String, String)>,
    #[tsify(type = "'optimal' | 'feasible' | 'unclearable' | 'unknown'")]
    verdict: Verdict,
    proof: String,
    is_unsettled: bool,
    #[tsify(optional)]
    frames: Option<u32>,
    #[tsify(optional)]
    steps: Option<String>,
    /// The greedy player's name and frames.
    #[tsify(optional)]
    greedy: Option<(String, u32)>,
    facts: Vec<(String, String)>,
}

impl Routing {
    pub fn so_far(level: &Level, best: &PricedRoute, search: &Progress) -> Self {
        let LevelBoard { svg, legend, .. } = LevelBoard::new(level, Some(&best.route));
        Self {
            level: None,
            svg,
            legend,
            verdict: Verdict::Feasible,
            proof: format!("the best so far; no route is under {} frames", search.lower_bound),
            is_unsettled: true,
            frames: Some(best.frames),
            steps: Some(best.route.to_string()),
            greedy: None,
            facts: vec![("Steps".into(), best.route.to_string())],
        }
    }

    fn new(solved: &Solved) -> Self {
        let (Solved { file, solution, fetched, .. }, LevelBoard { svg, legend, .. }) = (solved, solved.board());
        let mut facts = vec![("Rules", file.level.rules_in_words())];
        facts.extend(fetched.iter().map(|it| ("Fetch", format!("{it}. The route is for what is then left."))));
        if let Some(best) = solution.best.as_ref().filter(|best| best.frames > 0) {
            facts.extend([("In words", solved.in_words(&best.route)), ("Steps", best.route.to_string())]);
        }
        facts.extend(solved.stranding().map(|stranding| ("Stranded", stranding.to_string())));
        facts.extend(solved.caveats());
        facts.push(("Search", format!("{} nodes in {:.3} s", solution.nodes, solution.seconds)));
        Self {
            level: Some(Sketch::new(&file.level)),
            svg,
            legend,
            verdict: solution.verdict,
            proof: solved.proof(),
            is_unsettled: solved.is_unsettled(),
            frames: solution.best.as_ref().map(|best| best.frames),
            steps: solution.best.as_ref().map(|best| best.route.to_string()),
            greedy: solution.greedy().map(|(name, route)| (name.into(), route.frames)),
            facts: facts.into_iter().map(|(label, text)| (label.into(), text)).collect(),
        }
    }
}

pub fn solve(shelf: &Shelf, request: &Solve) -> Result<Outcome> {
    let mut settings = SolveSettings::default();
    settings.search.time_limit = Duration::try_from_secs_f64(request.seconds)?;
    settings.search.memory_limit = SEARCH_MEMORY;
    settings.play.effort = request.effort.map(Duration::try_from_secs_f64).transpose()?;
    settings.route = request.steps.as_deref().map(str::parse).transpose()?;
    (settings.forbid, settings.fetch, settings.no_replay) =
        (tricks(&request.forbid)?, request.fetch, request.is_glance);
    let (file, level) = match &request.subject {
        Subject::Level(text) => {
            settings.enemies = request.enemies;
            let level: Level = text.parse()?;
            (Some(file_of(level.clone())), Some(level))
        }
        &Subject::Phase(phase) => {
            let own = shelf.rom()?.ok_or_else(|| JsError::new("there is no ROM to take the phase from"))?;
            let level = own.rom.phase(phase).ok().map(|level| level.with_rules(own.rom.rules()));
            (settings.rom, settings.phase) = (Some(own), Some(phase));
            (None, level)
        }
    };
    let stop = if request.is_glance { Stop::default().within(settings.search.time_limit) } else { Stop::default() };
    // The routes after a fetch are not for the whole level.
    let job =
        shelf.job(None, stop).with_observer(news::observer(level.filter(|_| !request.fetch && !request.is_glance)));
    let is_practice = settings.rom.is_none();
    let tell = |solved: &Solved| News::Routed { routing: Routing::new(solved).into() }.tell();
    let solved = job.solver(settings)?.solve_without_report(file, &tell)?;
    Ok(solved.movies.as_ref().map_or_else(Outcome::default, |movies| outcome(&solved, movies, is_practice)))
}

fn outcome(solved: &Solved, movies: &Movies, is_practice: bool) -> Outcome {
    let (fastest, rom) = (movies.fastest(), &movies.rom);
    let name = if movies.tightened.is_some() { "Tightened" } else { "The best route" };
    let time = fastest.frames().map_or("not cleared".into(), in_frames);
    let mut outcome = Outcome::new(format!("{name} in play: {time}"), solved.is_success(), rom);
    outcome.frames = fastest.frames();
    if let Some(trouble) = fastest.trouble() {
        outcome.fact("Trouble", trouble);
    }
    match (solved.claims(), &solved.play_bound) {
        (Some(claims), _) => outcome.fact("Play bound", claims.join(" ")),
        (None, Some(bound)) => outcome.fact("Play bound", bound.claim()),
        (None, None) => {}
    }
    if !fastest.is_ram_independent {
        outcome.fact("Mind", wreck::job::DEPENDS_ON_RAM);
    }
    let runs = [fastest].into_iter().chain(movies.greedy().map(|(_, played)| played));
    for Played { fm2, bk2, replayed, bk2_replayed, .. } in runs {
        outcome.offer_movies(rom, [(fm2, Some(replayed)), (bk2, bk2_replayed.as_ref())]);
    }
    outcome.offer_splits(movies.splits.as_ref());
    if is_practice {
        outcome.offer_practice_cartridge(&movies.rom_path, rom);
    }
    outcome
}
