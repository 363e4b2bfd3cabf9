//! The builtin solver, loaded once with a formula and then asked many questions about it.

use crate::parallel::Budget;
use crate::sat::{Formula, Lit, Model};
use crate::solver::builtin::BatSat;
use crate::solver::{Call, Context, Hints, Query, SearchError};

pub(super) fn load<'a>(
    formula: &'a dyn Formula,
    budget: Budget<'a>,
) -> Result<BatSat<'a>, SearchError> {
    let hints = Hints { has_other_constraints: true, ..Hints::default() };
    BatSat::new(formula, Call::new(budget, hints))
}

/// A model in which all the assumptions are true, if there is one.
pub(super) fn model_with(
    solver: &mut BatSat,
    assumptions: &[Lit],
) -> Result<Option<Model>, SearchError> {
    Ok(solver.solve(Query::assuming(assumptions))?.into_model())
}

/// The assumptions that make a clause false. A formula implies the clause if it has no model with them.
pub(super) fn negation(clause: &[Lit]) -> Vec<Lit> {
    clause.iter().map(|&lit| !lit).collect()
}
