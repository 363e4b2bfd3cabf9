//! A backend that counts the work of another.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Abilities, Accept, Backend, Call, Proof, Undecided, Verdict};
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

pub(crate) struct Counted<'a> {
    pub inner: Box<dyn Backend + 'a>,
    pub stats: &'a Mutex<Stats>,
}

impl Backend for Counted<'_> {
    fn abilities(&self) -> Abilities {
        self.inner.abilities()
    }

    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, Undecided> {
        self.count(formula, call, || self.inner.solve(formula, call, accept))
    }

    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, Undecided> {
        self.count(formula, call, || self.inner.refute(formula, call))
    }
}

impl Counted<'_> {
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
