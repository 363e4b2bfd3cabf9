//! The solvers that all tasks of a search share, and the backend that they make up for one call.

use std::sync::atomic::Ordering::Relaxed;

use super::Search;
use super::strategy::{Lineup, Strategy};
use super::task::Task;
use super::unsat::{Confirmed, Program, Subject};
use crate::parallel::Pool;
use crate::solver::builtin::Builtin;
use crate::solver::{Backend, Counted, Entrant, Hints, Race, Solver};

pub(super) struct Solvers<'a> {
    pub search: &'a Search,
    /// One for each of [`Search::solvers`]. It is `None` for the builtin solver.
    programs: Vec<Option<Program>>,
    /// Has a permit for each solver that may run at one time.
    pub pool: Pool,
    /// Has a permit for each further thread that may share the cubes of a long enumeration.
    pub spare_threads: Pool,
}

impl<'a> Solvers<'a> {
    pub fn new(search: &'a Search) -> Self {
        let solvers = search.solvers();
        Self {
            search,
            programs: solvers.iter().map(|solver| solver.external().map(Program::new)).collect(),
            pool: Pool::new(search.jobs),
            spare_threads: Pool::new(search.jobs),
        }
    }

    /// Names the builtin solver as the one that gave the task's latest answer. A strategy relies on
    /// the builtin solver alone only where it is the last of the search's solvers.
    pub fn credit_builtin(&self, task: &Task) {
        task.winner.store(self.programs.len() - 1, Relaxed);
    }

    /// From the outside in: [`Counted`] under `--stats`, a [`Race`] among the lineup, and
    /// [`Confirmed`] around each program whose UNSAT has to be confirmed. A race of one program just
    /// calls that program.
    pub fn backend<'b>(
        &'b self,
        task: &'b Task,
        strategy: &Strategy,
        hints: Hints,
        subject: Subject<'b>,
    ) -> Box<dyn Backend + 'b> {
        let race = |programs: &'b [Option<Program>]| Race {
            entrants: programs
                .iter()
                .map(|program| self.entrant(program, strategy, subject))
                .collect(),
            pool: &self.pool,
            activity: &self.search.activity,
            winner: &task.winner,
        };
        let backend: Box<dyn Backend> = match strategy.lineup(hints) {
            Lineup::Builtin => {
                self.credit_builtin(task);
                Box::new(Builtin::default())
            }
            Lineup::First => Box::new(race(&self.programs[..1])),
            Lineup::All => Box::new(race(&self.programs)),
        };
        match &self.search.stats {
            Some(stats) => Box::new(Counted { inner: backend, stats }),
            None => backend,
        }
    }

    fn entrant<'b>(
        &'b self,
        program: &'b Option<Program>,
        strategy: &Strategy,
        subject: Subject<'b>,
    ) -> Entrant<'b> {
        let Some(program) = program else {
            return Entrant { name: Solver::BUILTIN, program: None };
        };
        let backend: Box<dyn Backend> = if strategy.backing.confirms {
            Box::new(Confirmed { program, subject, pool: &self.pool })
        } else {
            Box::new(program.solver.clone())
        };
        Entrant { name: program.solver.name(), program: Some(backend) }
    }
}
