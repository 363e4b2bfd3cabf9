//! Splitting and propagating on a small grid, with no formula.

pub(super) use crate::lookahead::{Lookahead, Next};

use crate::grid::{Puzzle, Solution};
use crate::parallel::{Budget, Stop};

/// Whether the puzzle has a solution besides the known ones. `None` if the lookahead cannot take the
/// puzzle, or runs out of nodes.
pub(crate) fn has_further_solution(
    puzzle: &Puzzle,
    known: &[Solution],
    budget: Budget,
) -> Result<Option<bool>, Stop> {
    let Some(mut lookahead) = Lookahead::new(puzzle, budget) else { return Ok(None) };
    loop {
        match lookahead.next()? {
            Next::Grid(values) if known.iter().any(|solution| solution.values() == values) => {}
            Next::Grid(_) => return Ok(Some(true)),
            Next::Exhausted => return Ok(Some(false)),
            Next::OutOfNodes => return Ok(None),
        }
    }
}
