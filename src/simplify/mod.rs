//! Unit propagation on the triad encoding, without writing the clauses.
//!
//! There it comes to three rules. A cell's only candidate, a *naked single*, leaves the other cells
//! of its houses. A value with one place in a house, a *hidden single*, goes there. A value whose
//! places in one house all lie in a second leaves the rest of the second, which is known as *locked
//! candidates*. Applied to bit sets they settle most of an easy puzzle in less time than a solver
//! needs to load it. Nothing here guesses.

mod locked;
mod propagator;

use crate::grid::Puzzle;
use crate::parallel::{Budget, Stop};
pub(crate) use locked::lock_candidates;
pub(crate) use propagator::{Candidate, Propagator, Singles};

/// How many cells or houses are dealt with between two looks at the budget.
pub(crate) const CHECK_EVERY: u32 = 128;

/// A puzzle with the same solutions and no unit left to propagate. It may show a contradiction,
/// which the solver is left to confirm.
///
/// The work grows with the number of open variables, so above `max_open` none is done.
pub(crate) fn propagate(puzzle: &Puzzle, max_open: u64, budget: Budget) -> Result<Puzzle, Stop> {
    let givens = puzzle.givens();
    let open = puzzle.open_candidates(&givens);
    if open.total() > max_open {
        return Ok(puzzle.clone());
    }
    let work = &mut budget.checked_every(CHECK_EVERY);
    let mut state = Propagator::new(puzzle.rules(), &givens, open, work)?;
    loop {
        state.place_singles(Singles::Both, work)?;
        let changed = lock_candidates(&mut state, work)?;
        if !changed {
            break;
        }
    }
    let mut candidates = state.into_candidates();
    for (cell, value) in puzzle.board().cells().zip(givens) {
        if value != 0 {
            candidates.insert(cell, value);
        }
    }
    Ok(puzzle.with_candidates(candidates))
}
