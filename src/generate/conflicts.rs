//! Unique puzzles of any size whose proof of uniqueness takes a chosen effort.

use super::{SolvedGrid, Tick};
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Cell, Puzzle};
use crate::parallel::Budget;
use crate::simplify::propagate;
use crate::solver::SearchError;
use crate::solver::builtin::{self, Effort};

/// A proof that takes over this many times the target is too hard, and one within this factor below
/// it is hard enough.
const TOLERANCE: f64 = 1.5;

/// A trial asks whether one given can go. It may take the target divided by this, or the minimum if
/// that is more. If the trial is not decided by then, the given stays.
const TRIAL_DIVISOR: u64 = 4;
const MIN_TRIAL_CONFLICTS: u64 = 1000;

/// [`builtin::effort`] for what propagation leaves of the puzzle.
pub(super) fn effort(
    puzzle: &Puzzle,
    models: usize,
    most_conflicts: u64,
) -> Result<Option<Effort>, SearchError> {
    let options = EncodeOptions { compact: true, ..EncodeOptions::default() };
    let cnf = Cnf::new(&propagate(puzzle, u64::MAX, Budget::default())?, options)?;
    Ok(builtin::effort(&cnf, models, most_conflicts))
}

/// The conflicts that prove the puzzle unique, if they are too few for the target.
pub(super) fn shortfall(puzzle: &Puzzle, target: u64) -> Result<Option<u64>, SearchError> {
    let enough = (target as f64 / TOLERANCE).ceil() as u64;
    Ok(effort(puzzle, 2, enough)?.map(|proof| proof.conflicts).filter(|&count| count < enough))
}

impl SolvedGrid {
    /// The conflicts that show that the givens force the values in a cell's orbit. `None` if they do
    /// not, or if one value takes more than `most` to show.
    fn effort_to_force(
        &self,
        cell: Cell,
        givens: &[Cell],
        most: u64,
    ) -> Result<Option<u64>, SearchError> {
        let mut total = 0;
        for cell in self.orbit(cell) {
            let mut otherwise = self.puzzle(givens);
            otherwise.rule_out(cell, self.solution.at(cell));
            let refutation = effort(&otherwise, 1, most)?.filter(|effort| effort.models.is_empty());
            let Some(Effort { conflicts, .. }) = refutation else {
                return Ok(None);
            };
            total += conflicts;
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
        let most = (target as f64 * TOLERANCE) as u64;
        // The cost of the whole proof when it was last measured, and of the trials since then.
        let (mut cost, mut unmeasured) = (0, 0);
        for place in (0..givens.len()).rev() {
            if cost as f64 * TOLERANCE >= target as f64 || tick().is_break() {
                break;
            }
            let cell = givens.swap_remove(place);
            let Some(conflicts) = self.effort_to_force(
                cell,
                &givens,
                (target / TRIAL_DIVISOR).max(MIN_TRIAL_CONFLICTS),
            )?
            else {
                givens.push(cell);
                continue;
            };
            // The proof is about the last one and these trials together, so it is measured only
            // when that could be hard enough.
            unmeasured += conflicts;
            if (cost + unmeasured) as f64 * TOLERANCE * TOLERANCE >= target as f64 {
                match effort(&self.puzzle(&givens), 2, most)? {
                    Some(proof) => (cost, unmeasured) = (proof.conflicts, 0),
                    None => givens.push(cell),
                }
            }
        }
        Ok(givens)
    }
}
