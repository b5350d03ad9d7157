//! Drawing a level, its graph, a route or a search.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::error::require;
use super::{Activity, Error, Event, Job, Result};
use crate::anytime::Verdict;
use crate::level::Level;
use crate::picture::canvas::{Picture, PictureFormat};
use crate::picture::views::{self, GraphLayout, GraphView, RoutePanel};
use crate::rules::{Problem, Route};
use crate::solve::{self, Solution, SolveOptions, Stranding};

/// Without a time limit, searches are cut by counts, which gives the same picture on any machine.
const SHORT_SEARCH_NODES: u64 = 3_000;
const SHORT_SEARCH_BRANCHES: u64 = 100_000;

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum View {
    /// The tiles, the start and the enemies (.svg, .png)
    #[default]
    Level,
    /// The tile graph (.svg, .png, .dot)
    Graph,
    /// The tiles settle into the force-directed layout (.gif)
    Morph,
    /// The frames from the start to each target (.svg, .png)
    Distances,
    /// Nearest neighbour choosing, and where it goes wrong (.gif)
    Nearest,
    /// The branches that the spanning-tree branch and bound tries (.gif)
    Search,
    /// Nearest neighbour and the best route, side by side (.svg, .png)
    Route,
}

impl View {
    fn formats(self) -> &'static [PictureFormat] {
        match self {
            Self::Level | Self::Distances | Self::Route => PictureFormat::STILLS,
            Self::Graph => &[PictureFormat::Svg, PictureFormat::Png, PictureFormat::Dot],
            Self::Morph | Self::Nearest | Self::Search => &[PictureFormat::Gif],
        }
    }
}

/// What to draw. Start from [`DrawSettings::default`] and set fields. One that the view would ignore is an error.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawSettings {
    /// What to show.
    pub view: View,
    /// For the graph: where the nodes go.
    pub layout: Option<GraphLayout>,
    /// For the graph and its morph: also show the tiles that cannot be reached from the start.
    pub unreachable: bool,
    /// For the route: one or two to draw, in place of a search.
    pub routes: Vec<Route>,
    /// For the route and the search: search this long. The default is a short search that is the same every time.
    pub time_limit: Option<Duration>,
}

/// What drawing found out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// If a route was searched for.
    pub solution: Option<Solution>,
}

impl Job {
    /// Draws into a file, whose extension chooses the format.
    ///
    /// # Errors
    ///
    /// If the format or a setting does not go with the view, a route is illegal, or the file cannot be written.
    pub fn draw(&self, level: &Level, settings: &DrawSettings, path: &Path) -> Result<Drawn> {
        let format = settings.format(path)?;
        settings.refuse_idle_ones()?;
        self.files.prepare_file(path)?;
        let problem = Problem::new(level);
        let graph = || GraphView::new(level.name(), &problem, settings.unreachable);
        let (layout, time_limit) = (settings.layout.unwrap_or_default(), settings.time_limit.unwrap_or(Duration::MAX));
        let options =
            SolveOptions { time_limit, memory_limit: 200 << 20, stop: self.stop.clone(), ..SolveOptions::default() };
        let mut solution = None;
        let bytes = match settings.view {
            View::Level => views::level(level).encode(format),
            View::Graph if format == PictureFormat::Dot => views::dot(&graph(), layout).into_bytes(),
            View::Graph => graph().picture(layout).encode(format),
            View::Morph => views::morph(&graph()),
            View::Distances => views::distances(level).encode(format),
            View::Nearest => views::nearest(level, Stranding::find(&problem, &self.stop).as_ref()),
            View::Search => {
                let _busy = self.begin(Activity::Searching);
                views::search(level, &options, settings.time_limit.map_or(SHORT_SEARCH_BRANCHES, |_| u64::MAX))
            }
            View::Route if settings.routes.is_empty() => {
                let search = |node_limit| {
                    let (_busy, options) =
                        (self.begin(Activity::Searching), SolveOptions { node_limit, ..options.clone() });
                    let found = solve::search(&problem, &options, &|now| self.emit(Event::Searched(now.progress)));
                    solve::for_level(level, &problem, &options, found)
                };
                let short = settings.time_limit.is_none().then_some(SHORT_SEARCH_NODES);
                let mut found = search(short);
                // A picture with no route in it is worth a few seconds more.
                if short.is_some() && found.verdict == Verdict::Unknown && found.reason.is_none() {
                    found = search(Some(10 * SHORT_SEARCH_NODES));
                }
                views::comparison(level, solution.insert(found.with_stranding(&problem, 1, &self.stop))).encode(format)
            }
            View::Route => given_routes(level, &problem, &settings.routes)?.encode(format),
        };
        self.write(path, bytes).map(|()| Drawn { solution })
    }

    /// The one of `valid` that a writable `path` ends in. `subject` names the picture in the error.
    pub(super) fn prepare_picture(
        &self,
        path: &Path,
        subject: &str,
        valid: &'static [PictureFormat],
    ) -> Result<PictureFormat> {
        let format = PictureFormat::of(path, subject, valid).map_err(|error| Error::Invalid(error.to_string()))?;
        self.files.prepare_file(path)?;
        Ok(format)
    }
}

impl DrawSettings {
    fn format(&self, path: &Path) -> Result<PictureFormat> {
        let format_for = |view: View| PictureFormat::of(path, &format!("the {view} view"), view.formats());
        format_for(self.view).map_err(|error| {
            let fitting = View::VARIANTS.iter().filter(|&&view| format_for(view).is_ok()).join(", ");
            let hint = if fitting.is_empty() { "" } else { "\nhint: or choose --view " };
            Error::Invalid(format!("{error}{hint}{fitting}"))
        })
    }

    /// A setting that the view would ignore is most likely a forgotten view.
    fn refuse_idle_ones(&self) -> Result<()> {
        let options: [(&str, bool, &[View]); 4] = [
            ("--layout", self.layout.is_some(), &[View::Graph]),
            ("--unreachable", self.unreachable, &[View::Graph, View::Morph]),
            ("--steps", !self.routes.is_empty(), &[View::Route]),
            ("--time-limit", self.time_limit.is_some(), &[View::Route, View::Search]),
        ];
        for (option, given, views) in options {
            require!(!given || views.contains(&self.view), "{option} needs --view {}", views.iter().join(" or "));
        }
        Ok(())
    }
}

fn given_routes(level: &Level, problem: &Problem, routes: &[Route]) -> Result<Picture> {
    require!(routes.len() <= 2, "--steps can be given twice at most");
    let panel = |(route, number): (&Route, u8)| {
        let heading = if routes.len() == 1 { "Route".into() } else { format!("Route {number}") };
        RoutePanel::new(&heading, problem, route).map_err(Error::about("--steps"))
    };
    let panels: Vec<RoutePanel> = routes.iter().zip(1..).map(panel).collect::<Result<_>>()?;
    Ok(views::routes(level, &panels, &format!("Under {}, in the tile model.", level.rules_in_words())))
}
