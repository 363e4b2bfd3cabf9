//! The givens and rules that a unique puzzle can spare.

use crate::grid::{Cell, Puzzle, Solution, Value};
use crate::search::Inquiry;
use crate::solver::SearchError;

pub(crate) enum Redundancy {
    Unsolvable,
    Multiple,
    /// Each of these givens, and of the rules in these places, can go alone and leave just this solution.
    Unique {
        cells: Vec<Cell>,
        rules: Vec<usize>,
        solution: Solution,
    },
}

/// A given is redundant if the others allow no other value in its cell. Each trial has a formula of
/// its own. One formula for all would have to leave every cell open, which a large grid cannot afford.
pub(crate) fn redundant(puzzle: &Puzzle, inquiry: &Inquiry) -> Result<Redundancy, SearchError> {
    let solution = match &inquiry.solutions(puzzle, 2)?[..] {
        [] => return Ok(Redundancy::Unsolvable),
        [only] => only.clone(),
        _ => return Ok(Redundancy::Multiple),
    };
    let mut cells = Vec::new();
    for (cell, value) in puzzle.given_cells() {
        if only_fits(puzzle, cell, value, inquiry)? {
            cells.push(cell);
        }
    }
    // Without a map the boxes return, and without a dot a negative rule bans more. So the solution may change.
    let mut rules = Vec::new();
    for place in 0..puzzle.rules().variants().len() {
        if let Ok(without) = puzzle.without_rule(place)
            && inquiry.solutions(&without, 2)? == std::slice::from_ref(&solution)
        {
            rules.push(place);
        }
    }
    Ok(Redundancy::Unique { cells, rules, solution })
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
