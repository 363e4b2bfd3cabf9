//! BatSat, in this process.
//!
//! Two things go through BatSat's theory hook, which lets a caller take part in its search:
//! at-most-one constraints, which so need no clauses, and blocking a model without starting over.

mod at_most_one;
mod hook;
mod load;

use std::io::Write;
use std::ops::ControlFlow;

use batsat::{SolverInterface, lbool};

use super::{Accept, Call, Solver, SolverError, Verdict};
use crate::parallel::Budget;
use crate::sat::{Formula, Model};
use hook::{Hook, Signals};
use load::{Loaded, load};

pub(super) fn solve(
    formula: &dyn Formula,
    Call { budget, wants_many, transcript, .. }: Call,
    accept: &mut Accept,
) -> Result<Verdict, SolverError> {
    let (mut fault, mut text) = (None, String::new());
    let (verdict, _) = search(formula, budget, wants_many, &mut |model| match accept(model) {
        // A transcript answers one formula, so it ends at the first model.
        Ok(_) if transcript.is_some() => {
            text = model.to_string();
            ControlFlow::Break(())
        }
        Ok(flow) => flow,
        Err(error) => {
            fault = Some(SolverError::Failed(error));
            ControlFlow::Break(())
        }
    });
    if let Some(mut file) = transcript {
        let written = write!(file, "{text}{}", verdict_without_model(verdict));
        written.map_err(|error| SolverError::Io(Solver::BUILTIN.into(), error))?;
    }
    fault.map_or(Ok(verdict), Err)
}

/// What a solver that is a program would print for the formula.
pub(crate) fn answer(formula: &dyn Formula) -> String {
    let mut text = String::new();
    let (verdict, conflicts) = search(formula, Budget::default(), false, &mut |model| {
        text = model.to_string();
        ControlFlow::Break(())
    });
    format!("{text}{}c conflicts: {conflicts}\n", verdict_without_model(verdict))
}

/// The conflicts that it takes to find every model and prove that there is no other.
pub(crate) fn conflicts_to_exhaust(formula: &dyn Formula) -> u64 {
    search(formula, Budget::default(), false, &mut |_| ControlFlow::Continue(())).1
}

fn verdict_without_model(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Sat => "",
        Verdict::Unsat => "s UNSATISFIABLE\n",
        Verdict::GaveUp | Verdict::OutOfTime => "s UNKNOWN\n",
    }
}

/// Returns the verdict and the number of conflicts, not counting those that blocked a model.
fn search(
    formula: &dyn Formula,
    budget: Budget,
    wants_many: bool,
    on_model: &mut dyn FnMut(&Model) -> ControlFlow<()>,
) -> (Verdict, u64) {
    let signals = Signals::default();
    let Ok(Loaded { mut solver, at_most_one, vars }) = load(formula, budget, wants_many, &signals)
    else {
        return (Verdict::OutOfTime, 0);
    };
    let mut hook = Hook::new(at_most_one, vars, wants_many, &signals, on_model);
    let verdict = match solver.solve_limited_preserving_trail_th(&mut hook, &[]) {
        _ if signals.satisfied.get() => Verdict::Sat,
        status if status == lbool::FALSE => Verdict::Unsat,
        _ => Verdict::OutOfTime,
    };
    (verdict, solver.num_conflicts() - hook.models() as u64)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::sat::{Flow, Sink, Var};

    /// Seven pigeons in seven holes, which has 7! models.
    struct Permutations;

    impl Formula for Permutations {
        fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
            for (i, (outer, inner)) in (0..7).flat_map(|i| [(i, (7, 1)), (i, (1, 7))]) {
                let lits: Vec<_> =
                    (0..7).map(|j| Var::from_index(i * outer + j * inner).positive()).collect();
                sink.clause(&lits)?;
                sink.native_at_most_one(&lits).unwrap()?;
            }
            Ok(49)
        }
    }

    #[test]
    fn no_model_repeats_though_the_solver_forgets_blocking_clauses() {
        // Either way, there are more models than the solver keeps learnt clauses.
        for wants_many in [false, true] {
            let call =
                Call { budget: Budget::default(), is_light: true, wants_many, transcript: None };
            let mut seen = HashSet::new();
            let verdict = solve(&Permutations, call, &mut |model| {
                assert!(seen.insert(model.to_string()));
                Ok(ControlFlow::Continue(()))
            });
            assert_eq!((verdict.unwrap(), seen.len()), (Verdict::Unsat, 5040));
        }
    }
}
