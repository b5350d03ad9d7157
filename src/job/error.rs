//! Why a job could not be done.

use crate::host::files::FileError;
use crate::host::text::Fault;
use crate::replay::FceuxError;
use crate::rules::RouteError;

/// Bad input, or an output that cannot be written. A negative answer, such as "no route", is a result and no error.
///
/// It displays whole, cause and hint included. Hints name settings as the command line does.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// An input does not parse.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// A route that was given is illegal, or leaves a target standing.
    #[error(transparent)]
    Route(#[from] RouteError),
    /// FCEUX was asked for, and gave no answer.
    #[error(transparent)]
    Fceux(#[from] FceuxError),
    /// A setting is out of range, or the inputs do not go together.
    #[error("{0}")]
    Invalid(String),
    /// One of the others, with the file or setting that it concerns.
    #[error("{input}: {cause}")]
    About {
        /// The name of the file or setting.
        input: String,
        /// What is wrong with it.
        cause: Box<Self>,
    },
    /// The job was stopped before it had a result.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(super) fn about<E: Into<Self>>(input: impl Into<String>) -> impl FnOnce(E) -> Self {
        |cause| Self::About { input: input.into(), cause: Box::new(cause.into()) }
    }
}

/// Returns [`Error::Invalid`] with this message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::job::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(super) use require;

pub(super) fn check_offset(offset: Option<i8>) -> Result<(), Error> {
    require!(
        offset.is_none_or(|offset| super::Job::OFFSETS.contains(&offset)),
        "--offset is not in {:?}",
        super::Job::OFFSETS
    );
    Ok(())
}
