//! Answering one question for a stream of puzzles, on several threads and in input order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::schedule::run_tasks;
use super::solvers::Solvers;
use super::task::Task;
use super::{Finding, Question, Search};
use crate::encode::standard_cell_vars;
use crate::grid::{Puzzle, Solution};
use crate::parallel::ordered::{self, Done, Job};
use crate::parallel::{Budget, lock};

/// What a stream of puzzles is made of.
pub(crate) trait StreamItem: Send + Sync + 'static {
    /// `None` if there is nothing to search.
    fn puzzle(&self) -> Option<&Puzzle>;

    /// How much of the puzzle's time has been used before the search.
    fn spent(&self) -> Duration;

    /// How much text the item holds beside its puzzle.
    fn bytes_of_text(&self) -> usize;

    /// Where the puzzle came from.
    fn origin(&self) -> Option<String>;

    /// The heavier the items are, the fewer are read ahead.
    fn weight(&self) -> usize {
        let variables = self.puzzle().map_or(0, |puzzle| standard_cell_vars(puzzle.board()));
        variables.max(self.bytes_of_text() / BYTES_PER_WEIGHT)
    }
}

impl Search {
    /// Answers the question for each item, on up to `jobs` threads.
    ///
    /// `deliver` gets the findings in input order, and `None` for an item without a puzzle. `visit` gets
    /// each solution, with the index of its solver in [`Self::solvers`]. For a list, those come in input
    /// order too.
    pub(crate) fn answer_all<T: StreamItem, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send + 'static,
        question: Question,
        visit: impl Fn(&T, &Solution, usize) -> ControlFlow<()> + Sync,
        mut deliver: impl FnMut(&T, Option<Finding>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let stream = PuzzleStream {
            solvers: Solvers::new(self),
            question,
            visit: &visit,
            held_back: Mutex::default(),
        };
        // With several chunks at once, a later chunk's long list would have to be held in memory. So a
        // list takes one chunk at a time, and uses the other threads for the cubes of a long puzzle.
        let workers = if stream.is_list() { NonZeroUsize::MIN } else { self.jobs };
        let weigh = |item: &Arc<T>| item.weight();
        let answer_chunk = |jobs: Vec<Job<Arc<T>>>, budget: Budget, done: &Done<Answered<T>>| {
            stream.answer_chunk(&jobs, budget, done);
        };
        ordered::run(items.map(Arc::new), workers, weigh, answer_chunk, |answered| {
            // The lock is held during delivery, so that the next puzzle's solutions come after it.
            let mut held_back = lock(&stream.held_back);
            // The puzzle's search is over, so it does not matter whether more are wanted.
            let _ = stream.show_held_back(&answered.item, &mut held_back);
            held_back.current += 1;
            deliver(&answered.item, answered.finding)
        })
    }
}

/// This much text weighs as much as one variable of a puzzle.
const BYTES_PER_WEIGHT: usize = 16;

/// [`super::task::Visit`], with the item that the solution belongs to.
type VisitItem<'a, T> = dyn Fn(&T, &Solution, usize) -> ControlFlow<()> + Sync + 'a;

struct PuzzleStream<'a, T> {
    solvers: Solvers<'a>,
    question: Question,
    visit: &'a VisitItem<'a, T>,
    held_back: Mutex<HeldBack>,
}

struct Answered<T> {
    item: Arc<T>,
    finding: Option<Finding>,
}

/// The solutions of a list that were found before their puzzle's turn, as happens in a pack. They are
/// few, since long enumerations are begun in input order.
#[derive(Default)]
struct HeldBack {
    /// The index of the puzzle whose finding is the next to be delivered.
    current: u64,
    by_puzzle: BTreeMap<u64, Vec<HeldSolution>>,
}

struct HeldSolution {
    solution: Solution,
    winner: usize,
}

impl<T: StreamItem> PuzzleStream<'_, T> {
    fn is_list(&self) -> bool {
        matches!(self.question, Question::List(_))
    }

    /// Each job is one item, and their indices are consecutive.
    fn answer_chunk(&self, jobs: &[Job<Arc<T>>], budget: Budget, done: &Done<Answered<T>>) {
        let finish = |job: &Job<Arc<T>>, finding| {
            done(Job { index: job.index, item: Answered { item: Arc::clone(&job.item), finding } });
        };
        let mut tasks = Vec::new();
        for job in jobs {
            match job.item.puzzle() {
                Some(puzzle) => tasks.push(self.task(job, puzzle, budget)),
                None => finish(job, None),
            }
        }
        run_tasks(&self.solvers, &tasks, budget, &|task, finding| {
            let place = task.serial - 1 - jobs[0].index;
            finish(&jobs[place as usize], Some(finding));
        });
    }

    fn task<'t>(
        &'t self,
        job: &'t Job<Arc<T>>,
        puzzle: &'t Puzzle,
        budget: Budget<'t>,
    ) -> Task<'t> {
        let search = self.solvers.search;
        let visit = move |solution: &Solution, winner| self.visit_in_order(job, solution, winner);
        let mut task = Task::new(search, puzzle, self.question, Box::new(visit), budget);
        task.serial = job.index + 1;
        let saves_formulas = search.keep.is_some() || search.proofs.is_some();
        if saves_formulas {
            task.origin = job.item.origin();
        }
        task.spend(job.item.spent());
        task
    }

    fn visit_in_order(
        &self,
        job: &Job<Arc<T>>,
        solution: &Solution,
        winner: usize,
    ) -> ControlFlow<()> {
        if !self.is_list() {
            return (self.visit)(&job.item, solution, winner);
        }
        let mut held_back = lock(&self.held_back);
        let held = HeldSolution { solution: solution.clone(), winner };
        held_back.by_puzzle.entry(job.index).or_default().push(held);
        if job.index > held_back.current {
            return ControlFlow::Continue(());
        }
        self.show_held_back(&job.item, &mut held_back)
    }

    /// Shows the solutions of the current puzzle, which is `item`.
    fn show_held_back(&self, item: &T, held_back: &mut HeldBack) -> ControlFlow<()> {
        for held in held_back.by_puzzle.remove(&held_back.current).unwrap_or_default() {
            (self.visit)(item, &held.solution, held.winner)?;
        }
        ControlFlow::Continue(())
    }
}
