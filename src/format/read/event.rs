//! What a layout yields: records, and warnings between them.

use super::entry::Item;
use super::error::ReadError;
use crate::grid::{Solution, Violation};

/// A column or key, and its value.
pub(crate) type NamedValue = (String, serde_json::Value);

/// A puzzle or a damaged one, with what its file keeps beside it.
#[derive(Debug)]
pub(crate) struct Record {
    pub item: Item,
    pub solution: Option<Box<Item>>,
    pub fields: Vec<NamedValue>,
    /// A part of this puzzle was passed over, and may change its answer.
    pub(super) warning: Option<Box<ReadError>>,
    /// It is from plain text, where the next grid may be its solution.
    pub(super) stands_alone: bool,
}

impl From<Item> for Record {
    fn from(item: Item) -> Self {
        Self { item, solution: None, fields: Vec::new(), warning: None, stands_alone: false }
    }
}

/// Why a stored solution does not solve its puzzle.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error("no solution is stored with the puzzle")]
    Missing,
    #[error("the stored solution is malformed: {0}")]
    Malformed(String),
    #[error("the stored solution is wrong: {0}")]
    Wrong(Violation),
}

impl Record {
    pub fn mismatch(&self) -> Option<Mismatch> {
        let puzzle = &self.item.as_ref().ok()?.puzzle;
        match self.solution.as_deref() {
            None => Some(Mismatch::Missing),
            Some(Err(error)) if error.is_missing_puzzle() => Some(Mismatch::Missing),
            Some(Err(error)) => Some(Mismatch::Malformed(error.cause.to_string())),
            Some(Ok(stored)) => {
                Solution::check(puzzle, stored.puzzle.givens()).err().map(Mismatch::Wrong)
            }
        }
    }

    pub fn on_one_line(&self) -> bool {
        self.item.as_ref().map_or_else(|error| error.on_one_line, |entry| entry.on_one_line)
    }
}

/// What reading yields.
#[derive(Debug)]
pub(crate) enum Event {
    Record(Record),
    /// Something was passed over that may be data.
    Warning(ReadError),
}

impl From<ReadError> for Event {
    fn from(error: ReadError) -> Self {
        Self::Record(Err(error).into())
    }
}

impl Event {
    pub fn record(self) -> Option<Record> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }
}
