//! A puzzle with its task, and what is found out about it off the clock, once for all its runs.

use std::sync::OnceLock;

use super::measurement::Task;
use super::puzzles::NamedPuzzle;
use super::settings::Settings;
use crate::grid::Solution;
use crate::search::{Search, Uniqueness};
use crate::solver::Solver;

pub(crate) struct Problem {
    pub named: NamedPuzzle,
    pub task: Task,
    settings: Settings,
    excluded: OnceLock<Result<Option<Solution>, String>>,
    is_satisfiable: OnceLock<bool>,
}

impl Problem {
    pub fn new(named: NamedPuzzle, task: Task, settings: Settings) -> Self {
        Self { named, task, settings, excluded: OnceLock::new(), is_satisfiable: OnceLock::new() }
    }

    /// The solution that the formula excludes, if the task has one. The builtin solver finds the
    /// same one on every machine.
    pub fn excluded(&self) -> Result<Option<&Solution>, String> {
        let find = || match self.task {
            Task::Solve => Ok(None),
            Task::Unique => {
                let timeout = Some(self.settings.time_off_the_clock());
                let search = Search { timeout, walks: false, ..Search::new(Solver::builtin()) };
                search.solve(&self.named.puzzle).map_err(|error| error.to_string())
            }
        };
        self.excluded.get_or_init(find).as_ref().map(Option::as_ref).map_err(String::clone)
    }

    /// A checked proof spares the search for a model.
    pub fn note_proof(&self) {
        let _ = self.is_satisfiable.set(false);
    }

    /// Whether the builtin solver finds a model within the time-out.
    pub fn is_found_satisfiable(&self) -> bool {
        let search =
            Search { timeout: Some(self.settings.timeout), ..Search::new(Solver::builtin()) };
        *self.is_satisfiable.get_or_init(|| match self.task {
            Task::Solve => matches!(search.solve(&self.named.puzzle), Ok(Some(_))),
            Task::Unique => {
                matches!(search.uniqueness(&self.named.puzzle), Ok(Uniqueness::Multiple(..)))
            }
        })
    }
}
