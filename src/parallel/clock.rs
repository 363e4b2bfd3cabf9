//! A clock that stands still while the process is suspended by Ctrl-Z.

use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

/// The total time spent suspended. It stays locked throughout a suspension, so that no thread wakes
/// up to a total that is out of date.
static SUSPENDED: RwLock<Duration> = RwLock::new(Duration::ZERO);

/// An [`Instant`], less all the time spent suspended before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(Instant);

impl Moment {
    pub fn now() -> Self {
        let suspended = SUSPENDED.read().unwrap_or_else(PoisonError::into_inner);
        Self(Instant::now() - *suspended)
    }

    pub fn elapsed(self) -> Duration {
        Self::now().0.saturating_duration_since(self.0)
    }

    /// The time until this moment, or zero if it has passed.
    pub fn remaining(self) -> Duration {
        self.0.saturating_duration_since(Self::now().0)
    }

    pub fn checked_add(self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }

    pub fn has_passed(self) -> bool {
        // This clock is never ahead of the real one, so the first test mostly spares us the lock.
        Instant::now() >= self.0 && Self::now() >= self
    }
}

/// Stops the clock while `suspend` runs. `suspend` must not read the clock, which is locked.
pub(crate) fn stop_during(suspend: impl FnOnce()) {
    let mut suspended = SUSPENDED.write().unwrap_or_else(PoisonError::into_inner);
    let start = Instant::now();
    suspend();
    *suspended += start.elapsed();
}
