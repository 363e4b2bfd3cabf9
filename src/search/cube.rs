//! A part of a puzzle's solutions.
//!
//! Blocking clauses make a formula slower with each solution. So a search is split into cubes
//! (Heule, Kullmann, Wieringa and Biere, "Cube and Conquer", 2011), each of which blocks only its
//! own few solutions and forgets them when it is exhausted.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::grid::{Cell, Puzzle, Solution, Value};
use crate::parallel::{Budget, Stop};
use crate::simplify::propagate;

/// A puzzle, perhaps narrowed by splits, with the solutions that have been found in it.
#[derive(Clone, Debug)]
pub(super) struct Cube {
    whole: Puzzle,
    /// For each split, whether this is the half in which the cell holds the value.
    splits: Vec<(Cell, Value, bool)>,
    /// The puzzle's place in its input, from 1.
    pub serial: u64,
    /// Where the puzzle came from, if its formulas are saved.
    pub origin: Option<Arc<str>>,
    /// Each is blocked in the cube's next formula.
    pub found: Vec<Solution>,
    /// There is no solution beyond those found.
    pub is_exhausted: bool,
    /// The part of the puzzle's time-out that is used up.
    pub spent: Duration,
    /// Which of the search's solvers gave the latest answer on any part of the puzzle.
    pub winner: Arc<AtomicUsize>,
    /// How much of a pack it takes, once that has been asked. `None` if it has to go alone.
    pub share: OnceLock<Option<usize>>,
}

impl Cube {
    pub fn new(puzzle: &Puzzle, serial: u64) -> Self {
        Self {
            whole: puzzle.clone(),
            splits: Vec::new(),
            serial,
            origin: None,
            found: Vec::new(),
            // Givens that clash are their own proof, so no solver is asked.
            is_exhausted: puzzle.clash().is_some(),
            spent: Duration::ZERO,
            winner: Arc::default(),
            share: OnceLock::new(),
        }
    }

    pub fn winner(&self) -> usize {
        self.winner.load(Relaxed)
    }

    pub fn whole(&self) -> &Puzzle {
        &self.whole
    }

    pub fn puzzle(&self) -> Puzzle {
        let mut puzzle = self.whole.clone();
        for &(cell, value, holds) in &self.splits {
            if holds { puzzle.place(cell, value) } else { puzzle.rule_out(cell, value) }
        }
        puzzle
    }

    /// Shares out this cube's solutions, found or not, among up to 2^`depth` cubes.
    pub fn split(self, depth: u32, budget: Budget, parts: &mut Vec<Self>) -> Result<(), Stop> {
        let Some((cell, value)) = (depth > 0).then(|| self.pivot(budget)).transpose()?.flatten()
        else {
            parts.push(self);
            return Ok(());
        };
        [false, true].into_iter().try_for_each(|holds| {
            let found = self.found.iter().filter(|grid| (grid.at(cell) == value) == holds);
            let half = Self {
                whole: self.whole.clone(),
                splits: [&self.splits[..], &[(cell, value, holds)]].concat(),
                origin: self.origin.clone(),
                winner: Arc::clone(&self.winner),
                found: found.cloned().collect(),
                spent: Duration::ZERO,
                share: OnceLock::new(),
                ..self
            };
            half.split(depth - 1, budget, parts)
        })
    }

    /// A value of a cell with the fewest candidates, so that both halves shrink. Of those, the one
    /// that parts the solutions found most evenly. `None` if propagation decides the cube.
    fn pivot(&self, budget: Budget) -> Result<Option<(Cell, Value)>, Stop> {
        let simpler = propagate(&self.puzzle(), u64::MAX, budget)?;
        let (cells, candidates) = (|| simpler.shape().cells(), simpler.candidates());
        let fewest = cells().map(|cell| candidates.count(cell)).filter(|&count| count != 1).min();
        let cells = cells().filter(|&cell| Some(candidates.count(cell)) == fewest);
        let imbalance = |&(cell, value): &(Cell, Value)| {
            let with = self.found.iter().filter(|solution| solution.at(cell) == value).count();
            (2 * with).abs_diff(self.found.len())
        };
        Ok(cells.filter_map(|cell| Some((cell, candidates.first(cell)?))).min_by_key(imbalance))
    }
}
