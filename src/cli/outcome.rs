//! How each puzzle of a series ended, and the messages and exit code that they come to.

use std::io;

use super::exit::Exit;
use super::printer::Printer;
use super::printout::Status;
use super::{advice, terminal};
use crate::format::ReadError;
use crate::format::Record;
use crate::search::Search;
use crate::solver::{SearchError, SolverError};

/// A broken solver fails on every puzzle. Its further failures are only counted.
const MAX_FAILURES_SHOWN: u64 = 3;

pub(super) struct Outcome {
    pub status: Status,
    pub exit: Exit,
    /// The cause of the status, after the file's name and the line.
    pub message: Option<String>,
}

impl Outcome {
    pub fn yes(status: Status) -> Self {
        Self { status, exit: Exit::Yes, message: None }
    }

    pub fn no(status: Status) -> Self {
        Self { status, exit: Exit::No, message: None }
    }

    pub fn invalid(message: String) -> Self {
        Self { status: Status::Invalid, exit: Exit::BadInput, message: Some(message) }
    }

    pub fn solver_fault(message: String) -> Self {
        Self { status: Status::Error, exit: Exit::SolverFault, message: Some(message) }
    }

    /// For a puzzle in which the search found no solution.
    pub fn unsolvable(record: &Record) -> Self {
        match record.doubt_about_box() {
            Some(doubt) => Self::invalid(doubt),
            None => Self::no(Status::Unsolvable),
        }
    }

    /// For a record without a puzzle.
    pub fn unreadable(record: &Record) -> Self {
        let message = record.entry().err().map(|error| error.to_string());
        if record.entry.as_ref().is_err_and(ReadError::is_timed_out) {
            return Self { status: Status::Unknown, exit: Exit::Undecided, message };
        }
        Self::invalid(message.unwrap_or_default())
    }

    /// For a search that failed after it had found so many solutions.
    pub fn failed(
        record: &Record,
        error: &SearchError,
        search: &Search,
        winner: usize,
        found: u64,
    ) -> Self {
        let so_far = match found {
            0 => String::new(),
            1 => " after 1 solution".into(),
            _ => format!(" after {found} solutions"),
        };
        let (status, cause) = match error {
            SearchError::TimedOut => {
                (Status::Unknown, format!("{error}{so_far}; a longer --timeout may decide it"))
            }
            SearchError::GaveUp => {
                (Status::Unknown, format!("solver `{}` gave up{so_far}", search.solvers()[winner]))
            }
            SearchError::TooLarge(error) => {
                (Status::Invalid, advice::explain_too_large(error, search.options, false))
            }
            SearchError::TooManyToCertify(_) => {
                (Status::Invalid, format!("{error}; leave out --certify, or give a --limit"))
            }
            SearchError::Keep(_, cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                (Status::Error, format!("{error}; choose another directory, or give --force"))
            }
            SearchError::Solver(_) | SearchError::Keep(..) => (Status::Error, error.to_string()),
        };
        Self { status, exit: error.into(), message: Some(format!("{record}: {cause}")) }
    }
}

/// Shows the message of each outcome, and keeps the highest exit code.
#[derive(Default)]
pub(super) struct Summary {
    exit: Exit,
    failures: u64,
}

impl Summary {
    /// For a fault that has no place among the puzzles, such as a file that cannot be opened.
    pub fn add_bad_input(&mut self, error: &anyhow::Error) {
        terminal::error(format_args!("{error:#}"));
        self.exit = self.exit.max(Exit::BadInput);
    }

    /// The value, or `None` once such a fault has been reported.
    pub fn ok<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.inspect_err(|error| self.add_bad_input(error)).ok()
    }

    /// Ends the printer's output. What has had no place in it counts as bad input. A failed write is
    /// an error like any earlier one, so that a closed pipe ends the command quietly.
    pub fn finish_output(&mut self, printer: &mut Printer) -> anyhow::Result<()> {
        match printer.finish() {
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(loss) => self.add_bad_input(&loss),
            Ok(()) => {}
        }
        Ok(())
    }

    pub fn add(&mut self, &Outcome { status, exit, ref message }: &Outcome) {
        self.exit = self.exit.max(exit);
        self.failures += u64::from(status == Status::Error);
        let Some(message) = message else { return };
        match status {
            Status::Error if self.failures > MAX_FAILURES_SHOWN => {}
            Status::Error | Status::Invalid => terminal::error(message),
            _ => terminal::note(message),
        }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    /// Says how many of the solver's failures, and of so many losses in races, were not shown.
    pub fn report_unshown(&self, solver: &str, losses: u64) {
        if let more @ 1.. = self.failures.saturating_sub(MAX_FAILURES_SHOWN) {
            terminal::error(format_args!("{more} more failures of {solver}"));
        }
        if let more @ 1.. = losses.saturating_sub(MAX_FAILURES_SHOWN) {
            terminal::warning(format_args!("a solver dropped out of {more} more races"));
        }
    }
}

/// Says that a solver failed in a race, after so many earlier losses.
pub(super) fn warn_of_loss(error: &SolverError, earlier: u64) {
    if earlier < MAX_FAILURES_SHOWN {
        terminal::warning(format_args!("{error}\n  the other solvers go on"));
    }
}
