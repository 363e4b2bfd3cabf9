//! From a question to its finding, in two stages.
//!
//! The first looks for as many solutions as one cube holds, which settles most questions, and does
//! so for many puzzles side by side. The second takes one puzzle at a time, in input order, and
//! gives all jobs to a long enumeration.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ask::Visit;
use super::cube::Cube;
use super::plan::Plan;
use super::schedule::Scheduler;
use super::{Finding, Question, Search};
use crate::grid::{Puzzle, Solution};
use crate::parallel::ordered::{self, Done, Job};
use crate::parallel::{Budget, Scope, lock};
use crate::solver::Undecided;

/// A puzzle after the first stage.
struct PartialSearch {
    cube: Cube,
    result: Result<(), Undecided>,
}

impl Search {
    /// Answers a question, and shows each solution to `visit` until that breaks.
    pub(crate) fn answer(&self, puzzle: &Puzzle, question: Question, visit: &Visit) -> Finding {
        let search = PartialSearch { cube: Cube::new(puzzle, 1), result: Ok(()) };
        search.finish(&Plan::new(self), question, visit)
    }

    /// The same for a stream of items. Their solutions and findings come in input order, and an
    /// item without a puzzle keeps its place.
    pub(crate) fn answer_all<T: Send + Sync + 'static, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send + 'static,
        puzzle_of: fn(&T) -> Option<&Puzzle>,
        question: Question,
        visit: impl Fn(&T, &Solution) -> ControlFlow<()> + Sync,
        mut deliver: impl FnMut(T, Option<Finding>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let plan = &Plan::new(self);
        // A list must not hold back its first solution while the second is sought.
        let quota = if let Question::List(_) = question { 1 } else { question.limit() as usize };
        let begin = |jobs: Vec<Job<T>>, budget: Budget, done: &Done<_>| {
            let (mut cubes, mut waiting) = (Vec::new(), Vec::new());
            for Job { index, item } in jobs {
                let Some(puzzle) = puzzle_of(&item) else {
                    done(Job { index, item: (item, None) });
                    continue;
                };
                cubes.push(Cube::new(puzzle, index + 1));
                waiting.push((index, Mutex::new(Some(item))));
            }
            let retire = |cube: Cube, result| {
                let (index, item) = &waiting[waiting.partition_point(|(i, _)| i + 1 < cube.serial)];
                let item = lock(item).take().expect("a puzzle retires once");
                done(Job { index: *index, item: (item, Some(PartialSearch { cube, result })) });
                Vec::new()
            };
            let (workers, visit) = (NonZeroUsize::MIN, &|_: &_| ControlFlow::Continue(()));
            Scheduler { plan, workers, budget, quota, visit, retire: &retire }
                .search_puzzles(cubes);
        };
        let weigh = move |item: &T| puzzle_of(item).map_or(0, |p| p.shape().side().pow(3));
        ordered::run(
            items,
            plan.jobs,
            weigh,
            begin,
            |(item, search): (T, Option<PartialSearch>)| {
                let finding =
                    search.map(|search| search.finish(plan, question, &|grid| visit(&item, grid)));
                deliver(item, finding)
            },
        )
    }
}

impl PartialSearch {
    fn finish(self, plan: &Plan, question: Question, visit: &Visit) -> Finding {
        let Self { cube, result } = self;
        let time_left = plan.timeout.map(|time| time.saturating_sub(cube.spent));
        let scope = Budget::default().within(time_left).scope();
        let (count, samples) = Default::default();
        let counter =
            SolutionCounter { limit: question.limit(), visit, count, samples, scope: &scope };
        let _ = cube.found.iter().try_for_each(|solution| counter.add(solution));
        let failure = Mutex::new(result.err());
        if !cube.is_exhausted && lock(&failure).is_none() && !scope.is_cancelled() {
            let (budget, cubes) = (scope.budget(), plan.cubes(cube.whole().shape()));
            let retire = |cube: Cube, result: Result<(), Undecided>| {
                let mut parts = Vec::new();
                let result =
                    result.and_then(|()| match cube.is_exhausted || scope.is_cancelled() {
                        true => Ok(()),
                        false => Ok(cube.split(cubes.split_depth, budget, &mut parts)?),
                    });
                // The first failure cancels the other cubes, whose own failures then mean nothing.
                if result.is_err() && scope.cancel() {
                    *lock(&failure) = result.err();
                }
                parts
            };
            let (quota, visit) = (question.limit() as usize, &|grid: &_| counter.add(grid));
            // Threads pay only for a search that may be split.
            let workers = if quota > cubes.capacity { plan.jobs } else { NonZeroUsize::MIN };
            Scheduler { plan, workers, budget, quota, visit, retire: &retire }
                .search_cubes(vec![cube]);
        }
        let count = counter.count.load(Relaxed).min(question.limit());
        let conclusion = match lock(&failure).take() {
            Some(failure) => Err(failure.into()),
            None => Ok(question.conclude(count, !scope.is_cancelled())),
        };
        Finding { conclusion, count, samples: std::mem::take(&mut lock(&counter.samples)) }
    }
}

/// Counts for all workers, and cancels the search when no more solutions are wanted.
struct SolutionCounter<'a> {
    limit: u64,
    visit: &'a Visit<'a>,
    count: AtomicU64,
    samples: Mutex<Vec<Solution>>,
    scope: &'a Scope<'a>,
}

impl SolutionCounter<'_> {
    fn add(&self, solution: &Solution) -> ControlFlow<()> {
        let number = self.count.fetch_add(1, Relaxed) + 1;
        if number <= 2.min(self.limit) {
            lock(&self.samples).push(solution.clone());
        }
        if number > self.limit || (self.visit)(solution).is_break() || number == self.limit {
            self.scope.cancel();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
