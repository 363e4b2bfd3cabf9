//! A bound on how many threads do some kind of work at once.

use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, PoisonError};

use super::{Budget, Stop, lock};

pub(crate) struct Pool {
    size: NonZeroUsize,
    places: Mutex<Occupancy>,
    freed: Condvar,
}

struct Occupancy {
    free: usize,
    /// Waking a thread is a system call, which is worth saving when nobody waits.
    waiting: usize,
}

/// A place in the pool, held until this is dropped.
pub(crate) struct Permit<'a>(&'a Pool);

impl Pool {
    pub fn new(size: NonZeroUsize) -> Self {
        let places = Mutex::new(Occupancy { free: size.get(), waiting: 0 });
        Self { size, places, freed: Condvar::new() }
    }

    pub fn size(&self) -> usize {
        self.size.get()
    }

    /// Brings `held` up or down to `wanted` places, but keeps none that another thread waits for.
    /// The caller has to ask again from time to time.
    pub fn borrow_up_to<'a>(&'a self, wanted: usize, held: &mut Vec<Permit<'a>>) {
        let mut places = lock(&self.places);
        let allowed = wanted.min((held.len() + places.free).saturating_sub(places.waiting));
        let more = allowed.saturating_sub(held.len());
        places.free -= more;
        drop(places);
        held.resize_with(allowed, || Permit(self));
    }

    /// Waits for a place, for as long as the budget lasts.
    pub fn enter(&self, budget: Budget) -> Result<Permit<'_>, Stop> {
        let mut places = lock(&self.places);
        loop {
            budget.check()?;
            if places.free > 0 {
                places.free -= 1;
                return Ok(Permit(self));
            }
            places.waiting += 1;
            let woken = self.freed.wait_timeout(places, budget.poll_interval());
            places = woken.unwrap_or_else(PoisonError::into_inner).0;
            places.waiting -= 1;
        }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let mut places = lock(&self.0.places);
        places.free += 1;
        if places.waiting > 0 {
            self.0.freed.notify_one();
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
        let (working, entries) = (AtomicUsize::new(0), AtomicUsize::new(0));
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
