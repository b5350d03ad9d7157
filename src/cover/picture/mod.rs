//! Pictures of a board: as it starts, with a clearing on it, and as an animation.

mod animation;
mod blasts;
mod ground;
mod labels;
mod scene;

use super::board::{Board, CellIndex, Position, Range};
use super::clearing::{Flaw, check};
use crate::picture::canvas::PictureFormat;
use scene::Scene;

pub const FORMATS: &[PictureFormat] = &[PictureFormat::Svg, PictureFormat::Png, PictureFormat::Gif];

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its message")]
pub enum DrawError {
    #[error("the board is too large to draw: a .{format} shows at most {side} rows or columns, and {area} cells")]
    TooLarge { format: PictureFormat, side: usize, area: usize },
    #[error("a board is drawn as SVG, PNG or GIF")]
    WrongFormat,
    #[error("an animation needs a clearing")]
    NothingToAnimate,
    #[error(transparent)]
    Illegal(Flaw),
}

/// Whether [`draw`] has room for a board, which is worth knowing before a search.
///
/// # Errors
///
/// If it has not, or the format is not SVG, PNG or GIF.
pub fn ensure_drawable(board: &Board, format: PictureFormat) -> Result<(), DrawError> {
    FORMATS.contains(&format).then_some(()).ok_or(DrawError::WrongFormat)?;
    let (side, area) = if format == PictureFormat::Gif { (250, 40_000) } else { (2_100, 1_500_000) };
    let fits = board.rows().max(board.columns()) <= side && board.rows() * board.columns() <= area;
    if fits { Ok(()) } else { Err(DrawError::TooLarge { format, side, area }) }
}

/// The bytes of a picture file. The bombs must be legal, but may leave crates standing.
///
/// # Errors
///
/// As [`ensure_drawable`]; if a bomb is illegal; or if a GIF has no bombs to show.
pub fn draw(
    title: &str,
    board: &Board,
    bombs: Option<(&[Position], Range)>,
    format: PictureFormat,
) -> Result<Vec<u8>, DrawError> {
    ensure_drawable(board, format)?;
    let scene =
        |clearing| Scene::new(title, board, clearing, if format == PictureFormat::Gif { 900.0 } else { 2_400.0 });
    let Some((bombs, range)) = bombs else {
        return (format != PictureFormat::Gif)
            .then(|| scene(None).bare().encode(format))
            .ok_or(DrawError::NothingToAnimate);
    };
    let scene = match check(board, range, bombs) {
        Err(flaw @ Flaw::IllegalBomb { .. }) => return Err(DrawError::Illegal(flaw)),
        checked => scene(checked.is_ok().then_some(bombs)),
    };
    let cells: Vec<CellIndex> = bombs.iter().filter_map(|&bomb| board.cell_at(bomb)).collect();
    Ok(match format {
        PictureFormat::Gif => animation::animate(&scene, range, &cells),
        _ => blasts::numbered(&scene, range, &cells).encode(format),
    })
}
