//! BatSat with a formula loaded, and what it can be asked.

use std::io::{self, Read};
use std::ops::ControlFlow;

use batsat::{SolverInterface, lbool};

use super::at_most_one::AtMostOne;
use super::callbacks::Callbacks;
use super::enumeration::Enumeration;
use super::hook::Hook;
use super::load::{Loaded, load, to_batsat};
use super::proof::ProofLog;
use super::turns::{Turns, WalkOptions};
use crate::sat::{Formula, Lit, Model, Var};
use crate::solver::{Accept, Call, Context, Query, Reply, SearchError, Verdict};

/// Without the walk, the same formula and questions always give the same models after the same
/// number of conflicts. `sudoku-bench` reports that number, and `sudoku-gen` aims for one.
pub(crate) struct BatSat<'a> {
    solver: batsat::Solver<Callbacks<'a>>,
    at_most_one: AtMostOne,
    /// The number of the formula's variables. Proxies come after them.
    vars: usize,
    has_proxies: bool,
    turns: Option<Turns<'a>>,
    /// BatSat counts the blocking of each of these as a conflict.
    blocked_models: u64,
}

impl<'a> BatSat<'a> {
    pub fn new(formula: &'a dyn Formula, call: Call<'a>) -> Result<Self, SearchError> {
        Self::load(formula, call, None, None)
    }

    /// A solver that logs a proof, for [`Self::into_proof`].
    pub fn proving(formula: &'a dyn Formula, call: Call<'a>) -> Result<Self, SearchError> {
        Self::load(formula, call, None, Some(ProofLog::new()))
    }

    /// A solver that takes turns with the walk in [`Self::enumerate`], if there are options for that.
    pub(super) fn walking(
        formula: &'a dyn Formula,
        call: Call<'a>,
        walk: Option<WalkOptions<'a>>,
    ) -> Result<Self, SearchError> {
        Self::load(formula, call, walk, None)
    }

    fn load(
        formula: &'a dyn Formula,
        call: Call<'a>,
        walk: Option<WalkOptions<'a>>,
        proof: Option<ProofLog>,
    ) -> Result<Self, SearchError> {
        let seed = walk.map_or(0, |walk| walk.seed);
        let Loaded { solver, at_most_one, vars, has_proxies } = load(formula, call, seed, proof)?;
        let turns = walk.map(|walk| Turns::new(formula, vars, walk, call));
        Ok(Self { solver, at_most_one, vars, has_proxies, turns, blocked_models: 0 })
    }

    /// Hands models to `accept`, each once, until it breaks or there are no more. After
    /// `max_conflicts` the result is [`SearchError::GaveUp`].
    ///
    /// This has to be the last question, since BatSat may go on to forget the blocking clauses.
    /// Afterwards only [`Self::conflicts`] and [`Self::into_proof`] may be used.
    pub fn enumerate(
        &mut self,
        max_conflicts: Option<u64>,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        let mut fault = None;
        let mut on_model = |model: &Model| match accept(model) {
            Ok(flow) => flow,
            Err(message) => {
                fault = Some(message);
                ControlFlow::Break(())
            }
        };
        self.limit_conflicts(max_conflicts);
        let verdict = self.search_and_walk(&mut on_model);
        match fault {
            Some(message) => Err(SearchError::fault(message)),
            None => verdict,
        }
    }

    /// The conflicts of all calls so far, without those that only blocked a model.
    pub fn conflicts(&self) -> u64 {
        self.solver.num_conflicts() - self.blocked_models
    }

    /// The DRAT proof of an UNSAT, in binary. It is an error unless the solver was made by
    /// [`Self::proving`].
    pub fn into_proof(mut self) -> io::Result<impl Read + use<>> {
        let log = self.solver.cb_mut().proof.take();
        log.ok_or_else(|| io::Error::other("no proof was logged"))?.finish()
    }

