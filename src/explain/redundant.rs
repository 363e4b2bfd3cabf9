//! The givens that a unique puzzle can spare.

use crate::grid::{Cell, Puzzle, Value};
use crate::search::Inquiry;
use crate::solver::SearchError;

pub(crate) enum Redundancy {
    Unsolvable,
    Multiple,
    /// Each of these can go alone, and leave the puzzle unique.
    Unique(Vec<Cell>),
}

/// A given is redundant if the others allow no other value in its cell. Each trial has a formula of
/// its own. One formula for all would have to leave every cell open, which a large grid cannot afford.
pub(crate) fn redundant(puzzle: &Puzzle, inquiry: &Inquiry) -> Result<Redundancy, SearchError> {
    match inquiry.solutions(puzzle, 2)?.len() {
        0 => return Ok(Redundancy::Unsolvable),
        1 => {}
        _ => return Ok(Redundancy::Multiple),
    }
    let mut cells = Vec::new();
    for (cell, value) in puzzle.given_cells() {
        if only_fits(puzzle, cell, value, inquiry)? {
            cells.push(cell);
        }
    }
    Ok(Redundancy::Unique(cells))
}

/// Whether the givens in all other cells allow no other value in this one.
pub(super) fn only_fits(
    puzzle: &Puzzle,
    cell: Cell,
    value: Value,
    inquiry: &Inquiry,
) -> Result<bool, SearchError> {
    let mut otherwise = puzzle.without([cell]);
    otherwise.rule_out(cell, value);
    Ok(inquiry.solutions(&otherwise, 1)?.is_empty())
}
