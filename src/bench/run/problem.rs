//! A puzzle with its task, and what is found out about it off the clock, once for all its runs.

use std::sync::OnceLock;

use super::settings::Settings;
use crate::bench::store::BenchTask;
use crate::grid::{Puzzle, Solution};
use crate::search::{Recheck, Search};
use crate::solver::Solver;

pub(super) struct Problem {
    pub puzzle: Puzzle,
    /// Knows whether the puzzle has a solution besides the excluded one.
    pub recheck: Recheck,
    settings: Settings,
    excluded: OnceLock<Result<Option<Solution>, String>>,
}

impl Problem {
    pub fn new(puzzle: Puzzle, settings: Settings) -> Self {
        let recheck = Recheck::new(settings.check_time());
        Self { puzzle, recheck, settings, excluded: OnceLock::new() }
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
            timeout: Some(self.settings.check_time()),
            is_reproducible: true,
            ..Search::new(Solver::builtin())
        };
        search.solve(&self.puzzle).map_err(|error| error.to_string())
    }
}
