//! Collections: the first few solutions of many puzzles at once.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::cube::Cube;
use super::pack::PACK_VARS;
use super::{Search, SearchError};
use crate::grid::Puzzle;
use crate::parallel::Budget;
use crate::parallel::ordered::{self, Done, Job};
use crate::sat::Demand;

/// A pack that takes longer holds a hard puzzle, which must not keep the others waiting.
const PACK_PATIENCE: Duration = Duration::from_secs(1);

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
    /// Looks for up to `wanted` solutions of each item's puzzle, as far as one cube holds them, and
    /// delivers the items in order. An item without a puzzle keeps its place.
    pub(crate) fn open_all<T: Send + 'static, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send + 'static,
        puzzle_of: fn(&T) -> Option<&Puzzle>,
        wanted: u64,
        mut deliver: impl FnMut(T, Option<Opening>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let quota = wanted.min(usize::MAX as u64) as usize;
        let weigh =
            move |item: &T| puzzle_of(item).map_or(0, |puzzle| puzzle.shape().side().pow(3));
        let work = |jobs: Vec<Job<T>>, budget: Budget, done: &Done<_>| {
            let open =
                |job: &Job<T>| Some(Opening::new(puzzle_of(&job.item)?.clone(), job.index + 1));
            let mut openings: Vec<_> = jobs.iter().map(open).collect();
            if self.packs() && jobs.len() > 1 {
                self.open_packed(openings.iter_mut().flatten().collect(), quota, budget);
            }
            for (Job { index, item }, mut opening) in jobs.into_iter().zip(openings) {
                opening.iter_mut().for_each(|opening| self.open_alone(opening, quota, budget));
                done(Job { index, item: (item, opening) });
            }
        };
        ordered::run(items, self.jobs, weigh, work, |(item, opening)| deliver(item, opening))
    }

    /// Does in packs what can be done there. Whatever is left undone, for any reason, is done for
    /// each puzzle alone, so a pack never makes a neighbour fail or time out.
    fn open_packed(&self, openings: Vec<&mut Opening>, quota: usize, budget: Budget) {
        let (mut pack, mut vars) = (Vec::new(), 0);
        for opening in openings.into_iter().filter(|opening| !opening.cube.exhausted) {
            let Some(share) = self.share_of_pack(&opening.cube) else { continue };
            pack.push(opening);
            vars += share;
            if vars >= PACK_VARS {
                self.settle(std::mem::take(&mut pack), Demand::All, quota, budget);
                vars = 0;
            }
        }
        self.settle(pack, Demand::All, quota, budget);
    }

    /// Asks about a pack until its puzzles are done, and halves it when that stops paying. Most
    /// puzzles have a first solution and no second, so only the first question demands all.
    fn settle(
        &self,
        mut pack: Vec<&mut Opening>,
        mut demand: Demand,
        quota: usize,
        budget: Budget,
    ) {
        let patience = self.timeout.map_or(PACK_PATIENCE, |time| (time / 4).min(PACK_PATIENCE));
        let mut pays = true;
        loop {
            pack.retain(|Opening { cube, spent, .. }| {
                !cube.exhausted
                    && cube.found.len() < quota.min(self.cube_capacity(cube))
                    && *spent < patience
            });
            if pack.len() < 2 {
                return;
            } else if !pays {
                let half = pack.split_off(pack.len() / 2);
                self.settle(pack, demand, quota, budget);
                return self.settle(half, demand, quota, budget);
            }
            let start = Instant::now();
            let mut cubes: Vec<_> = pack.iter_mut().map(|opening| &mut opening.cube).collect();
            let Ok(gains) = self.ask_pack(&mut cubes, demand, budget.within(Some(patience))) else {
                return;
            };
            pays = demand == Demand::All
                || 4 * gains.iter().filter(|&&gained| gained).count() > pack.len();
            demand = Demand::Any;
            let share = start.elapsed() / pack.len() as u32;
            pack.iter_mut().for_each(|opening| opening.spent += share);
        }
    }

    fn open_alone(&self, opening: &mut Opening, quota: usize, budget: Budget) {
        let start = Instant::now();
        let budget = budget.within(self.timeout.map(|time| time.saturating_sub(opening.spent)));
        let quota = quota.min(self.cube_capacity(&opening.cube));
        opening.result =
            self.fill(&mut opening.cube, quota, budget, &mut |_| ControlFlow::Continue(()));
        opening.spent += start.elapsed();
    }
}
