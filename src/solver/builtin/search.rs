//! The questions that a loaded formula answers.

use std::ops::ControlFlow;

use batsat::{SolverInterface, lbool};

use super::enumeration::Enumeration;
use super::hook::Hook;
use super::load::{Loaded, to_batsat};
use crate::sat::{Lit, Model, Var};
use crate::solver::{Accept, Context, SearchError, SolverError, Verdict};

impl Context for Loaded<'_> {
    fn add_clause(&mut self, lits: &[Lit]) {
        self.solver.add_clause_reuse(&mut lits.iter().map(to_batsat).collect());
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Option<Model>, SearchError> {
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

    fn enumerate(mut self: Box<Self>, accept: &mut Accept) -> Result<Verdict, SearchError> {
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
    ) -> Result<Verdict, SearchError> {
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
    pub fn search(
        &mut self,
        on_model: &mut dyn FnMut(&Model) -> ControlFlow<()>,
    ) -> (Result<Verdict, SearchError>, u64) {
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
pub(super) fn closing_line(verdict: &Result<Verdict, SearchError>) -> &'static str {
    match verdict {
        Ok(Verdict::Sat) => "",
        Ok(Verdict::Unsat) => "s UNSATISFIABLE\n",
        Err(_) => "s UNKNOWN\n",
    }
}
