//! From a question to its finding, in two stages.
//!
//! The first looks for as many solutions as one cube holds, which settles most questions, and does
//! so for many puzzles side by side. The second takes one puzzle at a time, in input order, and
//! gives all jobs to a long enumeration.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::ask::Visit;
use super::cube::Cube;
use super::plan::Plan;
use super::schedule::Scheduler;
use super::{Finding, Question, Search, SearchError};
use crate::grid::{Puzzle, Solution};
use crate::parallel::ordered::{self, Done, Job};
use crate::parallel::{Budget, Scope, lock};
use crate::solver::Undecided;

/// What a stream of puzzles is made of.
pub(crate) trait StreamItem: Send + Sync + 'static {
    /// `None` if there is nothing to search.
    fn puzzle(&self) -> Option<&Puzzle>;

    /// Where the puzzle came from.
    fn origin(&self) -> Option<String>;
}

/// A puzzle after the first stage.
struct PartialSearch {
    cube: Cube,
    /// `Ok(true)` if a proof has shown that the cube's solutions are all.
    result: Result<bool, Undecided>,
}

impl Search {
    /// Answers a question, and shows each solution to `visit` until that breaks.
    pub(crate) fn answer(&self, puzzle: &Puzzle, question: Question, visit: &Visit) -> Finding {
        let search = PartialSearch { cube: Cube::new(puzzle, 1), result: Ok(false) };
        search.finish(&Plan::new(self), question, visit)
    }

    /// The same for a stream of items. Their solutions and findings come in input order, and an
    /// item without a puzzle keeps its place. `visit` is also told which solver is winning.
    pub(crate) fn answer_all<T: StreamItem, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send + 'static,
        question: Question,
        visit: impl Fn(&T, &Solution, usize) -> ControlFlow<()> + Sync,
        mut deliver: impl FnMut(T, Option<Finding>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let plan = &Plan::new(self);
        // A list must not hold back its first solution while the second is sought.
        let quota = if let Question::List(_) = question { 1 } else { question.limit() as usize };
        let begin = |jobs: Vec<Job<T>>, budget: Budget, done: &Done<_>| {
            let (mut cubes, mut waiting) = (Vec::new(), Vec::new());
            for Job { index, item } in jobs {
                let Some(puzzle) = item.puzzle() else {
                    done(Job { index, item: (item, None) });
                    continue;
                };
                let mut cube = Cube::new(puzzle, index + 1);
                cube.origin =
                    plan.saves_formulas().then(|| item.origin()).flatten().map(Into::into);
                cubes.push(cube);
                waiting.push((index, Mutex::new(Some(item))));
            }
            let retire = |cube: Cube, result: Result<(), Undecided>| {
                let result = result.and_then(|()| match cube.is_exhausted {
                    true => plan.certify(&cube, &cube.found, budget.within(plan.time_left(&cube))),
                    false => Ok(false),
                });
                let (index, item) = &waiting[waiting.partition_point(|(i, _)| i + 1 < cube.serial)];
                let item = lock(item).take().expect("a puzzle retires once");
                done(Job { index: *index, item: (item, Some(PartialSearch { cube, result })) });
                Vec::new()
            };
            let (workers, visit) = (NonZeroUsize::MIN, &|_: &_| ControlFlow::Continue(()));
            Scheduler { plan, workers, budget, quota, visit, retire: &retire }
                .search_puzzles(cubes);
        };
        let weigh = |item: &T| item.puzzle().map_or(0, |p| p.shape().side().pow(3));
        ordered::run(
            items,
            plan.jobs,
            weigh,
            begin,
            |(item, search): (T, Option<PartialSearch>)| {
                let finding = search.map(|search| {
                    let winner = Arc::clone(&search.cube.winner);
                    search.finish(plan, question, &|grid| visit(&item, grid, winner.load(Relaxed)))
                });
                deliver(item, finding)
            },
        )
    }
}

