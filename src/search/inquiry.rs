//! Several calls to the solver about one puzzle, under one time-out, for questions that are built
//! on the search.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use super::cube::Cube;
use super::plan::Plan;
use super::task::Task;
use super::unsat::Subject;
use super::{Question, Search, ask};
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Puzzle, Solution};
use crate::parallel::Budget;
use crate::sat::{Lit, Model};
use crate::solver::{Call, Context, Hints, Query, Reply, SearchError};

pub(crate) struct Inquiry<'a> {
    plan: Plan<'a>,
    /// The time-out runs from the start.
    budget: Budget<'a>,
    /// Which of the search's solvers gave the latest answer.
    winner: Cell<usize>,
}

/// A puzzle's formula in a solver's hands. Its models are checked like any other.
pub(crate) struct OpenFormula<'a> {
    cnf: &'a Cnf,
    context: Box<dyn Context + 'a>,
}

impl<'a> Inquiry<'a> {
    pub fn new(search: &'a Search, budget: Budget<'a>) -> Self {
        Self {
            plan: Plan::new(search),
            budget: budget.within(search.timeout),
            winner: Cell::new(0),
        }
    }

    pub fn options(&self) -> EncodeOptions {
        self.plan.search.options
    }

    pub fn budget(&self) -> Budget<'_> {
        self.budget
    }

    pub fn winner(&self) -> usize {
        self.winner.get()
    }

    fn with_task<T>(&self, puzzle: &Puzzle, work: impl for<'t> FnOnce(&'t Task<'t>) -> T) -> T {
        let visit = Box::new(|_: &_, _| ControlFlow::Continue(()));
        let task =
            Task::new(self.plan.search, puzzle, Question::Count(u64::MAX), visit, self.budget);
        let result = work(&task);
        self.winner.set(task.winner.load(Relaxed));
        result
    }

    /// Up to `limit` solutions. If it returns fewer, there are no more.
    pub fn solutions(&self, puzzle: &Puzzle, limit: usize) -> Result<Vec<Solution>, SearchError> {
        // Givens that clash reach no solver, so a series of such calls would never read the clock.
        self.budget.check()?;
        self.with_task(puzzle, |task| {
            let mut cube = Cube::whole(task);
            if !cube.is_exhausted {
                ask::alone(&self.plan, &mut cube, limit)?;
            }
            Ok(cube.found)
        })
    }

    /// Without propagation, so that only the givens settle any variable.
    pub fn encode(&self, puzzle: &Puzzle) -> Result<Cnf, SearchError> {
        self.plan.encode_whole(puzzle, self.budget)
    }

    /// Lets `work` put questions about a formula.
    pub fn with_open<T>(
        &self,
        cnf: &Cnf,
        work: impl FnOnce(&mut OpenFormula) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        self.with_task(cnf.puzzle(), |task| {
            let hints = Hints { wants_local_search: false, ..self.plan.hints(cnf) };
            let backend = self.plan.backend(task, cnf, hints, Subject::WholeFormula);
            let context =
                backend.open(cnf, Call { budget: self.budget, hints, transcript: None })?;
            work(&mut OpenFormula { cnf, context })
        })
    }
}

impl OpenFormula<'_> {
    pub fn add_clause(&mut self, lits: &[Lit]) {
        self.context.add_clause(lits);
    }

    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<Reply<Solution>, SearchError> {
        let decode = |model: &Model| self.cnf.solution(model).map_err(|error| error.to_string());
        let check = |model: &Model| decode(model).map(drop);
        let query = Query { check: Some(&check), ..Query::assuming(assumptions) };
        match self.context.solve(query)? {
            Reply::Sat(model) => decode(&model).map(Reply::Sat).map_err(SearchError::fault),
            Reply::Unsat { core } => Ok(Reply::Unsat { core }),
        }
    }
}
