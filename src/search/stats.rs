//! Totals over all calls to the solver.

use std::sync::Mutex;
use std::time::Duration;

use crate::parallel::lock;
use crate::sat::Size;

#[derive(Debug, Default)]
pub(crate) struct Stats(Mutex<Totals>);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub formulas: u64,
    pub vars: u64,
    pub clauses: u64,
    /// From the first clause to the last checked grid, summed over all jobs.
    pub solving: Duration,
}

impl Stats {
    pub(super) fn add(&self, size: Size, solving: Duration) {
        let mut totals = lock(&self.0);
        totals.formulas += 1;
        totals.vars += size.vars as u64;
        totals.clauses += size.clauses;
        totals.solving += solving;
    }

    pub fn totals(&self) -> Totals {
        *lock(&self.0)
    }
}
