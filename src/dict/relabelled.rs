//! All grids of a shape, from those whose first row is 1 to N.
//!
//! Every grid is one of those under exactly one relabelling, so the solver lists only 1 in N!
//! grids.

use std::ops::ControlFlow;

use super::orders::{Orders, factorial};
use super::write::Grids;
use crate::format::{Symbols, push_line};
use crate::grid::{Puzzle, Shape, Solution, Value};
use crate::search::Search;
use crate::solver::{SearchError, SolverError};

pub(crate) struct Relabelled {
    shape: Shape,
    /// Never empty.
    solutions: Vec<Solution>,
    labels: Orders,
    /// How many grids have been given out.
    given: u64,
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
        (0..shape.side())
            .for_each(|column| puzzle.place(shape.cell(0, column), column as Value + 1));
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
        // The file is then the same with any solver, and neighbouring lines are alike.
        solutions.sort_by(|a, b| a.values().cmp(b.values()));
        Ok(Self {
            shape,
            solutions,
            labels: Orders::new(shape.side()),
            given: 0,
            values: Vec::new(),
        })
    }

    pub fn count(&self) -> u64 {
        (self.solutions.len() as f64 * factorial(self.shape.side())) as u64
    }
}

impl Grids for Relabelled {
    fn push_next(&mut self, out: &mut String) -> bool {
        let index = self.given % self.solutions.len() as u64;
        if index == 0 && !self.labels.advance(|_, _| true) {
            return false;
        }
        let relabel = |&value: &Value| self.labels.current()[usize::from(value - 1)] as Value + 1;
        self.values.clear();
        self.values.extend(self.solutions[index as usize].values().iter().map(relabel));
        push_line(out, self.shape, &self.values, &Symbols::default());
        self.given += 1;
        true
    }

    fn arrangements(&self) -> f64 {
        self.given as f64
    }
}
