//! Random full grids under variant rules, which the cycle switches of `full_grid` would break.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Cell, Puzzle, Solution};
use crate::solver::builtin::Builtin;
use crate::solver::{Backend, Call, Query, SearchError, SolverError};

/// The solver fills larger grids too slowly.
pub(crate) const MAX_SIDE: usize = 16;

/// Solves the empty grid. Then it tries a random value in each of some random cells, and keeps that
/// value if the rules can still be met. `None` if they cannot be met at all.
pub(super) fn random(
    empty: &Puzzle,
    rng: &mut ChaCha8Rng,
) -> Result<Option<Solution>, SearchError> {
    let board = empty.board();
    let cnf = Cnf::new(empty, EncodeOptions::default())?;
    let backend = Builtin::default();
    let mut context = backend.open(&cnf, Call::default())?;
    let Some(mut model) = context.solve(Query::default())?.into_model() else { return Ok(None) };

    let mut cells: Vec<Cell> = board.cells().collect();
    cells.shuffle(rng);
    // More trials add little variety, and each is harder than the last.
    let trials = 2 * board.value_count() * board.grids().len();
    for &cell in cells.iter().take(trials) {
        let value = rng.random_range(board.values());
        let Some(lit) = cnf.term(cell, value).lit() else { continue };
        if let Some(model_with_value) = context.solve(Query::assuming(&[lit]))?.into_model() {
            context.add_clause(&[lit]);
            model = model_with_value;
        }
    }
    let solution = cnf.solution(&model).map_err(|error| SolverError::Failed(error.to_string()))?;
    Ok(Some(solution))
}
