//! A clearing as a GIF: each bomb is laid and goes off, and the player's region grows.

use super::ground::{self, centre, sample};
use super::scene::Scene;
use crate::cover::board::{CellIndex, Direction, Range};
use crate::cover::state::{BoardState, hit_count};
use crate::host::text::counted;
use crate::picture::art;
use crate::picture::canvas::palette::{ORANGE, PAPER, RULE, YELLOW};
use crate::picture::canvas::{Animation, Pen, Point, Rect, Svg, point};

/// A longer clearing shows several bombs at a time.
const MOST_TURNS: usize = 64;

pub fn animate(scene: &Scene<'_>, range: Range, bombs: &[CellIndex]) -> Vec<u8> {
    let board = scene.board;
    let mut gif = Animation::default();
    let mut show = |state: &BoardState<'_>, fired: usize, marks: &Svg, hundredths| {
        let region = state.region.ones().map(|cell| centre(board, cell));
        let mut svg = scene.ground(&Svg::of(|svg| ground::tint(svg, region, PAPER)), |cell| state.has_crate(cell));
        svg.append(marks);
        let subtitle =
            format!("Bomb {fired} of {} at range {range}; {} left", bombs.len(), counted(state.standing, "crate"));
        let picture = scene.page(subtitle, &svg, |legend| {
            legend.add("within reach", |svg| {
                svg.rect(Rect::around(Point::default(), 22.0, 22.0)).fill(PAPER).stroke(Pen::new(RULE, 1.0));
            });
            legend.add("bomb", sample(ground::bomb));
            legend.add("blast", sample(|svg, _| flames(svg, &[[point(-16.0, 0.0), point(16.0, 0.0)]])));
        });
        gif.show(&picture, hundredths);
    };
    let player_on = |cell| Svg::of(|svg| ground::player(svg, centre(board, cell)));
    let mut state = BoardState::new(board, range);
    show(&state, 0, &player_on(board.start()), 120);
    let mut fired = 0;
    for turn in bombs.chunks(bombs.len().div_ceil(MOST_TURNS).max(1)) {
        fired += turn.len();
        if let [bomb] = *turn {
            show(&state, fired, &Svg::of(|svg| ground::bomb(svg, centre(board, bomb))), 35);
        }
        let (mut arms, mut bursts) = (Vec::new(), Svg::default());
        for &bomb in turn {
            // A file can hold any number of bombs that hit nothing, which would swamp a shared frame.
            if turn.len() > 1 && hit_count(&state.hits(bomb)) == 0 {
                continue;
            }
            arms.extend(Direction::ALL.map(|way| [bomb, state.arm_end(bomb, way)].map(|cell| centre(board, cell))));
            for hit in state.fire(bomb).into_iter().flatten() {
                bursts.place(centre(board, hit), 0.95, &Svg::of(art::burst));
            }
        }
        let mut marks = Svg::of(|svg| flames(svg, &arms));
        marks.append(&bursts);
        show(&state, fired, &marks, 35);
    }
    show(&state, fired, &player_on(bombs.last().copied().unwrap_or(board.start())), 250);
    gif.finish()
}

fn flames(svg: &mut Svg, arms: &[[Point; 2]]) {
    for pen in [Pen::new(ORANGE, 18.0), Pen::new(YELLOW, 11.0)] {
        for arm in arms {
            svg.line(arm, pen);
        }
    }
}
