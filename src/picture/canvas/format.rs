//! Choosing a picture's file format by its extension.

use std::path::{Path, PathBuf};

use crate::host::files;
use crate::host::text::listed;

/// A picture's file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named for its extension")]
pub enum PictureFormat {
    Svg,
    Png,
    Gif,
    Dot,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: a file for {subject} must end in {}", files::shown(.path), listed(.valid.iter().map(|format| format!(".{format}")), "or"))]
pub struct UnknownFormat {
    path: PathBuf,
    subject: String,
    valid: &'static [PictureFormat],
}

impl PictureFormat {
    pub(crate) const STILLS: &[Self] = &[Self::Svg, Self::Png];

    /// The one of `valid` that `path` ends in. `subject` names the picture in the error, as in "the route view".
    pub(crate) fn of(path: &Path, subject: &str, valid: &'static [Self]) -> Result<Self, UnknownFormat> {
        let extension = files::extension(path);
        let found = valid.iter().copied().find(|format| format.to_string() == extension);
        found.ok_or_else(|| UnknownFormat { path: path.into(), subject: subject.into(), valid })
    }
}
