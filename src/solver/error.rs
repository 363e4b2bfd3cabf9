//! Why a solver, or a search, came to no conclusion.

use std::io;
use std::path::PathBuf;

use crate::parallel::Stop;
use crate::sat::TooLarge;

/// Why a solver gave no usable answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolverError {
    /// The command line is empty or has an open quote.
    #[error("`{0}` is not a command line: it is empty, or a quote is left open")]
    CommandLine(String),
    /// No such program is installed.
    #[error("solver `{0}` is not installed, or not executable")]
    NotFound(String),
    /// The named solver could not be started, or its files could not be written.
    #[error("cannot run {0}: {1}")]
    Io(String, io::Error),
    /// The solver crashed, or its answer is missing, cut off or wrong. The text has its name, its
    /// exit status and the last lines of its error output.
    #[error("{0}")]
    Failed(String),
}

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

/// A cancelled search is reported as timed out too. No caller sees that, since a search is cancelled
/// only when its result is no longer wanted.
impl From<Stop> for SearchError {
    fn from(_: Stop) -> Self {
        Self::TimedOut
    }
}

impl SearchError {
    /// For a solver whose answer is wrong.
    pub(crate) fn fault(message: impl ToString) -> Self {
        SolverError::Failed(message.to_string()).into()
    }
}
