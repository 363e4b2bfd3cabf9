//! A part of a puzzle's solutions.
//!
//! Blocking clauses make a formula slower with each solution. So a search is split into cubes
//! (Heule, Kullmann, Wieringa and Biere, "Cube and Conquer", 2011), each of which blocks only its
//! own few solutions and forgets them when it is exhausted.

use std::cell::OnceCell;

use crate::encode::propagate;
use crate::grid::{Cell, Puzzle, Solution, Value};

/// A puzzle, perhaps narrowed by splits, with the solutions that have been found in it.
#[derive(Debug)]
pub(super) struct Cube {
    pub puzzle: Puzzle,
    /// Each is blocked in the cube's next formula.
    pub found: Vec<Solution>,
    /// There is no solution beyond those found.
    pub exhausted: bool,
    /// The puzzle's place in its input, from 1, which names the files that are kept.
    pub serial: u64,
    /// How much of a pack it takes, once that has been asked.
    pub share: OnceCell<Option<usize>>,
}

impl Cube {
    pub fn new(puzzle: Puzzle, serial: u64) -> Self {
        Self { puzzle, found: Vec::new(), exhausted: false, serial, share: OnceCell::new() }
    }

    /// Shares out this cube's solutions, found or not, among up to 2^`depth` cubes.
    pub fn split(self, depth: u32, parts: &mut Vec<Self>) {
        let Some((cell, value)) = (depth > 0).then(|| self.pivot()).flatten() else {
            return parts.push(self);
        };
        let mut with = Self::new(self.puzzle.clone(), self.serial);
        let mut without = Self::new(self.puzzle, self.serial);
        with.puzzle.place(cell, value);
        without.puzzle.rule_out(cell, value);
        (with.found, without.found) = self.found.into_iter().partition(|s| s.at(cell) == value);
        without.split(depth - 1, parts);
        with.split(depth - 1, parts);
    }

    /// A value of a cell with the fewest candidates, so that both halves shrink. Of those, the one
    /// that parts the solutions found most evenly. `None` if propagation decides the cube.
    fn pivot(&self) -> Option<(Cell, Value)> {
        let simpler = propagate(&self.puzzle, u64::MAX);
        let candidates = simpler.candidates();
        let counts = || simpler.shape().cells().map(|cell| candidates.count(cell));
        let fewest = counts().filter(|&count| count != 1).min()?;
        let cells = simpler.shape().cells().filter(|&cell| candidates.count(cell) == fewest);
        cells.filter_map(|cell| Some((cell, candidates.first(cell)?))).min_by_key(
            |&(cell, value)| {
                let with = self.found.iter().filter(|solution| solution.at(cell) == value).count();
                (2 * with).abs_diff(self.found.len())
            },
        )
    }
}
