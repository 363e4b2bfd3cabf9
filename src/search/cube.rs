//! A part of a puzzle's solutions.

use crate::grid::{Puzzle, Solution};

/// A puzzle, with the solutions that have been found in it.
#[derive(Debug)]
pub(super) struct Cube {
    pub puzzle: Puzzle,
    /// Each is blocked in the cube's next formula.
    pub found: Vec<Solution>,
    /// There is no solution beyond those found.
    pub exhausted: bool,
    /// The puzzle's place in its input, from 1, which names the files that are kept.
    pub serial: u64,
}

impl Cube {
    pub fn new(puzzle: Puzzle, serial: u64) -> Self {
        Self { puzzle, found: Vec::new(), exhausted: false, serial }
    }
}
