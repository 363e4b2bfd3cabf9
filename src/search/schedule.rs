//! Which cubes go to the solver next, alone or in a pack. They may be whole puzzles of a
//! collection, or the parts of one puzzle.

use std::cmp::Reverse;
use std::sync::{Condvar, Mutex, Once, PoisonError};
use std::thread;

use super::cube::Cube;
use super::plan::{PACK_VARS, Plan};
use super::task::Task;
use super::{Finding, ask};
use crate::encode::Cnf;
use crate::parallel::{Budget, lock};
use crate::sat::Demand;
use crate::solver::SearchError;

/// If a pack's model answered k cubes, the next pack holds this many times k + 1. So a solver that
/// answers few cubes at a time gets small packs.
const PACK_GROWTH: usize = 2;

/// Cubes that are likely exhausted wait until they are this many, so that one UNSAT closes them all.
const LIKELY_UNSAT_BATCH: usize = 16;

/// What a cube that propagation has solved counts for in a pack, in variables.
const MIN_SHARE_OF_PACK: usize = 16;

/// Hands each task's finding to `done`, as far as possible in their order. This thread works alone
/// until a puzzle is split, which only a long enumeration is. Other threads then share its parts.
pub(super) fn search<'a>(
    plan: &Plan,
    tasks: &'a [Task<'a>],
    budget: Budget,
    done: &(dyn Fn(&Task, Finding) + Sync),
) {
    let likely_sat = tasks.iter().rev().map(|task| Waiting::New(Cube::whole(task))).collect();
    let queue = Mutex::new(Queue { likely_sat, workers: 1, ..Queue::default() });
    let (scheduler, once) =
        (Scheduler { plan, budget, done, queue, changed: Condvar::new() }, Once::new());
    thread::scope(|threads| {
        let call_for_help = || {
            let mut places = Vec::new();
            plan.helpers.borrow_up_to(plan.search.jobs.get() - 1, &mut places);
            for place in places {
                let helper = thread::Builder::new().spawn_scoped(threads, || {
                    scheduler.work(&|| ());
                    drop(place);
                });
                lock(&scheduler.queue).workers += usize::from(helper.is_ok());
            }
        };
        scheduler.work(&|| once.call_once(call_for_help));
    });
}

struct Scheduler<'a, 't> {
    plan: &'a Plan<'a>,
    budget: Budget<'a>,
    done: &'a (dyn Fn(&Task, Finding) + Sync),
    queue: Mutex<Queue<'t>>,
    changed: Condvar,
}

