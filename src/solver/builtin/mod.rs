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
mod standalone;
mod turns;

use std::io::Write;
use std::ops::ControlFlow;

use batsat::{SolverInterface, lbool};

use super::{
    Abilities, Accept, Backend, Call, Context, Proof, Solver, SolverError, Undecided, Verdict,
};
use crate::sat::{Formula, Lit, Model, Var};
use enumeration::Enumeration;
use hook::Hook;
use load::{Loaded, load, to_batsat};
use proof::ProofLog;
pub(crate) use standalone::{Effort, answer, effort};

pub(super) struct Builtin;

impl Backend for Builtin {
    fn abilities(&self) -> Abilities {
        Abilities { is_incremental: true, shows_formulas: false, writes_proofs: true }
    }

    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, Undecided> {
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
        written.map_err(|error| SolverError::Io(Solver::BUILTIN.into(), error))?;
        verdict
    }

    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, Undecided> {
        let mut loaded = load(formula, Call { wants_many: false, ..call }, Some(ProofLog::new()))?;
        let model = loaded.solve(&[])?;
        let log = loaded.solver.cb_mut().proof.take().filter(|_| model.is_none());
        let steps = log.map(ProofLog::finish).transpose();
        let steps = steps.map_err(|error| SolverError::Io(Solver::BUILTIN.into(), error))?;
        Ok(steps.map(|steps| Proof { solver: Solver::BUILTIN.into(), steps: Box::new(steps) }))
    }

    fn open<'a>(
        &'a self,
        formula: &'a dyn Formula,
        call: Call<'a>,
    ) -> Result<Box<dyn Context + 'a>, Undecided> {
        Ok(Box::new(load(formula, call, None)?))
    }
}

impl Context for Loaded<'_> {
    fn add_clause(&mut self, lits: &[Lit]) {
        self.solver.add_clause_reuse(&mut lits.iter().map(to_batsat).collect());
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Option<Model>, Undecided> {
        let assumptions: Vec<_> = assumptions.iter().map(to_batsat).collect();
        let mut hook = Hook::new(&mut self.at_most_one, self.vars, None);
        let status = self.solver.solve_limited_th(&mut hook, &assumptions);
        if status == lbool::UNDEF {
            return Err(self.solver.cb().budget.why_spent().into());
        }
        let values = self.solver.get_model().iter().take(self.vars).enumerate();
        let true_vars = values.filter(|(_, value)| **value == lbool::TRUE);
        let true_vars = true_vars.map(|(index, _)| Var::from_index(index)).collect();
        Ok((status == lbool::TRUE).then(|| Model::whole(true_vars, self.vars)))
    }

    fn core(&self, assumptions: &[Lit]) -> Vec<Lit> {
        let is_in_core = |lit: &Lit| self.solver.unsat_core_contains_var(to_batsat(lit).var());
        assumptions.iter().copied().filter(is_in_core).collect()
    }

    fn enumerate(mut self: Box<Self>, accept: &mut Accept) -> Result<Verdict, Undecided> {
        let mut fault = None;
        let verdict = self.search_and_walk(&mut |model| {
            accept(model).unwrap_or_else(|error| {
                fault = Some(SolverError::Failed(error));
                ControlFlow::Break(())
            })
        });
        fault.map_or(verdict, |fault| Err(fault.into()))
    }
}

impl Loaded<'_> {
    /// BatSat confirms each proposal of the walk by assuming it, and then goes on with its search.
    fn search_and_walk(
        &mut self,
        on_model: &mut dyn FnMut(&Model) -> ControlFlow<()>,
    ) -> Result<Verdict, Undecided> {
        loop {
            let (verdict, _) = self.search(on_model);
            self.solver.cb().flags.has_proposal.set(false);
            let proposal = self.turns.as_mut().and_then(|turns| turns.proposal.take());
            let (Err(_), Some(proposal)) = (&verdict, proposal) else { return verdict };
            let lits = |positive| proposal.iter().map(|var| var.lit(positive)).collect::<Vec<_>>();
            if self.solve(&lits(true))?.is_some_and(|model| on_model(&model).is_break()) {
                return Ok(Verdict::Sat);
            }
            self.add_clause(&lits(false));
        }
    }

    /// Returns the verdict and the number of conflicts, not counting those that blocked a model.
    fn search(
        &mut self,
        on_model: &mut dyn FnMut(&Model) -> ControlFlow<()>,
    ) -> (Result<Verdict, Undecided>, u64) {
        let flags = self.solver.cb().flags.clone();
        let mut enumeration =
            Enumeration::new(self.vars, self.has_proxies, &flags, self.turns.as_mut(), on_model);
        let mut hook = Hook::new(&mut self.at_most_one, self.vars, Some(&mut enumeration));
        let status = self.solver.solve_limited_preserving_trail_th(&mut hook, &[]);
        let conflicts = self.solver.num_conflicts() - enumeration.models() as u64;
        let verdict = match status {
            _ if flags.has_enough.get() => Ok(Verdict::Sat),
            status if status == lbool::FALSE => Ok(Verdict::Unsat),
            _ => Err(self.solver.cb().budget.why_spent().into()),
        };
        (verdict, conflicts)
    }
}

/// What follows the models in a solver's output.
fn closing_line(verdict: &Result<Verdict, Undecided>) -> &'static str {
    match verdict {
        Ok(Verdict::Sat) => "",
        Ok(Verdict::Unsat) => "s UNSATISFIABLE\n",
        Err(_) => "s UNKNOWN\n",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::sat::{Flow, Sink};
    use crate::solver::Counted;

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
            let call = Call { wants_many, ..Call::default() };
            let mut seen = HashSet::new();
            let verdict = Builtin.solve(&Permutations, call, &mut |model| {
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
        for backend in
            [&Builtin as &dyn Backend, &Counted { inner: Box::new(Builtin), stats: &stats }]
        {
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
