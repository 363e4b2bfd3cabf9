//! A backend that counts the work of another.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Accept, Backend, Call, Proof, Prover, SearchError, Verdict};
use crate::parallel::lock;
use crate::sat::{Formula, Limited, Size};

/// Totals over all calls to the solver.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    pub formulas: u64,
    pub vars: u64,
    pub clauses: u64,
    /// From the first clause to the last checked grid, summed over all jobs.
    pub solving: Duration,
}

pub(crate) struct Counted<'a, S: ?Sized> {
    pub inner: Box<S>,
    pub stats: &'a Mutex<Stats>,
}

impl<S: Backend + ?Sized> Backend for Counted<'_, S> {
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        self.count(formula, call, || self.inner.solve(formula, call, accept))
    }
}

impl<S: Prover + ?Sized> Prover for Counted<'_, S> {
    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, SearchError> {
        self.count(formula, call, || self.inner.refute(formula, call))
    }
}

impl<S: ?Sized> Counted<'_, S> {
    fn count<T>(&self, formula: &dyn Formula, call: Call, solve: impl FnOnce() -> T) -> T {
        let size = Size::of(&Limited(formula, call.budget), u64::MAX);
        let start = Instant::now();
        let verdict = solve();
        let mut stats = lock(self.stats);
        stats.solving += start.elapsed();
        if let Ok(size) = size {
            stats.formulas += 1;
            stats.vars += size.vars as u64;
            stats.clauses += size.clauses;
        }
        verdict
    }
}
