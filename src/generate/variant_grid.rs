//! Random full grids under variant rules, which the cycle switches of `full_grid` would break.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Cell, Puzzle, Solution, Value};

use crate::solver::builtin::Builtin;
use crate::solver::{Backend, Call, Query, SearchError, SolverError};

/// The solver fills larger grids too slowly.
pub(crate) const MAX_SIDE: usize = 16;

/// Tries a random value in each cell, and keeps it if the rules can still be met. `None` if they
/// cannot be met at all.
pub(super) fn random(
    empty: &Puzzle,
    rng: &mut ChaCha8Rng,
) -> Result<Option<Solution>, SearchError> {
    let (cnf, backend) = (Cnf::new(empty, EncodeOptions::default())?, Builtin::default());
    let mut context = backend.open(&cnf, Call::default())?;
    let Some(mut model) = context.solve(Query::default())?.into_model() else { return Ok(None) };
    let mut cells: Vec<Cell> = empty.shape().cells().collect();
    cells.shuffle(rng);
    // More trials add little variety, and each is harder than the last.
    for &cell in cells.iter().take(2 * empty.shape().side()) {
        if let Some(lit) = cnf.term(cell, rng.random_range(1..=empty.shape().side() as Value)).lit()
            && let Some(next) = context.solve(Query::assuming(&[lit]))?.into_model()
        {
            context.add_clause(&[lit]);
            model = next;
        }
    }
    cnf.solution(&model).map(Some).map_err(|error| SolverError::Failed(error.to_string()).into())
}
