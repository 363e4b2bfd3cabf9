//! BatSat, in this process.
//!
//! Three things go through BatSat's theory hook, which lets a caller take part in its search:
//! at-most-one constraints without clauses, blocking a model without starting over, and
//! the turns of the walk.

mod at_most_one;
mod callbacks;
mod enumeration;
mod hook;
mod load;
mod proof;
mod search;
mod standalone;
mod turns;

use std::io::Write;

use super::{Accept, Backend, Call, Context, Proof, Prover, SearchError, SolverError, Verdict};
use crate::sat::Formula;
use load::load;
use proof::ProofLog;
use search::closing_line;
pub(crate) use standalone::{Effort, Oracle, Reply, answer, effort};
pub(super) use turns::WalkOptions;

pub(super) const NAME: &str = "builtin";

#[derive(Default)]
pub(crate) struct Builtin<'a> {
    /// Without these, it uses no local search.
    pub(super) walking: Option<WalkOptions<'a>>,
}

impl Prover for Builtin<'_> {
    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, SearchError> {
        let mut loaded = load(formula, call, None, Some(ProofLog::new()))?;
        let model = loaded.solve(&[])?;
        let log = loaded.solver.cb_mut().proof.take();
        let (None, Some(log)) = (model, log) else { return Ok(None) };
        let steps = log.finish().map_err(|error| SolverError::Io(NAME.into(), error))?;
        Ok(Some(Proof { solver: NAME.into(), steps: Box::new(steps) }))
    }
}

impl Backend for Builtin<'_> {
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        let Some(mut file) = call.transcript else {
            return self.open(formula, call)?.enumerate(accept);
        };
        let (mut text, context) = (String::new(), self.open(formula, call));
        let verdict = context.and_then(|context| {
            context.enumerate(&mut |model| {
                text += &model.to_string();
                accept(model)
            })
        });
        let written = write!(file, "{text}{}", closing_line(&verdict));
        written.map_err(|error| SolverError::Io(NAME.into(), error))?;
        verdict
    }

    fn open<'a>(
        &'a self,
        formula: &'a dyn Formula,
        call: Call<'a>,
    ) -> Result<Box<dyn Context + 'a>, SearchError> {
        Ok(Box::new(load(formula, call, self.walking, None)?))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::ops::ControlFlow;

    use super::*;
    use crate::sat::{Flow, Sink, Var};
    use crate::solver::{Counted, Hints};

    /// Seven pigeons in seven holes, which has 7! models.
    struct Permutations;

    impl Formula for Permutations {
        fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
            for (i, (outer, inner)) in (0..7).flat_map(|i| [(i, (7, 1)), (i, (1, 7))]) {
                let lits: Vec<_> =
                    (0..7).map(|j| Var::from_index(i * outer + j * inner).positive()).collect();
                sink.clause(&lits)?;
                sink.native_at_most_one(&lits).unwrap_or_else(|| sink.pairwise(&lits))?;
            }
            Ok(49)
        }
    }

    #[test]
    fn no_model_repeats_though_the_solver_forgets_blocking_clauses() {
        // Either way, there are more models than the solver keeps learnt clauses.
        for wants_many in [false, true] {
            let call = Call { hints: Hints { wants_many, ..Hints::default() }, ..Call::default() };
            let mut seen = HashSet::new();
            let verdict = Builtin::default().solve(&Permutations, call, &mut |model| {
                assert!(seen.insert(model.to_string()));
                Ok(ControlFlow::Continue(()))
            });
            assert_eq!((verdict.unwrap(), seen.len()), (Verdict::Unsat, 5040));
        }
    }

    /// The builtin solver has a context of its own. Counted, it gets the one that restarts.
    #[test]
    fn assumptions_last_for_one_call_and_clauses_for_all() {
        let stats = Default::default();
        let at = |pigeon: usize, hole: usize| Var::from_index(7 * pigeon + hole).positive();
        for backend in [
            &Builtin::default() as &dyn Backend,
            &Counted { inner: Box::new(Builtin::default()), stats: &stats },
        ] {
            let mut context = backend.open(&Permutations, Call::default()).unwrap();
            assert_eq!(context.solve(&[at(0, 3), at(5, 3)]).unwrap(), None);
            let model = context.solve(&[at(5, 3)]).unwrap().unwrap();
            assert!(model.true_vars.len() == 7 && model.true_vars.contains(&at(5, 3).var()));
            (0..4).for_each(|pigeon| context.add_clause(&[at(pigeon, pigeon)]));
            assert_eq!(context.solve(&[at(5, 3)]).unwrap(), None);
            let mut models = 0;
            let verdict = context.enumerate(&mut |_| {
                models += 1;
                Ok(ControlFlow::Continue(()))
            });
            assert_eq!((verdict.unwrap(), models), (Verdict::Unsat, 3 * 2));
        }
    }
}
