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

/// How many solutions a [`Finding`] shows. Two tell a unique puzzle from any other.
const SAMPLES: u64 = 2;

/// Takes each new solution, and the index in [`Search::solvers`] of the solver that found it. Says
/// whether to go on.
pub(super) type Visit<'a> = dyn Fn(&Solution, usize) -> ControlFlow<()> + Sync + 'a;

pub(super) struct Task<'a> {
    pub search: &'a Search,
    pub puzzle: &'a Puzzle,
    question: Question,
    /// The search stops at this many solutions.
    pub limit: u64,
    /// The puzzle's place in its input, from 1.
    pub serial: u64,
    /// The name of that input, if formulas are saved.
    pub origin: Option<String>,
    /// How many calls `--keep` has saved.
    pub kept_calls: AtomicUsize,
    /// The solver that gave the latest answer, as an index into [`Search::solvers`].
    pub winner: AtomicUsize,
    visit: Box<Visit<'a>>,
    /// The solutions so far. Cubes that run at the same time may take it past the limit.
    count: AtomicU64,
    /// Cancelled once the task has stopped.
    scope: Scope<'a>,
    state: Mutex<TaskState>,
}

struct TaskState {
    /// The first two, or all of them if they are to be certified.
    solutions: Vec<Solution>,
    unfinished_cubes: usize,
    early_stop: Option<EarlyStop>,
    /// The time that has gone on this puzzle itself, and not on waiting for others.
    spent: Duration,
    /// A long task has all workers to itself, so from then on its clock runs without a break.
    long_since: Option<Moment>,
}

/// Why a task has stopped before all its cubes were exhausted.
enum EarlyStop {
    HasEnough,
    Failed(SearchError),
}

impl<'a> Task<'a> {
    pub fn new(
        search: &'a Search,
        puzzle: &'a Puzzle,
        question: Question,
        visit: Box<Visit<'a>>,
        budget: Budget<'a>,
    ) -> Self {
        let mut limit = question.limit();
        if search.certifies {
            // One solution more than can be certified shows that there are too many.
            limit = limit.min(MAX_SOLUTIONS + 1);
        }
        let state = TaskState {
            solutions: Vec::new(),
            unfinished_cubes: 1,
            early_stop: None,
            spent: Duration::ZERO,
            long_since: None,
        };
        Self {
            search,
            puzzle,
            question,
            limit,
            serial: 1,
            origin: None,
            kept_calls: AtomicUsize::new(0),
            winner: AtomicUsize::new(0),
            visit,
            count: AtomicU64::new(0),
            scope: budget.scope(),
            state: Mutex::new(state),
        }
    }

    /// The time that counts against the time-out so far.
    pub fn spent(&self) -> Duration {
        let state = lock(&self.state);
        state.spent + state.long_since.map_or(Duration::ZERO, Moment::elapsed)
    }

    pub fn spend(&self, time: Duration) {
        let mut state = lock(&self.state);
        if state.long_since.is_none() {
            state.spent += time;
        }
    }

    /// A task is *long* once its turn has come to be split.
    pub fn is_long(&self) -> bool {
        lock(&self.state).long_since.is_some()
    }

    pub fn become_long(&self) {
        lock(&self.state).long_since = Some(Moment::now());
    }

    /// Ends when the task stops, or when what is left of its time has passed.
    pub fn budget(&self) -> Budget<'_> {
        let time_left = self.search.timeout.map(|time| time.saturating_sub(self.spent()));
        self.scope.budget().within(time_left)
    }

    /// For a wait, which does not count against the time-out.
    pub fn untimed_budget(&self) -> Budget<'_> {
        self.scope.budget()
    }

    /// Whether it has enough solutions, has failed or has been cancelled.
    pub fn has_stopped(&self) -> bool {
        self.scope.is_cancelled()
    }

    pub fn fail(&self, error: SearchError) {
        self.stop(EarlyStop::Failed(error));
    }

    /// Only the first cause is kept. It cancels the other cubes, whose errors then mean nothing.
    fn stop(&self, cause: EarlyStop) {
        lock(&self.state).early_stop.get_or_insert(cause);
        self.scope.cancel();
    }

    /// Counts a new solution, and says whether more are wanted.
    pub fn add(&self, solution: &Solution) -> ControlFlow<()> {
        let number = self.count.fetch_add(1, Relaxed) + 1;
        if number <= SAMPLES || self.search.certifies {
            lock(&self.state).solutions.push(solution.clone());
        }
        if number <= self.limit {
            let flow = (self.visit)(solution, self.winner.load(Relaxed));
            if flow.is_continue() && number < self.limit {
                return ControlFlow::Continue(());
            }
        }
        self.stop(EarlyStop::HasEnough);
        ControlFlow::Break(())
    }

    /// Notes that a cube has ended, and has left so many parts. Says whether all cubes have ended.
    pub fn replace_cube(&self, parts: usize) -> bool {
        let mut state = lock(&self.state);
        state.unfinished_cubes += parts;
        state.unfinished_cubes -= 1;
        state.unfinished_cubes == 0
    }

    /// The result, after the last cube. If every cube was exhausted, `conclude` is given the solutions
    /// that were kept, and says how the search has ended.
    pub fn finding(
        &self,
        conclude: impl FnOnce(&[Solution]) -> Result<Ending, SearchError>,
    ) -> Finding {
        let mut state = lock(&self.state);
        let mut solutions = std::mem::take(&mut state.solutions);
        let early_stop = state.early_stop.take();
        drop(state);

        let count = self.count.load(Relaxed).min(self.limit);
        let is_cut_short_for_proof = count == self.limit && self.limit < self.question.limit();
        let ending = match early_stop {
            Some(EarlyStop::Failed(error)) => Err(error),
            Some(EarlyStop::HasEnough) if is_cut_short_for_proof => {
                Err(SearchError::TooManyToCertify(MAX_SOLUTIONS))
            }
            Some(EarlyStop::HasEnough) => Ok(Ending::Enough),
            None if self.has_stopped() => Err(Stop::Cancelled.into()),
            None => conclude(&solutions),
        };
        solutions.truncate(self.limit.min(SAMPLES) as usize);
        Finding { ending, count, samples: solutions, winner: self.winner.load(Relaxed) }
    }
}
