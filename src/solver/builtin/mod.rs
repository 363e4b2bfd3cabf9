//! BatSat, in this process.
//!
//! Two things go through BatSat's theory hook, which lets a caller take part in its search:
//! at-most-one constraints, which so need no clauses, and blocking a model without starting over.

mod at_most_one;
mod hook;

use std::io::Write;
use std::ops::ControlFlow;

use batsat::{SolverInterface, SolverOpts, lbool};

use super::{Accept, Budget, Call, Solver, SolverError, Verdict};
use crate::sat::{Flow, Formula, Halt, Lit, Model, Sink};
use at_most_one::Groups;
use hook::{Hook, Signals};

struct Callbacks<'a> {
    budget: Budget<'a>,
    signals: &'a Signals,
}

impl batsat::Callbacks for Callbacks<'_> {
    fn stop(&self) -> bool {
        self.signals.satisfied.get() || self.budget.is_spent()
    }

    fn on_delete_clause(&mut self, _: &[batsat::Lit]) {
        self.signals.forgot.set(true);
    }
}

struct Loader<'a> {
    solver: batsat::Solver<Callbacks<'a>>,
    groups: Groups,
    clause: Vec<batsat::Lit>,
    loaded: usize,
}

impl Loader<'_> {
    /// Setting a variable true settles a cell, and setting it false next to nothing, so every
    /// decision is made true.
    fn declare(&mut self, vars: usize) {
        while (self.solver.num_vars() as usize) < vars {
            self.solver.new_var(lbool::TRUE, true);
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

    fn translate(&mut self, lits: &[Lit]) -> Flow {
        self.declare(lits.iter().max().map_or(0, |lit| lit.var().index() + 1));
        self.clause.clear();
        self.clause.extend(lits.iter().map(|lit| {
            batsat::Lit::new(
                batsat::Var::unsafe_from_idx(lit.var().index() as u32),
                lit.is_positive(),
            )
        }));
        self.loaded += 1;
        if self.loaded.is_multiple_of(4096) && self.solver.cb().budget.is_spent() {
            Err(Halt)
        } else {
            Ok(())
        }
    }
}

impl Sink for Loader<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.translate(lits)?;
        self.solver.add_clause_reuse(&mut self.clause);
        Ok(())
    }

    fn native_at_most_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        Some(self.translate(lits).map(|()| self.groups.add(&self.clause)))
    }
}

pub(super) fn solve(
    formula: &impl Formula,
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
pub(crate) fn answer(formula: &impl Formula) -> String {
    let mut text = String::new();
    let (verdict, conflicts) = search(formula, Budget::default(), false, &mut |model| {
        text = model.to_string();
        ControlFlow::Break(())
    });
    format!("{text}{}c conflicts: {conflicts}\n", verdict_without_model(verdict))
}

/// The conflicts that it takes to find every model and prove that there is no other.
pub(crate) fn conflicts_to_exhaust(formula: &impl Formula) -> u64 {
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
    formula: &impl Formula,
    budget: Budget,
    wants_many: bool,
    on_model: &mut dyn FnMut(&Model) -> ControlFlow<()>,
) -> (Verdict, u64) {
    let signals = Signals::default();
    // Sudoku's formulas do best with rare restarts. A long enumeration needs room for its blocking
    // clauses, and has few conflicts whose clauses would be worth minimising.
    let mut options = SolverOpts { restart_first: 1000, ..SolverOpts::default() };
    if wants_many {
        (options.min_learnts_lim, options.ccmin_mode) = (5000, 0);
    }
    let solver = batsat::Solver::new(options, Callbacks { budget, signals: &signals });
    let mut loader = Loader { solver, groups: Groups::default(), clause: Vec::new(), loaded: 0 };
    let Ok(vars) = formula.emit(&mut loader) else { return (Verdict::OutOfTime, 0) };
    loader.declare(vars);
    if wants_many {
        loader.add_proxies(vars);
    }

    let mut hook = Hook::new(loader.groups.index(vars), vars, wants_many, &signals, on_model);
    let verdict = match loader.solver.solve_limited_preserving_trail_th(&mut hook, &[]) {
        _ if signals.satisfied.get() => Verdict::Sat,
        status if status == lbool::FALSE => Verdict::Unsat,
        _ => Verdict::OutOfTime,
    };
    (verdict, loader.solver.num_conflicts() - hook.models() as u64)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::sat::Var;

    /// Seven pigeons in seven holes, which has 7! models.
    struct Permutations;

    impl Formula for Permutations {
        fn emit(&self, sink: &mut impl Sink) -> Flow<usize> {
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
