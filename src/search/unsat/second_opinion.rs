//! Searching again ourselves for a model that a program says does not exist.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;

use crate::encode::Cnf;
use crate::sat::Formula;
use crate::search::lookahead::has_further_solution;
use crate::solver::builtin::{Builtin, WalkOptions};
use crate::solver::{Backend, Call, Hints, SearchError, Verdict};

/// What a verdict of UNSAT on a formula would be about.
#[derive(Clone, Copy)]
pub(in crate::search) enum Subject<'a> {
    /// It would say that none of these has a model: one cube's formula, or each part of a pack.
    Cubes(&'a [&'a Cnf]),
    /// It would be about the formula as a whole, such as one with assumptions.
    WholeFormula,
}

/// Whether our own search finds a model. `call` is the one that the program was given.
pub(super) fn finds_model(
    subject: Subject,
    formula: &dyn Formula,
    call: Call,
) -> Result<bool, SearchError> {
    let Subject::Cubes(cubes) = subject else { return builtin_finds_model(formula, call) };
    // A pack only saves starts of a program. Our own search is faster on each part by itself.
    for &cnf in cubes {
        let has_model = match has_further_solution(cnf.puzzle(), cnf.excluded(), call.budget)? {
            Some(has_model) => has_model,
            None => builtin_finds_model(cnf, call)?,
        };
        if has_model {
            return Ok(true);
        }
    }
    Ok(false)
}

fn builtin_finds_model(formula: &dyn Formula, call: Call) -> Result<bool, SearchError> {
    // BatSat alone may never find the model of a large grid, and a false UNSAT would go unnoticed.
    let fewest_unsatisfied = &AtomicUsize::new(usize::MAX);
    let walk = WalkOptions { seed: 0, has_rival: false, fewest_unsatisfied };
    let builtin = Builtin { walk: call.hints.wants_local_search.then_some(walk) };

    let hints = Hints { wants_many_models: false, ..call.hints };
    let call = Call::new(call.budget, hints);
    let verdict = builtin.solve(formula, call, &mut |_| Ok(ControlFlow::Break(())))?;
    Ok(verdict == Verdict::Sat)
}
