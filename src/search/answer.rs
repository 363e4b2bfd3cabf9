//! Answering a question about one puzzle. These are the library's ways to search.

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::schedule::run_tasks;
use super::solvers::Solvers;
use super::task::{Task, Visit};
use super::{Finding, Question, Search, Uniqueness};
use crate::grid::{Puzzle, Solution};
use crate::parallel::{Budget, lock};
use crate::solver::SearchError;

impl Search {
    /// One solution, or `None` if there is none.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Solution>, SearchError> {
        let finding = self.answer(puzzle, Question::Solve, &go_on);
        finding.ending?;
        Ok(finding.samples.into_iter().next())
    }

    /// Whether the puzzle has no solution, one, or several.
    pub fn uniqueness(&self, puzzle: &Puzzle) -> Result<Uniqueness, SearchError> {
        let finding = self.answer(puzzle, Question::Unique, &go_on);
        finding.ending?;
        let mut samples = finding.samples.into_iter();
        let Some(first) = samples.next() else { return Ok(Uniqueness::Unsolvable) };
        Ok(match samples.next() {
            Some(second) => Uniqueness::Multiple(first, second),
            None => Uniqueness::Unique(first),
        })
    }

    /// Shows each solution to `visit` once, until there are no more or it breaks, and returns how
    /// many it was shown.
    pub fn enumerate(
        &self,
        puzzle: &Puzzle,
        visit: impl FnMut(&Solution) -> ControlFlow<()> + Send,
    ) -> Result<u64, SearchError> {
        let visitor = Mutex::new(Visitor { visit, shown: 0, flow: ControlFlow::Continue(()) });
        let show = |solution: &Solution, _winner| lock(&visitor).show(solution);
        let finding = self.answer(puzzle, Question::List(u64::MAX), &show);
        finding.ending?;
        Ok(visitor.into_inner().unwrap_or_else(PoisonError::into_inner).shown)
    }

    /// The number of solutions, or `limit` if there are more.
    pub(super) fn count_up_to(&self, puzzle: &Puzzle, limit: u64) -> Result<u64, SearchError> {
        let finding = self.answer(puzzle, Question::Count(limit), &go_on);
        finding.ending?;
        Ok(finding.count)
    }

    fn answer(&self, puzzle: &Puzzle, question: Question, visit: &Visit) -> Finding {
        let budget = Budget::default();
        let task = Task::new(self, puzzle, question, Box::new(visit), budget);
        let finding = OnceLock::new();
        run_tasks(&Solvers::new(self), &[task], budget, &|_, found| {
            let _ = finding.set(found);
        });
        finding.into_inner().expect("every task ends in a finding")
    }
}

/// For a question whose finding says all that is wanted.
pub(super) fn go_on(_: &Solution, _winner: usize) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A caller's function, which several threads call in turn.
struct Visitor<F> {
    visit: F,
    shown: u64,
    /// Its latest answer. After a break, other threads may still bring solutions, which it must not see.
    flow: ControlFlow<()>,
}

impl<F: FnMut(&Solution) -> ControlFlow<()>> Visitor<F> {
    fn show(&mut self, solution: &Solution) -> ControlFlow<()> {
        if self.flow.is_continue() {
            self.shown += 1;
            self.flow = (self.visit)(solution);
        }
        self.flow
    }
}
