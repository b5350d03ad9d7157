//! The model's frames to go from every pixel, while the tiles stay as they are.

use super::plan::Plan;
use super::ways::{AfterHit, Move, PLACES, Way, Ways, cell_of, nearest_lean};
use crate::anytime::{NEVER, unless_never};
use crate::level::{CELLS, Cell, Grid};
use crate::level::{COLUMN_WIDTH, Pixel, ROW_HEIGHT};
use crate::rules::{Model, Step, is_supported};

/// Besides the planned hit, the search is led to this many of the nearest others.
const OTHER_HITS: usize = 3;

/// What keeps him up, besides the tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foothold {
    Tiles,
    /// He has just swung in this cell.
    Tapped(Cell),
    Falling,
}

pub struct Table {
    pub plan: Plan,
    /// From the centre of each cell.
    standing: [u32; CELLS],
    falling: [u32; CELLS],
    /// From the start of a swing there.
    swinging: Swings,
    /// For a swing at each cell, the next other cell that the plan then hits.
    following: [Option<Cell>; CELLS],
}

/// For each cell, the frames from the start of a swing at its centre, and the first step after it.
type Swings = [(u32, Option<Step>); CELLS];

/// The frames from the start of a swing with this lean. With no step after it, where it is made does not matter.
fn leaning((frames, onward): (u32, Option<Step>), lean: i8) -> u32 {
    frames.saturating_add_signed(onward.filter(|_| frames < NEVER).map_or(0, |step| step.leaving(lean)))
}

impl Table {
    /// Prices the planned hit, and others that cost up to `margin` more, and spreads those prices back along every move.
    pub fn new(model: &Model, root: &AfterHit, plan: Plan, margin: Option<u32>) -> Self {
        let (mut ways, mut moves, mut to_go) = (Ways::from(model, root), Vec::new(), [NEVER; PLACES]);
        let (mut swinging, mut others) = ([(NEVER, None); CELLS], margin.map_or(0, |_| OTHER_HITS));
        let mut following = [None; CELLS];
        while let Some(Way { frames, place, lean, .. }) = ways.next(|taken| moves.push(taken)) {
            let is_planned = plan.hits.first() == Some(&cell_of(place));
            if plan.hits.is_empty() {
                to_go[place] = plan.frames;
            } else if is_planned && plan.helped_hit == Some(0) {
                to_go[place] = plan.frames.saturating_sub(frames);
            } else if place < CELLS
                && (is_planned || others > 0)
                && let Some(hit) = root.hit(model, cell_of(place))
            {
                others -= usize::from(!is_planned);
                let rest = plan.after(model, &hit);
                let price = (rest.frames.saturating_add(hit.frames).min(NEVER), rest.first_move);
                let by_way = frames - u32::from(lean.unsigned_abs()) + leaning(price, lean);
                if is_planned || by_way <= plan.frames.saturating_add(margin.unwrap_or(0)) {
                    (to_go[place], swinging[place]) = (price.0, price);
                    following[place] = rest.hits.iter().copied().find(|&next| next != hit.cell);
                }
            }
        }
        Self { following, ..Self::spread(model, plan, to_go, &swinging, &moves) }
    }

    /// Leads to a swing at `cell`, from whose start `frames` are left.
    pub fn towards(model: &Model, root: &AfterHit, cell: Cell, frames: u32) -> Self {
        let (mut ways, mut moves) = (Ways::from(model, root), Vec::new());
        while ways.next(|taken| moves.push(taken)).is_some() {}
        let price = |place| if place == cell.index() { frames } else { NEVER };
        Self::spread(
            model,
            Plan::default(),
            std::array::from_fn(price),
            &std::array::from_fn(|cell| (price(cell), None)),
            &moves,
        )
    }

