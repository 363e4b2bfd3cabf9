//! All grids of a shape, from those whose first row is 1 to N.
//!
//! Every grid is one of those under exactly one relabelling, so the solver lists only 1 in N!
//! grids.

use std::ops::ControlFlow;

use super::permutations::{PrunedPermutations, factorial};
use super::write::GridSource;
use crate::format::{Symbols, push_line};
use crate::grid::{Board, Puzzle, Shape, Solution, Value};
use crate::search::Search;
use crate::solver::{SearchError, SolverError};

/// Gives all the solutions under one relabelling, then all under the next, and so on.
pub(super) struct Relabelled {
    shape: Shape,
    /// Grids whose first row is 1 to N. Never empty.
    solutions: Vec<Solution>,
    /// The current relabelling, which counts values from 0.
    labels: PrunedPermutations,
    grids_listed: u64,
    /// The latest grid. It is kept only to save an allocation for each.
    values: Vec<Value>,
}

impl Relabelled {
    /// The longest side at which all grids can be listed. A Latin square of side 7 has 6 × 10¹³.
    pub const MAX_SIDE: usize = 6;

    /// Finds enough solutions for `limit` grids, and calls `tick` for each.
    pub fn new(
        shape: Shape,
        search: &Search,
        limit: u64,
        tick: impl Fn() + Sync,
    ) -> Result<Self, SearchError> {
        let mut puzzle = Puzzle::empty(shape);
        for column in 0..shape.side() {
            puzzle.place(puzzle.board().cell(0, column), column as Value + 1);
        }
        let needed = (limit as f64 / factorial(shape.side())).ceil();
        let mut solutions = Vec::new();
        search.enumerate(&puzzle, |solution| {
            solutions.push(solution.clone());
            tick();
            if (solutions.len() as f64) < needed {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        if solutions.is_empty() {
            let fault =
                format!("solver `{}` says that there is no grid, which is wrong", search.solver);
            return Err(SolverError::Failed(fault).into());
        }
        // Sorted, they make the file the same with any solver, and its neighbouring lines alike.
        solutions.sort_by(|a, b| a.values().cmp(b.values()));
        Ok(Self {
            shape,
            solutions,
            labels: PrunedPermutations::new(shape.side()),
            grids_listed: 0,
            values: Vec::new(),
        })
    }

    pub fn count(&self) -> u64 {
        (self.solutions.len() as f64 * factorial(self.shape.side())) as u64
    }
}

impl GridSource for Relabelled {
    fn push_next(&mut self, out: &mut String) -> bool {
        let index = (self.grids_listed % self.solutions.len() as u64) as usize;
        if index == 0 {
            let has_next_relabelling = self.labels.advance(|_, _| true);
            if !has_next_relabelling {
                return false;
            }
        }
        let labels = self.labels.current();
        let relabel = |&value: &Value| labels[usize::from(value - 1)] as Value + 1;
        self.values.clear();
        self.values.extend(self.solutions[index].values().iter().map(relabel));
        push_line(out, &Board::classic(self.shape), &self.values, &Symbols::default());
        self.grids_listed += 1;
        true
    }

    fn arrangements(&self) -> f64 {
        self.grids_listed as f64
    }
}
