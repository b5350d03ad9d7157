//! The page that holds a player's movies against the best: the whole run first, and then each phase.

use askama::Template;

use super::book::board;
use super::{loss_board, time_charts};
use crate::coach::{ComparedPhase, LossKind, Overview};
use crate::game::seconds;
use crate::host::text::counted;
use crate::picture::canvas::{Legend, Picture};
use crate::picture::views;
use crate::solve::Solution;

#[derive(Template)]
#[template(path = "comparison.html")]
pub struct ComparisonPage<'a> {
    pub title: &'a str,
    /// As in "Replayed from power-on on the practice cartridge."
    pub replays: Vec<String>,
    pub overview: Overview<'a>,
    /// For each of its phases, the movie's name if there are several.
    pub movies: Vec<Option<&'a str>>,
}

impl ComparedPhase {
    /// What is proved of the best route, as a sentence.
    #[must_use]
    pub fn verdict(&self) -> String {
        let rules = self.problem.model.in_words();
        let Some(fetched) = &self.fetched else { return views::verdict(&rules, &self.solution) };
        let rest =
            Solution { verdict: fetched.rest_verdict, lower_bound: fetched.rest_lower_bound, ..self.solution.clone() };
        views::verdict(&format!("{rules}, from where the best play has fetched it"), &rest)
    }

    /// Its times and its losses, each with its name.
    #[must_use]
    pub fn figures(&self) -> [(&'static str, Option<u32>); 6] {
        let [order, execution, enemies] = LossKind::ALL.map(|kind| (kind.heading(), Some(self.lost(kind))));
        let (own, best) = (("Your run", Some(self.attempt.frames)), ("Best found", self.best_frames()));
        [
            own,
            best,
            ("A person's target", self.lesson.frames),
            (order.0, self.route_loss().or(order.1.filter(|&it| it > 0))),
            execution,
            enemies,
        ]
    }
}

impl Overview<'_> {
    /// The same for all cleared phases together.
    pub(crate) fn figures(&self) -> Vec<(&'static str, Option<u32>)> {
        let names = self.0.first().into_iter().flat_map(|phase| phase.figures()).enumerate();
        names.map(|(column, (name, _))| (name, self.sum(|phase| phase.figures()[column].1))).collect()
    }
}

impl ComparisonPage<'_> {
    /// None if no phase is cleared.
    fn time_lost(&self) -> Option<u32> {
        self.overview.sum(|phase| Some(LossKind::ALL.map(|kind| phase.lost(kind)).iter().sum()))
    }
}

fn time(frames: u32) -> String {
    format!("{} ({:.1} s)", counted(frames, "frame"), seconds(frames))
}

/// The boards of the way to the hammer and of the route, and what their marks mean.
fn lesson_boards(phase: &ComparedPhase) -> (Option<Picture>, Picture, Legend) {
    let mut legend = Legend::default();
    let fetch = phase.lesson.fetch.as_ref().map(|it| board("The way to the hammer", &it.directions, &mut legend));
    (fetch, board("The route for a person", &phase.lesson.directions, &mut legend), legend)
}
