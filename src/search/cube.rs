//! A part of a puzzle's solutions.
//!
//! Blocking clauses make a formula slower with each solution. So a search is split into cubes
//! (Heule, Kullmann, Wieringa and Biere, "Cube and Conquer", 2011), each of which blocks only its
//! own few solutions and forgets them when it is exhausted.

use super::lookahead;
use super::strategy::{Stage, Strategy};
use super::task::Task;
use crate::grid::{Cell, Puzzle, Solution, Value};
use crate::parallel::Stop;
use crate::simplify::propagate;

/// A task's puzzle, perhaps with fewer candidates, and the solutions that have been found in it.
pub(super) struct Cube<'a> {
    pub task: &'a Task<'a>,
    pub strategy: Strategy,
    pub puzzle: Puzzle,
    /// Each is blocked in the cube's next formula.
    pub found: Vec<Solution>,
    /// There is no solution beyond those found.
    pub is_exhausted: bool,
    /// Set if the lookahead stopped because the cube was full.
    pub unsearched: Option<Unsearched>,
}

/// What the lookahead has left of a cube.
pub(super) struct Unsearched {
    pub parts: Vec<Puzzle>,
    /// The solutions in those parts that a solver had found before the lookahead began.
    pub found: Vec<Solution>,
}

impl<'a> Cube<'a> {
    pub fn whole(task: &'a Task<'a>) -> Self {
        let strategy = Strategy::choose(task, Stage::Whole);
        // Givens that clash mean that there is no solution, so no solver is needed. The lookahead finds
        // a clash at its first node, so checking here too would only cost time.
        let goes_to_lookahead = strategy.looks_ahead && lookahead::takes(task.puzzle);
        let is_refuted = !goes_to_lookahead && task.puzzle.clash().is_some();
        Self {
            task,
            strategy,
            puzzle: task.puzzle.clone(),
            found: Vec::new(),
            is_exhausted: is_refuted,
            unsearched: None,
        }
    }

    /// Starts a long enumeration, which may have another strategy. The cube's parts inherit that.
    pub fn become_long(&mut self) {
        self.task.become_long();
        self.strategy = Strategy::choose(self.task, Stage::Long);
    }

    /// The most solutions that are wanted from this cube. It is *full* when it has that many.
    pub fn quota(&self) -> usize {
        self.strategy.splitting.capacity.min(self.task.limit as usize)
    }

    /// Whether no solver need be asked about it again.
    pub fn is_done(&self) -> bool {
        self.is_exhausted || self.task.has_stopped() || self.found.len() >= self.quota()
    }

    /// Cubes that between them have each solution that has yet to be found, once.
    pub fn split(mut self) -> Result<Vec<Self>, Stop> {
        let mut parts = Vec::new();
        if let Some(unsearched) = self.unsearched.take() {
            for puzzle in unsearched.parts {
                // A part has the cube's rules, so only its candidates can exclude a solution.
                let solves_part = |solution: &&Solution| puzzle.allows(solution.values());
                let found = unsearched.found.iter().filter(solves_part).cloned().collect();
                parts.push(self.part(puzzle, found));
            }
        } else {
            let depth = self.strategy.splitting.depth;
            self.halve(depth, &mut parts)?;
        }
        Ok(parts)
    }

    /// Adds up to 2^`depth` cubes to `parts`.
    fn halve(mut self, depth: u32, parts: &mut Vec<Self>) -> Result<(), Stop> {
        let pivot = if depth > 0 { self.pivot()? } else { None };
        let Some((cell, value)) = pivot else {
            parts.push(self);
            return Ok(());
        };
        let found = std::mem::take(&mut self.found);
        let (found_with, found_without) =
            found.into_iter().partition(|solution| solution.at(cell) == value);

        let mut without = self.part(self.puzzle.clone(), found_without);
        without.puzzle.rule_out(cell, value);
        without.halve(depth - 1, parts)?;

        let mut with = self.part(self.puzzle.clone(), found_with);
        with.puzzle.place(cell, value);
        with.halve(depth - 1, parts)
    }

    fn part(&self, puzzle: Puzzle, found: Vec<Solution>) -> Self {
        Self {
            task: self.task,
            strategy: self.strategy,
            puzzle,
            found,
            is_exhausted: false,
            unsearched: None,
        }
    }

    /// The cell and value to split on, or `None` if propagation decides the cube.
    ///
    /// The cell has the fewest candidates, so that both halves shrink. Among such cells, it is the one
    /// whose first candidate divides the solutions found most evenly.
    fn pivot(&self) -> Result<Option<(Cell, Value)>, Stop> {
        let simpler = propagate(&self.puzzle, u64::MAX, self.task.budget())?;
        let board = simpler.board();
        let candidates = simpler.candidates();
        let counts = board.cells().map(|cell| candidates.count(cell));
        let Some(fewest) = counts.filter(|&count| count != 1).min() else { return Ok(None) };

        // After a contradiction the fewest is 0, and there is no choice.
        let narrowest = board.cells().filter(|&cell| candidates.count(cell) == fewest);
        let choices = narrowest.filter_map(|cell| Some((cell, candidates.first(cell)?)));
        Ok(choices.min_by_key(|&(cell, value)| self.imbalance(cell, value)))
    }

    /// How many more of the solutions found are on one side of this split than on the other.
    fn imbalance(&self, cell: Cell, value: Value) -> usize {
        let with = self.found.iter().filter(|solution| solution.at(cell) == value).count();
        let without = self.found.len() - with;
        with.abs_diff(without)
    }
}
