//! The full grid from which a new puzzle takes its givens.

use std::ops::ControlFlow;

use super::symmetry::{self, Symmetry};
use crate::grid::{Cell, Puzzle, Solution};

/// Called after each step. Breaking leaves a puzzle that is unique but unfinished.
pub(crate) type Tick<'a> = dyn Fn() -> ControlFlow<()> + 'a;

/// Makes puzzles, as lists of given cells, out of one full grid. Under a symmetry, a listed cell
/// stands for its whole orbit.
pub(super) struct SolvedGrid {
    pub empty: Puzzle,
    pub symmetry: Option<Symmetry>,
    pub solution: Solution,
}

impl SolvedGrid {
    pub fn orbit(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        symmetry::orbit(self.symmetry, self.solution.shape(), cell)
    }

    pub fn firsts_of_orbits(&self) -> impl Iterator<Item = Cell> {
        self.solution.shape().cells().filter(|&cell| self.orbit(cell).all(|image| cell <= image))
    }

    pub fn puzzle(&self, givens: &[Cell]) -> Puzzle {
        let mut puzzle = self.empty.clone();
        let cells = givens.iter().flat_map(|&cell| self.orbit(cell));
        cells.for_each(|cell| puzzle.place(cell, self.solution.at(cell)));
        puzzle
    }
}
