//! A puzzle with its task, and what is found out about it off the clock, once for all its runs.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::puzzles::NamedPuzzle;
use crate::bench::store::Task;
use crate::grid::Solution;
use crate::parallel::lock;
use crate::search::{Rivals, Search, Uniqueness};
use crate::solver::Solver;

/// The limits under which all runs of a comparison are made.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub task: Task,
    pub timeout: Duration,
    pub certify: bool,
    /// UNSAT is scored without being confirmed.
    pub trust: bool,
    /// In bytes.
    pub memory: Option<u64>,
}

impl Settings {
    /// For checking one proof, confirming an UNSAT, or finding the solution to exclude. A forward
    /// check can take several times as long as the search.
    pub(super) fn time_off_the_clock(self) -> Duration {
        self.timeout.saturating_mul(10).max(Duration::from_secs(60))
    }
}

pub(crate) struct Problem {
    pub named: NamedPuzzle,
    pub settings: Settings,
    excluded: OnceLock<Result<Option<Solution>, String>>,
    is_satisfiable: OnceLock<bool>,
    /// Who has tried to find that out: `None` for the builtin solver alone, or its rival's name.
    attempts: Mutex<HashSet<Option<String>>>,
}

impl Problem {
    pub fn new(named: NamedPuzzle, settings: Settings) -> Self {
        let (excluded, is_satisfiable, attempts) = Default::default();
        Self { named, settings, excluded, is_satisfiable, attempts }
    }

    fn search(&self) -> Search {
        let timeout = Some(self.settings.time_off_the_clock());
        Search { timeout, ..Search::new(Solver::builtin()) }
    }

    /// The solution that the formula excludes, if the task has one. The builtin solver finds the
    /// same one on every machine.
    pub fn excluded(&self) -> Result<Option<&Solution>, String> {
        let find = || match self.settings.task {
            Task::Solve => Ok(None),
            Task::Unique => {
                let search = Search { has_shortcuts: false, ..self.search() };
                search.solve(&self.named.puzzle).map_err(|error| error.to_string())
            }
        };
        self.excluded.get_or_init(find).as_ref().map(Option::as_ref).map_err(String::clone)
    }

    /// A checked proof, or the builtin solver's own UNSAT, spares the search.
    pub fn note_refuted(&self) {
        let _ = self.is_satisfiable.set(false);
    }

    /// Whether its formulas have a model, or `None` if that is not found out in time.
    ///
    /// `claimant` says that they have none. It may be far faster than the builtin solver, so if it
    /// can back its word with a proof, the two race.
    pub fn is_satisfiable(&self, claimant: &Solver) -> Option<bool> {
        let rival = claimant.prover().map(|_| claimant.clone());
        let mut attempts = lock(&self.attempts);
        if self.is_satisfiable.get().is_none()
            && attempts.insert(rival.as_ref().map(Solver::to_string))
        {
            let rivals = Rivals::OnEveryPuzzle(rival.into_iter().collect());
            let (search, puzzle) = (Search { rivals, ..self.search() }, &self.named.puzzle);
            let has_model = match self.settings.task {
                Task::Solve => search.solve(puzzle).map(|solution| solution.is_some()),
                Task::Unique => {
                    search.uniqueness(puzzle).map(|found| matches!(found, Uniqueness::Multiple(..)))
                }
            };
            let _ = self.is_satisfiable.set(has_model.ok()?);
        }
        self.is_satisfiable.get().copied()
    }
}
