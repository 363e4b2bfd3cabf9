//! A formula into BatSat.

use std::rc::Rc;

use batsat::{SolverInterface, SolverOpts, lbool};

use super::at_most_one::AtMostOne;
use super::callbacks::Callbacks;
use super::proof::ProofLog;
use crate::sat::{Flow, Formula, Limited, Lists, Lit, Sink, TooLarge, each_pair};
use crate::solver::{Call, Hints, SearchError};

/// The unit of the Luby sequence of restarts, in conflicts. MiniSat's is 100.
const RARE_RESTARTS: i32 = 1000;

/// In a long enumeration BatSat keeps at least this many learnt clauses, since blocking clauses count
/// among them.
const LEARNT_CLAUSES_FOR_MANY: i32 = 5000;

/// The value of `ccmin_mode` that leaves learnt clauses as they are.
const NO_MINIMISATION: i32 = 0;

pub(super) struct Loaded<'a> {
    pub solver: batsat::Solver<Callbacks<'a>>,
    pub at_most_one: AtMostOne,
    /// The number of the formula's variables.
    pub vars: usize,
    /// Whether each variable has a proxy for blocking clauses. See [`super::enumeration`].
    pub has_proxies: bool,
}

pub(super) fn to_batsat(lit: &Lit) -> batsat::Lit {
    let var = batsat::Var::unsafe_from_idx(lit.var().index() as u32);
    batsat::Lit::new(var, lit.is_positive())
}

/// Any `seed` but 0 starts the search from a random order of variables.
pub(super) fn load<'a>(
    formula: &dyn Formula,
    call: Call<'a>,
    seed: u64,
    proof: Option<ProofLog>,
) -> Result<Loaded<'a>, SearchError> {
    let Call { budget, hints, .. } = call;
    let callbacks = Callbacks { budget, flags: Rc::default(), proof, conflicts_left: u64::MAX };
    let mut loader = Loader {
        solver: batsat::Solver::new(options(hints, seed), callbacks),
        phase: if is_tuned_for_exactly_one(hints) { lbool::TRUE } else { lbool::UNDEF },
        groups: Lists::default(),
        clause: Vec::new(),
    };
    let Ok(vars) = Limited(formula, budget).emit(&mut loader) else {
        // The loader takes every clause, so either time or the variables ran out.
        budget.check()?;
        return Err(TooLarge::Variables.into());
    };
    loader.declare(vars);
    let has_proxies = hints.wants_many_models;
    if has_proxies {
        loader.add_proxies(vars);
    }
    let at_most_one = AtMostOne::new(loader.groups, vars);
    Ok(Loaded { solver: loader.solver, at_most_one, vars, has_proxies })
}

/// Exactly-one constraints do best with rare restarts, and with every decision made true: a true
/// variable settles a whole group, and a false one next to nothing. Other formulas take half the
/// time with MiniSat's own restarts and saved phases. But a long enumeration has no choice, since
/// proxies can stand only for true decisions.
fn is_tuned_for_exactly_one(hints: Hints) -> bool {
    !hints.has_other_constraints || hints.wants_many_models
}

fn options(hints: Hints, seed: u64) -> SolverOpts {
    let mut options = SolverOpts::default();
    if is_tuned_for_exactly_one(hints) {
        options.restart_first = RARE_RESTARTS;
    }
    // A long enumeration needs room for its blocking clauses, and has few conflicts whose clauses
    // would be worth minimising.
    if hints.wants_many_models {
        options.min_learnts_lim = LEARNT_CLAUSES_FOR_MANY;
        options.ccmin_mode = NO_MINIMISATION;
    }
    if seed != 0 {
        options.rnd_init_act = true;
        options.random_seed += seed as f64;
    }
    options
}

/// Gives clauses to BatSat, and collects the at-most-one constraints that the hook will enforce.
struct Loader<'a> {
    solver: batsat::Solver<Callbacks<'a>>,
    /// The value that each decision gives its variable, or `UNDEF` for the variable's last value.
    phase: lbool,
    groups: Lists<batsat::Var>,
    /// A buffer for the clause at hand.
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
            let var = batsat::Var::unsafe_from_idx(index);
            let proxy = self.solver.new_var(lbool::UNDEF, false);
            self.clause.clear();
            self.clause.push(batsat::Lit::new(var, false));
            self.clause.push(batsat::Lit::new(proxy, true));
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }

    /// Fills the buffer, and declares the variables that are new.
    fn translate(&mut self, lits: &[Lit]) {
        if let Some(highest) = lits.iter().max() {
            self.declare(highest.var().index() + 1);
        }
        self.clause.clear();
        self.clause.extend(lits.iter().map(to_batsat));
    }

    /// Leaves "at most one of these" to the hook. They must [fit it](fits_hook).
    fn add_group(&mut self, lits: &[Lit]) {
        self.translate(lits);
        self.groups.push(self.clause.iter().map(|lit| lit.var()));
    }

    fn logs_proof(&self) -> bool {
        self.solver.cb().proof.is_some()
    }
}

/// The hook watches for variables that become true, so it cannot take a negative literal.
fn fits_hook(lits: &[Lit]) -> bool {
    lits.iter().all(|lit| lit.is_positive())
}

/// A proof has to speak of the formula as it is written, helper variables included. So while one is
/// logged, the hook takes only those constraints that are written pairwise.
impl Sink for Loader<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.translate(lits);
        self.solver.add_clause_reuse(&mut self.clause);
        Ok(())
    }

    fn native_at_most_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        if self.logs_proof() || !fits_hook(lits) {
            return None;
        }
        self.add_group(lits);
        Some(Ok(()))
    }

    fn native_exactly_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        if self.logs_proof() {
            return None;
        }
        if lits.len() > 1 {
            if !fits_hook(lits) {
                return None;
            }
            self.add_group(lits);
        }
        Some(self.clause(lits))
    }

    fn pairwise(&mut self, lits: &[Lit]) -> Flow {
        // Without a proof, `native_at_most_one` has already taken all that fits the hook.
        if self.logs_proof() && fits_hook(lits) {
            self.add_group(lits);
            return Ok(());
        }
        each_pair(self, lits)
    }
}
