//! All solutions of one puzzle.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::cube::Cube;
use super::pack::PACK_VARS;
use super::pipeline::{in_parallel, lock};
use super::{Opening, Search, SearchError};
use crate::grid::Solution;
use crate::sat::Demand;
use crate::solver::Budget;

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

/// How many cells the solutions of one cube may have in all: 2,000 grids of 9x9.
const BUILTIN_CUBE_CELLS: usize = 2000 * 81;

type Visit<'a> = dyn Fn(&Solution) -> ControlFlow<()> + Sync + 'a;

/// The count of solutions, shared by all workers.
struct Tally<'a> {
    limit: u64,
    visit: &'a Visit<'a>,
    count: AtomicU64,
    samples: Mutex<Vec<Solution>>,
    /// No more solutions are wanted, or a worker has failed.
    stopped: AtomicBool,
}

impl Tally<'_> {
    fn add(&self, solution: &Solution) -> ControlFlow<()> {
        let number = self.count.fetch_add(1, Relaxed) + 1;
        if number <= 2.min(self.limit) {
            lock(&self.samples).push(solution.clone());
        }
        if number > self.limit || (self.visit)(solution).is_break() || number == self.limit {
            self.stopped.store(true, Relaxed);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

/// The cubes that wait for a worker. Taking the newest first keeps them few.
#[derive(Default)]
struct Pool {
    open: Vec<Cube>,
    /// Cubes that a pack's model passed over. Most are exhausted, and one UNSAT can close them all.
    doubtful: Vec<Cube>,
    busy_workers: usize,
    error: Option<SearchError>,
}

impl Search {
    /// How many solutions a cube may block before it is split. The builtin solver goes on from one
    /// model to the next, whereas a program reads the cube's formula anew for each.
    pub(super) fn cube_capacity(&self, cube: &Cube) -> usize {
        match self.solver.external() {
            _ if self.keep.is_some() => usize::MAX,
            Some(_) => 6,
            None => (BUILTIN_CUBE_CELLS / cube.puzzle.shape().area()).clamp(16, 2000),
        }
    }

    /// Carries an opening on to `limit` solutions, and shows each to `visit`, the opening's too.
    pub(crate) fn finish(&self, opening: Opening, limit: u64, visit: &Visit) -> Outcome {
        let Opening { mut cube, spent, mut result } = opening;
        let tally = Tally {
            limit,
            visit,
            count: 0.into(),
            samples: Mutex::default(),
            stopped: false.into(),
        };
        let time_left = self.timeout.map(|time| time.saturating_sub(spent));
        let budget = Budget::default().within(time_left).until(&tally.stopped);
        let goes_on = |cube: &Cube, result: &Result<(), _>| {
            !cube.exhausted && result.is_ok() && !tally.stopped.load(Relaxed)
        };
        let _ = cube.found.iter().try_for_each(|solution| tally.add(solution));
        if goes_on(&cube, &result) {
            let capacity = self.cube_capacity(&cube);
            result = self.fill(&mut cube, capacity, budget, &mut |solution| tally.add(solution));
        }
        if goes_on(&cube, &result) {
            result = self.conquer(cube, budget, &tally);
        }
        let end = if tally.stopped.into_inner() { End::Limit } else { End::Exhausted };
        Outcome {
            count: tally.count.into_inner().min(limit),
            samples: tally.samples.into_inner().unwrap_or_else(PoisonError::into_inner),
            end: result.map(|()| end),
        }
    }

    /// Splits a full cube, and works on its parts with every job.
    fn conquer(&self, cube: Cube, budget: Budget, tally: &Tally) -> Result<(), SearchError> {
        // The builtin solver meets each inherited solution again as a conflict, so it gets many parts,
        // most of which inherit none.
        let depth = if self.solver.external().is_some() { 2 } else { 6 };
        let mut pool = Pool::default();
        cube.split(depth, &mut pool.open);
        let pool = Mutex::new(pool);
        let changed = Condvar::new();
        in_parallel(self.jobs, || {
            let mut width = 2;
            let mut guard = lock(&pool);
            while !tally.stopped.load(Relaxed) {
                let mut cubes = self.take(&mut guard, width);
                if cubes.is_empty() && guard.busy_workers == 0 {
                    break;
                } else if cubes.is_empty() {
                    guard = changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
                    continue;
                }
                guard.busy_workers += 1;
                drop(guard);
                let gains = self.advance(&mut cubes, budget, tally);
                let (mut open, mut doubtful) = (Vec::new(), Vec::new());
                for (cube, &gained) in cubes.into_iter().zip(gains.iter().flatten()) {
                    match cube {
                        cube if cube.exhausted => {}
                        cube if cube.found.len() >= self.cube_capacity(&cube) => {
                            cube.split(depth, &mut open)
                        }
                        cube if gained => open.push(cube),
                        cube => doubtful.push(cube),
                    }
                }
                guard = lock(&pool);
                guard.busy_workers -= 1;
                guard.open.append(&mut open);
                guard.doubtful.append(&mut doubtful);
                match gains {
                    // A solver that answers few cubes of a pack gets small packs.
                    Ok(gains) => width = 2 + 2 * gains.iter().filter(|&&gained| gained).count(),
                    // An error after the stop is only its echo.
                    Err(error) if !tally.stopped.swap(true, Relaxed) => guard.error = Some(error),
                    Err(_) => {}
                }
                changed.notify_all();
            }
        });
        pool.into_inner().unwrap_or_else(PoisonError::into_inner).error.map_or(Ok(()), Err)
    }

    /// One cube, or up to `width` that fit in a pack.
    fn take(&self, pool: &mut Pool, width: usize) -> Vec<Cube> {
        let doubts_first = pool.open.is_empty() || pool.doubtful.len() >= width.max(16);
        let source = if doubts_first { &mut pool.doubtful } else { &mut pool.open };
        let width = width.min(source.len().div_ceil(self.jobs.get()));
        let (mut count, mut vars) = (0, 0);
        for cube in source.iter().rev().take(if self.packs() { width } else { 0 }) {
            let Some(share) = self.share_of_pack(cube).filter(|_| vars < PACK_VARS) else { break };
            count += 1;
            vars += share;
        }
        source.split_off(source.len().saturating_sub(count.max(1)))
    }

    /// Asks about the cubes, and says of each whether it gained a solution or was exhausted.
    fn advance(
        &self,
        cubes: &mut [Cube],
        budget: Budget,
        tally: &Tally,
    ) -> Result<Vec<bool>, SearchError> {
        if let [cube] = cubes {
            let capacity = self.cube_capacity(cube);
            self.fill(cube, capacity, budget, &mut |solution| tally.add(solution))?;
            return Ok(vec![true]);
        }
        let gains =
            self.ask_pack(&mut cubes.iter_mut().collect::<Vec<_>>(), Demand::Any, budget)?;
        let gainers = cubes.iter().zip(&gains).filter(|(cube, gained)| **gained && !cube.exhausted);
        let _ =
            gainers.filter_map(|(cube, _)| cube.found.last()).try_for_each(|new| tally.add(new));
        Ok(gains)
    }
}
