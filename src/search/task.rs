//! A question about one puzzle while it is being answered. All of the puzzle's cubes report to it.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::unsat::MAX_SOLUTIONS;
use super::{Ending, Finding, Question, Search};
use crate::grid::{Puzzle, Solution};
use crate::parallel::clock::Moment;
use crate::parallel::{Budget, Scope, Stop, lock};
use crate::solver::SearchError;

/// Takes each new solution and the place of the solver that found it, and says whether to go on.
pub(super) type Visit<'a> = dyn Fn(&Solution, usize) -> ControlFlow<()> + Sync + 'a;

pub(super) struct Task<'a> {
    pub puzzle: &'a Puzzle,
    question: Question,
    /// How many solutions are wanted, and how many of the first are kept.
    pub limit: u64,
    keeps: u64,
    /// The puzzle's place in its input, from 1, and that input's name if formulas are saved.
    pub serial: u64,
    pub origin: Option<String>,
    /// How many formulas have been saved.
    pub rounds: AtomicUsize,
    /// Which of the search's solvers gave the latest answer.
    pub winner: AtomicUsize,
    visit: Box<Visit<'a>>,
    count: AtomicU64,
    timeout: Option<Duration>,
    /// Cancelled once the task has stopped.
    scope: Scope<'a>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    kept: Vec<Solution>,
    /// The cubes that are open besides one.
    further_cubes: usize,
    /// Why the search stopped early: it had enough solutions, or a cube failed.
    stop: Option<Result<(), SearchError>>,
    /// A puzzle that waits for others spends no time. Once it is long, its clock runs throughout.
    spent: Duration,
    long_since: Option<Moment>,
}

impl<'a> Task<'a> {
    pub fn new(
        search: &Search,
        puzzle: &'a Puzzle,
        question: Question,
        visit: Box<Visit<'a>>,
        budget: Budget<'a>,
    ) -> Self {
        // A certified search needs all its solutions, and stops at one more than it can certify.
        let (most, keeps) =
            if search.certifies { (MAX_SOLUTIONS + 1, u64::MAX) } else { (u64::MAX, 2) };
        let (limit, timeout, scope) = (question.limit().min(most), search.timeout, budget.scope());
        let (serial, (origin, rounds, winner, count, progress)) = (1, Default::default());
        Self {
            puzzle,
            question,
            limit,
            keeps,
            serial,
            origin,
            rounds,
            winner,
            visit,
            count,
            timeout,
            scope,
            progress,
        }
    }

    pub fn spent(&self) -> Duration {
        let progress = lock(&self.progress);
        progress.spent + progress.long_since.map_or(Duration::ZERO, Moment::elapsed)
    }

    pub fn spend(&self, time: Duration) {
        let mut progress = lock(&self.progress);
        if progress.long_since.is_none() {
            progress.spent += time;
        }
    }

    /// A task is *long* once its turn has come to be split.
    pub fn is_long(&self) -> bool {
        lock(&self.progress).long_since.is_some()
    }

    pub fn become_long(&self) {
        lock(&self.progress).long_since = Some(Moment::now());
    }

    /// For a wait, which does not count towards the time-out.
    pub fn untimed_budget(&self) -> Budget<'_> {
        self.scope.budget()
    }

    pub fn budget(&self) -> Budget<'_> {
        self.scope.budget().within(self.timeout.map(|time| time.saturating_sub(self.spent())))
    }

    /// Whether it has enough solutions, has failed or has been cancelled.
    pub fn has_stopped(&self) -> bool {
        self.scope.is_cancelled()
    }

    /// The first cause stops the other cubes, whose own failures then mean nothing.
    fn stop(&self, cause: Result<(), SearchError>) {
        lock(&self.progress).stop.get_or_insert(cause);
        self.scope.cancel();
    }

    pub fn add(&self, solution: &Solution) -> ControlFlow<()> {
        let number = self.count.fetch_add(1, Relaxed) + 1;
        if number <= self.keeps {
            lock(&self.progress).kept.push(solution.clone());
        }
        let is_unwanted = || (self.visit)(solution, self.winner.load(Relaxed)).is_break();
        if number > self.limit || is_unwanted() || number == self.limit {
            self.stop(Ok(()));
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Notes that a cube has ended in a failure or in so many parts. Says whether it was the last.
    pub fn retire_cube(&self, parts: Result<usize, SearchError>) -> bool {
        let parts = parts.map_err(|cause| self.stop(Err(cause))).unwrap_or(0);
        let mut progress = lock(&self.progress);
        progress.further_cubes += parts;
        let is_last = progress.further_cubes == 0;
        progress.further_cubes = progress.further_cubes.saturating_sub(1);
        is_last
    }

    /// After the last cube. `certify` is given all solutions, if the search has found all.
    pub fn finding(
        &self,
        certify: impl FnOnce(&[Solution]) -> Result<Ending, SearchError>,
    ) -> Finding {
        let (mut samples, stop) = {
            let mut progress = lock(&self.progress);
            (std::mem::take(&mut progress.kept), progress.stop.take())
        };
        let count = self.count.load(Relaxed).min(self.limit);
        let ending = match stop {
            Some(Err(cause)) => Err(cause),
            Some(Ok(())) if count == self.limit && count < self.question.limit() => {
                Err(SearchError::TooManyToCertify(MAX_SOLUTIONS))
            }
            Some(Ok(())) => Ok(Ending::Enough),
            None if self.has_stopped() => Err(Stop::Cancelled.into()),
            None => certify(&samples),
        };
        samples.truncate(self.limit.min(2) as usize);
        Finding { ending, count, samples, winner: self.winner.load(Relaxed) }
    }
}
