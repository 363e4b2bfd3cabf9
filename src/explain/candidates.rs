//! The values that each cell holds in some solution.
//!
//! One clause asks for any candidate that no solution has shown yet. Each model shows all of its own
//! values at once, and UNSAT rules out all that are left (Janota, Lynce and Marques-Silva,
//! "Algorithms for Computing Backbones of Propositional Formulae", 2015).

use crate::encode::Cnf;
use crate::grid::{Candidates, Cell, Puzzle, Value};
use crate::sat::Lit;
use crate::search::ActiveSearch;
use crate::solver::{Reply, SearchError};

/// A candidate that the formula leaves open, with the literal which says that its cell holds it.
struct OpenCandidate {
    cell: Cell,
    value: Value,
    lit: Lit,
}

/// The puzzle with exactly those values as its pencil marks, or `None` if it has no solution.
pub(crate) fn candidates(
    puzzle: &Puzzle,
    search: &ActiveSearch,
) -> Result<Option<Puzzle>, SearchError> {
    let board = puzzle.board();
    let cnf = search.encode(puzzle)?;
    let mut unseen = open_candidates(puzzle, &cnf);
    let mut seen = Candidates::none(board);
    let mut has_solution = false;
    search.with_open(&cnf, |formula| {
        while let Reply::Sat(solution) = formula.solve(&[])? {
            let unseen_before = unseen.len();
            unseen.retain(|candidate| solution.at(candidate.cell) != candidate.value);
            if has_solution && unseen.len() == unseen_before {
                return Err(SearchError::fault("the solver's model shows no new candidate"));
            }
            has_solution = true;
            for cell in board.cells() {
                seen.insert(cell, solution.at(cell));
            }
            if unseen.is_empty() {
                break;
            }
            // This clause is a subset of each earlier one and so implies it. None has to be taken back.
            let any_unseen: Vec<Lit> = unseen.iter().map(|candidate| candidate.lit).collect();
            formula.add_clause(&any_unseen);
        }
        Ok(())
    })?;
    Ok(has_solution.then(|| puzzle.with_candidates(seen)))
}

fn open_candidates(puzzle: &Puzzle, cnf: &Cnf) -> Vec<OpenCandidate> {
    let mut open = Vec::new();
    for cell in puzzle.board().cells() {
        for value in puzzle.candidates().of(cell) {
            if let Some(lit) = cnf.term(cell, value).lit() {
                open.push(OpenCandidate { cell, value, lit });
            }
        }
    }
    open
}
