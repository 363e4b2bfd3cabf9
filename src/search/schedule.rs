//! Workers that take cubes from the queue, ask about them, and put back what is left.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, Once, PoisonError};
use std::thread;

use super::ask::ask_alone;
use super::cube::Cube;
use super::formula::encode_whole;
use super::packing::{EncodedCube, PackAnswer, ask_together};
use super::queue::{Batch, CubeQueue, Waiting, Workers};
use super::solvers::Solvers;
use super::strategy::Strategy;
use super::task::Task;
use super::unsat::{Completeness, certify};
use super::{Ending, Finding};
use crate::grid::Solution;
use crate::parallel::{Budget, lock};
use crate::sat::Demand;
use crate::solver::{Call, SearchError};

/// If a pack's model answered k cubes, the next pack holds at most `PACK_GROWTH * (k + 1)`. So a solver
/// that answers few cubes at a time gets small packs.
const PACK_GROWTH: usize = 2;

/// Hands each task's finding to `deliver`, as far as possible in their order. This thread works alone
/// until a long enumeration begins. Further threads then share its cubes.
pub(super) fn run_tasks<'t>(
    solvers: &Solvers,
    tasks: &'t [Task<'t>],
    budget: Budget,
    deliver: &(dyn Fn(&Task, Finding) + Sync),
) {
    let unasked = tasks.iter().rev().map(|task| Waiting::New(Cube::whole(task))).collect();
    let queue = CubeQueue { unasked, ..CubeQueue::default() };
    let shared = Mutex::new(SharedQueue { queue, workers: Workers { total: 1, busy: 0 } });
    let scheduler = Scheduler { solvers, budget, deliver, shared, changed: Condvar::new() };
    let first_long = Once::new();
    thread::scope(|threads| {
        scheduler.work(&|| first_long.call_once(|| scheduler.add_workers(threads)));
    });
}

struct Scheduler<'a, 't> {
    solvers: &'a Solvers<'a>,
    budget: Budget<'a>,
    deliver: &'a (dyn Fn(&Task, Finding) + Sync),
    shared: Mutex<SharedQueue<'t>>,
    /// Wakes the idle workers when a busy one has finished.
    changed: Condvar,
}

struct SharedQueue<'t> {
    queue: CubeQueue<'t>,
    workers: Workers,
}

/// Counts a worker as busy until it is dropped, and then adds that worker's cubes to the shared queue.
/// That also happens on a panic in a caller's visitor, which would otherwise leave the others waiting.
struct BusyGuard<'s, 't> {
    scheduler: &'s Scheduler<'s, 't>,
    leftovers: CubeQueue<'t>,
}

impl Drop for BusyGuard<'_, '_> {
    fn drop(&mut self) {
        let mut shared = lock(&self.scheduler.shared);
        shared.workers.busy -= 1;
        shared.queue.append(&mut self.leftovers);
        if shared.workers.total > 1 {
            self.scheduler.changed.notify_all();
        }
    }
}

