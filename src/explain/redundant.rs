//! The givens and rules that a unique puzzle can spare.

use crate::grid::{Cell, Puzzle, Solution, Value};
use crate::search::ActiveSearch;
use crate::solver::SearchError;

pub(crate) enum Redundancy {
    Unsolvable,
    Multiple,
    /// Each of these givens and rules can go alone, and leave `solution` as the only one.
    Unique {
        cells: Vec<Cell>,
        /// Indices into the puzzle's variant rules.
        rules: Vec<usize>,
        solution: Solution,
    },
}

pub(crate) fn redundant(puzzle: &Puzzle, search: &ActiveSearch) -> Result<Redundancy, SearchError> {
    let solution = match &search.solutions(puzzle, 2)?[..] {
        [] => return Ok(Redundancy::Unsolvable),
        [only] => only.clone(),
        _ => return Ok(Redundancy::Multiple),
    };
    let cells = redundant_givens(puzzle, search)?;
    let rules = redundant_rules(puzzle, &solution, search)?;
    Ok(Redundancy::Unique { cells, rules, solution })
}

/// A given is redundant if the others allow no other value in its cell. Each trial has a formula of
/// its own. One formula for all would have to leave every cell open, which a large grid cannot afford.
fn redundant_givens(puzzle: &Puzzle, search: &ActiveSearch) -> Result<Vec<Cell>, SearchError> {
    let mut cells = Vec::new();
    for (cell, value) in puzzle.given_cells() {
        if is_forced(puzzle, cell, value, search)? {
            cells.push(cell);
        }
    }
    Ok(cells)
}

/// It is not enough that the puzzle stays unique, because removing a rule can also forbid the old
/// solution. Without a jigsaw's map the boxes apply again, and without a dot a negative rule such as
/// `non-consecutive` applies to the dot's cells too.
fn redundant_rules(
    puzzle: &Puzzle,
    solution: &Solution,
    search: &ActiveSearch,
) -> Result<Vec<usize>, SearchError> {
    let mut indices = Vec::new();
    for index in 0..puzzle.rules().variants().len() {
        let Ok(without_rule) = puzzle.without_rule(index) else { continue };
        let solutions = search.solutions(&without_rule, 2)?;
        if solutions == std::slice::from_ref(solution) {
            indices.push(index);
        }
    }
    Ok(indices)
}

/// Whether the givens in all other cells allow no other value in this one.
pub(super) fn is_forced(
    puzzle: &Puzzle,
    cell: Cell,
    value: Value,
    search: &ActiveSearch,
) -> Result<bool, SearchError> {
    let mut otherwise = puzzle.without([cell]);
    otherwise.rule_out(cell, value);
    Ok(search.solutions(&otherwise, 1)?.is_empty())
}
