//! All solutions of one puzzle.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::cube::Cube;
use super::{Opening, Search, SearchError};
use crate::grid::Solution;
use crate::parallel::Budget;
use crate::parallel::lock;

/// Why a search that came to a conclusion stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// There are no more solutions.
    Exhausted,
    /// No more were wanted.
    Limit,
}

/// What a search found. The count and samples hold even if it ended in an error.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub count: u64,
    /// The first two solutions.
    pub samples: Vec<Solution>,
    pub end: Result<End, SearchError>,
}

type Visit<'a> = dyn Fn(&Solution) -> ControlFlow<()> + Sync + 'a;

/// The count of solutions, shared by all workers.
pub(super) struct Tally<'a> {
    limit: u64,
    visit: &'a Visit<'a>,
    count: AtomicU64,
    samples: Mutex<Vec<Solution>>,
    /// No more solutions are wanted, or a worker has failed.
    pub stopped: crate::parallel::Scope<'a>,
}

impl Tally<'_> {
    pub fn add(&self, solution: &Solution) -> ControlFlow<()> {
        let number = self.count.fetch_add(1, Relaxed) + 1;
        if number <= 2.min(self.limit) {
            lock(&self.samples).push(solution.clone());
        }
        if number > self.limit || (self.visit)(solution).is_break() || number == self.limit {
            self.stopped.cancel();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

impl Search {
    /// Carries an opening on to `limit` solutions, and shows each to `visit`, the opening's too.
    pub(crate) fn finish(&self, opening: Opening, limit: u64, visit: &Visit) -> Outcome {
        let Opening { mut cube, spent, mut result } = opening;
        let tally = Tally {
            limit,
            visit,
            count: 0.into(),
            samples: Mutex::default(),
            stopped: Budget::default().scope(),
        };
        let time_left = self.timeout.map(|time| time.saturating_sub(spent));
        let budget = tally.stopped.budget().within(time_left);
        let goes_on = |cube: &Cube, result: &Result<(), _>| {
            !cube.exhausted && result.is_ok() && !tally.stopped.is_cancelled()
        };
        let _ = cube.found.iter().try_for_each(|solution| tally.add(solution));
        if goes_on(&cube, &result) {
            let capacity = self.cube_capacity(&cube);
            result = self.fill(&mut cube, capacity, budget, &mut |solution| tally.add(solution));
        }
        if goes_on(&cube, &result) {
            result = self.conquer(cube, budget, &tally);
        }
        let end = if tally.stopped.is_cancelled() { End::Limit } else { End::Exhausted };
        Outcome {
            count: tally.count.into_inner().min(limit),
            samples: tally.samples.into_inner().unwrap_or_else(PoisonError::into_inner),
            end: result.map(|()| end),
        }
    }
}
