//! Solving and drawing Bomb-r-cover boards.

use std::path::Path;
use std::time::Duration;

use super::{Activity, Error, Event, Job, Result};
use crate::cover::{self, Board, DrawError, Flaw, Options, PictureFormat, Position, Range, Solution};
use crate::host::files::shown;

impl Job {
    /// As [`cover::solve`], with this job's events, and its stop in place of the one in `options`.
    pub fn solve_cover(&self, board: &Board, range: Range, options: &Options, time_limit: Duration) -> Solution {
        let (_busy, options) =
            (self.begin(Activity::Searching), Options { stop: self.stop.within(time_limit), ..options.clone() });
        cover::solve_with_progress(board, range, &options, |now| self.emit(Event::Searched(now)))
    }

    /// Proves before a search that the board can be drawn into this file.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or its format is unknown or has no room for the board.
    pub fn prepare_cover_picture(&self, path: &Path, board: &Board) -> Result<PictureFormat> {
        let format = self.prepare_picture(path, "a board's picture", cover::FORMATS)?;
        cover::ensure_drawable(board, format).map_err(|error| Error::Invalid(format!("{}: {error}", shown(path))))?;
        Ok(format)
    }

    /// Draws a board into a file, with a clearing's bombs if there are any. The inner error is an illegal bomb.
    ///
    /// # Errors
    ///
    /// As [`prepare_cover_picture`](Self::prepare_cover_picture), or if an animation has no clearing.
    pub fn draw_cover(
        &self,
        path: &Path,
        title: &str,
        board: &Board,
        bombs: Option<(&[Position], Range)>,
    ) -> Result<Result<(), Flaw>> {
        let (format, _busy) = (self.prepare_cover_picture(path, board)?, self.begin(Activity::Drawing));
        match cover::draw(title, board, bombs, format) {
            Ok(bytes) => self.write(path, bytes).map(Ok),
            Err(DrawError::Illegal(flaw)) => Ok(Err(flaw)),
            Err(error) => {
                Err(Error::Invalid(format!("{}: {error}\nhint: give one after the board, or draw a .png", shown(path))))
            }
        }
    }
}
