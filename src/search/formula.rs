//! The formulas that a search gives to solvers.

use super::cube::Cube;
use super::strategy::visible_numbering;
use crate::encode::{Cnf, EncodeOptions, Numbering};
use crate::grid::Puzzle;
use crate::parallel::Budget;
use crate::simplify::propagate;
use crate::solver::SearchError;

/// An open variable brings at least about this many clauses. A grid that would pass the limit on
/// clauses at that rate is not propagated, so that it is refused sooner.
const CLAUSES_PER_OPEN_VAR: u64 = 8;

/// Up to this many open variables, propagation is quick whatever the limit on clauses.
const ALWAYS_PROPAGATED: u64 = 1 << 20;

/// The cube's formula, with a blocking clause for each solution that has been found in it.
pub(super) fn encode_cube(
    cube: &Cube,
    numbering: Numbering,
    budget: Budget,
) -> Result<Cnf, SearchError> {
    budget.check()?;
    let options = cube.task.search.options;
    let simpler = if cube.strategy.propagates {
        let max_open_vars = (options.max_clauses / CLAUSES_PER_OPEN_VAR).max(ALWAYS_PROPAGATED);
        propagate(&cube.puzzle, max_open_vars, budget)?
    } else {
        cube.puzzle.clone()
    };
    let mut cnf = Cnf::from_equivalent(cube.puzzle.clone(), &simpler, options, numbering);
    cnf.check_size(budget)?;
    budget.check()?;
    for solution in &cube.found {
        cnf.exclude(solution.clone());
    }
    Ok(cnf)
}

/// The formula as `sudoku2cnf` writes it, with `--compact` for a large grid. Nothing is propagated.
pub(super) fn encode_whole(
    puzzle: &Puzzle,
    options: EncodeOptions,
    budget: Budget,
) -> Result<Cnf, SearchError> {
    let numbering = visible_numbering(options.encoding, puzzle.board());
    let cnf = Cnf::from_equivalent(puzzle.clone(), puzzle, options, numbering);
    cnf.check_size(budget)?;
    Ok(cnf)
}
