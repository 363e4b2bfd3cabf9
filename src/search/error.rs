//! The ways in which a search can end without an answer.

use std::io;
use std::path::PathBuf;

use crate::sat::TooLarge;
use crate::solver::{SolverError, Undecided};

/// Why a search came to no conclusion. None of these means that there is no solution.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The time-out passed.
    #[error("timed out")]
    TimedOut,
    /// The solver answered that it does not know.
    #[error("the solver gave up")]
    GaveUp,
    /// The formula passes a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The solver could not be run, crashed or answered wrongly.
    #[error(transparent)]
    Solver(#[from] SolverError),
    /// A certified search found more solutions than this, the most that it certifies.
    #[error("there are more than {0} solutions, which is too many to certify")]
    TooManyToCertify(u64),
    /// A file that was to be kept could not be written.
    #[error("cannot write {0}: {1}")]
    Keep(PathBuf, io::Error),
}

impl From<Undecided> for SearchError {
    fn from(cause: Undecided) -> Self {
        match cause {
            // Whoever cancels a search does not ask for its finding.
            Undecided::TimedOut | Undecided::Cancelled => Self::TimedOut,
            Undecided::GaveUp => Self::GaveUp,
            Undecided::TooLarge(error) => error.into(),
            Undecided::Failed(error) => error.into(),
            Undecided::Unsaved(path, error) => Self::Keep(path, error),
        }
    }
}
