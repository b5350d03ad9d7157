//! One level's result as JSON.

use serde_json::{Value, json};

use crate::PricedRoute;
use crate::cli::replayed::{self, merged};
use crate::job::{Movies, Played, Solved};

pub fn solved(solved: &Solved, with_top: bool) -> Value {
    let Solved { file, solution, movies, .. } = solved;
    let route = |priced: &PricedRoute, pick: fn(&Movies) -> Option<&Played>| {
        let replay = movies.as_ref().and_then(|movies| Some(played(movies, pick(movies)?)));
        merged([Some(json!(priced)), Some(json!({ "words": solved.in_words(&priced.route), "replay": replay }))])
    };
    let ranked = |priced: &PricedRoute| {
        let fork = solution.best.as_ref().and_then(|best| solved.problem.fork(&priced.route, &best.route));
        merged([Some(json!(priced)), Some(json!({ "words": solved.in_words(&priced.route), "fork": fork }))])
    };
    let tightening = movies.as_ref().and_then(|movies| {
        let (_, summary) = movies.tightened.as_ref()?;
        Some(json!({ "plain_replay": played(movies, &movies.best), "tighten": summary, "claims": solved.claims() }))
    });
    let best =
        solution.best.as_ref().map(|best| merged([Some(route(best, |it| Some(it.fastest()))), tightening.clone()]));
    let unrouted = movies.as_ref().filter(|_| best.is_none());
    let unrouted =
        unrouted.map(|movies| merged([Some(json!({ "replay": played(movies, movies.fastest()) })), tightening]));
    merged([
        Some(json!({
            "level": file.level.name(), "file": file.path.to_string_lossy(), "rules": file.level.rules(),
            "hammer": file.level.hammer(), "verdict": solution.verdict, "lower_bound": solution.lower_bound, "gap": solution.gap(),
            "reason": solution.reason, "nodes": solution.nodes, "seconds": solution.seconds,
            "leaves_out_spike": solution.leaves_out_spike, "interrupted": solved.interrupted, "targets": solved.targets(),
            "nearest_target_frames": solved.nearest_target_frames(),
            "nearest": solution.nearest.as_ref().map(|nearest| route(nearest, |it| it.nearest.as_ref())), "best": best,
            "stranding": solved.stranding(),
            "backtracking": solved.stranding().map(|stranding| route(&stranding.backtracking, |it| it.backtracking.as_ref())),
        })),
        Some(replayed::play_bound_json(solved.play_bound.as_ref())),
        unrouted,
        (!file.level.forbidden().is_empty())
            .then(|| json!({ "forbidden": file.level.forbidden(), "trick_cost": solved.trick_cost })),
        (!solution.begin.steps().is_empty()).then(|| json!({ "begin": solution.begin })),
        with_top.then(
            || json!({ "top": solution.top.iter().map(ranked).collect::<Value>(), "top_proved": solution.top_proved }),
        ),
        solved.fetched.as_ref().map(|fetched| json!({ "fetch": fetched })),
        movies.as_ref().and_then(|movies| Some(json!({ "splits": movies.splits.as_ref()?.path.to_string_lossy() }))),
        solved.opening.as_ref().map(|summary| json!({ "from": summary })),
        solved.report.as_ref().map(|page| json!({ "report": page.path.to_string_lossy() })),
    ])
}

fn played(movies: &Movies, played: &Played) -> Value {
    let (failure, screenshot) =
        played.failure.as_ref().map(|(why, file)| (why, file.made().map(std::path::Path::to_string_lossy))).unzip();
    merged([
        Some(replayed::json(&played.replayed, movies.rom.cartridge, Some(&movies.rom_path), &played.movie().path)),
        Some(replayed::bk2_json(&played.bk2, played.bk2_replayed.as_ref(), movies.rom.cartridge, &movies.rom_path)),
        Some(json!({
             "steps": played.route, "found_on": movies.core.to_string(),
            "ram_independent": played.is_ram_independent, "differences": played.differences,
            "failure": failure, "screenshot": screenshot,
        })),
    ])
}
