//! Several calls to the solver about one puzzle, under one time-out, for questions that are built
//! on the search.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Search;
use super::ask::enumerate_cube;
use super::cube::Cube;
use super::plan::Plan;
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Puzzle, Solution};
use crate::parallel::Budget;
use crate::sat::Lit;
use crate::solver::{Call, Context, SolverError, Undecided};

pub(crate) struct Inquiry<'a> {
    plan: Plan<'a>,
    budget: Budget<'a>,
    winner: Arc<AtomicUsize>,
}

/// A puzzle's formula in a solver's hands. Its models are checked like any other.
pub(crate) struct OpenFormula<'a> {
    cnf: &'a Cnf,
    context: Box<dyn Context + 'a>,
}

pub(crate) enum SolveResult {
    Solved(Solution),
    /// Some of the assumptions that leave no solution by themselves: the *core*.
    Refuted(Vec<Lit>),
}

impl Search {
    /// The time-out runs from now.
    pub(crate) fn inquiry<'a>(&'a self, budget: Budget<'a>) -> Inquiry<'a> {
        Inquiry {
            plan: Plan::new(self),
            budget: budget.within(self.timeout),
            winner: Arc::default(),
        }
    }
}

impl Inquiry<'_> {
    pub fn options(&self) -> EncodeOptions {
        self.plan.options
    }

    pub fn budget(&self) -> Budget<'_> {
        self.budget
    }

    /// Which of the search's solvers gave the latest answer.
    pub fn winner(&self) -> usize {
        self.winner.load(Relaxed)
    }

    /// Up to `limit` solutions. If it returns fewer, there are no more.
    pub fn solutions(&self, puzzle: &Puzzle, limit: usize) -> Result<Vec<Solution>, Undecided> {
        let mut cube = Cube::new(puzzle, 1);
        cube.winner = Arc::clone(&self.winner);
        if !cube.is_exhausted {
            enumerate_cube(&self.plan, &mut cube, limit, self.budget, &|_| {
                ControlFlow::Continue(())
            })?;
        }
        Ok(cube.found)
    }

    /// Without propagation, so that only the givens settle any variable.
    pub fn encode(&self, puzzle: &Puzzle) -> Result<Cnf, Undecided> {
        self.plan.encode_whole(puzzle, self.budget)
    }

    pub fn open<'b>(&'b self, cnf: &'b Cnf) -> Result<OpenFormula<'b>, Undecided> {
        let call = Call { winner: Some(&self.winner), ..Plan::call(cnf, self.budget) };
        Ok(OpenFormula { cnf, context: self.plan.backend.open(cnf, call)? })
    }
}

impl OpenFormula<'_> {
    pub fn add_clause(&mut self, lits: &[Lit]) {
        self.context.add_clause(lits);
    }

    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<SolveResult, Undecided> {
        let Some(mut model) = self.context.solve(assumptions)? else {
            return Ok(SolveResult::Refuted(self.context.core(assumptions)));
        };
        model.true_vars.sort_unstable();
        let holds =
            |lit: &Lit| model.true_vars.binary_search(&lit.var()).is_ok() == lit.is_positive();
        match self.cnf.solution(&model) {
            Ok(solution) if assumptions.iter().all(holds) => Ok(SolveResult::Solved(solution)),
            Ok(_) => {
                Err(SolverError::Failed("the solver's model breaks a unit clause".into()).into())
            }
            Err(error) => Err(SolverError::Failed(error.to_string()).into()),
        }
    }
}
