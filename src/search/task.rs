//! A question about one puzzle while it is being answered. All of the puzzle's cubes report to it.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{Finding, Question, Search};
use crate::certify::MAX_SOLUTIONS;
use crate::grid::{Puzzle, Solution};
use crate::parallel::clock::Moment;
use crate::parallel::{Budget, Scope, lock};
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
    /// Cancelled once there are enough solutions, or a cube has failed.
    scope: Scope<'a>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    kept: Vec<Solution>,
    /// The cubes that are open besides one.
    further_cubes: usize,
    failure: Option<SearchError>,
    /// A puzzle that waits for others spends no time. Once it is split, its clock runs throughout.
    spent: Duration,
    split_at: Option<Moment>,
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

    pub fn at(self, serial: u64, origin: Option<String>) -> Self {
        Self { serial, origin, ..self }
    }

    pub fn spent(&self) -> Duration {
        let progress = lock(&self.progress);
        progress.spent + progress.split_at.map_or(Duration::ZERO, Moment::elapsed)
    }

    pub fn spend(&self, time: Duration) {
        let mut progress = lock(&self.progress);
        if progress.split_at.is_none() {
            progress.spent += time;
        }
    }

    pub fn budget(&self) -> Budget<'_> {
        self.scope.budget().within(self.timeout.map(|time| time.saturating_sub(self.spent())))
    }

    pub fn is_over(&self) -> bool {
        self.scope.is_cancelled()
    }

    pub fn add(&self, solution: &Solution) -> ControlFlow<()> {
        let number = self.count.fetch_add(1, Relaxed) + 1;
        if number <= self.keeps {
            lock(&self.progress).kept.push(solution.clone());
        }
        let is_unwanted = || (self.visit)(solution, self.winner.load(Relaxed)).is_break();
        if number > self.limit || is_unwanted() || number == self.limit {
            self.scope.cancel();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Notes that a cube has ended in a failure or in so many parts. Says whether it was the last.
    pub fn retire_cube(&self, parts: Result<usize, SearchError>) -> bool {
        let mut progress = lock(&self.progress);
        match parts {
            Ok(0) => {}
            Ok(parts) => {
                progress.further_cubes += parts;
                progress.split_at.get_or_insert_with(Moment::now);
            }
            // The first failure cancels the other cubes, whose own failures then mean nothing.
            Err(cause) if self.scope.cancel() => progress.failure = Some(cause),
            Err(_) => {}
        }
        let is_last = progress.further_cubes == 0;
        progress.further_cubes = progress.further_cubes.saturating_sub(1);
        is_last
    }

    /// After the last cube. `certify` says whether it has proved that these solutions are all.
    pub fn finding(
        &self,
        certify: impl FnOnce(&[Solution]) -> Result<bool, SearchError>,
    ) -> Finding {
        let (mut samples, failure) = {
            let mut progress = lock(&self.progress);
            (std::mem::take(&mut progress.kept), progress.failure.take())
        };
        let (count, is_complete) = (self.count.load(Relaxed).min(self.limit), !self.is_over());
        let is_certified = match failure {
            Some(cause) => Err(cause),
            None if is_complete => certify(&samples),
            None if count == self.limit && count < self.question.limit() => {
                Err(SearchError::TooManyToCertify(MAX_SOLUTIONS))
            }
            None => Ok(false),
        };
        samples.truncate(self.limit.min(2) as usize);
        Finding {
            is_certified: matches!(is_certified, Ok(true)),
            conclusion: is_certified.map(|_| self.question.conclude(count, is_complete)),
            count,
            samples,
            winner: self.winner.load(Relaxed),
        }
    }
}
