//! What races tell whoever watches them.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::SolverError;
use crate::parallel::lock;

#[derive(Debug, Default)]
pub(crate) struct Activity {
    /// The races that are under way, the oldest first.
    races: Mutex<Vec<Arc<RaceStatus>>>,
    /// Called when a solver fails and its race goes on, with the number of such dropouts before it.
    on_dropout: Option<fn(&SolverError, u64)>,
    dropouts: AtomicU64,
}

#[derive(Debug)]
pub(crate) struct RaceStatus {
    /// The names of those at work. One that runs with several seeds is there once for each.
    pub solvers: Mutex<Vec<String>>,
    /// The best of all walks so far, or `usize::MAX` before the first has begun.
    pub(super) fewest_unsatisfied: AtomicUsize,
}

impl RaceStatus {
    pub fn fewest_unsatisfied(&self) -> Option<usize> {
        Some(self.fewest_unsatisfied.load(Relaxed)).filter(|&count| count != usize::MAX)
    }
}

impl Activity {
    pub fn new(on_dropout: fn(&SolverError, u64)) -> Self {
        Self { on_dropout: Some(on_dropout), ..Self::default() }
    }

    pub fn oldest_race(&self) -> Option<Arc<RaceStatus>> {
        lock(&self.races).first().cloned()
    }

    pub fn dropouts(&self) -> u64 {
        self.dropouts.load(Relaxed)
    }

    pub(super) fn begin_race(&self) -> Arc<RaceStatus> {
        let status =
            RaceStatus { solvers: Mutex::default(), fewest_unsatisfied: usize::MAX.into() };
        let status = Arc::new(status);
        lock(&self.races).push(Arc::clone(&status));
        status
    }

    pub(super) fn end_race(&self, status: &Arc<RaceStatus>) {
        lock(&self.races).retain(|other| !Arc::ptr_eq(other, status));
    }

    pub fn report_dropout(&self, error: &SolverError) {
        let before = self.dropouts.fetch_add(1, Relaxed);
        if let Some(on_dropout) = self.on_dropout {
            on_dropout(error, before);
        }
    }
}
