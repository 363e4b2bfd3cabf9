//! BatSat, in this process.
//!
//! [`BatSat`] is that solver with a formula loaded, and every use of it goes through that type.
//! [`Builtin`] offers it as a backend, which loads each formula that it is given.
//!
//! Three things go through BatSat's theory hook, which lets a caller take part in its search:
//! at-most-one constraints without clauses, blocking a model without starting over, and the turns
//! of the walk.

mod at_most_one;
mod callbacks;
mod enumeration;
mod hook;
mod load;
mod proof;
mod solver;
mod turns;

use std::io::Write;

use super::{
    Accept, Backend, Call, Context, Proof, Prover, Query, SearchError, SolverError, Verdict,
};
use crate::sat::Formula;
pub(crate) use solver::BatSat;
pub(crate) use turns::WalkOptions;

pub(super) const NAME: &str = "builtin";

#[derive(Default)]
pub(crate) struct Builtin<'a> {
    /// Without these, it uses no local search.
    pub walk: Option<WalkOptions<'a>>,
}

impl Backend for Builtin<'_> {
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        let enumerate = |accept: &mut Accept| {
            BatSat::walking(formula, call, self.walk)?.enumerate(None, accept)
        };
        let Some(mut transcript) = call.transcript else { return enumerate(accept) };

        let mut models = String::new();
        let verdict = enumerate(&mut |model| {
            models += &model.to_string();
            accept(model)
        });
        let written = write!(transcript, "{models}{}", closing_line(&verdict));
        written.map_err(|error| SolverError::Io(NAME.into(), error))?;
        verdict
    }

    fn open<'a>(
        &'a self,
        formula: &'a dyn Formula,
        call: Call<'a>,
    ) -> Result<Box<dyn Context + 'a>, SearchError> {
        Ok(Box::new(BatSat::new(formula, call)?))
    }
}

impl Prover for Builtin<'_> {
    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, SearchError> {
        let mut solver = BatSat::proving(formula, call)?;
        if solver.solve(Query::default())?.is_sat() {
            return Ok(None);
        }
        let steps = solver.into_proof().map_err(|error| SolverError::Io(NAME.into(), error))?;
        Ok(Some(Proof { solver: NAME.into(), steps: Box::new(steps) }))
    }
}

/// What follows the models in a solver's output. A model brings its own `s SATISFIABLE`.
pub(crate) fn closing_line(verdict: &Result<Verdict, SearchError>) -> &'static str {
    match verdict {
        Ok(Verdict::Sat) => "",
        Ok(Verdict::Unsat) => "s UNSATISFIABLE\n",
        Err(_) => "s UNKNOWN\n",
    }
}

#[cfg(test)]
mod tests;
