//! The values that each cell holds in some solution.
//!
//! One clause asks for any candidate that no solution has shown yet. Each model shows all of its own
//! values at once, and UNSAT rules out all that are left (Janota, Lynce and Marques-Silva,
//! "Algorithms for Computing Backbones of Propositional Formulae", 2015).

use crate::grid::{Candidates, Puzzle};
use crate::search::Inquiry;
use crate::solver::{Reply, SearchError};

/// The puzzle with exactly those values as its pencil marks, or `None` if it has no solution.
pub(crate) fn candidates(
    puzzle: &Puzzle,
    inquiry: &Inquiry,
) -> Result<Option<Puzzle>, SearchError> {
    let (shape, cnf) = (puzzle.shape(), inquiry.encode(puzzle)?);
    let all = shape.cells().flat_map(|cell| puzzle.candidates().of(cell).map(move |v| (cell, v)));
    let mut unseen: Vec<_> =
        all.filter_map(|(cell, v)| Some((cell, v, cnf.term(cell, v).lit()?))).collect();
    let mut seen = None;
    inquiry.with_open(&cnf, |formula| {
        while let Reply::Sat(solution) = formula.solve(&[])? {
            let before = unseen.len();
            unseen.retain(|&(cell, value, _)| solution.at(cell) != value);
            if seen.is_some() && unseen.len() == before {
                return Err(SearchError::fault("the solver's model shows no new candidate"));
            }
            let seen = seen.get_or_insert_with(|| Candidates::none(shape));
            shape.cells().for_each(|cell| seen.insert(cell, solution.at(cell)));
            if unseen.is_empty() {
                break;
            }
            // Each such clause implies the earlier ones, so they can stay.
            formula.add_clause(&unseen.iter().map(|&(.., lit)| lit).collect::<Vec<_>>());
        }
        Ok(())
    })?;
    Ok(seen.map(|seen| puzzle.with_candidates(seen)))
}
