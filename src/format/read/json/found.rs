//! The puzzles that one JSON value holds, and how sure it is that they are the ones meant.

use crate::format::read::record::Record;

/// The puzzles in a value, damaged ones included.
#[derive(Default)]
pub(super) struct FoundPuzzles {
    pub records: Vec<Record>,
    /// A key has said that they are puzzles.
    pub is_named: bool,
}

/// What shows that a value holds puzzles, from the weakest sign to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PuzzleSign {
    FullGrid,
    DamagedGrid,
    Blanks,
    Key,
    KeyAndBlanks,
}

impl PuzzleSign {
    pub fn has_key(self) -> bool {
        matches!(self, Self::Key | Self::KeyAndBlanks)
    }
}

impl FoundPuzzles {
    pub fn named(records: Vec<Record>) -> Self {
        Self { records, is_named: true }
    }

    pub fn unnamed(records: Vec<Record>) -> Self {
        Self { records, is_named: false }
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The strongest sign that these are puzzles. `None` if there are none.
    pub fn sign(&self) -> Option<PuzzleSign> {
        if self.is_empty() {
            return None;
        }
        let has_blanks = self.records.iter().any(Record::has_blanks);
        Some(if self.is_named && has_blanks {
            PuzzleSign::KeyAndBlanks
        } else if self.is_named {
            PuzzleSign::Key
        } else if has_blanks {
            PuzzleSign::Blanks
        } else if self.records.iter().any(|record| record.entry.is_err()) {
            PuzzleSign::DamagedGrid
        } else {
            PuzzleSign::FullGrid
        })
    }
}
