//! The puzzles that one JSON value holds, and how sure it is that they are the ones meant.

use super::value::JsonMember;
use crate::format::read::record::Record;
use crate::grid::Value;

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

/// The solution's values, if a list has just two items: a puzzle, and a full grid that completes it.
pub(super) fn solution_in_pair(in_items: &[FoundPuzzles]) -> Option<Vec<Value>> {
    let [first, second] = in_items else { return None };
    let [puzzle] = first.records.as_slice() else { return None };
    let [solution] = second.records.as_slice() else { return None };
    let solution = solution.entry.as_ref().ok()?;
    solution.completes(puzzle.puzzle()?).then(|| solution.puzzle.givens())
}

/// Whether an object's members are records: several have the strongest sign of a puzzle, or several are
/// objects with a grid in them.
pub(super) fn is_collection(
    members: &[JsonMember],
    signs: &[Option<PuzzleSign>],
    strongest: PuzzleSign,
) -> bool {
    let with_strongest_sign = signs.iter().filter(|&&sign| sign == Some(strongest));
    let objects_with_grids = members
        .iter()
        .zip(signs)
        .filter(|(member, sign)| member.value.is_object() && sign.is_some());
    with_strongest_sign.count() > 1 || objects_with_grids.count() > 1
}
