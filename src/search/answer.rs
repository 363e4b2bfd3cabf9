//! From questions about puzzles to their findings.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::plan::Plan;
use super::schedule::search;
use super::task::{Task, Visit};
use super::{Finding, Question, Search, Uniqueness};
use crate::grid::{Puzzle, Solution};
use crate::parallel::ordered::{self, Done, Job};
use crate::parallel::{Budget, lock};
use crate::solver::SearchError;

/// What a stream of puzzles is made of.
pub(crate) trait StreamItem: Send + Sync + 'static {
    /// `None` if there is nothing to search.
    fn puzzle(&self) -> Option<&Puzzle>;

    /// How much of the puzzle's time has been used before the search.
    fn spent(&self) -> Duration;

    /// Where the puzzle came from.
    fn origin(&self) -> Option<String>;
}

/// Shows a list's solutions in the order of their puzzles: at once if its puzzle is the next to be
/// delivered, and else when that is so. Few wait, since long tasks are taken in order.
#[derive(Default)]
struct Listing {
    next: u64,
    waiting: BTreeMap<u64, Vec<(Solution, usize)>>,
}

impl Listing {
    fn flush(
        &mut self,
        mut show: impl FnMut(&Solution, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let waiting = self.waiting.remove(&self.next).unwrap_or_default();
        waiting.iter().try_for_each(|(solution, winner)| show(solution, *winner))
    }
}

impl Search {
    /// One solution, or `None` if there is none.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Solution>, SearchError> {
        let finding = self.answer(puzzle, Question::Solve, &|_, _| ControlFlow::Continue(()));
        finding.ending.map(|_| finding.samples.into_iter().next())
    }

    /// Whether the puzzle has no solution, one, or several.
    pub fn uniqueness(&self, puzzle: &Puzzle) -> Result<Uniqueness, SearchError> {
        let finding = self.answer(puzzle, Question::Unique, &|_, _| ControlFlow::Continue(()));
        let mut samples = finding.samples.into_iter();
        finding.ending.map(|_| match (samples.next(), samples.next()) {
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
        finding.ending.map(|_| state.into_inner().unwrap_or_else(PoisonError::into_inner).1)
    }

    /// The number of solutions, or `limit` if there are more.
    pub(super) fn count_up_to(&self, puzzle: &Puzzle, limit: u64) -> Result<u64, SearchError> {
        let finding =
            self.answer(puzzle, Question::Count(limit), &|_, _| ControlFlow::Continue(()));
        finding.ending?;
        Ok(finding.count)
    }

    fn answer(&self, puzzle: &Puzzle, question: Question, visit: &Visit) -> Finding {
        let (plan, finding) = (Plan::new(self), OnceLock::new());
        let task = Task::new(self, puzzle, question, Box::new(visit), Budget::default());
        search(&plan, &[task], Budget::default(), &|_, found| _ = finding.set(found));
        finding.into_inner().expect("every task ends in a finding")
    }

    /// Answers the question for a stream of items, on up to `jobs` threads. Their findings come in
    /// input order, and so do the solutions of a list. An item without a puzzle keeps its place.
    pub(crate) fn answer_all<T: StreamItem, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send + 'static,
        question: Question,
        visit: impl Fn(&T, &Solution, usize) -> ControlFlow<()> + Sync,
        mut deliver: impl FnMut(&T, Option<Finding>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (plan, listing) = (&Plan::new(self), Mutex::new(Listing::default()));
        let is_list = matches!(question, Question::List(_));
        let visit_in_order = &|job: &Job<Arc<T>>, solution: &Solution, winner| {
            if !is_list {
                return visit(&job.item, solution, winner);
            }
            let mut listing = lock(&listing);
            listing.waiting.entry(job.index).or_default().push((solution.clone(), winner));
            if job.index > listing.next {
                return ControlFlow::Continue(());
            }
            listing.flush(|solution, winner| visit(&job.item, solution, winner))
        };
        let answer_chunk = |jobs: Vec<Job<Arc<T>>>, budget: Budget, done: &Done<_>| {
            let finish = |job: &Job<Arc<T>>, finding| {
                done(Job { index: job.index, item: (Arc::clone(&job.item), finding) });
            };
            let mut tasks = Vec::new();
            for job in &jobs {
                let Some(puzzle) = job.item.puzzle() else {
                    finish(job, None);
                    continue;
                };
                let visit =
                    Box::new(move |solution: &_, winner| visit_in_order(job, solution, winner));
                let origin = if plan.saves_formulas() { job.item.origin() } else { None };
                let mut task = Task::new(self, puzzle, question, visit, budget);
                (task.serial, task.origin) = (job.index + 1, origin);
                task.spend(job.item.spent());
                tasks.push(task);
            }
            let job_of = |task: &Task| &jobs[(task.serial - 1 - jobs[0].index) as usize];
            search(plan, &tasks, budget, &|task, finding| finish(job_of(task), Some(finding)));
        };
        // A later chunk's long list could only be held in memory.
        let workers = if is_list { NonZeroUsize::MIN } else { self.jobs };
        let weigh = |item: &Arc<T>| item.puzzle().map_or(0, |puzzle| puzzle.shape().side().pow(3));
        ordered::run(items.map(Arc::new), workers, weigh, answer_chunk, |(item, finding)| {
            let mut listing = lock(&listing);
            let _ = listing.flush(|solution, winner| visit(&item, solution, winner));
            listing.next += 1;
            deliver(&item, finding)
        })
    }
}
