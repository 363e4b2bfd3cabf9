//! The full grid from which a new puzzle takes its givens.

use std::ops::ControlFlow;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::symmetry::{self, Symmetry};
use crate::grid::{Cell, Puzzle, Solution};

/// Called after each step of making a puzzle. `Break` stops the work early, and leaves a puzzle that
/// is unique but may fall short of its goal.
pub(crate) type Tick<'a> = dyn Fn() -> ControlFlow<()> + 'a;

/// Makes puzzles, as lists of given cells, out of one full grid. Under a symmetry, a listed cell
/// stands for its whole orbit.
pub(super) struct SolvedGrid {
    /// The board and the rules, as a puzzle without givens.
    pub empty: Puzzle,
    pub symmetry: Option<Symmetry>,
    pub solution: Solution,
}

impl SolvedGrid {
    /// The cell and its images under the symmetry.
    pub fn orbit(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        symmetry::orbit(self.symmetry, self.solution.board(), cell)
    }

    /// One cell of each orbit: the first in row order.
    pub fn firsts_of_orbits(&self) -> impl Iterator<Item = Cell> {
        self.solution.board().cells().filter(|&cell| self.orbit(cell).all(|image| cell <= image))
    }

    /// The same cells in a random order.
    pub fn shuffled_orbits(&self, rng: &mut ChaCha8Rng) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.firsts_of_orbits().collect();
        cells.shuffle(rng);
        cells
    }

    pub fn puzzle(&self, givens: &[Cell]) -> Puzzle {
        let mut puzzle = self.empty.clone();
        for &given in givens {
            for cell in self.orbit(given) {
                puzzle.place(cell, self.solution.at(cell));
            }
        }
        puzzle
    }

    /// For each cell in this one's orbit, the puzzle of these givens in which that cell may not hold
    /// its value. If none of them has a solution, the givens force the whole orbit.
    pub fn contradicting(&self, cell: Cell, givens: &[Cell]) -> impl Iterator<Item = Puzzle> {
        self.orbit(cell).map(|cell| {
            let mut puzzle = self.puzzle(givens);
            puzzle.rule_out(cell, self.solution.at(cell));
            puzzle
        })
    }
}