    fn spread(model: &Model, plan: Plan, mut to_go: [u32; PLACES], &swinging: &Swings, moves: &[Move]) -> Self {
        for taken in moves.iter().filter(|taken| taken.lean != 0 && taken.to < CELLS && swinging[taken.to].0 < NEVER) {
            let from_the_edge =
                taken.frames - u32::from(taken.lean.unsigned_abs()) + leaning(swinging[taken.to], taken.lean);
            to_go[taken.from] = to_go[taken.from].min(from_the_edge);
        }
        relax(&mut to_go, moves);
        let mut falling = [NEVER; CELLS];
        for taken in moves.iter().filter(|taken| to_go[taken.to] < NEVER) {
            let landing = cell_of(taken.to);
            for row in taken.entered.row()..landing.row() {
                let known = &mut falling[Cell::new(row, landing.column()).index()];
                *known = (to_go[taken.to] + model.falling(taken.entered, landing.row() - row)).min(*known);
            }
        }
        let standing = std::array::from_fn(|cell| to_go[cell].min(to_go[CELLS + cell]));
        Self { plan, standing, falling, swinging, following: [None; CELLS] }
    }

    /// By way of the best of the four centres around `place`. None if no plan leads on from any.
    pub fn to_go(&self, model: &Model, grid: &Grid, place: Pixel, foothold: Foothold) -> Option<u32> {
        let is_falling = foothold == Foothold::Falling;
        let (costs, [width, height]) = (model.costs, [COLUMN_WIDTH, ROW_HEIGHT].map(u32::from));
        let corner = Cell::new(u8::try_from(place.y).unwrap_or(0) / ROW_HEIGHT, place.x / COLUMN_WIDTH);
        let corners = [corner, corner.right()].into_iter().flat_map(|cell| [Some(cell), cell.below()]).flatten();
        let by_corner = corners.filter_map(|cell| {
            let [across, down] =
                [place.right_of(cell), place.below(cell)].map(|pixels| u32::from(pixels.unsigned_abs()));
            let (standing, falling) = (self.standing[cell.index()], self.falling[cell.index()]);
            let (frames, row_frames) = match place.below(cell) {
                _ if across >= width || down >= height => return None,
                1.. if is_falling => return None,
                _ if is_falling => (unless_never(falling).unwrap_or(standing), costs.fall),
                0 if !is_supported(grid, cell) || standing == NEVER => {
                    // The tap for a gap is charged on the way into it, but is yet to be made.
                    let is_due = model.pixels.is_some() && foothold != Foothold::Tapped(cell);
                    (
                        standing
                            .saturating_add(if is_due { costs.air_walk - costs.walk } else { 0 })
                            .min(falling)
                            .min(NEVER),
                        costs.climb,
                    )
                }
                ..0 => (standing, model.descent()),
                _ => (standing, costs.climb),
            };
            let by_centre =
                unless_never(frames).map(|frames| frames + across * costs.walk / width + down * row_frames / height);
            let by_swing =
                (down == 0 && model.reach() > 0).then(|| self.to_go_swinging(model, grid, cell, place)).flatten();
            by_centre.into_iter().chain(by_swing).min()
        });
        by_corner.min()
    }

    /// Whether the hit after one at `cell` can be made from the same place, so that he need not set off in between.
    pub fn spares_a_stop(&self, model: &Model, cell: Cell, place: Pixel) -> bool {
        let frames = |next| u32::from(place.right_of(next).unsigned_abs()) * model.costs.walk / u32::from(COLUMN_WIDTH);
        self.following[cell.index()].is_some_and(|next| next.row() == cell.row() && frames(next) < model.reach().into())
    }

    /// From the start of a swing at `cell`, if a plan makes one. In pixels he makes it at `place`, or as near as he can.
    pub fn to_go_swinging(&self, model: &Model, grid: &Grid, cell: Cell, place: Pixel) -> Option<u32> {
        let (reach, walk) = (i32::from(model.reach()), model.costs.walk.cast_signed());
        let away = if reach > 0 { i32::from(place.right_of(cell)) * walk / i32::from(COLUMN_WIDTH) } else { 0 };
        let lean = nearest_lean(model, grid, cell, away.clamp(-reach, reach).try_into().ok()?);
        Some(unless_never(leaning(self.swinging[cell.index()], lean))? + away.abs_diff(lean.into()))
    }
}

/// Bellman and Ford's algorithm. The moves are in order of distance, so few rounds are needed.
fn relax(to_go: &mut [u32; PLACES], moves: &[Move]) {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for taken in moves.iter().rev() {
            let through = to_go[taken.to].saturating_add(taken.frames);
            has_changed |= through < to_go[taken.from];
            to_go[taken.from] = through.min(to_go[taken.from]);
        }
    }
}
