//! Several calls to the solver about one puzzle, under one time-out, for questions that are built
//! on the search.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use super::answer::go_on;
use super::ask::ask_alone;
use super::cube::Cube;
use super::formula::encode_whole;
use super::solvers::Solvers;
use super::strategy::{Stage, Strategy};
use super::task::Task;
use super::unsat::Subject;
use super::{Question, Search};
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Puzzle, Solution};
use crate::parallel::Budget;
use crate::sat::{Lit, Model};
use crate::solver::{Call, Context, Hints, Query, Reply, SearchError};

/// A search whose time-out has begun to run. All that is asked of it shares that time.
pub(crate) struct ActiveSearch<'a> {
    solvers: Solvers<'a>,
    budget: Budget<'a>,
    /// The solver that gave the latest answer, as an index into [`Search::solvers`].
    winner: Cell<usize>,
}

/// A solver's [`Context`] for a puzzle's formula. Each model is decoded and checked.
pub(crate) struct OpenFormula<'a> {
    cnf: &'a Cnf,
    context: Box<dyn Context + 'a>,
}

impl<'a> ActiveSearch<'a> {
    pub fn new(search: &'a Search, budget: Budget<'a>) -> Self {
        debug_assert!(!search.certifies, "these questions end in no proof");
        Self {
            solvers: Solvers::new(search),
            budget: budget.within(search.timeout),
            winner: Cell::new(0),
        }
    }

    pub fn options(&self) -> EncodeOptions {
        self.solvers.search.options
    }

    pub fn budget(&self) -> Budget<'_> {
        self.budget
    }

    pub fn winner(&self) -> usize {
        self.winner.get()
    }

    /// Up to `limit` solutions. If it returns fewer, there are no more.
    pub fn solutions(&self, puzzle: &Puzzle, limit: usize) -> Result<Vec<Solution>, SearchError> {
        // Givens that clash may end a call before it reads the clock, and there may be many such calls.
        self.budget.check()?;
        self.with_task(puzzle, limit as u64, |task| {
            let mut cube = Cube::whole(task);
            if !cube.is_exhausted {
                ask_alone(&self.solvers, &mut cube, limit)?;
            }
            Ok(cube.found)
        })
    }

    /// Without propagation, so that only the givens settle any variable.
    pub fn encode(&self, puzzle: &Puzzle) -> Result<Cnf, SearchError> {
        encode_whole(puzzle, self.options(), self.budget)
    }

    /// Lets `work` put questions about a formula.
    pub fn with_open<T>(
        &self,
        cnf: &Cnf,
        work: impl FnOnce(&mut OpenFormula) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        self.with_task(cnf.puzzle(), u64::MAX, |task| {
            let strategy = Strategy::choose(task, Stage::Whole);
            // Local search runs in a race, which would load the formula anew for each question.
            let hints = Hints { wants_local_search: false, ..strategy.hints(cnf) };
            let backend = self.solvers.backend(task, &strategy, hints, Subject::WholeFormula);
            let context = backend.open(cnf, Call::new(self.budget, hints))?;
            work(&mut OpenFormula { cnf, context })
        })
    }

    /// The task stops at `limit` solutions, and notes who answers.
    fn with_task<T>(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        work: impl for<'t> FnOnce(&'t Task<'t>) -> T,
    ) -> T {
        let question = Question::Count(limit);
        let task = Task::new(self.solvers.search, puzzle, question, Box::new(go_on), self.budget);
        let result = work(&task);
        self.winner.set(task.winner.load(Relaxed));
        result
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
