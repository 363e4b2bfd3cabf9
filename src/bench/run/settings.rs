//! The limits under which all runs of a comparison are made.

use std::time::Duration;

use crate::bench::store::BenchTask;

/// A check may take this many times a run's time-out, since a forward check of a proof can take several
/// times as long as the search. It gets at least the minimum.
const CHECK_TIME_FACTOR: u32 = 10;
const MIN_CHECK_TIME: Duration = Duration::from_secs(60);

/// A short time-out is meant for the solvers, so an encoder gets at least this long.
const MIN_ENCODER_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub task: BenchTask,
    pub timeout: Duration,
    pub certify: bool,
    /// UNSAT is scored without being confirmed.
    pub trust: bool,
    /// In bytes.
    pub memory: Option<u64>,
    pub max_clauses: u64,
}

impl Settings {
    /// For checking one proof, confirming an UNSAT, or finding the solution to exclude.
    pub(super) fn check_time(self) -> Duration {
        self.timeout.saturating_mul(CHECK_TIME_FACTOR).max(MIN_CHECK_TIME)
    }

    /// For a user's encoder, on one puzzle.
    pub(super) fn encoder_time(self) -> Duration {
        self.timeout.max(MIN_ENCODER_TIME)
    }
}
