//! Threads and time limits. Nothing here knows SAT or Sudoku.

mod budget;
pub(crate) mod clock;
pub(crate) mod ordered;
mod pool;

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

pub(crate) use budget::{Budget, Scope, StepCounter, Stop};
pub(crate) use pool::{Permit, Pool};

/// Locks a mutex, even one whose last holder panicked: that panic is reported by itself.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on `workers` threads, of which this is one. If the system refuses to start a thread,
/// those that have started do the work.
pub(crate) fn in_parallel(workers: NonZeroUsize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..workers.get() {
            let started = thread::Builder::new().spawn_scoped(scope, &work);
            if started.is_err() {
                break;
            }
        }
        work();
    });
}