impl<'t> Scheduler<'_, 't> {
    /// One worker's loop. It calls `on_long` whenever a long enumeration begins.
    fn work(&self, on_long: &dyn Fn()) {
        let mut max_cubes = usize::MAX;
        while let Some(batch) = self.wait_for_batch(max_cubes) {
            let mut busy = BusyGuard { scheduler: self, leftovers: CubeQueue::default() };
            match batch {
                Batch::One(cube) => self.advance_one(cube, &mut busy.leftovers),
                Batch::Pack(members, demand) => {
                    if let Some(answered) = self.advance_pack(members, demand, &mut busy.leftovers)
                    {
                        max_cubes = PACK_GROWTH * (answered + 1);
                    }
                }
                Batch::BeginLong(mut cube) => {
                    on_long();
                    cube.become_long();
                    self.replace_by_parts(cube, &mut busy.leftovers);
                }
            }
        }
    }

    /// Starts as many further workers as other chunks of the input have left room for.
    fn add_workers<'scope>(&'scope self, threads: &'scope thread::Scope<'scope, '_>) {
        let mut permits = Vec::new();
        self.solvers.spare_threads.borrow_up_to(self.solvers.search.jobs.get() - 1, &mut permits);
        for permit in permits {
            let work = move || {
                self.work(&|| ());
                drop(permit);
            };
            let spawned = thread::Builder::new().spawn_scoped(threads, work);
            if spawned.is_ok() {
                lock(&self.shared).workers.total += 1;
            }
        }
    }

    /// With a batch, the worker counts as busy. `None` once all tasks have ended.
    fn wait_for_batch(&self, max_cubes: usize) -> Option<Batch<'t>> {
        let mut shared = lock(&self.shared);
        loop {
            let workers = shared.workers;
            if let Some(batch) = shared.queue.next_batch(workers, max_cubes, self.budget) {
                shared.workers.busy += 1;
                return Some(batch);
            }
            if workers.busy == 0 {
                return None;
            }
            shared = self.changed.wait(shared).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn advance_one(&self, mut cube: Cube<'t>, leftovers: &mut CubeQueue<'t>) {
        if !cube.is_done() {
            let quota = cube.quota();
            if let Err(error) = ask_alone(self.solvers, &mut cube, quota) {
                cube.task.fail(error);
            }
        }
        self.retire(cube, leftovers);
    }

    /// Returns how many cubes the call answered, or `None` if it failed.
    fn advance_pack(
        &self,
        mut members: Vec<EncodedCube<'t>>,
        demand: Demand,
        leftovers: &mut CubeQueue<'t>,
    ) -> Option<usize> {
        // The cubes go back in reverse, so that the first is on top again.
        let Ok(answer) = ask_together(self.solvers, &mut members, demand, self.budget) else {
            // Each is tried again alone, so that one cube never makes another fail or time out.
            leftovers
                .likely_sat
                .extend(members.into_iter().rev().map(|member| Waiting::Alone(member.cube)));
            return None;
        };
        // If all were demanded, UNSAT says that some cube has no solution, but not which.
        let are_all_refuted = matches!(answer, PackAnswer::Unsat) && demand == Demand::Any;
        let mut answered = members.len();
        for (place, mut member) in members.into_iter().enumerate().rev() {
            let is_passed_over = match &answer {
                PackAnswer::Sat(are_answered) => !are_answered[place],
                PackAnswer::Unsat => false,
            };
            member.cube.is_exhausted = are_all_refuted;
            if is_passed_over {
                answered -= 1;
                leftovers.likely_unsat.push(Waiting::Encoded(member));
            } else if member.cube.is_done() {
                self.retire(member.cube, leftovers);
            } else {
                leftovers.likely_sat.push(Waiting::Encoded(member));
            }
        }
        Some(answered)
    }

    /// Takes a cube that is [done](Cube::is_done).
    fn retire(&self, cube: Cube<'t>, leftovers: &mut CubeQueue<'t>) {
        let is_full = !cube.is_exhausted && !cube.task.has_stopped();
        if is_full && !cube.task.is_long() {
            // A whole puzzle is not split until it can have all workers.
            leftovers.full.push(cube);
        } else {
            self.replace_by_parts(cube, leftovers);
        }
    }

    /// A cube that is exhausted, or whose task has stopped, leaves no parts. If it was the task's last
    /// cube, the task's finding is delivered.
    fn replace_by_parts(&self, cube: Cube<'t>, leftovers: &mut CubeQueue<'t>) {
        let task = cube.task;
        let strategy = cube.strategy;
        let mut parts = Vec::new();
        if !cube.is_exhausted && !task.has_stopped() {
            match cube.split() {
                Ok(split) => parts = split,
                Err(stop) => task.fail(stop.into()),
            }
        }
        let was_last = task.replace_cube(parts.len());
        leftovers.likely_sat.extend(parts.into_iter().map(Waiting::New));
        if was_last {
            let finding = task.finding(|solutions| self.conclude(task, &strategy, solutions));
            (self.deliver)(task, finding);
        }
    }

    /// Ends a task whose cubes are all exhausted, with a proof if its strategy calls for one.
    fn conclude(
        &self,
        task: &Task,
        strategy: &Strategy,
        solutions: &[Solution],
    ) -> Result<Ending, SearchError> {
        if !strategy.backing.certifies {
            return Ok(Ending::Exhausted);
        }
        let budget = task.budget();
        let _permit = self.solvers.pool.enter(budget)?;
        let cnf = encode_whole(task.puzzle, task.search.options, budget)?;
        let call = Call::new(budget, strategy.hints(&cnf));
        let claim = Completeness {
            cnf,
            solutions: solutions.to_vec(),
            winner: task.winner.load(Relaxed),
            serial: task.serial,
            origin: task.origin.as_deref(),
        };
        certify(task.search, claim, call)?;
        Ok(Ending::Certified)
    }
}
