//! All that solving found out about one level.

use std::path::PathBuf;

use crate::console::Core;
use crate::game::rom::Rom;
use crate::graph::TileGraph;
use crate::job::{Fetched, LevelBoard, LevelFile, OffsetSource, OutputFile, Replayed};
use crate::picture::report::PriceGap;
use crate::play::{Difference, PlayBound, TightenSummary};
use crate::replay::Replay;
use crate::rules::{PricedRoute, Problem, Route, Step};
use crate::solve::{BACKTRACKING, NEAREST, Solution, Stranding, TrickCost};

/// A level's routes, their proof and their movies.
pub struct Solved {
    /// The level, under the rules that were used.
    pub file: LevelFile,
    /// What the search found and proved.
    pub solution: Solution,
    /// What the forbidden tricks would save. None if there are none, or nothing was searched.
    pub trick_cost: Option<TrickCost>,
    /// How the golden hammer was fetched. The routes are then for the rest of the phase, and the movies hold both.
    pub fetched: Option<Fetched>,
    /// None without a play, or if the moves of its cartridge could not be measured.
    pub play_bound: Option<PlayBound>,
    /// None if no replay was wanted, or there is neither a route nor a run.
    pub movies: Option<Movies>,
    /// The state that the opening movie reached, in words.
    pub opening: Option<String>,
    /// The best route is the user's own, and nothing was searched.
    pub is_route_given: bool,
    /// The job's stop ended the search.
    pub interrupted: bool,
    /// The HTML page.
    pub report: Option<OutputFile>,
    /// What was left of the level to clear.
    pub(crate) problem: Problem,
}

/// The routes of one level as they were played.
#[non_exhaustive]
pub struct Movies {
    /// The cartridge that they play on.
    pub rom: Rom,
    /// The user's file, or that of the practice cartridge.
    pub rom_path: PathBuf,
    /// The core on which their buttons were found.
    pub core: Core,
    /// Where the FM2 files' power-on offset comes from.
    pub offset_source: OffsetSource,
    /// Nearest neighbour, unless it strands itself or a route was given.
    pub nearest: Option<Played>,
    /// The greedy player who backs out of dead ends, where nearest neighbour strands itself.
    pub backtracking: Option<Played>,
    /// The best route as the model has it, or else the first run that the search found.
    pub best: Played,
    /// What tightening made of it, and how.
    pub tightened: Option<(Played, TightenSummary)>,
    /// For `LiveSplit`, of the fastest run. None if play gave up.
    pub splits: Option<OutputFile>,
    /// Every file that belongs to them.
    pub paths: Vec<PathBuf>,
}

/// One route's movie, and what replays of its files showed.
#[derive(Clone)]
#[non_exhaustive]
pub struct Played {
    /// For FCEUX.
    pub fm2: OutputFile,
    /// For `BizHawk`.
    pub bk2: OutputFile,
    /// Of the FM2 from power-on, or of the BK2 if there is only that.
    pub replayed: Replayed,
    /// Of the BK2, whose buttons and time may be others.
    pub bk2_replayed: Option<Replayed>,
    /// Whether other power-on RAM gives the same result.
    pub is_ram_independent: bool,
    /// The steps as they were taken, which a surprise can change.
    pub route: Route,
    /// Each surprise.
    pub differences: Vec<Difference>,
    /// Why play gave up, and a screenshot of that moment.
    pub failure: Option<(String, OutputFile)>,
    /// Each step that was taken, with the phase's clock as it began.
    pub(super) step_clocks: Vec<(Step, u32)>,
}

impl Solved {
    /// Whether there is a route or a run, and its movie clears if one was made.
    #[must_use]
    pub fn is_success(&self) -> bool {
        let plays = |movies: &Movies| movies.best.failure.is_none() && movies.fastest().replayed.is_success();
        (self.solution.best.is_some() || self.movies.is_some()) && self.movies.as_ref().is_none_or(plays)
    }

    /// After tightening: what is proved and what is only the best found, a sentence each.
    #[must_use]
    pub fn claims(&self) -> Option<[String; 2]> {
        let (_, summary) = self.movies.as_ref()?.tightened.as_ref()?;
        let [by_tiles, found] = summary.claims(self.solution.best.as_ref().map(|_| self.solution.lower_bound));
        Some([self.play_bound.as_ref().map_or(by_tiles, PlayBound::claim), found])
    }

    /// How nearest neighbour strands itself, with the route of a greedy player who does not. None if it clears the level,
    /// no route is known, or the route was given.
    #[must_use]
    pub fn stranding(&self) -> Option<&Stranding> {
        self.solution.stranding.as_ref()
    }

    /// The price of one of its routes against the time of its movie, if that clears.
    pub(crate) fn price_gap(&self, route: &PricedRoute, played: &Played) -> Option<PriceGap> {
        Some(PriceGap::new(&self.problem, route, &played.step_clocks, played.frames()?))
    }

    /// The level with its best route, or with the tiles that stand in the way of one.
    #[must_use]
    pub fn board(&self) -> LevelBoard {
        let best = self.solution.best.as_ref().map(|best| &best.route);
        LevelBoard::of_problem(&self.file.level, &self.problem, best, self.solution.reason_cells)
    }

    /// One of its routes in a player's words.
    #[must_use]
    pub fn in_words(&self, route: &Route) -> String {
        self.problem.in_words(route)
    }

    /// The targets that the rules let the player hit.
    #[must_use]
    pub fn targets(&self) -> u32 {
        self.problem.targets().len()
    }

    /// The frames from the start to the nearest of them.
    #[must_use]
    pub fn nearest_target_frames(&self) -> Option<u32> {
        let graph = TileGraph::new(&self.problem.model, &self.problem.start.grid);
        let paths = graph.paths_from(self.problem.start.player);
        self.problem.targets().iter().filter_map(|cell| paths.frames_to(cell)).min()
    }
}

impl Movies {
    /// The movie of the greedy player, after his name.
    #[must_use]
    pub fn greedy(&self) -> Option<(&'static str, &Played)> {
        let backtracking = self.backtracking.as_ref().map(|played| (BACKTRACKING, played));
        self.nearest.as_ref().map(|played| (NEAREST, played)).or(backtracking)
    }

    /// The tightened movie if there is one, else the best route's.
    #[must_use]
    pub fn fastest(&self) -> &Played {
        self.tightened.as_ref().map_or(&self.best, |tightened| &tightened.0)
    }
}

impl Played {
    /// Its time, if it clears.
    pub fn frames(&self) -> Option<u32> {
        Some(&self.replayed.replay).filter(|replay| replay.is_cleared()).map(Replay::frames)
    }

    /// The file that [`replayed`](Self::replayed) is of.
    #[must_use]
    pub fn movie(&self) -> &OutputFile {
        if self.fm2.made().is_some() { &self.fm2 } else { &self.bk2 }
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &OutputFile> {
        [&self.fm2, &self.bk2].into_iter().chain(self.failure.iter().map(|failure| &failure.1))
    }
}
