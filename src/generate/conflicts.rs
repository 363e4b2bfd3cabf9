//! Unique puzzles of any size whose proof of uniqueness takes a chosen number of conflicts.

use std::ops::ControlFlow;

use super::{SolvedGrid, Tick};
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Cell, Puzzle};
use crate::parallel::Budget;
use crate::sat::Model;
use crate::simplify::propagate;
use crate::solver::builtin::BatSat;
use crate::solver::{Call, Context, Query, Reply, SearchError};

/// A puzzle is accepted if its proof takes from `target / TOLERANCE` to `target * TOLERANCE` conflicts.
const TOLERANCE: f64 = 1.5;

/// A trial asks whether one given can go. It may take the target divided by this, or the minimum if
/// that is more. If the trial is not decided by then, the given stays.
const TRIAL_DIVISOR: u64 = 4;
const MIN_TRIAL_CONFLICTS: u64 = 1000;

/// The formula for what propagation leaves of the puzzle.
fn encode(puzzle: &Puzzle) -> Result<Cnf, SearchError> {
    let simpler = propagate(puzzle, u64::MAX, Budget::default())?;
    let options = EncodeOptions { compact: true, ..EncodeOptions::default() };
    Ok(Cnf::new(&simpler, options)?)
}

/// The conflicts that the builtin solver needs to find a unique puzzle's solution and show that
/// there is no other. `None` if that takes more than `max_conflicts`.
pub(super) fn conflicts_to_prove_unique(
    puzzle: &Puzzle,
    max_conflicts: Option<u64>,
) -> Result<Option<u64>, SearchError> {
    let cnf = encode(puzzle)?;
    let mut solver = BatSat::new(&cnf, Call::default())?;
    let mut models = 0;
    let mut stop_at_second = |_: &Model| {
        models += 1;
        Ok(if models < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    };
    match solver.enumerate(max_conflicts, &mut stop_at_second) {
        Ok(_) => Ok(Some(solver.conflicts())),
        Err(SearchError::GaveUp) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The conflicts that show that a puzzle has no solution. `None` if it has one, or if that takes
/// more than `max_conflicts`.
fn conflicts_to_refute(puzzle: &Puzzle, max_conflicts: u64) -> Result<Option<u64>, SearchError> {
    let cnf = encode(puzzle)?;
    let mut solver = BatSat::new(&cnf, Call::default())?;
    match solver.solve(Query { max_conflicts: Some(max_conflicts), ..Query::default() }) {
        Ok(Reply::Unsat { .. }) => Ok(Some(solver.conflicts())),
        Ok(Reply::Sat(_)) | Err(SearchError::GaveUp) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The conflicts that prove a puzzle unique, if they are too few for the target.
pub(super) fn shortfall(puzzle: &Puzzle, target: u64) -> Result<Option<u64>, SearchError> {
    let enough = (target as f64 / TOLERANCE).ceil() as u64;
    let conflicts = conflicts_to_prove_unique(puzzle, Some(enough))?;
    Ok(conflicts.filter(|&count| count < enough))
}

impl SolvedGrid {
    /// The conflicts that show that the givens force the values in a cell's orbit. `None` if they do
    /// not, or if one value takes more than `max_conflicts` to show.
    fn conflicts_to_force(
        &self,
        cell: Cell,
        givens: &[Cell],
        max_conflicts: u64,
    ) -> Result<Option<u64>, SearchError> {
        let mut total = 0;
        for otherwise in self.contradicting(cell, givens) {
            match conflicts_to_refute(&otherwise, max_conflicts)? {
                Some(conflicts) => total += conflicts,
                None => return Ok(None),
            }
        }
        Ok(Some(total))
    }

    /// Drops each given in turn if the puzzle stays unique and does not get too hard. If the grid
    /// has no puzzle as hard as `target`, what is left is minimal or nearly so.
    pub(super) fn thin_to(
        &self,
        target: u64,
        mut givens: Vec<Cell>,
        tick: &Tick,
    ) -> Result<Vec<Cell>, SearchError> {
        let max_for_proof = (target as f64 * TOLERANCE) as u64;
        let max_for_trial = (target / TRIAL_DIVISOR).max(MIN_TRIAL_CONFLICTS);
        // The conflicts of the whole proof when it was last measured, and of the trials since then.
        let mut measured = 0;
        let mut unmeasured = 0;
        for place in (0..givens.len()).rev() {
            let is_hard_enough = measured as f64 * TOLERANCE >= target as f64;
            if is_hard_enough || tick().is_break() {
                break;
            }
            let cell = givens.swap_remove(place);
            let Some(conflicts) = self.conflicts_to_force(cell, &givens, max_for_trial)? else {
                givens.push(cell);
                continue;
            };
            // The whole proof now takes roughly what it last took plus these trials. Measuring it is
            // costly, so that waits until this estimate comes near the target.
            unmeasured += conflicts;
            let estimate = (measured + unmeasured) as f64;
            if estimate * TOLERANCE * TOLERANCE < target as f64 {
                continue;
            }
            match conflicts_to_prove_unique(&self.puzzle(&givens), Some(max_for_proof))? {
                Some(conflicts) => {
                    measured = conflicts;
                    unmeasured = 0;
                }
                None => givens.push(cell),
            }
        }
        Ok(givens)
    }
}