    /// The walk interrupts BatSat's search when it has a model to propose. BatSat confirms that
    /// model by assuming it, blocks it, and then goes on.
    fn search_and_walk(
        &mut self,
        on_model: &mut dyn FnMut(&Model) -> ControlFlow<()>,
    ) -> Result<Verdict, SearchError> {
        loop {
            if let Some(verdict) = self.search(on_model) {
                return Ok(verdict);
            }
            let Some(true_vars) = self.take_proposal() else { return Err(self.why_stopped()) };
            let assumptions: Vec<Lit> = true_vars.iter().map(|var| var.positive()).collect();
            if let Reply::Sat(model) = self.solve_assuming(&assumptions)?
                && on_model(&model).is_break()
            {
                return Ok(Verdict::Sat);
            }
            let blocking_clause: Vec<Lit> = assumptions.iter().map(|&lit| !lit).collect();
            self.add_clause(&blocking_clause);
        }
    }

    /// Runs BatSat, with each model taken and blocked inside the hook. `None` if it was interrupted.
    fn search(&mut self, on_model: &mut dyn FnMut(&Model) -> ControlFlow<()>) -> Option<Verdict> {
        let flags = self.solver.cb().flags.clone();
        let mut enumeration =
            Enumeration::new(self.vars, self.has_proxies, &flags, self.turns.as_mut(), on_model);
        let mut hook = Hook::new(&mut self.at_most_one, self.vars, Some(&mut enumeration));
        let status = self.solver.solve_limited_preserving_trail_th(&mut hook, &[]);
        self.blocked_models += enumeration.models() as u64;
        if flags.has_enough.get() {
            Some(Verdict::Sat)
        } else if status == lbool::FALSE {
            Some(Verdict::Unsat)
        } else {
            None
        }
    }

    /// The true variables of the walk's model, if it has found one.
    fn take_proposal(&mut self) -> Option<Vec<Var>> {
        self.solver.cb().flags.has_proposal.set(false);
        self.turns.as_mut()?.proposal.take()
    }

    fn solve_assuming(&mut self, assumptions: &[Lit]) -> Result<Reply, SearchError> {
        let translated: Vec<batsat::Lit> = assumptions.iter().map(to_batsat).collect();
        let mut hook = Hook::new(&mut self.at_most_one, self.vars, None);
        let status = self.solver.solve_limited_th(&mut hook, &translated);
        if status == lbool::TRUE {
            Ok(Reply::Sat(self.model()))
        } else if status == lbool::FALSE {
            Ok(Reply::Unsat { core: self.core(assumptions) })
        } else {
            Err(self.why_stopped())
        }
    }

    /// Its true variables are in ascending order.
    fn model(&self) -> Model {
        let mut true_vars = Vec::new();
        for (index, &value) in self.solver.get_model().iter().take(self.vars).enumerate() {
            if value == lbool::TRUE {
                true_vars.push(Var::from_index(index));
            }
        }
        Model::whole(true_vars, self.vars)
    }

    fn core(&self, assumptions: &[Lit]) -> Vec<Lit> {
        let is_in_core = |lit: &Lit| self.solver.unsat_core_contains_var(to_batsat(lit).var());
        assumptions.iter().copied().filter(is_in_core).collect()
    }

    fn limit_conflicts(&mut self, max_conflicts: Option<u64>) {
        self.solver.cb_mut().conflicts_left = max_conflicts.unwrap_or(u64::MAX);
    }

    fn why_stopped(&self) -> SearchError {
        let callbacks = self.solver.cb();
        if callbacks.conflicts_left == 0 {
            SearchError::GaveUp
        } else {
            callbacks.budget.why_spent().into()
        }
    }
}

impl Context for BatSat<'_> {
    fn add_clause(&mut self, lits: &[Lit]) {
        let mut clause = lits.iter().map(to_batsat).collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    fn solve(&mut self, query: Query) -> Result<Reply, SearchError> {
        self.limit_conflicts(query.max_conflicts);
        let reply = self.solve_assuming(query.assumptions)?;
        if let Reply::Sat(model) = &reply {
            query.check_model(model).map_err(SearchError::fault)?;
        }
        Ok(reply)
    }
}
