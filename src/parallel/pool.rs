//! A bound on how many threads do some kind of work at once.

use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, PoisonError};

use super::{Budget, Stop, lock};

pub(crate) struct Pool {
    size: NonZeroUsize,
    occupancy: Mutex<Occupancy>,
    freed: Condvar,
}

struct Occupancy {
    /// How many permits can still be given out.
    free: usize,
    /// How many threads wait for one. If none does, the system call that wakes one is saved.
    waiting: usize,
}

/// The right to be one of the pool's working threads, until this is dropped.
pub(crate) struct Permit<'a> {
    pool: &'a Pool,
}

impl Pool {
    pub fn new(size: NonZeroUsize) -> Self {
        let occupancy = Mutex::new(Occupancy { free: size.get(), waiting: 0 });
        Self { size, occupancy, freed: Condvar::new() }
    }

    pub fn size(&self) -> usize {
        self.size.get()
    }

    /// Takes or gives back permits until `held` has `wanted`, or as many as can be had without
    /// keeping one from a thread that waits. It never blocks. The caller has to call it again from
    /// time to time, so that threads that have begun to wait since then get their turn.
    pub fn borrow_up_to<'a>(&'a self, wanted: usize, held: &mut Vec<Permit<'a>>) {
        let mut occupancy = lock(&self.occupancy);
        let available = (held.len() + occupancy.free).saturating_sub(occupancy.waiting);
        let allowed = wanted.min(available);
        let newly_taken = allowed.saturating_sub(held.len());
        occupancy.free -= newly_taken;
        // A permit takes the lock when it is dropped.
        drop(occupancy);
        held.resize_with(allowed, || Permit { pool: self });
    }

    /// Waits for a permit, for as long as the budget lasts.
    pub fn enter(&self, budget: Budget) -> Result<Permit<'_>, Stop> {
        let mut occupancy = lock(&self.occupancy);
        loop {
            budget.check()?;
            if occupancy.free > 0 {
                occupancy.free -= 1;
                return Ok(Permit { pool: self });
            }
            occupancy.waiting += 1;
            let woken = self.freed.wait_timeout(occupancy, budget.poll_interval());
            (occupancy, _) = woken.unwrap_or_else(PoisonError::into_inner);
            occupancy.waiting -= 1;
        }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let mut occupancy = lock(&self.pool.occupancy);
        occupancy.free += 1;
        if occupancy.waiting > 0 {
            self.pool.freed.notify_one();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;
    use crate::parallel::in_parallel;

    #[test]
    fn no_more_threads_work_at_once_than_it_has_places() {
        let pool = Pool::new(NonZeroUsize::new(2).unwrap());
        let working = AtomicUsize::new(0);
        let entries = AtomicUsize::new(0);
        in_parallel(NonZeroUsize::new(6).unwrap(), || {
            for _ in 0..200 {
                let _permit = pool.enter(Budget::default()).unwrap();
                assert!(working.fetch_add(1, SeqCst) < 2);
                std::thread::yield_now();
                working.fetch_sub(1, SeqCst);
                entries.fetch_add(1, SeqCst);
            }
        });
        assert_eq!(entries.into_inner(), 1200);
    }

    #[test]
    fn a_wait_ends_with_its_budget_and_says_why() {
        let pool = Pool::new(NonZeroUsize::MIN);
        let _taken = pool.enter(Budget::default()).unwrap();
        let outer = Budget::default().scope();
        let inner = outer.budget().within(Some(Duration::from_millis(1))).scope();
        assert_eq!(pool.enter(inner.budget()).err(), Some(Stop::TimedOut));
        outer.cancel();
        assert_eq!(pool.enter(inner.budget()).err(), Some(Stop::Cancelled));
    }
}
