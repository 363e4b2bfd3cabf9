//! How each puzzle of a series ended, and the messages and exit code that they come to.

use std::io;

use super::exit::Exit;
use super::message::Message;
use super::printer::Printer;
use super::printout::Status;
use super::{advice, terminal};
use crate::format::{ReadError, Record};
use crate::search::Search;
use crate::solver::{SearchError, SolverError};

/// A broken solver fails on every puzzle. Its further failures are only counted.
const MAX_FAILURES_SHOWN: u64 = 3;

/// How one puzzle ended.
pub(super) struct Outcome {
    pub status: Status,
    pub exit: Exit,
    /// The reason for the status, where the status alone does not say enough.
    pub message: Option<Message>,
}

impl Outcome {
    pub fn yes(status: Status) -> Self {
        Self { status, exit: Exit::Yes, message: None }
    }

    pub fn no(status: Status) -> Self {
        Self { status, exit: Exit::No, message: None }
    }

    pub fn invalid(message: Message) -> Self {
        Self { status: Status::Invalid, exit: Exit::BadInput, message: Some(message) }
    }

    pub fn undecided(message: Message) -> Self {
        Self { status: Status::Unknown, exit: Exit::Undecided, message: Some(message) }
    }

    pub fn solver_fault(message: Message) -> Self {
        Self { status: Status::Error, exit: Exit::SolverFault, message: Some(message) }
    }

    /// For a puzzle in which the search found no solution. If that may be because its box was guessed
    /// wrongly, the status is `invalid` and not `unsolvable`.
    pub fn unsolvable(record: &Record) -> Self {
        match Message::doubt_about_box(record) {
            Some(doubt) => Self::invalid(doubt),
            None => Self::no(Status::Unsolvable),
        }
    }

    /// For a record that has this error in place of a puzzle.
    pub fn unreadable(record: &Record, error: &ReadError) -> Self {
        let message = Message::unreadable(record, error);
        if error.is_timed_out() { Self::undecided(message) } else { Self::invalid(message) }
    }

    /// For a search that failed after it had found `found` solutions. `winner` is the index of the
    /// solver that answered last.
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
        let cause = match error {
            SearchError::TimedOut => format!("{error}{so_far}; a longer --timeout may decide it"),
            SearchError::GaveUp => format!("solver `{}` gave up{so_far}", search.solvers()[winner]),
            SearchError::TooLarge(error) => advice::explain_too_large(error, search.options),
            SearchError::TooManyToCertify(_) => {
                format!("{error}; leave out --certify, or give a --limit")
            }
            SearchError::Keep(_, cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                format!("{error}; choose another directory, or give --force")
            }
            SearchError::Solver(_) | SearchError::Keep(..) => error.to_string(),
        };
        let status = match error {
            SearchError::TimedOut | SearchError::GaveUp => Status::Unknown,
            SearchError::TooLarge(_) | SearchError::TooManyToCertify(_) => Status::Invalid,
            SearchError::Solver(_) | SearchError::Keep(..) => Status::Error,
        };
        Self { status, exit: error.into(), message: Some(Message::about(record, cause)) }
    }

    /// Gives the outcome a message, unless it has one already.
    pub fn or_message(self, message: impl FnOnce() -> Option<Message>) -> Self {
        Self { message: self.message.or_else(message), ..self }
    }
}

/// Shows the message of each outcome, and keeps the highest exit code.
#[derive(Default)]
pub(super) struct Summary {
    exit: Exit,
    failures: u64,
}

impl Summary {
    pub fn add(&mut self, outcome: &Outcome) {
        self.exit = self.exit.max(outcome.exit);
        if outcome.status == Status::Error {
            self.failures += 1;
        }
        let Some(message) = &outcome.message else { return };
        match outcome.status {
            Status::Error if self.failures > MAX_FAILURES_SHOWN => {}
            Status::Error | Status::Invalid => terminal::error(message),
            _ => terminal::note(message),
        }
    }

    /// For a fault that belongs to no one puzzle, such as a file that cannot be opened.
    pub fn add_bad_input(&mut self, error: &anyhow::Error) {
        terminal::error(format_args!("{error:#}"));
        self.exit = self.exit.max(Exit::BadInput);
    }

    /// Ends the printer's output. If the format had to leave something out, that counts as bad input.
    /// A failed write is returned like any earlier one, so that a closed pipe ends the command quietly.
    pub fn finish_output(&mut self, printer: &mut Printer) -> anyhow::Result<()> {
        match printer.finish() {
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(loss) => self.add_bad_input(&loss),
            Ok(()) => {}
        }
        Ok(())
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    /// Says how many of the solver's failures were not shown, and how many of the `dropouts`: the
    /// times that a solver failed in a race while others went on.
    pub fn report_unshown(&self, solver: &str, dropouts: u64) {
        if self.failures > MAX_FAILURES_SHOWN {
            let more = self.failures - MAX_FAILURES_SHOWN;
            terminal::error(format_args!("{more} more failures of {solver}"));
        }
        if dropouts > MAX_FAILURES_SHOWN {
            let more = dropouts - MAX_FAILURES_SHOWN;
            terminal::warning(format_args!("a solver dropped out of {more} more races"));
        }
    }
}

/// Says that a solver failed in a race. `earlier` is how often that has happened before.
pub(super) fn warn_of_dropout(error: &SolverError, earlier: u64) {
    if earlier < MAX_FAILURES_SHOWN {
        terminal::warning(format_args!("{error}\n  the other solvers go on"));
    }
}
