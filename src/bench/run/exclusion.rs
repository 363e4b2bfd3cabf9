//! Excluding a solution from an encoder's formula, for the task `unique`.

use super::foreign::ForeignFormula;
use super::settings::Settings;
use crate::encode::standard_var;
use crate::grid::{Puzzle, Solution};
use crate::sat::{Extended, Lit};
use crate::search::{ClaimCheck, Recheck, UnsatClaim};
use crate::solver::Solver;

/// Adds the solution's blocking clause. The error says that the formula did not allow that solution.
///
/// That has to be checked first. A formula that forbids every grid would give the right verdict on each
/// unique puzzle, and sooner than any right formula.
pub(super) fn exclude(
    formula: ForeignFormula,
    puzzle: &Puzzle,
    solution: &Solution,
    settings: Settings,
) -> Result<ForeignFormula, &'static str> {
    let with_grid = Extended { formula: &formula, clauses: &unit_clauses(solution) };
    let is_forbidden = UnsatClaim::Formula(&with_grid);
    match Recheck::new(settings.check_time()).search(is_forbidden, &Solver::builtin()) {
        ClaimCheck::Contradicted => Ok(formula.with_clause(blocking_clause(puzzle, solution))),
        ClaimCheck::Confirmed => Err("its formula forbids a solution of the puzzle"),
        ClaimCheck::OutOfTime => Err("its formula was not shown in time to allow a solution"),
    }
}

/// These fix every cell variable to what it is in the solution.
fn unit_clauses(solution: &Solution) -> Vec<Vec<Lit>> {
    let board = solution.board();
    let mut units = Vec::new();
    for cell in board.cells() {
        for value in board.values() {
            units.push(vec![standard_var(board, cell, value).lit(value == solution.at(cell))]);
        }
    }
    units
}

/// Says that some cell which is not given differs from the solution.
fn blocking_clause(puzzle: &Puzzle, solution: &Solution) -> Vec<Lit> {
    let board = puzzle.board();
    let blanks = board.cells().filter(|&cell| puzzle.given(cell).is_none());
    blanks.map(|cell| !standard_var(board, cell, solution.at(cell)).positive()).collect()
}
