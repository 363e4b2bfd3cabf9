//! Collections: the first few solutions of many puzzles at once.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::cube::Cube;
use super::pipeline::{self, Job};
use super::{Search, SearchError};
use crate::grid::Puzzle;
use crate::solver::Budget;

/// A search that has begun. For most puzzles it is complete.
#[derive(Debug)]
pub(crate) struct Opening {
    pub(super) cube: Cube,
    /// The part of the puzzle's time-out that is used up.
    pub(super) spent: Duration,
    pub(super) result: Result<(), SearchError>,
}

impl Opening {
    /// `serial` names the files that are kept.
    pub fn new(puzzle: Puzzle, serial: u64) -> Self {
        // Givens that clash are their own proof, so no solver is asked.
        let exhausted = puzzle.clash().is_some();
        Self {
            cube: Cube { exhausted, ..Cube::new(puzzle, serial) },
            spent: Duration::ZERO,
            result: Ok(()),
        }
    }
}

impl Search {
    /// Looks for up to `wanted` solutions of each item's puzzle, and delivers the items in order.
    /// An item without a puzzle keeps its place.
    pub(crate) fn open_all<T: Send + 'static, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send + 'static,
        puzzle_of: fn(&T) -> Option<&Puzzle>,
        wanted: u64,
        mut deliver: impl FnMut(T, Option<Opening>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let quota = usize::try_from(wanted).unwrap_or(usize::MAX);
        let weigh =
            move |item: &T| puzzle_of(item).map_or(0, |puzzle| puzzle.shape().side().pow(3));
        let work = |jobs: Vec<Job<T>>, cancelled: &AtomicBool, done: &dyn Fn(Job<_>)| {
            for Job { index, item } in jobs {
                let opening = puzzle_of(&item).map(|puzzle| {
                    let mut opening = Opening::new(puzzle.clone(), index + 1);
                    self.open_alone(&mut opening, quota, Budget::default().until(cancelled));
                    opening
                });
                done(Job { index, item: (item, opening) });
            }
        };
        pipeline::run(items, self.jobs, weigh, work, |(item, opening)| deliver(item, opening))
    }

    fn open_alone(&self, opening: &mut Opening, quota: usize, budget: Budget) {
        let start = Instant::now();
        let budget = budget.within(self.timeout.map(|time| time.saturating_sub(opening.spent)));
        opening.result =
            self.fill(&mut opening.cube, quota, budget, &mut |_| ControlFlow::Continue(()));
        opening.spent += start.elapsed();
    }
}
