//! A formula into BatSat.

use std::rc::Rc;

use batsat::{SolverInterface, SolverOpts, lbool};

use super::at_most_one::AtMostOne;
use super::callbacks::Callbacks;
use super::proof::ProofLog;
use super::turns::{Turns, WalkOptions};
use crate::sat::{Flow, Formula, Halt, Limited, Lit, Sink, TooLarge, each_pair};
use crate::solver::lists::Lists;
use crate::solver::{Call, Hints, SearchError};

/// The unit of the Luby sequence of restarts, in conflicts. MiniSat's is 100.
const RARE_RESTARTS: i32 = 1000;

/// How many learnt clauses are always kept, where blocking clauses are among them.
const LEARNT_CLAUSES_FOR_MANY: i32 = 5000;

const NO_MINIMISATION: i32 = 0;

pub(super) struct Loaded<'a> {
    pub solver: batsat::Solver<Callbacks<'a>>,
    pub at_most_one: AtMostOne,
    /// The number of variables, without proxies.
    pub vars: usize,
    pub has_proxies: bool,
    pub turns: Option<Turns<'a>>,
}

pub(super) fn to_batsat(lit: &Lit) -> batsat::Lit {
    batsat::Lit::new(batsat::Var::unsafe_from_idx(lit.var().index() as u32), lit.is_positive())
}

pub(super) fn load<'a>(
    formula: &'a dyn Formula,
    call: Call<'a>,
    walking: Option<WalkOptions<'a>>,
    proof: Option<ProofLog>,
) -> Result<Loaded<'a>, SearchError> {
    let (budget, Hints { wants_many, is_general, .. }) = (call.budget, call.hints);
    // Exactly-one constraints do best with rare restarts, and with every decision made true: that
    // settles a whole group, and false next to nothing. Other formulas take half the time with
    // MiniSat's own restarts and saved phases, but proxies can stand only for true decisions.
    let (mut options, mut phase) = (SolverOpts::default(), lbool::UNDEF);
    if !is_general || wants_many {
        (options.restart_first, phase) = (RARE_RESTARTS, lbool::TRUE);
    }
    // A long enumeration needs room for its blocking clauses, and has few conflicts whose clauses
    // would be worth minimising.
    if wants_many {
        (options.min_learnts_lim, options.ccmin_mode) = (LEARNT_CLAUSES_FOR_MANY, NO_MINIMISATION);
    }
    if let Some(WalkOptions { seed: seed @ 1.., .. }) = walking {
        (options.rnd_init_act, options.random_seed) = (true, options.random_seed + seed as f64);
    }
    let solver = batsat::Solver::new(
        options,
        Callbacks { budget, flags: Rc::default(), proof, conflicts_left: u64::MAX },
    );
    let mut loader = Loader { solver, phase, groups: Lists::default(), clause: Vec::new() };
    let emitted = Limited(formula, budget).emit(&mut loader);
    let vars = emitted.or_else(|Halt| {
        budget.check().map_err(SearchError::from).and(Err(TooLarge::Variables.into()))
    })?;
    loader.declare(vars);
    if wants_many {
        loader.add_proxies(vars);
    }
    Ok(Loaded {
        solver: loader.solver,
        at_most_one: AtMostOne::new(loader.groups, vars),
        vars,
        has_proxies: wants_many,
        turns: walking.map(|walking| Turns::new(formula, vars, walking, call)),
    })
}

struct Loader<'a> {
    solver: batsat::Solver<Callbacks<'a>>,
    /// What each decision is, or `UNDEF` for the variable's last value.
    phase: lbool,
    groups: Lists<batsat::Var>,
    clause: Vec<batsat::Lit>,
}

impl Loader<'_> {
    fn declare(&mut self, vars: usize) {
        while (self.solver.num_vars() as usize) < vars {
            self.solver.new_var(self.phase, true);
        }
    }

    /// For each variable v, adds a variable `vars + v` that v implies and that is never decided.
    fn add_proxies(&mut self, vars: usize) {
        for index in 0..vars as u32 {
            let proxy = batsat::Lit::new(self.solver.new_var(lbool::UNDEF, false), true);
            self.clause.clear();
            self.clause
                .extend([batsat::Lit::new(batsat::Var::unsafe_from_idx(index), false), proxy]);
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }

    /// The hook watches variables that become true, so it cannot take a negative literal.
    fn add_group(&mut self, lits: &[Lit]) -> bool {
        let is_positive = lits.iter().all(|lit| lit.is_positive());
        if is_positive {
            self.translate(lits);
            self.groups.push(self.clause.iter().map(|lit| lit.var()));
        }
        is_positive
    }

    fn translate(&mut self, lits: &[Lit]) {
        self.declare(lits.iter().max().map_or(0, |lit| lit.var().index() + 1));
        self.clause.clear();
        self.clause.extend(lits.iter().map(to_batsat));
    }
}

impl Sink for Loader<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.translate(lits);
        self.solver.add_clause_reuse(&mut self.clause);
        Ok(())
    }

    /// A proof has to speak of the formula as it is written, helper variables included. So then
    /// the hook takes only those constraints that are written pairwise.
    fn native_at_most_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        (self.solver.cb().proof.is_none() && self.add_group(lits)).then_some(Ok(()))
    }

    fn native_exactly_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        if self.solver.cb().proof.is_some() || lits.len() > 1 && !self.add_group(lits) {
            return None;
        }
        Some(self.clause(lits))
    }

    fn pairwise(&mut self, lits: &[Lit]) -> Flow {
        if self.solver.cb().proof.is_some() && self.add_group(lits) {
            Ok(())
        } else {
            each_pair(self, lits)
        }
    }
}
