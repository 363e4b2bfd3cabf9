//! What a command says about one puzzle, beside its status.

use std::fmt;

use crate::format::{ReadError, Record};
use crate::intake::{cause_with_remedy, source};

/// It displays as `FILE: line N: cause`, or as the cause alone if it has no location.
#[derive(Debug)]
pub(super) struct Message {
    location: Option<FileLine>,
    pub cause: String,
}

#[derive(Debug)]
struct FileLine {
    file: String,
    line: usize,
}

impl Message {
    pub fn without_location(cause: impl fmt::Display) -> Self {
        Self { location: None, cause: cause.to_string() }
    }

    pub fn about(record: &Record, cause: impl fmt::Display) -> Self {
        let location = FileLine { file: source::name(&record.path), line: record.line() };
        Self { location: Some(location), cause: cause.to_string() }
    }

    /// Why the record has no puzzle, and the flag that would help. `error` is the record's own.
    pub fn unreadable(record: &Record, error: &ReadError) -> Self {
        Self::about(record, cause_with_remedy(error))
    }

    /// Why the puzzle has no solution, if that shows without a search: two givens clash, or a rule
    /// allows nothing.
    pub fn plain_contradiction(record: &Record) -> Option<Self> {
        let puzzle = record.puzzle()?;
        if let Some(clash) = puzzle.clash() {
            return Some(Self::about(record, format_args!("the givens clash: {clash}")));
        }
        // Rules that have parts are skipped, since an `or` may hold though one part allows nothing.
        let mut rules = puzzle.rules().variants().iter().filter(|rule| rule.parts.is_empty());
        let error = rules.find_map(|rule| rule.check_allows_something().err())?;
        Some(Self::about(record, error))
    }

    /// For a puzzle without a solution: why that may be the fault of a box that was guessed.
    pub fn doubt_about_box(record: &Record) -> Option<Self> {
        let entry = record.entry.as_ref().ok()?;
        let doubt = entry.doubt_about_box()?.at(entry.line);
        Some(Self::about(record, cause_with_remedy(&doubt)))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(FileLine { file, line }) = &self.location {
            write!(f, "{file}: line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}