impl PartialSearch {
    fn finish(self, plan: &Plan, question: Question, visit: &Visit) -> Finding {
        let Self { cube, result } = self;
        let budget = Budget::default().within(plan.time_left(&cube));
        // A certified search needs all its solutions, and stops at one more than it can certify.
        let most = plan.most_certified();
        let limit = question.limit().min(most.map_or(u64::MAX, |most| most + 1));
        let counter =
            SolutionCounter::new(limit, if most.is_some() { limit } else { 2 }, visit, budget);
        let _ = cube.found.iter().try_for_each(|solution| counter.add(solution));
        let is_certified = result.and_then(|is_certified| {
            if !cube.is_exhausted && !counter.scope.is_cancelled() {
                enumerate(plan, cube.clone(), &counter)?;
            }
            let needs_proof = !is_certified && !counter.scope.is_cancelled();
            Ok(is_certified || needs_proof && plan.certify(&cube, &lock(&counter.kept), budget)?)
        });
        let count = counter.count.load(Relaxed).min(limit);
        let (conclusion, is_certified) = match (is_certified, most) {
            (Err(cause), _) => (Err(cause.into()), false),
            (Ok(_), Some(most)) if count == limit && limit < question.limit() => {
                (Err(SearchError::TooManyToCertify(most)), false)
            }
            (Ok(is_certified), _) => {
                (Ok(question.conclude(count, !counter.scope.is_cancelled())), is_certified)
            }
        };
        let samples = lock(&counter.kept).iter().take(2).cloned().collect();
        Finding { conclusion, is_certified, count, samples, winner: cube.winner() }
    }
}

/// Searches the cube and all parts that it splits into, until the counter has enough.
fn enumerate(plan: &Plan, cube: Cube, counter: &SolutionCounter) -> Result<(), Undecided> {
    let (scope, splitting) = (&counter.scope, plan.splitting(cube.whole().shape()));
    let (budget, failure) = (scope.budget(), Mutex::new(Ok(())));
    let retire = |cube: Cube, result: Result<(), Undecided>| {
        let mut parts = Vec::new();
        let result = result.and_then(|()| match cube.is_exhausted || scope.is_cancelled() {
            true => Ok(()),
            false => Ok(cube.split(splitting.split_depth, budget, &mut parts)?),
        });
        // The first failure cancels the other cubes, whose own failures then mean nothing.
        if result.is_err() && scope.cancel() {
            *lock(&failure) = result;
        }
        parts
    };
    let (quota, visit) = (counter.limit as usize, &|grid: &_| counter.add(grid));
    // Threads pay only for a search that may be split.
    let workers = if quota > splitting.capacity { plan.jobs } else { NonZeroUsize::MIN };
    Scheduler { plan, workers, budget, quota, visit, retire: &retire }.search_cubes(vec![cube]);
    std::mem::replace(&mut lock(&failure), Ok(()))
}

/// Counts for all workers, and cancels their scope when no more solutions are wanted.
struct SolutionCounter<'a> {
    limit: u64,
    count: AtomicU64,
    /// The first `keeps` solutions.
    kept: Mutex<Vec<Solution>>,
    keeps: u64,
    visit: &'a Visit<'a>,
    scope: Scope<'a>,
}

impl<'a> SolutionCounter<'a> {
    fn new(limit: u64, keeps: u64, visit: &'a Visit<'a>, budget: Budget<'a>) -> Self {
        let (count, kept) = Default::default();
        Self { limit, count, kept, keeps: keeps.min(limit), visit, scope: budget.scope() }
    }

    fn add(&self, solution: &Solution) -> ControlFlow<()> {
        let number = self.count.fetch_add(1, Relaxed) + 1;
        if number <= self.keeps {
            lock(&self.kept).push(solution.clone());
        }
        if number > self.limit || (self.visit)(solution).is_break() || number == self.limit {
            self.scope.cancel();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