enum Waiting<'t> {
    New(Cube<'t>),
    /// With its formula, which is built once and serves every pack that it joins.
    Encoded(Cube<'t>, Cnf),
    Alone(Cube<'t>),
}

/// Each list is a stack: taking the newest keeps them few.
#[derive(Default)]
struct Queue<'t> {
    /// Whole puzzles that have not been asked about. Most have a solution.
    likely_sat: Vec<Waiting<'t>>,
    open: Vec<Waiting<'t>>,
    /// Cubes that a pack's model passed over.
    likely_unsat: Vec<Waiting<'t>>,
    /// Whole puzzles that have to be split. Each in turn gets all workers, since its clock then runs.
    full: Vec<Cube<'t>>,
    workers: usize,
    busy_workers: usize,
}

enum Batch<'t> {
    One(Cube<'t>),
    Pack(Vec<(Cube<'t>, Cnf)>, Demand),
    Split(Cube<'t>),
}

/// What a busy worker leaves for the queue. It is handed in on drop, so that a panic in a caller's
/// visitor keeps nobody waiting.
struct Shift<'s, 't> {
    scheduler: &'s Scheduler<'s, 't>,
    left: Queue<'t>,
}

impl Drop for Shift<'_, '_> {
    fn drop(&mut self) {
        let mut queue = lock(&self.scheduler.queue);
        queue.busy_workers -= 1;
        queue.open.append(&mut self.left.open);
        queue.likely_unsat.append(&mut self.left.likely_unsat);
        queue.full.append(&mut self.left.full);
        if queue.workers > 1 {
            self.scheduler.changed.notify_all();
        }
    }
}

impl<'t> Scheduler<'_, 't> {
    fn work(&self, on_split: &dyn Fn()) {
        let (mut width, mut queue) = (usize::MAX, lock(&self.queue));
        loop {
            let Some(batch) = self.form_batch(&mut queue, width) else {
                if queue.busy_workers == 0 {
                    return;
                }
                queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            queue.busy_workers += 1;
            drop(queue);
            let mut shift = Shift { scheduler: self, left: Queue::default() };
            match batch {
                Batch::One(cube) => self.advance_one(cube, &mut shift.left),
                Batch::Pack(cubes, demand) => {
                    width = self.advance_pack(cubes, demand, &mut shift.left).unwrap_or(width);
                }
                Batch::Split(cube) => {
                    on_split();
                    cube.task.become_long();
                    self.retire(cube, Ok(()), &mut shift.left);
                }
            }
            drop(shift);
            queue = lock(&self.queue);
        }
    }

    fn quota_of(&self, cube: &Cube) -> usize {
        self.plan.splitting(cube).capacity.min(cube.task.limit as usize)
    }

    fn is_done(&self, cube: &Cube) -> bool {
        cube.is_exhausted || cube.task.has_stopped() || cube.found.len() >= self.quota_of(cube)
    }

    /// A pack runs on a clock of its own. So a cube whose time is up has to go alone, which ends its task.
    fn may_join_pack(&self, cube: &Cube) -> bool {
        let task = cube.task;
        let is_quick = task.is_long() || task.spent() < self.plan.pack_timeout;
        is_quick && !task.budget().is_spent() && !self.is_done(cube)
    }

    /// One cube, or up to `width` that fit in a pack, for which they are encoded here. What has been
    /// begun is finished first.
    fn form_batch(&self, queue: &mut Queue<'t>, width: usize) -> Option<Batch<'t>> {
        let (source, demand, width) = match (queue.open.len(), queue.likely_unsat.len()) {
            (0, 0) if queue.busy_workers > 0 => return None,
            (0, 0) if !queue.full.is_empty() => {
                queue.full.sort_by_key(|cube| Reverse(cube.task.serial));
                return queue.full.pop().map(Batch::Split);
            }
            (0, 0) => (&mut queue.likely_sat, Demand::All, usize::MAX),
            (1.., waiting) if waiting < width.max(LIKELY_UNSAT_BATCH) => {
                (&mut queue.open, Demand::Any, width)
            }
            _ => (&mut queue.likely_unsat, Demand::Any, width),
        };
        let workers = if demand == Demand::All { 1 } else { queue.workers };
        let width = width.min(source.len().div_ceil(workers));
        let (mut pack, mut passed_over, mut vars) = (Vec::new(), Vec::new(), 0);
        while pack.len() < width
            && vars < PACK_VARS
            && let Some(next) = source.pop()
        {
            let (cube, cnf) = match next {
                Waiting::New(cube) if width > 1 => {
                    let cnf = self.plan.encode_for_pack(&cube, self.budget);
                    (cube, cnf)
                }
                Waiting::Encoded(cube, cnf) => (cube, Some(cnf)),
                Waiting::New(cube) | Waiting::Alone(cube) => (cube, None),
            };
            match cnf {
                Some(cnf) if self.may_join_pack(&cube) => {
                    vars += MIN_SHARE_OF_PACK.max(cnf.open_vars() as usize);
                    pack.push((cube, cnf));
                }
                _ if pack.is_empty() => return Some(Batch::One(cube)),
                _ => passed_over.push(Waiting::Alone(cube)),
            }
        }
        source.extend(passed_over.into_iter().rev());
        Some(if pack.len() > 1 { Batch::Pack(pack, demand) } else { Batch::One(pack.pop()?.0) })
    }

    fn advance_one(&self, mut cube: Cube<'t>, left: &mut Queue<'t>) {
        let quota = self.quota_of(&cube);
        let result =
            if self.is_done(&cube) { Ok(()) } else { ask::alone(self.plan, &mut cube, quota) };
        self.retire(cube, result, left);
    }

    /// Returns the width of the next pack.
    fn advance_pack(
        &self,
        mut cubes: Vec<(Cube<'t>, Cnf)>,
        demand: Demand,
        left: &mut Queue<'t>,
    ) -> Option<usize> {
        let Ok(answers) = ask::together(self.plan, &mut cubes, demand, self.budget) else {
            // Each is tried again alone, so that one cube never makes another fail or time out.
            left.open.extend(cubes.into_iter().rev().map(|(cube, _)| Waiting::Alone(cube)));
            return None;
        };
        let mut answered = cubes.len();
        for (place, (mut cube, cnf)) in cubes.into_iter().enumerate().rev() {
            // If all were demanded, UNSAT does not say which of them is to blame.
            cube.is_exhausted = answers.is_none() && demand == Demand::Any;
            if answers.as_ref().is_some_and(|answers| !answers[place]) {
                answered -= 1;
                left.likely_unsat.push(Waiting::Encoded(cube, cnf));
            } else if self.is_done(&cube) {
                self.retire(cube, Ok(()), left);
            } else {
                left.open.push(Waiting::Encoded(cube, cnf));
            }
        }
        Some(PACK_GROWTH * (answered + 1))
    }

    /// Splits a cube that is full. After a task's last cube, its solutions are certified if need be.
    fn retire(&self, cube: Cube<'t>, mut result: Result<(), SearchError>, left: &mut Queue<'t>) {
        let (task, mut parts) = (cube.task, Vec::new());
        if result.is_ok() && !cube.is_exhausted && !task.has_stopped() {
            if !task.is_long() {
                return left.full.push(cube);
            }
            let depth = self.plan.splitting(&cube).split_depth;
            result = cube.split(depth, &mut parts).map_err(SearchError::from);
        }
        let count = result.map(|()| parts.len());
        if count.is_ok() {
            left.open.extend(parts.into_iter().map(Waiting::New));
        }
        if task.retire_cube(count) {
            (self.done)(task, task.finding(|solutions| self.plan.certify(task, solutions)));
        }
    }
}
