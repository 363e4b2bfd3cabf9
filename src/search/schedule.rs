//! Which cubes go to the solver next, alone or in a pack. They may be whole puzzles of a
//! collection, or the parts of one puzzle.

use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};

use super::ask::{Visit, enumerate_cube, solve_pack};
use super::cube::Cube;
use super::plan::{PACK_VARS, Plan};
use crate::parallel::{Budget, clock::Moment, in_parallel, lock};
use crate::sat::Demand;
use crate::solver::Undecided;

/// If a pack's model answered k cubes, the next pack holds this many times k + 1. So a solver that
/// answers few cubes at a time gets small packs.
const PACK_GROWTH: usize = 2;

/// Cubes that are likely exhausted wait until they are this many, so that one UNSAT closes them all.
const LIKELY_UNSAT_BATCH: usize = 16;

/// Takes a cube that is exhausted, has its quota or has failed, and returns the parts of it that
/// are still to be searched.
type Retire<'a> = dyn Fn(Cube, Result<(), Undecided>) -> Vec<Cube> + Sync + 'a;

pub(super) struct Scheduler<'a> {
    pub plan: &'a Plan<'a>,
    pub workers: NonZeroUsize,
    pub budget: Budget<'a>,
    /// How many solutions are wanted of a cube, if it has room for them.
    pub quota: usize,
    pub visit: &'a Visit<'a>,
    pub retire: &'a Retire<'a>,
}

/// The cubes that wait for a worker. Each list is a stack: taking the newest keeps them few.
#[derive(Default)]
struct Waiting {
    /// Whole puzzles that have not been asked about. Most have a solution.
    likely_sat: Vec<Cube>,
    open: Vec<Cube>,
    /// Cubes that a pack's model passed over.
    likely_unsat: Vec<Cube>,
    busy_workers: usize,
    idle_workers: usize,
}

impl Scheduler<'_> {
    /// Retires every puzzle, as far as possible in their order.
    pub fn search_puzzles(&self, mut puzzles: Vec<Cube>) {
        puzzles.reverse();
        self.run(Waiting { likely_sat: puzzles, ..Waiting::default() });
    }

    /// Retires every cube, and every part that retiring makes.
    pub fn search_cubes(&self, open: Vec<Cube>) {
        self.run(Waiting { open, ..Waiting::default() });
    }

    fn run(&self, queue: Waiting) {
        let (queue, changed) = (Mutex::new(queue), Condvar::new());
        in_parallel(self.workers, || {
            let (mut width, mut guard) = (usize::MAX, lock(&queue));
            loop {
                let (cubes, demand) = self.take(&mut guard, width);
                if cubes.is_empty() && guard.busy_workers == 0 {
                    return;
                } else if cubes.is_empty() {
                    guard.idle_workers += 1;
                    guard = changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
                    guard.idle_workers -= 1;
                    continue;
                }
                guard.busy_workers += 1;
                drop(guard);
                let mut left = Waiting::default();
                width = self.advance(cubes, demand, &mut left).unwrap_or(width);
                guard = lock(&queue);
                guard.busy_workers -= 1;
                guard.open.append(&mut left.open);
                guard.likely_unsat.append(&mut left.likely_unsat);
                if guard.idle_workers > 0 {
                    changed.notify_all();
                }
            }
        });
    }

    fn quota_of(&self, cube: &Cube) -> usize {
        self.quota.min(self.plan.splitting(cube.whole().shape()).capacity)
    }

    fn is_done(&self, cube: &Cube) -> bool {
        cube.is_exhausted || cube.found.len() >= self.quota_of(cube)
    }

    /// One cube, or up to `width` that fit in a pack. What has been begun is finished first.
    fn take(&self, queue: &mut Waiting, width: usize) -> (Vec<Cube>, Demand) {
        let (source, demand, width) = match (queue.open.len(), queue.likely_unsat.len()) {
            (0, 0) => (&mut queue.likely_sat, Demand::All, usize::MAX),
            (1.., waiting) if waiting < width.max(LIKELY_UNSAT_BATCH) => {
                (&mut queue.open, Demand::Any, width)
            }
            _ => (&mut queue.likely_unsat, Demand::Any, width),
        };
        let fair_share = source.len().div_ceil(self.workers.get());
        let width = if fair_share < 2 { 0 } else { width.min(fair_share) };
        let (mut count, mut vars) = (0, 0);
        for cube in source.iter().rev().take(width) {
            let share = || self.plan.share_of_pack(|| cube.puzzle(), self.budget);
            let fits = vars < PACK_VARS && cube.spent < self.plan.pack_timeout;
            let Some(share) = fits.then(|| *cube.share.get_or_init(share)).flatten() else { break };
            (count, vars) = (count + 1, vars + share);
        }
        (source.split_off(source.len().saturating_sub(count.max(1))), demand)
    }

    /// Puts what remains to be done in `left`, and returns the width of the next pack.
    fn advance(&self, cubes: Vec<Cube>, demand: Demand, left: &mut Waiting) -> Option<usize> {
        let (done, mut cubes): (Vec<_>, Vec<_>) =
            cubes.into_iter().partition(|cube| self.is_done(cube));
        left.open.extend(done.into_iter().flat_map(|cube| (self.retire)(cube, Ok(()))));
        let start = Moment::now();
        if cubes.len() < 2 {
            let mut cube = cubes.pop()?;
            let budget = self.budget.within(self.plan.time_left(&cube));
            let quota = self.quota_of(&cube);
            let result = enumerate_cube(self.plan, &mut cube, quota, budget, self.visit);
            cube.spent += start.elapsed();
            left.open.extend((self.retire)(cube, result));
            return None;
        }
        let Ok(answer) = solve_pack(self.plan, &cubes, demand, self.budget) else {
            // Each is tried again alone, so that one cube never makes another fail or time out.
            cubes.iter_mut().for_each(|cube| cube.share = OnceLock::from(None));
            left.open.extend(cubes);
            return None;
        };
        let (time, mut answered) = (start.elapsed() / cubes.len() as u32, cubes.len());
        let mut solutions = answer.map(Vec::into_iter);
        for mut cube in cubes {
            cube.spent += time;
            match solutions.as_mut().and_then(Iterator::next) {
                // If all were demanded, UNSAT does not say which of them is to blame.
                None => cube.is_exhausted = demand == Demand::Any,
                Some(Some(solution)) => {
                    let _ = (self.visit)(&solution);
                    cube.found.push(solution);
                }
                Some(None) => {
                    answered -= 1;
                    left.likely_unsat.push(cube);
                    continue;
                }
            }
            match self.is_done(&cube) {
                true => left.open.extend((self.retire)(cube, Ok(()))),
                false => left.open.push(cube),
            }
        }
        Some(PACK_GROWTH * (answered + 1))
    }
}
