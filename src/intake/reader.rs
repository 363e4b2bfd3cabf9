//! The puzzles of a text, less those whose answer could be changed by something that was not read.

use std::io::{Cursor, Read};
use std::str::FromStr;

use super::unread::refuse_if_in_doubt;
use crate::format::{Cause, Entry, ReadError, ReadOptions, Record, Records};
use crate::grid::Puzzle;

/// Streams the puzzles in a text of any supported layout, plain or gzipped.
///
/// A damaged puzzle yields an error in its place, and reading goes on. So does a puzzle with a drawing
/// or a title that may be a rule, unless a search shows that this cannot change its answer.
/// [`ReadOptions::timeout`] limits that search. A text that fits no layout yields one error.
pub struct Reader {
    records: Records,
}

impl Reader {
    /// Reads from `input` as puzzles are asked for.
    pub fn new(input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        Self { records: Records::new(input, options) }
    }

    /// Advice on what else the text so far may mean. It never stands for a lost puzzle or rule.
    pub fn take_warning(&mut self) -> Option<ReadError> {
        self.records.take_advice()
    }

    /// The next record, once its unread text has been checked. An error is a fault of the text as a
    /// whole.
    pub(super) fn next_record(&mut self) -> Option<Result<Record, ReadError>> {
        let mut next = self.records.next();
        let options = self.records.options();
        if let Some(Ok(record)) = &mut next
            && !options.ignore_unread
        {
            refuse_if_in_doubt(record, options.timeout);
        }
        next
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_record()?.and_then(|record| record.entry))
    }
}

/// Reads a text that holds exactly one puzzle, in any layout.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(Cursor::new(text.to_owned()), ReadOptions::default());
        let entry = reader.next().unwrap_or_else(|| Err(Cause::NoPuzzle.at(1)))?;
        match reader.next() {
            Some(next) => Err(Cause::Several.at(next?.line)),
            None => Ok(entry.puzzle),
        }
    }
}
