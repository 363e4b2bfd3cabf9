//! A puzzle with its task, and what is found out about it off the clock, once for all its runs.

use std::sync::OnceLock;
use std::time::Duration;

use super::puzzles::NamedPuzzle;
use crate::bench::store::BenchTask;
use crate::grid::Solution;
use crate::search::{Recheck, Search};
use crate::solver::Solver;

/// Work off the clock may take this many times a run's time-out, since a forward check of a proof can
/// take several times as long as the search. It gets at least the minimum.
const OFF_THE_CLOCK_FACTOR: u32 = 10;
const MIN_TIME_OFF_THE_CLOCK: Duration = Duration::from_secs(60);

/// The limits under which all runs of a comparison are made.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub task: BenchTask,
    pub timeout: Duration,
    pub certify: bool,
    /// UNSAT is scored without being confirmed.
    pub trust: bool,
    /// In bytes.
    pub memory: Option<u64>,
}

impl Settings {
    /// For checking one proof, confirming an UNSAT, or finding the solution to exclude.
    fn time_off_the_clock(self) -> Duration {
        self.timeout.saturating_mul(OFF_THE_CLOCK_FACTOR).max(MIN_TIME_OFF_THE_CLOCK)
    }
}

pub(crate) struct Problem {
    pub named: NamedPuzzle,
    pub settings: Settings,
    pub recheck: Recheck,
    excluded: OnceLock<Result<Option<Solution>, String>>,
}

impl Problem {
    pub fn new(named: NamedPuzzle, settings: Settings) -> Self {
        let recheck = Recheck::new(settings.time_off_the_clock());
        Self { named, settings, recheck, excluded: OnceLock::new() }
    }

    /// The solution that the formula excludes, if the task has one. The builtin solver finds the
    /// same one on every machine.
    pub fn excluded(&self) -> Result<Option<&Solution>, String> {
        match self.excluded.get_or_init(|| self.find_solution_to_exclude()) {
            Ok(solution) => Ok(solution.as_ref()),
            Err(message) => Err(message.clone()),
        }
    }

    fn find_solution_to_exclude(&self) -> Result<Option<Solution>, String> {
        if self.settings.task == BenchTask::Solve {
            return Ok(None);
        }
        let search = Search {
            timeout: Some(self.settings.time_off_the_clock()),
            is_reproducible: true,
            ..Search::new(Solver::builtin())
        };
        search.solve(&self.named.puzzle).map_err(|error| error.to_string())
    }
}
