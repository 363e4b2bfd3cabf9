//! Working through the cubes of one puzzle with every job.

use std::sync::{Condvar, Mutex, PoisonError};

use super::cube::Cube;
use super::enumerate::Tally;
use super::pack::PACK_VARS;
use super::{Search, SearchError};
use crate::parallel::Budget;
use crate::parallel::{in_parallel, lock};
use crate::sat::Demand;

/// How many cells the solutions of one cube may have in all: 2,000 grids of 9x9.
const BUILTIN_CUBE_CELLS: usize = 2000 * 81;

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

    /// Splits a full cube, and works on its parts with every job.
    pub(super) fn conquer(
        &self,
        cube: Cube,
        budget: Budget,
        tally: &Tally,
    ) -> Result<(), SearchError> {
        // The builtin solver meets each inherited solution again as a conflict, so it gets many
        // parts, most of which inherit none.
        let depth = if self.solver.external().is_some() { 2 } else { 6 };
        let mut pool = Pool::default();
        cube.split(depth, &mut pool.open);
        let pool = Mutex::new(pool);
        let changed = Condvar::new();
        in_parallel(self.jobs, || {
            let mut width = 2;
            let mut guard = lock(&pool);
            while !tally.stopped.is_cancelled() {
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
                    Err(error) if tally.stopped.cancel() => guard.error = Some(error),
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
