//! A part of a puzzle's solutions.
//!
//! Blocking clauses make a formula slower with each solution. So a search is split into cubes
//! (Heule, Kullmann, Wieringa and Biere, "Cube and Conquer", 2011), each of which blocks only its
//! own few solutions and forgets them when it is exhausted.

use super::task::Task;
use crate::grid::{Cell, Puzzle, Solution, Value};
use crate::parallel::Stop;
use crate::simplify::propagate;

/// A task's puzzle, perhaps with fewer candidates, and the solutions that have been found in it.
pub(super) struct Cube<'a> {
    pub task: &'a Task<'a>,
    pub puzzle: Puzzle,
    /// Each is blocked in the cube's next formula.
    pub found: Vec<Solution>,
    /// There is no solution beyond those found.
    pub is_exhausted: bool,
    /// Where the lookahead stopped: the parts that it has not searched, and what was found in them.
    pub rest: Option<(Vec<Puzzle>, Vec<Solution>)>,
}

impl<'a> Cube<'a> {
    pub fn whole(task: &'a Task<'a>) -> Self {
        // Givens that clash are their own proof, so no solver is asked.
        let is_exhausted = task.puzzle.clash().is_some();
        Self { is_exhausted, ..Self::part(task, task.puzzle.clone(), Vec::new()) }
    }

    fn part(task: &'a Task<'a>, puzzle: Puzzle, found: Vec<Solution>) -> Self {
        Self { task, puzzle, found, is_exhausted: false, rest: None }
    }

    /// Shares out this cube's solutions, found or not, among the lookahead's parts or else up to
    /// 2^`depth` cubes.
    pub fn split(self, depth: u32, parts: &mut Vec<Self>) -> Result<(), Stop> {
        if let Some((rest, found)) = self.rest {
            for puzzle in rest {
                let solves =
                    |grid: &&Solution| Solution::check(&puzzle, grid.values().into()).is_ok();
                let found = found.iter().filter(solves).cloned().collect();
                parts.push(Self::part(self.task, puzzle, found));
            }
            return Ok(());
        }
        let Some((cell, value)) = (if depth > 0 { self.pivot()? } else { None }) else {
            parts.push(self);
            return Ok(());
        };
        let (mut with, mut without) = (self.puzzle.clone(), self.puzzle.clone());
        with.place(cell, value);
        without.rule_out(cell, value);
        let (inside, outside) = self.found.into_iter().partition(|grid| grid.at(cell) == value);
        for (puzzle, found) in [(without, outside), (with, inside)] {
            Self::part(self.task, puzzle, found).split(depth - 1, parts)?;
        }
        Ok(())
    }

    /// A value of a cell with the fewest candidates, so that both halves shrink. Of those, the one
    /// that parts the solutions found most evenly. `None` if propagation decides the cube.
    fn pivot(&self) -> Result<Option<(Cell, Value)>, Stop> {
        let simpler = propagate(&self.puzzle, u64::MAX, self.task.budget())?;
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
