//! What unit propagation alone makes of a puzzle's formula.

use std::collections::HashSet;

use crate::encode::{Cnf, EncodeOptions, Numbering, Term};
use crate::grid::{Candidates, Puzzle};
use crate::parallel::Budget;
use crate::sat::drat;
use crate::solver::SearchError;

/// The puzzle with the pencil marks that are left, or `None` after a contradiction. A cell with a true
/// variable keeps only that value, even where no clause makes the others false.
pub(crate) fn propagate(
    puzzle: &Puzzle,
    options: EncodeOptions,
    budget: Budget,
) -> Result<Option<Puzzle>, SearchError> {
    let cnf = Cnf::from_equivalent(puzzle.clone(), puzzle, options, Numbering::Standard);
    cnf.check_size(budget)?;
    let Some(units) = drat::units(&cnf, budget)? else { return Ok(None) };
    let true_terms: HashSet<Term> = units.into_iter().map(Term::Lit).chain([Term::True]).collect();

    let board = puzzle.board();
    let mut marks = Candidates::none(board);
    for cell in board.cells() {
        let values = board.values();
        let is_placed = |value| true_terms.contains(&cnf.term(cell, value));
        let is_ruled_out = |value| true_terms.contains(&!cnf.term(cell, value));
        if let Some(value) = values.clone().find(|&value| is_placed(value)) {
            marks.insert(cell, value);
            continue;
        }
        for value in values {
            if !is_ruled_out(value) {
                marks.insert(cell, value);
            }
        }
    }
    Ok(Some(puzzle.with_candidates(marks)))
}
