//! The branches that the spanning-tree branch and bound tries.

use super::{LAST_FRAME, verdict};
use crate::anytime::Verdict;
use crate::level::{Cell, Level};
use crate::picture::art;
use crate::picture::canvas::palette::{GREEN, INK, MUTED, PAPER, PURPLE, RED};
use crate::picture::canvas::{Animation, Color, Font, Legend, Page, Pen, Picture, Point, Svg, point, real};
use crate::picture::route_line::RouteLine;
use crate::picture::viewport::{LEFT, RIGHT, Viewport, WIDTH, explain_tiles};
use crate::rules::{Problem, Route};
use crate::solve::{Branch, BranchStatus, SolveOptions, trace_branches};

const VIEWPORT: Viewport = Viewport::WHOLE;
const READOUT: f64 = 46.0;
const TREE: Pen = Pen::new(PURPLE, 2.5).dashed("7 6");
/// The first branches are all shown, to show how the search begins.
const OPENING: usize = 30;
/// Each status is sampled on its own, or the far more common pruned branches would fill the animation.
const MOST_SAMPLES: usize = 80;

/// One picture of the animation: a branch, or the ending.
#[derive(Default)]
struct SearchFrame {
    number: u64,
    is_improvement: bool,
    route: Route,
    tree: Vec<(Cell, Cell)>,
    figures: Vec<(&'static str, String)>,
    /// What the search made of the branch.
    decision: Option<(&'static str, Color)>,
}

impl SearchFrame {
    fn of(branch: &Branch<'_>) -> Self {
        let &Branch { number, cost, bound, incumbent, status, steps, tree } = branch;
        let figures = vec![
            ("branch", (number + 1).to_string()),
            ("cost so far", cost.to_string()),
            ("bound", or_none(bound)),
            ("incumbent", or_none(incumbent)),
        ];
        let decision = Some(match status {
            BranchStatus::Expanded => ("go deeper", INK),
            BranchStatus::Pruned if bound.is_none() => ("dead end", RED),
            BranchStatus::Pruned => ("pruned: cannot win", RED),
            BranchStatus::Improved => ("new best route", GREEN),
        });
        let (is_improvement, route) = (status == BranchStatus::Improved, Route(steps.to_vec()));
        Self { number, is_improvement, route, tree: tree.to_vec(), figures, decision }
    }

    fn picture(&self, level: &Level, problem: &Problem, caption: &str) -> Picture {
        let turns = problem.turns(&self.route).expect("the search takes only legal steps");
        let state = problem.state_after(&turns);
        let mut board = VIEWPORT.with_tiles(&state.grid);
        RouteLine::new(VIEWPORT, &turns).plain().draw(&mut board);
        for &(one, other) in &self.tree {
            let [one, other] = [one, other].map(|cell| VIEWPORT.centre(cell) + point(0.0, -14.0));
            link(&mut board, one, other);
        }
        VIEWPORT.put(&mut board, state.player, art::player);

        let mut svg = Svg::default();
        svg.place(point(0.0, READOUT), 1.0, &board);
        for (index, (name, figure)) in self.figures.iter().enumerate() {
            let x = LEFT + real(index) * WIDTH / 6.0;
            svg.text(point(x, 5.0), name, Font::new(11.0).color(MUTED));
            svg.text(point(x, 25.0), figure, Font::new(19.0).bold());
        }
        if let Some((word, color)) = self.decision {
            svg.text(point(RIGHT, 25.0), word, Font::new(17.0).bold().color(color).flush_right());
        }
        let mut legend = Legend::default();
        legend.add_arrow("path so far", Pen::new(RED, 2.5));
        legend.add("spanning tree of what is left", |svg| link(svg, point(-12.0, 0.0), point(12.0, 0.0)));
        explain_tiles(&mut legend, level.grid());
        let page = VIEWPORT.page(level.name(), "branch and bound", caption.into(), legend);
        Page { height: page.height + READOUT, ..page }.picture(&svg)
    }
}

/// Evenly spaced items from a stream of unknown length: when it is full, every other one goes.
struct Sampler<T> {
    kept: Vec<T>,
    most: usize,
    seen: u64,
    stride: u64,
}

impl<T> Sampler<T> {
    fn new(most: usize) -> Self {
        Self { kept: Vec::new(), most, seen: 0, stride: 1 }
    }

    fn offer(&mut self, item: impl FnOnce() -> T) {
        if self.seen.is_multiple_of(self.stride) {
            self.kept.push(item());
        }
        self.seen += 1;
        if self.kept.len() > self.most {
            self.kept = self.kept.drain(..).step_by(2).collect();
            self.stride *= 2;
        }
    }
}

/// Runs the search until it ends, `options` stop it, or it has tried `most_branches`.
pub fn search(level: &Level, options: &SolveOptions, most_branches: u64) -> Vec<u8> {
    let problem = Problem::new(level);
    let mut opening = Vec::new();
    let mut samplers = [(); 3].map(|()| Sampler::new(MOST_SAMPLES));
    let (mut tried, mut best) = (0, None);
    let solution = trace_branches(&problem, options, &mut |branch| {
        // The search may run on a little after it is told to stop, and by a different amount each time.
        if tried == most_branches {
            return options.stop.request();
        }
        tried += 1;
        if branch.status == BranchStatus::Improved {
            best = Some(Route(branch.steps.to_vec()));
        }
        if opening.len() < OPENING {
            opening.push(SearchFrame::of(branch));
        } else {
            samplers[branch.status as usize].offer(|| SearchFrame::of(branch));
        }
    });
    let mut shown: Vec<SearchFrame> = samplers.into_iter().flat_map(|sampler| sampler.kept).chain(opening).collect();
    shown.sort_by_key(|sample| sample.number);

    let best = best.and_then(|route| problem.check(&route).ok()).or(solution.nearest.clone());
    let route = best.as_ref().map(|best| best.route.clone()).unwrap_or_default();
    let mut animation = Animation::default();
    let caption = if shown.len() as u64 == tried {
        format!("All {tried} branches, under {}.", level.rules_in_words())
    } else {
        format!("A sample of {} from {tried} branches, under {}.", shown.len(), level.rules_in_words())
    };
    for (index, sample) in shown.iter().enumerate() {
        let usual = if index < OPENING { 35 } else { 14 };
        animation.show(&sample.picture(level, &problem, &caption), if sample.is_improvement { 100 } else { usual });
    }
    let finished = tried < most_branches && matches!(solution.verdict, Verdict::Optimal | Verdict::Unclearable);
    let ending = if finished {
        verdict(&level.rules_in_words(), &crate::solve::for_level(level, &problem, options, solution))
    } else {
        "Stopped early, so nothing is proved.".into()
    };
    let figures = vec![("branches tried", tried.to_string()), ("best route", or_none(best.map(|best| best.frames)))];
    let last = SearchFrame { route, figures, ..SearchFrame::default() };
    animation.show(&last.picture(level, &problem, &ending), LAST_FRAME);
    animation.finish()
}

fn or_none(frames: Option<u32>) -> String {
    frames.map_or("none".into(), |frames| frames.to_string())
}

/// An edge of the spanning tree.
fn link(svg: &mut Svg, one: Point, other: Point) {
    svg.line(&[one, other], TREE);
    for end in [one, other] {
        svg.circle(end, 4.5).fill(PURPLE).stroke(Pen::new(PAPER, 1.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_are_evenly_spaced_and_span_the_stream() {
        for length in [0_u64, 1, 10, 11, 12, 1000, 4097] {
            let mut sampler = Sampler::new(10);
            (0..length).for_each(|item| sampler.offer(|| item));
            assert!((length.min(5)..=10).contains(&(sampler.kept.len() as u64)));
            assert!(sampler.kept.iter().copied().eq((0..length).filter(|item| item % sampler.stride == 0)));
        }
    }
}
