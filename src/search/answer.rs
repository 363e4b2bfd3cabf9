//! From questions about puzzles to their findings.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::plan::Plan;
use super::schedule::search;
use super::task::{Task, Visit};
use super::{Finding, Question, Search, Uniqueness};
use crate::grid::{Puzzle, Solution};
use crate::parallel::ordered::{self, CHUNK_WEIGHT, Done, Job};
use crate::parallel::{Budget, lock};
use crate::solver::SearchError;

/// What a stream of puzzles is made of.
pub(crate) trait StreamItem: Send + Sync + 'static {
    /// `None` if there is nothing to search.
    fn puzzle(&self) -> Option<&Puzzle>;

    /// Where the puzzle came from.
    fn origin(&self) -> Option<String>;
}

impl Search {
    /// One solution, or `None` if there is none.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Solution>, SearchError> {
        let finding = self.answer(puzzle, Question::Solve, &|_, _| ControlFlow::Continue(()));
        finding.conclusion.map(|_| finding.samples.into_iter().next())
    }

    /// Whether the puzzle has no solution, one, or several.
    pub fn uniqueness(&self, puzzle: &Puzzle) -> Result<Uniqueness, SearchError> {
        let finding = self.answer(puzzle, Question::Unique, &|_, _| ControlFlow::Continue(()));
        let mut samples = finding.samples.into_iter();
        finding.conclusion.map(|_| match (samples.next(), samples.next()) {
            (None, _) => Uniqueness::Unsolvable,
            (Some(only), None) => Uniqueness::Unique(only),
            (Some(first), Some(second)) => Uniqueness::Multiple(first, second),
        })
    }

    /// Shows each solution to `visit` once, until there are no more or it breaks, and returns how
    /// many it was shown.
    pub fn enumerate(
        &self,
        puzzle: &Puzzle,
        visit: impl FnMut(&Solution) -> ControlFlow<()> + Send,
    ) -> Result<u64, SearchError> {
        let state = Mutex::new((visit, 0, ControlFlow::Continue(())));
        let finding = self.answer(puzzle, Question::List(u64::MAX), &|solution, _| {
            let (visit, count, flow) = &mut *lock(&state);
            if flow.is_continue() {
                *count += 1;
                *flow = visit(solution);
            }
            *flow
        });
        finding.conclusion.map(|_| state.into_inner().unwrap_or_else(PoisonError::into_inner).1)
    }

    fn answer(&self, puzzle: &Puzzle, question: Question, visit: &Visit) -> Finding {
        let (plan, finding) = (Plan::new(self), OnceLock::new());
        let task = Task::new(self, puzzle, question, Box::new(visit), Budget::default());
        search(&plan, &[task], Budget::default(), &|_, found| _ = finding.set(found));
        finding.into_inner().expect("every task ends in a finding")
    }

    /// Answers the question for a stream of items. Their findings come in input order, and so do the
    /// solutions of a list. An item without a puzzle keeps its place.
    pub(crate) fn answer_all<T: StreamItem, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send + 'static,
        question: Question,
        visit: impl Fn(&T, &Solution, usize) -> ControlFlow<()> + Sync,
        mut deliver: impl FnMut(&T, Option<Finding>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (plan, visit) = (&Plan::new(self), &visit);
        let work = |jobs: Vec<Job<Arc<T>>>, budget: Budget, done: &Done<_>| {
            let finish = |index: u64, finding| {
                let item = Arc::clone(&jobs[(index - jobs[0].index) as usize].item);
                done(Job { index, item: (item, finding) });
            };
            let mut tasks = Vec::new();
            for Job { index, item } in &jobs {
                let Some(puzzle) = item.puzzle() else {
                    finish(*index, None);
                    continue;
                };
                let visit = Box::new(move |solution: &_, winner| visit(item, solution, winner));
                let origin = if plan.saves_formulas() { item.origin() } else { None };
                tasks.push(Task::new(self, puzzle, question, visit, budget).at(index + 1, origin));
            }
            search(plan, &tasks, budget, &|task, finding| finish(task.serial - 1, Some(finding)));
        };
        // A list is shown as it is found, so it waits for the one before.
        let is_list = matches!(question, Question::List(_));
        let workers = if is_list { NonZeroUsize::MIN } else { self.jobs };
        let weigh = move |item: &Arc<T>| {
            if is_list {
                CHUNK_WEIGHT
            } else {
                item.puzzle().map_or(0, |p| p.shape().side().pow(3))
            }
        };
        ordered::run(items.map(Arc::new), workers, weigh, work, |(item, found)| {
            deliver(&item, found)
        })
    }
}
