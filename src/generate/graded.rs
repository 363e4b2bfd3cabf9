//! Unique puzzles of a chosen grade.
//!
//! A try first removes givens, which can only make a puzzle harder. If the puzzle is then too hard or
//! has too few givens, it puts back such givens as do not make it too easy.

use std::cmp::Ordering;

use rand::rngs::ChaCha8Rng;

use super::{SolvedGrid, Tick};
use crate::grid::{Board, Cell};
use crate::parallel::Budget;
use crate::rate::{Grade, compare_grade};
use crate::solver::SearchError;

/// Up to this side, the lookahead finds a minimal puzzle in well under a millisecond.
const MAX_QUICK_SIDE: usize = 9;

/// How many tries one full grid gets. Up to 9x9, making the grid costs as much as a try or more, and a
/// grade may be rare. In a larger grid a try is slow, and most succeed.
pub(super) fn tries_per_grid(board: &Board) -> u64 {
    if board.value_count() <= MAX_QUICK_SIDE { 100 } else { 2 }
}

impl SolvedGrid {
    /// Givens that make a puzzle of this grade, and fill at least `min_share` of the grid. `None` if
    /// this grid's tries find none.
    pub fn givens_of_grade(
        &self,
        grade: Grade,
        min_share: f64,
        rng: &mut ChaCha8Rng,
        tick: &Tick,
    ) -> Result<Option<Vec<Cell>>, SearchError> {
        let board = self.empty.board();
        let min_givens = (min_share * board.cell_count() as f64).ceil() as usize;
        for _ in 0..tries_per_grid(board) {
            if tick().is_break() {
                break;
            }
            let cells = self.shuffled_orbits(rng);
            // A large minimal puzzle is slow to find, and far harder than any grade but `extreme`.
            let sparse = if board.value_count() <= MAX_QUICK_SIDE || grade == Grade::Extreme {
                self.minimise(cells, tick)?
            } else {
                self.thin_within(grade, cells, tick)?
            };
            if let Some(givens) = self.fill_to(grade, min_givens, sparse, rng)? {
                return Ok(Some(givens));
            }
        }
        Ok(None)
    }

    /// Drops each given in turn if the techniques of this grade still solve the puzzle. That also
    /// shows that it is still unique.
    fn thin_within(
        &self,
        grade: Grade,
        mut givens: Vec<Cell>,
        tick: &Tick,
    ) -> Result<Vec<Cell>, SearchError> {
        for place in (0..givens.len()).rev() {
            let cell = givens.swap_remove(place);
            if self.compare(&givens, grade)? == Ordering::Greater {
                givens.push(cell);
            }
            if tick().is_break() {
                break;
            }
        }
        Ok(givens)
    }

    /// Adds givens to a unique puzzle until it has this grade and enough of them. A given that would
    /// make it easier than that is left out.
    fn fill_to(
        &self,
        grade: Grade,
        min_givens: usize,
        mut givens: Vec<Cell>,
        rng: &mut ChaCha8Rng,
    ) -> Result<Option<Vec<Cell>>, SearchError> {
        let mut hardness = self.compare(&givens, grade)?;
        if hardness == Ordering::Less {
            return Ok(None);
        }
        let mut blanks = self.shuffled_orbits(rng);
        blanks.retain(|cell| !givens.contains(cell));
        while hardness != Ordering::Equal || self.count_with_orbits(&givens) < min_givens {
            let Some(cell) = blanks.pop() else { return Ok(None) };
            givens.push(cell);
            let new_hardness = self.compare(&givens, grade)?;
            if new_hardness == Ordering::Less {
                givens.pop();
            } else {
                hardness = new_hardness;
            }
        }
        Ok(Some(givens))
    }

    fn compare(&self, givens: &[Cell], grade: Grade) -> Result<Ordering, SearchError> {
        Ok(compare_grade(&self.puzzle(givens), &self.solution, grade, Budget::default())?)
    }

    fn count_with_orbits(&self, givens: &[Cell]) -> usize {
        givens.iter().map(|&cell| self.orbit(cell).count()).sum()
    }
}
